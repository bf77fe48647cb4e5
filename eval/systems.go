package eval

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/eval/internal/stats"
)

// A System is scores from elsewhere, one for each item of a dataset.
type System struct {
	Name   string
	Scores []float64
}

// Predictions are one system's labels, one for each item of a dataset. An empty one is an item
// that the system does not cover.
type Predictions struct {
	Name   string
	Labels []string
}

// Correlate is [Scorer.Score] for similarities that are already computed, such as
// another tool's, on a dataset with ratings. Every item counts as covered.
func (s Scorer) Correlate(d *Dataset, systems ...System) (Table, error) {
	return s.run(d, func() (Table, error) {
		if !d.Rated() {
			return nil, errors.New("there are no ratings to correlate with")
		}
		rows, outcomes, err := given(d, systems)
		if err != nil {
			return nil, err
		}
		for i, o := range outcomes {
			if slices.Contains(o.covered, false) {
				return nil, fmt.Errorf("%s has a score that is not a number", rows[i].Composer)
			}
		}
		return s.correlate(d, rows, outcomes), nil
	})
}

// Entail scores systems that say how far each item's A entails its B, on an [Entailment] set. It
// gives ρ if the set has ratings. If it has labels it gives the average precision of the items
// labelled true, entailment, yes or 1. NaN marks an item that is not covered, which scores 0.
func (s Scorer) Entail(d *Dataset, systems ...System) (Table, error) {
	return s.run(d, func() (Table, error) {
		if d.Task != Entailment {
			return nil, errors.New("it has no premises and hypotheses")
		}
		rows, outcomes, err := given(d, systems)
		if err != nil {
			return nil, err
		}
		return s.rankEntailments(d, rows, outcomes)
	})
}

// given returns a row and an outcome for each system.
func given(d *Dataset, systems []System) (rows Table, outcomes []*outcome, err error) {
	for _, system := range systems {
		if rows, err = rows.withRow(d, system.Name); err != nil {
			return nil, nil, err
		}
		if len(system.Scores) != len(d.Items) {
			return nil, nil, fmt.Errorf("%s has %d scores for %d items", system.Name, len(system.Scores), len(d.Items))
		}
		o := &outcome{scores: make([]float64, len(d.Items)), covered: make([]bool, len(d.Items))}
		for i, score := range system.Scores {
			if o.covered[i] = !math.IsNaN(score); o.covered[i] {
				o.scores[i] = score
			}
		}
		outcomes = append(outcomes, o)
	}
	if rows == nil {
		return nil, nil, errNoSystem
	}
	return rows, outcomes, nil
}

var errNoSystem = errors.New("there is no system to score")

// Classify scores predicted labels on a [Dataset.Labelled] set: the table has each system's
// accuracy, and then each one's macro F1. An item that is not covered is wrong.
func (s Scorer) Classify(d *Dataset, systems ...Predictions) (Table, error) {
	return s.run(d, func() (Table, error) { return s.labelled(d, nil, systems...) })
}

func (s Scorer) labelled(d *Dataset, unknown [][]string, systems ...Predictions) (rows Table, err error) {
	if !d.Labelled() {
		return nil, errors.New("there are no labels to predict")
	}
	var classes classes
	var f1 stats.MacroF1
	for _, item := range d.Items {
		f1.Truth = append(f1.Truth, classes.number(item.Label))
	}
	var outcomes []*outcome
	for _, system := range systems {
		if rows, err = rows.withRow(d, system.Name); err != nil {
			return nil, err
		}
		if len(system.Labels) != len(d.Items) {
			return nil, fmt.Errorf("%s has %d labels for %d items", system.Name, len(system.Labels), len(d.Items))
		}
		o, predicted := judgeLabels(system.Labels, f1.Truth, &classes)
		o.unknown = unknown
		outcomes, f1.Predicted = append(outcomes, o), append(f1.Predicted, predicted)
	}
	if rows == nil {
		return nil, errNoSystem
	}
	f1.Classes = len(classes.names)
	return append(s.average(rows, outcomes), describeAll(rows, outcomes, MacroF1, s.estimate(len(d.Items), f1))...), nil
}

// judgeLabels credits the right labels, and returns their classes, with −1 for none.
func judgeLabels(labels []string, truth []int, classes *classes) (o *outcome, predicted []int) {
	right := make([]float64, len(labels))
	o = &outcome{predictions: make([]string, len(labels)), covered: make([]bool, len(labels)), credits: map[Metric][]float64{Accuracy: right}}
	predicted = slices.Repeat([]int{-1}, len(labels))
	for i, label := range labels {
		if o.covered[i] = strings.TrimSpace(label) != ""; o.covered[i] {
			predicted[i] = classes.number(label)
			o.predictions[i] = classes.names[predicted[i]]
		}
		if predicted[i] == truth[i] {
			right[i] = 1
		}
	}
	return o, predicted
}
