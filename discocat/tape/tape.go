// Package tape has the vectors that pass between the rules of a composer, and their gradients.
//
// A [Value] is a vector and a [Scalar] a number. Both belong to the [Tape] of one computation,
// which lends them memory. If any of them comes from a [Tape.Variable], the tape also records each
// operation, and [Tape.Backward] gives the gradient of a loss. So one rule serves both to compose
// and to train.
//
// A scalar that is read off a vector, such as its length, is a measurement. With its measurements
// held fixed a rule is linear in each argument, and so it has a tensor that a diagram can show.
package tape

import "slices"

// A Tape holds the values of one computation. The zero value is ready, and so is nil, which
// records nothing. It is not safe for concurrent use.
type Tape struct {
	// Measure, if set, sees each measurement and may replace it.
	Measure func(float64) float64

	cells pool[float32]
	nodes pool[node]
	terms pool[Term]

	records  []record
	adjoints []float64 // of the scalars, by slot
	broken   bool
}

// A pool hands out memory that lasts until it is reset. Past its size it takes from the heap.
type pool[T any] struct {
	items  []T
	wanted int
}

func take[T any](p *pool[T], n int) []T {
	from := p.wanted
	if p.wanted += n; p.wanted > len(p.items) {
		return make([]T, n)
	}
	return p.items[from:p.wanted:p.wanted]
}

func reset[T any](p *pool[T], limit int) {
	if p.wanted > len(p.items) && len(p.items) < limit {
		p.items = make([]T, min(limit, 2*p.wanted))
	}
	p.wanted = 0
}

// Reset ends the life of the tape's values, and keeps their memory for the next, within a limit.
func (t *Tape) Reset() {
	reset(&t.cells, 1<<24)
	reset(&t.nodes, 1<<18)
	reset(&t.terms, 1<<18)
	t.records, t.adjoints, t.broken = t.records[:0], t.adjoints[:0], false
}

// A node stands for 2^exponent · (0, …, 0, tail...), of dim coordinates. A learned matrix
// leaves all but a short tail zero. Long products stay in float32's range by moving powers of
// two to the exponent, which rounds nothing.
type node struct {
	tape          *Tape
	tail          []float32
	gradient      []float32 // of the loss by the tail; nil for a constant
	dim, exponent int
}

func (t *Tape) value(n node) Value {
	if n.tape = t; t == nil {
		return Value{new(n)}
	}
	kept := &take(&t.nodes, 1)[0]
	*kept = n
	return Value{kept}
}

// scratch returns n cells, with whatever they held.
func (t *Tape) scratch(n int) []float32 {
	if t == nil {
		return make([]float32, n)
	}
	return take(&t.cells, (n+15)&^15)[:n:n]
}

// Zeros returns n cells that last until the tape is reset.
func (t *Tape) Zeros(n int) []float32 {
	cells := t.scratch(n)
	clear(cells)
	return cells
}

func (t *Tape) measured(x float64) float64 {
	if t != nil && t.Measure != nil {
		return t.Measure(x)
	}
	return x
}

// Constant returns a value of the given coordinates, which must not change while it is in use.
func (t *Tape) Constant(coordinates []float32) Value { return t.Variable(coordinates, nil) }

// Variable is [Tape.Constant] for a value whose gradient [Tape.Backward] adds to the given cells.
func (t *Tape) Variable(coordinates, gradient []float32) Value {
	return t.value(node{tail: coordinates, gradient: gradient, dim: len(coordinates)})
}

// A record is an operation that had a variable among its operands. Its function back adds the
// result's gradient to theirs.
type record struct {
	back         func(t *Tape, r *record)
	result, x, y Value
	slots        [3]int32 // of scalars: the result, and two operands
	p, q         float64
	terms        []Term
	operator     any
}

// record notes an operation whose result is a value.
func (t *Tape) record(r record) {
	r.result.gradient = t.Zeros(len(r.result.tail))
	t.records = append(t.records, r)
}

// recordScalar notes an operation whose result is x. Slot 0 takes the gradients of constants.
func (t *Tape) recordScalar(x float64, r record) Scalar {
	if t.adjoints = append(t.adjoints, 0); len(t.adjoints) == 1 {
		t.adjoints = append(t.adjoints, 0)
	}
	r.slots[0] = int32(len(t.adjoints) - 1)
	t.records = append(t.records, r)
	return Scalar{x, t, r.slots[0]}
}

// Backward adds the gradient of a loss to that of each variable. It reports false if something
// read the coordinates of a value, as the gradient would then be incomplete.
func (t *Tape) Backward(loss Scalar) bool {
	if loss.slot > 0 {
		t.adjoints[loss.slot] = 1
		for i := range slices.Backward(t.records) {
			t.records[i].back(t, &t.records[i])
		}
	}
	return !t.broken
}
