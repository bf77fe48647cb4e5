package discocat

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/internal/build"
	"github.com/discocat-go/discocat/discocat/internal/modelfile"
)

// MaxDimensions is the largest dimension of a noun space, and the most contexts.
const MaxDimensions = modelfile.MaxDimensions

// Settings say how counts become a model. Start from [Paper] or [Best].
type Settings struct {
	Preset string `json:"preset"` // where the settings started from

	MinCount int `json:"min_count,omitempty"` // rarer words are left out
	MaxWords int `json:"max_words,omitempty"` // and all but this many; 0 for no limit

	Basis        int       `json:"basis,omitempty"`        // context words: the commonest
	StopWords    []string  `json:"stop_words,omitempty"`   // never context words
	Window       int       `json:"window,omitempty"`       // words on each side
	Dependencies int       `json:"dependencies,omitempty"` // further contexts, such as "object of eat"
	Weighting    Weighting `json:"weighting,omitempty"`
	Smoothing    float64   `json:"smoothing,omitempty"` // PPMI's α; 0 means 1
	Shift        float64   `json:"shift,omitempty"`     // PPMI's k; 0 means 1

	// Weigh, if set, is your own weighting: the coordinate of a word that has the given count with a
	// context, from the two words' frequencies and the number of words in all. A count of 0 stays 0.
	Weigh func(count, target, context uint64, words int64) float64 `json:"-"`

	Reduction  Reduction `json:"reduction,omitempty"`
	Dimensions int       `json:"dimensions,omitempty"` // after the reduction; 0 for 20 to 500, by the size of the corpus
	Power      float64   `json:"power,omitempty"`      // SVD vectors are rows of U·Σ^Power
	Normalise  bool      `json:"normalise,omitempty"`  // scale word vectors to unit length

	Relations    Extraction `json:"relations"`
	PairWeight   PairWeight `json:"pair_weight"`
	MinPairCount int        `json:"min_pair_count,omitempty"` // rarer tuples are left out, except the triples of a summed verb
	Tensors      Method     `json:"tensors"`
	Penalty      float64    `json:"penalty,omitempty"`      // ridge regression's λ
	Learning     Learning   `json:"learning,omitzero"`      // for [Learned]
	MaxMatrices  int        `json:"max_matrices,omitempty"` // fit matrices to this many of the commonest verbs; 0 for no limit
	BackOff      int        `json:"back_off,omitempty"`     // a rare verb borrows from similar ones that have this many triples

	// Precision rounds stored vectors and matrices to this many bits below their typical
	// value, so that they compress; 0 rounds nothing.
	Precision int    `json:"precision,omitempty"`
	Seed      uint64 `json:"seed,omitempty"`

	// Language is for [Import] without counts, which otherwise give it: see [corpus.Options].
	Language string `json:"-"`

	// These do not change the model.
	MemoryLimit int64                               `json:"-"` // bytes, as in [corpus.Options]
	WorkDir     string                              `json:"-"` // for temporary files; by default the system's folder
	Progress    func(stage string, done, total int) `json:"-"`
}

// Learning sets how nouns and matrices are learned together.
type Learning struct {
	Dimensions int     `json:"dimensions"` // added to those of the space
	Epochs     int     `json:"epochs"`
	Rate       float64 `json:"rate"`
}

// A Weighting turns a count n(t, c) into a coordinate.
type Weighting string

// The weightings.
const (
	Ratio        Weighting = "ratio" // n·N / (f(t)·f(c))
	PPMI         Weighting = "ppmi"  // max(0, ln(P(c | t) / P_α(c)) − ln k)
	RawCounts    Weighting = "raw"   // n
	LogCounts    Weighting = "log"   // ln(1 + n)
	ownWeighting Weighting = "own"   // [Settings.Weigh]
)

// A Reduction maps the weighted counts to fewer dimensions.
type Reduction string

// The reductions.
const (
	Unreduced Reduction = "none"
	SVD       Reduction = "svd" // randomised truncated singular value decomposition
	NMF       Reduction = "nmf" // non-negative matrix factorisation, which suits ⊙
)

// An Extraction says which occurrences of a verb are its triples.
type Extraction string

// The extractions.
const (
	PaperRule Extraction = "paper" // [corpus.Transitive]
	Fuller    Extraction = "full"  // and [corpus.Implied]
)

