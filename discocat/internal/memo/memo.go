// Package memo remembers what a function returned.
//
// A cache is a func so that its types stay hidden. Go compiles the methods of each generic type
// that a model's fields lead to, even sync.Map's, again in every notebook cell.
package memo

import (
	"hash/maphash"
	"strings"
	"sync"
	"sync/atomic"
)

const (
	slots   = 1 << 15
	ways    = 4  // the slots in which a key may lie
	longest = 64 // bytes; a longer key is not worth keeping
)

// Of returns compute with a bounded cache in front, which is safe for concurrent use and takes no lock.
// A result may be computed more than once. compute may keep the string that it is given.
func Of[T any](compute func(key string) T) func(key string) *T {
	type item struct {
		hash  uint64 // spares a look at the wrong key
		key   string
		value T
	}
	seed, table := maphash.MakeSeed(), new([slots + ways]atomic.Pointer[item])
	return func(key string) *T {
		hash := maphash.String(seed, key)
		set := table[hash%slots:][:ways]
		slot := &set[ways-1] // if all are taken, the first keys stay: they are mostly the common ones
		for i := range set {
			if found := set[i].Load(); found == nil {
				slot = &set[i]
				break
			} else if found.hash == hash && found.key == key {
				return &found.value
			}
		}
		made := &item{hash: hash, key: strings.Clone(key)}
		if made.value = compute(made.key); len(key) <= longest {
			slot.Store(made)
		}
		return &made.value
	}
}

// All is like [Of], but keeps every key, and always gives it the same result.
func All[K comparable, V any](compute func(key K) V) func(key K) V {
	var results sync.Map
	return func(key K) V {
		result, known := results.Load(key)
		if !known {
			result, _ = results.LoadOrStore(key, compute(key))
		}
		return result.(V)
	}
}
