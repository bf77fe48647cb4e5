package train

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/discocat/pregroup"
	"github.com/discocat-go/discocat/discocat/tape"
)

// An Ansatz has a tensor for each word and type, with a wire of a chosen dimension for each atom. A
// diagram's meaning is their plain contraction. It is safe for concurrent use.
type Ansatz struct {
	Dimensions map[string]int
	Training   discocat.Training

	tensors map[discocat.Variable][]float32
}

// FromNothing trains random tensors on texts that have their diagrams. With [Labels], a diagram's
// result has a cell for each label, which is its score.
func FromNothing(ctx context.Context, dimensions map[string]int, s Schedule, tasks ...Task) (*Ansatz, error) {
	labels, err := checkTasks(tasks, s.Dev)
	if err = cmp.Or(err, s.check()); err != nil {
		return nil, err
	}
	a := &Ansatz{Dimensions: dimensions, Training: discocat.Training{Seed: s.Seed, Labels: labels.names}, tensors: map[discocat.Variable][]float32{}}
	plans, heaviest := map[string]*plan{}, 0
	prepare := func(t *Text) (err error) {
		if t.circuit, err = a.circuitOf(t.Diagram, plans); err != nil {
			return err
		} else if n := len(labels.names); n > 0 && (t.circuit.cells != n || labels.pairs) {
			return fmt.Errorf("a classifier of %d labels needs one diagram whose result has as many cells, and %v has %d", n, t.Diagram.Type(), t.circuit.cells)
		}
		heaviest = max(heaviest, t.circuit.work)
		return nil
	}
	if tasks, err = mapTexts(tasks, prepare); err == nil {
		s.Dev, err = mapTexts(s.Dev, prepare)
	}
	if err != nil {
		return nil, err
	}
	const sharedFrom = 1 << 11 // multiplications in a diagram
	e := &engine{
		meaning: func(b *block, t *Text) (discocat.Value, error) {
			return t.circuit.contract(&b.tape, func(box *box) discocat.Value {
				value, _ := b.Value(box.Variable, box)
				return value
			}), nil
		},
		scores: func(b *Batch) []discocat.Value { return b.block.values },
		pace:   func(discocat.Variable) pace { return pace{0.2 * cmp.Or(s.Rate, 1), 0.1, 0} },
		shared: func(p *discocat.Parameter) (discocat.Vector, error) { return p.Initial, nil },
		labels: labels, light: heaviest < sharedFrom,
	}
	if err := e.train(ctx, tasks, s, &a.Training, nil); err != nil {
		return nil, err
	}
	for name, v := range e.variables {
		if v.best != nil {
			a.tensors[name] = v.best
		}
	}
	return a, nil
}

// mapTexts returns a copy of some tasks in which change has seen each text.
func mapTexts(tasks []Task, change func(*Text) error) ([]Task, error) {
	tasks = slices.Clone(tasks)
	for t := range tasks {
		tasks[t].Examples = slices.Clone(tasks[t].Examples)
		for i := range tasks[t].Examples {
			e := &tasks[t].Examples[i]
			e.Texts = slices.Clone(e.Texts)
			for j := range e.Texts {
				if err := change(&e.Texts[j]); err != nil {
					return nil, fmt.Errorf("%s: example %d: %w", tasks[t].Name, i+1, err)
				}
			}
		}
	}
	return tasks, nil
}

// A circuit is a diagram made ready for contraction.
type circuit struct {
	boxes []box
	*plan
}

// A plan serves all the diagrams of one shape.
type plan struct {
	steps       []linalg.Contraction
	cells, work int // of the result; of all the steps
}

// A box is a word's tensor. Its kind tells apart the word's several types.
type box struct {
	discocat.Variable
	shape []int
	seed  uint64
}

// Initial draws cells around a constant at which every contraction is about 1. Around 0, training
// would often stall on the signs.
func (b *box) Initial(discocat.Variable) ([]float32, error) {
	hash, size := fnv.New64a(), 1
	fmt.Fprintln(hash, b.Name, b.Kind)
	for _, n := range b.shape {
		size *= n
	}
	cells, random := make([]float32, size), rand.New(rand.NewPCG(b.seed, hash.Sum64()))
	for i := range cells {
		cells[i] = float32(math.Pow(float64(size), -0.5) + 0.2*random.NormFloat64()*math.Pow(float64(size), -0.25))
	}
	return cells, nil
}

