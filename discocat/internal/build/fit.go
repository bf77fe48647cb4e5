package build

import (
	"cmp"
	"context"
	"slices"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/internal/store"
)

// fitTensors writes the matrices that are fitted rather than summed, and returns the
// word vectors that go with them.
func (b *builder) fitTensors(ctx context.Context, vectors [][]float32) ([][]float32, error) {
	switch {
	case b.Ridge:
		return vectors, b.regress(ctx, vectors)
	case b.Learned:
		return b.learn(ctx, vectors)
	}
	return vectors, nil
}

// commonestHeads returns, ascending, up to most of the words that head some relations
// most often; 0 is no limit.
func (b *builder) commonestHeads(relations []corpus.Relation, most int) ([]uint32, error) {
	occurrences := map[uint32]int{}
	for _, r := range relations {
		if err := b.words.eachTuple(r, func(t corpus.Tuple) { occurrences[t.Words[0]] += int(t.Count) }); err != nil {
			return nil, err
		}
	}
	commonest := linalg.Ranking{K: cmp.Or(most, len(occurrences))}
	for id, n := range occurrences {
		commonest.Offer(id, float64(n))
	}
	var ids []uint32
	for _, top := range commonest.Sorted() {
		ids = append(ids, top.ID)
	}
	slices.Sort(ids)
	return ids, nil
}

// writeMatrices stores a matrix, row by row, for each of some words in a relation.
func (b *builder) writeMatrices(r corpus.Relation, ids []uint32, matrices [][]float32, side int) {
	if len(ids) == 0 {
		return
	}
	cells := spoolOf[float32](b)
	Round(matrices, b.Precision)
	for _, matrix := range matrices {
		cells.Append(matrix...)
	}
	store.Put(b.w, r.String()+".trained", ids)
	cells.Put(b.w, r.String()+".matrices", len(ids), side, side)
}
