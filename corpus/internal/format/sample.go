package format

import (
	"cmp"
	"errors"
	"strings"

	"github.com/discocat-go/discocat/corpus/internal/cheap"
	"github.com/discocat-go/discocat/corpus/internal/source"
)

const errLanguage source.StrayError = "the text does not look like English; parse it with a parser for its language, " +
	"such as UDPipe or Stanza, and give the CoNLL-U (if it is plain English after all, Options.Format = Text reads it)"

// Sample returns the text of the first block of a file; of parsed input, a
// sentence on each line. It refuses a file in which the parser does not recognise
// that text, and JSON that has none.
func Sample(b source.Block, l *Layout, o *Options) (string, error) {
	sample := new(sampler)
	d := Decoder{Options: &Options{Parser: sample, Format: Text, TextField: o.TextField, SkipBadLines: true}, Sink: sample}
	if err := d.Decode(b, l); err != nil {
		return "", err
	}
	switch text := sample.text.String(); {
	case l.Format == JSONLines && text == "" && d.Skipped > 0 && !errors.Is(d.FirstSkipped[0], errEncoding):
		return "", source.StrayError(errors.Unwrap(d.FirstSkipped[0]).Error())
	case l.NeedsParser() && o.Format != Text && text != "" && !o.Parser.Recognises(text):
		return "", errLanguage
	default:
		return text, nil
	}
}

// A sampler stands in for a parser and a sink, and collects the text that it is given.
type sampler struct{ text strings.Builder }

func (s *sampler) Sentences(text string, _ func(Sentence)) { s.text.WriteString(text) }
func (s *sampler) Add(tokens Sentence)                     { s.text.WriteString(tokens.Text() + "\n") }
func (*sampler) Annotate(Sentence)                         {}
func (*sampler) Recognises(string) bool                    { return true }
func (*sampler) AddTriple(_, _, _ string, _ uint32)        {}

// dropForeign takes passages of another language out of the text in hand. One
// starts at a line that the parser recognises neither alone nor with the 1 KB from
// it on, so that a quotation stays. In the 256 bytes after it, a line goes too if it
// is not recognised either alone or with 256 bytes, as a short line says little.
func (d *Decoder) dropForeign() {
	const starts, continues = 1024, 256
	text, kept := cheap.String(d.text), d.text[:0]
	near := 0        // until so much is kept, a passage goes on
	marks := d.marks // those that are yet to move
	for rest := text; rest != ""; {
		line := rest[:strings.IndexByte(rest[:min(len(rest), 2*starts)], '\n')+1]
		if line == "" { // a long one is taken in parts
			line = rest[:min(len(rest), starts)]
			line = rest[:len(line)+strings.IndexAny(rest[len(line):], ".\n")+1]
		}
		strange := func(n int) bool { return !d.Options.Parser.Recognises(rest[:min(len(rest), max(n, len(line)))]) }
		foreign := !isBlank(line) && len(rest) >= starts && strange(0) && strange(starts)
		if len(kept) < near && !isBlank(line) {
			foreign = strange(0) || strange(continues)
		}
		if foreign {
			near, d.Foreign = len(kept)+continues, cmp.Or(d.Foreign, d.lineOf(len(text)-len(rest)))
		} else {
			kept = append(kept, line...)
		}
		start := len(text) - len(rest)
		for rest = rest[len(line):]; len(marks) > 0 && marks[0].end <= start+len(line); marks = marks[1:] {
			if marks[0].end += len(kept) - start - len(line); foreign {
				marks[0].end = len(kept)
			}
		}
	}
	d.text = kept
}
