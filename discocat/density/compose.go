package density

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/grammar"
)

// A Rule gives the operator of a word with its arguments, in one construction.
type Rule func(s grammar.Step, word *Operator, args []*Operator) *Operator

// A Composer takes a phrase's diagram to an operator.
type Composer struct {
	Name string

	// Word gives a content word its operator; by default [Space.Hyponyms].
	Word func(s *Space, word string) (*Operator, error)

	// Update is what a word makes of its argument. A word of several takes them in turn from the
	// last: a verb updates its object, and that updates the subject.
	Update func(word, argument *Operator) *Operator

	// Rules replace the usual ones, in which "not" and "no" apply [Not] to their clause, "all" applies it
	// to its noun, and the other function words change nothing.
	Rules map[grammar.Construction]Rule
}

// Composers returns the built-in composers.
func Composers() []Composer {
	return []Composer{{Name: "product", Update: Product}, {Name: "fuzz", Update: Fuzz}, {Name: "phaser", Update: Phaser}}
}

// ComposerByName returns a built-in composer.
func ComposerByName(name string) (Composer, error) {
	for _, c := range Composers() {
		if c.Name == strings.ToLower(strings.TrimSpace(name)) {
			return c, nil
		}
	}
	return Composer{}, fmt.Errorf("unknown composer %q; those of operators are product, fuzz and phaser", name)
}

// Compose returns the operator of a text.
func (s *Space) Compose(c Composer, text string) (*Operator, error) {
	d, err := s.Model.Parse(text)
	if err != nil {
		return nil, err
	}
	return s.Evaluate(c, d.Phrase)
}

// Evaluate is [Space.Compose] for a tree.
func (s *Space) Evaluate(c Composer, p grammar.Phrase) (result *Operator, err error) {
	if c.Update == nil {
		return nil, fmt.Errorf("the composer %q has no Update", c.Name)
	} else if c.Word == nil {
		c.Word = (*Space).Hyponyms
	}
	defer discocat.CatchDimensions(&err)
	own := func(construction grammar.Construction) bool { return c.Rules[construction] != nil }
	result, malformed := foldPolar(p, Not, own, func(at grammar.Step, args []*Operator) *Operator {
		word := sumOf(s.dim, s.units(at.Word.Lemma, nil))
		if err == nil && at.Word.Class == grammar.Content {
			word, err = c.Word(s, at.Word.Lemma)
		}
		switch {
		case err != nil:
		case own(at.Construction):
			word = c.Rules[at.Construction](at, word, args)
		case len(args) > 0 && (at.Word.Class == grammar.Function || at.Construction == grammar.Negation):
			word, args = args[len(args)-1], args[:len(args)-1]
			fallthrough
		default:
			for _, arg := range slices.Backward(args) {
				word = c.Update(word, arg)
			}
		}
		if word == nil {
			word, err = sumOf(s.dim, nil), cmp.Or(err, fmt.Errorf("%s gave nil for %q", c.Name, at.Word.Lemma))
		}
		return word
	})
	if err = cmp.Or(malformed, err); err != nil {
		return nil, err
	}
	return result, nil
}
