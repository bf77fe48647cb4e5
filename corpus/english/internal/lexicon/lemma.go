package lexicon

import (
	"strings"
	"unicode/utf8"

	"github.com/discocat-go/discocat/corpus/internal/cheap"
)

// An Exception is a lemma that the rules do not give.
type Exception struct {
	Word       ID
	Tag        uint16 // Tag.code
	Start, End uint16 // of the lemma in Lexicon.Lemmas
}

// A Tag is a part of speech in both of the treebank's schemes.
type Tag struct{ UPOS, XPOS string }

func (t Tag) code() uint16 { return uint16(Hash(Hash(0, []byte(t.UPOS)), []byte(t.XPOS))) }

// AddException records the lemma of a known word. A word's exceptions must be added together.
func (l *Lexicon) AddException(id ID, tag Tag, lemma string) {
	start := len(l.Lemmas)
	l.Lemmas = append(l.Lemmas, lemma...)
	l.Exceptions = append(l.Exceptions, Exception{id, tag.code(), uint16(start), uint16(len(l.Lemmas))})
	if l.Entries[id].Irregular == 0 {
		l.Entries[id].Irregular = uint16(len(l.Exceptions))
	}
}

func (l *Lexicon) exception(id ID, tag Tag) (lemma string, ok bool) {
	if first := l.Entries[id].Irregular; first != 0 {
		code := tag.code()
		for _, e := range l.Exceptions[first-1:] {
			if e.Word != id {
				break
			}
			if e.Tag == code {
				return cheap.String(l.Lemmas[e.Start:e.End]), true
			}
		}
	}
	return "", false
}

// GuessTag completes a universal tag for a word out of context, far enough to lemmatise it.
func (l *Lexicon) GuessTag(form string, id ID, upos string) Tag {
	var inflected []string
	bare := Tag{UPOS: upos}
	switch upos {
	case "NOUN":
		inflected, bare.XPOS = []string{"NNS"}, "NN"
		if l.looksPlural(l.cased(form, id, bare)) {
			bare.XPOS = "NNS"
		}
	case "VERB":
		inflected, bare.XPOS = []string{"VBD", "VBG"}, "VB"
		if id == Unknown {
			bare.XPOS = "VBD"
		}
	case "ADJ":
		inflected, bare.XPOS = []string{"JJR", "JJS"}, "JJ"
	case "ADV":
		inflected, bare.XPOS = []string{"RBR", "RBS"}, "RB"
	}
	for _, xpos := range inflected {
		if _, ok := l.exception(id, Tag{upos, xpos}); ok {
			return Tag{upos, xpos}
		}
	}
	return bare
}

// looksPlural holds unless a known word has a plural itself ("gases") or no singular ("chao" is a name).
func (l *Lexicon) looksPlural(word string) bool {
	id, singular := l.Lookup(word), l.Lookup(l.withoutS(word))
	return id == Unknown || singular != Unknown && (l.IsName(id) || !l.IsName(singular)) && l.stemFrequency(word, "es") == 0
}

// Lemma returns the dictionary form of a word, given its ID and tag.
func (l *Lexicon) Lemma(form string, id ID, tag Tag) string {
	if lemma, ok := l.exception(id, tag); ok {
		return lemma
	}
	word := l.cased(form, id, tag)
	switch {
	case tag.XPOS == "NNS", tag.XPOS == "NNPS":
		return l.withoutS(word)
	case tag.XPOS == "NNP":
	case tag.UPOS == "VERB", tag.UPOS == "AUX" && tag.XPOS != "MD":
		return l.infinitive(word, tag.XPOS == "VB" || tag.XPOS == "VBP")
	case tag.UPOS == "ADJ", tag.UPOS == "ADV":
		return l.positive(word, hasSuffix(tag.XPOS, "R", "S"))
	case tag.XPOS == "CD":
		return strings.ReplaceAll(word, ",", "")
	}
	return word
}

