package linalg

import (
	"iter"
	"slices"
	"sync"

	"github.com/tphakala/simd/f32"

	"github.com/discocat-go/discocat/internal/kernel"
	"github.com/discocat-go/discocat/internal/parallel"
)

// A stack is the matrix whose rows are the vectors of some words, dense rows first.
// It refers to the vectors where they lie.
type stack struct {
	ids    []uint32
	dense  [][]float32
	sparse []Row
}

const (
	// expandFrom is the batch size from which it pays to expand sparse rows for SIMD.
	expandFrom = 6
	// expandRows is how many are expanded at a time.
	expandRows = 32
	// shareFrom is the number of rows from which one product is shared between cores.
	shareFrom = 192
	// shares is the fixed number of parts, and so of partial sums, in a shared product.
	shares = 8
)

// newStack stacks the distinct words among ids, and replaces each id by its row.
func newStack(ids []uint32, row func(id uint32) Row) stack {
	distinct := slices.Compact(slices.Sorted(slices.Values(ids)))
	rows := make([]Row, len(distinct))
	parallel.Ranges(len(rows), 256, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			rows[i] = row(distinct[i])
		}
	})
	var s stack
	places := make([]uint32, len(distinct))
	for _, sparse := range []bool{false, true} {
		for i, r := range rows {
			if (r.Columns != nil) != sparse {
				continue
			}
			places[i], s.ids = uint32(len(s.ids)), append(s.ids, distinct[i])
			if sparse {
				s.sparse = append(s.sparse, r)
			} else {
				s.dense = append(s.dense, r.Values)
			}
		}
	}
	for i, id := range ids {
		at, _ := slices.BinarySearch(distinct, id)
		ids[i] = places[at]
	}
	return s
}

// dots returns the table of ⟨row r, queries[q]⟩, by q and r.
func (s stack) dots(queries [][]float32) [][]float32 {
	table := kernel.Zeros(len(queries), len(s.dense)+len(s.sparse))
	if len(queries) >= expandFrom {
		kernel.Dots(table, s.dense, queries)
		s.expanded(len(queries[0]), table, func(part, rows [][]float32) { kernel.Dots(part, rows, queries) })
		return table
	}
	s.share(table, func(_ int, p portion) {
		kernel.Dots(p.denseTable, p.dense, queries)
		for i, r := range prefetched(p.sparse) {
			for q, query := range queries {
				table[q][p.sparseAt+i] = r.sparseDot(query)
			}
		}
	})
	return table
}

// combine adds Σᵣ weights[q][r]·(row r) to dst[q].
func (s stack) combine(dst, weights [][]float32) {
	if len(dst) >= expandFrom {
		kernel.Combine(dst, weights, s.dense)
		s.expanded(len(dst[0]), weights, func(part, rows [][]float32) { kernel.Combine(dst, part, rows) })
		return
	}
	var partial [shares][][]float32
	s.share(weights, func(i int, p portion) {
		sums := dst
		if i > 0 {
			sums = kernel.Zeros(len(dst), len(dst[0]))
			partial[i] = sums
		}
		kernel.Combine(sums, p.denseTable, p.dense)
		for i, r := range prefetched(p.sparse) {
			for q, sum := range sums {
				r.AddTo(sum, weights[q][p.sparseAt+i])
			}
		}
	})
	for _, sums := range partial {
		for q, sum := range sums {
			f32.Add(dst[q], dst[q], sum)
		}
	}
}

// A portion is some of a stack's rows, with their place in a table by query and row.
type portion struct {
	dense, denseTable [][]float32
	sparse            []Row
	sparseAt          int
}

// share calls work on the whole stack or, if it is tall, on its shares in parallel.
func (s stack) share(table [][]float32, work func(i int, p portion)) {
	dense, sparse := len(s.dense), len(s.sparse)
	if dense+sparse/4 < shareFrom {
		work(0, portion{s.dense, table, s.sparse, dense})
		return
	}
	parallel.For(shares, func(i int) {
		lo, hi := i*dense/shares, (i+1)*dense/shares
		from, to := i*sparse/shares, (i+1)*sparse/shares
		work(i, portion{s.dense[lo:hi], columnsFrom(table, lo), s.sparse[from:to], dense + from})
	})
}

// prefetched yields sparse rows, and asks for each a few turns early. They lie far apart, and
// waiting for one takes several times as long as multiplying it.
func prefetched(rows []Row) iter.Seq2[int, Row] {
	const ahead = 4
	return func(yield func(int, Row) bool) {
		for i := -ahead; i < len(rows); i++ {
			if next := i + ahead; next < len(rows) {
				kernel.Prefetch(rows[next].Values)
				kernel.Prefetch(rows[next].Columns)
			}
			if i >= 0 && !yield(i, rows[i]) {
				return
			}
		}
	}
}

var expansions sync.Pool // of *[]float32, all zeros

// expanded calls work on the sparse rows, a few at a time and in dense form, with
// their part of table.
func (s stack) expanded(dim int, table [][]float32, work func(part, rows [][]float32)) {
	if len(s.sparse) == 0 {
		return
	}
	cells, _ := expansions.Get().(*[]float32)
	if cells == nil || len(*cells) != expandRows*dim {
		cells = new(make([]float32, expandRows*dim))
	}
	defer expansions.Put(cells)
	rows := kernel.Rows(*cells, dim)
	for lo := 0; lo < len(s.sparse); lo += expandRows {
		some := s.sparse[lo:min(len(s.sparse), lo+expandRows)]
		for i, r := range prefetched(some) {
			r.Expand(rows[i])
		}
		work(columnsFrom(table, len(s.dense)+lo), rows[:len(some)])
		clear((*cells)[:len(some)*dim])
	}
}

// columnsFrom returns a table without its first columns.
func columnsFrom(table [][]float32, first int) [][]float32 {
	rest := make([][]float32, len(table))
	for i, r := range table {
		rest[i] = r[first:]
	}
	return rest
}

// add is the [Adder] of the rows.
func (s stack) add(dst []float32, i uint32, weight float32) {
	if int(i) < len(s.dense) {
		f32.AddScaled(dst, weight, s.dense[i])
	} else {
		s.sparse[int(i)-len(s.dense)].AddTo(dst, weight)
	}
}
