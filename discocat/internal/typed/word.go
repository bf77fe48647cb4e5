package typed

import (
	"strings"
	"sync/atomic"
	"unique"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
)

// A word is what is known of a folded form, whatever its sentence. Its costly parts are found on first use.
type word struct {
	form        string
	punctuation bool
	auxiliary   string // its lemma as one, if it may be
	listed      bool   // it is taken for a function word without asking the lexicon

	entry  atomic.Pointer[entry]
	lemmas [3]atomic.Pointer[resolution] // for the first ways in which it was parsed
}

// A resolution is the result of [resolveParsed] for a parser's lemma and tag.
type resolution struct {
	parsed, upos string
	lemma        string
	known        bool
}

func newWord(form string) word {
	return word{form: form, punctuation: grammar.IsPunctuation(form), auxiliary: auxiliaryOf(form), listed: isListed(form) && !isAuxiliary(form)}
}

// untagged returns the word's entry where no tag forces its class.
func (w *word) untagged(lex Lexicon) *entry {
	if w.entry.Load() == nil {
		e := newEntry(w.form, "", lex)
		w.entry.Store(&e)
	}
	return w.entry.Load()
}

// resolve returns the lexicon's lemma for a token of this form.
func (w *word) resolve(t *corpus.Token, lex Lexicon) (lemma string, known bool) {
	for i := range w.lemmas {
		r := w.lemmas[i].Load()
		if r == nil {
			own := corpus.Token{Lemma: w.form, UPOS: unique.Make(t.UPOS).Value()} // a corpus's reader reuses the memory of t's
			if t.Lemma != w.form {
				own.Lemma = strings.Clone(t.Lemma)
			}
			r = &resolution{parsed: own.Lemma, upos: own.UPOS}
			r.lemma, r.known = resolveParsed(&own, w.form, lex)
			w.lemmas[i].Store(r)
		}
		if r.parsed == t.Lemma && r.upos == t.UPOS {
			return r.lemma, r.known
		}
	}
	return resolveParsed(t, w.form, lex)
}
