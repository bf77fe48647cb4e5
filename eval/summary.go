package eval

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/eval/internal/stats"
	"github.com/discocat-go/discocat/internal/sheet"
)

// A Summary is one table for a paper, of models and composers against datasets.
type Summary struct {
	Columns []SummaryColumn `json:"columns"`
	Rows    []SummaryRow    `json:"rows"`
	Notes   []string        `json:"notes"`
}

// A SummaryColumn is one figure of a dataset. Ratings by several judges give two.
type SummaryColumn struct {
	Dataset string `json:"dataset"`
	Scale   string `json:"scale"`
}

// A SummaryRow is a composer in one model, or in several that differ only in their seed.
type SummaryRow struct {
	Models   []string `json:"models"` // a name for each seed
	Composer string   `json:"composer"`
	Uses     []string `json:"uses,omitempty"` // the composers that [Default] stood for
	Cells    []*Cell  `json:"cells"`          // one for each column; nil where it was not scored
}

// A Cell is a score's mean and range over seeds.
type Cell struct {
	Mean  float64 `json:"mean"`
	Min   float64 `json:"min"`
	Max   float64 `json:"max"`
	Seeds int     `json:"seeds"`
	Best  bool    `json:"best"` // no mean in its column is higher, to three decimals

	// P tests Mean against the column's first, on the same resamples of the items, with Holm's
	// correction for all the tests of the summary. It is nil for the first, and without resamples.
	P *float64 `json:"p_holm"`

	figure stats.Figure
}

const significance = 0.05

// A lineage says which models are one row of a summary: those with one recipe and different seeds.
type lineage struct{ recipe, seed string }

// lineageOf leaves the recipe empty if a function of the user's went into the model, since two
// of those cannot be compared. Such models are one row only if they have one name.
func lineageOf(info discocat.Info) lineage {
	l := lineage{seed: fmt.Sprint(info.Settings.Seed)}
	info.Settings.Seed, info.Space, info.Bytes = 0, "", 0 // the last two follow from the seed
	for i, run := range info.Training {
		l.seed += fmt.Sprint(" ", run.Seed)
		info.Training[i].Seed, info.Training[i].Epochs, info.Training[i].Curve = 0, 0, nil
	}
	if recipe, err := json.Marshal(info); err == nil && info.Own == nil && info.Settings.Weighting != "own" {
		l.recipe = string(recipe)
	}
	return l
}

// Summary sets the table out as one, with a column for each figure of each dataset. The first
// row is the one that the others are tested against.
func (t Table) Summary() Summary {
	t = slices.DeleteFunc(slices.Clone(t), func(r Result) bool { return r.part })
	var s Summary
	for _, dataset := range groupBy(t, func(r Result) string { return r.Dataset }) {
		for _, metric := range groupBy(dataset, Result.Scale) {
			r := metric[0]
			if s.Columns = append(s.Columns, SummaryColumn{r.Dataset, r.Scale()}); r.Scale() == scaleEach {
				s.Columns = append(s.Columns, SummaryColumn{r.Dataset, scaleMeans})
			}
		}
	}
	groups := t.seedGroups()
	for _, runs := range groups {
		s.Rows = append(s.Rows, newSummaryRow(runs, s.Columns))
	}
	tests := s.judge()
	s.Notes = slices.Concat(s.legend(tests), trainingNotes(t), usesNotes(t), datasetNotes(t))
	return s
}

// seedGroups returns, for each row of a summary, the results of each of its seeds.
func (t Table) seedGroups() (groups [][]Table) {
	for _, run := range groupBy(t, func(r Result) string { return fmt.Sprintf("%q %q %q", r.Model, r.Composer, r.lineage) }) {
		r := run[0]
		i := slices.IndexFunc(groups, func(runs []Table) bool {
			first := runs[0][0]
			return first.Composer == r.Composer && first.lineage.recipe == r.lineage.recipe && (r.lineage.recipe != "" || first.Model == r.Model) &&
				!slices.ContainsFunc(runs, func(other Table) bool { return other[0].lineage.seed == r.lineage.seed })
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], run)
	}
	return groups
}

func newSummaryRow(runs []Table, columns []SummaryColumn) SummaryRow {
	row := SummaryRow{Composer: runs[0][0].Composer}
	figures := map[SummaryColumn][]stats.Figure{}
	for _, run := range runs {
		row.Models = append(row.Models, run[0].Model)
		own := map[SummaryColumn]stats.Figure{}
		for _, r := range run {
			own[SummaryColumn{r.Dataset, r.Scale()}] = stats.Figure{Value: r.Score, Resampled: r.figure.Resampled}
			if r.ScoreMean != nil {
				own[SummaryColumn{r.Dataset, scaleMeans}] = stats.Figure{Value: *r.ScoreMean, Resampled: r.meanFigure.Resampled}
			}
			if r.Uses != "" && !slices.Contains(row.Uses, r.Uses) {
				row.Uses = append(row.Uses, r.Uses)
			}
		}
		for column, f := range own {
			figures[column] = append(figures[column], f)
		}
	}
	for _, column := range columns {
		row.Cells = append(row.Cells, newCell(figures[column]))
	}
	return row
}

func newCell(seeds []stats.Figure) *Cell {
	if len(seeds) == 0 {
		return nil
	}
	c := &Cell{Min: math.Inf(1), Max: math.Inf(-1), Seeds: len(seeds), figure: stats.Mean(seeds)}
	for _, f := range seeds {
		c.Min, c.Max = min(c.Min, f.Value), max(c.Max, f.Value)
	}
	c.Mean = c.figure.Value
	return c
}

