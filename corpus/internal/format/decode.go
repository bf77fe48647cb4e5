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
	ByLine       bool // what is not CoNLL-U has the format [Lines]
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
	Foreign      int // the first line that was left out for its language; 0 if none

	CoNLLU Scanner
	tree   tree
	text   []byte
	marks  []mark
	passed int // the bytes of text before the next sentence
	line   int // of the sentence in hand, if it is from no text
}

// Locate returns the line on which the sentence in hand starts, and its text. A sink
// that calls it must do so once for each sentence.
func (d *Decoder) Locate(s Sentence) (line int, text string) {
	if d.line == 0 {
		return d.findInText(s), s.Text()
	}
	for _, comment := range d.CoNLLU.Comments {
		if key, value, _ := strings.Cut(comment, "="); strings.TrimSpace(key) == "text" && !isBlank(value) {
			return d.line, strings.Clone(strings.TrimSpace(value))
		}
	}
	return d.line, s.Text()
}

// Release gives up the memory that the sentences so far share, so that they stay valid.
func (d *Decoder) Release() { d.text = nil }

// Decode passes the sentences of a block to the sink.
func (d *Decoder) Decode(b source.Block, l *Layout) error {
	switch d.line = 0; l.Format {
	case Lines:
		return d.decodeLines(linesOf(b))
	case CoNLLU:
		return d.decodeCoNLLU(b, l)
	case BNC:
		return d.decodeBNC(linesOf(b))
	case Vertical:
		return d.decodeVertical(linesOf(b), l.vertical)
	case Triples:
		return d.decodeTriples(linesOf(b), l.triples)
	case Table:
		return d.decodeText(l.table.body(linesOf(b)), l.table.next, l.table.appendRecord)
	case Wiki, JSONLines:
		if l.Format == Wiki && !l.json {
			return d.decodeText(linesOf(b), (*lines).next, new(wikiDocument).appendLine)
		}
		return d.decodeText(linesOf(b), (*lines).next, jsonRecords{d.Options.TextField, l.json}.appendLine)
	}
	return d.decodeText(linesOf(b), (*lines).next, appendTextLine)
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

// eachRecord passes the records of a block to take, each with its first line, and
// rejects those that it fails on.
func (d *Decoder) eachRecord(in *lines, next func(*lines) string, take func(record string, line int) error) error {
	for in.rest != "" {
		line := in.number + 1
		record, err := next(in), errEncoding
		if !in.misencoded(record) {
			err = take(record, line)
		}
		if err != nil {
			if err := d.reject(&ParseError{in.file, line, err}); err != nil {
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
		d.line = d.tree.firstLine
		d.Sink.Add(s)
	}
	d.tree.reset()
}
