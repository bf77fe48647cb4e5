// Package tape has the vectors that pass between the rules of a composer.
//
// A [Value] belongs to the [Tape] of one phrase, which lends it memory and notes each
// number that a rule measures, such as a length. With those numbers held fixed a rule is
// linear in each argument, and so it has a tensor that a diagram can show.
package tape

// A Tape holds the values of one computation. The zero value is ready, and takes memory as it
// is needed. It is not safe for concurrent use.
type Tape struct {
	cells []float32
	nodes []node

	// Measure, if set, sees each measurement and may replace it.
	Measure func(float64) float64
}

// Reusable returns a tape with memory of its own, which [Tape.Reset] takes back.
func Reusable() *Tape { return &Tape{cells: make([]float32, 0, 1<<18), nodes: make([]node, 0, 1<<10)} }

// Reset ends the life of the tape's values.
func (t *Tape) Reset() { t.cells, t.nodes = t.cells[:0], t.nodes[:0] }

// A node stands for 2^exponent · (0, …, 0, tail...), of dim coordinates. A learned matrix
// leaves all but a short tail zero. Long products stay in float32's range by moving powers of
// two to the exponent, which rounds nothing.
type node struct {
	tape          *Tape
	tail          []float32
	dim, exponent int
}

func (t *Tape) value(tail []float32, dim, exponent int) Value {
	if t == nil || len(t.nodes) == cap(t.nodes) {
		return Value{&node{t, tail, dim, exponent}}
	}
	t.nodes = append(t.nodes, node{t, tail, dim, exponent})
	return Value{&t.nodes[len(t.nodes)-1]}
}

// scratch returns n cells, with whatever they held.
func (t *Tape) scratch(n int) []float32 {
	if t == nil || len(t.cells)+n > cap(t.cells) {
		return make([]float32, n)
	}
	from := len(t.cells)
	t.cells = t.cells[:from+n]
	return t.cells[from : from+n : from+n]
}

func (t *Tape) measured(x float64) float64 {
	if t != nil && t.Measure != nil {
		return t.Measure(x)
	}
	return x
}

// Constant returns a value of the given coordinates, which must not change afterwards. A nil
// tape gives a value that lasts.
func (t *Tape) Constant(coordinates []float32) Value {
	return t.value(coordinates, len(coordinates), 0)
}
