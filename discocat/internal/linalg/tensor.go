package linalg

import (
	"cmp"

	"github.com/tphakala/simd/f32"

	"github.com/discocat-go/discocat/internal/kernel"
)

// A Tensor is a word's element of N, N ⊗ N or N ⊗ N ⊗ N, however it was made. One of
// Vector, Block and the sum is set. It is never changed.
type Tensor struct {
	Dim, Wires int
	Vector     []float32   // the diagonal of a tensor that is zero elsewhere
	Block      [][]float32 // the bottom right corner of a matrix that is zero elsewhere
	sum        *outerSum

	Borrowed bool // it is all made of other words' tensors
}

const (
	// smallDim is the dimension up to which a matrix is cheap to build and keep.
	smallDim = 384
	// sharedSide is the side above which one product with a block is shared between cores.
	sharedSide = 1024
)

// Sum returns Σₜ weights[t] · row(ids[0][t]) ⊗ row(ids[1][t]) ⊗ …, and overwrites ids.
func Sum(dim int, weights []float32, ids [][]uint32, row func(id uint32) Row) *Tensor {
	t := &Tensor{Dim: dim, Wires: len(ids)}
	if t.Wires == 1 {
		t.Vector = make([]float32, dim)
		for i, id := range ids[0] {
			row(id).AddTo(t.Vector, weights[i])
		}
		return t
	}
	t.sum = &outerSum{weights: weights}
	for _, ids := range ids {
		t.sum.wires = append(t.sum.wires, wire{newStack(ids, row), ids})
	}
	if t.Wires == 2 && dim <= smallDim && t.sum.cost() > dim {
		t.Block, t.sum = t.sum.explicit(dim), nil
	}
	return t
}

// Side is the number of last coordinates on which the tensor is not zero.
func (t *Tensor) Side() int { return cmp.Or(len(t.Block), t.Dim) }

// Contract feeds x to each wire but the open one, and writes what that gives into zeros. All
// are of the tensor's side.
func (t *Tensor) Contract(zeros []float32, open int, x [3][]float32) {
	switch {
	case len(t.Block) > sharedSide:
		if rows, x := (stack{dense: t.Block}), [][]float32{x[1-open]}; open == 0 {
			copy(zeros, rows.dots(x)[0])
		} else {
			rows.combine([][]float32{zeros}, x)
		}
	case t.Block != nil: // apart, so that the lists stay on the stack
		t.applyBlock([][]float32{zeros}, open, [][]float32{x[1-open]})
	case t.sum != nil:
		var inputs [][][]float32
		for wire := range t.Wires {
			if wire != open {
				inputs = append(inputs, [][]float32{x[wire]})
			}
		}
		t.sum.contract([][]float32{zeros}, open, inputs...)
	default:
		copy(zeros, t.Vector)
		for wire := range t.Wires {
			if wire != open {
				f32.Mul(zeros, zeros, x[wire])
			}
		}
	}
}

func (t *Tensor) applyBlock(zeros [][]float32, open int, batch [][]float32) {
	if open == 1 {
		kernel.Combine(zeros, batch, t.Block)
	} else {
		kernel.Dots(zeros, t.Block, batch)
	}
}

// cost is the number of vectors that one contraction reads.
func (t *Tensor) cost() int {
	if t.sum != nil {
		return t.sum.cost()
	}
	return len(t.Block)
}

// Rows returns every row of a matrix. They may be shared.
func (t *Tensor) Rows() [][]float32 {
	switch {
	case t.sum != nil:
		return t.sum.explicit(t.Dim)
	case len(t.Block) == t.Dim:
		return t.Block
	}
	rows := kernel.Zeros(t.Dim, t.Dim)
	for i, r := range t.Block {
		copy(Last(rows[t.Dim-len(r)+i], len(r)), r)
	}
	for i, x := range t.Vector {
		rows[i][i] = x
	}
	return rows
}
