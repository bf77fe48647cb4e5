// Package sheet reads tables of text as people and spreadsheets save them.
package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/discocat-go/discocat/internal/textio"
)

// Limits, in bytes.
const (
	maxSize = 64 << 20
	maxLine = 64 << 10
)

// A Row is the cells of one line, without the space around them and without
// empty cells at the end.
type Row struct {
	Line  int // from 1
	Cells []string
}

// Cell returns cell i, or "" if the row has none.
func (r Row) Cell(i int) string {
	if i < 0 || i >= len(r.Cells) {
		return ""
	}
	return r.Cells[i]
}

// Errorf returns an error that names the row's line.
func (r Row) Errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", r.Line, fmt.Errorf(format, args...))
}

// Lines reads text and splits it at LF, CR LF, CR CR LF or CR.
func Lines(r io.Reader) ([]string, error) {
	data, err := io.ReadAll(io.LimitReader(textio.NewReader(r), maxSize+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > maxSize:
		return nil, fmt.Errorf("larger than the limit of %d MiB for a dataset", maxSize>>20)
	case bytes.HasPrefix(data, []byte("PK\x03\x04")), bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, errors.New("a workbook or an archive, not text: save the sheet as CSV (UTF-8)")
	}
	text := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u00a0", " ", "\ufeff", "", "\u200b", "").Replace(string(data))
	lines := strings.Split(norm.NFC.String(strings.TrimSuffix(text, "\x1a")), "\n")
	for i, line := range lines {
		if len(line) > maxLine {
			return nil, Row{Line: i + 1}.Errorf("longer than the limit of %d KiB", maxLine>>10)
		}
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return nil, Row{Line: i + 1}.Errorf("not UTF-8 text: save the file as UTF-8")
		}
	}
	return lines, nil
}

// Rows yields the rows of lines[first:] that are not empty, and stops after an
// error. A space as the separator stands for any run of spaces and tabs.
func Rows(lines []string, first int, separator rune) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for line, text := first+1, join(lines[first:], separator); text != ""; {
			cells, rest, err := Cut(text, separator)
			row := Row{line, cells}
			if err != nil {
				yield(row, row.Errorf("%w", err))
				return
			}
			line, text = line+strings.Count(text[:len(text)-len(rest)], "\n"), rest
			for i, cell := range cells {
				if strings.ContainsAny(cell, "\t\n") || strings.Contains(cell, "  ") {
					cells[i] = strings.Join(strings.Fields(cell), " ")
				}
			}
			if len(cells) > 0 && !yield(row, nil) {
				return
			}
		}
	}
}

func join(lines []string, separator rune) string {
	var text strings.Builder
	for _, line := range lines {
		if separator == ' ' {
			line = strings.Join(strings.Fields(line), " ")
		}
		text.WriteString(line + "\n")
	}
	return text.String()
}

// Cells returns the cells of one line on its own. A malformed line is one cell.
func Cells(line string, separator rune) []string {
	for row, err := range Rows([]string{line}, 0, separator) {
		if err != nil {
			return []string{line}
		}
		return row.Cells
	}
	return nil
}

// Key reduces a column's name to its letters and digits, in lower case.
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(name))
}

// AsText keeps a spreadsheet from taking a cell for a formula.
func AsText(cell string) string {
	if trimmed := strings.TrimSpace(cell); trimmed != "" && strings.ContainsAny(trimmed[:1], "=+-@") {
		return "'" + cell
	}
	return cell
}
