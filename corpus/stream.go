package corpus

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/discocat-go/discocat/corpus/internal/format"
	"github.com/discocat-go/discocat/corpus/internal/shard"
	"github.com/discocat-go/discocat/corpus/internal/source"
	"github.com/discocat-go/discocat/internal/parallel"
)

// An Excerpt is a sentence of a corpus, and where it stands.
type Excerpt struct {
	File string
	Line int      // from 1: that of its first word, or of the row or object that holds it
	Text string   // on one line; of CoNLL-U, its "text" comment if it has one
	Tree Sentence // see [Sentence.UD]; nil for a line from [MapLines]
}

// batchSize is the most sentences in one call of a caller's work.
const batchSize = 512

// MapSentences reads inputs as [Count] does, calls work on batches of their sentences, and
// yields the results in order. An error comes last. Parsed input keeps its trees.
//
// Parsing and work run on all cores, in constant memory, and the batches are the same on any
// number. A batch is the caller's to keep, but a Tree holds on to about 1 MB of its input.
func MapSentences[R any](ctx context.Context, inputs []string, o Options, work func(batch []Excerpt) R) iter.Seq2[R, error] {
	do := func(r *reading, d *format.Decoder, j job) (job, []R) {
		var results []R
		c := &collector{decoder: d, file: j.File, parsed: j.layout.Format != format.Lines}
		c.take = func(batch []Excerpt) {
			if ctx.Err() == nil {
				results = append(results, work(batch))
			}
		}
		if j = r.decode(d, j, c); j.err == nil {
			c.flush()
		}
		return j, results
	}
	return func(yield func(R, error) bool) {
		stopped := errors.New("the loop has ended")
		skipped, err := eachBlock(ctx, inputs, &o, do, func(results []R) error {
			for _, result := range results {
				if !yield(result, nil) {
					return stopped
				}
			}
			return nil
		})
		if err == nil && skipped > 0 {
			o.notify("%d bad lines skipped", skipped)
		} else if err != nil && !errors.Is(err, stopped) {
			yield(*new(R), err)
		}
	}
}

// MapLines is like [MapSentences] for lists of phrases. CoNLL-U gives its sentences, and any
// other file each line that is not blank, trimmed and with no Tree. It needs no parser.
func MapLines[R any](ctx context.Context, inputs []string, o Options, work func(batch []Excerpt) R) iter.Seq2[R, error] {
	o.byLine = true
	return MapSentences(ctx, inputs, o, work)
}

// IsCoNLLU reports whether a file or stream, perhaps compressed, holds CoNLL-U. It reads only the
// start of r, and returns a reader of the whole. The name may be empty.
func IsCoNLLU(name string, r io.Reader) (is bool, whole io.Reader, err error) {
	head, whole, err := source.Head(r, DefaultMemoryLimit)
	if err != nil {
		return false, whole, source.Named(name, err)
	}
	return format.IsCoNLLU(name, head), whole, nil
}

// A collector gathers the sentences of one block into batches.
type collector struct {
	decoder *format.Decoder
	file    string
	parsed  bool
	take    func([]Excerpt)
	batch   []Excerpt
}

func (c *collector) Add(s format.Sentence) {
	e := Excerpt{File: c.file}
	if e.Line, e.Text = c.decoder.Locate(s); c.parsed {
		e.Tree = slices.Clone(exported(s)).UD()
	}
	if c.batch = append(c.batch, e); len(c.batch) == batchSize {
		c.flush()
	}
}

func (c *collector) AddTriple(_, _, _ string, _ uint32) {}

func (c *collector) flush() {
	if len(c.batch) > 0 {
		c.take(c.batch)
		c.batch = nil
	}
}

// eachBlock has do decode the blocks of inputs on all cores, and passes what it makes of
// them to take, in order. It returns the number of bad lines that were skipped.
func eachBlock[R any](ctx context.Context, inputs []string, o *Options, do func(*reading, *format.Decoder, job) (job, R), take func(R) error) (int64, error) {
	p, err := newPlan(ctx, inputs, false, o)
	if err != nil {
		return 0, err
	}
	defer p.close()
	if len(p.Counts) > 0 {
		return 0, fmt.Errorf("%s: it is not text: counts and models keep no sentences", p.Counts[0])
	}
	r := startReading(ctx, p, p.Texts)
	defer r.close()

	type outcome struct {
		job
		made R
	}
	decoders := make([]format.Decoder, p.memory.Workers)
	decode := func(worker int, j job) (out outcome) {
		switch out.job = j; {
		case j.layout == nil:
		case j.layout.Format == Triples:
			out.err = fmt.Errorf("%s: a table of triples has no text to parse", j.File)
		default:
			out.job, out.made = do(r, &decoders[worker], j)
		}
		return out
	}
	var summary shard.Summary
	for out := range parallel.InOrder(ctx, p.memory.Workers, r.next, decode) {
		if err := r.record(out.job, &summary); err != nil {
			return summary.Skipped, err
		}
		if err := take(out.made); err != nil {
			return summary.Skipped, err
		}
	}
	if len(summary.Sources) == 0 && len(p.leftOut) > 0 && ctx.Err() == nil {
		return 0, p.empty(0)
	}
	return summary.Skipped, ctx.Err()
}
