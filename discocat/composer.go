package discocat

import (
	"fmt"
	"strings"

	"github.com/discocat-go/discocat/discocat/grammar"
)

// A Composer gives a phrase its meaning in a model. It must be safe for concurrent
// use. [WithRules], [NewComposer] and [ComposerFunc] make your own.
type Composer interface {
	Name() string
	Compose(m *Model, p grammar.Phrase) (Meaning, error)
}

// Composers returns the built-in composers.
func Composers() []Composer {
	return []Composer{
		VerbOnly, Add, Multiply, Mixture(1, 1, 1), Relational, Kronecker,
		CopySubject, CopyObject, FrobeniusAdd, FrobeniusMultiply, FrobeniusOuter, Blend, Surprisal, Bag,
	}
}

// ComposerByName returns a built-in composer. The mixture takes its weights after
// colons, as in "mixture:0.6:0.4:1".
func ComposerByName(name string) (Composer, error) {
	name = strings.ToLower(strings.TrimSpace(name))
	if weights, ok := strings.CutPrefix(name, "mixture:"); ok {
		return parseMixture(weights)
	}
	var names []string
	for _, c := range Composers() {
		if c.Name() == name {
			return c, nil
		}
		names = append(names, c.Name())
	}
	return nil, fmt.Errorf("unknown composer %q; the composers are %s", name, strings.Join(names, ", "))
}

// ComposerFunc makes a composer of a function that sees the whole phrase, but for the
// words that the papers ignore.
func ComposerFunc(name string, compose func(m *Model, p grammar.Phrase) (Meaning, error)) Composer {
	return &composerFunc{name, compose}
}

type composerFunc struct {
	name    string
	compose func(m *Model, p grammar.Phrase) (Meaning, error)
}

func (c *composerFunc) Name() string { return c.name }

func (c *composerFunc) Compose(m *Model, p grammar.Phrase) (meaning Meaning, err error) {
	defer CatchDimensions(&err)
	if p, err = prune(p, isNotContent); err != nil {
		return meaning, err
	}
	return c.compose(m, p)
}

func isNotContent(s grammar.Step) bool { return s.Word.Class != grammar.Content }

// CatchDimensions turns a panic over mixed vector lengths into an error, when deferred.
func CatchDimensions(err *error) {
	if cause := recover(); cause != nil {
		mismatch, ok := cause.(*DimensionError)
		if !ok {
			panic(cause)
		}
		*err = mismatch
	}
}
