package tape

import (
	"slices"

	"github.com/tphakala/simd/f32"

	"github.com/discocat-go/discocat/internal/kernel"
)

// A Tensor is a constant map of up to three wires, which is zero outside its last Side coordinates.
type Tensor interface {
	Side() int

	// Contract feeds x to each wire but the open one, and writes what that gives into zeros.
	Contract(zeros []float32, open int, x [3][]float32)
}

// Contract returns what the open wire of a tensor gives, when each other wire is fed its argument.
func Contract(tensor Tensor, open int, args []Value) Value {
	var (
		inputs [3][]float32
		closed [2]Value
	)
	n, exponent, varies := 0, 0, false
	for wire, arg := range args {
		if wire != open {
			args[1-min(open, 1)].match(arg)
			closed[n] = arg.onLast(tensor.Side())
			inputs[wire], exponent, varies = closed[n].tail, exponent+closed[n].exponent, varies || arg.gradient != nil
			n++
		}
	}
	t := closed[0].tape
	result := t.value(node{tail: t.Zeros(tensor.Side()), dim: closed[0].dim, exponent: exponent})
	tensor.Contract(result.tail, open, inputs)
	if varies {
		t.record(record{result: result, x: closed[0], y: closed[1], slots: [3]int32{int32(open)}, operator: tensor, back: contractBack})
	}
	return result.balanced()
}

// contractBack opens each argument's wire in turn, and feeds the result's wire its gradient.
func contractBack(t *Tape, r *record) {
	var wires [3]Value
	var inputs [3][]float32
	open := int(r.slots[0])
	wires[1-min(open, 1)], wires[2-open/2] = r.x, r.y
	for wire, x := range wires {
		if x.node != nil {
			inputs[wire] = x.tail
		}
	}
	inputs[open] = r.result.gradient
	for wire, x := range wires {
		if x.node != nil && x.gradient != nil {
			share := t.Zeros(len(x.tail))
			r.operator.(Tensor).Contract(share, wire, inputs)
			f32.Add(x.gradient, x.gradient, share)
		}
	}
}

// onLast returns x with a tail of exactly n cells, dropping any before them.
func (x Value) onLast(n int) Value {
	switch {
	case len(x.tail) < n:
		return sum([]Term{x.By(Number(1))}, n, x.exponent)
	case len(x.tail) > n:
		return x.view(len(x.tail)-n, len(x.tail), x.dim)
	}
	return x
}

// A Product is a bilinear map, such as the contraction of two tensors that are both trained.
type Product interface {
	// Sizes gives the number of cells of the two operands and of the result.
	Sizes() [3]int

	// Accumulate treats the three alike: it adds to one of them the contraction of the other two.
	Accumulate(into int, cells [3][]float32)
}

// Multiply returns the product of the last cells of x and y, as the last cells of a value of dim coordinates.
func Multiply(p Product, x, y Value, dim int) Value {
	sizes, t := p.Sizes(), tapeOf(x, y)
	x, y = x.onLast(sizes[0]), y.onLast(sizes[1])
	result := t.value(node{tail: t.Zeros(sizes[2]), dim: dim, exponent: x.exponent + y.exponent})
	p.Accumulate(2, [3][]float32{x.tail, y.tail, result.tail})
	if x.gradient != nil || y.gradient != nil {
		t.record(record{result: result, x: x, y: y, operator: p, back: func(_ *Tape, r *record) {
			if r.x.gradient != nil {
				r.operator.(Product).Accumulate(0, [3][]float32{r.x.gradient, r.y.tail, r.result.gradient})
			}
			if r.y.gradient != nil {
				r.operator.(Product).Accumulate(1, [3][]float32{r.x.tail, r.y.gradient, r.result.gradient})
			}
		}})
	}
	return result.balanced()
}

// Dots returns, for each query, its inner products with all the rows, as one matrix product.
func Dots(rows, queries []Value) []Value {
	t := tapeOf(rows[0], queries[0])
	operands := make([]Term, 0, len(rows)+len(queries))
	for _, x := range slices.Concat(rows, queries) {
		rows[0].match(x)
		operands = append(operands, Term{value: x.dense()})
	}
	table := t.Constant(t.scratch(len(queries) * len(rows)))
	cells, _ := cellsOf(t, operands)
	kernel.Dots(kernel.Rows(table.tail, len(rows)), cells[:len(rows)], cells[len(rows):])
	if slices.ContainsFunc(operands, func(x Term) bool { return x.value.gradient != nil }) {
		t.record(record{result: table, terms: operands, slots: [3]int32{int32(len(rows))}, back: func(t *Tape, r *record) {
			n := int(r.slots[0])
			cells, gradients := cellsOf(t, r.terms)
			slopes := kernel.Rows(r.result.gradient, n)
			kernel.Combine(gradients[n:], slopes, cells[:n])
			kernel.Combine(gradients[:n], kernel.Transpose(slopes), cells[n:])
		}})
	}
	return table.Split(len(queries))
}

// cellsOf lists the tails of some values, and their gradients or else room for them.
func cellsOf(t *Tape, operands []Term) (cells, gradients [][]float32) {
	cells, gradients = make([][]float32, len(operands)), make([][]float32, len(operands))
	unused := t.Zeros(operands[0].value.dim)
	for i, x := range operands {
		if cells[i], gradients[i] = x.value.tail, x.value.gradient; gradients[i] == nil {
			gradients[i] = unused
		}
	}
	return cells, gradients
}
