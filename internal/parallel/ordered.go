package parallel

import (
	"context"
	"iter"
	"sync"
)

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
