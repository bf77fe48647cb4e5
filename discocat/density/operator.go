package density

import (
	"math"
	"slices"
	"sync"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
)

// MaxDimensions bounds the side of an operator.
const MaxDimensions = 1024

// An Operator is a positive operator, held as Σ |v⟩⟨v| over some vectors. Its trace need not be 1. It
// never changes, and is safe for concurrent use. Given two of different dimensions, a function
// panics with a [*discocat.DimensionError], as a vector's methods do.
type Operator struct {
	dim     int
	vectors [][]float64 // a word's is shared by all the operators of a space, so it can be cancelled
	matrix  func() *mat.SymDense
}

func sumOf(dim int, vectors [][]float64) *Operator {
	a := &Operator{dim, vectors, func() *mat.SymDense {
		cells := mat.NewSymDense(dim, nil)
		if len(vectors) > 0 {
			blas64.Syrk(blas.Trans, 1, stacked(dim, vectors).RawMatrix(), 0, cells.RawSymmetric())
		}
		return cells
	}}
	if len(vectors) > dim/8 { // a space keeps its words' operators, and most have few vectors
		a.matrix = sync.OnceValue(a.matrix)
	}
	return a
}

func stacked(dim int, vectors [][]float64) *mat.Dense {
	return mat.NewDense(len(vectors), dim, slices.Concat(vectors...))
}

// Mix returns Σ |v⟩⟨v|. Of one vector, that is a pure state.
func Mix(vectors ...discocat.Vector) (*Operator, error) {
	var rows [][]float64
	for _, v := range vectors {
		if len(v) != len(vectors[0]) {
			return nil, &discocat.DimensionError{Want: len(vectors[0]), Got: len(v)}
		} else if !linalg.Finite(v) {
			return nil, errNotFinite
		}
		rows = append(rows, v.Float64())
	}
	if len(rows) == 0 {
		return nil, errNoVector
	} else if err := checkSide(len(rows[0])); err != nil {
		return nil, err
	}
	return sumOf(len(rows[0]), rows), nil
}

// Dim is the length of a side.
func (a *Operator) Dim() int { return a.dim }

// At returns a cell.
func (a *Operator) At(i, j int) (cell float64) {
	for _, v := range a.vectors {
		cell += v[i] * v[j]
	}
	return cell
}

// Trace is the sum of the eigenvalues.
func (a *Operator) Trace() (trace float64) {
	for _, v := range a.vectors {
		trace += floats.Dot(v, v)
	}
	return trace
}

// Norm is the Frobenius norm, √Σ λ².
func (a *Operator) Norm() float64 {
	squares := 0.0
	if len(a.vectors) > a.dim/2 {
		cells := a.matrix().RawSymmetric().Data // the upper triangle
		for i := range a.dim {
			squares -= cells[i*(a.dim+1)] * cells[i*(a.dim+1)]
		}
		return math.Sqrt(squares + 2*f64.DotProduct(cells, cells))
	}
	for _, u := range a.vectors {
		for _, v := range a.vectors {
			dot := f64.DotProduct(u, v)
			squares += dot * dot
		}
	}
	return math.Sqrt(squares)
}

// Eigen returns the eigenvalues that are not 0, the largest first, and a unit eigenvector for each.
func (a *Operator) Eigen() (values []float64, vectors []discocat.Vector) {
	values, exact := eigen(a.matrix())
	for _, v := range exact {
		vectors = append(vectors, make(discocat.Vector, a.dim))
		for i, x := range v {
			vectors[len(vectors)-1][i] = float32(x)
		}
	}
	return values, vectors
}

// negligible is the share of the largest eigenvalue below which another is rounding.
const negligible = 1e-12

func eigen(cells mat.Symmetric) (values []float64, vectors [][]float64) {
	var (
		solved  mat.EigenSym
		columns mat.Dense
	)
	if !solved.Factorize(cells, true) { // only for cells that are not finite
		return nil, nil
	}
	solved.VectorsTo(&columns)
	all := solved.Values(nil)
	for i := len(all) - 1; i >= 0 && all[i] > negligible*all[len(all)-1]; i-- {
		values, vectors = append(values, all[i]), append(vectors, mat.Col(nil, i, &columns))
	}
	return values, vectors
}

