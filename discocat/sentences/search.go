package sentences

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/embedding"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/internal/parallel"
)

// A Hit is a sentence that a search found.
type Hit struct {
	Text       string  `json:"text"`
	Source     string  `json:"source"` // file:line
	Similarity float64 `json:"similarity"`
}

// Search returns the n sentences of some inputs that are nearest to a query, the nearest first and
// ties in the inputs' order. An input is whatever a corpus can be, or the npy file of an [Export] by
// the same model and composer, which is far quicker to search again.
func Search(ctx context.Context, m *discocat.Model, query string, inputs []string, n int, o Options) ([]Hit, error) {
	wanted, err := m.ComposeWith(o.Composer, query)
	if err != nil {
		return nil, err
	}
	return SearchFor(ctx, wanted, inputs, n, o)
}

// SearchFor is [Search] for a query that is composed already. It uses that meaning's model and composer.
func SearchFor(ctx context.Context, query discocat.Meaning, inputs []string, n int, o Options) ([]Hit, error) {
	if n < 1 || query.Model() == nil {
		return nil, fmt.Errorf("a search needs a meaning from a model, and room for at least one sentence, not %d", n)
	}
	best, texts := shortlist{n: n, hits: []Hit{}}, []string{}
	for _, input := range inputs {
		if !embedding.IsNPY(input) {
			texts = append(texts, input)
			continue
		}
		hits, err := searchExported(ctx, query, input, n)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", input, err)
		}
		best.hits = append(best.hits, hits...)
	}
	if o.Composer = query.Composer(); len(texts) == 0 {
		return best.sorted(), nil
	}
	for s, err := range All(ctx, query.Model(), texts, o) {
		if err != nil {
			return nil, err
		} else if s.Err != nil {
			continue
		}
		similarity, err := discocat.Similarity(query, s.Meaning)
		if err != nil && !discocat.NotCovered(err) {
			return nil, fmt.Errorf("%s: %w", s.Source(), err)
		} else if err == nil && best.admits(similarity) {
			best.hits = append(best.hits, Hit{strings.Clone(s.Text), s.Source(), similarity})
		}
	}
	return best.sorted(), nil
}

// A shortlist holds the best n hits, and at most as many more.
type shortlist struct {
	n    int
	hits []Hit
	full bool // the first n are sorted
}

func (l *shortlist) admits(similarity float64) bool {
	if len(l.hits)/2 >= l.n {
		l.hits, l.full = l.sorted(), true
	}
	return !l.full || similarity > l.hits[l.n-1].Similarity
}

func (l *shortlist) sorted() []Hit {
	slices.SortStableFunc(l.hits, func(a, b Hit) int { return cmp.Compare(b.Similarity, a.Similarity) })
	return l.hits[:min(l.n, len(l.hits))]
}

// searchExported reads the file on all cores, in pieces that stay in the processor's cache.
func searchExported(ctx context.Context, query discocat.Meaning, path string, n int) ([]Hit, error) {
	matrix, err := embedding.OpenMatrix(path)
	if err != nil {
		return nil, err
	}
	defer matrix.Close()
	unit := query.Vector().Unit()
	if len(unit) != matrix.Width {
		return nil, fmt.Errorf("its rows have %d numbers and the query %d: %w", matrix.Width, len(unit), errOtherModel)
	}
	lines, err := openLines(ctx, embedding.WordListFor(path))
	if err != nil {
		return nil, err
	}
	defer lines.Close()
	if lines.count() != matrix.Height {
		return nil, fmt.Errorf("it has %d rows, but %s lists another number of sentences", matrix.Height, lines.Name())
	} else if err := checkOrigin(query, matrix, lines); err != nil {
		return nil, err
	}
	const share = 1 << 14 // rows
	var mu sync.Mutex
	best, piece := linalg.Ranking{K: n}, max(1, (1<<16)/matrix.Width)
	err = parallel.ForErr(ctx, (matrix.Height+share-1)/share, func(i int) error {
		local, cells := linalg.Ranking{K: n}, make([]float32, piece*matrix.Width)
		for first, end := i*share, min(matrix.Height, (i+1)*share); first < end; first += piece {
			rows := min(piece, end-first)
			if err := matrix.ReadRows(cells[:rows*matrix.Width], first); err != nil {
				return err
			}
			for r := range rows {
				local.Offer(uint32(first+r), linalg.Row{Values: cells[r*matrix.Width:][:matrix.Width]}.Cosine(unit))
			}
		}
		mu.Lock()
		defer mu.Unlock()
		best.OfferAll(local.Sorted())
		return nil
	})
	if err != nil {
		return nil, err
	}
	matches := best.Sorted()
	hits := make([]Hit, len(matches))
	for i, match := range matches {
		text, err := lines.at(int(match.ID))
		if err != nil {
			return nil, err
		}
		hits[i] = Hit{text, fmt.Sprintf("%s:%d", lines.Name(), match.ID+1), match.Score}
	}
	return hits, nil
}

var errOtherModel = errors.New("it was exported with another model or composer; search it with those")

// checkOrigin composes the first few sentences again. One of them, of several words, must give its row.
func checkOrigin(query discocat.Meaning, matrix *embedding.Matrix, lines *lineFile) error {
	const sample, near = 50, 0.99 // a treebank's tree may differ from our parser's
	var failure error
	row := make(discocat.Vector, matrix.Width)
	for i := range min(sample, matrix.Height) {
		text, err := lines.at(i)
		if err = cmp.Or(err, matrix.ReadRows(row, i)); err != nil {
			return err
		} else if !strings.Contains(text, " ") || row.Norm() == 0 {
			continue
		}
		if again, err := query.Model().ComposeWith(query.Composer(), text); err == nil && again.Vector() != nil {
			if failure = errOtherModel; again.Vector().Unit().Dot(row.Unit()) > near {
				return nil
			}
		}
	}
	return failure
}
