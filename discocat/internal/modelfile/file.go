// Package modelfile reads a stored model, lazily: its words, their vectors and their tensors.
// docs/formats.md describes the file.
package modelfile

import (
	"math"
	"strings"

	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/discocat/internal/memo"
	"github.com/discocat-go/discocat/internal/store"
)

// Version is the newest that this package reads. A change that older programs would misread needs
// a new one.
const Version = 2

// Format identifies a model file.
var Format = store.Format{Name: "discocat model", Version: Version}

// MaxDimensions is the largest dimension of a noun space.
const MaxDimensions = 1 << 16

// A Layout is what a file's header says about reading it.
type Layout struct {
	Dim, Vocabulary int   // of the space, and the words that have a vector
	Words           int64 // in the corpus
	Weighting       Weighting
	LogPairs        bool // arguments seen n times weigh 1 + ln n, not n
	BackOff         int  // a rare verb borrows from similar ones that have this many triples
}

// A File is an open model. It is safe for concurrent use. The words with a vector come first;
// the others, such as the particle verb "give_up", only head a relation.
type File struct {
	*archive
	Layout
	*space

	words     names
	find      func(word string) *found
	frequency array[uint64]
	uses      array[uint32]
	relations []relationTable // by corpus.Relation
	trained   trainedTable
	hierarchy hierarchy
	described func(id uint32) *Word
}

// UseColumns is the number of a word's counts: as noun, verb, adjective, adverb and transitive verb.
const UseColumns = 5

// Open finds a model's arrays, and reads none of them.
func Open(file *store.File, l Layout) (*File, error) {
	f := &File{archive: &archive{File: file}, Layout: l}
	f.words = openNames(f.archive, "words")
	f.find = memo.Of(func(word string) found {
		id, ok := f.words.id(word)
		return found{id, ok}
	})
	if f.require(l.Dim > 0 && l.Dim <= MaxDimensions && l.Vocabulary > 0 && l.Vocabulary <= f.words.len(), "the header") {
		f.frequency = openArray[uint64](f.archive, "words.frequency", f.words.len())
		f.uses = openArray[uint32](f.archive, "words.uses", f.words.len(), UseColumns)
		f.space, f.relations = openSpace(f.archive, l, f.frequency), f.openRelations()
		f.trained, f.described = openTrained(f.archive), memoise(l.Vocabulary, f.describe)
		if f.hierarchy = f.openHierarchy(); f.trained.names.len() > 0 {
			f.space.trained = f.trainedVector
		}
	}
	return f, f.Err()
}

// found is the result of a search for a word.
type found struct {
	id uint32
	ok bool
}

// ID finds a word.
func (f *File) ID(word string) (uint32, bool) {
	result := f.find(word)
	return result.id, result.ok
}

// VectorID finds the word whose vector stands for a lemma: itself, or the verb of a particle verb.
func (f *File) VectorID(lemma string) (uint32, bool) {
	id, known := f.ID(lemma)
	if known && int(id) >= f.Vocabulary {
		verb, _, _ := strings.Cut(lemma, "_")
		id, known = f.ID(verb)
	}
	return id, known && int(id) < f.Vocabulary
}

// A Word is what composing needs to know of one that has a vector.
type Word struct {
	Text           string
	Vector         linalg.Row
	LogProbability float64    // in the corpus, or without one by Zipf's law
	LogWeight      [1]float32 // from training
}

// Lookup returns the word whose vector stands for a lemma, or nil.
func (f *File) Lookup(lemma string) *Word {
	if id, known := f.VectorID(lemma); known {
		return f.described(id)
	}
	return nil
}

func (f *File) describe(id uint32) Word {
	share := min(1, float64(f.Vocabulary)/10000) // a short list is not the commonest words of a language
	w := Word{Text: f.Word(id), Vector: f.Vector(id), LogProbability: math.Log(0.09 * share / float64(id+1))}
	if f.Words > 0 {
		w.LogProbability = math.Log(float64(max(1, f.Frequency(id))) / float64(f.Words))
	}
	if weight := f.Trained(WeightKind, w.Text); weight != nil {
		copy(w.LogWeight[:], weight)
	}
	return w
}

func (f *File) trainedVector(id uint32) []float32 {
	v := f.Trained(VectorKind, f.Word(id))
	if !f.require(v == nil || len(v) == f.Dim, "a trained vector") {
		return nil
	}
	return v
}

// Word returns the word of an ID.
func (f *File) Word(id uint32) string { return f.words.word(id) }

// Frequency is how often the corpus has a word.
func (f *File) Frequency(id uint32) uint64 { return f.frequency.Row(int(id))[0] }

// Usage counts a word's uses.
func (f *File) Usage(id uint32) grammar.Usage {
	uses := f.uses.Row(int(id))
	return grammar.Usage{
		Total: int(f.Frequency(id)),
		Noun:  int(uses[0]), Verb: int(uses[1]), Adjective: int(uses[2]), Adverb: int(uses[3]),
		Transitive: int(uses[4]),
	}
}
