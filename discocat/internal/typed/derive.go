// Package typed reads English as people type it: words, telegraphic triples, phrases and
// sentences. It chooses their trees, and says which words are function words.
package typed

import (
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
)

// maxBytes refuses a huge text before any of it is read.
const maxBytes = 100 * grammar.MaxWords

// Derive reads text as one phrase; several sentences are merged by μ. Capitals,
// and punctuation at its ends, make no difference. A tag forces a word's part of
// speech: show/v, with /n, /adj, /adv and /prep likewise.
func Derive(text string, lex Lexicon) (*grammar.Derivation, error) {
	if len(text) > maxBytes {
		return nil, grammar.ErrTooLong
	}
	words := split(text, lex)
	if len(words) > grammar.MaxWords {
		return nil, grammar.ErrTooLong
	}
	if lemma, held := asOneWord(text, words, lex); held {
		return bare(text, corpus.Sentence{{Form: strings.TrimSpace(text), Lemma: lemma}}), nil
	}
	var all corpus.Sentence
	for rest := words; len(rest) > 0; rest = trimLeft(rest) {
		end := slices.IndexFunc(rest, func(w typed) bool { return w.form == "." || w.form == "!" || w.form == "?" })
		if end < 0 {
			end = len(rest)
		}
		s, structured := read(rest[:end], lex)
		for i := range s {
			if s[i].Form = rest[i].text; s[i].Head > 0 {
				s[i].Head += len(all)
			}
		}
		if structured && end == len(words) {
			return bare(text, s), nil
		}
		all, rest = append(all, s...), rest[end:]
	}
	d, err := grammar.FromTree(all, English{lex})
	if err == nil {
		d.Text = text
	}
	return d, err
}

// bare returns the derivation of a single word or a triple, whose words are taken as they are.
func bare(text string, s corpus.Sentence) *grammar.Derivation {
	word := func(i int) grammar.Word { return grammar.Word{Text: s[i].Form, Lemma: s[i].Lemma} }
	d := &grammar.Derivation{Text: text, Phrase: word(0), Structured: true}
	if len(s) == 3 {
		d.Phrase = grammar.Clause{Subject: word(0), Verb: word(1), Object: word(2)}
	}
	return d
}
