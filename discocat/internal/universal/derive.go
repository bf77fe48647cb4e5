package universal

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
)

// maxWords is the longest phrase that is read without a tree.
const maxWords = 7

// phrases matches the classes of the phrases that need no rules of a language: a noun phrase,
// two with a conjunction, one with a verb, or a triple. A clause with articles is not among
// them, as those may say that its object comes first.
var phrases = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.NewReplacer("P", "(D*A*NA*)", "B", "(A*NA*)").Replace("^(P|PCP|PV|VP|BVB)$"))
})

// A treeError reports a text that cannot be read without its tree.
type treeError struct{ unknown []string }

func (e *treeError) Error() string {
	cause := "typed text can only be a word, a triple or a short phrase that the counts settle"
	if len(e.unknown) > 0 {
		cause = fmt.Sprintf("it lacks the word %q, and %s", e.unknown[0], cause)
	}
	return "the model's language is not English: " + cause + "; parse the text with UDPipe or Stanza, and give the CoNLL-U"
}

// Unwrap makes the text one that the model does not cover, which a batch can do without.
func (e *treeError) Unwrap() error { return &grammar.NoContentError{Unknown: e.unknown} }

// Derive reads a word, a triple "subject verb object", or a short phrase.
func (r *Reader) Derive(text string) (*grammar.Derivation, error) {
	words := r.split(text)
	switch {
	case len(words) == 0:
		return nil, grammar.ErrEmpty
	case len(words) > maxWords:
		return nil, &treeError{}
	case len(words) == 1:
		w := words[0]
		return &grammar.Derivation{Text: text, Phrase: grammar.Word{Text: w.text, Lemma: r.Lemma(w.form, w.upos)}, Structured: true}, nil
	}
	s, classes, unknown := r.likeliest(words)
	if classes == "NVN" {
		word := func(i int) grammar.Word { return grammar.Word{Text: s[i].Form, Lemma: s[i].Lemma} }
		return &grammar.Derivation{Text: text, Phrase: grammar.Clause{Subject: word(0), Verb: word(1), Object: word(2)}, Structured: true}, nil
	}
	if s == nil || unknown != nil || !r.link(s, classes) {
		return nil, &treeError{unknown}
	}
	d, err := grammar.FromTree(s, r)
	if err == nil {
		d.Text = text
	}
	return d, err
}

// likeliest returns the readings of words that make the likeliest phrase, if any do, with their classes.
func (r *Reader) likeliest(words []word) (s corpus.Sentence, classes string, unknown []string) {
	options := make([][]reading, len(words))
	for i, w := range words {
		if options[i] = r.readings(w); len(options[i]) > 0 && !options[i][0].known {
			unknown = append(unknown, w.text)
		}
	}
	tokens, pattern, best := make(corpus.Sentence, len(words)), make([]class, len(words)), 0.0
	var choose func(i int, odds float64)
	choose = func(i int, odds float64) {
		if i < len(words) {
			for _, o := range options[i] {
				tokens[i], pattern[i] = o.Token, o.class
				choose(i+1, odds*o.odds)
			}
			return
		}
		if string(pattern) == "NVN" { // a triple wins a tie
			odds *= 2
		}
		if odds > best && phrases().Match(pattern) {
			s, classes, best = slices.Clone(tokens), string(pattern), odds
		}
	}
	choose(0, 1)
	return s, classes, unknown
}

// link gives a phrase its heads and labels, and reports whether the counts settle them.
func (r *Reader) link(s corpus.Sentence, classes string) bool {
	first, last := strings.IndexByte(classes, noun), strings.LastIndexByte(classes, noun)
	pivot := strings.IndexAny(classes, "VC")
	attach := func(i, head int, rel string) { s[i].Head, s[i].Rel = head+1, rel }
	for i := range s {
		head := last
		if i < pivot {
			head = first
		}
		switch classes[i] {
		case determiner:
			attach(i, head, "det")
		case adjective:
			attach(i, head, "amod")
		}
	}
	switch {
	case pivot < 0:
	case classes[pivot] == conjunction:
		attach(pivot, last, "cc")
		attach(last, first, "conj")
	case first < last:
		attach(first, pivot, "nsubj")
		attach(last, pivot, "obj")
	default:
		attach(first, pivot, r.role(s[pivot].Lemma, s[first].Lemma))
		return s[first].Rel != ""
	}
	return true
}

// role returns the label of a verb's only argument, or "". The pair's own counts decide, or else
// the verb's, if it mostly has or mostly lacks an object.
func (r *Reader) role(verb, argument string) string {
	const mostly = 3
	count := func(relation corpus.Relation) (pair, all uint64) {
		id, _ := r.file.ID(verb)
		other, _ := r.file.ID(argument)
		seen := r.file.Seen(relation, id)
		for i, n := range seen.Counts {
			if all += uint64(n); seen.Words[0][i] == other {
				pair += uint64(n)
			}
		}
		return pair, all
	}
	asSubject, subjects := count(corpus.Intransitive)
	asObject, objects := count(corpus.VerbPhrase)
	switch order := cmp.Compare(asSubject, asObject); {
	case order > 0, order == 0 && subjects > mostly*objects:
		return "nsubj"
	case order < 0, objects > mostly*subjects:
		return "obj"
	}
	return ""
}
