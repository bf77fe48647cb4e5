package eval

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Table is a list of results. Tables can be joined with append, and marshal
// to JSON as they are.
type Table []Result

// A Sheet is a table laid out for reading.
type Sheet struct {
	Title  string
	Header []string
	Rows   [][]string // the first cell is a name, and the rest are figures
	Notes  []string
}

// Sheets lays the table out with a sheet for each dataset, a row for each
// composer, and a header that gives each figure's scale.
func (t Table) Sheets() []Sheet {
	var sheets []Sheet
	for _, results := range groupBy(t, func(r Result) string { return r.Dataset }) {
		sheets = append(sheets, newSheet(results))
	}
	return sheets
}

// groupBy returns the results that share a key, in order of first appearance.
func groupBy(t Table, key func(Result) string) (groups []Table) {
	for _, r := range t {
		i := slices.IndexFunc(groups, func(g Table) bool { return key(g[0]) == key(r) })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], r)
	}
	return groups
}

func newSheet(results Table) Sheet {
	first := results[0]
	s := Sheet{Title: fmt.Sprintf("%s: %d items", first.Dataset, first.Items), Notes: notes(results)}
	if first.Judgements > first.Items {
		s.Title += fmt.Sprintf(", %d judgements", first.Judgements)
	}
	metrics := groupBy(results, func(r Result) string { return string(r.Metric) })
	for _, r := range metrics[0] {
		s.Rows = append(s.Rows, []string{r.Label()})
	}
	s.Header = []string{"composer"}
	for _, column := range metrics {
		s.addColumn(column[0].Scale(), column, func(r Result) string { return decimal(&r.Score) })
		s.addColumn("95% CI", column, func(r Result) string { return interval(r.CI) })
		s.addColumn("p", column, func(r Result) string { return r.Versus.p(false) })
		if column[0].Scale() == scaleEach {
			s.addColumn(scaleMeans, column, func(r Result) string { return decimal(r.ScoreMean) })
			s.addColumn("95% CI", column, func(r Result) string { return interval(r.CIMean) })
			s.addColumn("p", column, func(r Result) string { return r.Versus.p(true) })
		}
	}
	s.addColumn("High", metrics[0], func(r Result) string { return decimal(r.High) })
	s.addColumn("Low", metrics[0], func(r Result) string { return decimal(r.Low) })
	s.addColumn("covered", metrics[0], func(r Result) string { return fmt.Sprint(r.Covered) })
	return s
}

// addColumn appends a column, unless all its cells would be empty.
func (s *Sheet) addColumn(name string, results Table, cell func(Result) string) {
	cells := make([]string, len(s.Rows))
	for i, r := range results[:min(len(results), len(cells))] {
		cells[i] = cell(r)
	}
	if strings.Join(cells, "") == "" {
		return
	}
	s.Header = append(s.Header, name)
	for i := range s.Rows {
		s.Rows[i] = append(s.Rows[i], cells[i])
	}
}

func notes(results Table) (notes []string) {
	var against []string
	for _, r := range results {
		if r.Versus != nil && !slices.Contains(against, r.Versus.Against) {
			against = append(against, r.Versus.Against)
		}
	}
	if against != nil {
		notes = append(notes, "p: paired test against "+strings.Join(against, ", or ")+".")
	}
	for _, r := range results {
		if r.Ignoring > 0 && r.Metric == results[0].Metric {
			notes = append(notes, fmt.Sprintf("%s ignores a negation, quantifier, number or unknown word in %d items.", r.Label(), r.Ignoring))
		}
		for _, rule := range slices.Sorted(maps.Keys(r.Rules)) {
			if r.Rules[rule] < r.Items && r.Metric == results[0].Metric {
				notes = append(notes, fmt.Sprintf("%s: its %s rule ran on %d of the %d items.", r.Label(), rule, r.Rules[rule], r.Items))
			}
		}
	}
	if h := results[0].Human; h != nil {
		note := "People (" + scaleEach + "): " + decimal(&h.LeaveOneOut) + " against the others' mean"
		if h.Pairwise != nil {
			note += ", " + decimal(h.Pairwise) + " in pairs"
		}
		if h.High != nil && h.Low != nil {
			note += fmt.Sprintf("; High %.2f, Low %.2f", *h.High, *h.Low)
		}
		notes = append(notes, note+".")
	}
	if note := results[0].Note; note != "" {
		notes = append(notes, note)
	}
	return notes
}

func decimal(value *float64) string {
	if value == nil {
		return ""
	}
	return fmt.Sprintf("%.3f", *value)
}

func interval(ci *[2]float64) string {
	if ci == nil {
		return ""
	}
	return fmt.Sprintf("[%.2f, %.2f]", ci[0], ci[1])
}

func (d *Difference) p(againstMeans bool) string {
	if d == nil {
		return ""
	}
	test := &d.Test
	if againstMeans {
		test = d.Mean
	}
	if test.P < 0.001 {
		return "<0.001"
	}
	return decimal(&test.P)
}
