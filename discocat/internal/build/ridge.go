package build

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/discocat/internal/modelfile"
	"github.com/discocat-go/discocat/internal/factor"
	"github.com/discocat-go/discocat/internal/kernel"
	"github.com/discocat-go/discocat/internal/parallel"
)

const (
	ridgeCells     = 1 << 27 // in all the matrices: 512 MB
	phrasesPerVerb = 400     // its commonest objects
	objectReach    = 3       // how many words after its verb an object is looked for
	phraseWindow   = 5       // words on each side of it, if the space has no window
	commonContext  = 4e-4    // the probability at which a word near it counts half
)

// An observedPhrase is "verb object", with the words around its occurrences in the text.
type observedPhrase struct {
	object      uint32
	occurrences uint32
	contexts    []uint32
}

// regress fits each verb's matrix so that V o is near the observed vector of the phrase
// "verb object": it minimises Σ w ‖V o − p‖² + λ ‖V‖².
func (b *builder) regress(ctx context.Context, vectors [][]float32) error {
	d := len(vectors[0])
	verbs, err := b.commonestHeads(b.tripleRelations(), min(cmp.Or(b.MaxMatrices, math.MaxInt), max(1, ridgeCells/(d*d))))
	if err != nil {
		return err
	}
	if err := b.checkMemory(int64(8*d*d*len(verbs)), "a regression"); err != nil {
		return err
	}
	phrases, err := b.observePhrases(ctx, verbs)
	if err != nil {
		return err
	}
	contexts := b.contextVectors(vectors)
	matrices := make([][]float32, len(verbs))
	b.report("regression", 0, 1)
	err = parallel.ForErr(ctx, len(verbs), func(v int) error {
		var (
			objects, observed [][]float32
			weights           []float32
		)
		for _, p := range phrases[v] {
			if len(p.contexts) == 0 {
				continue
			}
			slices.Sort(p.contexts) // so that the sum does not depend on the inputs' order
			sum := make([]float32, d)
			for _, word := range p.contexts {
				f32.Add(sum, sum, contexts[word])
			}
			objects, observed = append(objects, vectors[p.object]), append(observed, linalg.Normalise(sum))
			weights = append(weights, modelfile.PairWeight(p.occurrences, b.LogPairs))
		}
		if len(objects) == 0 {
			return nil
		}
		fit, err := factor.Ridge(objects, observed, weights, b.Penalty)
		if err == nil {
			matrices[v] = slices.Concat(kernel.Transpose(fit)...)
		}
		return err
	})
	if err != nil {
		return err
	}
	var fitted []uint32
	for v, matrix := range matrices {
		if matrix != nil {
			fitted = append(fitted, verbs[v])
		}
	}
	b.writeMatrices(corpus.Transitive, fitted, slices.DeleteFunc(matrices, func(m []float32) bool { return m == nil }), d)
	b.report("regression", 1, 1)
	return nil
}

// contextVectors returns what each word adds to the vector of a phrase near it: its own
// vector, less the corpus's mean, and weighted down if the word is common.
func (b *builder) contextVectors(vectors [][]float32) [][]float32 {
	mean, weights := make([]float32, len(vectors[0])), make([]float64, len(vectors))
	var total float64
	for id, v := range vectors {
		frequency, _ := b.words.usage(uint32(id))
		weights[id] = commonContext / (commonContext + float64(frequency)/float64(b.info.Words))
		f32.AddScaled(mean, float32(weights[id]*float64(frequency)), v)
		total += weights[id] * float64(frequency)
	}
	f32.Scale(mean, mean, float32(-1/max(total, 1)))
	contexts := kernel.Zeros(len(vectors), len(mean))
	for id, v := range vectors {
		f32.Add(contexts[id], mean, v)
		f32.Scale(contexts[id], contexts[id], float32(weights[id]))
	}
	return contexts
}

// observePhrases finds, in the text, each verb followed closely by one of its objects.
func (b *builder) observePhrases(ctx context.Context, verbs []uint32) ([][]observedPhrase, error) {
	counts, ok := b.words.source.(*corpus.Counts)
	if !ok {
		return nil, errors.New("ridge regression needs a corpus, in which to observe phrases")
	}
	objects := slices.Repeat([]linalg.Ranking{{K: phrasesPerVerb}}, len(verbs))
	err := b.words.eachTuple(corpus.VerbPhrase, func(t corpus.Tuple) {
		if v, found := slices.BinarySearch(verbs, t.Words[0]); found {
			objects[v].Offer(t.Words[1], float64(t.Count))
		}
	})
	if err != nil {
		return nil, err
	}
	phrases, byVerb := make([][]observedPhrase, len(verbs)), make([]map[uint32]*observedPhrase, b.words.len())
	for v, verb := range verbs {
		tops := objects[v].Sorted()
		phrases[v], byVerb[verb] = make([]observedPhrase, len(tops)), map[uint32]*observedPhrase{}
		for i, top := range tops {
			phrases[v][i].object, byVerb[verb][top.ID] = top.ID, &phrases[v][i]
		}
	}
	window := cmp.Or(b.Window, phraseWindow)
	for words, err := range counts.Sentences() {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		for i, word := range words {
			words[i] = b.words.id(word)
		}
		for i, verb := range words {
			for j := i + 1; verb != absent && byVerb[verb] != nil && j < min(len(words), i+1+objectReach); j++ {
				if p := byVerb[verb][words[j]]; p != nil {
					p.observe(words[max(0, i-window):min(len(words), j+1+window)], verb, b.words.vectors)
					break
				}
			}
		}
	}
	return phrases, nil
}

func (p *observedPhrase) observe(window []uint32, verb uint32, vectors int) {
	p.occurrences++
	for _, word := range window {
		if word != verb && word != p.object && int(word) < vectors {
			p.contexts = append(p.contexts, word)
		}
	}
}
