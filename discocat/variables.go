package discocat

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/internal/build"
	"github.com/discocat-go/discocat/discocat/internal/modelfile"
	"github.com/discocat-go/discocat/discocat/tape"
	"github.com/discocat-go/discocat/internal/store"
)

// A Parameter is numbers that rules share among all their words. Training changes them, and the model
// then stores them under the name.
type Parameter struct {
	Name    string
	Initial Vector
}

// Shared returns the numbers that the model has for a parameter: those it was trained to, or else the
// initial ones. They must not be changed.
func (m *Model) Shared(p *Parameter) (Vector, error) {
	trained := m.shared(p.Name)
	if trained == nil {
		return p.Initial, m.Err()
	} else if p.Initial != nil && len(trained) != len(p.Initial) {
		return nil, fmt.Errorf("the model's parameter %s has %d numbers, not %d", p.Name, len(trained), len(p.Initial))
	}
	return trained, nil
}

// A Variable names some of a model's numbers, for package train.
type Variable struct {
	Kind string // one of the constants below, or the name of a relation for a word's tensor in it
	Name string // of the word or the parameter
}

// The kinds of variable.
const (
	WordVector      = modelfile.VectorKind
	WordWeight      = modelfile.WeightKind
	SharedParameter = modelfile.SharedKind
)

// Variables stand in for a model's numbers while they are trained.
type Variables interface {
	// Value returns the current value of a variable, or false if it is not trained. The first time,
	// it calls initial for the model's numbers, which may fail.
	Value(v Variable, initial Initial) (Value, bool)
}

// Initial gives the numbers from which a variable starts.
type Initial interface {
	Initial(v Variable) ([]float32, error)
}

// Trace composes a phrase in N on a tape, with the given variables. It is how package train gets gradients.
func (m *Model) Trace(c Composer, p grammar.Phrase, t *tape.Tape, variables Variables) (Value, error) {
	f, ok := c.(*functor)
	if !ok {
		return Value{}, fmt.Errorf("%s is not made of rules, so it has no gradient", c.Name())
	}
	s := steps.Get().(*Step)
	defer func(own *tape.Tape) { s.tape = own; steps.Put(s) }(s.tape)
	*s = Step{Model: m, tape: t, variables: variables}
	result, err := f.fold(s, p)
	if err == nil && s.meaning.inN2() {
		err = fmt.Errorf("%w: training needs a composer into N", ErrDifferentSpaces)
	}
	return result, cmp.Or(m.Err(), err)
}

// maxTrainedSide bounds a matrix that is trained cell by cell.
const maxTrainedSide = 400

// initial is a step as the source of the variable that it has just asked for.
type initial Step

func (s *initial) Initial(v Variable) ([]float32, error) {
	switch v.Kind {
	case SharedParameter:
		return s.Model.Shared(s.parameter)
	case WordWeight:
		return s.word.LogWeight[:], nil
	case WordVector:
		return s.word.Vector.Dense(s.Model.Dim()), nil
	}
	if s.tensor.Wires == 1 {
		return s.tensor.Vector, nil
	} else if side := s.tensor.Side(); side > maxTrainedSide {
		return nil, fmt.Errorf("the matrix of %q has %d rows, past the limit of %d for training", v.Name, side, maxTrainedSide)
	} else if s.tensor.Block != nil {
		return slices.Concat(s.tensor.Block...), nil
	}
	return slices.Concat(s.tensor.Rows()...), nil
}

// A Training is one run of package train, as the model records it.
type Training struct {
	Composer string          `json:"composer"`
	Data     []corpus.Source `json:"data"`
	Parts    string          `json:"parts"` // of the model, that were trained
	Seed     uint64          `json:"seed"`
	Labels   []string        `json:"labels,omitempty"` // of its classifier, if it has one
	Pairs    bool            `json:"pairs,omitempty"`  // the classifier takes two texts

	Examples   int     `json:"examples"`   // that were trained on
	Unreadable int     `json:"unreadable"` // left out, as the model could not read one of their texts
	Epochs     int     `json:"epochs"`     // that were kept
	Curve      []Epoch `json:"curve"`      // if a part was held out, of the trial that chose their number
}

// An Epoch is a point on the learning curves. Accuracy is for labelled tasks.
type Epoch struct {
	Loss        float64 `json:"loss"` // of an example, while it was trained on
	Accuracy    float64 `json:"accuracy,omitempty"`
	DevLoss     float64 `json:"dev_loss,omitempty"`
	DevAccuracy float64 `json:"dev_accuracy,omitempty"`
}

// LastTraining returns the latest run, or the zero Training.
func (i Info) LastTraining() Training {
	if len(i.Training) == 0 {
		return Training{}
	}
	return i.Training[len(i.Training)-1]
}

// WithTraining returns a copy of the model, in memory, with the results of a run: the variables that
// changed, the hashes of the examples and, unless it is nil, a new vector for every word.
func (m *Model) WithTraining(run Training, changed map[Variable]Vector, space [][]float32, examples []uint64) (*Model, error) {
	info, named := m.header(), map[string][]float32{}
	info.Training = append(info.Training, run)
	for v, cells := range changed {
		named[v.Kind+"/"+v.Name] = cells
	}
	if space != nil {
		build.Round(space, info.Settings.Precision)
		sum := crc32.NewIEEE()
		for _, v := range space {
			sum.Write(store.Bytes(v))
		}
		info.Space = fmt.Sprintf("%08x", sum.Sum32())
	}
	return inMemory(m.info.Bytes, func(file io.Writer) error {
		w := store.NewWriter(file)
		return cmp.Or(m.file.WriteTrained(w, named, space, examples), w.Close(modelfile.Format, info))
	})
}

// TrainedOn reports whether an example with this hash was among those of [Model.WithTraining].
func (m *Model) TrainedOn(hash uint64) bool { return m.file.TrainedOn(hash) }
