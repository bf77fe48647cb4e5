package discocat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"

	"github.com/tphakala/simd/f32"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/discocat/internal/modelfile"
	"github.com/discocat-go/discocat/internal/kernel"
	"github.com/discocat-go/discocat/internal/store"
)

// A WordTensor is a [Vector], a [*Matrix] or [Terms].
type WordTensor interface{ terms() (Terms, error) }

// Terms is a tensor kept as a sum, which is far smaller than its cells.
type Terms []Term

// A Term is Weight · Vectors[0] ⊗ Vectors[1] ⊗ …, with a vector for each argument of a word.
type Term struct {
	Weight  float64
	Vectors []Vector
	Words   []string // whose vectors those are, if they come from a corpus
}

// Outer returns the tensor product of some vectors.
func Outer(vectors ...Vector) Terms { return Terms{{Weight: 1, Vectors: vectors}} }

// Sum returns the weighted sum of one argument's vectors: for a verb, Σ s at 0 and Σ o at 1.
func (t Terms) Sum(argument int) (sum Vector) {
	for i, term := range t {
		if i == 0 {
			sum = make(Vector, len(term.Vectors[argument]))
		}
		requireDim(len(sum), len(term.Vectors[argument]))
		f32.AddScaled(sum, float32(term.Weight), term.Vectors[argument])
	}
	return sum
}

func (t Terms) terms() (Terms, error) { return t, nil }

func (v Vector) terms() (Terms, error) { return Outer(v), nil }

func (m *Matrix) terms() (rows Terms, err error) {
	explicit, err := m.explicit()
	for _, row := range explicit {
		rows = append(rows, Outer(row)...)
	}
	return rows, err
}

// WithTensors returns a copy of the model, in memory, in which own gives the words of a relation
// their tensors. Every construction that the relation feeds then uses them, and so does the file
// that [Model.Save] writes.
//
// own is asked about each word that has occurrences there, and sees the terms of the paper's sum:
// with their weights, and with those that a rare verb borrows. Returning them gives that sum.
// Returning nil leaves the word as it was.
func (m *Model) WithTensors(ctx context.Context, r corpus.Relation, own func(word string, seen Terms) (WordTensor, error)) (*Model, error) {
	return m.withTensors(ctx, r, func(id uint32) (WordTensor, error) {
		if seen := m.termsOf(r, id); len(seen) > 0 {
			return own(m.file.Word(id), seen)
		}
		return nil, nil
	})
}

func (m *Model) termsOf(r corpus.Relation, id uint32) Terms {
	stored, copies := m.file.Terms(r, id), map[uint32]Vector{}
	seen := make(Terms, len(stored.Weights))
	for i, weight := range stored.Weights {
		seen[i].Weight = float64(weight)
		for _, ids := range stored.Words {
			if copies[ids[i]] == nil {
				copies[ids[i]] = slices.Clone(m.file.Row(ids[i]).Dense(m.Dim()))
			}
			seen[i].Vectors, seen[i].Words = append(seen[i].Vectors, copies[ids[i]]), append(seen[i].Words, m.file.Word(ids[i]))
		}
	}
	return seen
}

// WithVerbs is [Model.WithTensors] for the d × d matrices of some transitive verbs, each row by
// row. It is the inverse of [Model.ExportVerbs].
func (m *Model) WithVerbs(ctx context.Context, verbs []string, cells [][]float32) (*Model, error) {
	if len(verbs) != len(cells) {
		return nil, fmt.Errorf("there are %d verbs for %d matrices", len(verbs), len(cells))
	}
	given := map[uint32]WordTensor{}
	for i, verb := range verbs {
		id, known := m.file.ID(m.Lemma(verb, "VERB"))
		switch {
		case !known:
			return checked[*Model](m, nil, m.unknownWord(verb))
		case len(cells[i]) != m.Dim()*m.Dim():
			return nil, fmt.Errorf("the matrix of %q has %d cells, where the model needs %d by %[3]d", verb, len(cells[i]), m.Dim())
		case given[id] != nil:
			return nil, fmt.Errorf("%q has two matrices", verb)
		}
		given[id] = &Matrix{tensor: &linalg.Tensor{Dim: m.Dim(), Wires: 2, Block: kernel.Rows(cells[i], m.Dim())}}
	}
	return m.withTensors(ctx, corpus.Transitive, func(id uint32) (WordTensor, error) { return given[id], nil })
}

