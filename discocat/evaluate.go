package discocat

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/discocat/internal/typed"
	"github.com/discocat-go/discocat/discocat/pregroup"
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

// chooseDefaults takes the composer that a model was trained with. Otherwise it goes by the space: the
// papers' products need coordinates that are not negative, and sums do not.
func (m *Model) chooseDefaults() [2]Composer {
	s, general := m.info.Settings, CopyObject
	switch {
	case s.Tensors == Learned || s.Preset != "defined" && m.file.Signed():
		general = Blend
	case s.Preset == vectorsAlone:
		general = Add
	}
	if trained, err := ComposerByName(m.info.LastTraining().Composer); err == nil {
		general = trained
	}
	if general == Blend && s.Preset != vectorsAlone {
		return [2]Composer{General: Blend, Disambiguation: Surprisal}
	}
	return [2]Composer{general, general}
}

// Parse returns the grammatical reading of a text, in the model's vocabulary. Several sentences
// are set side by side. A tag forces a word's part of speech: show/v, with /n, /adj, /adv and
// /prep likewise. A model of another language than English reads only words, triples and short
// phrases; its sentences go through [grammar.FromTree].
func (m *Model) Parse(text string) (*grammar.Derivation, error) {
	d, err := m.reader.Derive(text)
	return checked(m, d, err)
}

// Reduce returns the grammar of a text alone, as lambeq has it: every word once, known or not,
// in the typed order, with its pregroup type, and the cups. An ellipsis is written out. No composer
// has a part in it.
func (m *Model) Reduce(text string) (*pregroup.Diagram, error) {
	d, err := m.Parse(text)
	if _, noContent := errors.AsType[*grammar.NoContentError](err); noContent && m.info.Language == corpus.English {
		d, err = typed.NewReader(anyWord{m}).Derive(text)
	}
	return m.plainDiagram(d, err)
}

// ReduceTree is [Model.Reduce] for a tree of Universal Dependencies.
func (m *Model) ReduceTree(s corpus.Sentence) (*pregroup.Diagram, error) {
	return m.plainDiagram(grammar.FromTree(s, anyWord{m}))
}

func (m *Model) plainDiagram(d *grammar.Derivation, err error) (diagram *pregroup.Diagram, _ error) {
	if err == nil {
		diagram, err = grammar.Draw(d.Phrase, opaque("", false))
	}
	for i := 0; err == nil && i < len(diagram.Words); i++ {
		diagram.Words[i].Inside = nil
	}
	return checked(m, diagram, err)
}

// anyWord is a model's lexicon in which no word is unknown.
type anyWord struct{ *Model }

func (a anyWord) Usage(lemma string) (grammar.Usage, bool) {
	usage, known := a.Model.Usage(lemma)
	return usage, known || !strings.ContainsAny(lemma, " _") // or any few words would be taken for one
}

func (a anyWord) Entry(s corpus.Sentence, i int) grammar.Entry {
	e := a.Model.Entry(s, i)
	if e.Class == grammar.Unknown && !grammar.IsPunctuation(s[i].Form) {
		e.Class = grammar.Content
	}
	return e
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
	parallel.For(len(texts), func(i int) { derivations[i], parseErrs[i] = m.Parse(texts[i]) })
	meanings, errs := m.ComposeDerived(c, derivations)
	for i := range errs {
		errs[i] = cmp.Or(parseErrs[i], errs[i])
	}
	return meanings, errs
}

// ComposeDerived is [Model.ComposeAll] for texts that are read already, as by [grammar.FromTree].
func (m *Model) ComposeDerived(c Composer, derivations []*grammar.Derivation) ([]Meaning, []error) {
	phrases := make([]grammar.Phrase, len(derivations))
	for i, d := range derivations {
		if d != nil {
			phrases[i] = d.Phrase
		}
	}
	meanings, errs := m.EvaluateAll(c, phrases)
	for i := range meanings {
		meanings[i].derivation = derivations[i]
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
