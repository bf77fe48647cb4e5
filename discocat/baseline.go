package discocat

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/discocat-go/discocat/discocat/grammar"
)

// The baselines, which use context vectors and ignore grammar.
var (
	// VerbOnly, named "verb", is the vector of the verb, or of a phrase's head word.
	VerbOnly = arranged("verb", merging, headAlone, false)
	// Add is s + v + o.
	Add = arranged("add", rule{add, adding}, bag, true)
	// Multiply is s ⊙ v ⊙ o.
	Multiply = arranged("multiply", merging, bag, true)
)

var merging = rule{multiply, func(s grammar.Step) grammar.Wiring { return grammar.Wiring{Bare: s.Word.Class != grammar.Content} }}

func multiply(s *Step) (Value, error) { return combine(s, Value.Mul), nil }

func add(s *Step) (Value, error) { return combine(s, Value.Add), nil }

// combine joins a step's arguments and, if it is a content word, its context vector.
func combine(s *Step, join func(a, b Value) Value) Value {
	if len(s.Args) == 0 {
		return s.Vector()
	}
	result := s.Args[0]
	for _, arg := range s.Args[1:] {
		result = join(result, arg)
	}
	if s.Word.Class == grammar.Content {
		return join(result, s.Vector())
	}
	return result
}

func adding(s grammar.Step) grammar.Wiring {
	if arity := s.Construction.Row().Arity; arity == 0 || arity == 1 && s.Word.Class != grammar.Content {
		return merging.wiring(s)
	}
	return opaque("+", false)(s)
}

func arranged(name string, r rule, arrange func(*Model, grammar.Phrase) (grammar.Phrase, error), unordered bool) Composer {
	f := uniform(name, r)
	f.arrange, f.unordered = arrange, unordered
	return f
}

// headAlone fails wherever another baseline would, so that all cover the same items.
func headAlone(m *Model, p grammar.Phrase) (grammar.Phrase, error) {
	for word := range grammar.Words(p) {
		if _, known := m.file.VectorID(word.Lemma); !known {
			return nil, m.unknownWord(word.Lemma)
		}
	}
	return grammar.Head(p), nil
}

// chain sets the content words side by side, in their plain order.
func chain(_ *Model, p grammar.Phrase) (grammar.Phrase, error) {
	return sideBySide(slices.Collect(grammar.Words(p))), nil
}

// bag sorts them, so that not even rounding depends on their order.
func bag(_ *Model, p grammar.Phrase) (grammar.Phrase, error) {
	return sideBySide(slices.SortedFunc(grammar.Words(p), func(a, b grammar.Word) int { return cmp.Compare(a.Lemma, b.Lemma) })), nil
}

func sideBySide(words []grammar.Word) grammar.Phrase {
	list := grammar.Coordinated{Parts: make([]grammar.Phrase, len(words)), Joiners: make([]grammar.Word, max(0, len(words)-1))}
	for i, word := range words {
		word.At = 0
		list.Parts[i] = word
	}
	return list
}

// Mixture returns the composer αa + βb + γ(a ⊙ b) on unit vectors, folded along the
// phrase from the left.
func Mixture(alpha, beta, gamma float64) Composer {
	name := "mixture"
	if alpha != 1 || beta != 1 || gamma != 1 {
		name = fmt.Sprintf("mixture:%g:%g:%g", alpha, beta, gamma)
	}
	f := arranged(name, merging, chain, false).(*functor)
	f.rules[grammar.Apposition] = rule{wiring: opaque("+", true), apply: func(s *Step) (Value, error) {
		a, b := s.Args[0].Unit(), s.Args[1].Unit()
		return a.Scale(alpha).Add(b.Scale(beta)).Add(a.Mul(b).Scale(gamma)), nil
	}}
	return f
}

func parseMixture(text string) (Composer, error) {
	var weights []float64
	for field := range strings.SplitSeq(text, ":") {
		weight, err := strconv.ParseFloat(field, 64)
		if err != nil || math.IsNaN(weight) || math.IsInf(weight, 0) {
			return nil, fmt.Errorf("the mixture's weight %q is not a number", field)
		}
		weights = append(weights, weight)
	}
	if len(weights) != 3 {
		return nil, fmt.Errorf("the mixture takes three weights, as in mixture:0.6:0.4:1, not %d", len(weights))
	}
	return Mixture(weights[0], weights[1], weights[2]), nil
}
