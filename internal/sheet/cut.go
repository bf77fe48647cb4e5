package sheet

import (
	"errors"
	"strings"
)

var errQuote = errors.New(`a quoted cell does not end properly: put the whole cell in quotes, and write "" for a quote inside it`)

// Cut returns the cells of the record that starts text, as a [Row] has them, and
// the text after it. Quotes follow RFC 4180 where they can. Otherwise they are
// ordinary characters, as in tab-separated files whose sentences have quotations;
// with any other separator, a cell that starts with one also gives an error.
func Cut(text string, separator rune) (cells []string, rest string, err error) {
	for ends := string(separator) + "\n"; ; text = rest[1:] {
		cell, size := quoted(text, separator)
		if size == 0 {
			if size = strings.IndexAny(text, ends); size < 0 {
				size = len(text)
			}
			if cell = text[:size]; separator != '\t' && strings.HasPrefix(strings.TrimSpace(cell), `"`) {
				err = errQuote
			}
		}
		if cells, rest = append(cells, strings.TrimSpace(cell)), text[size:]; rest == "" || rest[0] == '\n' {
			break
		}
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells, strings.TrimPrefix(rest, "\n"), err
}

// quoted returns the cell in quotes that starts text, and its size with its
// padding. The size is 0 if there is none.
func quoted(text string, separator rune) (cell string, size int) {
	isPadding := func(r rune) bool { return r != separator && (r == ' ' || r == '\t' || r == '\r') }
	inside, ok := strings.CutPrefix(strings.TrimLeftFunc(text, isPadding), `"`)
	rest := inside
	for again := ok; again; rest, again = strings.CutPrefix(rest, `"`) {
		_, rest, ok = strings.Cut(rest, `"`)
	}
	if !ok {
		return "", 0
	}
	cell, rest = inside[:len(inside)-len(rest)-1], strings.TrimLeftFunc(rest, isPadding)
	if rest != "" && rest[0] != '\n' && rune(rest[0]) != separator || separator == '\t' && strings.Contains(cell, "\t") {
		return "", 0
	}
	return strings.ReplaceAll(cell, `""`, `"`), len(text) - len(rest)
}

// Whole returns the size of the records at the start of text that no more text could change.
func Whole(text string, separator rune) int {
	text = text[:strings.LastIndexByte(text, '\n')+1]
	// Were a cell still open, a quote and a line break after text would close it.
	closed := text + "\"\n"
	for rest := closed; ; {
		_, after, _ := Cut(rest, separator)
		if after == "" {
			return len(closed) - len(rest)
		}
		rest = after
	}
}
