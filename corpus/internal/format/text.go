package format

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/discocat-go/discocat/corpus/internal/cheap"
	"github.com/discocat-go/discocat/corpus/internal/source"
)

const paragraphBreak = "\n\n"

// A mark says that the text in hand has, up to end, come from a line.
type mark struct{ end, line int }

// decodeText parses the text that appendRecord takes from each record.
func (d *Decoder) decodeText(in lines, next func(*lines) string, appendRecord func(text []byte, record string) ([]byte, error)) error {
	d.text, d.marks, d.passed = d.text[:0], d.marks[:0], 0
	err := d.eachRecord(&in, next, func(record string, line int) (err error) {
		start := len(d.text)
		d.text, err = appendRecord(d.text, record)
		d.text = append(d.text[:start], norm.NFC.Bytes(d.text[start:])...)
		d.marks = append(d.marks, mark{len(d.text), line})
		return err
	})
	if err != nil {
		return err
	}
	if d.Options.Format != Text {
		d.dropForeign()
	}
	d.Options.Parser.Sentences(cheap.String(d.text), d.Sink.Add)
	return nil
}

// lineOf returns the line from which a byte of the text in hand came.
func (d *Decoder) lineOf(offset int) int {
	return d.marks[sort.Search(len(d.marks), func(i int) bool { return d.marks[i].end > offset })].line
}

// findInText returns the line on which the next sentence of the text in hand starts.
func (d *Decoder) findInText(s Sentence) (line int) {
	for i := range s {
		at := strings.Index(cheap.String(d.text[d.passed:]), s[i].Form)
		if i == 0 {
			line = d.lineOf(min(d.passed+max(at, 0), len(d.text)-1))
		}
		if at >= 0 { // a parser may rewrite a form
			d.passed += at + len(s[i].Form)
		}
	}
	return line
}

// decodeLines gives each line that is not blank as a sentence of one token.
func (d *Decoder) decodeLines(in lines) error {
	return d.eachRecord(&in, (*lines).next, func(record string, line int) error {
		if text := strings.TrimSpace(record); text != "" {
			d.line = line
			d.Sink.Add(Sentence{{Form: text}})
		}
		return nil
	})
}

func appendTextLine(text []byte, line string) ([]byte, error) {
	return append(append(text, line...), '\n'), nil
}

// cutText cuts at the surest end of a sentence that text has.
func cutText(text string) int {
	for _, ends := range [][]string{
		{"\n\n", "\n\r\n", "\n\r\r\n"},
		{".\n", ".\r\n", "?\n", "!\n", "\"\n", "”\n"},
	} {
		end := 0
		for _, ending := range ends {
			end += source.CutAfter(ending)(text[end:])
		}
		if end > 0 {
			return end
		}
	}
	// A long word before a full stop is no abbreviation.
	for end := len(text); end > 0; {
		if end = strings.LastIndex(text[:end], ". "); end >= 6 && end+2 < len(text) && isUpper(text[end+2]) && isLowerWord(text[end-6:end]) {
			return end + 2
		}
	}
	for _, ending := range []string{"\n", ". ", " "} {
		if end := source.CutAfter(ending)(text); end > 0 {
			return end
		}
	}
	end := len(text) - 1
	for end > len(text)-utf8.UTFMax && end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return max(end, 0)
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

func isLowerWord(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r < 'a' || r > 'z' })
}

// jsonRecords reads JSON Lines (https://jsonlines.org).
type jsonRecords struct {
	field string
	wiki  bool // the records are WikiExtractor's
}

func (j jsonRecords) appendLine(text []byte, line string) ([]byte, error) {
	if isBlank(line) {
		return text, nil
	}
	var record map[string]json.RawMessage
	if err := json.Unmarshal([]byte(line), &record); err != nil {
		return text, fmt.Errorf("JSON Lines has one whole object on each line, and %s is not one", excerpt(line))
	}
	raw, ok := record[j.field]
	if !ok {
		return text, fmt.Errorf("there is no field %q, only %s: name the text's with Options.TextField",
			j.field, excerpt(strings.Join(slices.Sorted(maps.Keys(record)), ", ")))
	}
	var body string
	if json.Unmarshal(raw, &body) != nil {
		return text, fmt.Errorf("the field %q is not a string", j.field)
	}
	if !j.wiki {
		return append(append(text, strings.ReplaceAll(body, "\r\n", "\n")...), paragraphBreak...), nil
	}
	var article wikiDocument
	_ = json.Unmarshal(record["title"], &article.title) // it may have none
	for line := range strings.Lines(body) {
		text = article.appendParagraph(text, line)
	}
	return text, nil
}
