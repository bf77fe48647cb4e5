package eval

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/discocat-go/discocat/internal/latex"
)

// A Sheet is a table laid out for reading. Whatever the format, its cells stay text.
type Sheet struct {
	Title  string
	Header []string
	Scales []string   // a second line of the header; may be nil
	Rows   [][]string // the first cell is a name, and the rest are figures
	Notes  []string

	// Bold has the row and column of each cell whose first figure is in bold. Plain text stars it.
	Bold map[[2]int]bool
}

// A markup is a format's way of writing cells.
type markup struct {
	escape func(string) string
	figure func(escaped string) string // may be nil
	bold   string                      // a format for one string
}

// text escapes a cell, and keeps it to one line with no control characters.
func (m markup) text(cell string) string {
	return m.escape(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, cell))
}

// cells returns the lines of the header and the rows, all of one length.
func (s Sheet) cells(m markup) (header, rows [][]string) {
	width := len(s.Header)
	for _, row := range s.Rows {
		width = max(width, len(row))
	}
	line := func(cells []string) []string {
		line := make([]string, width)
		for i, cell := range cells[:min(len(cells), width)] {
			line[i] = m.text(cell)
		}
		return line
	}
	if header = [][]string{line(s.Header)}; s.Scales != nil {
		header = append(header, line(s.Scales))
	}
	for r, row := range s.Rows {
		cells := line(row)
		for i := 1; i < len(row); i++ {
			if figure, rest, more := strings.Cut(cells[i], " "); s.Bold[[2]int{r, i}] {
				if cells[i] = fmt.Sprintf(m.bold, figure); more {
					cells[i] += " " + rest
				}
			}
			if m.figure != nil {
				cells[i] = m.figure(cells[i])
			}
		}
		rows = append(rows, cells)
	}
	return header, rows
}

// align pads the first column on the right and the others on the left.
func align(rows [][]string) {
	for i := range rows[0] {
		width := 0
		for _, row := range rows {
			width = max(width, utf8.RuneCountInString(row[i]))
		}
		if i == 0 {
			width = -width
		}
		for _, row := range rows {
			row[i] = fmt.Sprintf("%*s", width, row[i])
		}
	}
}

// String returns the sheet as aligned text.
func (s Sheet) String() string {
	plain := markup{escape: func(cell string) string { return cell }, bold: "*%s*"}
	rows := slices.Concat(s.cells(plain))
	align(rows)
	var lines []string
	if s.Title != "" {
		lines = append(lines, plain.text(s.Title))
	}
	for _, row := range rows {
		lines = append(lines, strings.TrimRight(strings.Join(row, "  "), " "))
	}
	for _, note := range s.Notes {
		lines = append(lines, plain.text(note))
	}
	return strings.Join(lines, "\n") + "\n"
}

var (
	// markdownEscaper stops emphasis, code, HTML, mathematics, links and the end of a cell.
	markdownEscaper = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "~", `\~`, "&", "&amp;",
		"< ", "< ", "<0.001", "<0.001", "<", "&lt;", // our own two are harmless
		"$", `\$`, "|", `\|`, "](", `]\(`, "]:", `]\:`, "://", `\://`, "www.", `www\.`)

	// blockMark is what would start a heading, a list or a quotation.
	blockMark = regexp.MustCompile(`^(\d*)([-+#>=.)])`)
)

// Markdown returns the sheet as a table in GitHub's Markdown.
func (s Sheet) Markdown() string {
	m := markup{escape: markdownEscaper.Replace, bold: "**%s**"}
	paragraph := func(text string) string {
		return blockMark.ReplaceAllString(strings.TrimSpace(m.text(text)), `$1\$2`) + "\n"
	}
	header, rows := s.cells(m)
	rule := make([]string, len(header[0]))
	for i := range rule {
		if rule[i] = "--:"; i == 0 {
			rule[i] = "---"
		}
		if len(header) > 1 && header[1][i] != "" {
			header[0][i] += " (" + header[1][i] + ")"
		}
	}
	rows = append([][]string{header[0], rule}, rows...)
	align(rows)
	var blocks []string
	if s.Title != "" {
		blocks = append(blocks, paragraph(s.Title))
	}
	var table strings.Builder
	for _, row := range rows {
		table.WriteString("| " + strings.Join(row, " | ") + " |\n")
	}
	blocks = append(blocks, table.String())
	for _, note := range s.Notes {
		blocks = append(blocks, paragraph(note))
	}
	return strings.Join(blocks, "\n")
}

// LaTeX returns the sheet as a tabular, which needs no package.
func (s Sheet) LaTeX() string {
	m := markup{
		escape: func(cell string) string { return latexSigns.Replace(latex.Escape(cell)) },
		figure: strings.NewReplacer("-", "$-$", ` \dag{}`, `\rlap{$^\dagger$}`).Replace,
		bold:   `\textbf{%s}`,
	}
	header, rows := s.cells(m)
	var text strings.Builder
	lines := func(rows [][]string) {
		for _, row := range rows {
			text.WriteString(strings.Join(row, " & ") + " \\\\\n")
		}
		text.WriteString("\\hline\n")
	}
	wide := func(size, cell string) {
		fmt.Fprintf(&text, "\\multicolumn{%d}{l}{%s%s} \\\\\n", len(header[0]), size, m.text(cell))
	}

	fmt.Fprintf(&text, "\\begin{tabular}{l%s}\n", strings.Repeat("r", max(0, len(header[0])-1)))
	if s.Title != "" {
		wide("", s.Title)
	}
	text.WriteString("\\hline\n")
	lines(header)
	lines(rows)
	for _, note := range s.Notes {
		for _, line := range wrap(note, s.width()) { // a longer line would stretch the last column
			wide(`\footnotesize `, line)
		}
	}
	text.WriteString("\\end{tabular}\n")
	return text.String()
}

// latexSigns has the signs that our own titles and notes use, and keeps two hyphens from becoming a dash.
var latexSigns = strings.NewReplacer("†", `\dag{}`, "⊗", `$\otimes$`, "--", "-{}-{}")

// width is that of the table in characters, or enough for a few words.
func (s Sheet) width() int {
	rows := slices.Concat(s.cells(markup{escape: strings.TrimSpace, bold: "%s"}))
	align(rows)
	return max(40, utf8.RuneCountInString(strings.Join(rows[0], "  ")))
}

func wrap(text string, width int) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && utf8.RuneCountInString(lines[last]+word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
