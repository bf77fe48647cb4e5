// Package universal reads any language but English, with no rules of its own for any. Trees are
// read by the labels, tags and features of Universal Dependencies, and typed words by the
// readings that they have in the model's corpus.
package universal

import (
	"cmp"
	"strings"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/internal/modelfile"
)

// A Reader is the [grammar.Lexicon] of a model.
type Reader struct {
	file  *modelfile.File
	forms *modelfile.Forms
}

// NewReader returns the reader of a model's file.
func NewReader(f *modelfile.File) *Reader { return &Reader{f, f.OpenForms()} }

// Usage reports how the corpus uses a lemma, and whether the model has it.
func (r *Reader) Usage(lemma string) (grammar.Usage, bool) {
	id, ok := r.file.ID(lemma)
	if !ok {
		return grammar.Usage{}, false
	}
	return r.file.Usage(id), true
}

func (r *Reader) knows(lemma string) bool {
	_, ok := r.file.ID(lemma)
	return ok
}

// fold returns a word in lower case, in the spelling that the corpus has if it has one:
// apostrophes come straight or curly, and Unicode lowers İ to an i with a second dot.
func (r *Reader) fold(word string) string {
	form := cmp.Or(corpus.Normalise(word), word)
	dotted := form
	if rest, ok := strings.CutPrefix(form, "i"); ok {
		if dotted, ok = strings.CutPrefix(rest, "\u0307"); !ok {
			dotted = "\u0307" + rest
		}
		dotted = "i" + dotted
	}
	for _, spelling := range [...]string{form, strings.ReplaceAll(form, "’", "'"), strings.ReplaceAll(form, "'", "’"), dotted} {
		if r.knows(spelling) || r.forms.Readings(spelling) != nil {
			return spelling
		}
	}
	return form
}

// Lemma returns the model's word for one that is meant as a lemma: itself in lower case, or else its
// commonest reading, as the part of speech upos unless that is empty. Any other word stays as it is.
func (r *Reader) Lemma(word, upos string) string {
	form := r.fold(word)
	if r.knows(form) {
		return form
	}
	return cmp.Or(r.commonest(form, upos).Lemma, word)
}

// commonest returns a reading of a form, or none.
func (r *Reader) commonest(form, upos string) (best corpus.Form) {
	for _, reading := range r.forms.Readings(form) {
		if reading.Count > best.Count && (upos == "" || reading.UPOS == upos || isOpen(upos) && classOf(reading.UPOS) == classOf(upos)) {
			best = reading
		}
	}
	return best
}

// Entry says what token i of a sentence is.
func (r *Reader) Entry(s corpus.Sentence, i int) grammar.Entry {
	t := &s[i]
	e := grammar.Entry{Lemma: cmp.Or(corpus.Normalise(cmp.Or(t.Lemma, t.Form)), t.Form)}
	if t.Lemma == "" || !r.knows(e.Lemma) {
		form := r.fold(t.Form)
		if lemma := cmp.Or(r.commonest(form, t.UPOS).Lemma, r.commonest(form, "").Lemma, form); r.knows(lemma) {
			e.Lemma = lemma
		}
	}
	headRel := ""
	if t.Head > 0 {
		headRel = s[t.Head-1].Rel
	}
	e.Use = r.use(t, headRel)
	switch {
	case grammar.IsPunctuation(t.Form) && baseOf(t.Rel) != "cc":
		e.Class = grammar.Unknown
	case isFunction(t, headRel) || e.Use == grammar.RelativePronoun || e.Use == grammar.Negation && t.UPOS == "PART":
		e.Class = grammar.Function
	case !r.knows(e.Lemma):
		e.Class = grammar.Unknown
	}
	return e
}

// isFunction reports whether a token's label leaves it no tensor. As in English, "his", "all",
// "because" and a preposition have one, unless it only marks a possessor or an agent.
func isFunction(t *corpus.Token, headRel string) bool {
	switch baseOf(t.Rel) {
	case "aux", "cop", "cc", "expl", "clf":
		return true
	case "det":
		return t.Rel != "det:poss" && !t.HasFeature("Poss", "Yes") && !t.HasFeature("PronType", "Tot")
	case "mark":
		return t.UPOS == "PART" || baseOf(headRel) != "advcl"
	case "case":
		return headRel == "obl:agent" || headRel == "nmod:poss" || isCore(headRel)
	}
	return false
}

// use returns the construction that a token's features add to its label, or zero.
func (r *Reader) use(t *corpus.Token, headRel string) grammar.Construction {
	// A tree without features has those of the corpus.
	negative := func() bool { return t.IsNegative() || t.Feats == "" && r.commonest(r.fold(t.Form), t.UPOS).Negative }
	switch base := baseOf(t.Rel); {
	case (base == "advmod" && t.UPOS != "ADJ" || base == "aux") && negative():
		return grammar.Negation
	case base == "det" && (negative() || t.HasFeature("PronType", "Tot")):
		return grammar.Quantifier
	case base == "cop":
		return grammar.Copula
	case isCore(t.Rel) && baseOf(headRel) == "acl" && t.IsRelative():
		return grammar.RelativePronoun
	}
	return 0
}

// isCore reports whether a label is that of a subject or an object.
func isCore(rel string) bool {
	base := baseOf(rel)
	return base == "nsubj" || base == "obj" || base == "iobj"
}

// baseOf returns a relation without its subtype: nsubj for nsubj:pass.
func baseOf(rel string) string {
	base, _, _ := strings.Cut(rel, ":")
	return base
}
