package viz

import (
	"fmt"
	"html"
	"math"
	"strconv"
	"strings"
)

// A Table is shown as HTML. Numbers are rounded and set to the right, nil is
// left blank, and any other value is printed as by fmt.Print.
type Table struct {
	Title   string
	Columns []string
	Rows    [][]any
	Notes   []string // in small print underneath

	scales []string // in small print under the columns' names
}

// best is a cell whose first figure is in bold.
type best string

// NewTable returns a table with no rows yet.
func NewTable(title string, columns ...string) *Table { return &Table{Title: title, Columns: columns} }

// Add appends a row.
func (t *Table) Add(cells ...any) { t.Rows = append(t.Rows, cells) }

// Type returns "table".
func (Table) Type() string { return "table" }

func (t Table) html() (string, error) {
	var body strings.Builder
	numeric := make([]bool, len(t.Columns))
	for i, row := range t.Rows {
		if len(row) != len(t.Columns) {
			return "", fmt.Errorf("table %q has %d columns, but row %d has %d cells", t.Title, len(t.Columns), i+1, len(row))
		}
		body.WriteString("<tr>")
		for j, value := range row {
			text, isNumber := cellText(value)
			numeric[j] = numeric[j] || isNumber
			text = html.EscapeString(text)
			if _, ok := value.(best); ok {
				figure, _, _ := strings.Cut(text, " ")
				text = "<b>" + figure + "</b>" + text[len(figure):]
			}
			body.WriteString(cellHTML("td", text, isNumber))
		}
		body.WriteString("</tr>\n")
	}
	var head strings.Builder
	for j, column := range t.Columns {
		if column = html.EscapeString(column); j < len(t.scales) && t.scales[j] != "" {
			column += ` <small style="display:block;font-weight:normal">` + html.EscapeString(t.scales[j]) + "</small>"
		}
		head.WriteString(cellHTML("th", column, numeric[j]))
	}
	var notes strings.Builder
	for _, note := range t.Notes {
		notes.WriteString(`<p style="margin:0 0 .3em;font-size:85%;opacity:.75">` + html.EscapeString(note) + "</p>")
	}
	// The two classes stop MathJax from reading "$5 to $6" as a formula.
	return fmt.Sprintf(`<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto">`+
		`<p style="margin:.6em 0 .3em;text-align:left"><b>%s</b></p><table style="margin:0 0 .6em;table-layout:auto">`+
		"\n<thead><tr>%s</tr></thead>\n<tbody>\n%s</tbody></table>%s</div>", html.EscapeString(t.Title), &head, &body, &notes), nil
}

func cellHTML(tag, markup string, right bool) string {
	align := "left"
	if right {
		align = "right"
	}
	return fmt.Sprintf(`<%s style="text-align:%s">%s</%[1]s>`, tag, align, markup)
}

func cellText(value any) (text string, isNumber bool) {
	switch v := value.(type) {
	case nil:
		return "", false
	case float32:
		return formatNumber(float64(v)), true
	case float64:
		return formatNumber(v), true
	case *float64:
		if v == nil {
			return "", false
		}
		return formatNumber(*v), true
	case int, int32, int64, uint, uint32, uint64:
		return groupDigits(fmt.Sprint(v)), true
	}
	return fmt.Sprint(value), false
}

// formatNumber gives three decimals to a number of ordinary size, and fewer to a large one.
func formatNumber(x float64) string {
	switch size := math.Abs(x); {
	case size == 0:
		return "0"
	case size < 0.001 || size >= 1e7:
		return strconv.FormatFloat(x, 'e', 1, 64)
	case size < 10:
		return strconv.FormatFloat(x, 'f', 3, 64)
	case size < 1000:
		return strconv.FormatFloat(x, 'f', 2, 64)
	}
	return groupDigits(strconv.FormatFloat(x, 'f', 0, 64))
}

// groupDigits sets off thousands from five digits up, so that a year is left alone.
func groupDigits(integer string) string {
	if len(strings.TrimPrefix(integer, "-")) <= 4 {
		return integer
	}
	for i := len(integer) - 3; i > 0 && integer[i-1] != '-'; i -= 3 {
		integer = integer[:i] + "," + integer[i:]
	}
	return integer
}
