package typed

import (
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus"
)

// mistagged returns a token whose tag cannot be right in its tree, with a better one; or no tag.
func (r *Reader) mistagged(s corpus.Sentence) (i int, upos string) {
	for i := range s {
		switch t := &s[i]; {
		case t.XPOS == "MD" && isName(s, i):
			return i, "PROPN"
		case t.XPOS == "NN" && i > 0 && s[i-1].Rel == "cop" && s[i-1].Head == i+1 && strings.HasSuffix(t.Form, "ing"): // "she is dancing"
			if e := r.word(t.Form).untagged(r); e.counted && e.inflected(verb) && e.weight[verb] >= awkwardOdds {
				return i, "VERB"
			}
		}
	}
	switch first := &s[0]; {
	case len(s) < 3 || !isQuestionWord(first.Form):
	case first.UPOS == "PRON" && (first.Form == "what" || first.Form == "which") && (isNoun(s[1].UPOS) || s[1].UPOS == "ADJ") && isAsked(s):
		return 0, "DET" // "what old city has canals"
	default:
		return r.missingVerb(s)
	}
	return 0, ""
}

// isName reports whether a modal stands where a noun should, as in "Will likes cats", "I met Will"
// and "May and June": no modal takes a verb with a tense.
func isName(s corpus.Sentence, modal int) bool {
	tensed := func(t corpus.Token) bool { return fold(t.Lemma) != t.Form && t.XPOS != "VBG" }
	head := s[modal].Head - 1
	switch {
	case modal == 0 && len(s) > 2 && s[1].UPOS == "CCONJ":
		return s[2].UPOS != "AUX"
	case head < 0 || s[modal].Rel != "aux":
		return false
	case head < modal:
		return head == modal-1 && s[head].UPOS == "VERB" && tensed(s[head])
	case hasDependent(s[:modal], head, "nsubj"):
		return false
	}
	for _, t := range s[modal+1 : head+1] {
		if t.UPOS == "VERB" || t.UPOS == "AUX" {
			return tensed(t)
		} else if t.UPOS != "ADV" {
			break
		}
	}
	return false
}

func isQuestionWord(word string) bool {
	switch word {
	case "what", "which", "who", "whom", "whose", "when", "where", "why", "how":
		return true
	}
	return false
}

// isAsked reports whether the first word belongs to the main clause, as it does not in "what dogs eat is meat".
func isAsked(s corpus.Sentence) bool {
	return !hasDependent(s, 0, "acl") && (s[0].Head == 0 || s[s[0].Head-1].Head == 0)
}

// missingVerb finds the main verb of a question whose tree has none, or only the "do" that
// supports it: "what sport features horses", "when did the war end".
func (r *Reader) missingVerb(s corpus.Sentence) (best int, upos string) {
	do := slices.IndexFunc(s, func(t corpus.Token) bool { return t.Lemma == "do" })
	for i, t := range s {
		if i != do && (t.UPOS == "VERB" && t.Rel != "amod" && t.Rel != "acl" || t.UPOS == "AUX") {
			return 0, ""
		}
	}
	if do >= 0 && s[0].Form == "who" { // "who did the garden work"
		return 0, ""
	}
	most := awkwardOdds
	for i := max(do, 0) + 2; i < len(s); i++ {
		if before := s[i-1].UPOS; isNoun(before) || before == "PRON" || before == "PUNCT" || before == "ADV" {
			if e := r.word(s[i].Form).untagged(r); e.counted && e.weight[verb] > most && e.inflected(verb) == (do < 0) {
				best, upos, most = i, "VERB", e.weight[verb]
			}
		}
	}
	return best, upos
}
