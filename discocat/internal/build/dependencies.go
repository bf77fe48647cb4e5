package build

import (
	"slices"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/internal/parallel"
)

// A dependency is a kind of context: the word in one place of a relation, as seen from
// the word in another.
type dependency struct {
	relation        corpus.Relation
	target, context int
	name            string
}

var dependencies = [...]dependency{
	{corpus.Transitive, 1, 0, "subject of"}, {corpus.Transitive, 0, 1, "with subject"},
	{corpus.Intransitive, 1, 0, "sole argument of"}, {corpus.Intransitive, 0, 1, "with sole argument"},
	{corpus.VerbPhrase, 1, 0, "object of"}, {corpus.VerbPhrase, 0, 1, "with object"},
	{corpus.Adjective, 1, 0, "with adjective"}, {corpus.Adjective, 0, 1, "adjective of"},
	{corpus.Compound, 1, 0, "with modifier"}, {corpus.Compound, 0, 1, "modifier of"},
	{corpus.Adverb, 1, 0, "with adverb"}, {corpus.Adverb, 0, 1, "adverb of"},
	{corpus.Preposition, 1, 2, "with dependent"}, {corpus.Preposition, 2, 1, "dependent of"},
}

// eachDependency calls visit with each pair of a target and a context, which is
// numbered by its kind and its word.
func eachDependency(words *inventory, visit func(target uint32, context int, count uint32)) error {
	for first := 0; first < len(dependencies); first += 2 {
		err := words.eachTuple(dependencies[first].relation, func(t corpus.Tuple) {
			for kind := first; kind < first+2; kind++ {
				d := &dependencies[kind]
				if target := t.Words[d.target]; int(target) < words.vectors {
					visit(target, kind*words.len()+int(t.Words[d.context]), t.Count)
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// addDependencies adds the commonest dependency contexts as columns.
func (c *contexts) addDependencies(words *inventory, s Options) error {
	totals := make([]uint64, len(dependencies)*words.len())
	if err := eachDependency(words, func(_ uint32, context int, count uint32) { totals[context] += uint64(count) }); err != nil {
		return err
	}
	commonest := linalg.Ranking{K: s.Dependencies}
	for context, total := range totals {
		if total > 0 {
			commonest.Offer(uint32(context), float64(total))
		}
	}
	columns := make([]uint32, len(totals)) // 0 is a window's column, so it means none
	for _, top := range commonest.Sorted() {
		kind, word := int(top.ID)/words.len(), top.ID%uint32(words.len())
		columns[top.ID] = uint32(len(c.names))
		c.names = append(c.names, dependencies[kind].name+" "+words.word(word))
		c.frequencies = append(c.frequencies, totals[top.ID])
	}

	c.dependents = make([][]uint64, words.vectors)
	err := eachDependency(words, func(target uint32, context int, count uint32) {
		if column := columns[context]; column != 0 {
			cells := c.dependents[target]
			if len(cells) == cap(cells) && len(cells) >= 4096 {
				cells = mergeCells(cells)
				cells = slices.Grow(cells, len(cells)/4)
			}
			c.dependents[target] = append(cells, uint64(column)<<32|uint64(count))
		}
	})
	parallel.For(len(c.dependents), func(target int) { c.dependents[target] = slices.Clone(mergeCells(c.dependents[target])) })
	return err
}

// mergeCells sorts cells by column, and adds up the counts of each.
func mergeCells(cells []uint64) []uint64 {
	slices.Sort(cells)
	merged := cells[:0]
	for _, cell := range cells {
		if last := len(merged) - 1; last >= 0 && merged[last]>>32 == cell>>32 {
			merged[last] += uint64(uint32(cell))
		} else {
			merged = append(merged, cell)
		}
	}
	return merged
}
