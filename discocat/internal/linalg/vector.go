// Package linalg has the fast operands of composition: rows that may be sparse, tensors that are
// kept as their terms, and the sharing of one product among many phrases.
package linalg

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f32"
)

// Dot returns ⟨v, w⟩.
func Dot(v, w []float32) float64 {
	if fast := float64(f32.DotProduct(v, w)); math.Abs(fast) > 0x1p-80 && !math.IsInf(fast, 0) {
		return fast
	}
	var sum float64 // the products left float32's range
	for i := range v {
		sum += float64(v[i]) * float64(w[i])
	}
	return sum
}

// Norm returns ‖v‖.
func Norm(v []float32) float64 { return math.Sqrt(Dot(v, v)) }

// Normalise scales v to unit length in place, unless it is zero, and returns it.
func Normalise(v []float32) []float32 {
	if norm := Norm(v); norm > 0x1p-120 {
		f32.Scale(v, v, float32(1/norm))
	}
	return v
}

// Unit returns a normalised copy of v.
func Unit(v []float32) []float32 { return Normalise(slices.Clone(v)) }

// Finite reports whether v has no NaN and no infinity.
func Finite(v []float32) bool {
	return !slices.ContainsFunc(v, func(x float32) bool { return x-x != 0 })
}

// Last returns the last n coordinates of v, after as many zeros as that takes.
func Last(v []float32, n int) []float32 {
	if n <= len(v) {
		return v[len(v)-n:]
	}
	return append(make([]float32, n-len(v), n), v...)
}
