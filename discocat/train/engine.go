package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/tphakala/simd/f32"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/tape"
	"github.com/discocat-go/discocat/internal/adagrad"
	"github.com/discocat-go/discocat/internal/parallel"
)

// blocksInStep is how many batches take their gradients from the same numbers. They run side by side,
// and their gradients are added in order, so the result is the same on any number of cores.
const blocksInStep = 4

// An engine descends the gradient of some tasks, whatever gives their texts a meaning.
type engine struct {
	// compose appends to a block's values the meaning of each of its texts, and scores gives each label's score.
	compose func(b *block) error
	scores  func(b *Batch) []discocat.Value
	pace    func(v discocat.Variable) pace
	shared  func(p *discocat.Parameter) (discocat.Vector, error)
	labels  labelSet
	light   bool // a step is too short to share between cores

	mu        sync.Mutex
	variables map[discocat.Variable]*variable
	blocks    [blocksInStep]block
	touched   []*variable
}

// A pace is AdaGrad's rate for a variable, which is 0 if it is not trained, and where its sum of
// squares starts. Until its gradients outgrow that, it moves as in plain gradient descent.
type pace struct {
	rate, start float64
	fixed       int // how many of the last numbers stay as they are
}

type variable struct {
	pace
	values, squares []float32 // the second is only as long as the part that is trained
	best            []float32 // at the best epoch, if it had moved by then
	gradients       [][]float32
	steps           int
}

// A block is one batch's share of a step.
type block struct {
	*engine
	tape     tape.Tape
	learning bool
	round    int
	known    map[discocat.Variable]*use
	boxes    []*use // those of an ansatz, by their numbers
	used     []*use
	batch    Batch
	texts    []*Text
	values   []discocat.Value
	operands []*box // of all its circuits

	loss          float64
	judged, right int
	err           error
}

// A use is a variable as one block sees it.
type use struct {
	*variable // nil if it is not trained
	round     int
	value     discocat.Value
	gradient  []float32
}

// Value makes a block the [discocat.Variables] of its phrases.
func (b *block) Value(v discocat.Variable, initial discocat.Initial) (discocat.Value, bool) {
	u := b.known[v]
	if u == nil {
		u = &use{variable: b.find(v, initial)}
		b.known[v] = u
	}
	return b.current(u), u.variable != nil
}

// numbered is Value for a box, whose number is quicker to look up than its name.
func (b *block) numbered(box *box) discocat.Value {
	if missing := box.number + 1 - len(b.boxes); missing > 0 {
		b.boxes = append(b.boxes, make([]*use, missing)...)
	}
	if b.boxes[box.number] == nil {
		b.boxes[box.number] = &use{variable: b.find(box.Variable, box)}
	}
	return b.current(b.boxes[box.number])
}

func (b *block) current(u *use) discocat.Value {
	if u.variable != nil && u.round != b.round {
		if u.round, u.gradient = b.round, nil; b.learning {
			u.gradient, b.used = b.tape.Zeros(len(u.values)), append(b.used, u)
		}
		u.value = b.tape.Variable(u.values, u.gradient)
	}
	return u.value
}

func (b *block) find(v discocat.Variable, initial discocat.Initial) *variable {
	b.mu.Lock()
	defer b.mu.Unlock()
	if p := b.pace(v); b.variables[v] == nil && p.rate > 0 {
		cells, err := initial.Initial(v)
		if b.err = cmp.Or(b.err, err); err != nil {
			return nil
		}
		b.variables[v] = &variable{pace: p, values: slices.Clone(cells), squares: slices.Repeat([]float32{float32(p.start)}, len(cells)-p.fixed)}
	}
	return b.variables[v]
}

// given is the start of a variable that is not the model's.
type given func() ([]float32, error)

func (g given) Initial(discocat.Variable) ([]float32, error) { return g() }

// lossKind is the kind of a loss's own parameter until it is stored. It is trained whatever else is.
const lossKind = "loss"

func (b *block) own(p *discocat.Parameter) discocat.Value {
	value, ok := b.Value(discocat.Variable{Kind: lossKind, Name: p.Name}, given(func() ([]float32, error) { return b.shared(p) }))
	if !ok {
		return b.tape.Constant(p.Initial)
	}
	return value
}

// A batch is some examples of a task.
type batch struct {
	task     *Task
	examples []*Example
}

