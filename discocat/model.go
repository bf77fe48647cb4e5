package discocat

import (
	"cmp"
	"io"
	"iter"
	"slices"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/discocat/internal/memo"
	"github.com/discocat-go/discocat/discocat/internal/modelfile"
	"github.com/discocat-go/discocat/discocat/internal/typed"
	"github.com/discocat-go/discocat/discocat/internal/universal"
	"github.com/discocat-go/discocat/internal/store"
)

// FormatVersion is that of the model files that are written. All earlier ones open.
const FormatVersion = modelfile.Version

// A Model is a noun space with the relational tensors of its words. It reads its
// file on demand, and is safe for concurrent use.
type Model struct {
	file     *modelfile.File
	info     Info
	reader   reader
	defaults [2]Composer // by Task
	matrices func(*linalg.Tensor) *Matrix
	shared   func(parameter string) []float32 // its trained numbers
	recent   recentRows
}

// A reader knows a model's language.
type reader interface {
	Derive(text string) (*grammar.Derivation, error)
	Entry(s corpus.Sentence, i int) grammar.Entry
	Lemma(word, upos string) string
}

// Open opens a model file. It reads only the index, so it takes about a millisecond
// at any size.
func Open(path string) (*Model, error) { return openModel(store.Open(path, modelfile.Format)) }

// FromBytes opens a model file that is in memory, under a name for messages. The
// bytes must not change afterwards.
func FromBytes(name string, data []byte) (*Model, error) {
	return openModel(store.FromBytes(name, data, modelfile.Format))
}

func openModel(file *store.File, err error) (*Model, error) {
	if err != nil {
		return nil, err
	}
	m := &Model{}
	if err = file.Meta(&m.info); err == nil {
		s := m.info.Settings
		m.info.Version, m.info.Bytes = file.Version(), file.Size()
		m.file, err = modelfile.Open(file, modelfile.Layout{
			Dim: m.info.Dim, Vocabulary: m.info.Vocabulary, Words: m.info.Words,
			Weighting: s.weighting(), LogPairs: s.PairWeight == ByLog, BackOff: s.BackOff,
		})
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	m.defaults, m.matrices = m.chooseDefaults(), memo.All(m.newMatrix)
	m.shared = memo.All(func(name string) []float32 { return m.file.Trained(modelfile.SharedKind, name) })
	m.info.Composers = [2]string{m.defaults[General].Name(), m.defaults[Disambiguation].Name()}
	if m.info.Language = cmp.Or(m.info.Language, corpus.English); m.info.Language == corpus.English {
		m.reader = typed.NewReader(m)
	} else {
		m.reader = universal.NewReader(m.file)
	}
	return m, nil
}

// Dim is the dimension d of the noun space.
func (m *Model) Dim() int { return m.info.Dim }

// Err returns the first failure to read the model's file. After one, every method
// that can fail returns it.
func (m *Model) Err() error { return m.file.Err() }

// Checksum identifies the model's contents.
func (m *Model) Checksum() string { return m.file.Checksum() }

// Verify reads the whole file and checks it against its checksums.
func (m *Model) Verify() error { return cmp.Or(m.file.Verify(), m.Err()) }

// Save writes the model to path, atomically.
func (m *Model) Save(path string) error {
	return store.WriteFile(path, func(w io.Writer) error {
		_, err := m.WriteTo(w)
		return err
	})
}

// WriteTo writes the model's file to w.
func (m *Model) WriteTo(w io.Writer) (int64, error) { return m.file.WriteTo(w) }

// Close releases the model's file.
func (m *Model) Close() error { return m.file.Close() }

// checked returns a result unless err is set or the file has failed.
func checked[T any](m *Model, result T, err error) (T, error) {
	if err = cmp.Or(m.Err(), err); err != nil {
		var zero T
		suggestNow(err)
		return zero, err
	}
	return result, nil
}

// Len is the number of words that have a vector.
func (m *Model) Len() int { return m.info.Vocabulary }

// Word returns the word of a rank, from 0 for the commonest; or "" if there is none.
func (m *Model) Word(rank int) string {
	if rank < 0 || rank >= m.Len() {
		return ""
	}
	return m.file.Word(uint32(rank))
}

// Words yields the words that have a vector, the commonest first.
func (m *Model) Words() iter.Seq[string] {
	return func(yield func(string) bool) {
		for rank := range m.Len() {
			if !yield(m.Word(rank)) {
				return
			}
		}
	}
}

// Basis names the dimensions of N: context words, or numbers such as "#12" in a
// reduced or imported space.
func (m *Model) Basis() []string {
	basis := make([]string, m.Dim())
	for i := range basis {
		basis[i] = m.file.Dimension(i)
	}
	return basis
}

// Usage reports how the corpus uses a lemma, and whether the model has it.
func (m *Model) Usage(lemma string) (grammar.Usage, bool) {
	id, ok := m.file.ID(lemma)
	if !ok {
		return grammar.Usage{}, false
	}
	return m.file.Usage(id), true
}

// PairCount is how often the corpus has a lemma in a relation with a first argument: an adjective
// with a noun, a verb with a subject. It is 0 for a pair that the model dropped as rare.
func (m *Model) PairCount(r corpus.Relation, lemma, argument string) int {
	id, known := m.file.ID(lemma)
	other, knownOther := m.file.ID(argument)
	if !known || !knownOther || int(r) >= len(corpus.Relations()) {
		return 0
	}
	return m.file.PairCount(r, id, other)
}

// Entry says what token i of a sentence is, which makes a model a [grammar.Lexicon].
func (m *Model) Entry(s corpus.Sentence, i int) grammar.Entry { return m.reader.Entry(s, i) }

// Vector returns a word's context vector. A word that the model lacks is lemmatised.
func (m *Model) Vector(word string) (Vector, error) {
	v, err := m.vectorOf(m.Lemma(word, ""))
	return checked(m, slices.Clone(v), err)
}

// Lemma returns the model's word for one that is meant as a lemma, as in a dataset: itself if that
// is known, or else its lemma or other spelling. If upos is not empty, the word is lemmatised only as
// that part of speech, so that the noun "evening" never becomes the verb "even".
func (m *Model) Lemma(word, upos string) string {
	if _, ok := m.file.ID(word); ok {
		return word
	}
	return m.reader.Lemma(word, upos)
}

// Lemmas is [Model.Lemma] for each word of a tree that was built by hand. An argument is a noun; a word
// alone may be anything. A malformed tree gives nil.
func (m *Model) Lemmas(p grammar.Phrase) grammar.Phrase {
	_, alone := p.(grammar.Word)
	resolved, _ := grammar.Fold(p, func(s grammar.Step, args [3]grammar.Phrase) grammar.Phrase {
		upos := s.Construction.Row().UPOS
		if s.Construction == grammar.Noun && !alone {
			upos = "NOUN"
		}
		if s.Word.Class == grammar.Content {
			s.Word.Lemma = m.Lemma(s.Word.Lemma, upos)
		}
		return s.Phrase(args)
	})
	return resolved
}

// vectorOf returns the vector of a lemma, which may be shared.
func (m *Model) vectorOf(lemma string) (Vector, error) {
	word := m.file.Lookup(lemma)
	if word == nil {
		return nil, m.unknownWord(lemma)
	}
	return word.Vector.Dense(m.Dim()), nil
}
