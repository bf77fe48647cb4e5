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

// read writes the tree of one sentence to s, and reports whether it is a word or a bare triple.
func (r *reading) read(s corpus.Sentence, words []typed) (structured bool) {
	if r.readInTwo(s, words) {
		return false
	}
	relative := slices.ContainsFunc(words, func(w typed) bool { return w.listed && isRelativePronoun(w.form) })
	if len(words) > maxRelativeWords || len(words) > maxShortWords && !relative {
		r.parseAndCheck(s, words, nil)
		mend(s, r)
		return false
	}
	j := newJudge(r.entriesOf(words))
	if len(words) == 1 {
		e := &j.entries[0]
		s[0] = corpus.Token{Lemma: e.asLemma(e.likeliest(), func(u grammar.Usage) int { return u.Total }, r)}
		return true
	}
	if len(words) <= maxBareWords && !slices.ContainsFunc(j.entries, func(e entry) bool { return e.closed }) {
		if own := r.readFragment(&j, nil, 0); own != nil && !hasPluralModifier(own, j.entries) {
			copy(s, own)
			triple := isTriple(s)
			if triple && j.couldBeLemmas() {
				s[1].Lemma = j.entries[1].asLemma(verb, func(u grammar.Usage) int { return u.Verb }, r)
			}
			return triple && isBare(words, j.entries, s[1].Lemma, r)
		}
	}
	r.parseAndCheck(s, words, j.entries)
	trust := parserTrust
	if relative {
		trust = relativeTrust
	}
	copy(s, r.readFragment(&j, s, trust))
	mend(s, r)
	return false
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
func (r *reading) parseAndCheck(s corpus.Sentence, words []typed, entries []entry) {
	r.parse(s, words, entries)
	for range maxRetags {
		i, tag := r.mistagged(s)
		if tag == "" || words[i].tag != "" {
			break
		}
		words[i].tag = tag
		r.parse(s, words, entries)
	}
}

// parse writes the parser's tree to s. Entries, if there are any, bias its tags.
func (r *reading) parse(s corpus.Sentence, words []typed, entries []entry) {
	r.hints, r.biases = r.hints[:0], r.biases[:0]
	for i := range words {
		w, t := &words[i], &s[i]
		switch t.Form, t.Lemma = w.form, ""; {
		case w.form == "i":
			t.Form = "I"
		case w.form == "sha" && i+1 < len(words) && words[i+1].form == "n't":
			t.Form = "shall"
		case w.tag == "PROPN": // even under that tag, the parser makes "will" an auxiliary
			t.Form, t.Lemma = "John", w.form
		}
		hint := english.Hint{UPOS: w.tag}
		if entries != nil && entries[i].known && !entries[i].closed {
			first := len(r.biases)
			r.biases = entries[i].biases(r.biases)
			hint.Bias = r.biases[first:]
		}
		if hint.UPOS != "" || hint.Bias != nil {
			r.hints = append(append(r.hints, make(english.Hints, i-len(r.hints))...), hint)
		}
	}
	english.Default().AnnotateWith(s, r.hints)
}
