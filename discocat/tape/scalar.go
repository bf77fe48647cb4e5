package tape

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"github.com/discocat-go/discocat/discocat/internal/linalg"
)

// A Scalar is a number that may depend on a tape's variables.
type Scalar struct {
	x    float64
	tape *Tape
	slot int32 // 0 for a constant
}

// Number returns a constant.
func Number(x float64) Scalar { return Scalar{x: x} }

// Float returns the number, which is a constant from then on.
func (a Scalar) Float() float64 { return a.x }

// derive returns a function of a and b, from its value and its partial derivatives.
func derive(x float64, a Scalar, byA float64, b Scalar, byB float64) Scalar {
	if a.slot|b.slot == 0 {
		return Scalar{x: x}
	}
	t := a.tape
	if t == nil {
		t = b.tape
	}
	return t.recordScalar(x, record{slots: [3]int32{0, a.slot, b.slot}, p: byA, q: byB, back: func(t *Tape, r *record) {
		t.adjoints[r.slots[1]] += r.p * t.adjoints[r.slots[0]]
		t.adjoints[r.slots[2]] += r.q * t.adjoints[r.slots[0]]
	}})
}

// Plus returns a + b.
func (a Scalar) Plus(b Scalar) Scalar { return derive(a.x+b.x, a, 1, b, 1) }

// Minus returns a − b.
func (a Scalar) Minus(b Scalar) Scalar { return derive(a.x-b.x, a, 1, b, -1) }

// Times returns a · b.
func (a Scalar) Times(b Scalar) Scalar { return derive(a.x*b.x, a, b.x, b, a.x) }

// Over returns a / b, or 0 if b is 0.
func (a Scalar) Over(b Scalar) Scalar {
	if b.x == 0 {
		return Scalar{}
	}
	return derive(a.x/b.x, a, 1/b.x, b, -a.x/(b.x*b.x))
}

// Exp returns eᵃ.
func (a Scalar) Exp() Scalar {
	y := math.Exp(a.x)
	return derive(y, a, y, Scalar{}, 0)
}

// Log returns ln a.
func (a Scalar) Log() Scalar { return derive(math.Log(a.x), a, 1/a.x, Scalar{}, 0) }

// Sqrt returns √a, whose slope at 0 is taken as 0.
func (a Scalar) Sqrt() Scalar {
	if a.x == 0 {
		return Scalar{}
	}
	return derive(math.Sqrt(a.x), a, 0.5/math.Sqrt(a.x), Scalar{}, 0)
}

// Sigmoid returns 1 / (1 + e⁻ᵃ).
func (a Scalar) Sigmoid() Scalar {
	y := 1 / (1 + math.Exp(-a.x))
	return derive(y, a, y*(1-y), Scalar{}, 0)
}

// Softplus returns ln(1 + eᵃ).
func (a Scalar) Softplus() Scalar {
	return derive(max(a.x, 0)+math.Log1p(math.Exp(-math.Abs(a.x))), a, 1/(1+math.Exp(-a.x)), Scalar{}, 0)
}

// At returns a coordinate of a parameter. It is not a measurement, so it is not for a rule's arguments.
func (x Value) At(i int) Scalar {
	i -= x.dim - len(x.tail)
	if i < 0 {
		return Scalar{}
	}
	scale := x.scale()
	if x.gradient == nil {
		return Scalar{x: scale * float64(x.tail[i])}
	}
	return x.tape.recordScalar(scale*float64(x.tail[i]), record{x: x, slots: [3]int32{1: int32(i)}, back: func(t *Tape, r *record) {
		r.x.gradient[r.slots[1]] += float32(r.x.scale() * t.adjoints[r.slots[0]])
	}})
}

// Affine returns x₀ + x₁·features[0] + x₂·features[1] + …, for a parameter x.
func (x Value) Affine(features ...Scalar) Scalar {
	sum := x.At(0)
	for i, feature := range features {
		sum = sum.Plus(x.At(i + 1).Times(feature))
	}
	return sum
}

// Dot measures ⟨x, y⟩.
func (x Value) Dot(y Value) Scalar { return x.dot(y, x.scale()*y.scale()) }

// dot is the inner product of the tails, times a factor.
func (x Value) dot(y Value, factor float64) Scalar {
	x.match(y)
	n, t := min(len(x.tail), len(y.tail)), tapeOf(x, y)
	dot := t.measured(factor * linalg.Dot(last(x.tail, n), last(y.tail, n)))
	if x.gradient == nil && y.gradient == nil {
		return Scalar{x: dot}
	}
	return t.recordScalar(dot, record{x: x, y: y, p: factor, back: func(t *Tape, r *record) {
		n, slope := min(len(r.x.tail), len(r.y.tail)), float32(r.p*t.adjoints[r.slots[0]])
		for _, pair := range [2][2]Value{{r.x, r.y}, {r.y, r.x}} {
			if pair[0].gradient != nil && slope != 0 {
				f32.AddScaled(last(pair[0].gradient, n), slope, last(pair[1].tail, n))
			}
		}
	}})
}

// Norm measures ‖x‖.
func (x Value) Norm() Scalar { return x.Dot(x).Sqrt() }

// Cosine measures the angle between x and y. It is 0 if either is zero.
func (x Value) Cosine(y Value) Scalar {
	cosine := x.dot(y, 1).Over(x.dot(x, 1).Times(y.dot(y, 1)).Sqrt())
	cosine.x = max(-1, min(1, cosine.x))
	return cosine
}

// Largest returns the place of the largest coordinate, or of the first of several.
func (x Value) Largest() int {
	cells := x.dense().tail
	return slices.Index(cells, slices.Max(cells))
}

// CrossEntropy returns −ln softmax(x)[label].
func (x Value) CrossEntropy(label int) Scalar {
	x = x.dense()
	shares, highest := x.tape.scratch(x.dim), f32.Max(x.tail)
	f32.AddScalar(shares, x.tail, -highest)
	f32.ExpInPlace(shares)
	total := f32.Sum(shares)
	f32.Scale(shares, shares, 1/total)
	loss := float64(highest-x.tail[label]) + math.Log(float64(total))
	if x.gradient == nil {
		return Scalar{x: loss}
	}
	shares[label]--
	return x.tape.recordScalar(loss, record{x: x, y: x.tape.Constant(shares), back: func(t *Tape, r *record) {
		f32.AddScaled(r.x.gradient, float32(t.adjoints[r.slots[0]]), r.y.tail)
	}})
}
