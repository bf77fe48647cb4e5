package eval

import (
	"context"
	"fmt"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat"
)

// A Variant is one model of a sweep.
type Variant struct {
	Name     string
	Settings discocat.Settings

	// Change, if set, gives the model to score in place of the one built, as by [discocat.Model.WithTensors].
	Change func(*discocat.Model) (*discocat.Model, error)
}

// Sweep builds a model for each variant from the same counts, so the corpus is
// not read again, and scores it on the datasets. Each result is tested against
// the same composer in the first variant.
func (s Scorer) Sweep(ctx context.Context, counts *corpus.Counts, variants []Variant, datasets []*Dataset, composers ...discocat.Composer) (Table, error) {
	var table Table
	for _, v := range variants {
		results, err := s.scoreVariant(ctx, counts, v, datasets, composers)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", v.Name, err)
		}
		table = append(table, results...)
	}
	table.testAgainstFirst(func(r Result) string { return r.Composer })
	return table, nil
}

func (s Scorer) scoreVariant(ctx context.Context, counts *corpus.Counts, v Variant, datasets []*Dataset, composers []discocat.Composer) (Table, error) {
	m, err := discocat.Build(ctx, counts, v.Settings)
	if err == nil && v.Change != nil {
		m, err = v.Change(m)
	}
	if err != nil {
		return nil, err
	}
	defer m.Close()
	var table Table
	for _, d := range datasets {
		results, err := s.Score(m, d, composers...)
		if err != nil {
			return nil, err
		}
		for _, r := range results {
			r.Model = v.Name
			table = append(table, r)
		}
	}
	return table, nil
}

// Sweep is [Scorer.Sweep] with the default options.
func Sweep(ctx context.Context, counts *corpus.Counts, variants []Variant, datasets []*Dataset, composers ...discocat.Composer) (Table, error) {
	return Scorer{}.Sweep(ctx, counts, variants, datasets, composers...)
}
