package typed

import (
	"slices"
	"strings"
	"unicode"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/corpus/english"
	"github.com/discocat-go/discocat/discocat/grammar"
)

const (
	// maxShortWords is the longest sentence for which the lexicon advises the parser.
	// Longer ones give it context enough, unless they nest relative clauses.
	maxShortWords    = 12
	maxRelativeWords = 32

	// maxBareWords is the most content words that are read without the parser.
	maxBareWords = 7

	// maxRetags is how often a sentence is parsed again: a question may lack its determiner and its verb.
	maxRetags = 2

	// parserTrust is how much likelier another tree must be to replace the parser's.
	// With a relative clause the parser is less reliable, and loses a tie.
	parserTrust   = 3.0
	relativeTrust = 0.9
)

// read returns the tree of one sentence, and whether it is a word or a bare triple.
func read(words []typed, lex Lexicon) (s corpus.Sentence, structured bool) {
	relative := slices.ContainsFunc(words, func(w typed) bool { return isRelativePronoun(w.form) })
	if len(words) > maxRelativeWords || len(words) > maxShortWords && !relative {
		return mend(parseAndCheck(words, nil, lex), lex), false
	}
	j := newJudge(entriesOf(words, lex))
	if len(words) == 1 {
		e := &j.entries[0]
		return corpus.Sentence{{Lemma: e.asLemma(e.likeliest(), func(u grammar.Usage) int { return u.Total }, lex)}}, true
	}
	if len(words) <= maxBareWords && !slices.ContainsFunc(j.entries, func(e entry) bool { return e.closed }) {
		if s = j.readFragment(nil, lex); s != nil && !hasPluralModifier(s, j.entries) {
			triple := len(s) == 3 && s[0].Rel == "nsubj" && s[2].Rel == "obj"
			if triple && j.couldBeLemmas() {
				s[1].Lemma = j.entries[1].asLemma(verb, func(u grammar.Usage) int { return u.Verb }, lex)
			}
			return s, triple && isBare(words, j.entries, s[1].Lemma, lex)
		}
	}
	s = parseAndCheck(words, j.entries, lex)
	trust := parserTrust
	if relative {
		trust = relativeTrust
	}
	if other := j.readFragment(s, lex); other != nil && j.tree(other) > trust*j.tree(s) {
		s = other
	}
	return mend(s, lex), false
}

// isBare reports whether a triple is to be taken as it is, so that what the model lacks is an
// error. With a capital, a digit or a sign, that is more likely a name in free text than a slip.
func isBare(words []typed, entries []entry, lemma string, lex Lexicon) bool {
	usage, _ := lex.Usage(lemma)
	covered := entries[0].known && entries[1].known && entries[2].known && (usage.Transitive > 0 || entries[1].weight[verb] == 1)
	return covered || !slices.ContainsFunc(words, func(w typed) bool {
		return strings.ContainsFunc(w.text, func(r rune) bool { return unicode.IsUpper(r) || !unicode.IsLetter(r) && !unicode.IsMark(r) })
	})
}

// hasPluralModifier marks a doubtful reading: "say ships sink" and "give pupils
// books" are not like "sell sports cars".
func hasPluralModifier(s corpus.Sentence, entries []entry) bool {
	for i, t := range s {
		if t.Rel == "compound" && entries[i].inflected(noun) {
			return true
		}
	}
	return false
}

// parseAndCheck parses again if the tree shows that a word has the wrong tag.
func parseAndCheck(words []typed, entries []entry, lex Lexicon) corpus.Sentence {
	s := parse(words, entries)
	for range maxRetags {
		i, tag := mistagged(s, lex)
		if tag == "" || words[i].tag != "" {
			break
		}
		words[i].tag = tag
		s = parse(words, entries)
	}
	return s
}

// parse returns the parser's tree. Entries, if there are any, bias its tags.
func parse(words []typed, entries []entry) corpus.Sentence {
	s, hints := make(corpus.Sentence, len(words)), make(english.Hints, len(words))
	for i, w := range words {
		if s[i].Form, hints[i].UPOS = w.form, w.tag; w.form == "i" {
			s[i].Form = "I"
		} else if w.form == "sha" && i+1 < len(words) && words[i+1].form == "n't" {
			s[i].Form = "shall"
		} else if w.tag == "PROPN" { // even under that tag, the parser makes "will" an auxiliary
			s[i].Form, s[i].Lemma = "John", w.form
		}
		if entries != nil && entries[i].known && !entries[i].closed {
			hints[i].Bias = entries[i].bias()
		}
	}
	english.Default().AnnotateWith(s, hints)
	return s
}
