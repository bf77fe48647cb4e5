package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/discocat"
)

// A Schedule says how long and how fast to train. The zero value works.
type Schedule struct {
	// Epochs, if set, is their exact number. Otherwise training stops when the development loss no
	// longer falls, and keeps the best epoch.
	Epochs int

	// Dev is the development data. Without it, or a number of epochs, a tenth of each task is held out to
	// choose that number, and training then starts again on the whole.
	Dev []Task

	Rate     float64 // multiplies the usual rates; 0 means 1
	Seed     uint64
	Progress func(Progress)
}

// Progress is how far training has come.
type Progress struct {
	Epoch int
	Done  float64 // the share of this epoch
	Loss  float64 // of an example, so far in this epoch
	Trial bool    // a part is held out, to choose the number of epochs
}

// String describes the progress in a line.
func (p Progress) String() string {
	return fmt.Sprintf("%sepoch %d, loss %.4f", map[bool]string{true: "trial "}[p.Trial], p.Epoch, p.Loss)
}

const (
	maxEpochs   = 1000
	fewExamples = 500 // with no more than these, none is held out
	fewEpochs   = 30  // and so many epochs are run
	minGain     = 1e-3
)

func (s Schedule) check() error {
	if s.Epochs < 0 || s.Epochs > maxEpochs || !(s.Rate >= 0) || math.IsInf(s.Rate, 0) {
		return fmt.Errorf("training takes from 1 to %d epochs and a positive rate, not %d and %g", maxEpochs, s.Epochs, s.Rate)
	}
	return nil
}

// train runs the schedule, records it in h, and leaves each variable's result in its field best. It calls between,
// which may be nil, after each epoch.
func (e *engine) train(ctx context.Context, tasks []Task, s Schedule, h *discocat.Training, between func() error) (err error) {
	for _, task := range tasks {
		h.Examples += len(task.Examples)
	}
	if s.Epochs == 0 && len(s.Dev) == 0 {
		if s.Epochs = fewEpochs; h.Examples > fewExamples {
			trial := s
			kept := holdOut(tasks, &trial)
			if h.Curve, s.Epochs, err = e.epochs(ctx, kept, trial, true, between); err != nil {
				return err
			}
		}
	}
	curve, epochs, err := e.epochs(ctx, tasks, s, false, between)
	if h.Epochs = epochs; h.Curve == nil {
		h.Curve = curve
	}
	return err
}

// holdOut moves a tenth of each task to the schedule's development data.
func holdOut(tasks []Task, s *Schedule) (kept []Task) {
	s.Epochs, s.Dev = 0, nil
	random := rand.New(rand.NewPCG(s.Seed, 1))
	for _, task := range tasks {
		examples, dev := slices.Clone(task.Examples), task
		random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
		dev.Examples, task.Examples = examples[:len(examples)/10], examples[len(examples)/10:]
		kept, s.Dev = append(kept, task), append(s.Dev, dev)
	}
	return kept
}

// epochs trains from the start.
func (e *engine) epochs(ctx context.Context, tasks []Task, s Schedule, trial bool, between func() error) (curve []discocat.Epoch, best int, err error) {
	e.variables = map[discocat.Variable]*variable{}
	for i := range e.blocks {
		e.blocks[i].engine, e.blocks[i].known, e.blocks[i].boxes = e, map[discocat.Variable]*use{}, nil
	}
	random, dev := rand.New(rand.NewPCG(s.Seed, 2)), batchesOf(s.Dev, nil)
	patience := max(3, 200/len(batchesOf(tasks, nil))) // epochs without a gain: 200 batches, for a short one tells little
	for epoch := 1; epoch <= cmp.Or(s.Epochs, min(maxEpochs, best+patience)); epoch++ {
		batches := batchesOf(tasks, random)
		sum, err := e.pass(ctx, batches, true, func(done int, sum tally) {
			if s.Progress != nil {
				s.Progress(Progress{epoch, float64(done) / float64(len(batches)), sum.mean(), trial})
			}
		})
		if err == nil && between != nil {
			err = between()
		}
		if err != nil {
			return nil, 0, err
		}
		held, err := e.pass(ctx, dev, false, func(int, tally) {})
		if err != nil {
			return nil, 0, err
		}
		curve = append(curve, discocat.Epoch{Loss: sum.mean(), Accuracy: sum.accuracy(), DevLoss: held.mean(), DevAccuracy: held.accuracy()})
		if epoch == s.Epochs || s.Epochs == 0 && (best == 0 || badness(curve[epoch-1]) < badness(curve[best-1])-minGain) {
			best = epoch
			for _, v := range e.variables {
				if v.steps > 0 {
					v.best = append(v.best[:0], v.values...)
				}
			}
		}
	}
	return curve, best, nil
}

