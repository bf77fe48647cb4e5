package eval

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/eval/internal/stats"
	"github.com/discocat-go/discocat/internal/kernel"
	"github.com/discocat-go/discocat/internal/parallel"
)

// An outcome is what one composer made of a dataset.
type outcome struct {
	scores  []float64 // of each item: the similarity of A and B, or 0
	covered []bool    // of each item

	predictions []string   // of each item, in place of scores
	unknown     [][]string // of each item; nil if no model read the items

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
		if meanings[r.a[i]] == nil || meanings[r.b[i]] == nil {
			continue
		}
		ignored, ran := 0, map[grammar.Construction]bool{}
		for _, phrase := range r.phrasesOf(i) {
			if meaning := meanings[phrase]; meaning != nil {
				ignored += len(meaning.Ignored())
				for construction, here := range meaning.OwnRules() {
					ran[construction] = ran[construction] || here
				}
			}
		}
		o.ignoring += min(1, ignored)
		for construction, here := range ran {
			if o.rules[construction.String()] += 0; here {
				o.rules[construction.String()]++
				used = true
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
	o := &outcome{scores: make([]float64, len(r.a)), covered: make([]bool, len(r.a)), unknown: r.unknown}
	return o, parallel.ForErr(r.ctx, len(r.a), func(i int) error {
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

// directions returns the meanings as unit vectors, with zeros for those that are not covered.
func directions(meanings []*discocat.Meaning) ([][]float32, error) {
	units, dim := make([][]float32, len(meanings)), 0
	for i, meaning := range meanings {
		if meaning == nil {
			continue
		}
		if meaning.Space() != "N" || dim > 0 && dim != len(meaning.Vector()) {
			return nil, fmt.Errorf("%w: ranking needs a composer into N", discocat.ErrDifferentSpaces)
		}
		units[i], dim = meaning.Vector().Unit(), len(meaning.Vector())
	}
	zeros := make([]float32, max(dim, 1))
	for i := range units {
		if units[i] == nil {
			units[i] = zeros
		}
	}
	return units, nil
}

// rank calls judge with the cosines between each probe and all the candidates, which are phrases.
// They come from one matrix product for each block of probes. The candidates are its queries,
// whose results do not depend on their places, so equal vectors tie exactly.
func (r *reading) rank(meanings []*discocat.Meaning, probes, candidates []int, judge func(probe int, cosines []float32)) error {
	const block = 96
	units, err := directions(meanings)
	if err != nil {
		return err
	}
	vectors := func(phrases []int) (rows [][]float32) {
		for _, phrase := range phrases {
			rows = append(rows, units[phrase])
		}
		return rows
	}
	rows, queries := vectors(probes), vectors(candidates)
	return parallel.ForErr(r.ctx, (len(rows)+block-1)/block, func(b int) error {
		rows := rows[b*block : min((b+1)*block, len(rows))]
		products := kernel.Zeros(len(queries), len(rows))
		kernel.Dots(products, rows, queries)
		for i, cosines := range kernel.Transpose(products) {
			judge(b*block+i, cosines)
		}
		return nil
	})
}

// terms returns the distinct phrases A, in ascending order.
func (r *reading) terms() []int { return slices.Compact(slices.Sorted(slices.Values(r.a))) }

// rankTerms finds the rank of each definition's own term among all the terms. Ties count against it.
func (r *reading) rankTerms(o *outcome, meanings []*discocat.Meaning) error {
	terms := r.terms()
	right, reciprocal := make([]float64, len(r.a)), make([]float64, len(r.a))
	o.credits = map[Metric][]float64{Accuracy: right, MRR: reciprocal}
	return r.rank(meanings, r.b, terms, func(i int, cosines []float32) {
		if !o.covered[i] {
			return
		}
		own, _ := slices.BinarySearch(terms, r.a[i])
		rank := 0
		for _, cosine := range cosines {
			if cosine >= cosines[own] {
				rank++
			}
		}
		if reciprocal[i] = 1 / float64(rank); rank == 1 {
			right[i] = 1
		}
	})
}

// rankProperties finds each term's average precision over all the properties.
func (r *reading) rankProperties(o *outcome, meanings []*discocat.Meaning) error {
	terms := r.terms()
	precisions := make([]float64, len(terms))
	o.credits = map[Metric][]float64{MAP: precisions}
	return r.rank(meanings, terms, r.b, func(t int, cosines []float32) {
		if meanings[terms[t]] == nil {
			return
		}
		scores, own := make([]float64, len(r.b)), make([]bool, len(r.b))
		for i, cosine := range cosines {
			scores[i], own[i] = float64(cosine), r.a[i] == terms[t]
		}
		precisions[t] = stats.AveragePrecision(own, scores)
	})
}