// infinitive undoes a verb's ending. The tagger may be wrong that there is none,
// so a word is then kept only if it is seen to take endings itself.
func (l *Lexicon) infinitive(word string, taggedBare bool) string {
	var lemma string
	switch {
	case hasSuffix(word, "ed"):
		lemma = l.withoutSuffix(word, "ed", "s")
	case hasSuffix(word, "ing"):
		lemma = l.withoutSuffix(word, "ing", "s")
	case hasSuffix(word, "s"):
		lemma = l.withoutS(word)
	default:
		return word
	}
	if taggedBare && (l.frequency(word, "ing") > 0 || l.stemFrequency(lemma, "") == 0) {
		return word
	}
	return lemma
}

// positive undoes -er and -est where both are seen, or the tag says that it is graded and the rest is a word.
func (l *Lexicon) positive(word string, graded bool) string {
	suffix, other := "er", "est"
	if hasSuffix(word, other) {
		suffix, other = other, suffix
	}
	stem, ok := strings.CutSuffix(word, suffix)
	if !ok || !graded && !hasSuffix(stem, "i") && l.stemFrequency(stem, other) == 0 {
		return word
	}
	if lemma := l.withoutSuffix(word, suffix, "ly"); l.stemFrequency(lemma, "") > 0 {
		return lemma
	}
	return word
}

// cased lowers a word, unless it is a name or derives from one.
func (l *Lexicon) cased(form string, id ID, tag Tag) string {
	var capital, digit bool
	for i := range len(form) {
		c := form[i]
		if c >= utf8.RuneSelf {
			form, capital, digit = Plain(form), true, true
			break
		}
		capital = capital || c-'A' < 26
		digit = digit || c-'0' < 10
	}
	named := tag.UPOS == "PROPN" || tag.XPOS == "NNP" || tag.UPOS == "ADJ" && l.IsName(id)
	switch {
	case !capital && named && l.IsName(id):
		return strings.ToUpper(form[:1]) + form[1:]
	case !capital, named, tag.UPOS == "SYM":
		return form
	case id == Unknown || digit:
		return strings.ToLower(form)
	}
	return l.Key(id)
}

func (l *Lexicon) findJoined(stem, ending string) ID {
	var buffer [32]byte
	return l.Find(append(AppendKey(buffer[:0], stem), ending...))
}

// frequency is the logarithmic frequency of stem+ending.
func (l *Lexicon) frequency(stem, ending string) int {
	return int(l.Entries[l.findJoined(stem, ending)].Frequency)
}

// stemFrequency is frequency, but 0 for a name: "Stowe" is not the stem of "stowed".
func (l *Lexicon) stemFrequency(stem, ending string) int {
	if id := l.findJoined(stem, ending); !l.IsName(id) {
		return int(l.Entries[id].Frequency)
	}
	return 0
}

// join returns stem+ending, from the vocabulary if possible so as not to allocate.
func (l *Lexicon) join(stem, ending string) string {
	var buffer [32]byte
	word := append(append(buffer[:0], stem...), ending...)
	if id := l.Find(word); id != Unknown {
		return l.Key(id)
	}
	return string(word)
}

func hasSuffix(word string, suffixes ...string) bool {
	for _, s := range suffixes {
		if strings.HasSuffix(word, s) {
			return true
		}
	}
	return false
}

// withoutS undoes a plural or a third person.
func (l *Lexicon) withoutS(word string) string {
	if stem, ok := strings.CutSuffix(word, "men"); ok && len(stem) != 1 {
		return l.join(stem, "man")
	}
	if len(word) < 3 || !hasSuffix(word, "s") || hasSuffix(word, "ss", "sis") {
		return word
	}
	short := strings.TrimSuffix(word[:len(word)-1], "'")
	stem, hasE := strings.CutSuffix(short, "e")
	shortFrequency := l.frequency(short, "")
	switch {
	case !hasE:
		if shortFrequency == 0 && hasSuffix(word, "us", "is", "ics") {
			return word
		}
	case hasSuffix(stem, "i"):
		if root := stem[:len(stem)-1]; len(root) > 1 && l.frequency(root, "y") >= shortFrequency {
			return l.join(root, "y")
		}
	case hasSuffix(stem, "ss", "sh", "ch", "x", "zz", "o"):
		if shortFrequency <= l.frequency(stem, "") && len(stem) > 2 || hasSuffix(stem, "ss", "sh") {
			return stem
		}
	case hasSuffix(stem, "s", "z"):
		// A stem that is itself a plural is no evidence: "lenses" but "tenses".
		if f := l.frequency(stem, ""); f > 0 && (shortFrequency == 0 || f > shortFrequency+32 && len(stem) > 2) {
			return stem
		}
	}
	return short
}

