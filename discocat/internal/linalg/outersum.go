package linalg

import "github.com/discocat-go/discocat/internal/kernel"

// An outerSum is the tensor Σₜ wₜ aₜ ⊗ bₜ ⊗ …, kept as its terms: a few KB, where a
// matrix at d = 2000 is 16 MB. It is equation 5 for a relation of any arity.
type outerSum struct {
	wires   []wire
	weights []float32
}

// A wire holds the distinct words in one place of a relation, and which each term has.
type wire struct {
	stack
	rowOf []uint32
}

// contract feeds a batch of vectors to every wire but the open one, and adds what
// that wire gives to dst. For a matrix, V o = Σₜ wₜ ⟨oₜ, o⟩ sₜ.
func (s *outerSum) contract(dst [][]float32, open int, inputs ...[][]float32) {
	var (
		closed []wire
		dots   [][][]float32
	)
	for i, w := range s.wires {
		if i != open {
			dots = append(dots, w.dots(inputs[len(closed)]))
			closed = append(closed, w)
		}
	}
	out := s.wires[open]
	mix := kernel.Zeros(len(dst), len(out.ids))
	for q, sums := range mix {
		clear(sums) // a fresh page that is read before it is written faults twice
		if len(closed) == 1 {
			dot, from, to := dots[0][q], closed[0].rowOf[:len(s.weights)], out.rowOf[:len(s.weights)]
			for t, weight := range s.weights {
				sums[to[t]] += weight * dot[from[t]]
			}
			continue
		}
		for t, weight := range s.weights {
			for i, w := range closed {
				weight *= dots[i][q][w.rowOf[t]]
			}
			sums[out.rowOf[t]] += weight
		}
	}
	out.combine(dst, mix)
}

// cost is the number of vectors that one contraction reads.
func (s *outerSum) cost() (rows int) {
	for _, w := range s.wires {
		rows += len(w.ids)
	}
	return rows
}

// explicit returns the rows of a sum of two wires.
func (s *outerSum) explicit(dim int) [][]float32 {
	left, right, rows := s.wires[0], s.wires[1], kernel.Zeros(dim, dim)
	AddOuter(rows, s.weights, left.rowOf, right.rowOf, left.add, right.add)
	return rows
}
