package typed

import (
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/corpus/english"
	"github.com/discocat-go/discocat/discocat/grammar"
)

// A typed word is a token of the user's text.
type typed struct {
	text string
	form string // folded
	tag  string // the universal part of speech, if forced
}

// maxBytes refuses a huge text before any of it is read.
const maxBytes = 100 * grammar.MaxWords

// split tokenises text, takes the tags off, and drops punctuation at its ends.
func split(text string, lex Lexicon) ([]typed, error) {
	if len(text) > maxBytes {
		return nil, grammar.ErrTooLong
	}
	words := make([]typed, 0, strings.Count(text, " ")+2)
	for field := range strings.FieldsSeq(text) {
		word, tag, rest := cutTag(field)
		tokens := english.Tokenise(word)
		if whole := strings.Trim(word, `.,;:!?"“”()`); len(tokens) > 1 && strings.ContainsAny(whole, "-_&/") && knows(lex, fold(whole)) {
			before, after, _ := strings.Cut(word, whole)
			tokens = slices.Concat(english.Tokenise(before), corpus.Sentence{{Form: whole}}, english.Tokenise(after))
		}
		for _, t := range tokens {
			words = append(words, typed{text: t.Form, form: fold(t.Form)})
		}
		if len(tokens) > 0 {
			words[len(words)-1].tag = tag
		}
		if rest != "" {
			words = append(words, typed{text: rest, form: rest})
		}
	}
	words = trimLeft(words)
	for len(words) > 0 && grammar.IsPunctuation(words[len(words)-1].form) {
		words = words[:len(words)-1]
	}
	if len(words) > grammar.MaxWords {
		return nil, grammar.ErrTooLong
	}
	return words, nil
}

func trimLeft(words []typed) []typed {
	for len(words) > 0 && grammar.IsPunctuation(words[0].form) {
		words = words[1:]
	}
	return words
}

// cutTag splits "show/v," into the word, its part of speech and the punctuation after it.
func cutTag(field string) (word, upos, rest string) {
	slash := strings.LastIndexByte(field, '/')
	if slash < 1 || strings.EqualFold(field, "n/a") {
		return field, "", ""
	}
	tag := strings.TrimRight(field[slash+1:], `.,;:!?"”')`)
	switch strings.ToLower(tag) {
	case "n", "noun":
		upos = "NOUN"
	case "v", "verb":
		upos = "VERB"
	case "a", "j", "adj":
		upos = "ADJ"
	case "r", "adv":
		upos = "ADV"
	case "p", "prep":
		upos = "ADP"
	default:
		return field, "", ""
	}
	return field[:slash], upos, field[slash+1+len(tag):]
}
