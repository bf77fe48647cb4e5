package format

import (
	"errors"
	"io"
	"strings"

	"github.com/discocat-go/discocat/corpus/internal/source"
)

// Options say how to decode; package corpus documents them.
type Options struct {
	Parser       Parser
	Format       Format
	TextField    string
	SkipBadLines bool
}

// MaxNotices is how many skipped lines, and how many ignored files, are named.
const MaxNotices = 10

// A Sink takes what is decoded. It keeps none of its arguments.
type Sink interface {
	Add(Sentence)
	AddTriple(subject, verb, object string, count uint32)
}

// A Decoder turns blocks of any format into parsed sentences. Each worker has one.
type Decoder struct {
	Options      *Options
	Sink         Sink
	Skipped      int64
	FirstSkipped []error

	conllu conlluScanner
	tree   tree
	text   []byte
}

// Decode passes the sentences of a block to the sink.
func (d *Decoder) Decode(b source.Block, l *Layout) error {
	switch l.Format {
	case CoNLLU:
		return d.decodeCoNLLU(linesOf(b))
	case BNC:
		return d.decodeBNC(linesOf(b))
	case Vertical:
		return d.decodeVertical(linesOf(b), l.vertical)
	case Triples:
		return d.decodeTriples(linesOf(b), l.triples)
	case Wiki, JSONLines:
		if l.Format == Wiki && !l.json {
			return d.decodeText(linesOf(b), new(wikiDocument).appendLine)
		}
		return d.decodeText(linesOf(b), jsonRecords{d.Options.TextField, l.json}.appendLine)
	}
	return d.decodeText(linesOf(b), appendTextLine)
}

// Comments returns those of the sentence of CoNLL-U that the sink has in hand.
func (d *Decoder) Comments() []string { return d.conllu.comments }

// reject returns the error about a bad line, unless such lines are skipped.
func (d *Decoder) reject(err error) error {
	if !d.Options.SkipBadLines {
		return skippable{err}
	}
	if d.Skipped++; d.Skipped <= MaxNotices {
		d.FirstSkipped = append(d.FirstSkipped, err)
	}
	return nil
}

// skippable adds the way forward to a *ParseError.
type skippable struct{ error }

func (s skippable) Error() string {
	return s.error.Error() + " (Options.SkipBadLines leaves out such lines)"
}

func (s skippable) Unwrap() error { return s.error }

func (d *Decoder) decodeCoNLLU(in lines) error {
	for d.conllu.lines = in; ; {
		switch s, err := d.conllu.next(); {
		case err == nil:
			d.Sink.Add(s)
		case errors.Is(err, io.EOF):
			return nil
		case d.reject(err) != nil:
			d.conllu = conlluScanner{}
			return skippable{err}
		}
	}
}

// annotate parses the tokens in hand, if there are any.
func (d *Decoder) annotate() {
	if s := d.tree.sentence; len(s) > 0 {
		d.Options.Parser.Annotate(s)
		d.Sink.Add(s)
	}
	d.tree.reset()
}

// CheckLanguage refuses a file whose first block the parser does not recognise.
func CheckLanguage(b source.Block, l *Layout, o *Options) error {
	if !l.NeedsParser() {
		return nil
	}
	sample := &sampler{Parser: o.Parser}
	d := Decoder{Options: &Options{Parser: sample, TextField: o.TextField, SkipBadLines: true}, Sink: sample}
	if err := d.Decode(b, l); err != nil {
		return err
	}
	if sample.text.Len() > 0 && !o.Parser.Recognises(sample.text.String()) {
		return errLanguage
	}
	return nil
}

// A sampler stands in for a parser, and collects the text that it is given.
type sampler struct {
	Parser
	text strings.Builder
}

func (s *sampler) Sentences(text string, _ func(Sentence)) { s.text.WriteString(text) }
func (s *sampler) Annotate(tokens Sentence)                { s.text.WriteString(tokens.Text() + "\n") }
func (s *sampler) Add(Sentence)                            {}
func (s *sampler) AddTriple(_, _, _ string, _ uint32)      {}
