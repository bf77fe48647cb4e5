package eval

import (
	"fmt"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/internal/parallel"
)

// A reading is a dataset's distinct phrases as one model reads them. Text is
// parsed once, so every composer gets the same trees and skips the same words.
type reading struct {
	model   *discocat.Model
	phrases []Phrase
	trees   []grammar.Phrase // nil where the text has no reading
	a, b    []int            // each item's phrases
	foils   [][]int
}

func newReading(m *discocat.Model, d *Dataset) (*reading, error) {
	r := &reading{model: m}
	index := map[string]int{}
	add := func(p Phrase) int {
		key := p.key()
		i, seen := index[key]
		if !seen {
			i, index[key] = len(r.phrases), len(r.phrases)
			r.phrases = append(r.phrases, p)
		}
		return i
	}
	for _, item := range d.Items {
		r.a, r.b = append(r.a, add(item.A)), append(r.b, add(item.B))
		var foils []int
		for _, foil := range item.Foils {
			foils = append(foils, add(foil))
		}
		r.foils = append(r.foils, foils)
	}
	r.trees = make([]grammar.Phrase, len(r.phrases))
	parallel.For(len(r.phrases), func(i int) {
		if p := r.phrases[i]; p.Tree != nil {
			r.trees[i] = resolve(p.Tree, m)
		} else if derivation, err := m.Parse(p.Text); err == nil {
			r.trees[i] = derivation.Phrase
		}
	})
	return r, m.Err()
}

// resolve replaces each word that the model lacks by its lemma or its other spelling, if the
// model has that. An argument is a noun; a word alone may be anything.
func resolve(p grammar.Phrase, m *discocat.Model) grammar.Phrase {
	resolved, _ := grammar.Fold(p, func(s grammar.Step, args [3]grammar.Phrase) grammar.Phrase { // a malformed tree has no reading
		upos := s.Construction.Row().UPOS
		if s.Construction == grammar.Noun && !isWord(p) {
			upos = "NOUN"
		}
		s.Word.Lemma = m.Lemma(s.Word.Lemma, upos)
		return s.Phrase(args)
	})
	return resolved
}

// meanings returns the meaning of each phrase, or nil where it is not covered.
func (r *reading) meanings(c discocat.Composer) ([]*discocat.Meaning, error) {
	var trees []grammar.Phrase
	var places []int
	for i, tree := range r.trees {
		if tree != nil {
			trees, places = append(trees, tree), append(places, i)
		}
	}
	composed, errs := r.model.EvaluateAll(c, trees)
	meanings := make([]*discocat.Meaning, len(r.trees))
	for j, i := range places {
		if errs[j] == nil {
			meanings[i] = &composed[j]
		} else if !discocat.NotCovered(errs[j]) {
			return nil, fmt.Errorf("%q: %w", r.phrases[i].Text, errs[j])
		}
	}
	return meanings, nil
}
