package discocat

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/discocat-go/discocat/discocat/embedding"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
)

// ExportWords returns the vectors of the first n words, or with 0 of all, for writing
// to another tool's format. They are read as they are written, so memory stays small.
func (m *Model) ExportWords(n int) embedding.Stream {
	if n <= 0 || n > m.Len() {
		n = m.Len()
	}
	words := make([]string, n)
	for rank := range words {
		words[rank] = m.Word(rank)
	}
	return embedding.Stream{Words: words, Shape: []int{m.Dim()}, Rows: func(yield func([]float32, error) bool) {
		for v := range m.file.Vectors(n) {
			if !yield(checked(m, v, nil)) || m.Err() != nil {
				return
			}
		}
		if err := m.Err(); err != nil {
			yield(nil, err)
		}
	}}
}

// ExportVerbs returns the d × d matrices of transitive verbs, for writing to npy. Their
// rows are the subject dimension.
func (m *Model) ExportVerbs(verbs ...string) (embedding.Stream, error) {
	matrices := make([]*Matrix, len(verbs))
	for i, verb := range verbs {
		var err error
		if matrices[i], err = m.Verb(verb); err != nil {
			return embedding.Stream{}, err
		}
	}
	return stream(verbs, []int{m.Dim(), m.Dim()}, func(i int) ([]float32, error) {
		rows, err := matrices[i].explicit()
		return checked(m, slices.Concat(rows...), err)
	}), nil
}

// ExportMeanings returns meanings under their labels, for writing: each is its
// [Meaning.Vector], or in N ⊗ N its d × d cells. All must be in one space.
func ExportMeanings(labels []string, meanings []Meaning) (embedding.Stream, error) {
	if len(labels) != len(meanings) || len(labels) == 0 {
		return embedding.Stream{}, fmt.Errorf("there are %d meanings to export, under %d labels", len(meanings), len(labels))
	}
	for i, meaning := range meanings {
		if err := cmp.Or(meaning.check(), meanings[0].checkSameSpace(meaning)); err != nil {
			return embedding.Stream{}, fmt.Errorf("%q: %w", labels[i], err)
		}
	}
	first, err := meanings[0].Export("")
	return stream(labels, first.Shape, func(i int) ([]float32, error) {
		entry, err := meanings[i].Export(labels[i])
		return entry.Cells, err
	}), err
}

// Export returns the meaning under a label, for writing.
func (m Meaning) Export(label string) (embedding.Entry, error) {
	if !m.inN2() {
		return embedding.Entry{Word: label, Shape: []int{m.right.Dim()}, Cells: m.Vector()}, nil
	}
	t, err := m.Tensor()
	if err != nil {
		return embedding.Entry{}, err
	}
	cells := t.Vector()
	if !linalg.Finite(cells) {
		return embedding.Entry{}, fmt.Errorf("the meaning of %q is too large for float32", label)
	}
	return embedding.Entry{Word: label, Shape: t.shape, Cells: cells}, nil
}

func stream(labels []string, shape []int, cells func(i int) ([]float32, error)) embedding.Stream {
	return embedding.Stream{Words: labels, Shape: shape, Rows: func(yield func([]float32, error) bool) {
		for i := range labels {
			if !yield(cells(i)) {
				return
			}
		}
	}}
}
