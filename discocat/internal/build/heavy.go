package build

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"

	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/discocat/internal/modelfile"
	"github.com/discocat-go/discocat/internal/kernel"
	"github.com/discocat-go/discocat/internal/store"
)

// A product with a matrix that is kept as its pairs reads the vectors of all their words. So a
// large model also stores the few heaviest as d × d cells, within these bounds.
const (
	heavyPairs   = 1 << 16 // the fewest that make a matrix heavy
	heavyDim     = 1 << 11 // the largest d: a matrix is built in memory, even under the lowest limit
	bytesPerWord = 2.5     // of the corpus, so that the cost keeps in step with the rest of the build
	heavyBytes   = 256 << 20
)

// A span is an entry of a table's index: a word, its first tuple and the end.
type span = [3]uint64

// heaviest returns, for each table, the entries whose matrices are stored, by word.
func (b *builder) heaviest(tables []tupleTable) [][]span {
	type matrix struct {
		table int
		span
	}
	pairs := func(s span) uint64 { return s[2] - s[1] }
	var heavy []matrix
	for i, t := range tables {
		// With implied triples, a verb's pairs are in two tables.
		if t.relation.Arity() != 3 || b.Implied && slices.Contains(b.tripleRelations(), t.relation) {
			continue
		}
		for _, entry := range t.index {
			if pairs(entry) >= heavyPairs {
				heavy = append(heavy, matrix{i, entry})
			}
		}
	}
	slices.SortStableFunc(heavy, func(a, b matrix) int { return cmp.Compare(pairs(b.span), pairs(a.span)) })
	room := int(min(heavyBytes, bytesPerWord*float64(b.info.Words))) / (4 * b.info.Dim * b.info.Dim)
	heavy = heavy[:min(room, len(heavy))]
	slices.SortFunc(heavy, func(a, b matrix) int { return cmp.Compare(a.span[0], b.span[0]) })
	chosen := make([][]span, len(tables))
	for _, m := range heavy {
		chosen[m.table] = append(chosen[m.table], m.span)
	}
	return chosen
}

// writeHeaviest stores the sums of the heaviest matrices. A pruned model is meant to be small, and has none.
func (b *builder) writeHeaviest(ctx context.Context, tables []tupleTable) error {
	if b.counted == nil || b.info.Pruned || b.info.Dim > heavyDim {
		return nil
	}
	vectors := sync.OnceValue(func() linalg.Adder {
		runtime.GC() // so that they take the memory that counting has left
		return b.vectors()
	})
	for i, entries := range b.heaviest(tables) {
		if len(entries) > 0 {
			if err := b.writeSums(ctx, tables[i], entries, vectors()); err != nil {
				return err
			}
		}
	}
	return b.counted.err()
}

func (b *builder) writeSums(ctx context.Context, t tupleTable, entries []span, vectors linalg.Adder) error {
	const batch = 1 << 16 // pairs in memory
	var words []uint32
	matrix, cells := kernel.Zeros(b.info.Dim, b.info.Dim), spoolOf[float32](b)
	defer cells.Close()
	for _, entry := range entries {
		for first, end := int(entry[1]), int(entry[2]); first < end; first += batch {
			n := min(batch, end-first)
			tuples, lefts, rights, weights := make([]uint32, 3*n), make([]uint32, n), make([]uint32, n), make([]float32, n)
			t.tuples.Read(tuples, 3*first)
			if err := cmp.Or(t.tuples.Err(), ctx.Err()); err != nil {
				return err
			}
			for i := range n {
				lefts[i], rights[i], weights[i] = tuples[3*i], tuples[3*i+1], modelfile.PairWeight(tuples[3*i+2], b.LogPairs)
			}
			linalg.AddOuter(matrix, weights, lefts, rights, vectors, vectors)
		}
		for _, row := range matrix {
			cells.Append(row...)
			clear(row)
		}
		words = append(words, uint32(entry[0]))
	}
	store.Put(b.w, t.relation.String()+".summed", words)
	cells.Put(b.w, t.relation.String()+".sums", len(words), b.info.Dim, b.info.Dim)
	return nil
}
