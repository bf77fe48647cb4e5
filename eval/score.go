package eval

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/eval/internal/stats"
)

// Limits on [Scorer.Resamples].
const (
	DefaultResamples = 10_000
	MaxResamples     = 1_000_000
)

// ErrBuiltFromWordNet is the cause when a model would be scored on its own training text.
var ErrBuiltFromWordNet = errors.New("the task is made from WordNet, and so is this model's corpus")

// A Scorer has the options of an evaluation. Its zero value is what [Score] uses.
type Scorer struct {
	// Resamples is the size of the bootstrap: 0 for [DefaultResamples], or
	// negative for no intervals or tests.
	Resamples int
}

// Score evaluates composers on a dataset, or the usual ones for its task if none
// is given. The first is the one that the others are tested against. A definition
// task gives accuracy and MRR, for all its items and then for each part.
func Score(m *discocat.Model, d *Dataset, composers ...discocat.Composer) (Table, error) {
	return Scorer{}.Score(m, d, composers...)
}

// Score is the function [Score] with options.
func (s Scorer) Score(m *discocat.Model, d *Dataset, composers ...discocat.Composer) (Table, error) {
	if len(composers) == 0 {
		return s.ScoreNamed(m, d)
	}
	contestants := make([]contestant, len(composers))
	for i, c := range composers {
		contestants[i] = contestant{c.Name(), c}
	}
	return s.table(m, d, contestants)
}

// ScoreNamed is [Scorer.Score] by the names of [discocat.ComposerByName], and "default", "head-word"
// and "plausibility". The last scores a landmark's triple alone, by [discocat.Model.Plausibility].
func (s Scorer) ScoreNamed(m *discocat.Model, d *Dataset, names ...string) (table Table, err error) {
	if len(names) == 0 {
		names = d.usualNames()
	}
	contestants := make([]contestant, len(names))
	for i, name := range names {
		if contestants[i], err = contestantNamed(name); err != nil {
			return nil, err
		}
	}
	return s.table(m, d, contestants)
}

func (s Scorer) table(m *discocat.Model, d *Dataset, contestants []contestant) (Table, error) {
	table, err := s.score(m, d, contestants)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.Name, err)
	}
	table.testAgainstFirst(oneGroup)
	return table, nil
}

func (s Scorer) score(m *discocat.Model, d *Dataset, contestants []contestant) (Table, error) {
	if d.FromWordNet && builtFromWordNet(m) {
		return nil, ErrBuiltFromWordNet
	}
	if err := s.check(d); err != nil {
		return nil, err
	}
	r, err := newReading(m, d)
	if err != nil {
		return nil, err
	}
	var rows Table
	var outcomes []*outcome
	for _, entry := range contestants {
		c, row := entry.composer, Result{Dataset: d.Name, Composer: entry.name, dataset: d}
		if slices.ContainsFunc(rows, func(other Result) bool { return other.Composer == row.Composer }) {
			return nil, fmt.Errorf("two composers are called %q", row.Composer)
		}
		if c == Default {
			c = d.modelDefault(m)
			row.Uses = c.Name()
		}
		o, err := r.outcome(d.Task, c)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", row.Composer, err)
		}
		rows, outcomes = append(rows, row), append(outcomes, o)
	}

	resamples := s.resamples()
	if d.Task.rated() {
		return correlate(d, rows, outcomes, resamples), nil
	}
	table := average(rows, outcomes, resamples)
	if parts := d.Parts(); d.Task == Definition && len(parts) > 1 {
		for _, part := range parts {
			table = append(table, averagePart(d, part, rows, outcomes, resamples)...)
		}
	}
	return table, nil
}

// A System is similarities from elsewhere, one for each item of a dataset.
type System struct {
	Name   string
	Scores []float64
}

// Correlate is [Scorer.Score] for similarities that are already computed, such as
// another tool's, on a dataset with ratings. Every item counts as covered.
func (s Scorer) Correlate(d *Dataset, systems ...System) (Table, error) {
	if err := s.check(d); err != nil {
		return nil, fmt.Errorf("%s: %w", d.Name, err)
	}
	if !d.Task.rated() {
		return nil, fmt.Errorf("%s has no ratings to correlate with", d.Name)
	}
	var rows Table
	var outcomes []*outcome
	for _, system := range systems {
		if len(system.Scores) != len(d.Items) || slices.ContainsFunc(system.Scores, math.IsNaN) {
			return nil, fmt.Errorf("%s needs a number for each of the %d items of %s", system.Name, len(d.Items), d.Name)
		}
		rows = append(rows, Result{Dataset: d.Name, Composer: system.Name, dataset: d})
		outcomes = append(outcomes, &outcome{scores: system.Scores, covered: slices.Repeat([]bool{true}, len(d.Items))})
	}
	table := correlate(d, rows, outcomes, s.resamples())
	table.testAgainstFirst(oneGroup)
	return table, nil
}

