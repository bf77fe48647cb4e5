package grammar

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/discocat-go/discocat/corpus"
)

// A converter turns a tidied dependency tree into a phrase. In the first a
// preposition, conjunction or relative pronoun is a leaf; in the second it is a
// head that takes arguments.
type converter struct {
	sentence  corpus.Sentence
	fallbacks []string
}

// take returns a token's word, which then has its place.
func (t *token) take() Word {
	t.used = true
	return t.Word
}

// argument converts a token that fills a slot. It may be nil.
func (c *converter) argument(t *token) Phrase {
	switch {
	case t == nil:
		return nil
	case t.kind == hole:
		t.used = true
		return t.filler
	}
	return c.phrase(t)
}

// phrase converts t and all under it.
func (c *converter) phrase(t *token) Phrase {
	if t.isVerb() {
		return c.modified(c.clause(t), t)
	}
	subject, copula := t.subject(), t.find("cop", function)
	switch preposition := t.find("case", content); {
	case subject != nil && preposition != nil: // "ships are in port"
		t.passClauses(preposition)
		return c.linked(Preposition, c.argument(subject), preposition, t)
	case subject != nil && t.upos == "ADJ": // "ships are old"
		return c.modified(Modified{Predicative, t.take(), c.argument(subject)}, t)
	case subject != nil && t.upos == "ADV":
		return c.modified(Modified{t.modification(), t.take(), c.argument(subject)}, t)
	case subject != nil && copula != nil: // "ships are vessels"
		t.passClauses(copula)
		return c.linked(Equation, c.argument(subject), copula, t)
	}
	return c.modified(t.take(), t)
}

// modification is the construction of a word that takes its head as its one argument.
func (t *token) modification() Construction {
	switch {
	case t.use == Negation || t.use == Quantifier || t.use == Particle:
		return t.use
	case t.base == "det" || t.rel == "nmod:poss":
		return Determiner
	case t.base == "nummod":
		return Number
	case t.kind == function && t.base == "cop":
		return Copula
	case t.kind == function && t.base == "aux":
		return Auxiliary
	case t.kind == function || t.onlyMarks():
		return Marker
	case t.upos == "ADJ" && t.base != "advmod":
		return Adjective
	case t.rel == "compound" || t.upos == "NOUN" || t.upos == "PROPN":
		return Compound
	case t.base == "amod":
		return Adjective
	}
	return Adverb
}

// clause gives a verb its arguments.
func (c *converter) clause(t *token) Phrase {
	subject, object, indirect := t.subject(), t.argument("obj"), t.argument("iobj")
	complement := t.argument("ccomp", "xcomp")
	if agent := t.argument("obl:agent"); agent != nil && (subject == nil || object == nil) {
		subject, object = agent, cmp.Or(object, subject)
	}
	if passive := t.passiveSubject(); passive != nil && object == nil {
		object = passive
	} else if passive != nil {
		indirect = passive
	}
	if object == nil {
		object, indirect = indirect, nil
	}
	if subject == nil {
		indirect = nil
	}

	switch {
	case complement != nil && object == nil && subject != nil: // "sailors say ships sink"
		return Linked{Complement, t.take(), c.argument(subject), c.argument(complement)}
	case complement != nil && object == nil: // "say ships sink"
		object = complement
	case complement != nil && complement.rel == "xcomp" && object.kind == content && t.At < object.At && object.At < complement.At:
		t.remove(complement) // "ask sailors to leave", "paint ships red": it is said of the object
		complement.setRel("acl")
		object.children = append(object.children, complement)
	}
	copied := slices.IndexFunc([]*token{subject, object, indirect}, func(a *token) bool { return a != nil && a.kind == hole })
	return Clause{t.take(), c.argument(subject), c.argument(object), c.argument(indirect), Role(copied + 1)}
}

// modified applies to p the children of t that have no place yet: outwards, the left ones first.
func (c *converter) modified(p Phrase, t *token) Phrase {
	slices.SortFunc(t.children, func(a, b *token) int {
		if a.At < t.At && b.At < t.At {
			return int(b.At - a.At)
		}
		return int(a.At - b.At)
	})
	for _, child := range t.children {
		if !child.used && child.kind != hole {
			p = c.modifier(p, child, t)
		}
	}
	return p
}