// judge finds each column's best and tests each cell against its column's first. It returns the number of tests.
func (s Summary) judge() int {
	var tested []*Cell
	var p []float64
	for i := range s.Columns {
		var cells []*Cell
		best := math.Inf(-1)
		for _, row := range s.Rows {
			if c := row.Cells[i]; c != nil {
				cells, best = append(cells, c), max(best, c.Mean)
			}
		}
		for j, c := range cells {
			c.Best = decimal(&c.Mean) == decimal(&best)
			if n := len(c.figure.Resampled); j > 0 && n > 0 && n == len(cells[0].figure.Resampled) {
				tested, p = append(tested, c), append(p, c.figure.Minus(cells[0].figure).P())
			}
		}
	}
	for i, adjusted := range stats.Holm(p) {
		tested[i].P = &adjusted
	}
	return len(tested)
}

func (s Summary) legend(tests int) (notes []string) {
	if len(s.Rows) > 1 {
		notes = append(notes, "The best of each column is highlighted.")
	}
	if tests > 0 {
		notes = append(notes, fmt.Sprintf("† differs from the first of its column: p < %v by a paired bootstrap over the items, with Holm's correction for %d tests.",
			significance, tests))
	}
	if slices.ContainsFunc(s.Rows, func(row SummaryRow) bool { return len(row.Models) > 1 }) {
		notes = append(notes, "Over seeds: the mean (the least, the greatest).")
	}
	return notes
}

// usesNotes says where the default is not the composer that it is on the first dataset.
func usesNotes(t Table) (notes []string) {
	t = slices.DeleteFunc(slices.Clone(t), func(r Result) bool { return r.Uses == "" })
	for _, model := range groupBy(t, func(r Result) string { return r.Model }) {
		uses := groupBy(model, func(r Result) string { return r.Uses })
		for _, results := range uses[1:] {
			note := fmt.Sprintf("%s is used in place of %s on %s.", results[0].Uses, model[0].Uses, datasetsOf(results))
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	return notes
}

// datasetNotes gives the least coverage of each dataset, and the datasets' own notes.
func datasetNotes(t Table) (notes []string) {
	var gaps []string
	for _, results := range groupBy(t, func(r Result) string { return r.Dataset }) {
		if r := slices.MinFunc(results, func(a, b Result) int { return a.Covered - b.Covered }); r.Covered < r.Items {
			gaps = append(gaps, fmt.Sprintf("%d of %d in %s", r.Covered, r.Items, r.Dataset))
		}
	}
	if gaps != nil {
		notes = append(notes, "The fewest items covered: "+strings.Join(gaps, ", ")+".")
	}
	for _, results := range groupBy(t, func(r Result) string { return r.Note }) {
		if note := results[0].Note; note != "" {
			notes = append(notes, datasetsOf(results)+": "+note)
		}
	}
	return notes
}

func datasetsOf(results Table) string {
	var names []string
	for _, dataset := range groupBy(results, func(r Result) string { return r.Dataset }) {
		names = append(names, dataset[0].Dataset)
	}
	return strings.Join(names, ", ")
}

// Label names the row as [Result.Label] does, by the model of its first seed.
func (row SummaryRow) Label() string {
	label := Result{Model: row.Models[0], Composer: row.Composer, Uses: strings.Join(row.Uses, ", ")}.Label()
	if len(row.Models) > 1 {
		label += fmt.Sprintf(", %d seeds", len(row.Models))
	}
	return label
}

// Sheet lays the summary out for reading.
func (s Summary) Sheet() Sheet {
	sheet := Sheet{Header: []string{"composer"}, Scales: []string{""}, Notes: s.Notes, Bold: map[[2]int]bool{}}
	for _, column := range s.Columns {
		sheet.Header, sheet.Scales = append(sheet.Header, column.Dataset), append(sheet.Scales, column.Scale)
	}
	for r, row := range s.Rows {
		cells := []string{row.Label()}
		for i, c := range row.Cells {
			cells = append(cells, c.text())
			sheet.Bold[[2]int{r, i + 1}] = c != nil && c.Best && len(s.Rows) > 1
		}
		sheet.Rows = append(sheet.Rows, cells)
	}
	return sheet
}

func (c *Cell) text() string {
	if c == nil {
		return ""
	}
	text := decimal(&c.Mean)
	if c.Seeds > 1 {
		text += fmt.Sprintf(" (%s, %s)", decimal(&c.Min), decimal(&c.Max))
	}
	if c.P != nil && *c.P < significance {
		text += " †"
	}
	return text
}

// String returns the summary as aligned text.
func (s Summary) String() string { return s.Sheet().String() }

// Markdown returns the summary as a table in GitHub's Markdown.
func (s Summary) Markdown() string { return s.Sheet().Markdown() }

// LaTeX returns the summary as a tabular. It needs no package.
func (s Summary) LaTeX() string { return s.Sheet().LaTeX() }

// CSV returns the summary with a number to each cell: for each column the mean, its range,
// the corrected p, and 1 if it is the best.
func (s Summary) CSV() string {
	rows := [][]string{{"model", "composer", "seeds"}}
	for _, column := range s.Columns {
		for _, figure := range []string{"", " min", " max", " p_holm", " best"} {
			rows[0] = append(rows[0], sheet.AsText(column.Dataset+" ("+column.Scale+")"+figure))
		}
	}
	for _, row := range s.Rows {
		cells := []string{sheet.AsText(row.Models[0]), sheet.AsText(row.Composer), strconv.Itoa(len(row.Models))}
		for _, c := range row.Cells {
			if c == nil {
				cells = append(cells, "", "", "", "", "")
				continue
			}
			best := "0"
			if c.Best {
				best = "1"
			}
			cells = append(cells, number(&c.Mean), number(&c.Min), number(&c.Max), number(c.P), best)
		}
		rows = append(rows, cells)
	}
	return csvText(rows)
}
