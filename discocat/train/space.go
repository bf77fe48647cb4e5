package train

import (
	"fmt"
	"slices"

	"github.com/tphakala/simd/f32"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/internal/factor"
	"github.com/discocat-go/discocat/internal/kernel"
)

// maxSpaceCells bounds a space that is trained as a whole, which is held several times over.
const maxSpaceCells = 1 << 27

// prior is the number of steps after which a word's own move counts for as much as its neighbours'.
const prior = 30

// prepareSpace reads the space, and returns what is done to it after each epoch: a regression predicts
// each word's move from its first vector, and a word is drawn toward that the less it was seen.
func (f *fitting) prepareSpace() (func() error, error) {
	m := f.model
	if m.Dim() > 2048 || m.Len()*m.Dim() > maxSpaceCells {
		return nil, fmt.Errorf("a whole space is trained up to 2048 dimensions and %d numbers, and this has %d words in %d; train its words", maxSpaceCells, m.Len(), m.Dim())
	}
	for v, err := range m.ExportWords(0).Rows {
		if err != nil {
			return nil, err
		}
		f.space = append(f.space, slices.Clone(v))
	}
	return func() error {
		words, moves, evidence := make([]*variable, m.Len()), kernel.Zeros(m.Len(), m.Dim()), make([]float32, m.Len())
		for rank, start := range f.space {
			words[rank] = f.blocks[0].find(discocat.Variable{Kind: discocat.WordVector, Name: m.Word(rank)}, given(func() ([]float32, error) { return start, nil }))
			f32.Sub(moves[rank], words[rank].values, start)
			evidence[rank], words[rank].steps = float32(words[rank].steps), max(1, words[rank].steps)
		}
		if err := factor.Shrink(moves, f.space, evidence, prior); err != nil {
			return err
		}
		for rank, word := range words {
			f32.Add(word.values[:len(word.squares)], f.space[rank], moves[rank])
		}
		return nil
	}, nil
}

// takeSpace moves the vectors of all the words from changed to a new space, if that was trained.
func (f *fitting) takeSpace(changed map[discocat.Variable]discocat.Vector) [][]float32 {
	for rank := range f.space {
		name := discocat.Variable{Kind: discocat.WordVector, Name: f.model.Word(rank)}
		f.space[rank] = changed[name].Unit()
		delete(changed, name)
	}
	return f.space
}
