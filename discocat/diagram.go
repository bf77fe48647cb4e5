package discocat

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/discocat/pregroup"
	"github.com/discocat-go/discocat/discocat/tape"
)

// A site is a step of a phrase that was drawn: the source of a box's tensor.
type site struct {
	grammar.Step
	apply Rule
	index int // in the order of the fold
	of    *drawing
}

type drawing struct {
	*functor
	phrase grammar.Phrase
}

// Diagram draws what the meaning's composer computed, without the words that it dropped.
// With the model's [Model.Tensors], [Contract] gives the meaning back.
func (m Meaning) Diagram() (*pregroup.Diagram, error) {
	f, ok := m.composer.(*functor)
	if m.composer == nil {
		return nil, errors.New("only a meaning that was composed from a phrase has a diagram")
	} else if !ok { // nothing is known of its insides
		f = uniform(m.composer.Name(), rule{wiring: opaque("?", false)})
	}
	p, err := f.read(m.model, m.phrase, !f.unordered)
	if err != nil {
		return nil, err
	}
	d, steps := &drawing{f, p}, 0
	diagram, err := grammar.Draw(p, func(s grammar.Step) grammar.Wiring {
		r := f.rules[s.Construction]
		w := r.wiring(s)
		w.Source, steps = &site{s, r.apply, steps, d}, steps+1
		return w
	})
	if err == nil && slices.ContainsFunc(diagram.Words, func(w pregroup.Word) bool { return hasRule(w.Inside.Box) }) {
		for i, w := range diagram.Words {
			if w.Inside.Box != nil { // its tensor depends on where it stands
				w.Inside.Box.Kind += fmt.Sprint("#", i+1)
			}
		}
	}
	return diagram, err
}

func hasRule(box *pregroup.Box) bool {
	if box == nil {
		return false
	}
	origin, ok := box.Source.(grammar.Origin)
	return ok && origin.Sources[0] != nil
}

// Tensors returns what [Contract] needs for a diagram: of a meaning, of a derivation, or of your
// own lexicon. A word whose inside is not shown takes the first construction of its type, with
// the tensor of [CopyObject].
//
// A sum is linear if each wire has one more coordinate, fixed at 1. So in a diagram with a box for
// a whole rule, the inner wires have d + 1 dimensions.
func (m *Model) Tensors(d *pregroup.Diagram) (tensors map[string]*Tensor, err error) {
	defer CatchDimensions(&err)
	network, tensors := d.Simplify(), map[string]*Tensor{}
	affine := slices.ContainsFunc(network.Boxes, func(box pregroup.Box) bool { return hasRule(&box) })
	measured, boxes := map[*drawing][][]float64{}, network.Boxes
	for _, w := range d.Words {
		if w.Inside != nil && w.Inside.Box == nil {
			continue
		}
		box, shape := boxes[0], make([]int, len(boxes[0].Legs))
		for i, spider := range box.Legs {
			if shape[i] = m.Dim(); affine && !slices.Contains(network.Outputs, spider) {
				shape[i]++
			}
		}
		var t *Tensor
		if err = linalg.CheckCells(shape...); err == nil && hasRule(&box) {
			t, err = m.ruleTensor(box.Source.(grammar.Origin), measured)
		} else if err == nil {
			t, err = m.wordTensor(box, w)
		}
		if err != nil {
			return nil, fmt.Errorf("the tensor of %q: %w", w.Text, err)
		}
		tensors[box.Name+"/"+box.Kind], boxes = t.resized(shape), boxes[1:]
	}
	return checked(m, tensors, nil)
}

// wordTensor returns the tensor of a box that is no rule's.
func (m *Model) wordTensor(box pregroup.Box, w pregroup.Word) (*Tensor, error) {
	kind, _, _ := strings.Cut(box.Kind, "#")
	if kind == kroneckerTensor || kind == "" && len(box.Legs) == 1 {
		v, err := m.Vector(box.Name)
		if err != nil {
			return nil, err
		}
		return Product(slices.Repeat([]*Tensor{v.Tensor()}, len(box.Legs))...)
	}
	for c := range grammar.Constructions {
		row := c.Row()
		if !c.Counted() || row.Relation.String() != kind && (kind != "" || row.Type != w.Type.String()) {
			continue
		}
		t, _, err := m.tensorOrSpider(row.Relation, m.Lemma(box.Name, row.UPOS))
		if err != nil {
			return nil, err
		}
		explicit, err := explicitTensor(t)
		if err != nil || len(box.Legs) == t.Wires {
			return explicit, err
		}
		return Sigma(explicit, max(row.Copies, -row.Copies)) // the object, where the composer chooses
	}
	return nil, fmt.Errorf("no construction has the type %v", w.Type)
}

