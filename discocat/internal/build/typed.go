package build

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/internal/store"
)

// FromTyped writes a model of vectors and occurrences that were typed in. The basis may be empty.
func FromTyped(w *store.Writer, basis, names []string, vectors [][]float32, occurrences map[corpus.Relation][][]string) (*Result, error) {
	s := &typedSource{ids: map[string]uint32{}, tuples: map[corpus.Relation][]corpus.Tuple{}}
	for i, word := range names {
		if int(s.id(word)) != i {
			return nil, fmt.Errorf("%q has two vectors: words are in lower case", word)
		}
	}
	for _, r := range corpus.Relations() {
		for _, words := range occurrences[r] {
			if err := s.add(r, words, len(vectors)); err != nil {
				return nil, err
			}
		}
		slices.SortFunc(s.tuples[r], func(a, b corpus.Tuple) int { return slices.Compare(a.Words[:], b.Words[:]) })
	}
	b := newBuilder(w, &inventory{source: s, vectors: len(vectors)}, Options{})
	for id := len(vectors); id < s.Len(); id++ {
		b.words.addHead(uint32(id))
	}
	b.info.Lemmas, b.info.Triples = len(vectors), int64(len(s.tuples[corpus.Transitive]))
	if len(basis) > 0 {
		b.writeBasis(basis)
	}
	return &b.info, b.finishWith(context.Background(), vectors)
}

// A typedSource is the words and occurrences that were typed in.
type typedSource struct {
	ids    map[string]uint32
	words  []string
	uses   [][4]uint32
	tuples map[corpus.Relation][]corpus.Tuple
}

func (s *typedSource) id(word string) uint32 {
	word = corpus.Normalise(word)
	if _, ok := s.ids[word]; !ok {
		s.ids[word], s.words, s.uses = uint32(len(s.words)), append(s.words, word), append(s.uses, [4]uint32{})
	}
	return s.ids[word]
}

func (s *typedSource) add(r corpus.Relation, words []string, vectors int) error {
	if len(words) != r.Arity() {
		return fmt.Errorf("the %s occurrence %q needs %d words", r, words, r.Arity())
	}
	tuple, head := corpus.Tuple{Count: 1}, grammar.Transitive
	if c, feeds := grammar.FedBy(r); feeds {
		head = c
	}
	for i, word := range words {
		id, class := s.id(word), head.Row().UPOS
		if i > 0 {
			if int(id) >= vectors {
				return fmt.Errorf("%q is an argument of %q, but has no vector", word, words[0])
			}
			if class = "NOUN"; r == corpus.Adverb || r == corpus.Complement && i == 2 {
				class = "VERB"
			}
		}
		if column := slices.Index([]string{"NOUN", "VERB", "ADJ", "ADV"}, class); column >= 0 {
			s.uses[id][column]++
		}
		tuple.Words[i] = id
	}
	s.tuples[r] = append(s.tuples[r], tuple)
	return nil
}

func (s *typedSource) Len() int                 { return len(s.words) }
func (s *typedSource) Word(id uint32) string    { return s.words[id] }
func (s *typedSource) Uses(id uint32) [4]uint32 { return s.uses[id] }

func (s *typedSource) Frequency(id uint32) uint64 {
	uses := s.uses[id]
	return uint64(max(1, uses[0]+uses[1]+uses[2]+uses[3]))
}

func (s *typedSource) Tuples(r corpus.Relation) iter.Seq2[corpus.Tuple, error] {
	return func(yield func(corpus.Tuple, error) bool) {
		for _, tuple := range s.tuples[r] {
			if !yield(tuple, nil) {
				return
			}
		}
	}
}
