package eval

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/discocat/grammar"
)

// A Task is what a dataset asks of a model. It decides the metric.
type Task uint8

// The tasks.
const (
	Similarity     Task = iota // how alike are A and B? Spearman's ρ with the ratings
	Disambiguation             // the same, where B is A with a landmark in place of an ambiguous verb
	Retrieval                  // rank every property B for each term A; mean average precision
	Definition                 // rank every term A for each definition B; accuracy and mean reciprocal rank
	WordOrder                  // is A nearer to its paraphrase B than to all its Foils? accuracy
	Classification             // which Label does A have? accuracy and macro F1
	Entailment                 // does the premise A entail the hypothesis B? by a Label, or by graded Ratings
)

// A Dataset is a list of items for one task. Get one from [Load], [Read] or
// [Pairs], or write one out as a literal.
type Dataset struct {
	Name    string
	Task    Task
	Columns []string // the names of each item's Fields; may be nil
	Items   []Item

	// RatingColumns names the columns of a user's file that were read as ratings, or numbers
	// them if it has no header.
	RatingColumns []string

	// FromWordNet marks a set that a model must not be scored on if it was
	// built from WordNet's own text.
	FromWordNet bool

	// Note is printed beside the set's scores. It refuses no model.
	Note string
}

// Rated reports whether the items have Ratings.
func (d *Dataset) Rated() bool {
	return d.Task == Similarity || d.Task == Disambiguation || d.Task == Entailment && len(d.Items) > 0 && len(d.Items[0].Ratings) > 0
}

// Labelled reports whether the items have a Label.
func (d *Dataset) Labelled() bool {
	return d.Task == Classification || d.Task == Entailment && !d.Rated()
}

// madeFromWordNet is the note of a set whose answers came from WordNet.
const madeFromWordNet = "Made from WordNet, which favours a model that learned from it."

func (d *Dataset) note() string {
	if d.Note == "" && d.FromWordNet {
		return madeFromWordNet
	}
	return d.Note
}

// An Item is a phrase or a pair of them, and what people made of it.
type Item struct {
	A, B    Phrase
	Foils   []Phrase // for [WordOrder]: what A does not mean, such as A with its subject and object swapped
	Label   string   // for [Classification], and for [Entailment] without ratings; its case is immaterial
	Ratings []Rating
	Part    string   // the part of the dataset that it is in, such as "nouns"
	Fields  []string // as in the file
	Line    int      // of its first row in the file, from 1; or 0
}

// A Phrase is a tree of lemmas or, if Tree is nil, free text for the model to parse.
type Phrase struct {
	Text string
	Tree grammar.Phrase
}

// NewPhrase returns the phrase with the given structure.
func NewPhrase(tree grammar.Phrase) Phrase {
	var words []string
	for word := range grammar.Words(tree) {
		words = append(words, word.Text)
	}
	return Phrase{Text: strings.Join(words, " "), Tree: tree}
}

// key identifies a phrase.
func (p Phrase) key() string {
	if p.Tree == nil {
		return p.Text
	}
	return fmt.Sprintf("%#v", p.Tree)
}

// A Rating is one judgement of an item, or a published mean of several.
type Rating struct {
	Value float64
	Judge string // empty if unknown
	Class Class
}

// A Class is what a dataset's authors expected of an item.
type Class uint8

// The classes.
const (
	Unclassed Class = iota
	High            // a landmark of the sense that fits
	Low             // a landmark of another sense
)

// Mean returns the mean of the item's ratings.
func (item Item) Mean() float64 { return item.sum() / float64(len(item.Ratings)) }

// sum adds in ascending order, so that items with the same ratings tie exactly.
func (item Item) sum() (sum float64) {
	for _, value := range slices.Sorted(slices.Values(item.values())) {
		sum += value
	}
	return sum
}

func (item Item) values() []float64 {
	values := make([]float64, len(item.Ratings))
	for i, r := range item.Ratings {
		values[i] = r.Value
	}
	return values
}

// A Pair is two phrases and a rating of their similarity.
type Pair struct {
	A, B   string
	Rating float64
}

// Pairs returns a [Similarity] dataset of free text. A pair that is given
// several times is one item with several ratings.
func Pairs(name string, pairs []Pair) *Dataset {
	d := &Dataset{Name: name}
	index := map[[2]string]int{}
	for _, p := range pairs {
		i, seen := index[[2]string{p.A, p.B}]
		if !seen {
			i = len(d.Items)
			index[[2]string{p.A, p.B}] = i
			d.Items = append(d.Items, Item{A: Phrase{Text: p.A}, B: Phrase{Text: p.B}})
		}
		d.Items[i].Ratings = append(d.Items[i].Ratings, Rating{Value: p.Rating})
	}
	return d
}

// Parts returns the names of the dataset's parts, in alphabetical order.
func (d *Dataset) Parts() []string {
	var parts []string
	for _, item := range d.Items {
		if item.Part != "" {
			parts = append(parts, item.Part)
		}
	}
	slices.Sort(parts)
	return slices.Compact(parts)
}

// Select returns the items of the given parts as a dataset of their own.
// RELPRON's parts are its head nouns, so this also makes folds for cross-validation.
func (d *Dataset) Select(parts ...string) *Dataset {
	selected := *d
	selected.Name = d.Name + "-" + strings.Join(parts, "+")
	selected.Items = slices.DeleteFunc(slices.Clone(d.Items), func(item Item) bool { return !slices.Contains(parts, item.Part) })
	return &selected
}

// place says where item i is, for a message.
func (d *Dataset) place(i int) string {
	if line := d.Items[i].Line; line > 0 {
		return fmt.Sprint("line ", line)
	}
	return fmt.Sprint("item ", i+1)
}

// check reports why the dataset cannot be scored.
func (d *Dataset) check() error {
	if len(d.Items) < 2 {
		return fmt.Errorf("a dataset needs at least 2 items, and this has %d", len(d.Items))
	}
	if d.Task > Entailment {
		return fmt.Errorf("there is no task %d", d.Task)
	}
	for i, item := range d.Items {
		if err := d.checkItem(item); err != nil {
			return fmt.Errorf("%s: %w", d.place(i), err)
		}
	}
	first := d.Items[0]
	otherRating := func(item Item) bool {
		return slices.ContainsFunc(item.Ratings, func(r Rating) bool { return r.Value != first.Ratings[0].Value })
	}
	otherTerm := func(item Item) bool { return item.A.key() != first.A.key() }
	switch {
	case d.Rated() && !slices.ContainsFunc(d.Items, otherRating):
		return errors.New("all the ratings are equal, so there is nothing to correlate with")
	case (d.Task == Retrieval || d.Task == Definition) && !slices.ContainsFunc(d.Items, otherTerm):
		return errors.New("there is only one term, so there is nothing to rank")
	}
	return nil
}

func (d *Dataset) checkItem(item Item) error {
	switch {
	case len(item.Fields) != len(d.Columns):
		return fmt.Errorf("%d fields for %d columns", len(item.Fields), len(d.Columns))
	case d.Rated() && (math.IsNaN(item.Mean()) || math.IsInf(item.Mean(), 0)):
		return fmt.Errorf("%q and %q have no rating, or one that is not a finite number", item.A.Text, item.B.Text)
	case d.Labelled() && strings.TrimSpace(item.Label) == "":
		return errors.New("the label is missing")
	case d.Task == WordOrder && len(item.Foils) == 0:
		return errors.New("the foil is missing")
	}
	return nil
}
