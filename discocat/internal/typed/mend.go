package typed

import (
	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
)

// mend corrects slips that a treebank parser makes on nested and coordinated phrases.
func mend(s corpus.Sentence, lex Lexicon) corpus.Sentence {
	for i := range s {
		t := &s[i]
		if t.Head == 0 {
			continue
		}
		head := &s[t.Head-1]
		switch {
		case i > 0 && isRelativePronoun(t.Form) && isNoun(s[i-1].UPOS) && t.Head > i && (baseOf(t.Rel) == "nsubj" || t.Rel == "obj"):
			if head.Head > 0 && head.Head < i && crossesRelative(s, i, t.Head) {
				head.Head, head.Rel = i, "acl:relcl"
			}
		case t.Rel == "mark" && t.Form == "that" && head.Rel == "acl" && !hasDependent(s, t.Head-1, "obj"):
			if usage, _ := lex.Usage(head.Lemma); transitive(usage) {
				head.Rel = "acl:relcl"
			}
		case t.Rel == "conj" && t.XPOS == "VBG" && isNoun(head.UPOS) && (i+1 == len(s) || grammar.IsPunctuation(s[i+1].Form)):
			if usage, _ := lex.Usage(t.Form); usage.Noun > 0 { // "reading or writing"
				t.UPOS, t.Lemma = "NOUN", t.Form
			}
		}
	}
	return s
}

// crossesRelative reports whether a noun lies inside an earlier relative clause on
// the same head as a clause; both are counted from 1. Relative clauses nest far more
// often than they stack: in "men who love books that describe ships", books describe.
func crossesRelative(s corpus.Sentence, noun, clause int) bool {
	crossed := false
	for at := noun; at != s[clause-1].Head; at = s[at-1].Head {
		if at == 0 || at == clause {
			return false
		}
		crossed = crossed || s[at-1].Rel == "acl:relcl"
	}
	return crossed
}

func isNoun(upos string) bool { return upos == "NOUN" || upos == "PROPN" }
