package corpus

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/discocat-go/discocat/corpus/internal/format"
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
	do := func(r *reading, d *format.Decoder, j job) (job, []byte) {
		t := &transcript{decoder: d, reparse: how == parseAgain}
		if j.layout.Format == CoNLLU && how == refuseParsed {
			j.err = fmt.Errorf("%s: it is CoNLL-U already; corpus.Reparse parses its words again", j.File)
		} else {
			j = r.decode(d, j, t)
		}
		return j, t.conllu
	}
	return eachBlock(ctx, inputs, o, do, func(conllu []byte) error {
		_, err := w.Write(conllu)
		return err
	})
}

// A transcript is the sentences of one job as CoNLL-U.
type transcript struct {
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
