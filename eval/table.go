package eval

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Table is a list of results. Tables can be joined with append, and marshal
// to JSON as they are.
type Table []Result

// Named returns the results under the name of their model, for [Join].
func (t Table) Named(model string) Table {
	t = slices.Clone(t)
	for i := range t {
		t[i].Model = model
	}
	return t
}

// Join joins the tables of several models, each of them [Table.Named], and tests each result
// against the first that has its dataset and composer.
func Join(tables ...Table) Table {
	t := slices.Concat(tables...)
	t.testAgainstFirst(func(r Result) string { return r.Composer })
	return t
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
	index := map[string]int{}
	for _, r := range t {
		i, seen := index[key(r)]
		if !seen {
			i, groups = len(groups), append(groups, nil)
			index[key(r)] = i
		}
		groups[i] = append(groups[i], r)
	}
	return groups
}

func newSheet(results Table) Sheet {
	first := results[0]
	metrics := groupBy(results, func(r Result) string { return string(r.Metric) })
	s := Sheet{Title: fmt.Sprintf("%s: %d items", first.Dataset, first.Items), Notes: notes(metrics[0])}
	if first.Judgements > first.Items {
		s.Title += fmt.Sprintf(", %d judgements", first.Judgements)
	}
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
	s.addColumn(scaleCovered, metrics[0], func(r Result) string { return decimal(r.ScoreCovered) })
	if slices.ContainsFunc(results, func(r Result) bool { return r.WithUnknown > 0 }) {
		s.addColumn("with unknown", metrics[0], func(r Result) string { return fmt.Sprint(r.WithUnknown) })
	}
	if showsKnown(results) {
		s.addColumn(scaleKnown, metrics[0], func(r Result) string { return decimal(r.ScoreKnown) })
	}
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

const (
	scaleCovered = "ρ, covered"
	scaleKnown   = "ρ, known"
)

// notes explains the results of one dataset and metric.
func notes(results Table) (notes []string) {
	first := results[0]
	if columns := first.RatingColumns; len(columns) == 1 {
		notes = append(notes, "The ratings are from the column "+columns[0]+".")
	} else if len(columns) > 1 {
		notes = append(notes, "The ratings are from the columns "+some(columns)+".")
	}
	notes = slices.Concat(notes, testNote(results), trainingNotes(results), coverageNotes(results), ignoringNote(results))
	for _, r := range results {
		for _, rule := range slices.Sorted(maps.Keys(r.Rules)) {
			if r.Rules[rule] < r.Items {
				notes = append(notes, fmt.Sprintf("%s: its %s rule ran on %d of the %d items.", r.Label(), rule, r.Rules[rule], r.Items))
			}
		}
	}
	if h := first.Human; h != nil {
		note := "People (" + scaleEach + "): " + decimal(&h.LeaveOneOut) + " against the others' mean"
		if h.Pairwise != nil {
			note += ", " + decimal(h.Pairwise) + " in pairs"
		}
		if h.High != nil && h.Low != nil {
			note += fmt.Sprintf("; High %.2f, Low %.2f", *h.High, *h.Low)
		}
		notes = append(notes, note+".")
	}
	if first.Note != "" {
		notes = append(notes, first.Note)
	}
	return notes
}

func trainingNotes(results Table) (notes []string) {
	for _, r := range results {
		note := fmt.Sprintf("%d of the %d items of %s were in the training data of %s.", r.TrainedOn, r.Items, r.Dataset, cmp.Or(r.Model, "this model"))
		if r.TrainedOn > 0 && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
}

func testNote(results Table) []string {
	var against []string
	likeWithLike := true
	for _, r := range results {
		if r.Versus != nil {
			likeWithLike = likeWithLike && slices.ContainsFunc(results, func(other Result) bool {
				return other.Label() == r.Versus.Against && other.Model == results[0].Model && other.Composer == r.Composer
			})
			if !slices.Contains(against, r.Versus.Against) {
				against = append(against, r.Versus.Against)
			}
		}
	}
	switch {
	case against == nil:
		return nil
	case len(against) > 1 && likeWithLike:
		against = []string{"the same composer in " + results[0].Model}
	}
	return []string{"p: paired test against " + strings.Join(against, ", or ") + "."}
}

// showsKnown reports whether ρ on the known items adds anything to ρ on the covered ones.
func showsKnown(results Table) bool {
	return slices.ContainsFunc(results, func(r Result) bool {
		return r.ScoreKnown != nil && (r.ScoreCovered == nil || *r.ScoreKnown != *r.ScoreCovered)
	})
}

func coverageNotes(results Table) (notes []string) {
	var subsets []string
	if slices.ContainsFunc(results, func(r Result) bool { return r.ScoreCovered != nil }) {
		subsets = append(subsets, scaleCovered+": "+results[0].Scale()+", on the covered items")
	}
	if showsKnown(results) {
		subsets = append(subsets, scaleKnown+": "+results[0].Scale()+", on the covered items with no unknown word")
	}
	if subsets != nil {
		notes = append(notes, strings.Join(subsets, ". ")+".")
	}
	for _, model := range groupBy(results, func(r Result) string { return r.Model }) {
		if r := model[0]; r.WithUnknown > 0 {
			notes = append(notes, fmt.Sprintf("Unknown to %s: %s.", cmp.Or(r.Model, "the model"), some(r.UnknownWords)))
		}
	}
	return notes
}

// ignoringNote has each count once, with the composers or whole models that it is true of.
func ignoringNote(results Table) []string {
	var counts []string
	for _, group := range groupBy(results, func(r Result) string { return fmt.Sprint(r.Ignoring) }) {
		var labels []string
		for _, r := range group {
			if slices.ContainsFunc(results, func(other Result) bool { return other.Model == r.Model && other.Ignoring != r.Ignoring }) {
				labels = append(labels, r.Label())
			} else {
				labels = append(labels, r.Model)
			}
		}
		switch n := group[0].Ignoring; {
		case n > 0 && len(group) == len(results):
			counts = append(counts, fmt.Sprint(n))
		case n > 0:
			counts = append(counts, fmt.Sprintf("%d by %s", n, strings.Join(slices.Compact(labels), ", ")))
		}
	}
	if counts == nil {
		return nil
	}
	return []string{"Items with a negation, quantifier, number or unknown word ignored: " + strings.Join(counts, "; ") + "."}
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
