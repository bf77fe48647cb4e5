package discocat

import (
	"github.com/tphakala/simd/f32"

	"github.com/discocat-go/discocat/discocat/internal/linalg"
)

// A Vector is an element of the noun space N. Its methods return new vectors.
// Like indexing out of range, mixing lengths panics, with a [*DimensionError].
type Vector []float32

// Add returns v + w.
func (v Vector) Add(w Vector) Vector { return v.pointwise(f32.Add, w) }

// Mul returns v ⊙ w, the pointwise product.
func (v Vector) Mul(w Vector) Vector { return v.pointwise(f32.Mul, w) }

func (v Vector) pointwise(op func(dst, a, b []float32), w Vector) Vector {
	requireDim(len(v), len(w))
	result := make(Vector, len(v))
	op(result, v, w)
	return result
}

// Scale returns a·v.
func (v Vector) Scale(a float64) Vector {
	result := make(Vector, len(v))
	f32.Scale(result, v, float32(a))
	return result
}

// Dot returns ⟨v, w⟩, which is ε(v ⊗ w).
func (v Vector) Dot(w Vector) float64 {
	requireDim(len(v), len(w))
	return linalg.Dot(v, w)
}

// Norm returns ‖v‖.
func (v Vector) Norm() float64 { return linalg.Norm(v) }

// Unit returns v / ‖v‖, or zeros if v is zero.
func (v Vector) Unit() Vector { return linalg.Unit(v) }

// Float64 returns the coordinates in the precision that gonum and charts take.
func (v Vector) Float64() []float64 { return convert[float64](v) }

func convert[To, From float32 | float64](values []From) []To {
	result := make([]To, len(values))
	for i, x := range values {
		result[i] = To(x)
	}
	return result
}
