package discocat

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
)

// tensorOf returns the tensor of a lemma in a relation.
func (m *Model) tensorOf(r corpus.Relation, lemma string) (*linalg.Tensor, error) {
	id, known := m.file.ID(lemma)
	if !known && r != corpus.Possessive {
		return nil, m.unknownWord(lemma)
	}
	if known {
		if t := m.file.Tensor(r, id); t != nil {
			return t, nil
		}
	}
	return nil, m.unseenWord(lemma, r)
}

// tensorOrSpider is the one policy for a word that was never seen in its construction: its tensor
// is its context vector on a spider, so it is merged with its arguments. The possessive has ζ.
func (m *Model) tensorOrSpider(r corpus.Relation, lemma string) (*linalg.Tensor, *UnseenError, error) {
	t, err := m.tensorOf(r, lemma)
	if err == nil {
		return t, nil, nil
	}
	unseen, ok := errors.AsType[*UnseenError](err)
	if !ok {
		return nil, nil, err
	}
	t = &linalg.Tensor{Dim: m.Dim(), Wires: r.Arity() - 1}
	if r == corpus.Possessive {
		t.Vector = slices.Repeat(Vector{1}, m.Dim())
	} else if t.Vector, err = m.vectorOf(lemma); err != nil {
		return nil, nil, err
	}
	return t, unseen, nil
}

// head returns the lemma for a word at the head of a relation, which has so many arguments
// unless that is 0.
func (m *Model) head(r corpus.Relation, word string, arguments int) (string, error) {
	c, feeds := grammar.FedBy(r)
	switch {
	case !slices.Contains(corpus.Relations(), r):
		return "", fmt.Errorf("there is no relation %d", r)
	case !feeds:
		return "", fmt.Errorf("no construction has its own tensors of the relation %v, so a model does not list it; the corpus's counts do", r)
	case arguments > 0 && c.Row().Arity != arguments:
		return "", fmt.Errorf("the relation needs %d arguments here, and %v has %d", arguments, r, c.Row().Arity)
	}
	return m.Lemma(word, c.Row().UPOS), nil
}

func (m *Model) tensorOfWord(r corpus.Relation, word string, arguments int) (*linalg.Tensor, error) {
	lemma, err := m.head(r, word, arguments)
	if err != nil {
		return nil, err
	}
	t, err := m.tensorOf(r, lemma)
	return checked(m, t, err)
}

// Verb returns the matrix of a transitive verb: V = Σᵢ sᵢ ⊗ oᵢ over its occurrences
// (the paper's equation 5), or the matrix that was fitted to them.
func (m *Model) Verb(word string) (*Matrix, error) { return m.Matrix(corpus.Transitive, word) }

// Matrix returns the matrix of a word in a relation of two arguments, such as
// [corpus.Preposition], whose rows are the first argument's dimension.
func (m *Model) Matrix(r corpus.Relation, word string) (*Matrix, error) {
	t, err := m.tensorOfWord(r, word, 2)
	if err != nil {
		return nil, err
	}
	return m.matrix(t), nil
}

// Sum returns the vector of a word in a relation of one argument, such as
// [corpus.Adjective]: the sum of its arguments' vectors.
func (m *Model) Sum(r corpus.Relation, word string) (Vector, error) {
	t, err := m.tensorOfWord(r, word, 1)
	if err != nil {
		return nil, err
	}
	return slices.Clone(t.Vector), nil
}

// Plausibility scores a triple from −1 to 1. It is sᵀVo, the sum ι of either copy form,
// scaled as the mean of cos(s, V o) and cos(o, Vᵀ s) on the dimensions where V acts.
func (m *Model) Plausibility(subject, verb, object string) (float64, error) {
	s, errS := m.Vector(subject)
	v, errV := m.Verb(verb)
	o, errO := m.Vector(object)
	if err := cmp.Or(errS, errV, errO); err != nil {
		return 0, err
	}
	s, o = s.Unit(), o.Unit()
	return v.plausibility(s, o, v.Apply(o), v.ApplyT(s)), nil
}

func (m *Matrix) plausibility(s, o, subjects, objects Vector) float64 {
	k := m.tensor.Side()
	return (cosineOrZero(linalg.Last(s, k), linalg.Last(subjects, k)) + cosineOrZero(linalg.Last(o, k), linalg.Last(objects, k))) / 2
}

func cosineOrZero(a, b Vector) float64 {
	if cosine := a.Dot(b) / (a.Norm() * b.Norm()); !math.IsNaN(cosine) {
		return max(-1, min(1, cosine))
	}
	return 0
}

// Arguments are words that a relational word occurred with, and how often.
type Arguments struct {
	Words []string
	Count int
}

// Arguments lists what the model keeps of a word's occurrences in a relation, the
// commonest first: for [corpus.Transitive], the subjects and objects behind its matrix.
func (m *Model) Arguments(r corpus.Relation, word string) ([]Arguments, error) {
	lemma, err := m.head(r, word, 0)
	id, known := m.file.ID(lemma)
	if err != nil || !known {
		return checked[[]Arguments](m, nil, cmp.Or[error](err, m.unknownWord(word)))
	}
	t := m.file.Seen(r, id)
	all := make([]Arguments, len(t.Counts))
	for i, count := range t.Counts {
		all[i].Count = int(count)
		for _, ids := range t.Words {
			all[i].Words = append(all[i].Words, m.file.Word(ids[i]))
		}
	}
	slices.SortStableFunc(all, func(a, b Arguments) int { return b.Count - a.Count })
	return checked(m, all, nil)
}
