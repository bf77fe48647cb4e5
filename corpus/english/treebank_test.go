package english_test

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/corpus/english/internal/score"
)

// A Treebank is gold trees and the raw text that they analyse.
type Treebank struct {
	Sentences []corpus.Sentence
	Text      string // a blank line between paragraphs, a space between sentences
}

// ReadTreebank reads a CoNLL-U file.
func ReadTreebank(path string) (Treebank, error) {
	f, err := corpus.Open(path)
	if err != nil {
		return Treebank{}, err
	}
	defer f.Close()
	r := corpus.NewReader(f)
	r.Name = path
	var sentences []corpus.Sentence
	var text strings.Builder
	for {
		s, err := r.Read()
		if errors.Is(err, io.EOF) {
			return Treebank{sentences, text.String()}, nil
		} else if err != nil {
			return Treebank{}, err
		}
		if slices.ContainsFunc(r.Comments(), startsParagraph) {
			text.WriteString("\n\n")
		}
		text.WriteString(s.Text() + " ")
		sentences = append(sentences, slices.Clone(s))
	}
}

func startsParagraph(comment string) bool {
	comment = strings.TrimLeft(comment, "# ")
	return strings.HasPrefix(comment, "newpar") || strings.HasPrefix(comment, "newdoc")
}

// FromText scores a parser that is given only the raw text.
func (t Treebank) FromText(p corpus.Parser) (score.Report, error) {
	var parsed []corpus.Sentence
	for s := range p.Sentences(t.Text) {
		parsed = append(parsed, slices.Clone(s))
	}
	return score.Compare(t.Sentences, parsed)
}