// withoutSuffix undoes a suffix that starts with a vowel, and the changes of
// spelling that it brings. A real stem should also be seen with the witness suffix.
func (l *Lexicon) withoutSuffix(word, suffix, witness string) string {
	stem, ok := strings.CutSuffix(word, suffix)
	if !ok || len(stem) < 2 || !strings.ContainsAny(stem, "aeiouy") {
		return word
	}
	n := len(stem)
	bare, withE := l.stemFrequency(stem, ""), l.stemFrequency(stem, "e")
	switch last := stem[n-1]; {
	case last == 'i' && suffix != "ing":
		if n > 2 && l.stemFrequency(stem[:n-1], "y") >= withE {
			return l.join(stem[:n-1], "y")
		}
	case last == 'e':
		if suffix == "ing" {
			return stem
		}
		if withE == 0 {
			return word
		}
	case last == stem[n-2] && !isVowel(last):
		single := stem[:n-1]
		if n > 3 && l.doubles(single, witness) {
			return single
		}
		if withE <= bare {
			return stem
		}
	case withE > 0 && (wouldDouble(stem) || last == 'u'):
	case bare == 0 && withE == 0:
		if !needsE(stem) {
			return stem
		}
	default:
		if hasSuffix(stem, "s", "sh", "ch", "x", "z", "o") { // -es is no witness: it fits both
			if bare >= withE && !needsE(stem) || withE == 0 {
				return stem
			}
		} else if bare+2*l.stemFrequency(stem, witness) >= withE+2*l.stemFrequency(stem+"e", witness) {
			return stem
		}
	}
	return l.join(stem, "e")
}

// doubles reports whether a suffix doubled the last letter of single: "stopp-ed", not "spell-ed".
func (l *Lexicon) doubles(single, witness string) bool {
	last := single[len(single)-1:]
	double := l.stemFrequency(single, last)
	switch last {
	case "s", "f", "z":
		return double == 0 && l.stemFrequency(single, "") > 0 && l.stemFrequency(single+last, "e") == 0
	case "l":
		return !wouldDouble(single) && l.stemFrequency(single, "")+l.stemFrequency(single, witness) > double+l.stemFrequency(single+last, witness)
	}
	return l.stemFrequency(single+last, "e") <= l.stemFrequency(single, "")
}

func isVowel(c byte) bool { return strings.IndexByte("aeiou", c) >= 0 }

// wouldDouble recognises one syllable that ends in a single vowel and a
// consonant: had "hoping" come from "hop", it would be "hopping".
func wouldDouble(stem string) bool {
	n := len(stem)
	return strings.IndexAny(stem, "aeiou") == n-2 && n >= 2 && strings.IndexByte("aeiouwxy", stem[n-1]) < 0
}

// needsE guesses from its spelling whether a stem has lost an e.
func needsE(stem string) bool {
	if n := len(stem); n > 2 && !isVowel(stem[n-3]) && isVowel(stem[n-2]) && strings.IndexByte("aeiouwxy", stem[n-1]) < 0 {
		return wouldDouble(stem) || stem[n-2] != 'e' && !hasSuffix(stem, "it", "on", "or", "op", "om") // endings that are seldom stressed
	}
	return hasSuffix(stem, "iat", "uat", "quir", "quot", "yz", "ys", "rs", "ns", "ps", "ls", "aus", "ous", "ais", "c", "v", "u", "ez",
		"dg", "rg", "ug", "ang", "eas", "ath", "eth", "ith", "bl", "cl", "dl", "fl", "gl", "kl", "pl", "tl", "zl")
}
