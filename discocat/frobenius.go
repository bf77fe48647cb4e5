package discocat

import (
	"fmt"
	"iter"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/discocat/pregroup"
)

// The maps below act on the numbered wire of a tensor, from 0, and leave the other
// wires alone: Sigma(t, 1) is (1 ⊗ σ) t.

// Sigma copies a wire: σ(nᵢ) = nᵢ ⊗ nᵢ. On a vector it gives the diagonal matrix.
func Sigma(t *Tensor, wire int) (*Tensor, error) { return spider(t, wire, 1, 2) }

// Mu merges a wire with the next: μ(nᵢ ⊗ nⱼ) = δᵢⱼ nᵢ. On a matrix it gives the diagonal.
func Mu(t *Tensor, wire int) (*Tensor, error) { return spider(t, wire, 2, 1) }

// Iota discards a wire: ι(nᵢ) = 1. On a vector it gives the sum.
func Iota(t *Tensor, wire int) (*Tensor, error) { return spider(t, wire, 1, 0) }

// Epsilon is the cup, which joins a wire to the next: ε(nᵢ ⊗ nⱼ) = δᵢⱼ.
func Epsilon(t *Tensor, wire int) (*Tensor, error) { return spider(t, wire, 2, 0) }

// Zeta returns ζ(1) = Σᵢ nᵢ, the unit of μ, in d dimensions.
func Zeta(d int) (*Tensor, error) {
	if err := linalg.CheckCells(d); err != nil {
		return nil, err
	}
	return NewTensor(slices.Repeat([]float64{1}, d), d)
}

// Eta returns the cap η(1) = Σᵢ nᵢ ⊗ nᵢ in d dimensions.
func Eta(d int) (*Tensor, error) {
	unit, err := Zeta(d)
	if err != nil {
		return nil, err
	}
	return Sigma(unit, 0)
}

// spider maps nᵢ^⊗in to nᵢ^⊗out, and every other basis element to zero, on the wires
// from the given one.
func spider(t *Tensor, wire, in, out int) (*Tensor, error) {
	if wire < 0 || wire > len(t.shape)-in {
		return nil, fmt.Errorf("a map of %d wires cannot start at wire %d of a tensor of shape %v", in, wire, t.shape)
	}
	d := t.shape[wire]
	if err := checkDim(d, t.shape[wire+in-1]); err != nil {
		return nil, err
	}
	before, after := t.shape[:wire], t.shape[wire+in:]
	result, err := zeroTensor(slices.Concat(before, slices.Repeat([]int{d}, out), after)...)
	if err != nil {
		return nil, err
	}
	width := volume(after)
	diagonal := func(cells []float64, prefix, i, wires int) []float64 {
		for range wires {
			prefix = prefix*d + i
		}
		return cells[prefix*width:][:width]
	}
	for prefix := range volume(before) {
		for i := range d {
			to := diagonal(result.cells, prefix, i, out)
			for j, x := range diagonal(t.cells, prefix, i, in) {
				to[j] += x
			}
		}
	}
	return result, nil
}

// A Tensor3 is a verb in N ⊗ N ⊗ N, with wires for subject, sentence and object.
// It is a matrix that σ has placed diagonally in the cube, so only d² of its d³
// cells can be other than zero, and only those take memory.
type Tensor3 struct {
	matrix      *Matrix
	rows        [][]float32
	copySubject bool
}

// EmbedSubject returns (σ ⊗ 1) V, the copy-subject tensor T[i,j,k] = δ(i,j) V[i,k].
func EmbedSubject(v *Matrix) (*Tensor3, error) { return embed(v, true) }

// EmbedObject returns (1 ⊗ σ) V, the copy-object tensor T[i,j,k] = V[i,k] δ(j,k).
func EmbedObject(v *Matrix) (*Tensor3, error) { return embed(v, false) }

func embed(v *Matrix, copySubject bool) (*Tensor3, error) {
	rows, err := v.explicit()
	if err != nil {
		return nil, err
	}
	return &Tensor3{v, rows, copySubject}, nil
}

// Dim is the dimension of each wire.
func (t *Tensor3) Dim() int { return len(t.rows) }

// sentence is the one index j at which T[i,j,k] may be other than zero.
func (t *Tensor3) sentence(i, k int) int {
	if t.copySubject {
		return i
	}
	return k
}

// At returns T[i,j,k]. Like indexing a slice, it panics out of range.
func (t *Tensor3) At(i, j, k int) float64 {
	cell, _ := t.rows[i][k], t.rows[j]
	if j != t.sentence(i, k) {
		return 0
	}
	return float64(cell)
}

// NonZero yields the index and value of each cell that is not zero.
func (t *Tensor3) NonZero() iter.Seq2[[3]int, float64] {
	return func(yield func([3]int, float64) bool) {
		for i, row := range t.rows {
			for k, cell := range row {
				if cell != 0 && !yield([3]int{i, t.sentence(i, k), k}, float64(cell)) {
					return
				}
			}
		}
	}
}

