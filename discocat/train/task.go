package train

import (
	"fmt"
	"hash/fnv"
	"math"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/pregroup"
	"github.com/discocat-go/discocat/discocat/tape"
)

// A Text is free text for the model to read, unless it has a tree or, for [FromNothing], a diagram.
type Text struct {
	Text    string
	Tree    grammar.Phrase
	Diagram *pregroup.Diagram

	circuit circuit
}

// read gives the text its tree.
func (t *Text) read(m *discocat.Model) error {
	if t.Tree != nil {
		t.Tree = m.Lemmas(t.Tree)
		return nil
	}
	d, err := m.Parse(t.Text)
	if err == nil {
		t.Tree = d.Phrase
	}
	return err
}

// An Example is one or more texts, and what is known of them.
type Example struct {
	Texts  []Text
	Label  string
	Rating float64
}

// Hash identifies an example by its texts, for [discocat.Model.TrainedOn].
func (e Example) Hash() uint64 {
	hash := fnv.New64a()
	for _, t := range e.Texts {
		fmt.Fprintln(hash, t.Text)
	}
	return hash.Sum64()
}

// A Task is examples with a loss.
type Task struct {
	Name     string
	Examples []Example
	Loss     Loss

	// Weight is how many times an epoch goes through the examples, which may be a fraction; 0 means 1.
	Weight float64
}

// A Loss says how badly the meanings of a batch fit its examples.
type Loss struct {
	// Of returns the sum over the batch. It must be safe for concurrent use.
	Of func(b *Batch) tape.Scalar

	Texts int // the least number that an example has
	Batch int // how many examples Of sees together; 0 means 8

	// Strength multiplies the gradient, so that the losses pull about equally; 0 means 1.
	Strength float64

	labelled bool
}

// A Batch is some examples of one task, and the meanings of their texts.
type Batch struct {
	Examples []*Example
	Meanings [][]discocat.Value

	block *block
}

// Shared returns a parameter of the loss's own, which is trained and stored with the model.
func (b *Batch) Shared(p *discocat.Parameter) discocat.Value { return b.block.own(p) }

// The losses.
var (
	// Labels trains a classifier of single texts, or of pairs: the cross-entropy of a linear layer.
	Labels = Loss{Of: labelLoss, Texts: 1, labelled: true}

	// Ratings is for pairs: 1 minus the correlation between their cosines and their ratings.
	Ratings = Loss{Of: ratingLoss, Texts: 2, Batch: 64, Strength: 8}

	// Definitions is for a term and its definition, which must find the term among those of the batch.
	Definitions = Loss{Of: definitionLoss, Texts: 2, Batch: 256, Strength: 0.2}

	// Ranking is for a text, its paraphrase and one or more foils, which must be further from it.
	Ranking = Loss{Of: rankingLoss, Texts: 3, Batch: 64, Strength: 0.6}
)

// Labelled returns the task of giving each text its label.
func Labelled(name string, texts, labels []string) (Task, error) {
	if len(texts) != len(labels) {
		return Task{}, fmt.Errorf("%s has %d texts for %d labels", name, len(texts), len(labels))
	}
	task := Task{Name: name, Loss: Labels}
	for i, text := range texts {
		task.Examples = append(task.Examples, Example{Texts: []Text{{Text: text}}, Label: labels[i]})
	}
	return task, nil
}

func labelLoss(b *Batch) (loss tape.Scalar) {
	labels := b.block.labels
	for i, scores := range b.block.scores(b) {
		class := labels.index[b.Examples[i].Label]
		loss = loss.Plus(scores.CrossEntropy(class))
		b.block.judged++
		if scores.Largest() == class {
			b.block.right++
		}
	}
	return loss
}

func ratingLoss(b *Batch) tape.Scalar {
	n := float64(len(b.Examples))
	var (
		meanRating, ratingSquares float64
		sum, squares, products    tape.Scalar
	)
	for _, e := range b.Examples {
		meanRating += e.Rating / n
	}
	for i, pair := range b.Meanings {
		cosine, rating := pair[0].Cosine(pair[1]), b.Examples[i].Rating-meanRating
		sum, squares, products = sum.Plus(cosine), squares.Plus(cosine.Times(cosine)), products.Plus(cosine.Times(tape.Number(rating)))
		ratingSquares += rating * rating
	}
	const floor = 1e-6 // keeps a batch of equal cosines finite
	spread := squares.Minus(sum.Times(sum).Over(tape.Number(n))).Plus(tape.Number(floor)).Sqrt()
	return tape.Number(1).Minus(products.Over(spread.Times(tape.Number(math.Sqrt(ratingSquares))))).Times(tape.Number(n))
}

// These multiply the cosines that compete in a softmax.
const definitionSharpness, rankingSharpness = 14, 10

func definitionLoss(b *Batch) (loss tape.Scalar) {
	var terms, definitions []discocat.Value
	places := map[string]int{}
	for i, pair := range b.Meanings {
		if _, seen := places[b.Examples[i].Texts[0].Text]; !seen {
			places[b.Examples[i].Texts[0].Text], terms = len(terms), append(terms, pair[0].Unit())
		}
		definitions = append(definitions, pair[1].Unit())
	}
	for i, cosines := range tape.Dots(terms, definitions) {
		loss = loss.Plus(cosines.Scale(definitionSharpness).CrossEntropy(places[b.Examples[i].Texts[0].Text]))
	}
	return loss
}

func rankingLoss(b *Batch) (loss tape.Scalar) {
	for _, texts := range b.Meanings {
		near := texts[0].Cosine(texts[1])
		for _, foil := range texts[2:] {
			loss = loss.Plus(texts[0].Cosine(foil).Minus(near).Times(tape.Number(rankingSharpness)).Softplus())
		}
	}
	return loss
}
