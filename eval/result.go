package eval

import (
	"errors"
	"fmt"

	"github.com/discocat-go/discocat/eval/internal/stats"
)

// A Metric is a way of scoring a task.
type Metric string

// The metrics.
const (
	Spearman Metric = "spearman" // ρ, with average ranks for ties
	MAP      Metric = "map"      // mean average precision
	Accuracy Metric = "accuracy"
	MRR      Metric = "mrr" // mean reciprocal rank

	MacroF1          Metric = "macro_f1"          // the mean of each class's F1
	AveragePrecision Metric = "average_precision" // of the entailed pairs among all
)

// A Result is one composer's score on one dataset. A field that does not apply is nil.
type Result struct {
	Dataset  string `json:"dataset"`
	Composer string `json:"composer"`
	Metric   Metric `json:"metric"`

	// Score is the metric. For ρ it is against each judgement, and ScoreMean is
	// against each item's mean; they are equal if there is one rating to an item.
	Score     float64  `json:"score"`
	ScoreMean *float64 `json:"score_mean"`

	CI     *[2]float64 `json:"ci"` // the 95% interval of Score
	CIMean *[2]float64 `json:"ci_mean,omitempty"`

	Items      int `json:"items"`
	Covered    int `json:"covered"`
	Judgements int `json:"judgements,omitempty"`

	// WithUnknown counts the items that have a word which the model lacks, covered or not.
	// UnknownWords lists such words, the commonest first and numbers last, and Unknown those of each item.
	WithUnknown  int        `json:"with_unknown"`
	UnknownWords []string   `json:"unknown_words,omitempty"`
	Unknown      [][]string `json:"-"`

	// ScoreCovered is ρ, on the scale of Score, over the covered items alone, if some are not.
	// ScoreKnown also leaves out the items with an unknown word, if there are any.
	ScoreCovered *float64 `json:"score_covered,omitempty"`
	ScoreKnown   *float64 `json:"score_known,omitempty"`

	Ignoring int            `json:"ignoring,omitempty"` // items with one of the words of [discocat.Meaning.Ignored]
	Rules    map[string]int `json:"rules,omitempty"`    // the items that used each of the user's own rules, by construction

	// High and Low are the mean similarities over the judgements of each [Class].
	High *float64 `json:"high,omitempty"`
	Low  *float64 `json:"low,omitempty"`

	Model     string      `json:"model,omitempty"`  // see [Table.Named]; in a sweep, the variant's name
	Uses      string      `json:"uses,omitempty"`   // the composer that [Default] stood for
	Versus    *Difference `json:"versus,omitempty"` // against the table's first composer
	Human     *Agreement  `json:"human,omitempty"`
	TrainedOn int         `json:"trained_on,omitempty"` // the items that were among the model's training examples
	Note      string      `json:"note,omitempty"`       // see [Dataset.Note]

	RatingColumns []string `json:"rating_columns,omitempty"` // see [Dataset.RatingColumns]

	// Scores has the similarity of each item's two phrases, or 0 if it is not covered.
	Scores []float64 `json:"-"`

	// Predictions has, in place of Scores, each item's predicted label as the dataset spells it,
	// or "" if it is not covered.
	Predictions []string `json:"-"`

	dataset            *Dataset
	part               bool    // the result is for a part of the dataset, which is also scored whole
	lineage            lineage // of the model
	figure, meanFigure stats.Figure
}

// Label names the result within its dataset: the composer, after the model if there are several.
func (r Result) Label() string {
	label := r.Composer
	if r.Uses != "" {
		label += " (" + r.Uses + ")"
	}
	if r.Model != "" {
		label = r.Model + ": " + label
	}
	return label
}

// Scale says what Score is, in words for a table or a chart.
func (r Result) Scale() string {
	switch {
	case r.Metric == Accuracy:
		return "accuracy"
	case r.Metric == MAP:
		return "MAP"
	case r.Metric == MRR:
		return "MRR"
	case r.Metric == MacroF1:
		return "macro F1"
	case r.Metric == AveragePrecision:
		return "average precision"
	case r.Judgements > r.Items:
		return scaleEach
	}
	return scaleMeans
}

const (
	scaleEach  = "ρ, each judgement"
	scaleMeans = "ρ, item means"
)

// A Difference is a paired comparison of two results: one minus the other.
type Difference struct {
	Against string `json:"against"` // the other's label
	Test
	Mean *Test `json:"mean,omitempty"` // on the scale of ScoreMean
}

// A Test is a difference with its 95% interval and two-sided p-value.
type Test struct {
	Difference float64    `json:"difference"`
	CI         [2]float64 `json:"ci"`
	P          float64    `json:"p"`
}

// Compare tests a against b on the same resamples of their items. They may come
// from different calls of [Score], with different models.
func Compare(a, b Result) (*Difference, error) {
	switch {
	case a.Dataset != b.Dataset || a.Items != b.Items || a.Metric != b.Metric:
		return nil, fmt.Errorf("a paired test needs the same items and metric, not %s (%s) and %s (%s)", a.Dataset, a.Metric, b.Dataset, b.Metric)
	case len(a.figure.Resampled) == 0 || len(a.figure.Resampled) != len(b.figure.Resampled):
		return nil, errors.New("a paired test needs two results with the same number of resamples, and at least one")
	}
	test := func(f stats.Figure) *Test { return &Test{f.Value, *f.Interval(), f.P()} }
	d := &Difference{Against: b.Label(), Test: *test(a.figure.Minus(b.figure))}
	if a.Metric == Spearman {
		d.Mean = test(a.meanFigure.Minus(b.meanFigure))
	}
	return d, nil
}
