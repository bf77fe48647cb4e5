package format

import (
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/discocat-go/discocat/corpus/internal/cheap"
	"github.com/discocat-go/discocat/corpus/internal/source"
)

const paragraphBreak = "\n\n"

// decodeText parses the text that appendLine takes from each line.
func (d *Decoder) decodeText(in lines, appendLine func(text []byte, line string) ([]byte, error)) error {
	d.text = d.text[:0]
	err := d.eachLine(&in, func(line string) (err error) {
		d.text, err = appendLine(d.text, line)
		return err
	})
	if err == nil {
		d.Options.Parser.Sentences(norm.NFC.String(cheap.String(d.text)), d.Sink.Add)
	}
	return err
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

const wikiStart = "<doc id="

// A wikiDocument reads the output of WikiExtractor
// (https://github.com/attardi/wikiextractor), which has a paragraph on each line.
type wikiDocument struct {
	title string // until the first line, which may repeat it
	open  bool
}

func isWikiJSON(start string) bool {
	head := start[:min(len(start), 512)]
	first, _, _ := strings.Cut(start, "\n")
	return looksLikeJSON(head) && strings.Contains(head, `"id":`) && strings.Contains(first, "?curid=")
}

func (w *wikiDocument) appendLine(text []byte, line string) ([]byte, error) {
	switch line = strings.TrimSpace(line); {
	case strings.HasPrefix(line, wikiStart):
		_, title, _ := strings.Cut(line, ` title="`)
		w.title, w.open = html.UnescapeString(strings.TrimSuffix(title, `">`)), true
	case line == "</doc>":
		w.open = false
	case w.open:
		text = w.appendParagraph(text, line)
	case line != "":
		return text, errors.New("the line is outside any <doc> element")
	}
	return text, nil
}

func (w *wikiDocument) appendParagraph(text []byte, line string) []byte {
	if line = html.UnescapeString(strings.TrimSpace(line)); line == "" {
		return text
	}
	if !strings.EqualFold(line, strings.TrimSpace(w.title)) {
		text = append(append(text, strings.ReplaceAll(line, "<br>", " ")...), paragraphBreak...)
	}
	w.title = ""
	return text
}
