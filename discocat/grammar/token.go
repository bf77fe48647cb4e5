package grammar

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/discocat-go/discocat/corpus"
)

// A token is a word of a dependency tree that is being prepared for conversion.
type token struct {
	Word
	upos, xpos string
	rel, base  string // such as nsubj:pass and nsubj
	kind       kind
	use        Construction // see [Entry]
	used       bool         // it has its place in the phrase
	children   []*token
	filler     Phrase // of a hole
}

type kind uint8

const (
	content kind = iota // known or not
	function
	hole // where the head of a relative clause belongs
	punctuation
)

func (t *token) setRel(rel string) {
	t.rel = rel
	t.base, _, _ = strings.Cut(rel, ":")
}

// classify looks up the words of s.
func classify(s corpus.Sentence, tokens []token, lex Lexicon) {
	for i := range s {
		t, e := &tokens[i], lex.Entry(s, i)
		switch t.Lemma, t.Class, t.use = e.Lemma, e.Class, e.Use; {
		case e.Class == Function:
			t.kind = function
		case e.Class == Unknown && IsPunctuation(t.Text):
			t.Class, t.kind = Function, punctuation
		}
	}
	for i := range s {
		if t, head := &tokens[i], s[i].Head; t.rel == "compound:prt" && head > 0 && t.Class == Content && tokens[head-1].Class == Content {
			lemma := tokens[head-1].Lemma + "_" + t.Lemma
			if _, known := lex.Usage(lemma); known {
				tokens[head-1].Lemma, t.Class, t.kind, t.use = lemma, Function, function, Particle
			}
		}
	}
}

var forcingTags = map[string]string{
	"n": "NOUN", "noun": "NOUN", "v": "VERB", "verb": "VERB", "a": "ADJ", "j": "ADJ", "adj": "ADJ", "r": "ADV", "adv": "ADV", "p": "ADP", "prep": "ADP",
}

// ForcedBy returns the part of speech that a typed tag forces, as "v" does in "show/v"; or "" if it is no tag.
func ForcedBy(tag string) (upos string) { return forcingTags[strings.ToLower(tag)] }

// IsPunctuation reports whether a token is only punctuation marks, which have no place in a phrase.
func IsPunctuation(form string) bool {
	return !strings.ContainsFunc(form, func(r rune) bool { return !unicode.IsPunct(r) && r != '`' })
}

// A forest is the memory of a sentence's tokens, which is used again for the next.
type forest struct {
	tokens   []token
	children []*token // each token has a stretch of it
	counts   []int    // of the children of each, from 1
}

var forests = sync.Pool{New: func() any { return new(forest) }}

// plant makes a token for each word of s, with room for its children.
func (f *forest) plant(s corpus.Sentence) error {
	n := len(s)
	f.tokens, f.children, f.counts = slices.Grow(f.tokens[:0], n)[:n], slices.Grow(f.children[:0], n), append(f.counts[:0], make([]int, n+1)...)
	for i := range s {
		if s[i].Head < 0 || s[i].Head > n {
			return fmt.Errorf("word %d (%q) has head %d, outside the sentence", i+1, s[i].Form, s[i].Head)
		}
		f.counts[s[i].Head]++
	}
	free := f.children[:n]
	for i := range s {
		source, t, count := &s[i], &f.tokens[i], f.counts[i+1]
		*t = token{}
		t.Text, t.At, t.upos, t.xpos = source.Form, int32(i+1), source.UPOS, source.XPOS
		t.children, free = free[:0:count], free[count:]
		t.setRel(source.Rel)
	}
	return nil
}

// link makes the tokens of s and returns the root. Later roots join the first.
func (f *forest) link(s corpus.Sentence) (root *token, err error) {
	if err := f.plant(s); err != nil {
		return nil, err
	}
	for i := range s {
		switch t, head := &f.tokens[i], s[i].Head; {
		case head > 0:
			f.tokens[head-1].children = append(f.tokens[head-1].children, t)
		case root == nil:
			root = t
		default:
			t.setRel("parataxis")
			root.children = append(root.children, t)
		}
	}
	if root == nil || root.size() != len(s) {
		return nil, errors.New("the heads form a cycle, not a tree")
	}
	return root, nil
}

func (t *token) size() int {
	size := 1
	for _, child := range t.children {
		size += child.size()
	}
	return size
}

// find returns the first unused child with a relation, given with or without its subtype.
func (t *token) find(rel string, k kind) *token {
	for _, child := range t.children {
		if (child.base == rel || child.rel == rel) && !child.used && child.kind == k {
			return child
		}
	}
	return nil
}

// argument returns the first child that can be an argument in one of the relations.
func (t *token) argument(rels ...string) *token {
	for _, child := range t.children {
		if !child.used && (child.kind == content || child.kind == hole) && slices.Contains(rels, child.rel) {
			return child
		}
	}
	return nil
}

func (t *token) subject() *token { return t.argument("nsubj", "csubj", "nsubj:outer", "csubj:outer") }

func (t *token) passiveSubject() *token { return t.argument("nsubj:pass", "csubj:pass") }

func (t *token) isPredicate() bool { return t.subject() != nil || t.find("cop", function) != nil }

func (t *token) isVerb() bool { return t.upos == "VERB" || t.upos == "AUX" }

// onlyMarks reports whether t, if it links nothing, is a mere sign of its head's place: the rest of
// "out of" or "such as", "whether" before a complement, or a preposition without its noun.
func (t *token) onlyMarks() bool {
	marks := t.base == "fixed" || t.base == "case" || t.base == "mark" || t.base == "cc" || t.base == "obl" && t.upos == "ADP"
	return marks && !t.isPredicate() && t.find("case", content) == nil
}

// passClauses gives the word that will join a predicate to its subject the other clauses that hang on
// the predicate: in "he is in the park and is talking", talking does not join park.
func (t *token) passClauses(to *token) {
	t.children = slices.DeleteFunc(t.children, func(child *token) bool {
		moves := !child.used && child.kind == content &&
			(child.base == "advcl" || child.base == "parataxis" || child.base == "conj" && (child.isVerb() || child.isPredicate()))
		if moves {
			to.children = append(to.children, child)
		}
		return moves
	})
}

func (t *token) remove(child *token) {
	t.children = slices.DeleteFunc(t.children, func(c *token) bool { return c == child })
}
