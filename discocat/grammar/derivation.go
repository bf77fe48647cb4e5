package grammar

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/discocat-go/discocat/corpus"
)

// MaxWords is the longest phrase, in words and punctuation marks. It is also the
// only bound on nesting.
const MaxWords = 10_000

// A Derivation is the grammatical reading of a text.
type Derivation struct {
	Text   string // as typed
	Phrase Phrase

	// Structured marks a single word or a bare "subject verb object". Its words are
	// all of the class [Content], so an unknown one is an error when it is composed.
	Structured bool

	Unknown   []string // the words of the class [Unknown]
	Fallbacks []string // where the tree fitted no construction, and what was done
}

var (
	// ErrEmpty is the error for a text with no words.
	ErrEmpty = errors.New("the phrase has no words")

	// ErrTooLong is the error for a text past [MaxWords].
	ErrTooLong = errors.New("the phrase is longer than the limit of 10,000 words")
)

// A NoContentError says that the model has a vector for no word of a phrase.
type NoContentError struct {
	Unknown []string // empty if the phrase has only function words
}

func (e *NoContentError) Error() string {
	if len(e.Unknown) == 0 {
		return "the phrase has only function words, and the model has no vector for any of them"
	}
	quoted := make([]string, min(len(e.Unknown), 5))
	for i := range quoted {
		quoted[i] = strconv.Quote(e.Unknown[i])
	}
	return "the model knows none of the phrase's content words, such as " + strings.Join(quoted, ", ")
}

// FromTree derives a sentence from its Universal Dependencies tree, as free text.
func FromTree(s corpus.Sentence, lex Lexicon) (*Derivation, error) {
	return FromParse(s.Text(), s, lex)
}

// FromParse is [FromTree] for a sentence whose text is at hand.
func FromParse(text string, s corpus.Sentence, lex Lexicon) (*Derivation, error) {
	switch {
	case len(s) == 0:
		return nil, ErrEmpty
	case len(s) > MaxWords:
		return nil, ErrTooLong
	}
	f := forests.Get().(*forest)
	defer forests.Put(f)
	root, err := f.link(s)
	if err != nil {
		return nil, err
	}
	tokens := f.tokens
	classify(s, tokens, lex)
	d, meaningful := &Derivation{Text: text}, false
	for i := range tokens {
		t := &tokens[i]
		if t.Class == Unknown {
			d.Unknown = append(d.Unknown, t.Text)
		}
		meaningful = meaningful || t.Class == Content
	}
	if !meaningful && !standIn(root, tokens, lex) {
		return nil, &NoContentError{d.Unknown}
	}
	c := converter{sentence: s}
	d.Phrase = c.phrase(root.tidy(make([]*token, 0, 1))[0])
	d.Fallbacks = c.fallbacks
	return d, nil
}

// standIn is for a sentence whose only known words are function words. One of them, the root if
// possible, becomes a content word, so that every composer has a vector to start from.
func standIn(root *token, tokens []token, lex Lexicon) bool {
	able := func(t *token) bool {
		_, known := lex.Usage(t.Lemma)
		return known && t.kind == function
	}
	chosen := root
	for i := 0; !able(chosen); i++ {
		if i == len(tokens) {
			return false
		}
		chosen = &tokens[i]
	}
	hasHead := slices.ContainsFunc(tokens, func(t token) bool { return t.kind == content })
	if chosen.Class = Content; !hasHead || chosen.base == "case" { // a possessive's mark is no word of a phrase
		chosen.kind = content
	}
	return true
}

// FromPhrase returns a derivation for a tree built by hand, so that it can be drawn.
func FromPhrase(p Phrase) (*Derivation, error) {
	var words []string
	for w := range Words(p) {
		words = append(words, w.Text)
	}
	if _, err := Fold(p, func(Step, [3]bool) bool { return true }); err != nil {
		return nil, err
	}
	return &Derivation{Text: strings.Join(words, " "), Phrase: p}, nil
}
