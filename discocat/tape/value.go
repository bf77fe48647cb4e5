package tape

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"github.com/discocat-go/discocat/discocat/internal/linalg"
)

// A Value is a vector on a wire. Its methods return new values. Like indexing out of range,
// mixing dimensions panics, with a [*DimensionError].
type Value struct{ *node }

// A DimensionError reports operands of different dimensions.
type DimensionError struct{ Want, Got int }

func (e *DimensionError) Error() string {
	return fmt.Sprintf("an operand has %d dimensions where %d are needed", e.Got, e.Want)
}

func (x Value) match(y Value) {
	if x.Dim() != y.Dim() || x.node == nil {
		panic(&DimensionError{x.Dim(), y.Dim()})
	}
}

func tapeOf(x, y Value) *Tape {
	if x.tape != nil {
		return x.tape
	}
	return y.tape
}

func last(cells []float32, n int) []float32 { return cells[len(cells)-n:] }

func (x Value) scale() float64 { return power(x.exponent) }

func power(exponent int) float64 {
	if exponent == 0 {
		return 1
	}
	return math.Ldexp(1, exponent)
}

// Dim is the number of coordinates; it is 0 for the zero Value.
func (x Value) Dim() int {
	if x.node == nil {
		return 0
	}
	return x.dim
}

// Vector returns a copy of the coordinates, divided by 2 to the [Value.Exponent]. No gradient
// passes through it.
func (x Value) Vector() []float32 {
	if x.node == nil {
		return nil
	} else if x.gradient != nil {
		x.tape.broken = true
	}
	v := make([]float32, x.dim)
	f32.Scale(last(v, len(x.tail)), x.tail, float32(power(x.exponent-x.Exponent())))
	return v
}

// Exponent is 0, unless the coordinates do not fit float32 with room to spare.
func (x Value) Exponent() int {
	if x.node != nil && (x.exponent < -80 || x.exponent > 100) {
		return x.exponent
	}
	return 0
}

// Magnitude returns the length up to a power of two, which tells whether x is zero or not finite.
func (x Value) Magnitude() float64 {
	if x.node == nil {
		return 0
	}
	return linalg.Norm(x.tail)
}

// Keep returns x as a constant that outlasts its tape.
func (x Value) Keep() Value {
	if x.tape == nil {
		return x
	}
	return Value{&node{tail: slices.Clone(x.tail), dim: x.dim, exponent: x.exponent}}
}

// Within returns x on the last coordinates alone: those where y, the result of a learned matrix,
// can be other than zero.
func (x Value) Within(y Value) Value {
	x.match(y)
	return x.view(len(x.tail)-min(len(x.tail), len(y.tail)), len(x.tail), x.dim)
}

// Split cuts x into n equal parts, such as the rows of a matrix.
func (x Value) Split(n int) []Value {
	x = x.dense()
	parts, size := make([]Value, n), x.dim/n
	for i := range parts {
		parts[i] = x.view(i*size, (i+1)*size, size)
	}
	return parts
}

func (x Value) view(lo, hi, dim int) Value {
	part := node{tail: x.tail[lo:hi], dim: dim, exponent: x.exponent}
	if x.gradient != nil {
		part.gradient = x.gradient[lo:hi]
	}
	return x.tape.value(part)
}

// dense returns x with every coordinate in its tail, and no exponent.
func (x Value) dense() Value {
	if len(x.tail) == x.dim && x.exponent == 0 {
		return x
	}
	return sum([]Term{x.By(Number(1))}, x.dim, 0)
}

// A Term is a value with its weight in a [Sum].
type Term struct {
	value  Value
	weight Scalar
	shift  int
}

// By returns the term a·x.
func (x Value) By(a Scalar) Term { return Term{value: x, weight: a} }

// Times returns the term with its weight multiplied.
func (t Term) Times(a Scalar) Term {
	t.weight = t.weight.Times(a)
	return t
}

// Shifted moves each coordinate of a term on by n places, around the end. That is a permutation,
// which leaves a vector all but orthogonal to what it was.
func (t Term) Shifted(n int) Term {
	t.shift = (t.shift + n) % t.value.dim
	return t
}

// Sum returns the sum of one or more terms.
func Sum(terms ...Term) Value {
	length, exponent := 0, math.MinInt
	for i := range terms {
		x := terms[i].value
		terms[0].value.match(x)
		if length, exponent = max(length, len(x.tail)), max(exponent, x.exponent); terms[i].shift != 0 {
			length = x.dim
		}
	}
	return sum(terms, length, exponent)
}

func sum(terms []Term, length, exponent int) Value {
	var t *Tape
	varies := false
	for i := range terms {
		if x := terms[i].value; t == nil {
			t = cmp.Or(x.tape, terms[i].weight.tape)
		}
		varies = varies || terms[i].value.gradient != nil || terms[i].weight.slot != 0
	}
	result := t.value(node{tail: t.Zeros(length), dim: terms[0].value.dim, exponent: exponent})
	for i := range terms {
		term := &terms[i]
		weight := float32(term.weight.x * power(term.value.exponent-exponent))
		at, n := term.place(length)
		if f32.AddScaled(result.tail[at:at+n], weight, term.value.tail[:n]); n < len(term.value.tail) {
			f32.AddScaled(result.tail[:len(term.value.tail)-n], weight, term.value.tail[n:])
		}
	}
	if varies {
		t.record(record{result: result, terms: append(take(&t.terms, len(terms))[:0], terms...), back: sumBack})
	}
	return result
}

