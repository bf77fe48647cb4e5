package build

import (
	"cmp"
	"context"
	"slices"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/internal/parallel"
	"github.com/discocat-go/discocat/internal/store"
)

// tripleRelations are the relations whose tuples are a verb's triples.
func (s Options) tripleRelations() []corpus.Relation {
	if s.Implied {
		return []corpus.Relation{corpus.Transitive, corpus.Implied}
	}
	return []corpus.Relation{corpus.Transitive}
}

// A tupleTable is a relation on its way to the file.
type tupleTable struct {
	relation corpus.Relation
	tuples   *store.Spool[uint32]
	index    []span
	totals   map[uint32]uint32 // occurrences by verb, for triples
}

// writeRelations gathers the relations while first runs, and writes them after it.
func (b *builder) writeRelations(ctx context.Context, first func() error) error {
	relations := b.tripleRelations()
	for _, r := range corpus.Relations() {
		if _, feeds := grammar.FedBy(r); feeds && r != corpus.Transitive {
			relations = append(relations, r)
		}
	}
	tables := make([]tupleTable, len(relations))
	for i := range tables {
		tables[i] = tupleTable{relation: relations[i], tuples: spoolOf[uint32](b)}
		tables[i].tuples.Limit /= 4
		defer tables[i].tuples.Close()
	}
	filled := make(chan error)
	go func() {
		filled <- parallel.ForErr(ctx, len(relations), func(i int) error { return b.fillTable(&tables[i]) })
	}()
	err := first()
	b.report("relations", 0, 1)
	if err = cmp.Or(err, <-filled); err != nil {
		return err
	}
	for _, t := range tables {
		var index []uint64
		for _, entry := range t.index {
			index = append(index, entry[:]...)
		}
		r := t.relation
		store.Put(b.w, r.String()+".index", index, len(t.index), 3)
		t.tuples.PutCopy(b.w, r.String()+".tuples", t.tuples.Len()/r.Arity(), r.Arity())
		for verb, n := range t.totals {
			b.triples[verb] += n
		}
	}
	if err := b.writeHeaviest(ctx, tables); err != nil {
		return err
	}
	b.report("relations", 1, 1)
	return nil
}

func (b *builder) fillTable(t *tupleTable) error {
	r := t.relation
	least, width := uint32(b.MinPairCount), r.Arity()
	if slices.Contains(b.tripleRelations(), r) {
		t.totals = map[uint32]uint32{}
		if !b.Ridge && !b.Learned {
			least = 0
		}
	}
	var (
		head  uint32
		group []packedTuple
	)
	flush := func() {
		if len(group) == 0 {
			return
		}
		if b.info.Pruned { // the file's size matters, and ascending IDs compress
			slices.SortFunc(group, packedTuple.compare)
		}
		first := t.tuples.Len() / width
		for _, p := range group {
			arguments := [4]uint32{uint32(p.first >> 32), uint32(p.first), p.third}
			arguments[width-1] = p.count
			t.tuples.Append(arguments[:width]...)
		}
		t.index = append(t.index, span{uint64(head), uint64(first), uint64(first + len(group))})
		group = group[:0]
	}
	err := b.words.eachTuple(r, func(tuple corpus.Tuple) {
		if tuple.Words[0] != head {
			flush()
			head = tuple.Words[0]
		}
		if t.totals != nil {
			t.totals[head] += tuple.Count
		}
		if w := tuple.Words; tuple.Count >= least {
			group = append(group, packedTuple{uint64(w[1])<<32 | uint64(w[2]), w[3], tuple.Count})
		}
	})
	flush()
	slices.SortFunc(t.index, func(a, b span) int { return cmp.Compare(a[0], b[0]) })
	return err
}

// A packedTuple is up to three arguments, in a form that sorts quickly.
type packedTuple struct {
	first        uint64
	third, count uint32
}

func (p packedTuple) compare(q packedTuple) int {
	if p.first != q.first {
		return cmp.Compare(p.first, q.first)
	}
	return cmp.Compare(p.third, q.third)
}
