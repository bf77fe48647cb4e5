package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/density"
	"github.com/discocat-go/discocat/discocat/grammar"
)

// Composers that only an evaluation needs.
var (
	// Default is the model's own composer. On a disambiguation set, [Score] takes the model's
	// composer for that task.
	Default = discocat.Composer(modelsOwn{})

	// HeadWord is the baseline that takes a phrase for its head word's context
	// vector: the paper's CONT.
	HeadWord = discocat.ComposerFunc("head-word", func(m *discocat.Model, p grammar.Phrase) (discocat.Meaning, error) {
		v, err := m.Vector(grammar.Head(p).Lemma)
		return discocat.InN(v), err
	})
)

type modelsOwn struct{}

func (modelsOwn) Name() string { return "default" }

func (modelsOwn) Compose(m *discocat.Model, p grammar.Phrase) (discocat.Meaning, error) {
	return m.Evaluate(nil, p)
}

// A contestant gets a row of the table. It is a composer, or else the baseline for disambiguation
// that ignores the ambiguous verb, and scores the landmark's triple by [discocat.Model.Plausibility].
type contestant struct {
	name      string
	composer  discocat.Composer
	operators density.Composer // in its place, for entailment
}

const plausibility = "plausibility"

func contestantsOf(composers []discocat.Composer) (contestants []contestant, err error) {
	for i, c := range composers {
		if c == nil {
			return nil, fmt.Errorf("composer %d is nil; the model's own is eval.Default", i+1)
		}
		contestants = append(contestants, contestant{name: c.Name(), composer: c})
	}
	return contestants, nil
}

func contestantNamed(name string) (contestant, error) {
	name = strings.ToLower(strings.TrimSpace(name))
	for _, c := range []contestant{{name: Default.Name(), composer: Default}, {name: HeadWord.Name(), composer: HeadWord}, {name: plausibility}} {
		if c.name == name {
			return c, nil
		}
	}
	if operators, err := density.ComposerByName(name); err == nil {
		return contestant{name: name, operators: operators}, nil
	}
	c, err := discocat.ComposerByName(name)
	if err != nil {
		return contestant{}, fmt.Errorf("%w, default, head-word, plausibility, and for entailment product, fuzz, phaser", err)
	}
	return contestant{name: c.Name(), composer: c}, nil
}

// usualNames returns what is worth comparing on the dataset.
func (d *Dataset) usualNames() []string {
	all := func(test func(grammar.Phrase) bool) bool {
		return !slices.ContainsFunc(d.Items, func(item Item) bool { return !test(item.A.Tree) || !test(item.B.Tree) })
	}
	const onTriples = "default verb add multiply relational kronecker copy-subject copy-object"
	switch {
	case all(isWord) || d.Task >= Classification:
		return []string{"default"}
	case d.Task == Definition:
		return strings.Fields("default copy-object multiply add head-word")
	case !all(isTriple):
		return strings.Fields("default add multiply copy-object")
	case d.Task == Disambiguation:
		return append(strings.Fields(onTriples), plausibility)
	}
	return strings.Fields(onTriples)
}

func isWord(p grammar.Phrase) bool {
	_, ok := p.(grammar.Word)
	return ok
}

func isTriple(p grammar.Phrase) bool {
	c, _ := p.(grammar.Clause)
	return isWord(c.Subject) && isWord(c.Object) && c.Copied == grammar.Free
}

// modelDefault returns the composer that [Default] stands for.
func (d *Dataset) modelDefault(m *discocat.Model) discocat.Composer {
	if d.Task == Disambiguation {
		return m.Default(discocat.Disambiguation)
	}
	return m.Default(discocat.General)
}
