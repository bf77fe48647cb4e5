package typed

import (
	"slices"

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

	// parserTrust is how much likelier another tree must be to replace the parser's.
	// With a relative clause the parser is less reliable, and loses a tie.
	parserTrust   = 3.0
	relativeTrust = 0.9
)

// read returns the tree of one sentence, and whether it is a word or a bare triple.
func read(words []typed, lex Lexicon) (s corpus.Sentence, structured bool) {
	relative := slices.ContainsFunc(words, func(w typed) bool { return isRelativePronoun(w.form) })
	if len(words) > maxRelativeWords || len(words) > maxShortWords && !relative {
		return mend(parse(words, nil), lex), false
	}
	j := newJudge(entriesOf(words, lex))
	if len(words) == 1 {
		e := &j.entries[0]
		return corpus.Sentence{{Lemma: e.asLemma(e.likeliest(), func(u grammar.Usage) int { return u.Total }, lex)}}, true
	}
	if len(words) <= maxBareWords && !slices.ContainsFunc(j.entries, func(e entry) bool { return e.closed }) {
		if s = readFragment(j, nil); s != nil && !hasPluralModifier(s, j.entries) {
			triple := len(s) == 3 && s[0].Rel == "nsubj" && s[2].Rel == "obj"
			if triple && j.couldBeLemmas() {
				s[1].Lemma = j.entries[1].asLemma(verb, func(u grammar.Usage) int { return u.Verb }, lex)
			}
			return s, triple
		}
	}
	s = parse(words, j.entries)
	trust := parserTrust
	if relative {
		trust = relativeTrust
	}
	if other := readFragment(j, s); other != nil && j.tree(other) > trust*j.tree(s) {
		s = other
	}
	return mend(s, lex), false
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

// parse returns the parser's tree. Entries, if there are any, bias its tags.
func parse(words []typed, entries []entry) corpus.Sentence {
	s, hints := make(corpus.Sentence, len(words)), make(english.Hints, len(words))
	for i, w := range words {
		if s[i].Form, hints[i].UPOS = w.form, w.tag; w.form == "i" {
			s[i].Form = "I"
		}
		if entries != nil && entries[i].known && !entries[i].closed {
			hints[i].Bias = entries[i].bias()
		}
	}
	english.Default().AnnotateWith(s, hints)
	return s
}
