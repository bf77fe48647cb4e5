package typed

import (
	"slices"

	"github.com/discocat-go/discocat/corpus"
)

// readApart returns the tree of some words as a sentence of their own, and leaves their tags as they are.
func (r *reading) readApart(words []typed) corpus.Sentence {
	s := make(corpus.Sentence, len(words))
	r.read(s, slices.Clone(words))
	return s
}

// seam returns a conjunction that may join two parallel clauses, with the end of the first; or 0.
// It follows the word in which the sentence ends too, or else three content words.
func seam(words []typed) (conjunction, end int) {
	if len(words) > 2*maxAntecedent {
		return 0, 0
	}
	for at := 2; at < len(words)-2; at++ {
		if !words[at].listed || !isConjunction(words[at].form) {
			continue
		}
		before := at
		if words[at-1].form == "," {
			before--
		}
		if before > 1 && words[before-1].form == words[len(words)-1].form {
			return at, before
		}
		if before == 3 && len(words) == at+4 && !slices.ContainsFunc(words[:before], func(w typed) bool { return w.listed }) {
			conjunction, end = at, before
		}
	}
	return conjunction, end
}

// readInTwo reads two triples, or two clauses with one predicate, each as it would be read alone. The
// parser takes "wine and women" for a subject in "men drink beer and wine and women drink beer and wine",
// and it has never seen the like of "table show result and map show road".
func (r *reading) readInTwo(s corpus.Sentence, words []typed) bool {
	conjunction, end := seam(words)
	if end == 0 {
		return false
	}
	first, rest := r.readApart(words[:end]), slices.Clone(words[conjunction+1:])
	if isTriple(first) && len(rest) == 3 && rest[1].form == words[1].form {
		rest[1].tag = "VERB"
	}
	second := r.readApart(rest)
	same := first[rootOf(first)].Lemma == second[rootOf(second)].Lemma
	if parallel := isTriple(first) && isTriple(second) || same && isClause(first) && isClause(second); !parallel {
		return false
	}
	root := conjunction + 1 + rootOf(second)
	for i := range second {
		second[i].Head += conjunction + 1
	}
	copy(s, first)
	copy(s[conjunction+1:], second)
	s[end] = corpus.Token{Form: ",", Lemma: ",", UPOS: "PUNCT", Rel: "punct", Head: root + 1}
	s[conjunction] = corpus.Token{Form: words[conjunction].form, Lemma: words[conjunction].form, UPOS: "CCONJ", Rel: "cc", Head: root + 1}
	s[root].Head, s[root].Rel = rootOf(first)+1, "conj"
	return true
}

func rootOf(s corpus.Sentence) int {
	return slices.IndexFunc(s, func(t corpus.Token) bool { return t.Head == 0 })
}

// isClause reports whether a tree's root has a subject.
func isClause(s corpus.Sentence) bool { return hasDependent(s, rootOf(s), "nsubj") }

func isTriple(s corpus.Sentence) bool {
	return len(s) == 3 && s[0].Rel == "nsubj" && s[1].Head == 0 && s[2].Rel == "obj"
}