// place says where a term begins in a sum of some length, and how many of its cells precede the end.
func (t *Term) place(length int) (at, n int) {
	if at = length - len(t.value.tail) + t.shift; at >= length {
		at -= length
	}
	return at, min(len(t.value.tail), length-at)
}

func sumBack(t *Tape, r *record) {
	for i := range r.terms {
		term := &r.terms[i]
		x, scale := term.value, power(term.value.exponent-r.result.exponent)
		at, n := term.place(len(r.result.tail))
		before, around := r.result.gradient[at:at+n], r.result.gradient[:len(x.tail)-n]
		if x.gradient != nil {
			f32.AddScaled(x.gradient[:n], float32(term.weight.x*scale), before)
			f32.AddScaled(x.gradient[n:], float32(term.weight.x*scale), around)
		}
		if term.weight.slot != 0 {
			t.adjoints[term.weight.slot] += scale * float64(f32.DotProduct(x.tail[:n], before)+f32.DotProduct(x.tail[n:], around))
		}
	}
}

// Add returns x + y.
func (x Value) Add(y Value) Value { return Sum(x.By(Number(1)), y.By(Number(1))) }

// Sub returns x − y.
func (x Value) Sub(y Value) Value { return Sum(x.By(Number(1)), y.By(Number(-1))) }

// Scale returns a·x.
func (x Value) Scale(a float64) Value { return Sum(x.By(Number(a))) }

// Unit returns x / ‖x‖, or zeros if x is zero. It measures the length.
func (x Value) Unit() Value {
	unit := Sum(x.By(Number(1).Over(x.dot(x, 1).Sqrt())))
	unit.exponent -= int(x.tape.measured(float64(x.exponent)))
	if unit.gradient != nil { // the record must see the terms at the scale that it had
		x.tape.records[len(x.tape.records)-1].result = x.tape.value(node{nil, unit.tail, unit.gradient, x.dim, x.exponent})
	}
	return unit
}

// Mul returns x ⊙ y, the pointwise product.
func (x Value) Mul(y Value) Value {
	x.match(y)
	t, n := tapeOf(x, y), min(len(x.tail), len(y.tail))
	product := t.value(node{tail: t.scratch(n), dim: x.dim, exponent: x.exponent + y.exponent})
	f32.Mul(product.tail, last(x.tail, n), last(y.tail, n))
	if x.gradient != nil || y.gradient != nil {
		t.record(record{result: product, x: x, y: y, back: func(_ *Tape, r *record) {
			for _, pair := range [2][2]Value{{r.x, r.y}, {r.y, r.x}} {
				if n := len(r.result.tail); pair[0].gradient != nil {
					f32.MulAdd(last(pair[0].gradient, n), r.result.gradient, last(pair[1].tail, n))
				}
			}
		}})
	}
	return product.balanced()
}

// MulOver is [Value.Mul] that may write over y, which must be a result that nothing else uses.
func (x Value) MulOver(y Value) Value {
	if x.match(y); x.gradient != nil || y.gradient != nil || len(x.tail) < len(y.tail) {
		return x.Mul(y)
	}
	f32.Mul(y.tail, last(x.tail, len(y.tail)), y.tail)
	y.exponent += x.exponent
	return y.balanced()
}

// Rectified returns max(x, 0) in each coordinate. It is not linear, so a rule that uses it has no tensor.
func (x Value) Rectified() Value {
	result := x.tape.value(node{tail: x.tape.scratch(len(x.tail)), dim: x.dim, exponent: x.exponent})
	f32.ReLU(result.tail, x.tail)
	if x.gradient != nil {
		x.tape.record(record{result: result, x: x, back: func(_ *Tape, r *record) {
			for i, cell := range r.result.tail {
				r.x.gradient[i] += r.result.gradient[i] * float32(min(1, math.Float32bits(cell)<<1))
			}
		}})
	}
	return result
}

// balanced returns a new result as the same vector with its largest cell well inside the range. Zero gets an exponent
// below any other, so that it never decides that of a sum.
func (x Value) balanced() Value {
	largest := f32.MaxAbs(x.tail)
	if largest > 0x1p-12 && largest < 0x1p12 || largest == 0 && x.gradient != nil {
		return x
	}
	_, shift := math.Frexp(float64(largest))
	shift = max(-126, min(126, shift))
	if largest == 0 {
		x.exponent = -1 << 24
		return x
	} else if x.gradient == nil {
		f32.Scale(x.tail, x.tail, float32(power(-shift)))
		x.exponent += shift
		return x
	}
	return sum([]Term{x.By(Number(1))}, len(x.tail), x.exponent+shift)
}
