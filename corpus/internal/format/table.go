package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus/internal/source"
	"github.com/discocat-go/discocat/internal/sheet"
)

// A table's header is among its first lines, below any titles.
const headerWithin, headerBytes = 8, 8 << 10

// A tableLayout describes CSV or TSV with a column of texts.
type tableLayout struct {
	separator rune
	header    int      // its line; 0 if no header names the column
	names     []string // of the columns
	column    int
	regular   bool // most rows are as wide as the header, which prose is not
}

// detectTable looks for the widest header that names a column. Titles are narrower than it, or one cell.
func detectTable(head, name string) (best tableLayout) {
	if name = sheet.Key(name); !strings.Contains(sheet.Key(head[:min(len(head), headerBytes)]), name) {
		return best // as for most prose, without splitting it
	}
	for _, separator := range "\t,;" { // with one column, tabs leave commas to the text
		for in, widest := (lines{rest: head}), 0; in.rest != "" && in.number < headerWithin; {
			names := sheet.Cells(strings.Clone(in.next()), separator)
			column := slices.IndexFunc(names, func(cell string) bool { return sheet.Key(cell) == name })
			if column >= 0 && (len(names) > widest || widest == 1) && len(names) > len(best.names) {
				best = tableLayout{separator, in.number, names, column, len(names) > 1 && isRegular(in.rest, separator, len(names))}
			}
			widest = max(widest, len(names))
		}
	}
	return best
}

func isRegular(text string, separator rune, width int) bool {
	votes := 0
	for text != "" {
		var cells []string
		if cells, text, _ = sheet.Cut(text, separator); len(cells) == width {
			votes++
		} else if len(cells) > 0 && text != "" { // the sample may end inside a row
			votes--
		}
	}
	return votes > 0
}

func unknownTable(sample []string, name string) error {
	return source.StrayError(fmt.Sprintf("it is a table with no column %q, and starts %s: name the column of texts with Options.TextField, "+
		"or read it with Options.Format = Triples or Options.Format = Text", name, excerpt(strings.Join(sample[:min(1, len(sample))], ""))))
}

// body passes over the header and its titles, if they are in the block.
func (t tableLayout) body(in lines) lines {
	for in.number < t.header && in.rest != "" {
		in.next()
	}
	return in
}

// next returns the next record, which a quoted cell may spread over several lines.
func (t tableLayout) next(in *lines) string {
	_, rest, _ := sheet.Cut(in.rest, t.separator)
	record := in.rest[:len(in.rest)-len(rest)]
	in.rest, in.number = rest, in.number+strings.Count(record, "\n")
	return strings.TrimPrefix(record, source.ByteOrderMark)
}

func (t tableLayout) appendRecord(text []byte, record string) ([]byte, error) {
	cells, _, err := sheet.Cut(record, t.separator)
	switch {
	case err != nil:
		return text, err
	case len(cells) > len(t.names):
		return text, fmt.Errorf("the header has %d columns, but %s has %d: put a cell that holds the separator in quotes; TSV cannot have a tab in a cell",
			len(t.names), excerpt(record), len(cells))
	case len(cells) <= t.column, slices.Equal(cells, t.names): // joined files repeat their header
		return text, nil
	}
	return append(append(text, cells[t.column]...), paragraphBreak...), nil
}
