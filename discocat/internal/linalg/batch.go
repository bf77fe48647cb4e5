package linalg

import (
	"cmp"
	"iter"
	"slices"

	"github.com/discocat-go/discocat/internal/parallel"
)

const (
	batchJobs    = 1 << 14 // in flight, which bounds memory
	batchQueries = 96      // vectors in one matrix product
)

// A Job is one of a [Batch]. Its contractions wait for those of the others.
type Job struct {
	wait   func(struct{}) bool
	resume func() (struct{}, bool)

	application
	input, output []float32
}

type application struct {
	matrix *Tensor
	open   int
}

// Contract is t.Contract, shared with the other jobs if t is a matrix that takes long to read.
func (j *Job) Contract(t *Tensor, zeros []float32, open int, x [3][]float32) {
	if t.Wires != 2 || t.Vector != nil {
		t.Contract(zeros, open, x)
		return
	}
	j.application, j.input, j.output = application{t, open}, x[1-open], zeros
	j.wait(struct{}{})
}

func (j *Job) proceed() {
	if _, waiting := j.resume(); !waiting {
		*j = Job{}
	}
}

// Batch calls work for each i below n, as coroutines on all cores. In each round, those that
// wait for the same matrix share one product.
func Batch(n int, work func(i int, j *Job)) {
	for first := 0; first < n; first += batchJobs {
		jobs := make([]Job, min(batchJobs, n-first))
		parallel.Ranges(len(jobs), 32, func(lo, hi int) {
			for i := lo; i < hi; i++ {
				j := &jobs[i]
				j.resume, _ = iter.Pull(func(yield func(struct{}) bool) {
					j.wait = yield
					work(first+i, j)
				})
				j.proceed()
			}
		})
		for products := plan(jobs); len(products) > 0; products = plan(jobs) {
			parallel.For(len(products), func(i int) { products[i].run() })
		}
	}
}

// A product is one matrix applied to several vectors.
type product struct {
	application
	waiters [][]*Job // for each vector, those that wait for it
}

// plan groups the waiting jobs into products, the costliest first.
func plan(jobs []Job) (products []*product) {
	type query struct {
		application
		vector *float32
	}
	type place struct {
		*product
		at int
	}
	open, asked := map[application]*product{}, map[query]place{}
	for i := range jobs {
		j := &jobs[i]
		if j.matrix == nil {
			continue
		}
		q := query{j.application, &j.input[0]}
		if same, ok := asked[q]; ok {
			same.waiters[same.at] = append(same.waiters[same.at], j)
			continue
		}
		to := open[j.application]
		if to == nil || len(to.waiters) == batchQueries {
			to = &product{application: j.application}
			open[j.application], products = to, append(products, to)
		}
		asked[q], to.waiters = place{to, len(to.waiters)}, append(to.waiters, []*Job{j})
	}
	slices.SortFunc(products, func(a, b *product) int {
		return cmp.Compare(b.matrix.cost()*len(b.waiters), a.matrix.cost()*len(a.waiters))
	})
	return products
}

func (p *product) run() {
	inputs, outputs := make([][]float32, len(p.waiters)), make([][]float32, len(p.waiters))
	for q, waiters := range p.waiters {
		inputs[q], outputs[q] = waiters[0].input, waiters[0].output
	}
	if p.matrix.sum != nil {
		p.matrix.sum.contract(outputs, p.open, inputs)
	} else {
		p.matrix.applyBlock(outputs, p.open, inputs)
	}
	for q, waiters := range p.waiters {
		for _, j := range slices.Backward(waiters) {
			copy(j.output, outputs[q])
			j.proceed()
		}
	}
}
