package eval

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/discocat-go/discocat/internal/sheet"
)

// String returns the table as aligned text.
func (t Table) String() string { return t.join(Sheet.String) }

// LaTeX returns a tabular for each dataset. It needs no package.
func (t Table) LaTeX() string { return t.join(Sheet.LaTeX) }

// Markdown returns a table for each dataset, in GitHub's Markdown.
func (t Table) Markdown() string { return t.join(Sheet.Markdown) }

func (t Table) join(format func(Sheet) string) string {
	var texts []string
	for _, s := range t.Sheets() {
		texts = append(texts, format(s))
	}
	return strings.Join(texts, "\n")
}

// CSV returns the table with a line for each result and a number to each cell.
func (t Table) CSV() string {
	rows := [][]string{strings.Fields("dataset model composer metric scale score ci_low ci_high p " +
		"score_mean ci_mean_low ci_mean_high p_mean p_against high low items covered score_covered with_unknown score_known")}
	for _, r := range t {
		var p, pMean *float64
		against := ""
		if r.Versus != nil {
			if p, against = &r.Versus.P, r.Versus.Against; r.Versus.Mean != nil {
				pMean = &r.Versus.Mean.P
			}
		}
		rows = append(rows, slices.Concat(
			[]string{sheet.AsText(r.Dataset), sheet.AsText(r.Model), sheet.AsText(r.Composer), string(r.Metric), strings.TrimPrefix(r.Scale(), "ρ, ")},
			figureCells(&r.Score, r.CI, p), figureCells(r.ScoreMean, r.CIMean, pMean),
			[]string{sheet.AsText(against), number(r.High), number(r.Low), strconv.Itoa(r.Items), strconv.Itoa(r.Covered)},
			[]string{number(r.ScoreCovered), strconv.Itoa(r.WithUnknown), number(r.ScoreKnown)},
		))
	}
	return csvText(rows)
}

func csvText(rows [][]string) string {
	var text strings.Builder
	csv.NewWriter(&text).WriteAll(rows) //nolint:errcheck // a strings.Builder does not fail
	return text.String()
}

func figureCells(value *float64, ci *[2]float64, p *float64) []string {
	if ci == nil {
		return []string{number(value), "", "", number(p)}
	}
	return []string{number(value), number(&ci[0]), number(&ci[1]), number(p)}
}

func number(value *float64) string {
	if value == nil {
		return ""
	}
	return strconv.FormatFloat(*value, 'g', 7, 64)
}

// WriteItems writes a tab-separated line for each item: its columns, a column for
// each composer (cos_NAME, entails_NAME or predicted_NAME), its mean rating, and the words
// that the model lacks. If the table has several datasets, the first column names them.
func (t Table) WriteItems(w io.Writer) error {
	whole := slices.DeleteFunc(slices.Clone(t), func(r Result) bool { return r.dataset == nil || r.part })
	datasets := groupBy(whole, func(r Result) string { return r.Dataset })
	if len(datasets) == 0 {
		return errors.New("the table has no items")
	}
	var header []string
	var rows [][]string
	set := func(column, cell string) {
		i := slices.Index(header, sheet.AsText(column))
		if i < 0 {
			i, header = len(header), append(header, sheet.AsText(column))
		}
		row := &rows[len(rows)-1]
		*row = append(*row, make([]string, len(header)-len(*row))...)
		(*row)[i] = cell
	}
	for _, results := range datasets {
		d := results[0].dataset
		for i, item := range d.Items {
			if rows = append(rows, nil); len(datasets) > 1 {
				set("dataset", sheet.AsText(d.Name))
			}
			columns, fields := d.fields(item)
			for j, column := range columns {
				set(column, sheet.AsText(fields[j]))
			}
			for _, r := range results {
				switch name := strings.TrimPrefix(r.Model+"_", "_") + r.Composer; {
				case r.Predictions != nil:
					set("predicted_"+name, sheet.AsText(r.Predictions[i]))
				case d.Task == Entailment:
					set("entails_"+name, number(&r.Scores[i]))
				default:
					set("cos_"+name, number(&r.Scores[i]))
				}
			}
			if len(item.Ratings) > 0 {
				set("mean_rating", number(new(item.Mean())))
			}
			for _, r := range results {
				if r.WithUnknown > 0 {
					set(strings.TrimSuffix("unknown_"+r.Model, "_"), sheet.AsText(strings.Join(r.Unknown[i], " ")))
				}
			}
		}
	}
	for i, row := range rows {
		rows[i] = append(row, make([]string, len(header)-len(row))...)
	}
	writer := csv.NewWriter(w)
	writer.Comma = '\t'
	return writer.WriteAll(append([][]string{header}, rows...))
}

// fields returns an item's columns as in its file or, if it had none, as a file would have them.
func (d *Dataset) fields(item Item) (columns, fields []string) {
	switch {
	case len(d.Columns) > 0:
		return d.Columns, item.Fields
	case d.Task == Classification:
		return []string{"text", "label"}, []string{item.A.Text, item.Label}
	case d.Labelled():
		return []string{"premise", "hypothesis", "label"}, []string{item.A.Text, item.B.Text, item.Label}
	}
	columns, fields = []string{"phrase1", "phrase2"}, []string{item.A.Text, item.B.Text}
	for i, foil := range item.Foils {
		columns, fields = append(columns, fmt.Sprint("foil", i+1)), append(fields, foil.Text)
	}
	return columns, fields
}
