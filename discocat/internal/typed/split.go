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
	*word
	text string
	tag  string // the universal part of speech, if forced

	place, original int32 // in a text that was written out, its [grammar.Word.At] and [grammar.Word.Original]
}

func (r *Reader) token(text string) typed { return typed{word: r.word(fold(text)), text: text} }

// Punctuation that stands before and after the words of a sentence.
const opening, closing = `,;:!?"'“”‘([`, `.,;:!?"'“”’)]`

// split appends the tokens of text to words, without the punctuation at its ends.
func (r *Reader) split(words []typed, text string) []typed {
	for field := range strings.FieldsSeq(text) {
		for _, w := range *r.field(field) {
			if len(words) > 0 || !w.punctuation {
				words = r.rejoin(append(words, w))
			}
		}
	}
	for len(words) > 0 && words[len(words)-1].punctuation {
		words = words[:len(words)-1]
	}
	return words
}

// cut tokenises a field, and takes its tag off.
func (r *Reader) cut(field string) []typed {
	word, tag, rest := cutTag(field)
	if tag != "" && knows(r, fold(strings.TrimSuffix(field, rest))) {
		word, tag, rest = field, "", ""
	}
	tokens := english.Tokenise(word)
	if len(tokens) > 1 {
		if whole := heldWhole(word, r); whole != "" {
			before, after, _ := strings.Cut(word, whole)
			tokens = slices.Concat(english.Tokenise(before), corpus.Sentence{{Form: whole}}, english.Tokenise(after))
		}
	}
	words := make([]typed, len(tokens))
	for i, t := range tokens {
		words[i] = r.token(t.Form)
	}
	if len(words) > 0 {
		words[len(words)-1].tag = tag
	}
	if rest != "" {
		words = append(words, r.token(rest))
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
func (r *Reader) rejoin(words []typed) []typed {
	n := len(words)
	if n < 3 || words[n-2].form != "'" {
		return words
	}
	host, mark, last := &words[n-3], &words[n-2], words[n-1]
	switch last.form {
	case "t":
		if stem, ok := strings.CutSuffix(host.form, "n"); ok && stem != "" && len(host.text) == len(host.form) {
			*host, *mark = r.token(host.text[:len(stem)]), r.token(host.text[len(stem):]+mark.text+last.text)
			return words[:n-1]
		}
	case "s", "m", "d", "ll", "re", "ve":
		*mark = r.token(mark.text + last.text)
		return words[:n-1]
	}
	return words
}

// asOneWord returns the lemma of a text that split has cut up, if the lexicon holds it whole:
// "new york", ":-)". A verb with its particle stays two words.
func asOneWord(text string, words []typed, lex Lexicon) (lemma string, held bool) {
	text = strings.TrimSpace(text)
	spaces := strings.Count(text, " ")
	switch {
	case spaces > maxSpaces || len(words) == 1 && words[0].text == text:
		return "", false
	case spaces == 0 && knows(lex, text):
		return text, true
	case len(words) == 1:
		return "", false
	}
	text = strings.Join(strings.Fields(fold(text)), " ")
	for _, spaced := range slices.Compact([]string{text, strings.TrimRight(strings.TrimLeft(text, opening), closing)}) {
		for _, lemma := range [...]string{spaced, strings.ReplaceAll(spaced, " ", "_")} {
			if usage, ok := lex.Usage(lemma); ok && (usage.Total > 0 || usage.Verb == 0) {
				return lemma, true
			}
		}
	}
	return "", false
}

// maxSpaces is the most that a word is sought with. A longer one can be typed with underscores.
const maxSpaces = 5

func trimLeft(words []typed) []typed {
	for len(words) > 0 && words[0].punctuation {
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
	if upos = grammar.ForcedBy(tag); upos == "" {
		return field, "", ""
	}
	return field[:slash], upos, field[slash+1+len(tag):]
}
