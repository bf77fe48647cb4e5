package discocat

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"weak"

	"gonum.org/v1/gonum/mat"

	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/internal/kernel"
)

// A Matrix is an element of N ⊗ N, such as a transitive verb, whose rows are the
// subject dimension. It is a gonum [mat.Matrix], and is never changed once made.
type Matrix struct {
	tensor *linalg.Tensor

	expanding sync.Mutex
	expanded  weak.Pointer[[][]float32]
	recent    *recentRows // keeps expanded alive for a while
}

// NewMatrix returns a copy of a square matrix.
func NewMatrix(m mat.Matrix) (*Matrix, error) {
	height, width := m.Dims()
	if height != width {
		return nil, fmt.Errorf("a matrix in N ⊗ N is square, not %d by %d", height, width)
	}
	if err := linalg.CheckCells(height, width); err != nil {
		return nil, err
	}
	block := kernel.Zeros(height, width)
	for i, r := range block {
		if copy(r, convert[float32](mat.Row(nil, i, m))); !linalg.Finite(r) {
			return nil, errors.New("the matrix has a cell that is not a finite float32")
		}
	}
	return &Matrix{tensor: &linalg.Tensor{Dim: height, Wires: 2, Block: block}}, nil
}

// matrix returns the one Matrix of a tensor of the model.
func (m *Model) matrix(t *linalg.Tensor) *Matrix {
	if t.Vector != nil { // made for the occasion
		return m.newMatrix(t)
	}
	return m.matrices(t)
}

func (m *Model) newMatrix(t *linalg.Tensor) *Matrix { return &Matrix{tensor: t, recent: &m.recent} }

// Borrowed reports whether the matrix is wholly that of similar verbs, as its own verb is too rare.
func (m *Matrix) Borrowed() bool { return m.tensor.Borrowed }

// Dims returns d twice.
func (m *Matrix) Dims() (rows, columns int) { return m.tensor.Dim, m.tensor.Dim }

// At returns V[i,j]. Like indexing a slice, it panics out of range.
func (m *Matrix) At(i, j int) float64 {
	if rows, err := m.explicit(); err == nil {
		return float64(rows[i][j])
	}
	basis := make(Vector, m.tensor.Dim)
	basis[j] = 1
	return float64(m.Apply(basis)[i])
}

// T returns the transpose, for gonum.
func (m *Matrix) T() mat.Matrix { return mat.Transpose{Matrix: m} }

// Apply returns V o: the subjects that go with the object o.
func (m *Matrix) Apply(o Vector) Vector { return m.apply(0, o) }

// ApplyT returns Vᵀ s: the objects that go with the subject s.
func (m *Matrix) ApplyT(s Vector) Vector { return m.apply(1, s) }

func (m *Matrix) apply(open int, x Vector) Vector {
	requireDim(m.tensor.Dim, len(x))
	result, input := make(Vector, m.tensor.Dim), linalg.Last(x, m.tensor.Side())
	m.tensor.Contract(linalg.Last(result, len(input)), open, [3][]float32{input, input})
	return result
}

// Tensor returns all d² cells, if they are within [MaxCells].
func (m *Matrix) Tensor() (*Tensor, error) {
	rows, err := m.explicit()
	if err != nil {
		return nil, err
	}
	return &Tensor{[]int{m.tensor.Dim, m.tensor.Dim}, convert[float64](slices.Concat(rows...))}, nil
}

// Dense returns all d² cells for gonum, if they are within [MaxCells].
func (m *Matrix) Dense() (*mat.Dense, error) {
	t, err := m.Tensor()
	if err != nil {
		return nil, err
	}
	return mat.NewDense(m.tensor.Dim, m.tensor.Dim, t.cells), nil
}

// explicit returns every row, shared.
func (m *Matrix) explicit() ([][]float32, error) {
	if len(m.tensor.Block) == m.tensor.Dim {
		return m.tensor.Block, nil
	}
	if err := linalg.CheckCells(m.tensor.Dim, m.tensor.Dim); err != nil {
		return nil, err
	}
	m.expanding.Lock()
	defer m.expanding.Unlock()
	if rows := m.expanded.Value(); rows != nil {
		return *rows, nil
	}
	rows := m.tensor.Rows()
	m.expanded = weak.Make(&rows)
	m.recent.keep(&rows)
	return rows, nil
}

// recentRows refers to the explicit matrices last built, up to a budget.
type recentRows struct {
	mu   sync.Mutex
	kept []*[][]float32
}

func (r *recentRows) keep(rows *[][]float32) {
	const budget = 512 << 20 // bytes
	r.mu.Lock()
	defer r.mu.Unlock()
	if d := len(*rows); 4*d*d*(len(r.kept)+1) > budget {
		r.kept = slices.Delete(r.kept, 0, 1)
	}
	r.kept = append(r.kept, rows)
}
