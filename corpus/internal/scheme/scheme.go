// Package scheme rewrites other tools' trees as those of Universal Dependencies.
//
// The schemes differ in their labels, and in their heads: UD puts a content word above its
// preposition, copula, auxiliary or conjunction, where the others put it below.
package scheme

import (
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus/internal/format"
)

// UD returns s if it follows Universal Dependencies, and otherwise a copy that does.
func UD(s format.Sentence) format.Sentence {
	var relabel, retag, isGerman bool
	for i := range s {
		t := &s[i]
		if t.Head < 0 || t.Head > len(s) {
			return s
		}
		if !isUniversalLabel(t.Rel) {
			relabel, isGerman = true, isGerman || german[t.Rel] != ""
		}
		retag = retag || lacksTag(t)
	}
	if !relabel && !retag {
		return s
	}
	t := newTree(s)
	if relabel {
		if isGerman {
			t.readGerman()
		} else {
			t.readEnglish()
		}
		t.promote()
		t.flattenConjuncts()
	}
	return t.tokens
}

func isUniversalLabel(rel string) bool {
	switch main, _, _ := strings.Cut(rel, ":"); main {
	case "", "acl", "advcl", "advmod", "amod", "appos", "aux", "case", "cc", "ccomp", "clf", "compound", "conj", "cop", "csubj", "dep", "det",
		"discourse", "dislocated", "expl", "fixed", "flat", "goeswith", "iobj", "list", "mark", "nmod", "nsubj", "nummod", "obj", "obl",
		"orphan", "parataxis", "punct", "reparandum", "root", "vocative", "xcomp":
		return true
	}
	return false
}

// lacksTag reports whether a token has a tag, but no universal one.
func lacksTag(t *format.Token) bool {
	switch t.UPOS {
	case "NOUN", "PROPN", "VERB", "ADJ", "ADV", "ADP", "AUX", "PUNCT", "DET", "PRON", "CCONJ", "SCONJ", "PART", "NUM", "SYM", "INTJ", "X":
		return false
	}
	return t.UPOS != "" || t.XPOS != ""
}

// A tree is a sentence that is being rewritten. Its words are numbered from 1.
type tree struct {
	given    format.Sentence
	tokens   format.Sentence
	children [][]int
	heir     []int    // the dependent that is to take each word's place, or 0
	demoted  []string // the label of a word that has an heir
}

func newTree(s format.Sentence) *tree {
	n := len(s) + 1
	t := &tree{s, slices.Clone(s), make([][]int, n), make([]int, n), make([]string, n)}
	for i := range t.tokens {
		token := &t.tokens[i]
		if t.children[token.Head] = append(t.children[token.Head], i+1); lacksTag(token) {
			token.UPOS, token.XPOS = format.UniversalTag(token)
		}
		if (token.Rel == "neg" || token.Rel == "ng") && !token.IsNegative() { // UD has no label for it
			token.Feats = strings.TrimPrefix(token.Feats+"|Polarity=Neg", "|")
		}
	}
	return t
}

func (t *tree) at(i int) *format.Token { return &t.tokens[i-1] }

// child returns the first dependent of word i that was given one of the labels, or 0.
func (t *tree) child(i int, labels ...string) int {
	for _, c := range t.children[i] {
		if slices.Contains(labels, t.given[c-1].Rel) {
			return c
		}
	}
	return 0
}

// is reports whether there is a word i, with one of the universal tags.
func (t *tree) is(i int, tags ...string) bool { return i != 0 && slices.Contains(tags, t.at(i).UPOS) }

func (t *tree) isVerb(i int) bool { return t.is(i, "VERB", "AUX") }

// adjunct returns the label of a noun or clause that modifies word head.
func (t *tree) adjunct(head int, isClause bool) string {
	if t.is(head, "NOUN", "PROPN", "PRON", "NUM") {
		return pick(isClause, "acl", "nmod")
	}
	return pick(isClause, "advcl", "obl")
}

// handOver makes word i a dependent of its dependent heir, if that is not 0.
func (t *tree) handOver(i, heir int, label string) {
	if heir != 0 {
		t.heir[i], t.demoted[i] = heir, label
	}
}

// promote gives the last of each line of heirs the place of the first, and all their dependents.
func (t *tree) promote() {
	successor := make([]int, len(t.heir))
	for first := 1; first < len(t.heir); first++ {
		if t.heir[first] == 0 || t.heir[t.given[first-1].Head] == first {
			continue
		}
		last := first
		for t.heir[last] != 0 {
			last = t.heir[last]
		}
		t.at(last).Head, t.at(last).Rel = t.at(first).Head, t.at(first).Rel
		for i := first; i != last; i = t.heir[i] {
			t.at(i).Head, t.at(i).Rel, successor[i] = last, t.demoted[i], last
		}
	}
	for i := range t.tokens {
		if token := &t.tokens[i]; successor[token.Head] != 0 {
			token.Head = successor[token.Head]
		}
	}
}

// flattenConjuncts hangs a chain of conjuncts from the first, and each conjunction from the
// conjunct after it.
func (t *tree) flattenConjuncts() {
	pending := make([]int, len(t.heir)) // each word's conjunction that waits for a conjunct
	for i := 1; i < len(pending); i++ {
		switch token := t.at(i); {
		case token.Head == 0 || token.Head >= i:
		case token.Rel == "cc":
			pending[token.Head] = i
		case token.Rel == "conj":
			if cc := pending[token.Head]; cc != 0 {
				t.at(cc).Head, pending[token.Head] = i, 0
			}
			if previous := t.at(token.Head); previous.Rel == "conj" && previous.Head != 0 && previous.Head < i {
				token.Head = previous.Head
			}
		}
	}
}

func pick(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}
