package corpus

import (
	"iter"
	"unsafe"

	"github.com/discocat-go/discocat/corpus/internal/extract"
	"github.com/discocat-go/discocat/corpus/internal/format"
	"github.com/discocat-go/discocat/corpus/internal/scheme"
)

// A Token is one word of a parsed sentence: the columns of CoNLL-U that matter here.
type Token struct {
	Form  string // as written
	Lemma string // dictionary form; empty if unknown
	UPOS  string // universal part of speech, such as NOUN
	XPOS  string // the treebank's own tag, such as NNS
	Feats string // features, such as Number=Plur|PronType=Rel; the parser gives none
	Rel   string // relation to the head, such as nsubj
	Head  int    // position of the head, from 1; 0 for the root

	NoSpaceAfter bool // the next token follows without a space
}

// HasFeature reports whether a feature, such as PronType, has a value among its own, such as Rel.
func (t *Token) HasFeature(name, value string) bool {
	return (*format.Token)(t).HasFeature(name, value)
}

// IsNegative reports whether the token's features or tag mark a word such as "not", "no" or "never".
func (t *Token) IsNegative() bool { return (*format.Token)(t).IsNegative() }

// IsRelative reports whether the token's features or tag mark a word such as "which".
func (t *Token) IsRelative() bool { return (*format.Token)(t).IsRelative() }

// A Sentence is a dependency tree: the head of token t is s[t.Head-1].
type Sentence []Token

// A Parser turns raw text into dependency trees. It is safe for concurrent use.
type Parser interface {
	// Sentences splits text into sentences and parses them. A sentence is valid
	// until the next is yielded; its strings may share memory with text.
	Sentences(text string) iter.Seq[Sentence]

	// Annotate parses tokens that already have their Form, in place. It keeps
	// the lemmas that are set.
	Annotate(s Sentence)

	// Recognises reports whether sample may be in the parser's language.
	Recognises(sample string) bool

	// Fingerprint identifies the weights, so that counts made with different
	// parsers are not merged.
	Fingerprint() string
}

// Text returns the sentence as it was written.
func (s Sentence) Text() string { return s.internal().Text() }

// UD returns the tree with the labels, heads and tags of Universal Dependencies, given
// those of spaCy's English or German models, Stanford's or UD's first version. A tree
// that has them already is returned as it is, and any other is copied.
func (s Sentence) UD() Sentence { return exported(scheme.UD(s.internal())) }

// HasObjectGap reports whether token i, from 0, is the verb of a relative clause that
// lacks its object. It tells "the book a man wrote" from "the town where a man lived", "the day
// a man died" and "the town a man lived in".
func (s Sentence) HasObjectGap(i int) bool { return extract.HasObjectGap(s.internal(), i) }

// Normalise returns the word that a lemma counts as: the lemma in lower case and
// in Unicode's composed form, or "" if it has no letter.
func Normalise(lemma string) string { return extract.Normalise(lemma) }

// The internal packages cannot import Token, so they have a twin of it. These
// conversions copy nothing, and compile only while the twins are identical.

func (s Sentence) internal() format.Sentence {
	return unsafe.Slice((*format.Token)(unsafe.SliceData(s)), len(s))
}

func exported(s format.Sentence) Sentence {
	return unsafe.Slice((*Token)(unsafe.SliceData(s)), len(s))
}

// An internalParser is a Parser of those twins.
type internalParser struct{ Parser }

func (p internalParser) Annotate(s format.Sentence) { p.Parser.Annotate(exported(s)) }

func (p internalParser) Sentences(text string, yield func(format.Sentence)) {
	for s := range p.Parser.Sentences(text) {
		yield(s.internal())
	}
}
