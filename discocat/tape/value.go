package tape

import (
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
	if x.dim != y.dim {
		panic(&DimensionError{x.dim, y.dim})
	}
}

// Dim is the number of coordinates; it is 0 for the zero Value.
func (x Value) Dim() int {
	if x.node == nil {
		return 0
	}
	return x.dim
}

// Vector returns a copy of the coordinates, divided by 2 to the [Value.Exponent].
func (x Value) Vector() []float32 {
	if x.node == nil {
		return nil
	}
	v := make([]float32, x.dim)
	f32.Scale(linalg.Last(v, len(x.tail)), x.tail, float32(math.Ldexp(1, x.exponent-x.Exponent())))
	return v
}

// Exponent is 0, unless the coordinates do not fit float32 with room to spare.
func (x Value) Exponent() int {
	if x.node != nil && (x.exponent < -80 || x.exponent > 100) {
		return x.exponent
	}
	return 0
}

// Keep returns x as a value that outlasts its tape.
func (x Value) Keep() Value { return Value{&node{nil, slices.Clone(x.tail), x.dim, x.exponent}} }

// Add returns x + y.
func (x Value) Add(y Value) Value {
	if x.match(y); x.exponent != y.exponent && (f32.MaxAbs(x.tail) == 0 || x.exponent < y.exponent && f32.MaxAbs(y.tail) > 0) {
		x, y = y, x
	}
	sum := x.tape.scratch(max(len(x.tail), len(y.tail)))
	lead := len(sum) - len(x.tail)
	clear(sum[:lead])
	copy(sum[lead:], x.tail)
	f32.AddScaled(linalg.Last(sum, len(y.tail)), float32(math.Ldexp(1, min(0, y.exponent-x.exponent))), y.tail)
	return x.tape.value(sum, x.dim, x.exponent)
}

// Mul returns x ⊙ y, the pointwise product.
func (x Value) Mul(y Value) Value {
	x.match(y)
	product := x.tape.scratch(min(len(x.tail), len(y.tail)))
	f32.Mul(product, linalg.Last(x.tail, len(product)), linalg.Last(y.tail, len(product)))
	return x.tape.value(product, x.dim, x.exponent+y.exponent).balanced()
}

// Scale returns a·x.
func (x Value) Scale(a float64) Value { return x.scaled(a, x.exponent) }

func (x Value) scaled(a float64, exponent int) Value {
	result := x.tape.scratch(len(x.tail))
	f32.Scale(result, x.tail, float32(a))
	return x.tape.value(result, x.dim, exponent)
}

// Unit returns x / ‖x‖, or zeros if x is zero. It measures the length.
func (x Value) Unit() Value {
	norm := x.tape.measured(linalg.Norm(x.tail))
	if norm < 0x1p-120 {
		return x
	}
	return x.scaled(1/norm, x.exponent-int(x.tape.measured(float64(x.exponent))))
}

// Cosine measures the angle between x and y. It is NaN if either is zero.
func (x Value) Cosine(y Value) float64 {
	x.match(y)
	n := min(len(x.tail), len(y.tail))
	dot := linalg.Dot(linalg.Last(x.tail, n), linalg.Last(y.tail, n))
	return x.tape.measured(max(-1, min(1, dot/math.Sqrt(linalg.Dot(x.tail, x.tail)*linalg.Dot(y.tail, y.tail)))))
}

// Magnitude returns the length up to a power of two, which tells whether x is zero or not finite.
func (x Value) Magnitude() float64 {
	if x.node == nil {
		return 0
	}
	return linalg.Norm(x.tail)
}

// balanced returns the same vector with its largest cell well inside the range.
func (x Value) balanced() Value {
	largest := f32.MaxAbs(x.tail)
	if largest == 0 || largest > 0x1p-12 && largest < 0x1p12 {
		return x
	}
	_, shift := math.Frexp(float64(largest))
	shift = max(-126, min(126, shift))
	f32.Scale(x.tail, x.tail, float32(math.Ldexp(1, -shift)))
	x.exponent += shift
	return x
}

// A Tensor is a map of up to three wires, which is zero outside its last Side coordinates.
type Tensor interface {
	Side() int

	// Contract feeds x to each wire but the open one, and writes what that gives into zeros.
	Contract(zeros []float32, open int, x [3][]float32)
}

// Contract returns what the open wire of a tensor gives, when each other wire is fed its argument.
func Contract(t Tensor, open int, args []Value) Value {
	var inputs [3][]float32
	x, exponent := args[1-min(open, 1)], 0
	for wire, arg := range args {
		if wire != open {
			x.match(arg)
			inputs[wire], exponent = linalg.Last(arg.tail, t.Side()), exponent+arg.exponent
		}
	}
	result := x.tape.scratch(t.Side())
	clear(result)
	t.Contract(result, open, inputs)
	return x.tape.value(result, x.dim, exponent).balanced()
}
