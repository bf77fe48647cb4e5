package linalg

import (
	"maps"
	"slices"
	"sync/atomic"

	"github.com/discocat-go/discocat/internal/kernel"
	"github.com/discocat-go/discocat/internal/parallel"
)

// An Adder adds weight times a word's vector to dst. It is called on all cores.
type Adder func(dst []float32, word uint32, weight float32)

// AddOuter adds Σₜ weights[t] · left(a[t]) ⊗ right(b[t]) to a square matrix, as Σₐ a ⊗ (Σ wₜ bₜ over
// a's terms). It holds few vectors at a time.
func AddOuter(matrix [][]float32, weights []float32, a, b []uint32, left, right Adder) {
	const band = 128 // distinct left words at a time
	termsOf := map[uint32][]int32{}
	for t, word := range a {
		termsOf[word] = append(termsOf[word], int32(t))
	}
	dim, height := len(matrix), min(band, len(termsOf))
	lefts, rights, table := kernel.Zeros(height, dim), kernel.Zeros(height, dim), kernel.Zeros(dim, height)
	for words := range slices.Chunk(slices.Sorted(maps.Keys(termsOf)), band) {
		var filled atomic.Int64
		lefts, rights := lefts[:len(words)], rights[:len(words)]
		parallel.For(len(words), func(i int) {
			clear(lefts[i])
			clear(rights[i])
			left(lefts[i], words[i], 1)
			filled.Add(nonZeros(lefts[i]))
			for _, t := range termsOf[words[i]] {
				right(rights[i], b[t], weights[t])
			}
		})
		kernel.TransposeTo(table, lefts)
		combine := kernel.Combine
		if float64(filled.Load()) < sparseBelow*float64(len(words)*dim) {
			combine = combineSparse
		}
		parallel.Ranges(dim, 96, func(lo, hi int) { combine(matrix[lo:hi], table[lo:hi], rights) })
	}
}

func nonZeros(v []float32) (n int64) {
	for _, x := range v {
		if x != 0 {
			n++
		}
	}
	return n
}

// combineSparse is [kernel.Combine] for weights that are mostly zeros.
func combineSparse(dst, weights, rows [][]float32) {
	some, picked := make([]float32, 0, len(rows)), make([][]float32, 0, len(rows))
	for q := range dst {
		some, picked = some[:0], picked[:0]
		for i, r := range rows {
			if weights[q][i] != 0 {
				some, picked = append(some, weights[q][i]), append(picked, r)
			}
		}
		kernel.Combine(dst[q:q+1], [][]float32{some}, picked)
	}
}
