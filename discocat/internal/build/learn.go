package build

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/tphakala/simd/f32"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/discocat/internal/modelfile"
	"github.com/discocat-go/discocat/internal/bilinear"
)

const (
	maxPrepositions = 64

	// maxExamples bounds each construction's examples, and so time and memory.
	maxExamples = 4 << 20

	// learnedShare is the typical length of a word's learned dimensions, against that of its others.
	learnedShare = 0.3
)

// learn trains matrices for verbs and prepositions together with new dimensions of the
// word vectors, on which they act.
func (b *builder) learn(ctx context.Context, vectors [][]float32) ([][]float32, error) {
	verbs, errVerbs := b.commonestHeads(b.tripleRelations(), b.MaxMatrices)
	prepositions, err := b.commonestHeads([]corpus.Relation{corpus.Preposition}, maxPrepositions)
	side, heads := b.LearnedDimensions, slices.Concat(verbs, prepositions)
	needed := 8*side*side*len(heads) + 12*(len(vectors[0])+side)*len(vectors)
	if err = cmp.Or(errVerbs, err, b.checkMemory(int64(needed), "learning")); err != nil {
		return nil, err
	}
	problem := bilinear.Problem{
		Dimensions: side, Epochs: b.Epochs, Rate: b.Rate, Seed: b.Seed,
		Progress: func(done, total int) { b.report("learning", done, total) },
	}
	problem.Words, problem.Predicates = b.features(vectors, heads)
	for _, relations := range [][]corpus.Relation{b.tripleRelations(), {corpus.VerbPhrase}, {corpus.Intransitive}, {corpus.Preposition}} {
		predicates, first := verbs, 0
		if relations[0] == corpus.Preposition {
			predicates, first = prepositions, len(verbs)
		}
		examples, err := b.examples(relations, predicates, first)
		if err != nil {
			return nil, err
		}
		problem.Families = append(problem.Families, examples)
	}
	solution, err := bilinear.Train(ctx, problem)
	if err != nil {
		return nil, err
	}

	common := min(len(vectors), 10000)
	scale := float32(learnedShare * cmp.Or(meanNorm(vectors[:common]), 1) / cmp.Or(meanNorm(solution.Words[:common]), 1))
	for id, learned := range solution.Words {
		f32.Scale(learned, learned, scale)
		vectors[id] = slices.Concat(vectors[id], learned)
	}
	for _, matrix := range solution.Matrices { // so that sᵀVo stays as it was trained
		f32.Scale(matrix, matrix, 1/(scale*scale))
	}
	b.writeMatrices(corpus.Transitive, verbs, solution.Matrices[:len(verbs)], side)
	b.writeMatrices(corpus.Preposition, prepositions, solution.Matrices[len(verbs):], side)
	return vectors, nil
}

// features returns the unit vectors of all words, and of some heads. A particle verb has
// its verb's, and any other head without a vector has zeros.
func (b *builder) features(vectors [][]float32, heads []uint32) (words, predicates [][]float32) {
	words = vectors
	if !b.Weighting.Normalise {
		words = make([][]float32, len(vectors))
		for id, v := range vectors {
			words[id] = linalg.Unit(v)
		}
	}
	byWord := map[string][]float32{}
	for id, v := range words {
		byWord[b.words.word(uint32(id))] = v
	}
	for _, id := range heads {
		word := b.words.word(id)
		verb, _, _ := strings.Cut(word, "_")
		for _, v := range [][]float32{byWord[word], byWord[verb], make([]float32, len(words[0]))} {
			if v != nil {
				predicates = append(predicates, v)
				break
			}
		}
	}
	return words, predicates
}

// examples returns the tuples of some heads, which are numbered from first. When there are
// too many, the rarest are left out.
func (b *builder) examples(relations []corpus.Relation, heads []uint32, first int) ([]bilinear.Example, error) {
	var examples []bilinear.Example
	least := uint32(1)
	if relations[0] == corpus.Preposition && b.info.Words > 1e7 {
		least = 2 // they would outnumber the verbs' examples
	}
	for _, r := range relations {
		err := b.words.eachTuple(r, func(t corpus.Tuple) {
			at, found := slices.BinarySearch(heads, t.Words[0])
			if !found || t.Count < least {
				return
			}
			e := bilinear.Example{Predicate: uint32(first + at), Left: t.Words[1], Right: t.Words[2], Weight: float32(t.Count)}
			switch r {
			case corpus.VerbPhrase:
				e.Left, e.Right = bilinear.Missing, t.Words[1]
			case corpus.Intransitive:
				e.Right = bilinear.Missing
			}
			for examples = append(examples, e); len(examples) > maxExamples; least++ {
				examples = slices.DeleteFunc(examples, func(e bilinear.Example) bool { return e.Weight <= float32(least) })
			}
		})
		if err != nil {
			return nil, err
		}
	}
	for i := range examples {
		examples[i].Weight = modelfile.PairWeight(uint32(examples[i].Weight), b.LogPairs)
	}
	return examples, nil
}