func (m *Model) withTensors(ctx context.Context, r corpus.Relation, own func(id uint32) (WordTensor, error)) (*Model, error) {
	if _, err := m.head(r, "", 0); err != nil {
		return nil, err
	}
	info := m.header()
	info.Own = slices.Compact(slices.Sorted(slices.Values(append(info.Own, r.String()))))
	return inMemory(m.info.Bytes, func(file io.Writer) error {
		w := store.NewWriter(file)
		err := m.file.WriteWithOwn(w, r, func(id uint32) ([]modelfile.Term, error) {
			terms, err := m.storable(r, func() (WordTensor, error) { return own(id) })
			if err != nil {
				return nil, fmt.Errorf("the %v tensor of %q: %w", r, m.file.Word(id), err)
			}
			return terms, ctx.Err()
		})
		return cmp.Or(err, w.Close(modelfile.Format, info))
	})
}

// storable checks a user's tensor.
func (m *Model) storable(r corpus.Relation, own func() (WordTensor, error)) (stored []modelfile.Term, err error) {
	defer CatchDimensions(&err)
	given, err := own()
	if matrix, ok := given.(*Matrix); given == nil || ok && matrix == nil || err != nil {
		return nil, err
	}
	terms, err := given.terms()
	for _, term := range terms {
		wires := len(term.Vectors)
		if _, byRows := given.(*Matrix); byRows {
			wires = 2
		}
		if wires != r.Arity()-1 {
			return nil, fmt.Errorf("it has %d wires, not %d", wires, r.Arity()-1)
		}
		kept := modelfile.Term{Weight: float32(term.Weight)}
		for _, v := range term.Vectors {
			if requireDim(m.Dim(), len(v)); !linalg.Finite(v) || !linalg.Finite([]float32{kept.Weight}) {
				return nil, errors.New("it has a number that is not a finite float32")
			}
			kept.Vectors = append(kept.Vectors, v)
		}
		stored = append(stored, kept)
	}
	return stored, err
}

// A Hierarchy describes the hyponyms that a model was given.
type Hierarchy struct {
	Source string `json:"source"`
	Pairs  int    `json:"pairs"`
}

// WithHyponyms returns a copy of the model, in memory, that holds some pairs of a hyponym and its
// hypernym in place of any it had, for package density. A pair with a word that it lacks is left out.
func (m *Model) WithHyponyms(source string, pairs ...iter.Seq2[string, string]) (*Model, error) {
	known := map[[2]uint32]bool{}
	for _, some := range pairs {
		for hyponym, hypernym := range some {
			below, okBelow := m.file.ID(hyponym)
			above, okAbove := m.file.ID(hypernym)
			if okBelow && okAbove && below != above && int(max(below, above)) < m.Len() {
				known[[2]uint32{below, above}] = true
			}
		}
	}
	if len(known) == 0 {
		return checked[*Model](m, nil, fmt.Errorf("%s has no hyponym and hypernym that are both words of the model", source))
	}
	info := m.header()
	info.Hierarchy = Hierarchy{source, len(known)}
	return inMemory(m.info.Bytes, func(file io.Writer) error {
		w := store.NewWriter(file)
		m.file.WriteHierarchy(w, slices.Collect(maps.Keys(known)))
		return cmp.Or(m.Err(), w.Close(modelfile.Format, info))
	})
}

// Hyponyms returns the kinds of a lemma that the model was given, the commonest first.
func (m *Model) Hyponyms(lemma string) []string { return m.kin(lemma, true) }

// Hypernyms returns the words that have a lemma among their [Model.Hyponyms].
func (m *Model) Hypernyms(lemma string) []string { return m.kin(lemma, false) }

func (m *Model) kin(lemma string, hyponyms bool) (words []string) {
	if id, known := m.file.VectorID(lemma); known {
		for _, other := range m.file.Kin(id, hyponyms) {
			words = append(words, m.file.Word(other))
		}
	}
	return words
}
