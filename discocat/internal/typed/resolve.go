package typed

import (
	"cmp"
	"strings"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/corpus/english"
	"github.com/discocat-go/discocat/discocat/grammar"
)

// Lemma returns what [Resolve] finds for a word, or else the word.
func (r *Reader) Lemma(word, upos string) string {
	if lemma, ok := Resolve(word, upos, r.Lexicon); ok {
		return lemma
	}
	return word
}

// Resolve returns the lexicon's word for one that is meant as a lemma, and whether it has one.
func Resolve(word, upos string, lex Lexicon) (lemma string, ok bool) {
	form := fold(word)
	if knows(lex, form) {
		return form, true
	}
	if upos == "" {
		return firstKnown(form, lex, "", "NOUN", "VERB", "ADJ")
	}
	return firstKnown(form, lex, upos)
}

// firstKnown tries the lemma of form for each tag, and then form itself, in both spellings.
func firstKnown(form string, lex Lexicon, tags ...string) (string, bool) {
	for _, tag := range tags {
		if lemma, _, ok := lookUp(lemmaOf(form, tag), lex); ok {
			return lemma, true
		}
	}
	if respelt, _, ok := lookUp(form, lex); ok {
		return respelt, true
	}
	return form, false
}

// resolveParsed returns the lemma for a token. The parser's stands unless it is
// far rarer than the word itself, which marks a false ending, as in "Paris".
func resolveParsed(t *corpus.Token, form string, lex Lexicon) (string, bool) {
	lemma, usage, known := lookUp(fold(cmp.Or(t.Lemma, form)), lex)
	if known && lemma == form {
		return lemma, true
	}
	if own, ok := lex.Usage(form); ok && (!known || own.Total > muchRarer*usage.Total && usage.Total > 0) {
		return form, true
	}
	if known {
		return lemma, true
	}
	return firstKnown(form, lex, t.UPOS, "NOUN", "VERB", "ADJ") // the tag may be wrong
}

// muchRarer is the ratio of counts past which a lemma is taken for the tagger's
// slip: a large corpus has a few "dogs" among its lemmas.
const muchRarer = 10

// lookUp finds a lemma in its own spelling or the other, or with the other of spaces and underscores.
func lookUp(lemma string, lex Lexicon) (string, grammar.Usage, bool) {
	if usage, ok := lex.Usage(lemma); ok {
		return lemma, usage, true
	}
	others := english.Respellings(lemma)
	if strings.ContainsAny(lemma, " _") {
		others = append(others, strings.ReplaceAll(lemma, " ", "_"), strings.ReplaceAll(lemma, "_", " "))
	}
	for _, respelt := range others {
		if usage, ok := lex.Usage(respelt); ok {
			return respelt, usage, true
		}
	}
	return lemma, grammar.Usage{}, false
}

func knows(lex Lexicon, lemma string) bool {
	_, ok := lex.Usage(lemma)
	return ok
}

func lemmaOf(form, upos string) string { return fold(english.Default().Lemma(form, upos)) }

// fold returns a word as a corpus counts it.
func fold(word string) string {
	return strings.ReplaceAll(cmp.Or(corpus.Normalise(word), word), "’", "'")
}
