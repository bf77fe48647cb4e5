package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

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

	// Context, if set, stops the work when it ends.
	Context context.Context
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
	contestants, err := contestantsOf(composers)
	if err != nil {
		return nil, err
	}
	return s.table(m, d, contestants)
}

// ScoreNamed is [Scorer.Score] by the names of [discocat.ComposerByName], and "default", "head-word"
// and "plausibility". The last scores a landmark's triple alone, by [discocat.Model.Plausibility].
// Entailment takes "default", which is [density.Space.Judge], and the names of [density.Composers].
func (s Scorer) ScoreNamed(m *discocat.Model, d *Dataset, names ...string) (table Table, err error) {
	if len(names) == 0 && d != nil {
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
	table, err := s.run(d, func() (Table, error) { return s.score(m, d, contestants) })
	if err != nil {
		return nil, err
	}
	lineage, trainedOn := lineageOf(m.Info()), d.trainedOn(m)
	for i := range table {
		if table[i].lineage = lineage; !table[i].part {
			table[i].TrainedOn = trainedOn
		}
	}
	return table, nil
}

// run checks a dataset, scores it, and tests each result against the first.
func (s Scorer) run(d *Dataset, score func() (Table, error)) (table Table, err error) {
	if d == nil {
		return nil, errNilDataset
	}
	if err = s.check(d); err == nil {
		table, err = score()
	}
	if err = cmp.Or(s.context().Err(), err); err != nil {
		return nil, fmt.Errorf("%s: %w", d.Name, err)
	}
	table.testAgainstFirst(oneGroup)
	return table, nil
}

var errNilDataset = errors.New("the dataset is nil")

// withRow appends the start of a result.
func (t Table) withRow(d *Dataset, name string) (Table, error) {
	if slices.ContainsFunc(t, func(other Result) bool { return other.Composer == name }) {
		return nil, fmt.Errorf("two composers are called %q", name)
	}
	return append(t, Result{Dataset: d.Name, Composer: name, Note: d.note(), RatingColumns: d.RatingColumns, dataset: d}), nil
}

func (s Scorer) score(m *discocat.Model, d *Dataset, contestants []contestant) (Table, error) {
	switch {
	case m == nil:
		return nil, errors.New("the model is nil")
	case d.FromWordNet && builtFromWordNet(m):
		return nil, ErrBuiltFromWordNet
	case d.Task == Classification || d.Labelled() && m.Info().LastTraining().Pairs:
		return s.classify(m, d, contestants)
	case d.Task == Entailment:
		return s.entail(m, d, contestants)
	}
	r, err := newReading(s.context(), m, d)
	if err != nil {
		return nil, err
	}
	var rows Table
	var outcomes []*outcome
	for _, entry := range contestants {
		if rows, err = rows.withRow(d, entry.name); err != nil {
			return nil, err
		}
		c, row := entry.composer, &rows[len(rows)-1]
		if entry.operators.Name != "" {
			return nil, fmt.Errorf("%s composes operators, so it is only for entailment", entry.name)
		}
		if c == Default {
			c = d.modelDefault(m)
			row.Uses = c.Name()
		}
		o, err := r.outcome(d.Task, c)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", row.Composer, err)
		}
		outcomes = append(outcomes, o)
	}

	if d.Rated() {
		return s.correlate(d, rows, outcomes), nil
	}
	table := s.average(rows, outcomes)
	if parts := d.Parts(); d.Task == Definition && len(parts) > 1 {
		for _, part := range parts {
			table = append(table, s.averagePart(d, part, rows, outcomes)...)
		}
	}
	return table, nil
}

func (s Scorer) context() context.Context {
	if s.Context == nil {
		return context.Background()
	}
	return s.Context
}

func (s Scorer) estimate(items int, statistics ...stats.Statistic) []stats.Figure {
	return stats.Estimate(s.context(), items, max(0, cmp.Or(s.Resamples, DefaultResamples)), statistics...)
}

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
	row.Scores, row.Predictions, row.Items = o.scores, o.predictions, len(o.covered)
	row.Ignoring, row.Rules = o.ignoring, o.rules
	for _, covered := range o.covered {
		if covered {
			row.Covered++
		}
	}
	items := map[string]int{}
	for _, words := range o.unknown {
		row.WithUnknown += min(1, len(words))
		for _, word := range words {
			items[word]++
		}
	}
	row.Unknown = o.unknown
	for word := range items {
		if !strings.ContainsFunc(word, unicode.IsLetter) {
			items[word] = 0
		}
	}
	row.UnknownWords = slices.SortedFunc(maps.Keys(items), func(a, b string) int { return cmp.Or(items[b]-items[a], strings.Compare(a, b)) })
	return row
}

