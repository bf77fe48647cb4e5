package bilinear

import (
	"math"
	"math/rand/v2"
	"testing"
)

// loss is what a gradient is of, for the corruptions that it drew.
func loss(t *trainer, b batch, g *gradient) (sum float64) {
	n, d := len(b.examples), t.Dimensions
	score := func(s, predicate, o uint32) (sum float64) {
		for cell, v := range t.matrices.values[predicate] {
			sum += float64(t.words.values[s][cell/d] * v * t.words.values[o][cell%d])
		}
		return sum
	}
	softplus := func(x float64) float64 { return math.Log1p(math.Exp(x)) }
	for _, e := range b.examples {
		own := (2 + predicateWeight) * softplus(-score(e.Left, e.Predicate, e.Right))
		for _, other := range g.matrixIDs[1:] {
			own += wrongWeight * predicateWeight / wrongPredicates * softplus(score(e.Left, other, e.Right))
		}
		for k := range wrongWords {
			left, right := g.wordIDs[2*n+k], g.wordIDs[2*n+wrongWords+k]
			own += wrongWeight / wrongWords * (softplus(score(left, e.Predicate, e.Right)) + softplus(score(e.Left, e.Predicate, right)))
		}
		sum += float64(e.Weight) * own
	}
	return sum
}

func TestGradientEqualsFiniteDifferences(t *testing.T) {
	tr := newTrainer(Problem{
		Words: make([][]float32, 4), Predicates: make([][]float32, 2), Dimensions: 3,
		Families: [][]Example{{{0, 0, 1, 1}, {0, 2, 3, 2}, {0, 1, 1, 0.5}, {1, 3, 0, 1}}},
	})
	random := rand.New(rand.NewPCG(1, 0))
	for _, row := range append(tr.words.values, tr.matrices.values...) {
		for i := range row {
			row[i] = float32(random.NormFloat64()) / 2
		}
	}
	var g gradient
	b := batch{&tr.families[0], tr.families[0].runs[0], 1}
	g.compute(tr, b)
	check := func(values [][]float32, ids []uint32, gradients [][]float32) {
		for id, row := range values {
			for i, cell := range row {
				var got float64
				for at, touched := range ids {
					if int(touched) == id {
						got += float64(gradients[at][i])
					}
				}
				const h = 1.0 / 128
				row[i] = cell + h
				above := loss(tr, b, &g)
				row[i] = cell - h
				want := (above - loss(tr, b, &g)) / (2 * h)
				if row[i] = cell; math.Abs(got-want) > 2e-3 {
					t.Errorf("row %d, cell %d: the gradient is %g, but the difference gives %g", id, i, got, want)
				}
			}
		}
	}
	check(tr.words.values, g.wordIDs, g.words)
	check(tr.matrices.values, g.matrixIDs, g.matrices)
}
