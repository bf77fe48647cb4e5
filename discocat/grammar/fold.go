package grammar

import (
	"cmp"
	"errors"

	"github.com/discocat-go/discocat/corpus"
)

// A Step is one word of a phrase in its construction.
type Step struct {
	Word         Word
	Construction Construction

	Place    Place
	Sentence bool // its result has the type s, not n

	// Copied is the argument whose wire the grammar copies, or [Chosen].
	Copied int
}

// A Place says what becomes of a step's result, apart from being modified.
type Place uint8

// The places.
const (
	Whole Place = iota // it is the phrase
	First              // it is the first of the phrase's parts that stand side by side
	Later              // it is another of those
	Inner              // it is inside an argument
)

// ErrMalformed is the error for a tree that was built by hand, wrongly.
var ErrMalformed = errors.New("a part of the phrase is missing, or is of the wrong kind")

// Fold gives each step of a phrase to rule, with what rule made of its arguments, and
// returns what it makes of the last. The constants of [Construction] give the arguments' order.
func Fold[T any](p Phrase, rule func(s Step, args [3]T) T) (T, error) {
	result, _, err := fold(p, Whole, rule)
	return result, err
}

func fold[T any](p Phrase, place Place, rule func(Step, [3]T) T) (result T, sentence bool, err error) {
	var (
		step  = Step{Place: place}
		parts [3]Phrase
		args  [3]T
	)
	switch p := p.(type) {
	case Word:
		return rule(Step{Word: p, Construction: Noun, Place: place, Copied: Chosen}, args), false, nil
	case Coordinated:
		return foldList(p, place, rule)
	case Modified:
		if step.Word, step.Construction, parts[0] = p.Modifier, p.Kind, p.Head; p.Kind > RelativePronoun {
			return result, false, ErrMalformed
		}
	case Linked:
		step.Word, step.Construction, parts[0], parts[1] = p.Relator, max(p.Kind, Preposition), p.Head, p.Dependent
		if p.Kind > Equation {
			return result, false, ErrMalformed
		} else if p.Kind == Possessive {
			step.Word.Text, step.Word.Lemma, step.Word.Class = cmp.Or(p.Relator.Text, corpus.PossessiveMarker), corpus.PossessiveMarker, Function
		}
	case Clause:
		parts = p.describe(&step)
	default:
		return result, false, ErrMalformed
	}
	c := step.Construction
	predicates := c == Predicative || c == Complement || c == Equation || c.IsVerb()
	for i, part := range parts[:table[c].Arity] {
		within := Inner
		if i == 0 && !predicates {
			within = place
		}
		if args[i], sentence, err = fold(part, within, rule); err != nil {
			return result, false, err
		} else if i == 0 {
			step.Sentence = sentence && c != RelativePronoun || c == Copula
		}
	}
	if predicates {
		step.Sentence = !c.IsVerb() || step.Copied == Chosen
	}
	return rule(step, args), step.Sentence, nil
}

func foldList[T any](list Coordinated, place Place, rule func(Step, [3]T) T) (result T, sentence bool, err error) {
	if len(list.Parts) == 0 || list.Joiners != nil && len(list.Joiners) != len(list.Parts)-1 {
		return result, false, ErrMalformed
	}
	result, sentence, err = fold(list.Parts[0], max(place, First), rule)
	for i := 1; i < len(list.Parts) && err == nil; i++ {
		step, args := Step{Word: functionWord("and"), Construction: Coordination, Place: place, Sentence: sentence}, [3]T{result}
		if list.Joiners != nil {
			step.Word = list.Joiners[i-1]
		}
		if step.Word.Lemma == "" {
			step.Word.Class, step.Construction = Function, Apposition
		}
		if args[1], _, err = fold(list.Parts[i], max(place, Later), rule); err == nil {
			result = rule(step, args)
		}
	}
	return result, sentence, err
}

// describe names a clause's construction, by the arguments that it has and the one that it copies.
func (c Clause) describe(step *Step) [3]Phrase {
	parts := [3]Phrase{c.Subject, c.Object, c.Indirect}
	step.Word, step.Construction, step.Copied = c.Verb, Verb, Chosen
	if c.Copied != Free && c.Copied <= Indirect && parts[c.Copied-1] != nil {
		step.Copied = int(c.Copied - 1)
	}
	switch relative := step.Copied + 1; {
	case c.Indirect != nil:
		step.Construction = Ditransitive
	case c.Subject != nil && c.Object != nil:
		step.Construction = [...]Construction{Transitive, SubjectRelative, ObjectRelative}[relative]
	case c.Subject != nil:
		step.Construction = [...]Construction{Intransitive, Participle}[relative]
	case c.Object != nil:
		step.Construction, parts[0] = [...]Construction{VerbPhrase, 2: PastParticiple}[relative], c.Object
		step.Copied = min(step.Copied, 0)
	}
	return parts
}

// Phrase is the inverse of a fold: it returns the node of a step with its arguments.
func (s Step) Phrase(args [3]Phrase) Phrase {
	switch c := s.Construction; {
	case c <= RelativePronoun:
		return Modified{c, s.Word, args[0]}
	case c <= Equation:
		return Linked{c, s.Word, args[0], args[1]}
	case c <= Apposition:
		return join(args[0], s.Word, args[1])
	case c == Noun:
		return s.Word
	case c == VerbPhrase || c == PastParticiple:
		return Clause{Verb: s.Word, Object: args[0], Copied: Role(2 * (s.Copied + 1))}
	}
	return Clause{s.Word, args[0], args[1], args[2], Role(s.Copied + 1)}
}

// Prune returns a phrase without the words that drop picks, or nil if no content word is
// left. What depended on such a word takes its place: "big xyzzy" becomes "big".
func Prune(p Phrase, drop func(Step) bool) (Phrase, error) {
	return Fold(p, func(s Step, args [3]Phrase) Phrase {
		dropped, whole := drop(s), true
		for _, arg := range args[:table[s.Construction].Arity] {
			whole = whole && arg != nil
		}
		switch c := s.Construction; {
		case dropped && whole && (c == Possessive || c == Coordination): // it only links
			return s.Phrase(args)
		case dropped:
			return join(join(args[0], Word{}, args[1]), Word{}, args[2])
		case whole:
			return s.Phrase(args)
		case c == Ditransitive && args[0] == nil:
			return join(Clause{Verb: s.Word, Object: args[1]}, Word{}, args[2])
		case c == Ditransitive:
			return Clause{Verb: s.Word, Subject: args[0], Object: join(args[1], Word{}, args[2])}
		case c == Complement:
			return Clause{Verb: s.Word, Subject: args[0], Object: args[1]}
		case c.IsVerb():
			return s.Phrase(args)
		case s.Word.Class == Function:
			return join(args[0], Word{}, args[1])
		}
		return join(join(args[0], Word{}, args[1]), Word{}, s.Word)
	})
}