// ruleTensor finds the tensor of a box by giving its rules every combination of basis vectors and
// zeros, while what they measure is held at what it was in the phrase.
func (m *Model) ruleTensor(origin grammar.Origin, measured map[*drawing][][]float64) (*Tensor, error) {
	own, d := origin.Sources[0].(*site), m.Dim()
	arity := own.Construction.Row().Arity
	if own.apply == nil || len(origin.Axes) != arity+len(origin.Sources) {
		return nil, fmt.Errorf("%s does not say how it is made", own.of.name)
	}
	s := &Step{Model: m, tape: &tape.Tape{}}
	if measured[own.of] == nil {
		measured[own.of] = own.of.measurements(s)
	}
	apply := func(inputs []Vector) Vector {
		var args [3]Value
		for i := range arity {
			args[i] = s.Constant(inputs[i])
		}
		for i, source := range origin.Sources {
			at := source.(*site)
			if i > 0 {
				args = [3]Value{s.Constant(inputs[arity+i-1]), args[0]}
			}
			held := measured[own.of][at.index]
			s.tape.Measure = func(x float64) float64 {
				if len(held) > 0 {
					x, held = held[0], held[1:]
				}
				return x
			}
			args[0] = s.run(at.apply, at.Step, args)
		}
		if s.err != nil {
			return make(Vector, d)
		}
		return args[0].Vector()
	}
	t, err := probe(apply, origin.Axes, d)
	return t, cmp.Or(s.err, err)
}

// measurements composes the drawn phrase, and returns what each step measures.
func (d *drawing) measurements(s *Step) (all [][]float64) {
	s.tape.Measure = func(x float64) float64 {
		all[len(all)-1] = append(all[len(all)-1], x)
		return x
	}
	_, _ = grammar.Fold(d.phrase, func(at grammar.Step, args [3]Value) Value { // it was drawn, so it folds
		all = append(all, nil)
		return s.run(d.rules[at.Construction].apply, at, args)
	})
	return all
}

// probe returns the tensor on N ⊕ 1 of a function that is affine in each argument. Its axes are the
// given arguments, or −1 for the result.
func probe(f func([]Vector) Vector, axes []int, d int) (*Tensor, error) {
	t, err := zeroTensor(slices.Repeat([]int{d + 1}, len(axes))...)
	if err != nil {
		return nil, err
	}
	inputs, result := make([]Vector, len(axes)-1), slices.Index(axes, -1)
	for at, index := range combinations(t.shape) {
		if index[result] == 0 {
			for axis, arg := range axes {
				if arg >= 0 {
					inputs[arg] = make(Vector, d+1)
					inputs[arg][index[axis]], inputs[arg] = 1, inputs[arg][:d]
				}
			}
			for j, x := range append(f(inputs), 1) {
				t.cells[at+j*volume(t.shape[result+1:])] = float64(x)
			}
		}
	}
	for axis := range axes { // f(nᵢ) − f(0) is the linear part
		for at, index := range combinations(t.shape) {
			if axis != result && index[axis] < d {
				t.cells[at] -= t.cells[at+(d-index[axis])*volume(t.shape[axis+1:])]
			}
		}
	}

	// At 2·ζ in each argument, a function of another kind gives itself away.
	for arg := range inputs {
		inputs[arg] = slices.Repeat(Vector{2}, d)
	}
	want, got := append(f(inputs), 1).Tensor(), make([]float64, d+1)
	for at, index := range combinations(t.shape) {
		cell := t.cells[at]
		for axis, i := range index {
			if axis != result && i < d {
				cell *= 2
			}
		}
		got[index[result]] += cell
	}
	if !want.Equal(&Tensor{want.shape, got}, 1e-3) {
		return nil, errors.New("its rule is not linear in each argument")
	}
	return t, nil
}
