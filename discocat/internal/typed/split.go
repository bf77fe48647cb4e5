package typed

import (
	"slices"
	"strings"
	"unicode"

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

// Punctuation that stands before and after the words of a sentence.
const opening, closing = `,;:!?"'“”‘([`, `.,;:!?"'“”’)]`

// split tokenises text, takes the tags off, and drops punctuation at its ends.
func split(text string, lex Lexicon) []typed {
	words := make([]typed, 0, strings.Count(text, " ")+2)
	for field := range strings.FieldsSeq(text) {
		word, tag, rest := cutTag(field)
		if tag != "" && knows(lex, fold(strings.TrimSuffix(field, rest))) {
			word, tag, rest = field, "", ""
		}
		tokens := english.Tokenise(word)
		if len(tokens) > 1 {
			if whole := heldWhole(word, lex); whole != "" {
				before, after, _ := strings.Cut(word, whole)
				tokens = slices.Concat(english.Tokenise(before), corpus.Sentence{{Form: whole}}, english.Tokenise(after))
			}
		}
		for _, t := range tokens {
			words = rejoin(append(words, typed{text: t.Form, form: fold(t.Form)}))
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
	return words
}

// heldWhole returns the word of a field if it has signs at which the tokeniser cuts, and the
// lexicon holds it whole: c++, jäsen#valtio, t-shirt. Contractions are cut all the same.
func heldWhole(field string, lex Lexicon) string {
	field = strings.TrimLeft(field, opening)
	word := strings.TrimRight(field, closing)
	word = strings.TrimSuffix(strings.TrimSuffix(word, "'s"), "’s")
	signed := strings.ContainsFunc(word, func(r rune) bool {
		return r != '\'' && r != '’' && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	})
	if !signed {
		return ""
	}
	for _, whole := range [...]string{word, field[:min(len(word)+1, len(field))]} { // "bank(2)" ends in its bracket
		if knows(lex, fold(whole)) {
			return whole
		}
	}
	return ""
}

// rejoin mends a contraction at the end of words that was typed with a space at its apostrophe:
// "didn 't" is did n't, and "it ' s" is it 's.
func rejoin(words []typed) []typed {
	n := len(words)
	if n < 3 || words[n-2].form != "'" {
		return words
	}
	host, mark, last := &words[n-3], &words[n-2], words[n-1]
	switch last.form {
	case "t":
		if stem, ok := strings.CutSuffix(host.form, "n"); ok && stem != "" && len(host.text) == len(host.form) {
			*host, *mark = typed{text: host.text[:len(stem)], form: stem}, typed{text: host.text[len(stem):] + mark.text + last.text, form: "n't"}
			return words[:n-1]
		}
	case "s", "m", "d", "ll", "re", "ve":
		*mark = typed{text: mark.text + last.text, form: "'" + last.form}
		return words[:n-1]
	}
	return words
}

// asOneWord returns the lemma of a text that split has cut up, if the lexicon holds it whole:
// "new york", ":-)". A verb with its particle stays two words.
func asOneWord(text string, words []typed, lex Lexicon) (lemma string, held bool) {
	const longest = 100 // bytes
	if text = strings.TrimSpace(text); len(text) > longest || len(words) == 1 && words[0].text == text {
		return "", false
	}
	if knows(lex, text) && !strings.Contains(text, " ") {
		return text, true
	}
	if len(words) == 1 {
		return "", false
	}
	text = strings.Join(strings.Fields(fold(text)), " ")
	for _, candidate := range [...]string{text, strings.TrimRight(strings.TrimLeft(text, opening), closing)} {
		for _, lemma := range [...]string{candidate, strings.ReplaceAll(candidate, " ", "_")} {
			if usage, ok := lex.Usage(lemma); ok && (usage.Total > 0 || usage.Verb == 0) {
				return lemma, true
			}
		}
	}
	return "", false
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
