package linalg

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/tphakala/simd/f32"

	"github.com/discocat-go/discocat/discocat/internal/memo"
	"github.com/discocat-go/discocat/internal/kernel"
)

// An Einsum contracts two tensors in index notation, such as R[k] = Σᵢ A[i] B[i,k].
type Einsum struct {
	sizes   [3]int
	offsets [][3]int32 // for each combination of all the indices but the innermost
	inner   int        // the range of that one
	strides [3]int

	// Of a large product of a matrix and a vector: which of the three tensors is the matrix, which
	// has a cell for each of its rows, and which for each column.
	matrix *[3]int
}

// NewEinsum takes the indices of the two operands and of the result, and the range of each index.
func NewEinsum(indices [3][]int, dims []int) *Einsum {
	e := &Einsum{offsets: [][3]int32{{}}, inner: 1}
	running := distinct(slices.Concat(indices[:]...))
	strides := make([][3]int, len(running))
	for operand, own := range indices {
		e.sizes[operand] = 1
		for _, index := range slices.Backward(own) {
			at, _ := slices.BinarySearch(running, index)
			strides[at][operand] += e.sizes[operand]
			e.sizes[operand] *= dims[index]
		}
	}
	for _, order := range [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}} {
		whole := indices[order[0]]
		if e.sizes[order[2]] >= 16 && len(whole) == len(running) && slices.Equal(whole, slices.Concat(indices[order[1]], indices[order[2]])) {
			e.matrix = &order
		}
	}
	innermost, best := -1, 0
	for at, index := range running { // a long run of adjacent cells is the quickest
		if worth := dims[index] * (1 + 8/(1+slices.Max(strides[at][:]))/4); worth > best {
			innermost, best, e.inner, e.strides = at, worth, dims[index], strides[at]
		}
	}
	for at, index := range running {
		for i, n := 1, len(e.offsets); at != innermost && i < dims[index]; i++ {
			for _, offset := range e.offsets[:n] {
				for operand := range offset {
					offset[operand] += int32(i * strides[at][operand])
				}
				e.offsets = append(e.offsets, offset)
			}
		}
	}
	return e
}

// Sizes gives the number of cells of the two operands and of the result.
func (e *Einsum) Sizes() [3]int { return e.sizes }

// Work is the number of multiplications.
func (e *Einsum) Work() int { return len(e.offsets) * e.inner }

// Accumulate adds to one of the three tensors the contraction of the other two.
func (e *Einsum) Accumulate(into int, cells [3][]float32) {
	if e.matrix != nil {
		e.accumulateMatrix(into, cells)
	} else {
		Accumulate(e, into, cells)
	}
}

// matrixViews are the operands of a kernel.
type matrixViews struct {
	rows, weights [][]float32
	down, across  [1][]float32
	dots          []float32
}

var views = sync.Pool{New: func() any { return new(matrixViews) }}

func (e *Einsum) accumulateMatrix(into int, cells [3][]float32) {
	v := views.Get().(*matrixViews)
	matrix, down, across := cells[e.matrix[0]], cells[e.matrix[1]], cells[e.matrix[2]]
	v.rows, v.down[0], v.across[0] = slices.Grow(v.rows[:0], len(down))[:len(down)], down, across
	for i := range down {
		v.rows[i] = matrix[i*len(across):][:len(across)]
	}
	switch into {
	case e.matrix[0]:
		v.weights = slices.Grow(v.weights[:0], len(down))[:len(down)]
		for i := range down {
			v.weights[i] = down[i:]
		}
		kernel.Combine(v.rows, v.weights, v.across[:])
	case e.matrix[1]:
		v.dots = slices.Grow(v.dots[:0], len(down))[:len(down)]
		v.down[0] = v.dots
		kernel.Dots(v.down[:], v.rows, v.across[:])
		f32.Add(down, down, v.dots)
	default:
		kernel.Combine(v.across[:], v.down[:], v.rows)
	}
	views.Put(v)
}

// Accumulate is [Einsum.Accumulate] in any precision.
func Accumulate[T float32 | float64](e *Einsum, into int, cells [3][]T) {
	a, b := (into+1)%3, (into+2)%3
	to, x, y, step, stepX, stepY := cells[into], cells[a], cells[b], e.strides[into], e.strides[a], e.strides[b]
	for _, at := range e.offsets {
		k, i, j := int(at[into]), int(at[a]), int(at[b])
		for range e.inner {
			to[k] += x[i] * y[j]
			k, i, j = k+step, i+stepX, j+stepY
		}
	}
}

