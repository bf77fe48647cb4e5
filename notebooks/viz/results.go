package viz

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-echarts/go-echarts/v2/charts"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/eval"
)

// Results draws every score of a table with its interval, a dataset and a metric at a time.
// It notes unknown words, the items that were not composed in full, and those that the model was trained on.
func Results(t eval.Table) *charts.Bar {
	if len(t) == 0 {
		return failed(charts.NewBar(), errors.New("there are no results to draw"))
	}
	datasets, scales := among(t, func(r eval.Result) string { return r.Dataset }), among(t, eval.Result.Scale)
	l := Labels{Title: "Scores on " + strings.Join(datasets, ", "), X: when(len(scales) == 1, scales[0])}
	var sizes, gaps []string
	var scores []Score
	name, shared := eval.Result.Label, ""
	if !slices.ContainsFunc(t, func(r eval.Result) bool { return r.Model == "" || r.Composer != t[0].Composer }) {
		name, shared = func(r eval.Result) string { return r.Model }, ", composed by "+t[0].Composer
	}
	for _, dataset := range datasets {
		part := slices.DeleteFunc(slices.Clone(t), func(r eval.Result) bool { return r.Dataset != dataset })
		sizes, gaps = append(sizes, strconv.Itoa(part[0].Items)), append(gaps, shortfalls(part, when(len(datasets) > 1, " of "+dataset)))
		slices.SortStableFunc(part, func(a, b eval.Result) int { return slices.Index(scales, a.Scale()) - slices.Index(scales, b.Scale()) })
		for _, r := range part {
			scores = append(scores, newScore(when(len(datasets) > 1, dataset+" · ")+name(r)+when(len(scales) > 1, " ("+r.Scale()+")"), r.Score, r.CI))
		}
	}
	l.Note = note(strings.Join(sizes, " + ")+" items"+shared, note(gaps...))
	return Scores(l, scores...)
}

// among returns the different values that results have, in order.
func among(t eval.Table, value func(eval.Result) string) (values []string) {
	for _, r := range t {
		if !slices.Contains(values, value(r)) {
			values = append(values, value(r))
		}
	}
	return values
}

// shortfalls says how many items of one dataset had an unknown word, lost a word, could not be composed at all,
// or were trained on.
func shortfalls(t eval.Table, where string) string {
	line := func(what string, count func(eval.Result) int) string {
		least, most := count(t[0]), 0
		for _, r := range t {
			least, most = min(least, count(r)), max(most, count(r))
		}
		return when(most > 0, fmt.Sprintf("%s %s%d of the items%s", what, when(least < most, "up to "), most, where))
	}
	lacking := slices.MaxFunc(t, func(a, b eval.Result) int { return a.WithUnknown - b.WithUnknown }).UnknownWords
	named := lacking[:min(len(lacking), mostNamed)]
	return note(
		line("unknown words ("+strings.Join(named, ", ")+when(len(named) < len(lacking), ", …")+") are in", func(r eval.Result) int { return r.WithUnknown }),
		line("an unknown word, negation, quantifier or number is ignored in", func(r eval.Result) int { return r.Ignoring }),
		line("no meaning could be composed for", func(r eval.Result) int { return r.Items - r.Covered }),
		line("the model was trained on", func(r eval.Result) int { return r.TrainedOn }))
}

// Reproduction draws our figures for a published table beside the published ones.
func Reproduction(c eval.Comparison) *charts.Bar {
	scores := make([]Score, len(c.Rows))
	for i, row := range c.Rows {
		scores[i] = newScore(row.Label, row.Ours, row.CI)
		scores[i].Published = &row.Published
	}
	return Scores(Labels{Title: c.Title, X: c.Scale}, scores...)
}

func newScore(name string, value float64, interval *[2]float64) Score {
	if interval == nil {
		return Score{Name: name, Value: value}
	}
	return Score{Name: name, Value: value, Low: interval[0], High: interval[1]}
}

