package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/corpus/english"
	"github.com/discocat-go/discocat/corpus/english/internal/lexicon"
)

// treebankWeight is what an occurrence in the treebank counts for in a word's
// rank, so that the words it teaches most about have rows of their own.
const treebankWeight = 400

type wordCount struct {
	key              string
	raw, treebank    int
	inside, capitals int // occurrences after a word in lower case, and those of them with a capital
}

// A census counts words and remembers the text as their numbers.
type census struct {
	numbers map[string]uint32
	words   []wordCount
	text    []uint32
	key     []byte
	sample  *sample
}

func (c *census) number(form string) uint32 {
	c.key = lexicon.AppendKey(c.key[:0], form)
	n, ok := c.numbers[string(c.key)]
	if !ok {
		n = uint32(len(c.words))
		c.words = append(c.words, wordCount{key: string(c.key)})
		c.numbers[c.words[n].key] = n
	}
	return n
}

// read counts text with one paragraph a line, leaving out WikiExtractor's markup.
func (c *census) read(path string) error {
	file, err := corpus.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	for lines := bufio.NewReader(file); ; {
		line, err := lines.ReadString('\n')
		if !strings.HasPrefix(line, "<doc ") && !strings.HasPrefix(line, "</doc>") {
			c.add(english.Tokenise(line))
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (c *census) add(paragraph corpus.Sentence) {
	c.sample.offer(paragraph)
	inside := false
	for _, t := range paragraph {
		n := c.number(t.Form)
		c.text = append(c.text, n)
		first, _ := utf8.DecodeRuneInString(t.Form)
		w := &c.words[n]
		w.raw++
		if inside {
			w.inside++
			if unicode.IsUpper(first) {
				w.capitals++
			}
		}
		inside = unicode.IsLower(first)
	}
}

// learnLexicon chooses the vocabulary and learns its vectors from files of raw text, which it also offers to a sample.
func learnLexicon(paths []string, treebank []corpus.Sentence, s *sample) (lexicon.Lexicon, error) {
	c := census{numbers: map[string]uint32{}, sample: s}
	for _, path := range paths {
		if err := c.read(path); err != nil {
			return lexicon.Lexicon{}, fmt.Errorf("%s: %w", path, err)
		}
	}
	for _, s := range treebank {
		for _, t := range s {
			n := c.number(t.Form)
			c.words[n].treebank++
		}
	}
	for form := range irregulars() {
		n := c.number(form.word)
		c.words[n].treebank = max(c.words[n].treebank, 2)
	}
	weight := func(w wordCount) int { return w.raw + treebankWeight*max(w.treebank-1, 0) }
	ranked := slices.SortedFunc(slices.Values(c.words), func(a, b wordCount) int {
		return cmp.Or(weight(b)-weight(a), strings.Compare(a.key, b.key))
	})

	var l lexicon.Lexicon
	l.Add("", 0, 0)
	ids := make([]lexicon.ID, len(c.words))
	for _, w := range ranked[:min(len(ranked), lexicon.MaxWords-1)] {
		ids[c.numbers[w.key]] = lexicon.ID(len(l.Entries))
		l.Add(w.key, w.raw, (float64(w.capitals)+0.5)/float64(w.inside+1))
	}
	text := make([]lexicon.ID, len(c.text))
	for i, n := range c.text {
		text[i] = ids[n]
	}
	var err error
	l.Vectors, err = learnVectors(text, len(l.Entries))
	return l, err
}