// A PairWeight is the weight, in a relational sum, of arguments seen n times together.
type PairWeight string

// The pair weights.
const (
	ByCount PairWeight = "count" // n
	ByLog   PairWeight = "log"   // 1 + ln n
)

// A Method makes the matrices of verbs.
type Method string

// The methods.
const (
	Summed  Method = "sum"     // Σ s ⊗ o
	Ridge   Method = "ridge"   // regression of V o onto the observed vectors of "verb object"
	Learned Method = "learned" // sᵀVo trained to tell triples from corrupted ones
)

// Paper returns the settings of Kartsaklis, Sadrzadeh and Pulman (2012).
func Paper() Settings {
	return Settings{
		Preset: "paper", Basis: 2000, Window: 5, Weighting: Ratio,
		Reduction: Unreduced, Relations: PaperRule, PairWeight: ByCount, Tensors: Summed,
	}
}

// Best returns the settings that scored best on the development sets.
func Best() Settings {
	return Settings{
		Preset: "best", MaxWords: 50000,
		Basis: 25000, Window: 6, Dependencies: 30000, Weighting: PPMI, Smoothing: 0.75,
		Reduction: SVD, Power: 0.2, Normalise: true,
		Relations: Fuller, PairWeight: ByLog,
		Tensors: Learned, Learning: Learning{Dimensions: 64, Epochs: 4, Rate: 0.1}, MaxMatrices: 2500, BackOff: 20,
	}
}

// Preset returns the settings named "paper" or "best".
func Preset(name string) (Settings, error) {
	switch name {
	case "paper":
		return Paper(), nil
	case "best":
		return Best(), nil
	}
	return Settings{}, fmt.Errorf("unknown preset %q; the presets are paper and best", name)
}

// complete gives each choice that is not set its plainest value, and each number that
// a choice needs the value that it has in [Best].
func (s Settings) complete() Settings {
	paper, best := Paper(), Best()
	s.Weighting, s.Reduction = cmp.Or(s.Weighting, paper.Weighting), cmp.Or(s.Reduction, paper.Reduction)
	s.Relations, s.PairWeight = cmp.Or(s.Relations, paper.Relations), cmp.Or(s.PairWeight, paper.PairWeight)
	s.Tensors = cmp.Or(s.Tensors, paper.Tensors)
	if s.Weigh != nil {
		s.Weighting, s.Smoothing, s.Shift = ownWeighting, 0, 0
	}
	if s.Tensors != Summed { // not every verb gets a matrix of its own
		s.BackOff = cmp.Or(s.BackOff, best.BackOff)
	}
	if s.Tensors == Ridge {
		s.Penalty = cmp.Or(s.Penalty, 1)
	}
	if l := &s.Learning; s.Tensors == Learned {
		l.Dimensions, l.Epochs = cmp.Or(l.Dimensions, best.Learning.Dimensions), cmp.Or(l.Epochs, best.Learning.Epochs)
		l.Rate = cmp.Or(l.Rate, best.Learning.Rate)
	}
	return s
}

// An IdleSetting is a number that is set but does nothing, because of a choice.
type IdleSetting struct {
	Name          string   // such as "power" or "learned dimensions"
	Choice, Value string   // such as "reduction" and "none"
	Needs         []string // the values under which it acts
}

// Idle lists the settings that do nothing. A model is built without them, and records none.
func (s Settings) Idle() []IdleSetting {
	s = s.complete()
	return s.clearIdle()
}

func (s *Settings) clearIdle() (idle []IdleSetting) {
	values := map[string]string{"weighting": string(s.Weighting), "reduction": string(s.Reduction), "tensors": string(s.Tensors)}
	for _, d := range []struct {
		name          string
		field         any
		choice, needs string
	}{
		{"smoothing", &s.Smoothing, "weighting", "ppmi"},
		{"shift", &s.Shift, "weighting", "ppmi"},
		{"dimensions", &s.Dimensions, "reduction", "svd nmf"},
		{"power", &s.Power, "reduction", "svd"},
		{"penalty", &s.Penalty, "tensors", "ridge"},
		{"learned dimensions", &s.Learning.Dimensions, "tensors", "learned"},
		{"epochs", &s.Learning.Epochs, "tensors", "learned"},
		{"rate", &s.Learning.Rate, "tensors", "learned"},
		{"max matrices", &s.MaxMatrices, "tensors", "ridge learned"},
	} {
		if field, needs := reflect.ValueOf(d.field).Elem(), strings.Fields(d.needs); !field.IsZero() && !slices.Contains(needs, values[d.choice]) {
			idle = append(idle, IdleSetting{d.name, d.choice, values[d.choice], needs})
			field.SetZero()
		}
	}
	return idle
}