// Slice fixes the index of one wire (0, 1 or 2) and returns the matrix of the other two.
func (t *Tensor3) Slice(wire, index int) (*mat.Dense, error) {
	if wire < 0 || wire > 2 || index < 0 || index >= t.Dim() {
		return nil, fmt.Errorf("a tensor of shape [%d %[1]d %[1]d] has no index %d on wire %d", t.Dim(), index, wire)
	}
	free := [3][2]int{{1, 2}, {0, 2}, {0, 1}}[wire]
	slice := mat.NewDense(t.Dim(), t.Dim(), nil)
	for at, cell := range t.NonZero() {
		if at[wire] == index {
			slice.Set(at[free[0]], at[free[1]], cell)
		}
	}
	return slice, nil
}

// Contract returns (ε ⊗ 1 ⊗ ε)(s ⊗ T ⊗ o) = Σᵢⱼₖ T[i,j,k] sᵢ oₖ nⱼ, the paper's
// equation 6, cell by cell. [CopySubject] and [CopyObject] are its closed forms.
func (t *Tensor3) Contract(subject, object Vector) (Vector, error) {
	for _, argument := range []Vector{subject, object} {
		if err := checkDim(t.Dim(), len(argument)); err != nil {
			return nil, err
		}
	}
	sums := make([]float64, t.Dim())
	for at, cell := range t.NonZero() {
		sums[at[1]] += cell * float64(subject[at[0]]) * float64(object[at[2]])
	}
	return convert[float32](sums), nil
}

// Tensor returns all d³ cells, if they are within [MaxCells].
func (t *Tensor3) Tensor() (*Tensor, error) {
	plane, err := t.matrix.Tensor()
	if err != nil {
		return nil, err
	}
	return Sigma(plane, t.sentence(0, 1))
}

// Contract evaluates a diagram by plain tensor contraction: it is the functor from
// pregroup reductions to linear maps, with no closed form. The result has a wire
// for each simple type of the diagram's type.
//
// A word's tensor has a wire for each leg of its triangle, and is found in tensors
// under "name/kind" or else "name". Atoms may differ in dimension. No step may
// range over more than [MaxCells] combinations of indices.
func Contract(d *pregroup.Diagram, tensors map[string]*Tensor) (*Tensor, error) {
	network := d.Simplify()
	factors, dims, err := factorsOf(network, tensors)
	if err != nil {
		return nil, err
	}
	indices, cells := make([][]int, len(factors)), make([][]float64, len(factors))
	for i, t := range factors {
		indices[i], cells[i] = network.Boxes[i].Legs, t.cells
	}
	plan, err := linalg.Plan(indices, network.Outputs, dims)
	if err != nil {
		return nil, err
	}
	for _, step := range plan {
		operands := [3][]float64{2: make([]float64, step.Sizes()[2])}
		for i, from := range []int{step.A, step.B} {
			if from == linalg.Ones {
				operands[i] = slices.Repeat([]float64{1}, step.Sizes()[i])
			} else {
				operands[i], cells[from] = cells[from], nil
			}
		}
		linalg.Accumulate(step.Einsum, 2, operands)
		cells = append(cells, operands[2])
	}
	result := &Tensor{cells: cells[len(cells)-1]}
	for _, index := range network.Outputs {
		result.shape = append(result.shape, dims[index])
	}
	return result, nil
}

// factorsOf looks up the tensors of a network, and finds the range of each index.
func factorsOf(network *pregroup.Network, tensors map[string]*Tensor) (factors []*Tensor, dims []int, err error) {
	dims = make([]int, len(network.Spiders))
	setBy, ofAtom := make([]string, len(dims)), map[string]int{}
	for _, box := range network.Boxes {
		t := tensors[box.Name+"/"+box.Kind]
		if t == nil {
			t = tensors[box.Name]
		}
		if t == nil {
			return nil, nil, fmt.Errorf("there is no tensor for %q", box.Name)
		}
		if len(t.shape) != len(box.Legs) {
			return nil, nil, fmt.Errorf("%q has %d wires in the diagram, but its tensor has shape %v", box.Name, len(box.Legs), t.shape)
		}
		for wire, index := range box.Legs {
			if dims[index] != 0 && dims[index] != t.shape[wire] {
				return nil, nil, fmt.Errorf("a wire of %d dimensions from %q meets one of %d from %q", dims[index], setBy[index], t.shape[wire], box.Name)
			}
			dims[index], setBy[index], ofAtom[network.Spiders[index]] = t.shape[wire], box.Name, t.shape[wire]
		}
		factors = append(factors, t)
	}
	for index, atom := range network.Spiders {
		if dims[index] == 0 {
			if dims[index] = ofAtom[atom]; dims[index] == 0 {
				return nil, nil, fmt.Errorf("no tensor gives the dimension of %s", atom)
			}
		}
	}
	return factors, dims, nil
}