// badness is what early stopping watches. A classifier's loss turns upward while its
// accuracy still rises, so that counts too.
func badness(e discocat.Epoch) float64 { return e.DevLoss - 2*e.DevAccuracy }

func (t tally) mean() float64 { return t.loss / float64(max(1, t.examples)) }

func (t tally) accuracy() float64 { return float64(t.right) / float64(max(1, t.judged)) }

// A labelSet is the labels of a classifier, in order.
type labelSet struct {
	names []string
	index map[string]int
	pairs bool
}

// checkTasks refuses tasks that cannot be trained on, and returns their labels.
func checkTasks(tasks, dev []Task) (labels labelSet, err error) {
	if len(tasks) == 0 {
		return labels, errors.New("there is nothing to train on")
	}
	labels.index = map[string]int{}
	for t, task := range slices.Concat(tasks, dev) {
		if task.Loss.Of == nil || len(task.Examples) == 0 || !(task.Weight >= 0 && task.Weight <= maxEpochs) {
			return labels, fmt.Errorf("%s needs a loss, some examples, and a weight from 0 to %d", task.Name, maxEpochs)
		}
		for i, e := range task.Examples {
			if err := labels.check(e, task.Loss, t >= len(tasks)); err != nil {
				return labels, fmt.Errorf("%s: example %d: %w", task.Name, i+1, err)
			}
		}
	}
	labels.names = slices.Sorted(maps.Keys(labels.index))
	for i, name := range labels.names {
		labels.index[name] = i
	}
	if n := len(labels.names); n == 1 {
		return labels, fmt.Errorf("every example has the label %q, and a classifier needs at least two", labels.names[0])
	} else if n > MaxLabels {
		return labels, fmt.Errorf("there are %d labels, past the limit of %d; is the label in the right column?", n, MaxLabels)
	}
	return labels, nil
}

// MaxLabels is the most that a classifier can have.
const MaxLabels = 2000

func (l *labelSet) check(e Example, loss Loss, dev bool) error {
	_, known := l.index[e.Label]
	switch {
	case len(e.Texts) < max(1, loss.Texts):
		return fmt.Errorf("it has %d texts, and its loss needs %d", len(e.Texts), max(1, loss.Texts))
	case slices.ContainsFunc(e.Texts, func(t Text) bool { return strings.TrimSpace(t.Text) == "" && t.Tree == nil && t.Diagram == nil }):
		return errors.New("its text is empty")
	case math.IsNaN(e.Rating) || math.IsInf(e.Rating, 0):
		return errors.New("its rating is not a finite number")
	case !loss.labelled:
		return nil
	case e.Label == "":
		return errors.New("its label is missing")
	case len(e.Texts) > 2 || len(l.index) > 0 && l.pairs != (len(e.Texts) == 2):
		return errors.New("one classifier takes either single texts or pairs")
	case dev && !known:
		return fmt.Errorf("its label %q is not among those of the training data", e.Label)
	}
	l.index[e.Label], l.pairs = 0, len(e.Texts) == 2
	return nil
}