// correlationOn returns ρ against each judgement of some of the items, or nil if they are not at least two.
func (o *outcome) correlationOn(d *Dataset, keep func(item int) bool) *float64 {
	var ratings, scores []float64
	kept := 0
	for i, item := range d.Items {
		if keep(i) {
			kept++
			ratings, scores = append(ratings, item.values()...), append(scores, slices.Repeat(o.scores[i:i+1], len(item.Ratings))...)
		}
	}
	if kept < 2 {
		return nil
	}
	return new(stats.Spearman(ratings, scores))
}

// describeAll completes each row with its figure.
func describeAll(rows Table, outcomes []*outcome, metric Metric, figures []stats.Figure) (table Table) {
	for i, o := range outcomes {
		table = append(table, o.describe(rows[i], metric, figures[i]))
	}
	return table
}

func scoresOf(outcomes []*outcome) (scores [][]float64) {
	for _, o := range outcomes {
		scores = append(scores, o.scores)
	}
	return scores
}

// correlate completes each row with ρ on both scales.
func (s Scorer) correlate(d *Dataset, rows Table, outcomes []*outcome) Table {
	var ratings [][]float64
	var means []float64
	judgements := 0
	for _, item := range d.Items {
		ratings, means = append(ratings, item.values()), append(means, item.Mean())
		judgements += len(item.Ratings)
	}
	scores := scoresOf(outcomes)
	scales := []stats.Statistic{stats.NewCorrelation(ratings, scores)}
	if judgements > len(d.Items) {
		scales = append(scales, stats.NewCorrelation(stats.Singletons(means), scores))
	}
	figures := s.estimate(len(d.Items), scales...)
	againstMeans := figures[len(figures)-len(rows):]

	human := d.Agreement()
	table := make(Table, len(rows))
	for i, o := range outcomes {
		row := o.describe(rows[i], Spearman, figures[i])
		row.meanFigure, row.ScoreMean, row.CIMean = againstMeans[i], new(againstMeans[i].Value), againstMeans[i].Interval()
		row.Judgements, row.Human = judgements, human
		row.High, row.Low = d.classMeans(func(item int, _ Rating) float64 { return o.scores[item] })
		if row.Covered < row.Items {
			row.ScoreCovered = o.correlationOn(d, func(item int) bool { return o.covered[item] })
		}
		if row.WithUnknown > 0 {
			row.ScoreKnown = o.correlationOn(d, func(item int) bool { return o.covered[item] && len(o.unknown[item]) == 0 })
		}
		table[i] = row
	}
	return table
}

// average completes the rows once for each metric that the outcomes have credits for.
func (s Scorer) average(rows Table, outcomes []*outcome) (table Table) {
	for _, metric := range []Metric{MAP, Accuracy, MRR} {
		if outcomes[0].credits[metric] == nil {
			continue
		}
		var credits stats.Means
		for _, o := range outcomes {
			credits = append(credits, o.credits[metric])
		}
		table = append(table, describeAll(rows, outcomes, metric, s.estimate(len(credits[0]), credits))...)
	}
	return table
}

// averagePart is average over one part's items. They were ranked among all the terms.
func (s Scorer) averagePart(d *Dataset, part string, rows Table, outcomes []*outcome) Table {
	rows = slices.Clone(rows)
	var within []*outcome
	for i, o := range outcomes {
		rows[i].Dataset, rows[i].part = d.Name+"-"+part, true
		kept := &outcome{credits: map[Metric][]float64{}}
		for j, item := range d.Items {
			if item.Part == part {
				kept.scores, kept.covered = append(kept.scores, o.scores[j]), append(kept.covered, o.covered[j])
				kept.unknown = append(kept.unknown, o.unknown[j])
				for metric, credits := range o.credits {
					kept.credits[metric] = append(kept.credits[metric], credits[j])
				}
			}
		}
		within = append(within, kept)
	}
	return s.average(rows, within)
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
