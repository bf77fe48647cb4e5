package format

import (
	"fmt"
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

	CoNLLU Scanner
	tree   tree
	text   []byte
}

// Decode passes the sentences of a block to the sink.
func (d *Decoder) Decode(b source.Block, l *Layout) error {
	switch l.Format {
	case CoNLLU:
		return d.decodeCoNLLU(b)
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

// reject returns the error about a bad line, unless such lines are skipped.
func (d *Decoder) reject(err error) error {
	if !d.Options.SkipBadLines {
		return fmt.Errorf("%w (Options.SkipBadLines leaves out such lines)", err)
	}
	if d.Skipped++; d.Skipped <= MaxNotices {
		d.FirstSkipped = append(d.FirstSkipped, err)
	}
	return nil
}

// eachLine passes the lines of a block to take, and rejects those that it fails on.
func (d *Decoder) eachLine(in *lines, take func(line string) error) error {
	for in.rest != "" {
		line, err := in.next(), errEncoding
		if !in.misencoded(line) {
			err = take(line)
		}
		if err != nil {
			if err := d.reject(in.bad(err)); err != nil {
				return err
			}
		}
	}
	return nil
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