// Check reports a setting that [Build] would refuse.
func (s Settings) Check() error {
	s = s.complete()
	err := cmp.Or(
		inRange("basis", s.Basis, 1, MaxDimensions),
		inRange("number of dependency contexts", s.Dependencies, 0, MaxDimensions-s.Basis),
		inRange("window", s.Window, 1, corpus.MaxWindow),
		inRange("smoothing", s.Smoothing, 0, 1),
		inRange("shift", cmp.Or(s.Shift, 1), 1, 1e6),
		oneOf("reduction", s.Reduction, Unreduced, SVD, NMF),
		inRange("number of dimensions", s.Dimensions, 0, maxFittedDimensions),
		inRange("power", s.Power, 0, 1),
		s.checkTensors(),
	)
	if err == nil && s.Weigh == nil {
		err = oneOf("weighting", s.Weighting, Ratio, PPMI, RawCounts, LogCounts)
	}
	if err == nil && s.Tensors != Summed && s.Reduction == Unreduced {
		return fmt.Errorf("%s tensors need a reduced space: choose the reduction svd or nmf, or the tensors sum", s.Tensors)
	}
	return err
}

const maxFittedDimensions = 2048

// checkTensors checks the settings that also apply over imported vectors.
func (s Settings) checkTensors() error {
	return cmp.Or(
		inRange("minimum count", s.MinCount, 0, math.MaxInt32),
		inRange("number of words", s.MaxWords, 0, math.MaxInt32),
		oneOf("relations", s.Relations, PaperRule, Fuller),
		oneOf("pair weight", s.PairWeight, ByCount, ByLog),
		inRange("minimum pair count", s.MinPairCount, 0, math.MaxInt32),
		oneOf("tensors", s.Tensors, Summed, Ridge, Learned),
		inRange("penalty", s.Penalty, 0, 1e9),
		inRange("number of learned dimensions", s.Learning.Dimensions, 0, 256),
		inRange("number of epochs", s.Learning.Epochs, 0, 1000),
		inRange("learning rate", s.Learning.Rate, 0, 10),
		inRange("number of matrices", s.MaxMatrices, 0, math.MaxInt32),
		inRange("back-off", s.BackOff, 0, math.MaxInt32),
		inRange("precision", s.Precision, 0, 16),
	)
}

func inRange[T int | float64](name string, value, lo, hi T) error {
	if value >= lo && value <= hi {
		return nil
	}
	return fmt.Errorf("the %s must be from %v to %v, not %v", name, lo, hi, value)
}

func oneOf[T ~string](name string, value T, choices ...T) error {
	if slices.Contains(choices, value) {
		return nil
	}
	return fmt.Errorf("the %s must be one of %v, not %q", name, choices, value)
}

func (s Settings) weighting() modelfile.Weighting {
	return modelfile.Weighting{Name: string(s.Weighting), Smoothing: s.Smoothing, Shift: s.Shift, Normalise: s.Normalise, Own: s.Weigh}
}

func (s Settings) options() build.Options {
	return build.Options{
		MinCount: s.MinCount, MaxWords: s.MaxWords,
		Basis: s.Basis, Window: s.Window, Dependencies: s.Dependencies, StopWords: s.StopWords, Weighting: s.weighting(),
		SVD: s.Reduction == SVD, NMF: s.Reduction == NMF, Dimensions: s.Dimensions, Power: s.Power,
		Implied: s.Relations == Fuller, LogPairs: s.PairWeight == ByLog, MinPairCount: s.MinPairCount,
		Ridge: s.Tensors == Ridge, Learned: s.Tensors == Learned, MaxMatrices: s.MaxMatrices, Penalty: s.Penalty,
		LearnedDimensions: s.Learning.Dimensions, Epochs: s.Learning.Epochs, Rate: s.Learning.Rate,
		Precision: s.Precision, Seed: s.Seed, MemoryLimit: s.MemoryLimit, WorkDir: s.WorkDir, Progress: s.Progress,
	}
}
