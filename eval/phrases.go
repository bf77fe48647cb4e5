package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/internal/parallel"
)

// A reading is a dataset's distinct phrases as one model reads them. Text is
// parsed once, so every composer gets the same trees and skips the same words.
type reading struct {
	ctx     context.Context
	model   *discocat.Model
	phrases []Phrase
	trees   []grammar.Phrase // nil where the text has no reading
	a, b    []int            // each item's phrases
	foils   [][]int
	unknown [][]string // the words of each item that the model lacks
}

func newReading(ctx context.Context, m *discocat.Model, d *Dataset) (*reading, error) {
	r := &reading{ctx: ctx, model: m}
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
	unknown := make([][]string, len(r.phrases))
	err := parallel.ForErr(ctx, len(r.phrases), func(i int) error {
		r.trees[i], unknown[i] = r.phrases[i].read(m)
		return nil
	})
	r.unknown = make([][]string, len(d.Items))
	for i := range r.unknown {
		for _, phrase := range r.phrasesOf(i) {
			r.unknown[i] = append(r.unknown[i], unknown[phrase]...)
		}
		r.unknown[i] = slices.Compact(slices.Sorted(slices.Values(r.unknown[i])))
	}
	return r, cmp.Or(err, m.Err())
}

func (r *reading) phrasesOf(item int) []int {
	return append([]int{r.a[item], r.b[item]}, r.foils[item]...)
}

// read returns the phrase's tree, or nil if it has none, and the words that the model lacks,
// whatever a composer then makes of them.
func (p Phrase) read(m *discocat.Model) (tree grammar.Phrase, unknown []string) {
	if p.Tree != nil {
		tree = m.Lemmas(p.Tree)
	} else {
		derivation, err := m.Parse(p.Text)
		if empty, ok := errors.AsType[*grammar.NoContentError](err); ok {
			return nil, empty.Unknown
		}
		if err != nil {
			return nil, nil
		}
		if tree = derivation.Phrase; !derivation.Structured {
			return tree, derivation.Unknown
		}
	}
	for word := range grammar.Words(tree) {
		if _, known := m.Usage(word.Lemma); !known {
			unknown = append(unknown, word.Text)
		}
	}
	return tree, unknown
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
	meanings := make([]*discocat.Meaning, len(r.trees))
	for start := 0; start < len(trees) && r.ctx.Err() == nil; start += batchSize {
		composed, errs := r.model.EvaluateAll(c, trees[start:min(start+batchSize, len(trees))])
		for j, err := range errs {
			if i := places[start+j]; err == nil {
				meanings[i] = &composed[j]
			} else if !discocat.NotCovered(err) {
				return nil, fmt.Errorf("%q: %w", r.phrases[i].Text, err)
			}
		}
	}
	return meanings, r.ctx.Err()
}

// batchSize is how many phrases are composed between two looks at the context.
const batchSize = 1024
