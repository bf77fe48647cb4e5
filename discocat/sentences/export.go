package sentences

import (
	"context"
	"errors"
	"fmt"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/embedding"
)

// Export returns the meanings of some inputs' sentences, for writing: each is a vector or, in N ⊗ N,
// d × d cells. A sentence that has none gets zeros, so that the rows stay in step with the input,
// unless skip is set.
func Export(ctx context.Context, m *discocat.Model, inputs []string, o Options, skip bool) embedding.Feed {
	return func(yield func(embedding.Entry, error) bool) {
		var (
			first   discocat.Meaning
			shape   []int
			zeros   []float32
			waiting []string // failures before the shape is known
		)
		for s, err := range All(ctx, m, inputs, o) {
			var entry embedding.Entry
			if err == nil && s.Err == nil {
				if entry, err = s.Meaning.Export(s.Text); shape == nil && err == nil {
					first, shape, zeros = s.Meaning, entry.Shape, make([]float32, len(entry.Cells))
				} else if err == nil && len(entry.Shape) != len(shape) {
					err = fmt.Errorf("%s: %w, %s and %s", s.Source(), discocat.ErrDifferentSpaces, first.Space(), s.Meaning.Space())
				}
			} else if err == nil && !skip {
				waiting = append(waiting, s.Text)
			}
			if err != nil {
				yield(entry, err)
				return
			}
			for ; shape != nil && len(waiting) > 0; waiting = waiting[1:] {
				if !yield(embedding.Entry{Word: waiting[0], Shape: shape, Cells: zeros}, nil) {
					return
				}
			}
			if s.Err == nil && !yield(entry, nil) {
				return
			}
		}
		if shape == nil {
			yield(embedding.Entry{}, errors.New("there is no sentence that the model can compose"))
		}
	}
}
