// Package build writes the arrays of a model, from the counts of a corpus or from vectors.
package build

import (
	"cmp"
	"context"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/internal/modelfile"
	"github.com/discocat-go/discocat/internal/store"
)

// Options are the settings of package discocat, checked and complete.
type Options struct {
	MinCount, MaxWords          int
	Basis, Window, Dependencies int
	StopWords                   []string
	Weighting                   modelfile.Weighting

	SVD, NMF   bool
	Dimensions int
	Power      float64

	Implied, LogPairs, Ridge, Learned bool
	MinPairCount, MaxMatrices         int
	Penalty, Rate                     float64
	LearnedDimensions, Epochs         int

	Precision   int
	Seed        uint64
	MemoryLimit int64
	WorkDir     string
	Progress    func(stage string, done, total int)
}

// A Result is what the model's header needs to say of its arrays.
type Result struct {
	corpus.Summary
	Dim, Vocabulary int
	Pruned          bool
	Space           string
}

// A builder writes one model file.
type builder struct {
	Options
	w     *store.Writer
	words *inventory
	info  Result

	triples map[uint32]uint32 // by verb
	counted *countedSpace     // nil if the space is stored as vectors
}

func newBuilder(w *store.Writer, words *inventory, o Options) *builder {
	return &builder{Options: o, w: w, words: words, triples: map[uint32]uint32{}, info: Result{Vocabulary: words.vectors}}
}

// FromCounts writes the model of a corpus.
func FromCounts(ctx context.Context, w *store.Writer, counts *corpus.Counts, o Options) (*Result, error) {
	words, err := commonestWords(counts, o)
	if err != nil {
		return nil, err
	}
	contexts, err := chooseContexts(counts, words, o)
	if err != nil {
		return nil, err
	}
	b := newBuilder(w, words, o)
	b.info.Summary = counts.Summary()
	b.info.Pruned = words.vectors < b.info.Lemmas
	if !o.SVD && !o.NMF {
		b.counted = &countedSpace{contexts, spoolOf[uint64](b), spoolOf[uint16](b), spoolOf[uint32](b)}
		defer b.counted.close()
		return &b.info, b.finish(ctx, func() error { return b.writeCooccurrences(ctx) })
	}
	vectors, err := b.reduce(ctx, contexts)
	if err != nil {
		return nil, err
	}
	return &b.info, b.finishWith(ctx, vectors)
}

// FromVectors writes a model over vectors that it may change, with the relations of counts if
// that is not nil.
func FromVectors(ctx context.Context, w *store.Writer, names []string, vectors [][]float32, counts *corpus.Counts, o Options) (*Result, error) {
	words, err := importedWords(names, counts)
	if err != nil {
		return nil, err
	}
	b := newBuilder(w, words, o)
	if counts != nil {
		b.info.Summary = counts.Summary()
	}
	return &b.info, b.finishWith(ctx, vectors)
}

// spoolOf returns a spool that takes a small share of the memory limit.
func spoolOf[T store.Number](b *builder) *store.Spool[T] {
	return &store.Spool[T]{Limit: b.memoryLimit() / 32, Dir: b.WorkDir}
}

func (o Options) memoryLimit() int64 { return cmp.Or(o.MemoryLimit, corpus.DefaultMemoryLimit) }

func (o Options) report(stage string, done, total int) {
	if o.Progress != nil {
		o.Progress(stage, done, total)
	}
}

// finish writes the space, the relations and the words.
func (b *builder) finish(ctx context.Context, writeSpace func() error) error {
	if err := b.writeRelations(ctx, writeSpace); err != nil {
		return err
	}
	n := b.words.len()
	store.PutStrings(b.w, "words", n, func(id int) string { return b.words.word(uint32(id)) })
	frequency, uses := spoolOf[uint64](b), spoolOf[uint32](b)
	for id := range uint32(n) {
		total, classes := b.words.usage(id)
		frequency.Append(total)
		uses.Append(classes[0], classes[1], classes[2], classes[3], b.triples[id])
	}
	frequency.Put(b.w, "words.frequency")
	uses.Put(b.w, "words.uses", n, modelfile.UseColumns)
	return cmp.Or(b.writeForms(), ctx.Err())
}

// writeForms writes the forms of the model's words, if the corpus has any.
func (b *builder) writeForms() error {
	counts, ok := b.words.source.(*corpus.Counts)
	if !ok || b.info.Language == corpus.English {
		return nil
	}
	var table modelfile.FormWriter
	for form, err := range counts.Forms() {
		if err != nil {
			return err
		}
		if id, ok := counts.ID(form.Lemma); ok && b.words.id(id) != absent {
			table.Add(form, b.words.id(id))
		}
	}
	table.Put(b.w)
	return nil
}
