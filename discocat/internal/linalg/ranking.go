package linalg

import (
	"cmp"
	"math"
	"slices"
)

// A Match is something numbered, with its score.
type Match struct {
	ID    uint32
	Score float64
}

// A Ranking keeps the K best matches; ties go to the lower id, in any order of offers.
type Ranking struct {
	K       int
	matches []Match
	full    bool // the first K matches are the best of all that came before them
}

// Offer enters a match.
func (r *Ranking) Offer(id uint32, score float64) {
	if r.K < 1 || math.IsNaN(score) || score < r.Floor() {
		return
	}
	if r.matches = append(r.matches, Match{id, score}); len(r.matches)/2 >= r.K {
		r.matches, r.full = r.Sorted(), true
	}
}

// Sorted returns the best matches, the best first.
func (r *Ranking) Sorted() []Match {
	slices.SortFunc(r.matches, func(a, b Match) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.ID, b.ID)) })
	return r.matches[:max(0, min(r.K, len(r.matches)))]
}

// OfferAll enters several matches.
func (r *Ranking) OfferAll(matches []Match) {
	for _, m := range matches {
		r.Offer(m.ID, m.Score)
	}
}

// Floor is a score that K matches are known to reach.
func (r *Ranking) Floor() float64 {
	if !r.full {
		return math.Inf(-1)
	}
	return r.matches[r.K-1].Score
}
