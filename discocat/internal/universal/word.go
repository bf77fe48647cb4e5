package universal

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
)

// A class is a part of speech, as a letter of the pattern of a phrase.
type class = byte

const (
	noun        class = 'N'
	verb        class = 'V'
	adjective   class = 'A'
	determiner  class = 'D'
	conjunction class = 'C'
	otherClass  class = 'x'
)

func classOf(upos string) class {
	switch upos {
	case "NOUN", "PROPN", "PRON":
		return noun
	case "VERB", "AUX":
		return verb
	case "ADJ":
		return adjective
	case "DET":
		return determiner
	case "CCONJ":
		return conjunction
	}
	return otherClass
}

func isOpen(upos string) bool { return classOf(upos) == noun || classOf(upos) == verb }

// A word is a token of the user's text.
type word struct {
	text string
	form string // folded
	upos string // if a tag forces it
}

// split cuts a text at spaces, and after an elided word such as "l'". Punctuation at the ends
// of the text is dropped. It stops once there are more words than a phrase may have.
func (r *Reader) split(text string) (words []word) {
	if whole := r.fold(strings.TrimSpace(text)); r.knows(whole) { // "z.B.", "New York"
		return []word{{text: strings.TrimSpace(text), form: whole}}
	}
	text = strings.TrimFunc(text, func(c rune) bool { return unicode.IsSpace(c) || unicode.IsPunct(c) })
	for field := range strings.FieldsSeq(text) {
		var upos string
		if slash := strings.LastIndexByte(field, '/'); slash > 0 {
			if upos = grammar.ForcedBy(field[slash+1:]); upos != "" {
				field = field[:slash]
			}
		}
		if at := strings.IndexAny(field, "'’"); at > 0 && r.forms.Readings(r.fold(field)) == nil {
			rest := strings.TrimLeft(field[at:], "'’")
			if elided := field[:len(field)-len(rest)]; rest != "" && r.forms.Readings(r.fold(elided)) != nil {
				words, field = append(words, word{text: elided, form: r.fold(elided)}), rest
			}
		}
		if words = append(words, word{field, r.fold(field), upos}); len(words) > maxWords {
			break
		}
	}
	return words
}

// A reading is a word as a member of one class.
type reading struct {
	corpus.Token
	class class
	odds  float64
	known bool
}

// unwritten is the part of a lemma's uses that is put down to typing it as it is, where the
// corpus has only its inflected forms.
const unwritten = 0.3

// readings returns a word's likeliest reading in each class that it may have.
func (r *Reader) readings(w word) (all []reading) {
	usage, known := r.Usage(w.form)
	forms := r.forms.Readings(w.form)
	slices.SortStableFunc(forms, func(a, b corpus.Form) int { return cmp.Compare(b.Count, a.Count) })
	find := func(upos string) int {
		return slices.IndexFunc(all, func(other reading) bool { return other.class == classOf(upos) })
	}
	add := func(lemma, upos string, odds float64) {
		if i := find(upos); i >= 0 {
			all[i].odds += odds
		} else if odds > 0 && (w.upos == "" || classOf(w.upos) == classOf(upos)) {
			all = append(all, reading{corpus.Token{Form: w.text, Lemma: lemma, UPOS: upos}, classOf(upos), odds, known || forms != nil})
		}
	}
	for _, f := range forms {
		add(f.Lemma, f.UPOS, float64(f.Count))
	}
	open := [...]string{"NOUN", "VERB", "ADJ"}
	for i, uses := range [...]int{usage.Noun, usage.Verb, usage.Adjective} {
		if find(open[i]) < 0 {
			add(w.form, open[i], unwritten*float64(uses))
		}
	}
	if all == nil && (w.upos != "" || usage == grammar.Usage{} && forms == nil) { // nothing says what it is
		for _, upos := range open {
			add(w.form, upos, 1)
		}
	}
	return all
}