// run finds a batch's loss and, if the block is learning, its gradients.
func (b *block) run(work batch) {
	defer discocat.CatchDimensions(&b.err)
	b.tape.Reset()
	b.round++
	b.used, b.values, b.loss, b.judged, b.right = b.used[:0], b.values[:0], 0, 0, 0
	b.batch = Batch{Examples: work.examples, Meanings: b.batch.Meanings[:0], block: b}
	b.texts = b.texts[:0]
	for _, e := range work.examples {
		for i := range e.Texts {
			b.texts = append(b.texts, &e.Texts[i])
		}
	}
	if err := b.compose(b); err != nil || b.err != nil {
		b.err = cmp.Or(b.err, err)
		return
	}
	rest := b.values
	for _, e := range work.examples {
		b.batch.Meanings, rest = append(b.batch.Meanings, rest[:len(e.Texts)]), rest[len(e.Texts):]
	}
	loss := work.task.Loss.Of(&b.batch)
	if b.loss = loss.Float(); math.IsNaN(b.loss) || math.IsInf(b.loss, 0) {
		b.err = cmp.Or(b.err, ErrDiverged)
	} else if !b.tape.Backward(loss.Times(tape.Number(cmp.Or(work.task.Loss.Strength, 1)))) {
		b.err = errors.New("a rule or the loss reads a value's coordinates, as NewComposer's rules do, so it has no gradient; use the value's methods")
	}
}

// ErrDiverged is the cause when the loss stops being a number.
var ErrDiverged = errors.New("the loss is not a finite number; a lower rate may help")

// A tally adds up the batches of a pass.
type tally struct {
	loss                    float64
	examples, judged, right int
}

// pass goes through some batches, and with learning descends after each step. It calls report now and then.
func (e *engine) pass(ctx context.Context, batches []batch, learning bool, report func(done int, sum tally)) (sum tally, err error) {
	for first := 0; first < len(batches); first += blocksInStep {
		step := batches[first:min(len(batches), first+blocksInStep)]
		e.each(len(step), func(i int) {
			e.blocks[i].learning = learning
			e.blocks[i].run(step[i])
		})
		for i, work := range step {
			b := &e.blocks[i]
			if b.err != nil {
				return sum, fmt.Errorf("%s: %w", work.task.Name, b.err)
			}
			sum = tally{sum.loss + b.loss, sum.examples + len(work.examples), sum.judged + b.judged, sum.right + b.right}
		}
		if learning {
			e.descend(e.blocks[:len(step)])
		}
		if first%(16*blocksInStep) == 0 {
			if report(first, sum); ctx.Err() != nil {
				return sum, ctx.Err()
			}
		}
	}
	return sum, nil
}

func (e *engine) each(n int, work func(i int)) {
	if !e.light {
		parallel.For(n, work)
		return
	}
	for i := range n {
		work(i)
	}
}

func (e *engine) descend(blocks []block) {
	e.touched = e.touched[:0]
	for i := range blocks {
		for _, u := range blocks[i].used {
			if u.gradients = append(u.gradients, u.gradient); len(u.gradients) == 1 {
				e.touched = append(e.touched, u.variable)
			}
		}
	}
	const chunk = 32
	e.each((len(e.touched)+chunk-1)/chunk, func(i int) {
		for _, v := range e.touched[i*chunk : min(len(e.touched), (i+1)*chunk)] {
			sum := v.gradients[0][:len(v.squares)]
			for _, other := range v.gradients[1:] {
				f32.Add(sum, sum, other)
			}
			adagrad.Step(v.values, v.squares, sum, float32(v.rate))
			v.gradients = v.gradients[:0]
			v.steps++
		}
	})
}

// batchesOf cuts tasks into batches of even size. With a source of randomness it shuffles them, and
// follows the tasks' weights.
func batchesOf(tasks []Task, random *rand.Rand) (batches []batch) {
	for t := range tasks {
		task, wanted := &tasks[t], len(tasks[t].Examples)
		if random != nil && task.Weight > 0 {
			wanted = int(math.Ceil(task.Weight * float64(wanted)))
		}
		for ; wanted > 0; wanted -= len(task.Examples) {
			order := make([]*Example, len(task.Examples))
			for i := range order {
				order[i] = &task.Examples[i]
			}
			if random != nil {
				random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
			}
			order = order[:min(wanted, len(order))]
			parts := (len(order)-1)/cmp.Or(task.Loss.Batch, 8) + 1
			for i := range parts {
				batches = append(batches, batch{task, order[i*len(order)/parts : (i+1)*len(order)/parts]})
			}
		}
	}
	if random != nil {
		random.Shuffle(len(batches), func(i, j int) { batches[i], batches[j] = batches[j], batches[i] })
	}
	return batches
}
