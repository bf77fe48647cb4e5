package modelfile

import (
	"sync"
	"sync/atomic"
)

// memoise returns compute for the IDs below n, each computed once, on first use. The
// table's pages are made on demand, so an unused one costs next to nothing.
func memoise[T any](n int, compute func(id uint32) T) func(id uint32) *T {
	const pageSize = 64
	type page [pageSize]struct {
		once  sync.Once
		value T
	}
	pages := make([]atomic.Pointer[page], n/pageSize+1)
	return func(id uint32) *T {
		p := &pages[id/pageSize]
		if p.Load() == nil {
			p.CompareAndSwap(nil, new(page))
		}
		entry := &p.Load()[id%pageSize]
		entry.once.Do(func() { entry.value = compute(id) })
		return &entry.value
	}
}
