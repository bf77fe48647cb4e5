package density

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/discocat/internal/memo"
)

// ErrNoHyponyms is the error for entailment in a model that was given none.
var ErrNoHyponyms = errors.New(`the model has no hyponyms; "discocat hyponyms" gives it some`)

var (
	errNoVector  = errors.New("an operator needs at least one vector")
	errNotFinite = errors.New("a vector has a number that is not finite")
)

func checkSide(side int) error {
	if side < 1 || side > MaxDimensions {
		return fmt.Errorf("an explicit operator of side %d is past the limit: from 1 to %d dimensions", side, MaxDimensions)
	}
	return nil
}

// A Space is the leading dimensions of a model's, where its words are operators. It is safe for concurrent use.
type Space struct {
	Model *discocat.Model

	dim      int
	unit     func(lemma string) []float64 // the same slice each time
	hyponyms func(lemma string) *Operator
}

// DefaultDimensions is how many a space takes unless told, or all those of a smaller model.
const DefaultDimensions = 128

// NewSpace returns the first so many dimensions of a model, or for 0 the default number.
func NewSpace(m *discocat.Model, dimensions int) (*Space, error) {
	if m == nil {
		return nil, errors.New("the model is nil")
	}
	s := &Space{Model: m, dim: cmp.Or(dimensions, min(DefaultDimensions, m.Dim()))}
	if err := checkSide(s.dim); err != nil {
		return nil, err
	} else if s.dim > m.Dim() {
		return nil, fmt.Errorf("the model has %d dimensions, not %d", m.Dim(), s.dim)
	}
	s.unit = memo.All(s.unitOf)
	s.hyponyms = memo.All(func(lemma string) *Operator { return sumOf(s.dim, s.units(lemma, m.Hyponyms(lemma))) })
	return s, nil
}

// Dim is the number of dimensions.
func (s *Space) Dim() int { return s.dim }

// leading returns the unit vector of some first coordinates.
func (s *Space) leading(v discocat.Vector) []float64 { return v[:s.dim].Unit().Float64() }

// unitOf returns a lemma's vector, or one from its spelling.
func (s *Space) unitOf(lemma string) []float64 {
	var v discocat.Vector
	if _, has := s.Model.Usage(lemma); has { // or the error's suggestions would take long
		v, _ = s.Model.Vector(lemma)
	}
	if v == nil || v[:s.dim].Norm() == 0 {
		v = linalg.Spell(make([]float32, s.dim), lemma)
	}
	return s.leading(v)
}

func (s *Space) units(lemma string, kin []string) [][]float64 {
	vectors := append(make([][]float64, 0, 1+len(kin)), s.unit(lemma))
	for _, word := range kin {
		vectors = append(vectors, s.unit(word))
	}
	return vectors
}

// known returns the error for a content word that the model lacks. Any other has a vector from its spelling.
func (s *Space) known(w grammar.Word) error {
	if _, known := s.Model.Usage(w.Lemma); known || w.Class != grammar.Content {
		return nil
	}
	_, err := s.Model.Vector(w.Lemma)
	return err
}

// Hyponyms returns a word's operator for entailment: Σ |v⟩⟨v| over the unit vectors of the word and
// all its kinds. So a word whose kinds are among another's entails it fully.
func (s *Space) Hyponyms(word string) (*Operator, error) {
	lemma := s.Model.Lemma(word, "")
	if s.Model.Info().Hierarchy.Pairs == 0 {
		return nil, ErrNoHyponyms
	} else if err := s.known(grammar.NewWord(lemma)); err != nil {
		return nil, err
	}
	return s.hyponyms(lemma), s.Model.Err()
}

// Senses returns a word's operator for ambiguity, with trace 1: the mixture of its 50 nearest words,
// which come from all its senses.
func (s *Space) Senses(word string) (*Operator, error) {
	v, err := s.Model.Vector(word)
	if err != nil {
		return nil, err
	}
	near, err := s.Model.Neighbours(discocat.InN(v), 50)
	if err != nil {
		return nil, err
	}
	vectors := make([][]float64, len(near))
	for i, n := range near {
		vectors[i] = s.unit(n.Word)
	}
	return sumOf(s.dim, vectors).Scale(1 / float64(len(near))), nil
}

// Texts returns the mixture, with trace 1, of some texts' meanings: a word's definitions, or sentences
// that use it.
func (s *Space) Texts(texts ...string) (*Operator, error) {
	if len(texts) == 0 {
		return nil, errNoVector
	}
	meanings, errs := s.Model.ComposeAll(nil, texts)
	vectors := make([][]float64, len(texts))
	for i, meaning := range meanings {
		if errs[i] == nil && meaning.Vector() == nil {
			errs[i] = discocat.ErrDifferentSpaces
		}
		if errs[i] != nil {
			return nil, fmt.Errorf("%q: %w", texts[i], errs[i])
		}
		vectors[i] = s.leading(meaning.Vector())
		floats.Scale(1/math.Sqrt(float64(len(texts))), vectors[i])
	}
	return sumOf(s.dim, vectors), nil
}

// Nearest names a direction, such as an eigenvector, by the model's k words that lie most along it.
func (s *Space) Nearest(direction discocat.Vector, k int) ([]discocat.Neighbour, error) {
	if len(direction) != s.dim {
		return nil, &discocat.DimensionError{Want: s.dim, Got: len(direction)}
	}
	whole := make(discocat.Vector, s.Model.Dim())
	copy(whole, direction)
	along, err := s.Model.Neighbours(discocat.InN(whole), k)
	if err != nil || len(along) == 0 {
		return nil, err
	}
	against, err := s.Model.Neighbours(discocat.InN(whole.Scale(-1)), k) // an eigenvector has no sign
	if len(against) > 0 && against[0].Similarity > along[0].Similarity {
		return against, err
	}
	return along, err
}