// MatrixProduct returns the contraction of a square matrix with a vector, which leaves one wire open.
func MatrixProduct(side, open int) *Einsum { return matrixProduct([2]int{side, open}) }

var matrixProduct = memo.All(func(key [2]int) *Einsum {
	side, open := key[0], key[1]
	return NewEinsum([3][]int{{0, 1}, {1 - open}, {open}}, []int{side, side})
})

// MaxCells bounds an explicit tensor, and the work of one contraction.
const MaxCells = 1 << 26

// CheckCells refuses a shape past that.
func CheckCells(shape ...int) error {
	cells := 1
	for _, n := range shape {
		if n < 1 {
			return fmt.Errorf("a tensor cannot have shape %v: each wire needs a dimension", shape)
		}
		if n > MaxCells/cells {
			return fmt.Errorf("an explicit tensor of shape %v is past the limit of %d cells", shape, MaxCells)
		}
		cells *= n
	}
	return nil
}

// A Contraction is one step of a plan. It multiplies two of the tensors so far, and appends the result
// to them. The operand [Ones] is a tensor of ones.
type Contraction struct {
	A, B int
	*Einsum
}

// Ones stands for the tensor that a step needs when it has only one other, or none.
const Ones = -1

// Plan orders the contraction of tensors with the given indices into one with the indices of output,
// the cheapest sum first.
func Plan(factors [][]int, output, dims []int) ([]Contraction, error) {
	p := planner{factors: slices.Clone(factors), live: slices.Repeat([]bool{true}, len(factors)), dims: dims}
	var inner []int
	for index := range dims {
		if !slices.Contains(output, index) {
			inner = append(inner, index)
		}
	}
	for len(inner) > 0 && p.err == nil {
		at := p.cheapest(inner)
		p.merge(func(own []int) bool { return slices.Contains(own, inner[at]) }, inner[at], nil)
		inner = slices.Delete(inner, at, at+1)
	}
	if last := len(p.factors) - 1; len(p.steps) == 0 || slices.Index(p.live, true) != last || !slices.Equal(p.factors[last], output) {
		p.merge(func([]int) bool { return true }, -1, output)
	}
	return p.steps, p.err
}

type planner struct {
	factors [][]int
	live    []bool
	dims    []int
	steps   []Contraction
	err     error
}

// cheapest returns the place of the index whose sum ranges over the fewest combinations.
func (p *planner) cheapest(inner []int) (best int) {
	met := make([][]int, len(p.dims)) // for each index, those that share a factor with it
	for f, own := range p.factors {
		for i := 0; p.live[f] && i < len(own); i++ {
			met[own[i]] = append(met[own[i]], own...)
		}
	}
	least := math.Inf(1)
	for at, index := range inner {
		cost := 1.0
		for _, other := range distinct(met[index]) {
			cost *= float64(p.dims[other])
		}
		if cost < least {
			best, least = at, cost
		}
	}
	return best
}

// merge replaces some factors by their product, summed over an index; or, if that is −1, laid out as output.
func (p *planner) merge(picks func(indices []int) bool, summed int, output []int) {
	var picked []int
	for f, own := range p.factors {
		if p.live[f] && picks(own) {
			picked, p.live[f] = append(picked, f), false
		}
	}
	for len(picked) < 2 {
		picked = append(picked, Ones)
	}
	indicesOf := func(f int) []int {
		if f != Ones {
			return p.factors[f]
		}
		return []int{summed}[:min(1, summed+1)]
	}
	for a, rest := picked[0], picked[1:]; len(rest) > 0 && p.err == nil; a, rest = len(p.factors)-1, rest[1:] {
		indices := [3][]int{indicesOf(a), indicesOf(rest[0])}
		for _, index := range slices.Concat(indices[0], indices[1]) {
			if !slices.Contains(indices[2], index) && (index != summed || len(rest) > 1) {
				indices[2] = append(indices[2], index)
			}
		}
		if summed < 0 && len(rest) == 1 {
			indices[2] = output
		}
		for _, set := range [][]int{distinct(slices.Concat(indices[:]...)), indices[2]} {
			shape := make([]int, len(set))
			for i, index := range set {
				shape[i] = p.dims[index]
			}
			p.err = cmp.Or(p.err, CheckCells(shape...))
		}
		if p.err == nil {
			p.steps = append(p.steps, Contraction{a, rest[0], NewEinsum(indices, p.dims)})
			p.factors, p.live = append(p.factors, indices[2]), append(p.live, len(rest) == 1)
		}
	}
}

func distinct(indices []int) []int { return slices.Compact(slices.Sorted(slices.Values(indices))) }
