package density

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"
)

// KE is k_E = 1 − ‖the negative part of B − A‖ / ‖A‖: how far A entails B, from 0 to 1. It is 1
// exactly if A ⊑ B, that is, if B − A is positive.
func KE(a, b *Operator) float64 {
	onlyA, onlyB := cancel(a, b)
	if len(onlyA) == 0 {
		return 1
	}
	squares := 0.0
	for _, value := range difference(a, b, onlyA, onlyB) {
		squares += min(0, value) * value
	}
	if share := math.Sqrt(squares) / a.Norm(); !(share < negligible) { // or rounding would rank what holds exactly
		return max(0, 1-share)
	}
	return 1
}

// KBA is k_BA = Σ λ / Σ |λ| over the eigenvalues of B − A: 1 if A ⊑ B, and −1 if only B ⊑ A.
func KBA(a, b *Operator) float64 {
	onlyA, onlyB := cancel(a, b)
	if len(onlyA) == 0 {
		return 1
	}
	values := difference(a, b, onlyA, onlyB)
	if total := floats.Norm(values, 1); total > 1e-9*a.Trace() {
		return floats.Sum(values) / total
	}
	return 1 // they are equal
}

// Entropy is von Neumann's, −Σ p log₂ p over the eigenvalues divided by their sum. It is 0 for a
// pure state, and k for an even mixture of 2ᵏ unrelated senses.
func (a *Operator) Entropy() (bits float64) {
	trace := a.Trace()
	for _, value := range difference(sumOf(a.dim, nil), a, nil, a.vectors) {
		if p := value / trace; p > negligible && p < 1 {
			bits -= p * math.Log2(p)
		}
	}
	return bits
}

// cancel returns the vectors that each operator has and the other has not, but for zeros.
func cancel(a, b *Operator) (onlyA, onlyB [][]float64) {
	requireSame(a, b)
	excess := make(map[*float64]int, len(a.vectors))
	for _, v := range a.vectors {
		excess[&v[0]]++
	}
	for _, v := range b.vectors {
		if excess[&v[0]] > 0 {
			excess[&v[0]]--
		} else {
			onlyB = append(onlyB, v)
		}
	}
	for _, v := range a.vectors {
		if excess[&v[0]] > 0 && slices.ContainsFunc(v, func(x float64) bool { return x != 0 }) {
			excess[&v[0]]--
			onlyA = append(onlyA, v)
		}
	}
	return onlyA, onlyB
}

// difference returns the eigenvalues of B − A, without some of the zeros. If the vectors that do not
// cancel are few, it works in their span: with the rows M = L Q, Mᵀ J M has the eigenvalues of Lᵀ J L.
func difference(a, b *Operator, onlyA, onlyB [][]float64) []float64 {
	n := len(onlyA) + len(onlyB)
	if n == 0 {
		return nil
	} else if n > a.dim*3/4 {
		cells := mat.NewSymDense(a.dim, nil)
		f64.Sub(cells.RawSymmetric().Data, b.matrix().RawSymmetric().Data, a.matrix().RawSymmetric().Data)
		return eigenvalues(cells)
	}
	rows, work := stacked(a.dim, slices.Concat(onlyA, onlyB)).RawMatrix(), make([]float64, 2*n)
	lapack64.Gelqf(rows, work[:n], work[n:], n)
	cells := mat.NewSymDense(n, nil)
	for i := range n {
		sign, leading := 1.0, cells.RawSymmetric()
		if leading.N = i + 1; i < len(onlyA) {
			sign = -1
		}
		blas64.Syr(sign, blas64.Vector{N: i + 1, Inc: 1, Data: rows.Data[i*rows.Stride:]}, leading)
	}
	return eigenvalues(cells)
}

// eigenvalues destroys the cells. Householder's reflections make them tridiagonal, as gonum's would in
// three times as long, and gonum does the rest.
func eigenvalues(cells *mat.SymDense) []float64 {
	n, data := cells.SymmetricDim(), cells.RawSymmetric().Data
	row := func(i int) []float64 { return data[i*n+i : (i+1)*n] } // from the diagonal on
	diagonal, beside, scratch := make([]float64, n), make([]float64, n), make([]float64, n)
	for k := range n - 1 {
		var tau float64
		v, w := row(k)[1:], scratch[k+1:]
		beside[k], tau = gonum.Implementation{}.Dlarfg(len(v), v[0], v[1:], 1)
		diagonal[k], v[0] = row(k)[0], 1
		clear(w)
		for i := range v { // w = A v
			r := row(k + 1 + i)
			f64.AddScaled(w[i:], v[i], r)
			w[i] += f64.DotProduct(r[1:], v[i+1:])
		}
		f64.AddScaled(w, -tau/2*f64.DotProduct(w, v), v)
		for i := range v {
			f64.AddScaled(row(k+1+i), -tau*v[i], w[i:])
			f64.AddScaled(row(k+1+i), -tau*w[i], v[i:])
		}
	}
	if diagonal[n-1] = row(n - 1)[0]; !(gonum.Implementation{}).Dsterf(n, diagonal, beside) {
		return []float64{math.NaN()}
	}
	return diagonal
}
