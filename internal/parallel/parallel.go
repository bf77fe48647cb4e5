// Package parallel runs numbered blocks of work on all cores. Callers fix the
// blocks and give each its own output, so results never depend on the core count.
package parallel

import (
	"context"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls work(i) for each i in [0, n).
func For(n int, work func(i int)) {
	var next atomic.Int64
	run := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			work(i)
		}
	}
	var group sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		group.Go(run)
	}
	run()
	group.Wait()
}

// Ranges calls work on consecutive ranges of at most size that cover [0, n).
func Ranges(n, size int, work func(lo, hi int)) {
	if n <= size {
		work(0, n)
		return
	}
	For((n+size-1)/size, func(i int) { work(i*size, min(n, (i+1)*size)) })
}

// ForErr is like [For], but stops at an error or when ctx ends. It returns the
// error of the lowest i that failed.
func ForErr(ctx context.Context, n int, work func(i int) error) error {
	var (
		mu     sync.Mutex
		first  error
		failed atomic.Int64
	)
	failed.Store(int64(n))
	For(n, func(i int) {
		if int64(i) > failed.Load() {
			return
		}
		err := ctx.Err()
		if err == nil {
			err = work(i)
		}
		if err != nil {
			mu.Lock()
			defer mu.Unlock()
			if int64(i) < failed.Load() {
				failed.Store(int64(i))
				first = err
			}
		}
	})
	return first
}

// InOrder does jobs on several workers and yields their results in the jobs'
// order. It ends when next has no more or ctx ends, once all workers are idle.
func InOrder[J, R any](ctx context.Context, workers int, next func(context.Context) (J, bool), do func(worker int, job J) R) iter.Seq[R] {
	type task struct {
		job    J
		result chan R
	}
	return func(yield func(R) bool) {
		var group sync.WaitGroup
		defer group.Wait()
		ctx, stop := context.WithCancel(ctx)
		defer stop()

		tasks, results := make(chan task, 2*workers), make(chan chan R, 2*workers)
		group.Go(func() {
			defer close(tasks)
			defer close(results)
			for ctx.Err() == nil {
				job, ok := next(ctx)
				result := make(chan R, 1)
				if !ok || !Send(ctx, results, result) {
					return
				}
				tasks <- task{job, result}
			}
		})
		for worker := range workers {
			group.Go(func() {
				for t := range tasks {
					if ctx.Err() == nil {
						t.result <- do(worker, t.job)
					}
					close(t.result)
				}
			})
		}
		for result := range results {
			if r, ok := <-result; !ok || !yield(r) {
				return
			}
		}
	}
}

// UpTo returns the jobs 0 to n-1.
func UpTo(n int) func(context.Context) (int, bool) {
	i := -1
	return func(context.Context) (int, bool) {
		i++
		return i, i < n
	}
}

// Send reports whether it could send value before ctx ended.
func Send[T any](ctx context.Context, to chan<- T, value T) bool {
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}
