// Package score compares parsed sentences with a treebank's, as the CoNLL 2018 shared task did.
package score

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/discocat-go/discocat/corpus"
)

// A Report holds F1 scores in per cent. When the words are the treebank's own, they are accuracies.
type Report struct {
	Sentences, Words   float64
	UPOS, XPOS, Lemmas float64
	UAS                float64 // words with the right head
	LAS                float64 // and the right label, subtypes aside
	Triples            float64 // (subject, verb, object) as lemmas, with nouns for subject and object
}

func (r Report) String() string {
	return fmt.Sprintf("sentences %.2f, words %.2f, UPOS %.2f, XPOS %.2f, lemmas %.2f, UAS %.2f, LAS %.2f, triples %.2f",
		r.Sentences, r.Words, r.UPOS, r.XPOS, r.Lemmas, r.UAS, r.LAS, r.Triples)
}

// A span is a place in the text once its spaces are removed.
type span struct{ start, end int }

type word struct {
	corpus.Token
	head span // zero for the root
}

type triple struct {
	verb   span
	lemmas [3]string
}

// A layout indexes an analysis by place, so that two tokenisations can be aligned.
type layout struct {
	text      strings.Builder
	words     map[span]word
	sentences map[span]bool
	triples   map[triple]bool
}

func newLayout(sentences []corpus.Sentence) *layout {
	l := &layout{words: map[span]word{}, sentences: map[span]bool{}, triples: map[triple]bool{}}
	for _, s := range sentences {
		first, spans := l.text.Len(), make([]span, len(s)+1)
		for i, t := range s {
			start := l.text.Len()
			l.text.WriteString(strings.Map(visible, t.Form))
			spans[i+1] = span{start, l.text.Len()}
		}
		l.sentences[span{first, l.text.Len()}] = true
		for i, t := range s {
			l.words[spans[i+1]] = word{t, spans[t.Head]}
			if t.UPOS != "VERB" {
				continue
			}
			for _, subject := range nouns(s, i+1, "nsubj") {
				for _, object := range nouns(s, i+1, "obj") {
					l.triples[triple{spans[i+1], [3]string{subject, strings.ToLower(t.Lemma), object}}] = true
				}
			}
		}
	}
	return l
}

func visible(r rune) rune {
	if unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf) {
		return -1
	}
	return r
}

// nouns returns the lemmas of the nouns that have a relation to a head. It reads spaCy's dobj as obj.
func nouns(s corpus.Sentence, head int, relation string) (lemmas []string) {
	for _, t := range s {
		if t.Head == head && (t.Rel == relation || t.Rel == "d"+relation) && (t.UPOS == "NOUN" || t.UPOS == "PROPN") {
			lemmas = append(lemmas, strings.ToLower(t.Lemma))
		}
	}
	return lemmas
}

// Compare scores an analysis of the same text as gold. Two words are aligned if they cover the same characters.
func Compare(gold, system []corpus.Sentence) (Report, error) {
	g, s := newLayout(gold), newLayout(system)
	if g.text.String() != s.text.String() {
		return Report{}, errors.New("the two analyses are of different texts")
	}
	words := func(agree func(g, s word) bool) float64 { return f1(g.words, s.words, agree) }
	both := func(_, _ bool) bool { return true }
	return Report{
		Sentences: f1(g.sentences, s.sentences, both),
		Triples:   f1(g.triples, s.triples, both),
		Words:     words(func(_, _ word) bool { return true }),
		UPOS:      words(func(g, s word) bool { return g.UPOS == s.UPOS }),
		XPOS:      words(func(g, s word) bool { return g.XPOS == s.XPOS }),
		Lemmas:    words(func(g, s word) bool { return g.Lemma == s.Lemma || g.Lemma == "" }),
		UAS:       words(func(g, s word) bool { return g.head == s.head }),
		LAS:       words(func(g, s word) bool { return g.head == s.head && general(g.Rel) == general(s.Rel) }),
	}, nil
}

func general(relation string) string {
	relation, _, _ = strings.Cut(relation, ":")
	return relation
}

func f1[K comparable, V any](gold, system map[K]V, agree func(g, s V) bool) float64 {
	right := 0
	for key, g := range gold {
		if s, ok := system[key]; ok && agree(g, s) {
			right++
		}
	}
	return 200 * float64(right) / float64(max(1, len(gold)+len(system)))
}

// Reparse returns what annotate makes of the words of a sentence.
func Reparse(s corpus.Sentence, annotate func(corpus.Sentence)) corpus.Sentence {
	words := make(corpus.Sentence, len(s))
	for i, t := range s {
		words[i].Form = t.Form
	}
	annotate(words)
	return words
}

// FromWords scores a parser that is given the sentences and words of gold.
func FromWords(gold []corpus.Sentence, annotate func(corpus.Sentence)) (Report, error) {
	parsed := make([]corpus.Sentence, len(gold))
	for i, s := range gold {
		parsed[i] = Reparse(s, annotate)
	}
	return Compare(gold, parsed)
}
