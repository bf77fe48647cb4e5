package typed

import (
	"slices"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
)

// mend corrects slips that a treebank parser makes on nested and coordinated phrases.
func mend(s corpus.Sentence, lex Lexicon) {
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
		case t.Form == "whether" && i+2 < len(s) && s[i+1].Form == "or" && s[i+2].Lemma == "not":
			fix(s, i, i+2)
		case t.Rel == "advmod" && t.Head <= i && head.UPOS == "VERB" && isParticle(s, i, lex):
			t.Rel = "compound:prt"
		case baseOf(t.Rel) == "aux" && t.Head > i+2 && isQuestionWord(s[0].Form) && head.Head == 0:
			uninvert(s, i)
		case t.Rel == "cc" && t.Head > i && head.Rel == "conj" && (isNoun(head.UPOS) || head.UPOS == "PRON"):
			startClause(s, i)
		case t.Rel == "conj" && t.XPOS == "VBG" && isNoun(head.UPOS) && (i+1 == len(s) || grammar.IsPunctuation(s[i+1].Form)):
			if usage, _ := lex.Usage(t.Form); usage.Noun > 0 { // "reading or writing"
				t.UPOS, t.Lemma = "NOUN", t.Form
			}
		}
	}
}

// uninvert makes the noun between a question's auxiliary and its verb the subject. What was taken
// for that, as in "how many legs does a crab have", is the object.
func uninvert(s corpus.Sentence, aux int) {
	verb := s[aux].Head
	between := s[aux+1 : verb-1]
	subject := slices.IndexFunc(between, func(t corpus.Token) bool { return t.Head == verb && (isNoun(t.UPOS) || t.UPOS == "PRON") })
	if subject < 0 || s[aux].Rel != "aux" || hasDependent(between, verb-1, "cop") {
		return
	}
	between[subject].Rel = "nsubj"
	for i := range aux {
		if t := &s[i]; t.Head == verb && t.Rel == "nsubj" {
			if t.Rel = "obj"; hasDependent(s[aux:], verb-1, "obj") {
				t.Rel = "obl:unmarked"
			}
		}
	}
}

// startClause mends "men drink [beer and women] drink wine". A last conjunct with neither a
// conjunction nor a subject takes them from the noun before it.
func startClause(s corpus.Sentence, conjunction int) {
	subject := s[conjunction].Head
	for verb := subject + 1; verb <= len(s); verb++ {
		t := &s[verb-1]
		if t.UPOS == "PUNCT" || t.UPOS == "CCONJ" {
			return
		}
		if t.Rel == "conj" && t.Head <= conjunction && s[t.Head-1].UPOS == "VERB" {
			if t.UPOS == "VERB" && !hasDependent(s, verb-1, "nsubj") && !hasDependent(s, verb-1, "cc") {
				s[conjunction].Head, s[subject-1].Head, s[subject-1].Rel = verb, verb, "nsubj"
			}
			return
		}
	}
}

// fix makes one expression of the tokens from first to last, unless another word depends on one but the first.
func fix(s corpus.Sentence, first, last int) {
	for i, t := range s {
		if (i <= first || i > last) && t.Head > first+1 && t.Head <= last+1 {
			return
		}
	}
	for i := first + 1; i <= last; i++ {
		if s[i].Head > 0 {
			s[i].Head, s[i].Rel = first+1, "fixed"
		}
	}
}

// isParticle reports whether an adverb is mostly a preposition, and makes one word with its verb.
// So "turn the light on" is read as "turn on the light".
func isParticle(s corpus.Sentence, i int, lex Lexicon) bool {
	usage, _ := lex.Usage(s[i].Form)
	verb := s[i].Head - 1
	return 2*(usage.Noun+usage.Adjective+usage.Adverb) < usage.Total && knows(lex, fold(s[verb].Lemma)+"_"+s[i].Form) &&
		!slices.ContainsFunc(s, func(t corpus.Token) bool { return t.Head == i+1 || t.Head == verb+1 && t.Rel == "compound:prt" })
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