// fromMatrix factors a positive matrix.
func fromMatrix(cells mat.Symmetric) *Operator {
	values, vectors := eigen(cells)
	for i, v := range vectors {
		floats.Scale(math.Sqrt(values[i]), v)
	}
	return sumOf(cells.SymmetricDim(), vectors)
}

// mapped returns Σ |f(v)⟩⟨f(v)|, where f fills in zeros.
func (a *Operator) mapped(f func(image, v []float64)) *Operator {
	vectors := a.vectors
	if len(vectors) > a.dim {
		vectors = fromMatrix(a.matrix()).vectors
	}
	images := make([][]float64, len(vectors))
	for i, v := range vectors {
		images[i] = make([]float64, a.dim)
		f(images[i], v)
	}
	return sumOf(a.dim, images)
}

func requireSame(a, b *Operator) {
	if a.dim != b.dim {
		panic(&discocat.DimensionError{Want: a.dim, Got: b.dim})
	}
}

// Scale returns |c| A.
func (a *Operator) Scale(c float64) *Operator {
	return a.mapped(func(image, v []float64) { floats.ScaleTo(image, math.Sqrt(math.Abs(c)), v) })
}

// Add returns A + B, which both entail.
func Add(a, b *Operator) *Operator {
	requireSame(a, b)
	return sumOf(a.dim, slices.Concat(a.vectors, b.vectors))
}

// Product is the Frobenius product A ⊙ B, cell by cell. On pure states it is ⊙ on their vectors. It
// keeps entailment in both arguments.
func Product(a, b *Operator) *Operator {
	requireSame(a, b)
	cells := mat.NewSymDense(a.dim, nil)
	floats.MulTo(cells.RawSymmetric().Data, a.matrix().RawSymmetric().Data, b.matrix().RawSymmetric().Data)
	return fromMatrix(cells)
}

// Phaser is √A B √A. It keeps entailment in B.
func Phaser(a, b *Operator) *Operator {
	requireSame(a, b)
	values, axes := eigen(a.matrix())
	return b.mapped(func(image, v []float64) {
		for i, axis := range axes {
			floats.AddScaled(image, math.Sqrt(values[i])*floats.Dot(axis, v), axis)
		}
	})
}

// Fuzz is Σ pᵢ Pᵢ B Pᵢ, where Pᵢ projects on A's eigenspace of the value pᵢ. It keeps entailment in B.
func Fuzz(a, b *Operator) *Operator {
	requireSame(a, b)
	const alike = 1e-6 // the vectors were float32, so closer eigenvalues are one
	values, axes := eigen(a.matrix())
	var vectors [][]float64
	for first, end := 0, 0; first < len(axes); first = end {
		for end < len(axes) && values[end] > values[first]*(1-alike) {
			end++
		}
		var within mat.Dense // B in the eigenspace's own coordinates
		basis := stacked(a.dim, axes[first:end])
		within.Product(basis, b.matrix(), basis.T())
		for _, coordinates := range fromMatrix(mat.NewSymDense(end-first, within.RawMatrix().Data)).vectors {
			v := make([]float64, a.dim)
			for i, x := range coordinates {
				floats.AddScaled(v, math.Sqrt(values[first])*x, axes[first+i])
			}
			vectors = append(vectors, v)
		}
	}
	return sumOf(a.dim, vectors)
}

// Not is (I + 10 A)⁻¹, which is near I − A for a projector. It reverses entailment: if A ⊑ B,
// then Not(B) ⊑ Not(A).
func Not(a *Operator) *Operator {
	cells := mat.NewSymDense(a.dim, nil)
	for i := range a.dim {
		cells.SetSym(i, i, 1)
	}
	values, axes := eigen(a.matrix())
	for i, axis := range axes {
		cells.SymRankOne(cells, 1/(1+10*values[i])-1, mat.NewVecDense(a.dim, axis))
	}
	return fromMatrix(cells)
}
