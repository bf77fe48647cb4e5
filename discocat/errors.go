package discocat

import (
	"cmp"
	"errors"
	"fmt"
	"sync"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/tape"
	"github.com/discocat-go/discocat/internal/store"
	"github.com/discocat-go/discocat/internal/suggest"
)

var (
	// ErrZeroVector is the cause when a meaning is zero, and so has no direction.
	ErrZeroVector = errors.New("the meaning is the zero vector")

	// ErrDifferentSpaces is the cause when two meanings cannot be compared.
	ErrDifferentSpaces = errors.New("the meanings live in different spaces")

	// ErrDamaged is the cause when a model file is truncated or altered.
	ErrDamaged = store.ErrDamaged
)

// An UnknownWordError reports a word that has no vector in the model.
type UnknownWordError struct {
	Word        string
	known       bool // but only at the head of a relation
	suggestions func() []string
}

func (m *Model) unknownWord(word string) *UnknownWordError {
	_, known := m.file.ID(word)
	return &UnknownWordError{word, known, sync.OnceValue(func() []string { return suggest.Closest(word, m.Words(), suggestions) })}
}

func (e *UnknownWordError) Error() string {
	if e.known {
		return fmt.Sprintf("the word %q has no context vector in this model", e.Word)
	}
	return fmt.Sprintf("unknown word %q%s", e.Word, suggest.Hint(e.Suggestions()))
}

// Suggestions returns known words with a similar spelling.
func (e *UnknownWordError) Suggestions() []string { return e.suggestions() }

// An UnseenError reports a word that the corpus never has in some construction.
type UnseenError struct {
	Word        string
	Relation    corpus.Relation
	suggestions func() []string
}

func (m *Model) unseenWord(word string, r corpus.Relation) *UnseenError {
	return &UnseenError{word, r, sync.OnceValue(func() (words []string) {
		for _, near := range m.file.NearestIn(r, word, suggestions, 0) {
			words = append(words, m.file.Word(near.ID))
		}
		return words
	})}
}

func (e *UnseenError) Error() string { return e.cause() + suggest.Hint(e.Suggestions()) }

func (e *UnseenError) cause() string {
	c, _ := grammar.FedBy(e.Relation)
	return fmt.Sprintf("%q was never seen %s", e.Word, c.Row().Seen)
}

func (e *UnseenError) same(other *UnseenError) bool {
	return e.Word == other.Word && e.Relation == other.Relation
}

// Suggestions returns the words nearest in meaning that were seen in the construction.
func (e *UnseenError) Suggestions() []string { return e.suggestions() }

const suggestions = 3

// suggestNow finds the suggestions of the first error while its model is still open. Other
// errors find theirs if asked, since the search reads the whole vocabulary.
func suggestNow(errs ...error) {
	if err := cmp.Or(errs...); err != nil {
		var e interface{ Suggestions() []string }
		if errors.As(err, &e) {
			e.Suggestions()
		}
	}
}

// NotCovered reports whether err says that the model lacks the data for a phrase:
// an unknown word, an unseen construction, no known content word or a zero vector.
func NotCovered(err error) bool {
	_, unknown := errors.AsType[*UnknownWordError](err)
	_, unseen := errors.AsType[*UnseenError](err)
	_, empty := errors.AsType[*grammar.NoContentError](err)
	return unknown || unseen || empty || errors.Is(err, ErrZeroVector)
}

// Unreadable reports whether err is about one text, which a batch can do without: it is not
// covered, or it has no words, or too many.
func Unreadable(err error) bool {
	return NotCovered(err) || errors.Is(err, grammar.ErrEmpty) || errors.Is(err, grammar.ErrTooLong)
}

// A DimensionError reports operands of different dimensions.
type DimensionError = tape.DimensionError

func checkDim(want, got int) error {
	if want != got {
		return &DimensionError{Want: want, Got: got}
	}
	return nil
}

func requireDim(want, got int) {
	if err := checkDim(want, got); err != nil {
		panic(err)
	}
}
