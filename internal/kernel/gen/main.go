// Command gen writes the AVX2 and AVX-512 tiles of package kernel.
package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	sliceHeader = 24 // bytes
	tileRows    = 4
)

func main() {
	asm.ConstraintExpr("!purego")
	avx2 := isa{name: "AVX2", lanes: 8, vector: asm.YMM, masks: asm.GLOBL("laneMasks", asm.RODATA|asm.NOPTR)}
	for i := range 16 {
		asm.DATA(4*i, op.I32(i/8-1)) // eight lanes on, then eight off
	}
	avx512 := isa{name: "AVX512", lanes: 16, vector: asm.ZMM}

	avx2.dots(1)
	avx2.dots(3)
	avx2.combine(1, 8)
	avx2.combine(3, 3)
	avx2.combine(6, 2)
	for _, queries := range []int{1, 3, 6} {
		avx512.dots(queries)
		avx512.combine(queries, 4)
	}
	prefetch()
	asm.Generate()
}

// prefetch emits a hint for each cache line of some bytes.
func prefetch() {
	const line = 64
	asm.TEXT("prefetchLines", asm.NOSPLIT, "func(data []byte)")
	asm.Pragma("noescape")
	at, end := asm.Load(asm.Param("data").Base(), asm.GP64()), asm.Load(asm.Param("data").Len(), asm.GP64())
	asm.ADDQ(at, end)
	asm.ANDQ(op.I8(-line), at)
	asm.Label("loop")
	asm.PREFETCHT0(op.Mem{Base: at})
	asm.ADDQ(op.U8(line), at)
	asm.CMPQ(at, end)
	asm.JB(op.LabelRef("loop"))
	asm.RET()
}

// An isa is an instruction set with vectors of some number of float32 lanes.
type isa struct {
	name   string
	lanes  int
	vector func() reg.VecVirtual
	masks  op.Mem // AVX2 reads its masks from this table
}

// An access loads and stores vectors, whole or masked.
type access struct{ load, store func(from, to op.Op) }

var whole = access{
	load:  func(from, to op.Op) { asm.VMOVUPS(from, to) },
	store: func(from, to op.Op) { asm.VMOVUPS(from, to) },
}

// firstLanes is the access that touches only lanes below count, for 0 < count ≤ lanes.
func (s isa) firstLanes(count reg.Register) access {
	if s.lanes == 16 {
		bits, mask := asm.GP64(), asm.K()
		asm.MOVQ(op.I32(-1), bits)
		asm.BZHIQ(count, bits, bits)
		asm.KMOVW(bits.As32(), mask)
		return access{
			load:  func(from, to op.Op) { asm.VMOVUPS_Z(from, mask, to) },
			store: func(from, to op.Op) { asm.VMOVUPS(from, mask, to) },
		}
	}
	table := asm.GP64()
	asm.LEAQ(s.masks.Offset(32), table)
	asm.NEGQ(count)
	asm.LEAQ(op.Mem{Base: table, Index: count, Scale: 4}, table)
	return access{
		load: func(from, to op.Op) {
			asm.VMOVUPS(op.Mem{Base: table}, to)
			asm.VMASKMOVPS(from, to, to)
		},
		store: func(from, to op.Op) {
			mask := asm.YMM()
			asm.VMOVUPS(op.Mem{Base: table}, mask)
			asm.VMASKMOVPS(from, mask, to)
		},
	}
}

func (s isa) vectors(n int) []reg.VecVirtual {
	vectors := make([]reg.VecVirtual, n)
	for i := range vectors {
		vectors[i] = s.vector()
	}
	return vectors
}

func param(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }

// data loads the pointer of slice i in an array of slices.
func data(slices reg.Register, i int) reg.Register {
	pointer := asm.GP64()
	asm.MOVQ(op.Mem{Base: slices, Disp: i * sliceHeader}, pointer)
	return pointer
}

func element(base, index reg.Register, plus int) op.Mem {
	return op.Mem{Base: base, Index: index, Scale: 4, Disp: 4 * plus}
}

// remaining returns n - at.
func remaining(at reg.Register) reg.Register {
	rest := param("n")
	asm.SUBQ(at, rest)
	return rest
}

