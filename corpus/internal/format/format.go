// Package format tells a stream's format, and decodes its blocks into sentences.
// Each format has a file of its own.
package format

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus/internal/source"
)

// A Format is a kind of corpus file.
type Format uint8

// The formats, which package corpus describes.
const (
	Auto Format = iota
	CoNLLU
	Text
	JSONLines
	Wiki
	BNC
	Vertical
	Triples
)

var formatNames = [...]string{"auto", "conllu", "text", "jsonl", "wiki", "bnc", "vertical", "triples"}

func (f Format) String() string { return formatNames[f] }

// Named returns the format with a name that [Format.String] gives.
func Named(name string) (Format, error) {
	i := slices.Index(formatNames[:], strings.ToLower(name))
	if i < 0 {
		return Auto, fmt.Errorf("unknown format %q: the formats are %s", name, strings.Join(formatNames[:], ", "))
	}
	return Format(i), nil
}

const (
	errMarkup   source.StrayError = "it is HTML or XML of an unknown kind; extract its text, or read it as it is with Options.Format = Text"
	errLanguage source.StrayError = "the text does not look like English; parse it with a parser for its language, such as UDPipe or Stanza, and give the CoNLL-U"
)

// A Layout is a format, with what the start of one file says about its details.
type Layout struct {
	Format   Format
	json     bool // of Wiki
	vertical verticalLayout
	triples  triplesLayout
}

// Blocks are small enough to share out evenly, and large enough to be worth it.
var (
	ParsedBlock = 1 << 20
	RawBlock    = 256 << 10
)

// Split returns what cuts a stream of this layout into blocks.
func (l *Layout) Split(s source.Stream) *source.Splitter {
	size := ParsedBlock
	if l.NeedsParser() {
		size = RawBlock
	}
	return &source.Splitter{From: s, File: s.Name, Size: size, Cut: l.cut}
}

// NeedsParser reports whether the file has words but no trees.
func (l *Layout) NeedsParser() bool {
	return l.Format != CoNLLU && l.Format != Triples && l.vertical.columns != parsedColumns
}

// cut returns the end of the last whole record in text.
func (l *Layout) cut(text string) int {
	switch {
	case l.Format == CoNLLU:
		return CutCoNLLU(text)
	case l.Format == Text:
		return cutText(text)
	case l.Format == Wiki && !l.json:
		return strings.LastIndex(text, "\n"+wikiStart) + 1
	case l.Format == BNC:
		return source.CutAfter(sentenceEnd)(text)
	case l.Format == Vertical:
		return l.vertical.cut(text)
	}
	return source.CutAfter("\n")(text)
}

// Detect finds the layout of a file from its name and its first bytes.
func Detect(name, head string, o *Options) (*Layout, error) {
	sample := sampleLines(head)
	l := &Layout{Format: o.Format}
	var isTriples bool
	if l.triples, isTriples = detectTriples(head, sample); l.Format == Auto {
		l.Format = guessFormat(name, head, sample, isTriples)
	}
	switch l.Format {
	case Auto:
		return nil, errMarkup
	case Wiki:
		l.json = strings.HasPrefix(strings.TrimSpace(head), "{")
	case Vertical:
		l.vertical = detectVertical(sample)
	}
	if l.NeedsParser() && o.Parser == nil {
		return nil, fmt.Errorf("%s: it is not parsed (its format is %v): set Options.Parser, for example to english.Default()", name, l.Format)
	}
	return l, nil
}

// guessFormat returns Auto for markup of an unknown kind. Lines vote, so that a
// bad first line does not turn parsed input into text.
func guessFormat(name, head string, sample []string, isTriples bool) Format {
	start := strings.TrimSpace(head)
	isMarkup := strings.HasPrefix(start, "<")
	switch extension := formatExtension(name); {
	case isMarkup && (strings.Contains(head, "<bncDoc") || strings.Contains(head, "<w c5=")):
		return BNC
	case strings.HasPrefix(start, wikiStart) && !most(sample, isVerticalLine), isWikiJSON(start):
		return Wiki
	case extension == ".conllu", most(sample, looksLikeCoNLLU):
		return CoNLLU
	case extension == ".jsonl", extension == ".ndjson", looksLikeJSON(start), most(sample, looksLikeJSON):
		return JSONLines
	case extension == ".vrt", extension == ".vert", looksVertical(sample):
		return Vertical
	case isTriples:
		return Triples
	case isMarkup && (extension == ".xml" || strings.HasPrefix(extension, ".htm") || hasMarkupHeader(start)):
		return Auto
	}
	return Text
}

func formatExtension(name string) string {
	name = strings.ToLower(name)
	for _, compressed := range []string{".gz", ".bz2", ".zst"} {
		name = strings.TrimSuffix(name, compressed)
	}
	return filepath.Ext(name)
}

func hasMarkupHeader(start string) bool {
	start = strings.ToLower(start[:min(len(start), 16)])
	return slices.ContainsFunc([]string{"<?xml", "<!doctype", "<html", "<svg", "<mediawiki"}, func(header string) bool {
		return strings.HasPrefix(start, header)
	})
}

// sampleLines returns the first lines that are neither blank nor comments.
func sampleLines(head string) (sample []string) {
	for line := range strings.Lines(head) {
		if line = strings.TrimRight(line, " \t\r\n"); !isBlank(line) && line[0] != '#' {
			if sample = append(sample, line); len(sample) == 200 {
				break
			}
		}
	}
	return sample
}

// most reports whether test holds for more than half of the lines.
func most(lines []string, test func(string) bool) bool {
	n := 0
	for _, line := range lines {
		if test(line) {
			n++
		}
	}
	return 2*n > len(lines)
}

// looksLikeCoNLLU also recognises it with columns missing or with spaces or commas
// between them, so that the user gets an error and not a model of tags.
func looksLikeCoNLLU(line string) bool {
	fields := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune("\t ,;\"", r) })
	if len(fields) < 6 {
		return false
	}
	id, _ := leadingNumber(fields[0])
	return id >= 0 && (strings.Count(line, "\t") >= 7 || slices.Contains(fields, "_"))
}

func looksLikeJSON(text string) bool {
	rest, isObject := strings.CutPrefix(strings.TrimLeft(text, "[ \t\r\n"), "{")
	return isObject && strings.HasPrefix(strings.TrimSpace(rest), `"`)
}