func (a *Ansatz) circuitOf(d *pregroup.Diagram, plans map[string]*plan) (*circuit, error) {
	if d == nil {
		return nil, errors.New("it has no diagram")
	}
	network, c := d.Simplify(), &circuit{}
	dims, indices, shape := make([]int, len(network.Spiders)), make([][]int, len(network.Boxes)), []byte{}
	for i, atom := range network.Spiders {
		if dims[i] = a.Dimensions[atom]; dims[i] < 1 {
			return nil, fmt.Errorf("the atom %s has no dimension", atom)
		}
		shape = binary.AppendUvarint(shape, uint64(dims[i]))
	}
	for i, drawn := range network.Boxes {
		b, kind := box{seed: a.Training.Seed}, []string{drawn.Kind}
		for _, spider := range drawn.Legs {
			b.shape, kind, shape = append(b.shape, dims[spider]), append(kind, network.Spiders[spider]), binary.AppendUvarint(shape, uint64(spider+1))
		}
		b.Variable, indices[i], shape = discocat.Variable{Kind: strings.Join(kind, " "), Name: drawn.Name}, drawn.Legs, append(shape, 0)
		c.boxes = append(c.boxes, b)
	}
	for _, spider := range network.Outputs {
		shape = binary.AppendUvarint(shape, uint64(spider))
	}
	shape = binary.AppendUvarint(shape, uint64(len(dims)))
	if c.plan = plans[string(shape)]; c.plan != nil {
		return c, nil
	}
	p := &plan{}
	var err error
	if p.steps, err = linalg.Plan(indices, network.Outputs, dims); err != nil {
		return nil, err
	}
	for _, step := range p.steps {
		p.cells, p.work = step.Sizes()[2], p.work+step.Work()
	}
	plans[string(shape)], c.plan = p, p
	return c, nil
}

func (c *circuit) contract(t *tape.Tape, tensor func(*box) discocat.Value) discocat.Value {
	values := make([]discocat.Value, 0, 16)
	for i := range c.boxes {
		values = append(values, tensor(&c.boxes[i]))
	}
	for _, step := range c.steps {
		var operands [2]discocat.Value
		for i, from := range [2]int{step.A, step.B} {
			if from == linalg.Ones {
				operands[i] = t.Constant(slices.Repeat([]float32{1}, step.Sizes()[i]))
			} else {
				operands[i] = values[from]
			}
		}
		values = append(values, tape.Multiply(step.Einsum, operands[0], operands[1], step.Sizes()[2]))
	}
	return values[len(values)-1]
}

// cells returns a box's tensor. One that training never had is as random as the others began.
func (a *Ansatz) cells(b *box) []float32 {
	if cells := a.tensors[b.Variable]; cells != nil {
		return cells
	}
	cells, _ := b.Initial(b.Variable)
	return cells
}

// Tensors returns the tensor of each box of a diagram, in the order of its words.
func (a *Ansatz) Tensors(d *pregroup.Diagram) (tensors []*discocat.Tensor, err error) {
	c, err := a.circuitOf(d, map[string]*plan{})
	for i := 0; err == nil && i < len(c.boxes); i++ {
		tensors = append(tensors, nil)
		tensors[i], err = discocat.NewTensor(discocat.Vector(a.cells(&c.boxes[i])).Float64(), c.boxes[i].shape...)
	}
	return tensors, err
}

// Contract returns the cells of a diagram's result.
func (a *Ansatz) Contract(d *pregroup.Diagram) (discocat.Vector, error) {
	c, err := a.circuitOf(d, map[string]*plan{})
	if err != nil {
		return nil, err
	}
	var constants *tape.Tape
	return c.contract(constants, func(b *box) discocat.Value { return constants.Constant(a.cells(b)) }).Vector(), nil
}

// Classify labels a diagram.
func (a *Ansatz) Classify(d *pregroup.Diagram) (Prediction, error) {
	scores, err := a.Contract(d)
	if labels := a.Training.Labels; err != nil || len(scores) != len(labels) {
		return Prediction{}, cmp.Or(err, fmt.Errorf("the diagram's result has %d cells, for %d labels", len(scores), len(labels)))
	}
	return predict(a.Training.Labels, (*tape.Tape)(nil).Constant(scores)), nil
}

// Draw returns a copy of a task in which each text has its diagram from [discocat.Model.Reduce].
// Only the model's grammar and word counts are used.
func Draw(m *discocat.Model, task Task) (Task, error) {
	drawn, err := mapTexts([]Task{task}, func(t *Text) (err error) {
		t.Diagram, err = m.Reduce(t.Text)
		return err
	})
	if err != nil {
		return Task{}, err
	}
	return drawn[0], nil
}
