// Package bilinear learns word vectors together with a matrix for each predicate, so
// that sᵀ V o is high for the triples of a corpus and low for corrupted ones
// (Hashimoto and Tsuruoka 2015).
//
// A step takes a fixed number of batches. Their gradients are computed in parallel from
// the same parameters and applied in order, so the result is the same on any number of
// cores.
package bilinear

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"github.com/tphakala/simd/f32"

	"github.com/discocat-go/discocat/internal/parallel"
)

// Missing stands for the argument that a verb phrase or intransitive clause lacks.
const Missing = math.MaxUint32

// An Example is a predicate with its two arguments.
type Example struct {
	Predicate, Left, Right uint32
	Weight                 float32
}

// A Problem is what to learn from.
type Problem struct {
	// Words and Predicates describe each by a vector from elsewhere. What is rarely
	// seen is drawn toward what its vector predicts.
	Words, Predicates [][]float32

	// Families are sets of examples of one construction. An example is corrupted with
	// the words and predicates of its own family.
	Families [][]Example

	Dimensions, Epochs int
	Rate               float64
	Seed               uint64
	Progress           func(done, total int)
}

// A Solution has a vector for each word, and each predicate's matrix, row by row.
type Solution struct {
	Words, Matrices [][]float32
}

const (
	batchSize     = 48
	batchesInStep = 16

	// A batch is corrupted with so many words in each place, and so many predicates.
	wrongWords, wrongPredicates = 12, 4
	// The weights, against the true example's in each contrast, of the corrupted ones;
	// and of the contrast of predicates against that of words.
	wrongWeight, predicateWeight = 0.45, 3

	matrixRate = 0.6 // times the words' rate

	// The evidence at which a row is trusted as much as the prediction from its vector.
	wordPrior, matrixPrior = 200, 600
)

type trainer struct {
	Problem
	words, matrices parameters
	families        []family
}

// Train solves the problem by AdaGrad.
func Train(ctx context.Context, p Problem) (Solution, error) {
	t := newTrainer(p)
	random := rand.New(rand.NewPCG(p.Seed, 1))
	var gradients [batchesInStep]gradient
	for epoch := range p.Epochs {
		batches := t.shuffledBatches(random)
		for first := 0; first < len(batches); first += batchesInStep {
			if first%(256*batchesInStep) == 0 {
				if err := ctx.Err(); err != nil {
					return Solution{}, err
				}
				p.Progress(100*epoch+100*first/len(batches), 100*p.Epochs)
			}
			step := batches[first:min(len(batches), first+batchesInStep)]
			parallel.For(len(step), func(i int) { gradients[i].compute(t, step[i]) })
			t.apply(gradients[:len(step)])
		}
		if err := cmp.Or(t.words.shrink(p.Words, wordPrior), t.matrices.shrink(p.Predicates, matrixPrior)); err != nil {
			return Solution{}, err
		}
	}
	p.Progress(100*p.Epochs, 100*p.Epochs)
	return Solution{t.words.values[:len(p.Words)], t.matrices.values}, nil
}

// newTrainer starts each word at its vector's leading dimensions, and the matrices at zero.
// The row after the words is that of [Missing].
func newTrainer(p Problem) *trainer {
	d := p.Dimensions
	t := &trainer{Problem: p, words: newParameters(len(p.Words)+1, d, p.Rate), matrices: newParameters(len(p.Predicates), d*d, p.Rate*matrixRate)}
	random := rand.New(rand.NewPCG(p.Seed, 0))
	for w, vector := range t.words.values {
		for j := range vector {
			vector[j] = 0.1 * float32(random.NormFloat64()/math.Sqrt(float64(d)))
		}
		if w < len(p.Words) {
			prior := p.Words[w][:min(d, len(p.Words[w]))]
			if norm := math.Sqrt(float64(f32.DotProduct(prior, prior))); norm > 0 {
				f32.AddScaled(vector[:len(prior)], float32(1/norm), prior)
			}
		} else {
			vector[0] = 1
		}
	}
	for _, examples := range p.Families {
		if len(examples) > 0 {
			t.families = append(t.families, t.newFamily(examples))
		}
	}
	return t
}

// apply moves the parameters against the gradients. Each part of the work owns some
// of the rows, and takes their gradients in order.
func (t *trainer) apply(gradients []gradient) {
	const parts = 4
	parallel.For(parts, func(part int) {
		for i := range gradients {
			g := &gradients[i]
			for j, id := range g.wordIDs {
				if id/4%parts == uint32(part) {
					t.words.descend(id, g.words[j])
				}
			}
			for j, id := range g.matrixIDs {
				if id%parts == uint32(part) {
					t.matrices.descend(id, g.matrices[j])
				}
			}
		}
	})
}
