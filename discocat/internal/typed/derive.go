// Package typed reads English as people type it: words, telegraphic triples, phrases and
// sentences. It chooses their trees, and says which words are function words.
package typed

import (
	"slices"
	"strings"
	"sync"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/corpus/english"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/internal/memo"
)

// A Lexicon is what a corpus knows about words. Short phrases give a parser
// little context, so these counts settle their readings.
type Lexicon interface {
	Usage(lemma string) (grammar.Usage, bool)

	// PairCount is how often a lemma has an argument as its first in a relation.
	PairCount(r corpus.Relation, lemma, argument string) int
}

// A Reader reads texts in the words of one lexicon, and is its [grammar.Lexicon]. It remembers
// what it has found out about each word, and is safe for concurrent use.
type Reader struct {
	Lexicon
	word  func(form string) *word
	field func(text string) *[]typed // the tokens of what stands between two spaces
}

// NewReader returns a reader for a lexicon, which must not change afterwards.
func NewReader(lex Lexicon) *Reader {
	r := &Reader{Lexicon: lex, word: memo.Of(newWord)}
	r.field = memo.Of(r.cut)
	return r
}

// A reading is the work on one text. Its memory is used again for the next.
type reading struct {
	*Reader
	words []typed         // of the whole text
	tree  corpus.Sentence // of the sentences so far, a token for each word

	// Of the sentence in hand.
	entries []entry
	hints   english.Hints
	biases  []english.Bias // of the hints
	cells   []cell
}

var readings = sync.Pool{New: func() any { return new(reading) }}

// maxBytes refuses a huge text before any of it is read.
const maxBytes = 100 * grammar.MaxWords

// Derive reads text as one phrase; several sentences are merged by μ. Capitals,
// and punctuation at its ends, make no difference. A tag forces a word's part of
// speech: show/v, with /n, /adj, /adv and /prep likewise.
func (reader *Reader) Derive(text string) (*grammar.Derivation, error) {
	if len(text) > maxBytes {
		return nil, grammar.ErrTooLong
	}
	r := readings.Get().(*reading)
	defer readings.Put(r)
	r.Reader, r.words = reader, reader.split(r.words[:0], text)
	if lemma, held := asOneWord(text, r.words, r); held {
		return bare(text, corpus.Sentence{{Form: strings.TrimSpace(text), Lemma: lemma}}), nil
	}
	var written *writing
	if len(r.words) <= grammar.MaxWords {
		written = r.writeOut()
	}
	if len(r.words) > grammar.MaxWords {
		return nil, grammar.ErrTooLong
	}
	if r.readAll() && written == nil {
		return bare(text, r.tree), nil
	}
	d, err := grammar.FromParse(text, r.tree, r)
	if err == nil && written != nil {
		err = written.restore(d)
	}
	return d, err
}

// readAll gives the words their tree, and reports whether they are one word or a bare triple.
func (r *reading) readAll() (structured bool) {
	words := r.words
	r.words, r.tree = words[:0], r.tree[:0]
	for rest := words; len(rest) > 0; rest = trimLeft(rest) {
		end := slices.IndexFunc(rest, endsSentence)
		if end < 0 {
			end = len(rest)
		}
		start := len(r.tree)
		r.tree = slices.Grow(r.tree, end)[:start+end]
		s := r.tree[start:]
		structured = r.read(s, rest[:end]) && end == len(words)
		for i := range s {
			if s[i].Form = rest[i].text; s[i].Head > 0 {
				s[i].Head += start
			}
		}
		r.words, rest = append(r.words, rest[:end]...), rest[end:]
	}
	return structured
}

func endsSentence(w typed) bool { return w.form == "." || w.form == "!" || w.form == "?" }

// Entry spares the reader's search for the word.
func (r *reading) Entry(s corpus.Sentence, i int) grammar.Entry { return r.words[i].entryIn(s, i, r) }

// bare returns the derivation of a single word or a triple, whose words are taken as they are.
func bare(text string, s corpus.Sentence) *grammar.Derivation {
	word := func(i int) grammar.Word { return grammar.Word{Text: s[i].Form, Lemma: s[i].Lemma} }
	d := &grammar.Derivation{Text: text, Phrase: word(0), Structured: true}
	if len(s) == 3 {
		d.Phrase = grammar.Clause{Subject: word(0), Verb: word(1), Object: word(2)}
	}
	return d
}
