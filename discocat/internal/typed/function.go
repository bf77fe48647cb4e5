package typed

import (
	"cmp"
	"strings"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
)

// Entry says what token i of a sentence is.
func (r *Reader) Entry(s corpus.Sentence, i int) grammar.Entry {
	return r.word(fold(s[i].Form)).entryIn(s, i, r)
}

func (w *word) entryIn(s corpus.Sentence, i int, lex Lexicon) grammar.Entry {
	t, form := &s[i], w.form
	e := grammar.Entry{Lemma: cmp.Or(t.Lemma, form), Class: grammar.Function}
	if !isFunction(s, t, form) {
		lemma, known := form, false
		if !w.punctuation {
			lemma, known = w.resolve(t, lex)
		}
		if e.Lemma, e.Class = lemma, grammar.Unknown; known {
			e.Class = grammar.Content
		}
	}
	switch base := baseOf(t.Rel); {
	case e.Lemma == "not" && (base == "fixed" || base == "conj" && i > 0 && s[i-1].Lemma == "or"): // "whether or not" denies nothing
	case e.Lemma == "not" || e.Lemma == "never" || form == "no" && base == "advmod":
		e.Use = grammar.Negation
	case e.Lemma == "be":
		e.Use = grammar.Copula
	case base == "det" && isQuantifier(form):
		e.Use = grammar.Quantifier
	case e.Class == grammar.Function && isRelativePronoun(form):
		e.Use = grammar.RelativePronoun
	}
	return e
}

// isFunction reports whether a token has no tensor: it is the identity, or made
// of spiders alone. That takes both a listed word and its grammatical use, so
// that "a can", "to London" and "have a dog" keep their meanings.
func isFunction(s corpus.Sentence, t *corpus.Token, form string) bool {
	headRel := ""
	if t.Head > 0 {
		headRel = s[t.Head-1].Rel
	}
	switch baseOf(t.Rel) {
	case "det":
		return isDeterminer(form)
	case "aux":
		return isAuxiliary(t.Lemma) || t.Lemma == "get"
	case "cc":
		return isConjunction(form)
	case "fixed":
		if isConjunction(form) {
			return true
		}
	case "mark":
		return form == "to" || form == "that"
	case "expl":
		return form == "there" || form == "it"
	case "case":
		return isPossessiveMark(form) || form == "by" && headRel == "obl:agent"
	case "nsubj", "obj", "iobj":
		if baseOf(headRel) == "acl" && isRelativePronoun(form) {
			return true
		}
	}
	return t.Lemma == "be" || t.Lemma == "not" || form == "the"
}

// isListed reports whether a word, in lower case, can be a function word.
func isListed(word string) bool {
	return isDeterminer(word) || isAuxiliary(word) || isConjunction(word) || isRelativePronoun(word) ||
		isPossessiveMark(word) || word == "not" || word == "n't" || word == "to"
}

func isDeterminer(word string) bool {
	switch word {
	case "a", "an", "the", "this", "that", "these", "those", "some", "any", "no":
		return true
	}
	return false
}

func isArticle(word string) bool { return word == "the" || word == "a" || word == "an" }

func isSingular(word string) bool {
	return word == "a" || word == "an" || word == "every" || word == "each" || word == "this" || word == "another"
}

func isQuantifier(word string) bool {
	switch word {
	case "no", "neither", "some", "any", "all", "every", "each", "both", "either":
		return true
	}
	return false
}

func isAuxiliary(lemma string) bool {
	switch lemma {
	case "be", "have", "do", "will", "would", "shall", "should", "can", "could", "may", "might", "must":
		return true
	}
	return false
}

func isConjunction(word string) bool {
	return word == "and" || word == "or" || word == "but" || word == "nor" || word == "&"
}

func isRelativePronoun(word string) bool {
	return word == "who" || word == "whom" || word == "which" || word == "that"
}

func isPossessiveMark(word string) bool {
	return word == "'s" || word == "'"
}

// baseOf returns a relation without its subtype: nsubj for nsubj:pass.
func baseOf(rel string) string {
	base, _, _ := strings.Cut(rel, ":")
	return base
}
