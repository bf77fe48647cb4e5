// Package kernel has the two float32 matrix products that everything else is built
// from. Matrices are lists of rows, which need not be adjacent in memory, so a
// verb's arguments are multiplied where they lie.
//
// On amd64 the products run as AVX-512 or AVX2 tiles. Elsewhere, and with the build
// tag purego, they run as the portable loops, on the SIMD library's vector
// operations. A result does not depend on how the queries are batched.
package kernel

import (
	"runtime"
	"unsafe"

	"github.com/tphakala/simd/f32"
)

//go:generate go run -C gen . -out ../tiles_amd64.s -stubs ../tiles_amd64.go -pkg kernel

// An Implementation computes the products with one instruction set.
type Implementation struct {
	Name     string
	dots     func(out, rows, queries [][]float32)
	combine  func(dst, weights, rows [][]float32)
	prefetch func(data []byte)
}

var active = Implementations()[0]

// Implementations lists those that this processor can run, the fastest first.
func Implementations() []Implementation {
	return append(accelerated(), Implementation{"portable", portableDots, portableCombine, portablePrefetch})
}

// Use switches implementation until restore is called. It is for tests and
// benchmarks, while no product is running.
func Use(i Implementation) (restore func()) {
	previous := active
	active = i
	return func() { active = previous }
}

// Dots sets out[q][r] = ⟨rows[r], queries[q]⟩.
func Dots(out, rows, queries [][]float32) {
	if len(rows) > 0 && len(queries) > 0 {
		requireShape(out, rows, queries)
		active.dots(out, rows, queries)
	}
}

// Combine adds Σᵣ weights[q][r]·rows[r] to dst[q].
func Combine(dst, weights, rows [][]float32) {
	if len(rows) > 0 && len(dst) > 0 {
		requireShape(weights, rows, dst)
		active.combine(dst, weights, rows)
	}
}

// Prefetch starts to bring values into the cache. The processor does that itself for a long
// row, but a short one is over before it has begun.
func Prefetch[T float32 | uint16](values []T) {
	first := unsafe.SliceData(values)
	active.prefetch(unsafe.Slice((*byte)(unsafe.Pointer(first)), len(values)*int(unsafe.Sizeof(*first))))
}

// requireShape guards the assembly, which checks no bounds.
func requireShape(table, rows, vectors [][]float32) {
	n := len(vectors[0])
	ok := n > 0 && len(table) == len(vectors)
	for q := 0; ok && q < len(vectors); q++ {
		ok = len(vectors[q]) == n && len(table[q]) >= len(rows)
	}
	for _, row := range rows {
		ok = ok && len(row) == n
	}
	if !ok {
		panic("kernel: operands of different shapes")
	}
}

// cachedRows is how many rows of length n are used at a time, to stay in the L2 cache.
func cachedRows(n int) int { return max(16, min(256, (80<<10)/n)) &^ 3 }

func portableDots(out, rows, queries [][]float32) {
	for lo, step := 0, cachedRows(len(rows[0])); lo < len(rows); lo += step {
		hi := min(len(rows), lo+step)
		for q, query := range queries {
			f32.DotProductBatch(out[q][lo:hi], rows[lo:hi], query)
		}
	}
}

func portableCombine(dst, weights, rows [][]float32) {
	for lo, step := 0, cachedRows(len(rows[0])); lo < len(rows); lo += step {
		for q := range dst {
			for r := lo; r < min(len(rows), lo+step); r++ {
				f32.AddScaled(dst[q], weights[q][r], rows[r])
			}
		}
	}
}

// portablePrefetch reads a byte of each cache line, so that their delays overlap.
func portablePrefetch(data []byte) {
	var read byte
	for i := 0; i < len(data); i += 64 {
		read |= data[i]
	}
	runtime.KeepAlive(read)
}

// Rows cuts cells into rows of the given width.
func Rows(cells []float32, width int) [][]float32 {
	if width == 0 {
		return nil
	}
	rows := make([][]float32, len(cells)/width)
	for i := range rows {
		rows[i] = cells[i*width : (i+1)*width : (i+1)*width]
	}
	return rows
}

// Zeros returns a matrix of zeros whose rows are adjacent.
func Zeros(height, width int) [][]float32 {
	if width == 0 {
		return make([][]float32, height)
	}
	return Rows(make([]float32, height*width), width)
}

// Transpose returns the transpose of a matrix with at least one row.
func Transpose(m [][]float32) [][]float32 {
	t := Zeros(len(m[0]), len(m))
	TransposeTo(t, m)
	return t
}

// TransposeTo sets t to the transpose of m.
func TransposeTo(t, m [][]float32) {
	i := 0
	for ; i+8 <= len(m); i += 8 {
		r, n := m[i:i+8], len(t)
		a, b, c, d, e, f, g, h := r[0][:n], r[1][:n], r[2][:n], r[3][:n], r[4][:n], r[5][:n], r[6][:n], r[7][:n]
		for j, column := range t {
			to := column[i : i+8]
			to[0], to[1], to[2], to[3] = a[j], b[j], c[j], d[j]
			to[4], to[5], to[6], to[7] = e[j], f[j], g[j], h[j]
		}
	}
	for ; i < len(m); i++ {
		for j, column := range t {
			column[i] = m[i][j]
		}
	}
}
