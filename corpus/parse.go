package corpus

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/discocat-go/discocat/corpus/internal/format"
	"github.com/discocat-go/discocat/corpus/internal/shard"
	"github.com/discocat-go/discocat/corpus/internal/source"
	"github.com/discocat-go/discocat/internal/parallel"
)

// Parse parses the text of inputs on all cores, and writes it to w as CoNLL-U.
// It returns the number of bad lines that it skipped.
func Parse(ctx context.Context, w io.Writer, inputs []string, o Options) (skipped int64, err error) {
	return transcribe(ctx, w, inputs, &o, refuseParsed)
}

// Reparse is like [Parse] for CoNLL-U. It keeps the sentences, their words and
// their comments, and replaces the lemmas, tags and trees.
func Reparse(ctx context.Context, w io.Writer, inputs []string, o Options) (skipped int64, err error) {
	o.Format = CoNLLU
	return transcribe(ctx, w, inputs, &o, parseAgain)
}

// Convert is like [Parse], but takes CoNLL-U too, and keeps its trees.
func Convert(ctx context.Context, w io.Writer, inputs []string, o Options) (skipped int64, err error) {
	return transcribe(ctx, w, inputs, &o, keepParsed)
}

// A treatment is what becomes of CoNLL-U.
type treatment int

const (
	refuseParsed treatment = iota
	parseAgain
	keepParsed
)

func transcribe(ctx context.Context, w io.Writer, inputs []string, o *Options, how treatment) (int64, error) {
	if o.Parser == nil {
		return 0, errors.New("parsing needs Options.Parser, such as english.Default()")
	}
	p, err := newPlan(ctx, inputs, false, o)
	if err != nil {
		return 0, err
	}
	defer p.close()
	if len(p.Counts) > 0 {
		return 0, source.Named(p.Counts[0], source.ErrBinary)
	}
	r := startReading(ctx, p, p.Texts)
	defer r.close()

	decoders := make([]format.Decoder, p.memory.Workers)
	do := func(worker int, j job) *transcript {
		t := &transcript{job: j, decoder: &decoders[worker], reparse: how == parseAgain}
		switch {
		case j.layout != nil && j.layout.Format == Triples:
			t.err = fmt.Errorf("%s: a table of triples has no text to parse", j.File)
		case j.layout != nil && j.layout.Format == CoNLLU && how == refuseParsed:
			t.err = fmt.Errorf("%s: it is CoNLL-U already; corpus.Reparse parses its words again", j.File)
		default:
			t.job = r.decode(t.decoder, j, t)
		}
		return t
	}
	var summary shard.Summary
	for t := range parallel.InOrder(ctx, p.memory.Workers, r.next, do) {
		if err := r.record(t.job, &summary); err != nil {
			return summary.Skipped, err
		}
		if _, err := w.Write(t.conllu); err != nil {
			return summary.Skipped, err
		}
	}
	if len(summary.Sources) == 0 && len(p.leftOut) > 0 && ctx.Err() == nil {
		return 0, p.empty(0)
	}
	return summary.Skipped, ctx.Err()
}

// A transcript is the sentences of one job as CoNLL-U.
type transcript struct {
	job
	decoder *format.Decoder
	reparse bool
	conllu  []byte
}

func (t *transcript) Add(s format.Sentence) {
	if !t.reparse {
		t.conllu = format.AppendCoNLLU(t.conllu, s, "text = "+s.Text())
		return
	}
	for i, token := range s {
		s[i] = format.Token{Form: token.Form, NoSpaceAfter: token.NoSpaceAfter}
	}
	t.decoder.Options.Parser.Annotate(s)
	t.conllu = format.AppendCoNLLU(t.conllu, s, t.decoder.CoNLLU.Comments...)
}

func (t *transcript) AddTriple(_, _, _ string, _ uint32) {}
