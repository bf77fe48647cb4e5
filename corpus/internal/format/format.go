// Package format tells a stream's format, and decodes its blocks into sentences.
// Each format has a file of its own.
package format

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus/internal/source"
	"github.com/discocat-go/discocat/internal/sheet"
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
	Table

	Lines // a phrase on each line, not to be parsed; see [Options.ByLine]
)

var formatNames = [...]string{"auto", "conllu", "text", "jsonl", "wiki", "bnc", "vertical", "triples", "table", "lines"}

func (f Format) String() string { return formatNames[f] }

// Named returns the format with a name that [Format.String] gives.
func Named(name string) (Format, error) {
	i := slices.Index(formatNames[:Lines], strings.ToLower(name))
	if i < 0 {
		return Auto, fmt.Errorf("unknown format %q: the formats are %s", name, strings.Join(formatNames[:Lines], ", "))
	}
	return Format(i), nil
}

// strays are the kinds of text file that are not prose, by how they start.
var strays = []struct {
	kind  string
	start *regexp.Regexp
}{
	{"HTML or XML of an unknown kind", regexp.MustCompile(`(?is)^<(\?xml|!doctype|!--|html|svg|mediawiki|[a-z]\w*(\s[^<>]*)?>.*</[a-z])`)},
	{"RTF", regexp.MustCompile(`^\{\\rtf`)},
	{"subtitles", regexp.MustCompile(`^(WEBVTT|\[Script Info]|(\d+\s+)?[\d:]+[,.]\d+ *--> *\d)`)},
	{"word vectors", regexp.MustCompile(`^(\d+ \d+\s+)?\S+([ \t]-?\d[\d.e+-]*){2,}[ \r]*(\n\S+([ \t]-?\d[\d.e+-]*){2}|\s*$|-$)`)},
}

func notProse(kind string) error {
	return source.StrayError("it is " + kind + ", not prose; extract any text, or read it as it is with Options.Format = Text")
}

// A Layout is a format, with what the start of one file says about its details.
type Layout struct {
	Format   Format
	json     bool // of Wiki
	vertical verticalLayout
	triples  triplesLayout
	table    tableLayout
	plus     []string // of CoNLLU: see [PlusColumns]
	malt     bool     // of CoNLLU: see [convertMalt]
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
	} else if l.Format == Lines {
		size = RawBlock / 4 // all that a caller makes of its many phrases is held at once
	}
	return &source.Splitter{From: s, File: s.Name, Size: size, Cut: l.cut}
}

// NeedsParser reports whether the file has words but no trees.
func (l *Layout) NeedsParser() bool {
	return l.Format != CoNLLU && l.Format != Triples && l.Format != Lines && l.vertical.columns != parsedColumns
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
	case l.Format == Table:
		return sheet.Whole(text, l.table.separator)
	case l.Format == Vertical:
		return l.vertical.cut(text)
	}
	return source.CutAfter("\n")(text)
}

// Detect finds the layout of a file from its name and its first bytes.
func Detect(name, head string, o *Options) (*Layout, error) {
	if o.ByLine && o.Format != CoNLLU && (o.Format != Auto || !IsCoNLLU(name, head)) {
		return &Layout{Format: Lines}, nil
	}
	sample := sampleLines(head)
	l := &Layout{Format: o.Format, table: detectTable(head, o.TextField)}
	var isTable, isTriples bool
	if l.triples, isTable, isTriples = detectTriples(head, sample); l.Format == Auto {
		var err error
		if l.Format, err = l.guess(filepath.Ext(source.PlainName(name)), head, sample, isTable, isTriples); err != nil {
			return nil, err
		}
	}
	switch l.Format {
	case CoNLLU:
		l.plus, l.malt = PlusColumns(head), strings.Contains(head, "\tSBJ\t") && !strings.Contains(head, "\tNOUN\t")
	case Wiki:
		l.json = strings.HasPrefix(strings.TrimSpace(head), "{")
	case Vertical:
		l.vertical = detectVertical(sample)
	case Table:
		if l.table.header == 0 {
			return nil, unknownTable(sample, o.TextField)
		}
	}
	if l.NeedsParser() && o.Parser == nil {
		return nil, fmt.Errorf("%s: it is not parsed (its format is %v): set Options.Parser, for example to english.Default()", name, l.Format)
	}
	return l, nil
}

// IsCoNLLU reports whether [Detect] takes a file for CoNLL-U.
func IsCoNLLU(name, head string) bool {
	l, err := Detect(name, head, &Options{TextField: "text"})
	return err == nil && l.Format == CoNLLU
}

// guess tells the format. Lines vote, so that a bad first line does not turn
// parsed input into text.
func (l *Layout) guess(extension, head string, sample []string, isTable, isTriples bool) (Format, error) {
	start, isSheet := strings.TrimSpace(head), extension == ".csv" || extension == ".tsv"
	switch {
	case strings.HasPrefix(start, "<") && (strings.Contains(head, "<bncDoc") || strings.Contains(head, "<w c5=")):
		return BNC, nil
	case strings.HasPrefix(start, wikiStart) && !most(sample, isVerticalLine), isWikiJSON(start):
		return Wiki, nil
	case strings.HasPrefix(start, "[") && looksLikeJSON(start):
		return Auto, source.StrayError("it is a JSON array, and JSON Lines has one whole object on each line")
	case extension == ".jsonl", extension == ".ndjson", extension == ".json", looksLikeJSON(start), most(sample, looksLikeJSON):
		return JSONLines, nil
	case l.table.header > 0 && l.triples.header == 0 && (isSheet || l.table.regular):
		return Table, nil
	case extension == ".conllu", strings.HasPrefix(start, plusComment), most(sample, looksLikeCoNLLU) && (!isSheet || looksLikeCoNLLU(sample[0])):
		return CoNLLU, nil
	case extension == ".vrt", extension == ".vert", looksVertical(sample) && (!isSheet || slices.ContainsFunc(sample, isSentenceTag)):
		return Vertical, nil
	case isTriples:
		return Triples, nil
	case strings.HasPrefix(extension, ".htm"):
		return Auto, notProse("HTML")
	}
	for _, stray := range strays {
		if stray.start.MatchString(start) {
			return Auto, notProse(stray.kind)
		}
	}
	if isTable || isSheet {
		return Table, nil
	}
	return Text, nil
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
