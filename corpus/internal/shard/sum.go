package shard

import (
	"cmp"
	"context"
	"slices"

	"github.com/discocat-go/discocat/corpus/internal/extract"
	"github.com/discocat-go/discocat/internal/parallel"
	"github.com/discocat-go/discocat/internal/store"
)

// Merge writes the sum of shards, in several rounds if their cursors and word
// mappings would not fit in memory together.
func (w *Workspace) Merge(ctx context.Context, shards []*Shard) (*Shard, error) {
	for round := 0; ; round++ {
		var sums []*Shard
		for len(shards) > 0 {
			group := shards[:w.fanIn(shards)]
			sum, err := w.Write(func(to *store.Writer) (Summary, error) { return w.putSum(ctx, to, group) })
			if err != nil {
				return nil, err
			}
			if round > 0 {
				w.release(group)
			}
			sums, shards = append(sums, sum), shards[len(group):]
		}
		if shards = sums; len(shards) == 1 {
			return shards[0], nil
		}
	}
}

// fanIn returns how many of the first shards to merge at once.
func (w *Workspace) fanIn(shards []*Shard) int {
	var bytes int64
	for n, s := range shards {
		if bytes += 4*int64(s.IDs.Len()) + int64(w.Memory.Workers)*2*readAhead; bytes > w.Memory.Limit/4 && n >= 2 {
			return n
		}
	}
	return len(shards)
}

func (w *Workspace) putSum(ctx context.Context, to *store.Writer, shards []*Shard) (Summary, error) {
	var summary Summary
	cursors := make([]*entryCursor, len(shards))
	for i, s := range shards {
		summary.Add(s.Meta.Summary)
		cursors[i] = s.wordCursor()
	}
	vocabulary := newSpool[byte](w)
	defer vocabulary.Close()
	ranks, positions := uniteWords(cursors, vocabulary)
	for _, c := range cursors {
		if c.err != nil {
			return summary, c.err
		}
	}
	if summary.isForeign() {
		if err := w.putForms(to, shards); err != nil {
			return summary, err
		}
	}
	var ids []uint32
	ids, summary.Lemmas = ranks.finish()
	vocabulary.Put(to, VocabularyArray)
	store.Put(to, idsArray, ids)

	stream := newSpool[byte](w)
	defer stream.Close()
	var tables [extract.NumRelations]*store.Spool[uint32]
	for r := range tables {
		tables[r] = newSpool[uint32](w)
		defer tables[r].Close()
	}
	err := parallel.ForErr(ctx, 1+len(tables), func(i int) error {
		if i == 0 {
			return joinStreams(ctx, stream, shards, positions, ids)
		}
		return sumTables(ctx, tables[i-1], extract.Relation(i-1), shards, positions)
	})
	if err != nil {
		return summary, err
	}
	stream.Put(to, StreamArray)
	for r := range extract.NumRelations {
		tables[r].Put(to, r.String(), tables[r].Len()/r.Width(), r.Width())
	}
	return summary, nil
}

func (w *Workspace) putForms(to *store.Writer, shards []*Shard) (err error) {
	var cursors []*entryCursor
	for _, s := range shards {
		if s.forms != nil {
			cursors = append(cursors, s.formCursor())
		}
	}
	forms := newSpool[byte](w)
	defer forms.Close()
	sumEntries(cursors, forms, func(int) {}, func(*extract.Entry) {})
	forms.Put(to, formsArray)
	for _, c := range cursors {
		err = cmp.Or(err, c.err)
	}
	return err
}

// A wordCursor reads distinct words in byte order.
type wordCursor interface {
	cursor
	current() *extract.Entry
	size() int
}

// uniteWords writes the sum of vocabularies. It returns the ranking of its words,
// and the position in it of each cursor's words.
func uniteWords[C wordCursor](cursors []C, to *store.Spool[byte]) (ranks ranking, positions [][]uint32) {
	positions = make([][]uint32, len(cursors))
	for i, c := range cursors {
		positions[i] = make([]uint32, 0, c.size())
	}
	sumEntries(cursors, to,
		func(i int) { positions[i] = append(positions[i], uint32(len(ranks.bands))) },
		func(sum *extract.Entry) { ranks.add(sum.Frequency) })
	return ranks, positions
}

// sumEntries writes the sum of sorted lists. It calls taken with the cursor of each entry
// that goes into a sum, and then written with that sum.
func sumEntries[C wordCursor](cursors []C, to *store.Spool[byte], taken func(cursor int), written func(*extract.Entry)) {
	var sum extract.Entry
	var encoded []byte
	put := func() {
		if sum.Word != "" {
			encoded = appendEntry(encoded[:0], &sum)
			to.Append(encoded...)
			written(&sum)
		}
	}
	for i := range ascending(cursors, func(a, b C) bool { return a.current().Word < b.current().Word }) {
		if e := cursors[i].current(); e.Word == sum.Word {
			sum.Add(e)
		} else {
			put()
			sum = *e
		}
		taken(i)
	}
	put()
}

func sumTables(ctx context.Context, to *store.Spool[uint32], r extract.Relation, shards []*Shard, positions [][]uint32) error {
	cursors := make([]*RowCursor, len(shards))
	for i, s := range shards {
		cursors[i] = &RowCursor{Shard: s, Relation: r, Mapping: positions[i]}
	}
	before := func(a, b *RowCursor) bool {
		for i := 2; i < len(a.Words); i++ { // the prefixes are equal
			if a.Words[i] != b.Words[i] {
				return a.Words[i] < b.Words[i]
			}
		}
		return false
	}
	width, rows := r.Width(), []uint32{}
	for i := range ascending(cursors, before) {
		var err error
		words, end := cursors[i].Words[:width-1], len(rows)
		if end > 0 && slices.Equal(words, rows[end-width:end-1]) {
			rows[end-1], err = addCounts(rows[end-1], cursors[i].Count)
		} else {
			if 4*end >= readAhead {
				to.Append(rows...)
				rows, err = rows[:0], cmp.Or(ctx.Err(), to.Err())
			}
			rows = append(append(rows, words...), cursors[i].Count)
		}
		if err != nil {
			return err
		}
	}
	to.Append(rows...)
	for _, c := range cursors {
		if c.Err != nil {
			return c.Err
		}
	}
	return nil
}

// joinStreams writes each shard's stream with the new IDs.
func joinStreams(ctx context.Context, to *store.Spool[byte], shards []*Shard, positions [][]uint32, ids []uint32) error {
	var encoded []byte
	for i, s := range shards {
		oldIDs, err := s.ReadIDs()
		if err != nil {
			return err
		}
		symbols := make([]uint32, len(oldIDs)+1)
		for position, id := range oldIDs {
			symbols[id+1] = ids[positions[i][position]] + 1
		}
		for old, err := range s.Symbols {
			if err = cmp.Or(err, ctx.Err(), to.Err()); err != nil {
				return err
			}
			encoded = appendSymbols(encoded[:0], old, symbols)
			to.Append(encoded...)
		}
	}
	return nil
}
