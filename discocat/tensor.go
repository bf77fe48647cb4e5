package discocat

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/discocat-go/discocat/discocat/internal/linalg"
)

// MaxCells is the largest number of cells in an explicit tensor or matrix.
const MaxCells = linalg.MaxCells

// A Tensor is an explicit array with one index for each wire. It serves small
// spaces, where the algebra can be checked cell by cell; [Tensor3] and the
// composers serve large ones. A Tensor is never changed once made.
type Tensor struct {
	shape []int
	cells []float64 // the last index varies fastest
}

// NewTensor returns the tensor of the given shape, from cells in row-major order.
// With no shape it is a scalar.
func NewTensor(cells []float64, shape ...int) (*Tensor, error) {
	t, err := zeroTensor(shape...)
	if err != nil {
		return nil, err
	}
	if len(cells) != len(t.cells) {
		return nil, fmt.Errorf("a tensor of shape %v has %d cells, not %d", shape, len(t.cells), len(cells))
	}
	copy(t.cells, cells)
	return t, nil
}

func zeroTensor(shape ...int) (*Tensor, error) {
	if err := linalg.CheckCells(shape...); err != nil {
		return nil, err
	}
	return &Tensor{slices.Clone(shape), make([]float64, volume(shape))}, nil
}

func volume(shape []int) int {
	cells := 1
	for _, n := range shape {
		cells *= n
	}
	return cells
}

// Tensor returns v as a tensor of one wire.
func (v Vector) Tensor() *Tensor { return &Tensor{[]int{len(v)}, v.Float64()} }

// Shape returns the dimension of each wire.
func (t *Tensor) Shape() []int { return slices.Clone(t.shape) }

// Cells returns the cells in row-major order.
func (t *Tensor) Cells() []float64 { return slices.Clone(t.cells) }

// Vector returns the cells as a vector.
func (t *Tensor) Vector() Vector { return convert[float32](t.cells) }

// At returns one cell. Like indexing a slice, it panics out of range.
func (t *Tensor) At(index ...int) float64 {
	at, ok := 0, len(index) == len(t.shape)
	for wire := 0; ok && wire < len(index); wire++ {
		at, ok = at*t.shape[wire]+index[wire], index[wire] >= 0 && index[wire] < t.shape[wire]
	}
	if !ok {
		panic(fmt.Sprintf("discocat: index %v is outside a tensor of shape %v", index, t.shape))
	}
	return t.cells[at]
}

// Equal reports whether u has t's shape and, to within tolerance times the largest
// cell, its cells.
func (t *Tensor) Equal(u *Tensor, tolerance float64) bool {
	var largest float64
	for _, x := range t.cells {
		largest = max(largest, math.Abs(x))
	}
	return slices.Equal(t.shape, u.shape) && slices.EqualFunc(t.cells, u.cells, func(a, b float64) bool {
		return math.Abs(a-b) <= tolerance*largest
	})
}

// String prints the cells in nested brackets.
func (t *Tensor) String() string { return fmt.Sprintf("%.6g", nest(t.cells, t.shape)) }

func nest(cells []float64, shape []int) any {
	switch len(shape) {
	case 0:
		return cells[0]
	case 1:
		return cells
	}
	var parts []any
	for part := range slices.Chunk(cells, len(cells)/shape[0]) {
		parts = append(parts, nest(part, shape[1:]))
	}
	return parts
}

// Product returns t₁ ⊗ t₂ ⊗ …, whose wires are those of its factors, in order.
func Product(factors ...*Tensor) (*Tensor, error) {
	product := &Tensor{cells: []float64{1}}
	for _, factor := range factors {
		next, err := zeroTensor(slices.Concat(product.shape, factor.shape)...)
		if err != nil {
			return nil, err
		}
		for i, a := range product.cells {
			for j, b := range factor.cells {
				next.cells[i*len(factor.cells)+j] = a * b
			}
		}
		product = next
	}
	return product, nil
}

// combinations yields the place and the index of each cell of a shape. An index is valid until the next.
func combinations(shape []int) iter.Seq2[int, []int] {
	return func(yield func(int, []int) bool) {
		index := make([]int, len(shape))
		for at, n := 0, volume(shape); at < n && yield(at, index); at++ {
			for wire := len(index) - 1; wire >= 0; wire-- {
				if index[wire] = (index[wire] + 1) % shape[wire]; index[wire] > 0 {
					break
				}
			}
		}
	}
}

// resized gives wires a last coordinate, fixed at 1, or takes it away.
func (t *Tensor) resized(shape []int) *Tensor {
	result := &Tensor{shape, make([]float64, volume(shape))}
	for at, index := range combinations(shape) {
		added := 0
		for wire, i := range index {
			added += i / t.shape[wire]
		}
		if added == 0 {
			result.cells[at] = t.At(index...)
		} else if added == len(shape) {
			result.cells[at] = 1
		}
	}
	return result
}

// explicitTensor returns every cell of a word's tensor.
func explicitTensor(t *linalg.Tensor) (*Tensor, error) {
	result, err := zeroTensor(slices.Repeat([]int{t.Dim}, t.Wires)...)
	if err != nil {
		return nil, err
	}
	switch t.Wires {
	case 1:
		result.cells = Vector(t.Vector).Float64()
	case 2:
		result.cells = convert[float64](slices.Concat(t.Rows()...))
	default:
		for pair := range t.Dim * t.Dim {
			a, b, row := make(Vector, t.Dim), make(Vector, t.Dim), make(Vector, t.Dim)
			a[pair/t.Dim], b[pair%t.Dim] = 1, 1
			t.Contract(row, 2, [3][]float32{a, b})
			copy(result.cells[pair*t.Dim:], row.Float64())
		}
	}
	return result, nil
}
