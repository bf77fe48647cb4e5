package train

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/discocat-go/discocat/discocat"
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
	layouts, heaviest, examples := newLayouts(a), 0, 0
	prepare := func(t *Text) (err error) {
		if t.circuit, err = layouts.circuitOf(t.Diagram); err != nil {
			return err
		} else if n := len(labels.names); n > 0 && (t.circuit.cells != n || labels.pairs) {
			return fmt.Errorf("a classifier of %d labels needs one diagram whose result has as many cells, and %v has %d", n, t.Diagram.Type(), t.circuit.cells)
		}
		heaviest, examples = max(heaviest, t.circuit.work), examples+1
		return nil
	}
	if tasks, err = mapTexts(tasks, prepare); err == nil {
		s.Dev, err = mapTexts(s.Dev, prepare)
	}
	if err != nil {
		return nil, err
	}
	const sharedFrom = 1 << 14             // multiplications in a batch, or their like in time
	size := min(256, max(8, examples/160)) // an epoch has at least 40 steps
	for i := range tasks {
		tasks[i].Loss.Batch = cmp.Or(tasks[i].Loss.Batch, size)
	}
	e := &engine{
		compose: contractAll,
		scores:  func(b *Batch) []discocat.Value { return b.block.values },
		pace:    func(discocat.Variable) pace { return pace{0.2 * cmp.Or(s.Rate, 1), 0.1, 0} },
		shared:  func(p *discocat.Parameter) (discocat.Vector, error) { return p.Initial, nil },
		labels:  labels, light: size*(heaviest+500) < sharedFrom,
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

// contractAll gathers the boxes first. The examples lie far apart, and in a short loop the waits for them overlap.
func contractAll(b *block) error {
	b.operands = b.operands[:0]
	for _, t := range b.texts {
		b.operands = append(b.operands, t.circuit.boxes...)
	}
	rest := b.operands
	for _, t := range b.texts {
		n := len(t.circuit.boxes)
		b.values, rest = append(b.values, circuit{rest[:n], t.circuit.plan}.contract(&b.tape, b.numbered)), rest[n:]
	}
	return nil
}

// mapTexts returns a copy of some tasks in which change has seen each text.
func mapTexts(tasks []Task, change func(*Text) error) ([]Task, error) {
	tasks = slices.Clone(tasks)
	for t := range tasks {
		tasks[t].Examples = slices.Clone(tasks[t].Examples)
		texts := make([]Text, 0, len(tasks[t].Examples))
		for i := range tasks[t].Examples {
			e := &tasks[t].Examples[i]
			texts = append(texts, e.Texts...)
			e.Texts = slices.Clip(texts[len(texts)-len(e.Texts):])
			for j := range e.Texts {
				if err := change(&e.Texts[j]); err != nil {
					return nil, fmt.Errorf("%s: example %d: %w", tasks[t].Name, i+1, err)
				}
			}
		}
	}
	return tasks, nil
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
	c, err := newLayouts(a).circuitOf(d)
	for i := 0; err == nil && i < len(c.boxes); i++ {
		tensors = append(tensors, nil)
		tensors[i], err = discocat.NewTensor(discocat.Vector(a.cells(c.boxes[i])).Float64(), c.boxes[i].shape...)
	}
	return tensors, err
}

// Contract returns the cells of a diagram's result.
func (a *Ansatz) Contract(d *pregroup.Diagram) (discocat.Vector, error) {
	c, err := newLayouts(a).circuitOf(d)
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
