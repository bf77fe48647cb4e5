package linalg

import "github.com/tphakala/simd/f32"

// A Row is a word's vector as it is kept in memory: all of it, or, if it is mostly
// zeros, its other values and their columns. Rows are shared and never changed.
type Row struct {
	Values  []float32
	Columns []uint16 // nil if it has every value
}

// sparseBelow is the share of non-zeros under which indexing beats SIMD.
const sparseBelow = 0.2

// Sparse reports whether a sparse row is quicker to multiply as it is than with every value.
func (r Row) Sparse(dim int) bool { return float64(len(r.Values)) < sparseBelow*float64(dim) }

// Fastest returns a sparse row in the form that is quicker to multiply.
func (r Row) Fastest(dim int) Row {
	if r.Sparse(dim) {
		return r
	}
	return Row{Values: r.Dense(dim)}
}

// Expand writes a sparse row into zeros.
func (r Row) Expand(zeros []float32) []float32 {
	for i, column := range r.Columns {
		zeros[column] = r.Values[i]
	}
	return zeros
}

// Dense returns the row with every coordinate. It may be shared.
func (r Row) Dense(dim int) []float32 {
	if r.Columns == nil {
		return r.Values
	}
	return r.Expand(make([]float32, dim))
}

// Cosine is with a unit vector; it is NaN for a zero row.
func (r Row) Cosine(unit []float32) float64 {
	var dot float32
	if r.Columns != nil {
		dot = r.sparseDot(unit)
	} else {
		dot = f32.DotProduct(r.Values, unit)
	}
	return max(-1, min(1, float64(dot)/Norm(r.Values)))
}

// sparseDot returns ⟨r, x⟩.
func (r Row) sparseDot(x []float32) float32 {
	var a, b, c, d float32
	columns, values := r.Columns, r.Values[:len(r.Columns)]
	for ; len(columns) >= 4 && len(values) >= 4; columns, values = columns[4:], values[4:] {
		a += values[0] * x[columns[0]]
		b += values[1] * x[columns[1]]
		c += values[2] * x[columns[2]]
		d += values[3] * x[columns[3]]
	}
	for i, column := range columns {
		a += values[i] * x[column]
	}
	return a + b + c + d
}

// AddTo adds weight·r to dst.
func (r Row) AddTo(dst []float32, weight float32) {
	if r.Columns == nil {
		f32.AddScaled(dst, weight, r.Values)
		return
	}
	values := r.Values[:len(r.Columns)]
	for i, column := range r.Columns {
		dst[column] += weight * values[i]
	}
}
