package format

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Token is the twin of corpus.Token, which documents it.
type Token struct {
	Form, Lemma, UPOS, XPOS, Feats, Rel string
	Head                                int
	NoSpaceAfter                        bool
}

// HasFeature reports whether a feature has a value among its own.
func (t *Token) HasFeature(name, value string) bool {
	for feature := range strings.SplitSeq(t.Feats, "|") {
		if key, values, _ := strings.Cut(feature, "="); key == name {
			return slices.Contains(strings.Split(values, ","), value)
		}
	}
	return false
}

// IsNegative reports whether the token denies something. PTKNEG, like PRELS below, is a German tag.
func (t *Token) IsNegative() bool {
	return t.XPOS == "PTKNEG" || strings.Contains(t.Feats, "Neg") && (t.HasFeature("Polarity", "Neg") || t.HasFeature("PronType", "Neg"))
}

// IsRelative reports whether the token may be a relative word.
func (t *Token) IsRelative() bool { return t.XPOS == "PRELS" || t.HasFeature("PronType", "Rel") }

// A Sentence is a dependency tree: the head of token t is s[t.Head-1].
type Sentence []Token

// A Parser is what decoding needs of a corpus.Parser.
type Parser interface {
	Sentences(text string, yield func(Sentence))
	Annotate(s Sentence)
	Recognises(sample string) bool
}

// Text returns the sentence as it was written.
func (s Sentence) Text() string {
	var text strings.Builder
	for i := range s {
		if i > 0 && !s[i-1].NoSpaceAfter {
			text.WriteByte(' ')
		}
		text.WriteString(s[i].Form)
	}
	return text.String()
}

// MaxTokens limits a sentence of a format that marks its sentences itself.
var MaxTokens = 1_000_000

// A tree is a sentence being read from numbered lines. The word of a bad line
// that is skipped stays as an empty token, so that the other heads stay right.
type tree struct {
	sentence  Sentence
	sources   []int // the line of each token
	firstLine int
	badLines  int
	checked   int // tokens whose heads are known to exist
}

func (t *tree) reset() {
	*t = tree{sentence: t.sentence[:0], sources: t.sources[:0]}
}

func (t *tree) started() bool { return len(t.sentence)+t.badLines > 0 }

// add appends word number id, of which the caller sets all but the head.
func (t *tree) add(id, head, line int) (*Token, error) {
	if len(t.sentence) >= MaxTokens {
		return nil, fmt.Errorf("the sentence is longer than the limit of %d tokens", MaxTokens)
	}
	if id != len(t.sentence)+1 && (id <= len(t.sentence) || !t.padTo(id-1)) {
		return nil, fmt.Errorf("word %d stands where word %d should", id, len(t.sentence)+1)
	}
	if head == id { // how some tools mark the root
		head = 0
	}
	t.sentence = slices.Grow(t.sentence, 1)[:id]
	t.sources, t.firstLine = append(t.sources, line), cmp.Or(t.firstLine, line)
	token := &t.sentence[id-1]
	token.Head = head
	return token, nil
}

// push appends a token that has no number and no head.
func (t *tree) push(token Token, line int) error {
	added, err := t.add(len(t.sentence)+1, 0, line)
	if err == nil {
		*added = token
	}
	return err
}

// padTo lengthens the sentence to n tokens if bad lines account for them.
func (t *tree) padTo(n int) bool {
	missing := n - len(t.sentence)
	if missing > t.badLines || n > MaxTokens {
		return false
	}
	t.badLines -= missing
	t.sentence = append(t.sentence, make(Sentence, missing)...)
	t.sources = append(t.sources, make([]int, missing)...)
	return true
}

// checkHeads empties the next token whose head does not exist and reports it.
func (t *tree) checkHeads() (line int, err error) {
	for i := t.checked; i < len(t.sentence); i++ {
		if head := t.sentence[i].Head; head > len(t.sentence) && !t.padTo(head) {
			t.sentence[i], t.checked = Token{}, i
			return t.sources[i], fmt.Errorf("the head is word %d, but the sentence ends at word %d", head, len(t.sentence))
		}
	}
	return 0, nil
}