// linked joins head to t by t's child marker. What stands before the marker goes with
// it, and so does its second word: "right in the middle", "out of the box".
func (c *converter) linked(by Construction, head Phrase, marker, t *token) Phrase {
	step := Step{Construction: by, Word: marker.take()}
	t.children = slices.DeleteFunc(t.children, func(child *token) bool {
		moves := !child.used && child.kind != hole && marker.At < t.At && (child.At < marker.At || child.rel == "case" && marker.rel == "case" && child.At == marker.At+1)
		if moves {
			marker.children = append(marker.children, child)
		}
		return moves
	})
	return c.modified(step.Phrase([3]Phrase{head, c.phrase(t)}), marker)
}

// modifier applies t to host, the phrase of head so far.
func (c *converter) modifier(host Phrase, t, head *token) Phrase {
	if t.kind != content {
		return Modified{t.modification(), t.take(), host}
	}
	if t.onlyMarks() {
		return c.modified(Modified{t.modification(), t.take(), host}, t)
	}
	if conjunction := t.find("cc", function); conjunction != nil && t.base == "conj" {
		return c.linked(Coordination, host, conjunction, t)
	}
	if mark := t.find("case", function); mark != nil && t.rel == "nmod:poss" {
		return c.linked(Possessive, host, mark, t)
	}
	marker := t.find("mark", content)
	if marker == nil && !t.isPredicate() {
		marker = t.find("case", content)
	}
	if marker != nil {
		return c.linked(Preposition, host, marker, t)
	}

	switch t.base {
	case "acl", "amod":
		if t.base == "acl" && t.isVerb() || t.isPredicate() {
			return c.relative(host, t, head)
		}
		if t.base == "amod" || t.upos == "ADJ" {
			return c.modified(Modified{t.modification(), t.take(), host}, t)
		}
	case "advmod", "compound":
		return c.modified(Modified{t.modification(), t.take(), host}, t)
	case "det", "nummod", "nmod":
		if (t.base != "nmod" || t.rel == "nmod:poss") && !t.isVerb() && !t.isPredicate() {
			return c.modified(Modified{t.modification(), t.take(), host}, t)
		}
	case "conj", "appos", "parataxis", "advcl", "list", "discourse", "vocative", "obl", "flat", "fixed", "case", "mark", "cc":
		// μ is the documented reading of these
	default:
		c.fallBack(t, head)
	}
	return join(host, Word{}, c.phrase(t))
}

// relative converts a relative clause or participle, whose missing argument is host.
func (c *converter) relative(host Phrase, t, head *token) Phrase {
	var pronoun *token
	if i := slices.IndexFunc(t.children, func(p *token) bool { return p.use == RelativePronoun && !p.used && p.At < t.At }); i >= 0 {
		pronoun = t.children[i]
		pronoun.used = true
	}
	gap := &token{kind: hole, filler: host}
	passive := t.xpos == "VBN" && t.argument("obj") == nil && t.find("aux", function) == nil || t.find("aux:pass", function) != nil
	switch {
	case pronoun != nil && pronoun.base != "mark" && pronoun.base != "det":
		gap.setRel(pronoun.rel)
	case t.subject() != nil || t.passiveSubject() != nil:
		if c.sentence.HasObjectGap(int(t.At - 1)) {
			gap.setRel("obj")
		}
	case passive:
		gap.setRel("nsubj:pass")
	default:
		gap.setRel("nsubj")
	}
	t.children = append(t.children, gap)
	switch p := c.phrase(t); {
	case gap.used && pronoun != nil:
		return Modified{RelativePronoun, pronoun.Word, p}
	case gap.used:
		return p
	case pronoun != nil:
		c.fallBack(t, head)
		return join(host, Word{}, Modified{Marker, pronoun.Word, p})
	default:
		c.fallBack(t, head)
		return join(host, Word{}, p)
	}
}

func (c *converter) fallBack(t, head *token) {
	c.fallbacks = append(c.fallbacks, fmt.Sprintf("%q is merged with %q: no construction fits it as %s", t.Text, head.Text, cmp.Or(t.rel, "dep")))
}
