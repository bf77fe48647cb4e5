// Package sheet reads tables of text as people and spreadsheets save them.
package sheet

import (
	"bytes"
	"encoding/csv"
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
		for i := first; i < len(lines); {
			row := Row{Line: i + 1}
			cells, used, err := split(lines[i:], separator)
			if err != nil {
				yield(row, row.Errorf("%w", err))
				return
			}
			i += used
			if row.Cells = tidy(cells); len(row.Cells) > 0 && !yield(row, nil) {
				return
			}
		}
	}
}

// Cells returns the cells of one line on its own. A malformed line is one cell.
func Cells(line string, separator rune) []string {
	cells, _, err := split([]string{line}, separator)
	if err != nil {
		return []string{line}
	}
	return tidy(cells)
}

func tidy(cells []string) []string {
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
		if strings.ContainsAny(cell, "\t\n") || strings.Contains(cell, "  ") {
			cells[i] = strings.Join(strings.Fields(cell), " ")
		}
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

const maxCellLines = 20

// split returns the cells of the record that starts at lines[0], and its number
// of lines. Quotes follow RFC 4180 where they can. Otherwise they are ordinary
// characters, as in tab-separated files whose sentences have quotations.
func split(lines []string, separator rune) (cells []string, used int, err error) {
	line := lines[0]
	if separator == ' ' {
		line = strings.Join(strings.Fields(line), " ")
	}
	if !strings.Contains(line, `"`) {
		return strings.Split(line, string(separator)), 1, nil
	}
	if separator == '\t' {
		cells = strings.Split(line, "\t")
		for i, cell := range cells {
			if unquoted, err := parseCSV(strings.TrimSpace(cell), '\t'); err == nil && len(unquoted) == 1 {
				cells[i] = unquoted[0]
			}
		}
		return cells, 1, nil
	}
	for used = 1; used <= min(len(lines), maxCellLines); used++ {
		if used > 1 {
			line += "\n" + lines[used-1]
		}
		cells, err = parseCSV(trimAfterQuotes(line, separator), separator)
		if err == nil {
			return cells, used, nil
		}
		if errors.Is(err, csv.ErrBareQuote) && used == 1 && !opensQuote(line, separator) {
			return strings.Split(line, string(separator)), 1, nil
		}
		if strings.Count(line, `"`)%2 == 0 {
			break
		}
	}
	return nil, 0, errors.New(`a quoted cell does not end properly: put the whole cell in quotes, and write "" for a quote inside it`)
}

func parseCSV(record string, separator rune) ([]string, error) {
	reader := csv.NewReader(strings.NewReader(record))
	reader.Comma, reader.TrimLeadingSpace = separator, !unicode.IsSpace(separator)
	return reader.Read()
}

// trimAfterQuotes drops the padding that may follow a quoted cell.
func trimAfterQuotes(line string, separator rune) string {
	parts := strings.Split(line, string(separator))
	for i, part := range parts {
		if trimmed := strings.TrimRight(part, " \t"); strings.HasSuffix(trimmed, `"`) {
			parts[i] = trimmed
		}
	}
	return strings.Join(parts, string(separator))
}

func opensQuote(line string, separator rune) bool {
	for cell := range strings.SplitSeq(line, string(separator)) {
		if strings.HasPrefix(strings.TrimSpace(cell), `"`) {
			return true
		}
	}
	return false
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