// Sheet returns one of package eval's sheets as a table, with its scales and its figures in bold.
func Sheet(s eval.Sheet) *Table {
	t := &Table{Title: s.Title, Columns: s.Header, Notes: s.Notes, scales: s.Scales}
	for r, row := range s.Rows {
		cells := make([]any, len(s.Header))
		for i := range min(len(row), len(cells)) {
			if cells[i] = row[i]; s.Bold[[2]int{r, i}] {
				cells[i] = best(row[i])
			}
		}
		t.Add(cells...)
	}
	return t
}

// Judgements draws each item of a rated dataset: what people made of it, against what a composer did.
func Judgements(d *eval.Dataset, r eval.Result) *charts.Scatter {
	if err := checkRated(d, r); err != nil {
		return failed(charts.NewScatter(), err)
	}
	series := []Series{eval.Unclassed: {Name: "items"}, eval.High: {Name: "the landmark fits (High)"}, eval.Low: {Name: "it does not (Low)"}}
	for i, item := range d.Items {
		series[item.Ratings[0].Class].Add(item.Mean(), r.Scores[i], item.A.Text+" / "+item.B.Text)
	}
	return Scatter(Labels{Title: r.Label() + " against people, on " + d.Name, Note: shortfalls(eval.Table{r}, ""), X: "mean rating", Y: "cosine"},
		slices.DeleteFunc(series, func(s Series) bool { return s.Points == nil })...)
}

// Worst lists the k items of a rated dataset that a composer ranks furthest from where people do.
func Worst(d *eval.Dataset, r eval.Result, k int) Figure {
	if err := checkRated(d, r); err != nil {
		return failed(charts.NewBar(), err)
	}
	means := make([]float64, len(d.Items))
	for i, item := range d.Items {
		means[i] = item.Mean()
	}
	human, model := places(means), places(r.Scores)
	gaps := make(discocat.Vector, len(means))
	for i := range gaps {
		gaps[i] = float32(max(human[i]-model[i], model[i]-human[i]))
	}
	t := NewTable("Where "+r.Label()+" and people disagree most", "phrase", "against", "mean rating", "cosine", "people's rank", "model's rank")
	for _, i := range largest(gaps, k) {
		t.Add(d.Items[i].A.Text, d.Items[i].B.Text, means[i], r.Scores[i], human[i], model[i])
	}
	t.Notes = []string{fmt.Sprintf("Rank 1 is the most similar of %d. An item that the model does not cover has cosine 0.", len(means))}
	return t
}

// places ranks values from the largest, as in a race: ties share the better place.
func places(values []float64) []int {
	descending := func(a, b float64) int { return cmp.Compare(b, a) }
	sorted := slices.SortedFunc(slices.Values(values), descending)
	ranks := make([]int, len(values))
	for i, value := range values {
		ahead, _ := slices.BinarySearchFunc(sorted, value, descending)
		ranks[i] = ahead + 1
	}
	return ranks
}

func checkRated(d *eval.Dataset, r eval.Result) error {
	if r.Metric != eval.Spearman || r.Dataset != d.Name || len(r.Scores) != len(d.Items) {
		return fmt.Errorf("this picture needs a result for ρ on %s, not for %s on %s", d.Name, r.Metric, r.Dataset)
	}
	return nil
}

// Confusion draws how often each true class was taken for each other.
func Confusion(title string, truths, guesses []string) *charts.HeatMap {
	if len(truths) != len(guesses) {
		return failed(charts.NewHeatMap(), fmt.Errorf("cannot draw %q: %d truths but %d guesses", title, len(truths), len(guesses)))
	}
	counts, right := map[[2]string]float64{}, 0
	for i, truth := range truths {
		counts[[2]string{truth, guesses[i]}]++
		if truth == guesses[i] {
			right++
		}
	}
	classes := slices.Compact(slices.Sorted(slices.Values(slices.Concat(truths, guesses))))
	l := Labels{Title: title, Note: fmt.Sprintf("%d of %d are right, on the diagonal", right, len(truths)), X: "taken for", Y: "truth"}
	return Heatmap(l, classes, classes, func(i, j int) float64 { return counts[[2]string{classes[i], classes[j]}] })
}
