package build

import (
	"context"
	"errors"

	"github.com/discocat-go/discocat/corpus"
)

// contexts are the columns of the co-occurrence matrix: words in a window, and then
// dependencies.
type contexts struct {
	counts      *corpus.Counts
	window      corpus.Window
	names       []string
	frequencies []uint64
	totals      []uint64   // Σₜ n(t, c), known after eachRow
	dependents  [][]uint64 // by target word: column<<32 | count, ascending
}

func chooseContexts(counts *corpus.Counts, words *inventory, s Options) (*contexts, error) {
	stop := map[string]bool{}
	for _, word := range s.StopWords {
		stop[corpus.Normalise(word)] = true
	}
	c := &contexts{counts: counts, window: corpus.Window{Size: s.Window, Targets: words.vectors, MemoryLimit: s.MemoryLimit}}
	if s.SVD || s.NMF { // which needs the other half
		c.window.MemoryLimit = max(corpus.MinMemoryLimit, s.memoryLimit()/2)
	}
	for id, lemmas := uint32(0), counts.Summary().Lemmas; int(id) < lemmas && len(c.names) < s.Basis; id++ {
		if word := counts.Word(id); !stop[word] {
			c.window.Contexts = append(c.window.Contexts, id)
			c.names, c.frequencies = append(c.names, word), append(c.frequencies, counts.Frequency(id))
		}
	}
	if len(c.names) == 0 {
		return nil, errors.New("every word of the corpus is a stop word")
	}
	if s.Dependencies == 0 {
		return c, nil
	}
	return c, c.addDependencies(words, s)
}

// eachRow calls visit with each target word's counts, in order. They are valid until
// the next call.
func (c *contexts) eachRow(ctx context.Context, s Options, visit func(columns, counts []uint32) error) error {
	c.totals = make([]uint64, len(c.names))
	var moreColumns, moreCounts []uint32
	for rows, err := range c.counts.Cooccurrences(ctx, c.window) {
		if err != nil {
			return err
		}
		for i := range rows.Len() {
			lo, hi := rows.Offsets[i], rows.Offsets[i+1]
			columns, counts := rows.Columns[lo:hi], rows.Counts[lo:hi]
			if c.dependents != nil {
				moreColumns, moreCounts = append(moreColumns[:0], columns...), append(moreCounts[:0], counts...)
				for _, cell := range c.dependents[rows.First+i] {
					moreColumns, moreCounts = append(moreColumns, uint32(cell>>32)), append(moreCounts, uint32(cell))
				}
				columns, counts = moreColumns, moreCounts
			}
			for k, column := range columns {
				c.totals[column] += uint64(counts[k])
			}
			if err := visit(columns, counts); err != nil {
				return err
			}
		}
		s.report("contexts", rows.First+rows.Len(), c.window.Targets)
	}
	return nil
}
