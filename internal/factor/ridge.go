package factor

import (
	"math"

	"github.com/tphakala/simd/f32"
	"gonum.org/v1/gonum/mat"

	"github.com/discocat-go/discocat/internal/kernel"
	"github.com/discocat-go/discocat/internal/parallel"
)

// Ridge returns the B that minimises Σᵢ wᵢ ‖xᵢ B − yᵢ‖² + λ ‖B‖², which is
// (XᵀW X + λ I)⁻¹ XᵀW Y.
func Ridge(x, y [][]float32, weights []float32, lambda float64) ([][]float32, error) {
	k := len(x[0])
	rooted := kernel.Zeros(len(x), k)
	for i, r := range rooted {
		f32.Scale(r, x[i], float32(math.Sqrt(float64(weights[i]))))
	}
	g := gram(rooted)
	for i := range k {
		g.SetSym(i, i, g.At(i, i)+lambda)
	}
	var (
		cholesky mat.Cholesky
		inverse  mat.SymDense
	)
	if !cholesky.Factorize(g) || cholesky.InverseTo(&inverse) != nil {
		return nil, errNumerical
	}
	for i, r := range rooted {
		f32.Scale(r, x[i], weights[i])
	}
	rotate(rooted, float32Rows(&inverse))
	mix, b := kernel.Transpose(rooted), kernel.Zeros(k, len(y[0]))
	parallel.Ranges(k, 24, func(lo, hi int) { kernel.Combine(b[lo:hi], mix[lo:hi], y) })
	return b, nil
}

// Shrink moves each row toward what a regression on its features predicts, by the
// share prior / (prior + evidence).
func Shrink(rows, features [][]float32, evidence []float32, prior float32) error {
	if len(features) == 0 {
		return nil
	}
	trust := make([]float32, len(features))
	for i := range trust {
		trust[i] = evidence[i] / (evidence[i] + prior)
	}
	const penalty = 0.3
	fit, err := Ridge(features, rows[:len(features)], trust, penalty)
	if err != nil {
		return err
	}
	parallel.Ranges(len(features), 48, func(lo, hi int) {
		weights := kernel.Zeros(hi-lo, len(fit))
		for i := lo; i < hi; i++ {
			f32.Scale(rows[i], rows[i], trust[i])
			f32.Scale(weights[i-lo], features[i], 1-trust[i])
		}
		kernel.Combine(rows[lo:hi], weights, fit)
	})
	return nil
}
