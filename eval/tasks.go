package eval

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/eval/internal/stats"
	"github.com/discocat-go/discocat/internal/parallel"
)

// An outcome is what one composer made of a dataset.
type outcome struct {
	scores  []float64 // of each item: the similarity of A and B, or 0
	covered []bool    // of each item

	predictions []string // of each item, in place of scores

	// credits holds, for each metric that is a mean, what it is the mean of: a
	// value for each item or, in retrieval, for each term.
	credits map[Metric][]float64

	ignoring int // see [Result]
	rules    map[string]int
}

func (r *reading) outcome(task Task, c discocat.Composer) (*outcome, error) {
	if c == nil {
		return r.plausibilities(task)
	}
	meanings, err := r.meanings(c)
	if err != nil {
		return nil, err
	}
	o, err := r.each(func(i int) (float64, error) { return similarity(meanings[r.a[i]], meanings[r.b[i]]) })
	if err == nil {
		err = r.account(o, meanings)
	}
	if err != nil {
		return nil, err
	}
	switch task {
	case WordOrder:
		err = r.judgeOrder(o, meanings)
	case Definition:
		err = r.rankTerms(o, meanings)
	case Retrieval:
		err = r.rankProperties(o, meanings)
	}
	return o, err
}

// account counts the items in which words were ignored, and those that used a user's rules.
// If none did, the score would be that of another composer.
func (r *reading) account(o *outcome, meanings []*discocat.Meaning) error {
	used := false
	o.rules = map[string]int{}
	for i := range r.a {
		if a, b := meanings[r.a[i]], meanings[r.b[i]]; a != nil && b != nil {
			o.ignoring += min(1, len(a.Ignored())+len(b.Ignored()))
			for construction, inA := range a.OwnRules() {
				if o.rules[construction.String()] += 0; inA || b.OwnRules()[construction] {
					o.rules[construction.String()]++
					used = true
				}
			}
		}
	}
	if len(o.rules) > 0 && !used {
		return fmt.Errorf("%w: no item has the construction %s", ErrRuleUnused, strings.Join(slices.Sorted(maps.Keys(o.rules)), " or "))
	}
	return nil
}

// ErrRuleUnused is the cause when a dataset never calls a composer's own rules.
var ErrRuleUnused = errors.New("its own rules are never called, so they cannot be scored")

// each scores every item on all cores.
func (r *reading) each(score func(item int) (float64, error)) (*outcome, error) {
	o := &outcome{scores: make([]float64, len(r.a)), covered: make([]bool, len(r.a))}
	return o, parallel.ForErr(context.Background(), len(r.a), func(i int) error {
		value, err := score(i)
		if o.covered[i] = err == nil; err == nil {
			o.scores[i] = value
		} else if !discocat.NotCovered(err) {
			return fmt.Errorf("%q and %q: %w", r.phrases[r.a[i]].Text, r.phrases[r.b[i]].Text, err)
		}
		return nil
	})
}

// similarity is [discocat.Similarity] for meanings that may not be covered.
func similarity(a, b *discocat.Meaning) (float64, error) {
	if a == nil || b == nil {
		return 0, discocat.ErrZeroVector
	}
	return discocat.Similarity(*a, *b)
}

func (r *reading) plausibilities(task Task) (*outcome, error) {
	if task != Disambiguation || slices.ContainsFunc(r.b, func(b int) bool { return !isTriple(r.trees[b]) }) {
		return nil, errors.New("this baseline is for the disambiguation of verbs in triples, as in gs2011")
	}
	return r.each(func(i int) (float64, error) {
		c := r.trees[r.b[i]].(grammar.Clause)
		return r.model.Plausibility(grammar.Head(c.Subject).Lemma, c.Verb.Lemma, grammar.Head(c.Object).Lemma)
	})
}

// judgeOrder credits an item whose paraphrase is strictly nearer than all its foils.
func (r *reading) judgeOrder(o *outcome, meanings []*discocat.Meaning) error {
	foils, err := r.each(func(i int) (float64, error) {
		nearest := math.Inf(-1)
		for _, foil := range r.foils[i] {
			score, err := similarity(meanings[r.a[i]], meanings[foil])
			if err != nil {
				return 0, err
			}
			nearest = max(nearest, score)
		}
		return nearest, nil
	})
	if err != nil {
		return err
	}
	right := make([]float64, len(o.scores))
	for i, score := range o.scores {
		if o.covered[i] = o.covered[i] && foils.covered[i]; o.covered[i] && score > foils.scores[i] {
			right[i] = 1
		}
	}
	o.credits = map[Metric][]float64{Accuracy: right}
	return nil
}

// directions returns the meanings as unit vectors, so that ranking costs one
// inner product for each pair.
func directions(meanings []*discocat.Meaning) ([]discocat.Vector, error) {
	units := make([]discocat.Vector, len(meanings))
	for i, meaning := range meanings {
		if meaning != nil {
			if meaning.Space() != "N" {
				return nil, fmt.Errorf("%w: ranking needs a composer into N", discocat.ErrDifferentSpaces)
			}
			units[i] = meaning.Vector().Unit()
		}
	}
	return units, nil
}

// cosine is the inner product of two directions, and 0 if either is missing.
func cosine(a, b discocat.Vector) float64 {
	if a == nil || b == nil {
		return 0
	}
	return a.Dot(b)
}

// terms returns the distinct phrases A.
func (r *reading) terms() []int { return slices.Compact(slices.Sorted(slices.Values(r.a))) }

// rankTerms finds the rank of each definition's own term among all the terms. Ties count against it.
func (r *reading) rankTerms(o *outcome, meanings []*discocat.Meaning) error {
	units, err := directions(meanings)
	if err != nil {
		return err
	}
	terms := r.terms()
	right, reciprocal := make([]float64, len(r.a)), make([]float64, len(r.a))
	parallel.For(len(r.a), func(i int) {
		if !o.covered[i] {
			return
		}
		definition := units[r.b[i]]
		own, rank := cosine(units[r.a[i]], definition), 0
		for _, term := range terms {
			if cosine(units[term], definition) >= own {
				rank++
			}
		}
		if reciprocal[i] = 1 / float64(rank); rank == 1 {
			right[i] = 1
		}
	})
	o.credits = map[Metric][]float64{Accuracy: right, MRR: reciprocal}
	return nil
}

// rankProperties finds each term's average precision over all the properties.
func (r *reading) rankProperties(o *outcome, meanings []*discocat.Meaning) error {
	units, err := directions(meanings)
	if err != nil {
		return err
	}
	terms := r.terms()
	precisions := make([]float64, len(terms))
	parallel.For(len(terms), func(t int) {
		if units[terms[t]] == nil {
			return
		}
		scores, own := make([]float64, len(r.b)), make([]bool, len(r.b))
		for i, b := range r.b {
			scores[i], own[i] = cosine(units[terms[t]], units[b]), r.a[i] == terms[t]
		}
		precisions[t] = stats.AveragePrecision(own, scores)
	})
	o.credits = map[Metric][]float64{MAP: precisions}
	return nil
}
