package eval

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/density"
	"github.com/discocat-go/discocat/eval/internal/stats"
	"github.com/discocat-go/discocat/internal/parallel"
)

// entail scores package density on an [Entailment] set: by ρ if it is rated, by accuracy if it has the
// three labels of a verdict and the default alone is asked for, and otherwise by average precision.
func (s Scorer) entail(m *discocat.Model, d *Dataset, contestants []contestant) (rows Table, err error) {
	space, errSpace := density.NewSpace(m, 0)
	r, errReading := newReading(s.context(), m, d)
	if err := cmp.Or(errSpace, errReading); err != nil {
		return nil, err
	}
	var outcomes []*outcome
	for _, entry := range contestants {
		if entry.composer != Default && entry.operators.Name == "" {
			return nil, fmt.Errorf("entailment has a direction, and the similarities of %s have none; use default, product, fuzz or phaser", entry.name)
		}
		n := len(d.Items)
		o, labels := &outcome{scores: make([]float64, n), covered: make([]bool, n), unknown: r.unknown}, make([]string, n)
		err := parallel.ForErr(s.context(), n, func(i int) error {
			if r.trees[r.a[i]] == nil || r.trees[r.b[i]] == nil {
				return nil
			}
			v, err := space.JudgeWith(entry.operators, r.trees[r.a[i]], r.trees[r.b[i]])
			if discocat.NotCovered(err) {
				return nil
			}
			o.scores[i], o.covered[i], labels[i] = v.Score, true, v.Label
			return err
		})
		if err != nil {
			return nil, err
		} else if len(contestants) == 1 && entry.composer == Default && d.hasVerdicts() {
			return s.labelled(d, r.unknown, Predictions{entry.name, labels})
		}
		if rows, err = rows.withRow(d, entry.name); err != nil {
			return nil, err
		}
		outcomes = append(outcomes, o)
	}
	return s.rankEntailments(d, rows, outcomes)
}

// hasVerdicts reports whether every label is one that a [density.Verdict] gives, and some are contradictions.
func (d *Dataset) hasVerdicts() bool {
	_, err := d.LabelIndexes([]string{density.Entailment, density.Contradiction, density.Neutral})
	return err == nil && slices.ContainsFunc(d.Items, func(item Item) bool { return labelKey(item.Label) == density.Contradiction })
}

func (s Scorer) rankEntailments(d *Dataset, rows Table, outcomes []*outcome) (Table, error) {
	if d.Rated() {
		return s.correlate(d, rows, outcomes), nil
	}
	entailed, err := d.Entailed()
	if err != nil {
		return nil, err
	}
	return describeAll(rows, outcomes, AveragePrecision, s.estimate(len(d.Items), stats.NewPrecision(entailed, scoresOf(outcomes)))), nil
}
