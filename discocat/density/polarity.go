package density

import (
	"slices"

	"github.com/discocat-go/discocat/discocat/grammar"
)

type wire[T any] struct {
	value    T
	sentence bool
	denied   bool // its clause, with the clause's modifiers, is to be negated
}

// foldPolar is [grammar.Fold] for a carrier whose order not reverses. "Not" and "no" apply it to their
// clause, and "all" to its noun, unless own says that the construction's rule does without.
func foldPolar[T any](p grammar.Phrase, not func(T) T, own func(grammar.Construction) bool, rule func(grammar.Step, []T) T) (T, error) {
	settled := func(w wire[T]) T {
		if w.denied {
			return not(w.value)
		}
		return w.value
	}
	whole, err := grammar.Fold(p, func(at grammar.Step, wires [3]wire[T]) (w wire[T]) {
		c, args := at.Construction, make([]T, at.Construction.Row().Arity)
		clause := at.Sentence && (c.IsVerb() || c == grammar.Predicative || c == grammar.Equation || c == grammar.Complement)
		for i, arg := range wires[:len(args)] {
			switch args[i] = arg.value; {
			case clause && !arg.sentence || i == 0 && c <= grammar.Possessive && c != grammar.RelativePronoun:
				w.denied = w.denied != arg.denied
			case c == grammar.Coordination && !arg.sentence || i == at.Copied:
				w.denied = w.denied || arg.denied
			default: // "a man with no hat" denies only the hat
				args[i] = settled(arg)
			}
		}
		if !own(c) {
			if w.denied = w.denied != denies(at); isUniversal(at) {
				args[0] = not(args[0])
			}
		}
		w.value, w.sentence = rule(at, args), at.Sentence
		return w
	})
	if err != nil {
		return whole.value, err
	}
	return settled(whole), nil
}

func denies(at grammar.Step) bool {
	return at.Construction == grammar.Negation || slices.Contains([]string{"no", "nobody", "nothing", "none"}, at.Word.Lemma)
}

func isUniversal(at grammar.Step) bool {
	return at.Construction == grammar.Quantifier && slices.Contains([]string{"all", "every", "each"}, at.Word.Lemma)
}
