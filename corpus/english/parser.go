package english

import (
	_ "embed"
	"encoding/hex"
	"iter"
	"slices"
	"sync"
	"unsafe"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/corpus/english/internal/network"
)

//go:embed weights.bin
var weightsFile string

// A Parser splits, tags, lemmatises and parses English. It is safe for concurrent use.
type Parser struct {
	weights *network.Weights
	runs    sync.Pool // of *network.Run
}

var _ corpus.Parser = (*Parser)(nil)

var defaultParser = sync.OnceValue(func() *Parser {
	p := &Parser{weights: network.Decode(unsafe.Slice(unsafe.StringData(weightsFile), len(weightsFile)))}
	aligned := sync.OnceValue(p.weights.Aligned) // looking up a lemma does not need it
	p.runs.New = func() any { return &network.Run{Weights: aligned()} }
	return p
})

// Default returns the parser with the embedded weights, which it uses in place: there is nothing to load.
func Default() *Parser { return defaultParser() }

// Fingerprint identifies the weights.
func (p *Parser) Fingerprint() string { return "english-" + hex.EncodeToString(p.weights.Checksum[:8]) }

// Parse splits text into sentences and parses them.
func (p *Parser) Parse(text string) []corpus.Sentence {
	var all []corpus.Sentence
	for s := range p.Sentences(text) {
		all = append(all, slices.Clone(s))
	}
	return all
}

// Sentences is Parse in constant memory: a sentence is valid until the next is yielded.
func (p *Parser) Sentences(text string) iter.Seq[corpus.Sentence] {
	return func(yield func(corpus.Sentence) bool) {
		start := skipSpace(text, 0)
		split := splitter{lexicon: &p.weights.Lexicon, text: text, next: start, line: start}
		var s corpus.Sentence
		for split.next < len(text) {
			s = split.sentence(s[:0])
			p.Annotate(s)
			if !yield(s) {
				return
			}
		}
	}
}

// Annotate gives tags, lemmas and a tree to tokens that have their Form. It keeps the lemmas that are set.
func (p *Parser) Annotate(s corpus.Sentence) { p.AnnotateWith(s, nil) }

// AnnotateWith is Annotate with advice on the tags of some tokens.
//
// The tree has one root. A sentence longer than MaxSentence is parsed in
// pieces, whose roots are joined to the first as parataxis.
func (p *Parser) AnnotateWith(s corpus.Sentence, hints Hints) {
	r := p.runs.Get().(*network.Run)
	defer p.runs.Put(r)
	root := 0
	for start := 0; start < len(s); start += MaxSentence {
		piece := s[start:min(start+MaxSentence, len(s))]
		r.Start(piece)
		hints[min(start, len(hints)):].tag(r)
		r.Parse()
		r.Finish(piece)
		for i := range piece {
			switch t := &piece[i]; {
			case t.Head != 0:
				t.Head += start
			case root == 0:
				root = start + i + 1
			default:
				t.Head, t.Rel = root, "parataxis"
			}
		}
	}
}

// Lemma returns the dictionary form of a word out of context, given its universal
// part of speech. A form that may be irregular is taken to be: the verb "saw" is "see".
func (p *Parser) Lemma(form, upos string) string {
	l := &p.weights.Lexicon
	switch upos {
	case "NOUN", "VERB", "ADJ", "ADV":
		id := l.Lookup(form)
		return l.Lemma(form, id, l.GuessTag(form, id, upos))
	}
	s := corpus.Sentence{{Form: form}}
	p.AnnotateWith(s, Hints{{UPOS: upos}})
	return s[0].Lemma
}