// dots emits out[4q+r] = ⟨rows[r], queries[q]⟩ for four rows of length n.
func (s isa) dots(queries int) {
	asm.TEXT(fmt.Sprintf("dots%d%s", queries, s.name), asm.NOSPLIT, "func(out *[24]float32, rows, queries *[]float32, n int)")
	asm.Pragma("noescape")
	var rowData, queryData []reg.Register
	for r, rows := 0, param("rows"); r < tileRows; r++ {
		rowData = append(rowData, data(rows, r))
	}
	for q, all := 0, param("queries"); q < queries; q++ {
		queryData = append(queryData, data(all, q))
	}
	sums, at := s.vectors(queries*tileRows), asm.GP64()
	for _, sum := range sums {
		asm.VXORPS(sum, sum, sum)
	}
	step := func(a access) {
		x, row := s.vectors(queries), s.vector()
		for q := range x {
			a.load(element(queryData[q], at, 0), x[q])
		}
		for r := range tileRows {
			a.load(element(rowData[r], at, 0), row)
			for q := range x {
				asm.VFMADD231PS(row, x[q], sums[q*tileRows+r])
			}
		}
	}

	last := param("n")
	asm.SUBQ(op.U8(s.lanes), last)
	asm.XORQ(at, at)
	asm.JMP(op.LabelRef("test"))
	asm.Label("loop")
	step(whole)
	asm.ADDQ(op.U8(s.lanes), at)
	asm.Label("test")
	asm.CMPQ(at, last)
	asm.JL(op.LabelRef("loop"))
	step(s.firstLanes(remaining(at)))

	out := param("out")
	for q := range queries {
		s.storeSums(sums[q*tileRows:][:tileRows], op.Mem{Base: out, Disp: 4 * tileRows * q})
	}
	asm.VZEROUPPER()
	asm.RET()
}

// storeSums writes the sum of the lanes of each of four vectors.
func (s isa) storeSums(v []reg.VecVirtual, to op.Mem) {
	t := s.vector()
	for i := 0; i < 4; i += 2 {
		asm.VUNPCKHPS(v[i+1], v[i], t)
		asm.VUNPCKLPS(v[i+1], v[i], v[i])
		asm.VADDPS(t, v[i], v[i])
	}
	asm.VUNPCKHPD(v[2], v[0], t)
	asm.VUNPCKLPD(v[2], v[0], v[0])
	asm.VADDPS(t, v[0], v[0])
	if s.lanes == 16 {
		asm.VEXTRACTF32X8(op.U8(1), v[0], t.AsY())
		asm.VADDPS(t.AsY(), v[0].AsY(), v[0].AsY())
		asm.VEXTRACTF32X4(op.U8(1), v[0].AsY(), t.AsX())
	} else {
		asm.VEXTRACTF128(op.U8(1), v[0], t.AsX())
	}
	asm.VADDPS(t.AsX(), v[0].AsX(), t.AsX())
	asm.VMOVUPS(t.AsX(), to)
}

// combine emits dst[q] += Σ weights[q][r]·rows[r] over first ≤ r < end, in strips of
// width vectors.
func (s isa) combine(queries, width int) {
	asm.TEXT(fmt.Sprintf("combine%d%s", queries, s.name), asm.NOSPLIT, "func(dst, weights, rows *[]float32, first, end, n int)")
	asm.Pragma("noescape")
	var weightData []reg.Register
	for q, all := 0, param("weights"); q < queries; q++ {
		weightData = append(weightData, data(all, q))
	}
	at, end := asm.GP64(), param("end")
	strip := func(label string, width int, a access) {
		sums := s.vectors(queries * width)
		eachSum := func(do func(sum reg.Register, place op.Mem)) {
			dst := param("dst")
			for q := range queries {
				for v, base := 0, data(dst, q); v < width; v++ {
					do(sums[q*width+v], element(base, at, v*s.lanes))
				}
			}
		}
		eachSum(func(sum reg.Register, place op.Mem) { a.load(place, sum) })

		r, header, triple := param("first"), param("rows"), asm.GP64()
		asm.LEAQ(op.Mem{Base: r, Index: r, Scale: 2}, triple)
		asm.LEAQ(op.Mem{Base: header, Index: triple, Scale: 8}, header)
		asm.Label(label)
		row, weights, x := data(header, 0), s.vectors(queries), s.vectors(width)
		for q, w := range weights {
			asm.VBROADCASTSS(element(weightData[q], r, 0), w)
			for v := range width {
				if q == 0 {
					a.load(element(row, at, v*s.lanes), x[v])
				}
				asm.VFMADD231PS(x[v], w, sums[q*width+v])
			}
		}
		asm.ADDQ(op.U8(sliceHeader), header)
		asm.INCQ(r)
		asm.CMPQ(r, end)
		asm.JL(op.LabelRef(label))

		eachSum(func(sum reg.Register, place op.Mem) { a.store(sum, place) })
		asm.ADDQ(op.U8(width*s.lanes), at)
	}

	asm.XORQ(at, at)
	asm.Label("wide")
	asm.CMPQ(remaining(at), op.U8(width*s.lanes))
	asm.JL(op.LabelRef("narrow"))
	strip("wideRows", width, whole)
	asm.JMP(op.LabelRef("wide"))

	asm.Label("narrow")
	rest, lanes := remaining(at), asm.GP64()
	asm.JLE(op.LabelRef("done"))
	asm.MOVQ(op.I32(s.lanes), lanes)
	asm.CMPQ(rest, lanes)
	asm.CMOVQGT(lanes, rest)
	strip("narrowRows", 1, s.firstLanes(rest))
	asm.JMP(op.LabelRef("narrow"))

	asm.Label("done")
	asm.VZEROUPPER()
	asm.RET()
}
