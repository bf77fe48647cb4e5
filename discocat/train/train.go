package train

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/internal/parallel"
)

// Parts is a set of a model's parts.
type Parts uint8

// The parts that can be trained.
const (
	Words   Parts = 1 << iota // the vector and the weight of each word that the examples have
	Tensors                   // those words' tensors, such as a verb's matrix
	Shared                    // the parameters that a rule shares among all its words

	// Space is Words, and after each epoch moves the rare words, and those that no example has, as their
	// neighbours moved. It is for large tasks that should change the whole space.
	Space
)

var partNames = []string{"words", "tensors", "shared", "space"}

// String lists the parts, as in "words,shared".
func (p Parts) String() string {
	var names []string
	for i, name := range partNames {
		if p>>i&1 == 1 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ",")
}

// ParseParts reads what [Parts.String] writes.
func ParseParts(text string) (p Parts, err error) {
	for name := range strings.SplitSeq(text, ",") {
		i := slices.Index(partNames, strings.TrimSpace(name))
		if i < 0 {
			return 0, fmt.Errorf("%q is not a part of a model; the parts are %s", name, strings.Join(partNames, ", "))
		}
		p |= 1 << i
	}
	return p, nil
}

// Options say what to train. The zero value works.
type Options struct {
	Schedule
	Composer discocat.Composer // by default the model's
	Parts    Parts             // by default Words and Shared
}

// Fit returns a copy of the model, in memory, that is trained on some tasks.
func Fit(ctx context.Context, m *discocat.Model, o Options, tasks ...Task) (*discocat.Model, error) {
	labels, err := checkTasks(tasks, o.Dev)
	if err = cmp.Or(err, o.check()); err != nil {
		return nil, err
	} else if m == nil {
		return nil, errors.New("there is no model to start from")
	}
	f := &fitting{model: m, Options: o}
	f.Composer, f.Parts = cmp.Or(o.Composer, m.Default(discocat.General)), cmp.Or(o.Parts, Words|Shared)
	f.engine = engine{compose: f.composeAll, pace: f.paceOf, shared: f.start, labels: labels}
	top := newLayer(len(labels.names), m.Dim(), labels.pairs)
	f.scores = func(b *Batch) []discocat.Value { return top.scores(b.Meanings, b.Shared) }
	if tasks, err = f.read(ctx, tasks); err != nil {
		return nil, err
	}
	run := discocat.Training{
		Composer: f.Composer.Name(), Parts: f.Parts.String(), Seed: o.Seed, Labels: labels.names, Pairs: labels.pairs, Unreadable: f.unreadable,
	}
	if f.Dev, err = f.read(ctx, o.Dev); err != nil {
		return nil, err
	}
	var between func() error
	if f.Parts&Space != 0 {
		if between, err = f.prepareSpace(); err != nil {
			return nil, err
		}
	}
	if err := f.train(ctx, tasks, f.Schedule, &run, between); err != nil {
		return nil, err
	}
	return f.result(tasks, run)
}

// A fitting is a run of [Fit].
type fitting struct {
	engine
	Options
	model      *discocat.Model
	space      [][]float32 // as it was at the start, if [Space] is trained
	unreadable int
}

func (f *fitting) composeAll(b *block) error {
	for _, t := range b.texts {
		value, err := f.model.Trace(f.Composer, t.Tree, &b.tape, b)
		if err != nil {
			return fmt.Errorf("%q: %w", t.Text, err)
		}
		b.values = append(b.values, value)
	}
	return nil
}

// start gives a new classifier's layer its zeros, and any other parameter what the model has.
func (f *fitting) start(p *discocat.Parameter) (discocat.Vector, error) {
	if strings.HasPrefix(p.Name, layerPrefix) {
		return p.Initial, nil
	}
	return f.model.Shared(p)
}

func (f *fitting) paceOf(v discocat.Variable) pace {
	p, parts := pace{rate: 0.05, start: 0.1}, Tensors
	switch v.Kind {
	case lossKind:
		p, parts = pace{rate: 0.15, start: 0.1}, f.Parts
	case discocat.WordVector:
		if p, parts = (pace{rate: 0.015, start: 0.1}), Words|Space; f.Parts&Space != 0 {
			p.rate = 0.035 // a large task can afford to forget more
		}
		if s := f.model.Info().Settings; s.Tensors == discocat.Learned && f.Parts&Tensors == 0 {
			p.fixed = s.Learning.Dimensions // the matrices were learned for these
		}
	case discocat.WordWeight:
		p, parts = pace{rate: 0.03, start: 1}, Words|Space
	case discocat.SharedParameter:
		p, parts = pace{rate: 0.1, start: 1}, Shared
	}
	if f.Parts&parts == 0 {
		return pace{}
	}
	p.rate *= cmp.Or(f.Rate, 1)
	return p
}

// read gives each text its tree, and leaves out the examples that the model cannot compose.
func (f *fitting) read(ctx context.Context, tasks []Task) ([]Task, error) {
	tasks = slices.Clone(tasks)
	for t := range tasks {
		task := &tasks[t]
		examples, errs := slices.Clone(task.Examples), make([]error, len(task.Examples))
		err := parallel.ForErr(ctx, len(examples), func(i int) error {
			examples[i].Texts = slices.Clone(examples[i].Texts)
			for j := 0; j < len(examples[i].Texts) && errs[i] == nil; j++ {
				errs[i] = f.readText(&examples[i].Texts[j])
			}
			if errs[i] != nil && !discocat.Unreadable(errs[i]) {
				return fmt.Errorf("%s: example %d: %w", task.Name, i+1, errs[i])
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		task.Examples = nil
		for i, e := range examples {
			if errs[i] == nil {
				task.Examples = append(task.Examples, e)
			}
		}
		if f.unreadable += len(examples) - len(task.Examples); len(task.Examples) == 0 {
			return nil, fmt.Errorf("%s: the model can read none of its examples, such as the first: %w", task.Name, errs[0])
		}
	}
	return tasks, nil
}

func (f *fitting) readText(t *Text) (err error) {
	if err = t.read(f.model); err == nil {
		_, err = f.model.Trace(f.Composer, t.Tree, nil, nil)
	}
	return err
}

// result makes the trained model.
func (f *fitting) result(tasks []Task, run discocat.Training) (*discocat.Model, error) {
	var hashes []uint64
	for _, task := range tasks {
		sum := sha256.New()
		for _, e := range task.Examples {
			hashes = append(hashes, e.Hash())
			fmt.Fprintln(sum, e.Hash(), e.Label, e.Rating)
		}
		run.Data = append(run.Data, corpus.Source{Name: task.Name, SHA256: fmt.Sprintf("%x", sum.Sum(nil))})
	}
	changed := map[discocat.Variable]discocat.Vector{}
	for name, v := range f.variables {
		if name.Kind == lossKind {
			name.Kind = discocat.SharedParameter
		}
		if !linalg.Finite(v.best) {
			return nil, ErrDiverged
		} else if v.best != nil {
			changed[name] = v.best
		}
	}
	return f.model.WithTraining(run, changed, f.takeSpace(changed), hashes)
}
