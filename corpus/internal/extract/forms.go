package extract

import (
	"strings"

	"github.com/discocat-go/discocat/corpus/internal/cheap"
)

// A Form is a word as it is written, with one reading of it. It is counted as an [Entry] whose
// word is its fields in lower case, separated by tabs, so forms add up as a vocabulary does.
type Form struct {
	Text, Lemma, UPOS string
	Negative          bool
	Count             uint64
}

const negativeMark = "\t-"

// FormOf returns the form that an entry counts.
func FormOf(e *Entry) Form {
	f := Form{Count: e.Frequency}
	var rest, tag string
	f.Text, rest, _ = strings.Cut(e.Word, "\t")
	f.Lemma, rest, _ = strings.Cut(rest, "\t")
	tag, f.Negative = strings.CutSuffix(rest, negativeMark)
	f.UPOS = strings.ToUpper(tag)
	return f
}

// countForms counts the forms of the words in hand.
func (t *Tally) countForms() {
	for i := range t.tokens {
		token, word := &t.tokens[i], t.nodes[i+1].bare
		if word == 0 {
			continue
		}
		key := append(append(t.joined[:0], token.Form...), '\t')
		key = append(append(append(key, t.Words.Entries[word].Word...), '\t'), token.UPOS...)
		if token.IsNegative() {
			key = append(key, negativeMark...)
		}
		id := t.Forms.id(cheap.String(key))
		t.Forms.Entries[id].Frequency++
		t.joined = key
	}
}
