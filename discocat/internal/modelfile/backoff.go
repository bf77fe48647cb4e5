package modelfile

import (
	"math"

	"github.com/tphakala/simd/f32"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/internal/kernel"
)

// lenders is how many similar verbs a rare one borrows from.
const lenders = 8

// lendersTo returns the verbs that a rare verb borrows from, with shares that add up
// to 1. A word that is never a verb has none.
func (f *File) lendersTo(r corpus.Relation, id uint32) []linalg.Match {
	if usage := f.Usage(id); r != corpus.Transitive || f.BackOff == 0 || usage.Verb+usage.Transitive == 0 {
		return nil
	}
	const sharpness = 10
	nearest := f.NearestIn(r, f.Word(id), lenders, f.BackOff)
	var total float64
	for i := range nearest {
		nearest[i].Score = math.Exp(sharpness * nearest[i].Score)
		total += nearest[i].Score
	}
	for i := range nearest {
		nearest[i].Score /= total
	}
	return nearest
}

// LacksMatrix reports whether a relation's matrices were fitted, and a word got none, then or later. To
// tell that is far quicker than to borrow one.
func (f *File) LacksMatrix(r corpus.Relation, id uint32) bool {
	t := &f.relations[r]
	if _, fitted := t.fitted.place(id); fitted || t.fitted.len() == 0 {
		return false
	}
	first, end := spanOf(t.own.index, id)
	return first == end && f.Trained(r.String(), f.Word(id)) == nil
}

// borrowMatrix returns the weighted mean of similar verbs' fitted matrices, or nil.
func (f *File) borrowMatrix(r corpus.Relation, id uint32) (mean [][]float32) {
	for _, lender := range f.lendersTo(r, id) {
		block := f.relations[r].fitted.of(lender.ID)
		if mean == nil {
			mean = kernel.Zeros(len(block), len(block))
		}
		for i := range block {
			f32.AddScaled(mean[i], float32(lender.Score), block[i])
		}
	}
	return mean
}

// borrowTerms makes up a rare verb's occurrences to the threshold with those of
// similar verbs.
func (f *File) borrowTerms(r corpus.Relation, id uint32, own Terms) Terms {
	missing := f.BackOff - f.Usage(id).Transitive
	if missing <= 0 || own.Words == nil {
		return own
	}
	for _, lender := range f.lendersTo(r, id) {
		lent := f.Seen(r, lender.ID)
		scale := float32(float64(missing)*lender.Score) / f32.Sum(lent.Weights)
		for place, words := range lent.Words {
			own.Words[place] = append(own.Words[place], words...)
		}
		for _, weight := range lent.Weights {
			own.Weights = append(own.Weights, scale*weight)
		}
	}
	return own
}

// NearestIn ranks, by similarity to a lemma, the other words that the corpus has in a relation,
// with at least the given number of triples.
func (f *File) NearestIn(r corpus.Relation, lemma string, k, triples int) []linalg.Match {
	vector, known := f.VectorID(lemma)
	if !known {
		return nil
	}
	query, best := linalg.Unit(f.Row(vector).Dense(f.Dim)), linalg.Ranking{K: k}
	self, _ := f.ID(lemma)
	for _, id := range f.relations[r].heads() {
		if id != self && int(id) < f.Vocabulary && f.Usage(id).Transitive >= triples {
			best.Offer(id, f.Row(id).Cosine(query))
		}
	}
	return best.Sorted()
}
