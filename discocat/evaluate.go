package discocat

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/internal/parallel"
)

// A Task is a use for which a model names a default composer.
type Task uint8

// The tasks.
const (
	General        Task = iota // any phrase against any other
	Disambiguation             // one verb against another, with the same arguments
)

// Default returns the model's composer for a task.
func (m *Model) Default(task Task) Composer { return m.defaults[task] }

// Parse returns the grammatical reading of a text, in the model's vocabulary. Several sentences
// are set side by side. A tag forces a word's part of speech: show/v, with /n, /adj, /adv and
// /prep likewise.
func (m *Model) Parse(text string) (*grammar.Derivation, error) {
	d, err := m.english.Derive(text)
	return checked(m, d, err)
}

// Compose returns the meaning of a word, phrase or sentence under the model's
// default composer.
func (m *Model) Compose(text string) (Meaning, error) { return m.ComposeWith(nil, text) }

// ComposeWith returns the meaning of a text under a composer. In a single word or a
// bare "subject verb object" an unknown word is an error; in free text it is listed in the
// [Meaning.Derivation]. A meaning that comes with an error can still be drawn, if the text was read.
func (m *Model) ComposeWith(c Composer, text string) (Meaning, error) {
	d, err := m.Parse(text)
	if err != nil {
		return Meaning{}, err
	}
	meaning, err := m.Evaluate(c, d.Phrase)
	meaning.derivation = d
	return meaning, err
}

// ComposeAll is [Model.ComposeWith] for many texts, on all cores.
func (m *Model) ComposeAll(c Composer, texts []string) ([]Meaning, []error) {
	derivations, parseErrs := make([]*grammar.Derivation, len(texts)), make([]error, len(texts))
	phrases := make([]grammar.Phrase, len(texts))
	parallel.For(len(texts), func(i int) {
		if derivations[i], parseErrs[i] = m.Parse(texts[i]); parseErrs[i] == nil {
			phrases[i] = derivations[i].Phrase
		}
	})
	meanings, errs := m.EvaluateAll(c, phrases)
	for i := range meanings {
		meanings[i].derivation, errs[i] = derivations[i], cmp.Or(parseErrs[i], errs[i])
	}
	return meanings, errs
}

// Compare returns the similarity of two texts under the model's default composer.
func (m *Model) Compare(a, b string) (float64, error) {
	x, errA := m.Compose(a)
	y, errB := m.Compose(b)
	if err := cmp.Or(errA, errB); err != nil {
		return 0, err
	}
	return Similarity(x, y)
}

// Evaluate returns the meaning of a phrase of lemmas under a composer, or with nil
// under the model's default. An unknown content word is an error. So is a verb never seen
// with a subject and an object in a bare triple; elsewhere such a word is one of
// the [Meaning.Fallbacks].
func (m *Model) Evaluate(c Composer, p grammar.Phrase) (Meaning, error) {
	meaning, err := m.evaluate(c, p, nil)
	suggestNow(err)
	return meaning, err
}

// EvaluateAll is [Model.Evaluate] for many phrases, on all cores. Phrases that share
// a verb share its matrix products.
func (m *Model) EvaluateAll(c Composer, phrases []grammar.Phrase) ([]Meaning, []error) {
	meanings, errs := make([]Meaning, len(phrases)), make([]error, len(phrases))
	work := func(i int, job *linalg.Job) { meanings[i], errs[i] = m.evaluate(c, phrases[i], job) }
	if f, ok := cmp.Or(c, m.Default(General)).(*functor); ok && f.arrange == nil && m.info.Settings.Tensors != Learned { // those are too small to share
		linalg.Batch(len(phrases), work)
	} else {
		parallel.Ranges(len(phrases), 64, func(lo, hi int) {
			for i := lo; i < hi; i++ {
				work(i, nil)
			}
		})
	}
	suggestNow(errs...)
	return meanings, errs
}

func (m *Model) evaluate(c Composer, p grammar.Phrase, job *linalg.Job) (meaning Meaning, err error) {
	if c == nil {
		c = m.Default(General)
	}
	if f, ok := c.(*functor); ok {
		meaning, err = f.compose(m, p, job)
	} else if err = grammar.ErrMalformed; p != nil {
		meaning, err = c.Compose(m, p)
	}
	if err = cmp.Or(m.Err(), err); err == nil {
		err = meaning.accept(c, p)
	}
	if err != nil {
		meaning = Meaning{ran: meaning.ran}
	}
	if meaning.composer, meaning.phrase = c, p; err != nil || meaning.right.Dim() == m.Dim() {
		meaning.model = m
	}
	return meaning, err
}

// accept checks what a composer returned.
func (m *Meaning) accept(c Composer, p grammar.Phrase) error {
	if len(m.unseen) > 0 && isBareTriple(p) {
		return m.unseen[0]
	}
	switch err := m.check(); {
	case err == nil:
		return nil
	case errors.Is(err, ErrZeroVector):
		return fmt.Errorf("%v under %s: %w, as its words have no context in common", p, c.Name(), err)
	default:
		return fmt.Errorf("%v under %s: %w", p, c.Name(), err)
	}
}

// isBareTriple reports whether a phrase is three lemmas that did not come from free text.
func isBareTriple(p grammar.Phrase) bool {
	c, _ := p.(grammar.Clause)
	_, subject := c.Subject.(grammar.Word)
	_, object := c.Object.(grammar.Word)
	return subject && object && c.Indirect == nil && c.Copied == grammar.Free && c.Verb.At == 0
}