func (s Scorer) resamples() int { return max(0, cmp.Or(s.Resamples, DefaultResamples)) }

func (s Scorer) check(d *Dataset) error {
	if s.Resamples > MaxResamples {
		return fmt.Errorf("%d resamples are more than the limit of %d", s.Resamples, MaxResamples)
	}
	return d.check()
}

// builtFromWordNet goes by the names of the model's sources, which is all there is to go by.
func builtFromWordNet(m *discocat.Model) bool {
	return slices.ContainsFunc(m.Info().Sources, func(source corpus.Source) bool {
		name := strings.ToLower(source.Name)
		return strings.Contains(name, "wordnet") || slices.Contains([]string{"data.noun", "data.verb"}, path.Base(name))
	})
}

func (o *outcome) describe(row Result, metric Metric, f stats.Figure) Result {
	row.Metric, row.Score, row.CI, row.figure = metric, f.Value, f.Interval(), f
	row.Scores, row.Items, row.Ignoring, row.Rules = o.scores, len(o.scores), o.ignoring, o.rules
	for _, covered := range o.covered {
		if covered {
			row.Covered++
		}
	}
	return row
}

// correlate completes each row with ρ on both scales.
func correlate(d *Dataset, rows Table, outcomes []*outcome, resamples int) Table {
	var ratings, scores [][]float64
	var means []float64
	judgements := 0
	for _, item := range d.Items {
		ratings, means = append(ratings, item.values()), append(means, item.Mean())
		judgements += len(item.Ratings)
	}
	for _, o := range outcomes {
		scores = append(scores, o.scores)
	}
	scales := []stats.Statistic{stats.NewCorrelation(ratings, scores)}
	if judgements > len(d.Items) {
		scales = append(scales, stats.NewCorrelation(stats.Singletons(means), scores))
	}
	figures := stats.Estimate(len(d.Items), resamples, scales...)
	againstMeans := figures[len(figures)-len(rows):]

	human := d.Agreement()
	table := make(Table, len(rows))
	for i, o := range outcomes {
		row := o.describe(rows[i], Spearman, figures[i])
		row.meanFigure, row.ScoreMean, row.CIMean = againstMeans[i], new(againstMeans[i].Value), againstMeans[i].Interval()
		row.Judgements, row.Human = judgements, human
		row.High, row.Low = d.classMeans(func(item int, _ Rating) float64 { return o.scores[item] })
		table[i] = row
	}
	return table
}

// average completes the rows once for each metric that the outcomes have credits for.
func average(rows Table, outcomes []*outcome, resamples int) (table Table) {
	for _, metric := range []Metric{MAP, Accuracy, MRR} {
		if outcomes[0].credits[metric] == nil {
			continue
		}
		var credits stats.Means
		for _, o := range outcomes {
			credits = append(credits, o.credits[metric])
		}
		for i, f := range stats.Estimate(len(credits[0]), resamples, credits) {
			table = append(table, outcomes[i].describe(rows[i], metric, f))
		}
	}
	return table
}

// averagePart is [average] over one part's items. They were ranked among all the terms.
func averagePart(d *Dataset, part string, rows Table, outcomes []*outcome, resamples int) Table {
	rows = slices.Clone(rows)
	var within []*outcome
	for i, o := range outcomes {
		rows[i].Dataset, rows[i].dataset = d.Name+"-"+part, nil
		kept := &outcome{credits: map[Metric][]float64{}}
		for j, item := range d.Items {
			if item.Part == part {
				kept.scores, kept.covered = append(kept.scores, o.scores[j]), append(kept.covered, o.covered[j])
				for metric, credits := range o.credits {
					kept.credits[metric] = append(kept.credits[metric], credits[j])
				}
			}
		}
		within = append(within, kept)
	}
	return average(rows, within, resamples)
}

func oneGroup(Result) string { return "" }

// testAgainstFirst compares each result with the first that has its dataset, metric and group.
func (t Table) testAgainstFirst(group func(Result) string) {
	for i, r := range t {
		first := slices.IndexFunc(t, func(other Result) bool {
			return other.Dataset == r.Dataset && other.Metric == r.Metric && group(other) == group(r)
		})
		if t[i].Versus = nil; first < i {
			t[i].Versus, _ = Compare(r, t[first]) // nil if there are no resamples
		}
	}
}
