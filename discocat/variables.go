package discocat

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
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
	known, ok := m.shared.Load(p.Name)
	if !ok {
		known, _ = m.shared.LoadOrStore(p.Name, m.file.Trained(modelfile.SharedKind, p.Name))
	}
	trained := known.([]float32)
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

// Initial gives the numbers from which a variable starts, and how many of the last must stay as
// they are while the tensors do.
type Initial interface {
	Initial(v Variable) (cells []float32, fixed int, err error)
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

func (s *initial) Initial(v Variable) (cells []float32, fixed int, err error) {
	switch v.Kind {
	case SharedParameter:
		cells, err = s.Model.Shared(s.parameter)
		return cells, 0, err
	case WordWeight:
		return []float32{s.word.LogWeight}, 0, nil
	case WordVector:
		return s.word.Vector.Dense(s.Model.Dim()), s.Model.file.LearnedSide(), nil
	}
	if s.tensor.Wires == 1 {
		return s.tensor.Vector, 0, nil
	} else if side := s.tensor.Side(); side > maxTrainedSide {
		return nil, 0, fmt.Errorf("the matrix of %q has %d rows, past the limit of %d for training", v.Name, side, maxTrainedSide)
	} else if s.tensor.Block != nil {
		return slices.Concat(s.tensor.Block...), 0, nil
	}
	return slices.Concat(s.tensor.Rows()...), 0, nil
}

// A Training is one run of package train, as the model records it.
type Training struct {
	Composer string          `json:"composer"`
	Data     []corpus.Source `json:"data"`
	Trained  string          `json:"trained"` // which parts of the model
	Epochs   int             `json:"epochs"`
	Seed     uint64          `json:"seed"`
	Labels   []string        `json:"labels,omitempty"` // of its classifier, if it has one
	Pairs    bool            `json:"pairs,omitempty"`  // the classifier takes two texts
}

// WithTraining returns a copy of the model, in memory, with the results of a run: the variables that
// changed, the hashes of the examples and, unless it is nil, a new vector for every word.
func (m *Model) WithTraining(run Training, changed map[Variable]Vector, space [][]float32, examples []uint64) (*Model, error) {
	info, named := m.Info(), map[string][]float32{}
	info.Version, info.Bytes, info.Training = 0, 0, append(info.Training, run)
	for v, cells := range changed {
		named[v.Kind+"/"+v.Name] = cells
	}
	if space != nil {
		sum := crc32.NewIEEE()
		for _, v := range space {
			sum.Write(store.Bytes(v))
		}
		info.Space = fmt.Sprintf("%08x", sum.Sum32())
	}
	return inMemory(func(file io.Writer) error {
		w := store.NewWriter(file)
		return cmp.Or(m.file.WriteTrained(w, named, space, examples), w.Close(modelfile.Format, info))
	})
}

// TrainedOn reports whether an example with this hash was among those of [Model.WithTraining].
func (m *Model) TrainedOn(hash uint64) bool { return m.file.TrainedOn(hash) }
