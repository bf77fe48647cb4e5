package train

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/tape"
)

// A layer turns meanings into a score for each label: W x + b, where x is a text's unit vector. For a
// pair a, b it is a ⊙ b, max(a − b, 0) and max(b − a, 0), side by side.
type layer struct {
	bias    *discocat.Parameter
	weights []*discocat.Parameter // for each part of x
}

const layerPrefix = "classifier."

func newLayer(labels, dim int, pairs bool) layer {
	l := layer{bias: &discocat.Parameter{Name: layerPrefix + "bias", Initial: make(discocat.Vector, labels)}}
	names := []string{"text"}
	if pairs {
		names = []string{"product", "excess", "lack"}
	}
	for _, name := range names {
		l.weights = append(l.weights, &discocat.Parameter{Name: layerPrefix + name, Initial: make(discocat.Vector, labels*dim)})
	}
	return l
}

// These bring the bias and the product to the scale of a unit vector's coordinates, so that one rate suits all.
const biasScale, productScale = 0.1, 10

func (l layer) scores(meanings [][]discocat.Value, shared func(*discocat.Parameter) discocat.Value) []discocat.Value {
	features := make([][]discocat.Value, len(l.weights))
	for _, texts := range meanings {
		parts := []discocat.Value{texts[0].Unit()}
		if len(texts) == 2 {
			a, b := parts[0], texts[1].Unit()
			parts = []discocat.Value{a.Mul(b).Scale(productScale), a.Sub(b).Rectified(), b.Sub(a).Rectified()}
		}
		for i, x := range parts {
			features[i] = append(features[i], x)
		}
	}
	scores := slices.Repeat([]discocat.Value{shared(l.bias).Scale(biasScale)}, len(meanings))
	for i, x := range features {
		for j, share := range tape.Dots(shared(l.weights[i]).Split(len(l.bias.Initial)), x) {
			scores[j] = scores[j].Add(share)
		}
	}
	return scores
}

// A Classifier gives labels to texts, or to pairs of them. It is safe for concurrent use.
type Classifier struct {
	Model    *discocat.Model
	Composer discocat.Composer
	Labels   []string
	Pairs    bool

	layer
}

// ErrNoClassifier is the error for a model whose last training, if any, was not on labels.
var ErrNoClassifier = errors.New("the model was not trained on labelled texts")

// NewClassifier returns the classifier that a model was trained as. The composer may be nil, unless
// the model was trained with one of your own.
func NewClassifier(m *discocat.Model, composer discocat.Composer) (*Classifier, error) {
	run := m.Info().LastTraining()
	if run.Labels == nil {
		return nil, ErrNoClassifier
	}
	if composer = cmp.Or(composer, m.Default(discocat.General)); composer.Name() != run.Composer {
		return nil, fmt.Errorf("the model's classifier was trained with the composer %s, not %s", run.Composer, composer.Name())
	}
	c := &Classifier{m, composer, run.Labels, run.Pairs, newLayer(len(run.Labels), m.Dim(), run.Pairs)}
	for _, p := range append(c.weights, c.bias) {
		var err error
		if p.Initial, err = m.Shared(p); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// A Prediction is the likeliest label, and the probability of each.
type Prediction struct {
	Label         string    `json:"label"`
	Probability   float64   `json:"probability"`
	Probabilities []float64 `json:"-"`
}

func predict(labels []string, scores discocat.Value) Prediction {
	best, cells := scores.Largest(), scores.Vector()
	p, surprise := Prediction{Label: labels[best], Probabilities: make([]float64, len(labels))}, scores.CrossEntropy(best).Float()
	for i, score := range cells {
		p.Probabilities[i] = math.Exp(float64(score-cells[best]) - surprise)
	}
	p.Probability = p.Probabilities[best]
	return p
}

// Classify labels a text, or a pair of texts.
func (c *Classifier) Classify(texts ...string) (Prediction, error) {
	meanings := make([]discocat.Meaning, len(texts))
	for i, text := range texts {
		var err error
		if meanings[i], err = c.Model.ComposeWith(c.Composer, text); err != nil {
			return Prediction{}, err
		}
	}
	return c.Predict(meanings...)
}

// Predict is [Classifier.Classify] for texts that its composer has composed.
func (c *Classifier) Predict(meanings ...discocat.Meaning) (Prediction, error) {
	if want := map[bool]int{false: 1, true: 2}[c.Pairs]; len(meanings) != want {
		return Prediction{}, fmt.Errorf("the classifier takes %d texts at a time, not %d", want, len(meanings))
	}
	var (
		constants *tape.Tape
		values    []discocat.Value
	)
	for _, meaning := range meanings {
		v := meaning.Vector()
		if len(v) != c.Model.Dim() {
			return Prediction{}, &discocat.DimensionError{Want: c.Model.Dim(), Got: len(v)}
		}
		values = append(values, constants.Constant(v))
	}
	stored := func(p *discocat.Parameter) discocat.Value { return constants.Constant(p.Initial) }
	return predict(c.Labels, c.scores([][]discocat.Value{values}, stored)[0]), nil
}

// An Influence says how much a part of a text spoke for its label: how far the label's log-odds fall
// without it.
type Influence struct {
	grammar.Step
	Phrase string // the word with all that it takes, whose meaning its wire carries

	OfWord, OfWire float64 // without the word alone; without that phrase
}

// maxExplained bounds the words of an explanation, which composes the text twice for each.
const maxExplained = 200

// Explain labels a single text, and gives the influence of each word, in the order typed.
func (c *Classifier) Explain(text string) (Prediction, []Influence, error) {
	meaning, err := c.Model.ComposeWith(c.Composer, text)
	if err != nil {
		return Prediction{}, nil, err
	}
	whole, err := c.Predict(meaning)
	if err != nil {
		return whole, nil, err
	}
	phrase, label := meaning.Derivation().Phrase, slices.Index(c.Labels, whole.Label)
	logOdds := func(p Prediction) float64 {
		const margin = 1e-9
		return math.Log((p.Probabilities[label] + margin) / (max(0, 1-p.Probabilities[label]) + margin))
	}
	// without drops the steps from first to last, in the order of the fold. With no text left, the odds are even.
	without := func(first, last int) float64 {
		at := -1
		rest, _ := grammar.Prune(phrase, func(grammar.Step) bool { at++; return at >= first && at <= last })
		if meaning, err := c.Model.Evaluate(c.Composer, rest); err == nil {
			if p, err := c.Predict(meaning); err == nil {
				return logOdds(whole) - logOdds(p)
			}
		}
		return logOdds(whole)
	}

	type part struct {
		grammar.Phrase
		first int
	}
	var influences []Influence
	steps := 0
	_, err = grammar.Fold(phrase, func(s grammar.Step, args [3]part) part {
		p := part{s.Phrase([3]grammar.Phrase{args[0].Phrase, args[1].Phrase, args[2].Phrase}), steps}
		if args[0].Phrase != nil {
			p.first = args[0].first
		}
		if steps++; s.Construction != grammar.Apposition && steps <= maxExplained {
			influences = append(influences, Influence{s, fmt.Sprint(p.Phrase), without(steps-1, steps-1), without(p.first, steps-1)})
		}
		return p
	})
	if steps > maxExplained {
		return whole, nil, fmt.Errorf("the text has %d words, past the limit of %d for an explanation", steps, maxExplained)
	}
	if meaning.Derivation().Structured && steps == 3 { // a bare triple's words have no places
		influences[1], influences[2] = influences[2], influences[1]
	}
	slices.SortStableFunc(influences, func(a, b Influence) int { return int(a.Word.At - b.Word.At) })
	return whole, influences, err
}
