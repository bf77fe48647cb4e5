package grammar

import (
	"iter"
	"strings"
)

// Words yields the content words of p, in the order of a plain phrase: a modifier before
// its head; subject, verb, indirect object, object; head, relator, dependent.
func Words(p Phrase) iter.Seq[Word] {
	return func(yield func(Word) bool) { walk(p, func(w Word) bool { return w.Class != Content || yield(w) }) }
}

// Has reports whether p has a word of a class.
func Has(p Phrase, class Class) bool { return !walk(p, func(w Word) bool { return w.Class != class }) }

func walk(p Phrase, yield func(Word) bool) bool {
	switch p := p.(type) {
	case Word:
		return yield(p)
	case Modified:
		return yield(p.Modifier) && walk(p.Head, yield)
	case Clause:
		return walk(p.Subject, yield) && yield(p.Verb) && walk(p.Indirect, yield) && walk(p.Object, yield)
	case Linked:
		return walk(p.Head, yield) && (p.Kind == Possessive || yield(p.Relator)) && walk(p.Dependent, yield)
	case Coordinated:
		for _, part := range p.Parts {
			if !walk(part, yield) {
				return false
			}
		}
	}
	return true
}

// Head returns the word that p is about: the noun of a noun phrase, the verb of
// a clause, the head of a coordination's first part.
func Head(p Phrase) Word {
	head, _ := Fold(p, func(s Step, heads [3]Word) Word {
		if s.Copied == Chosen || s.Construction == Complement {
			return s.Word
		}
		return heads[s.Copied]
	})
	return head
}

// String returns the lemma.
func (w Word) String() string { return w.Lemma }

// String returns a form such as "old(ship)". Articles, auxiliaries and their like are not shown.
func (m Modified) String() string { return format(m) }

// String returns a form such as "chase(dog, cat)". The arguments are subject,
// object and indirect object; "_" is an absent one and "*" marks the copied one.
func (c Clause) String() string { return format(c) }

// String returns a form such as "in(*ship, port)", where "*" marks the head.
func (l Linked) String() string { return format(l) }

// String returns a form such as "[cat & dog]".
func (c Coordinated) String() string { return format(c) }

func format(p Phrase) string {
	text, err := Fold(p, func(s Step, args [3]string) string {
		switch c := s.Construction; {
		case c == Noun:
			return s.Word.Lemma
		case c >= Determiner && c <= RelativePronoun && s.Word.Class == Function:
			return args[0]
		case c == Coordination || c == Apposition:
			if list, ok := strings.CutSuffix(args[0], "]"); ok {
				return list + " & " + args[1] + "]"
			}
			return "[" + args[0] + " & " + args[1] + "]"
		case c > RelativePronoun && s.Copied != Chosen:
			args[s.Copied] = "*" + args[s.Copied]
		}
		if s.Construction == VerbPhrase || s.Construction == PastParticiple {
			args[0] = "_, " + args[0]
		}
		return s.Word.Lemma + "(" + strings.Join(args[:s.Construction.Row().Arity], ", ") + ")"
	})
	if err != nil {
		return "a malformed phrase"
	}
	return text
}
