//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func accelerated() (all []Implementation) {
	if x := cpu.X86; x.HasAVX512F && x.HasAVX512DQ && x.HasAVX512VL && x.HasBMI2 {
		all = append(all, Implementation{"AVX-512", avx512.dots, avx512.combine, prefetchLines})
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		all = append(all, Implementation{"AVX2", avx2.dots, avx2.combine, prefetchLines})
	}
	return all
}

// A tiling walks a product in tiles of one instruction set. Its calls are direct,
// so that their operands stay on the stack.
type tiling bool

const (
	avx2   tiling = false
	avx512 tiling = true
)

func (t tiling) dots(out, rows, queries [][]float32) {
	n := len(rows[0])
	for lo, step := 0, cachedRows(n); lo < len(rows); lo += step {
		for q, done := 0, 0; q < len(queries); q += done {
			for r := lo; r < min(len(rows), lo+step); r += 4 {
				four := rows[r:]
				if last := len(rows) - 1; len(four) < 4 {
					four = [][]float32{rows[r], rows[min(r+1, last)], rows[last], rows[last]}
				}
				var tile [24]float32
				done = t.dotTile(&tile, &four[0], queries[q:], n)
				for i := range done {
					if to := out[q+i][r:len(rows)]; len(to) >= 4 {
						*(*[4]float32)(to) = [4]float32(tile[4*i:])
					} else {
						copy(to, tile[4*i:])
					}
				}
			}
		}
	}
}

// dotTile multiplies four rows by the first queries, and returns how many.
func (t tiling) dotTile(out *[24]float32, rows *[]float32, queries [][]float32, n int) int {
	switch {
	case t == avx512 && len(queries) >= 6:
		dots6AVX512(out, rows, &queries[0], n)
		return 6
	case t == avx512 && len(queries) >= 3:
		dots3AVX512(out, rows, &queries[0], n)
		return 3
	case t == avx512:
		dots1AVX512(out, rows, &queries[0], n)
	case len(queries) >= 3:
		dots3AVX2(out, rows, &queries[0], n)
		return 3
	default:
		dots1AVX2(out, rows, &queries[0], n)
	}
	return 1
}

func (t tiling) combine(dst, weights, rows [][]float32) {
	n := len(rows[0])
	step := min(cachedRows(n), 64)
	if len(dst) < 3 && n > 128 {
		step = 8 // bound by memory: few enough streams for the prefetcher
	}
	for lo := 0; lo < len(rows); lo += step {
		for q := 0; q < len(dst); {
			q += t.combineTile(dst[q:], &weights[q], &rows[0], lo, min(len(rows), lo+step), n)
		}
	}
}

// combineTile adds rows [lo, hi) to the first destinations, and returns how many.
func (t tiling) combineTile(dst [][]float32, weights, rows *[]float32, lo, hi, n int) int {
	switch {
	case t == avx512 && len(dst) >= 6:
		combine6AVX512(&dst[0], weights, rows, lo, hi, n)
		return 6
	case t == avx512 && len(dst) >= 3:
		combine3AVX512(&dst[0], weights, rows, lo, hi, n)
		return 3
	case t == avx512:
		combine1AVX512(&dst[0], weights, rows, lo, hi, n)
	case len(dst) >= 6:
		combine6AVX2(&dst[0], weights, rows, lo, hi, n)
		return 6
	case len(dst) >= 3:
		combine3AVX2(&dst[0], weights, rows, lo, hi, n)
		return 3
	default:
		combine1AVX2(&dst[0], weights, rows, lo, hi, n)
	}
	return 1
}
