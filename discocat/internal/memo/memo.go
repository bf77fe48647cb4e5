// Package memo remembers what a function of a word returned, in bounded memory.
package memo

import (
	"hash/maphash"
	"strings"
	"sync/atomic"
)

const (
	slots   = 1 << 15
	ways    = 4  // the slots in which a key may lie
	longest = 64 // bytes; a longer key is not worth keeping
)

// Of returns compute with a cache in front, which is safe for concurrent use and takes no lock.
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
