package eval

import (
	"context"
	"errors"
	"fmt"
	"slices"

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
	switch {
	case counts == nil:
		return nil, errors.New("the counts are nil")
	case slices.Contains(datasets, nil):
		return nil, errNilDataset
	}
	if _, err := contestantsOf(composers); err != nil {
		return nil, err
	}
	s.Context = ctx
	var tables []Table
	for _, v := range variants {
		results, err := s.scoreVariant(ctx, counts, v, datasets, composers)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", v.Name, err)
		}
		tables = append(tables, results.Named(v.Name))
	}
	return Join(tables...), nil
}

func (s Scorer) scoreVariant(ctx context.Context, counts *corpus.Counts, v Variant, datasets []*Dataset, composers []discocat.Composer) (Table, error) {
	m, err := discocat.Build(ctx, counts, v.Settings)
	if err == nil && v.Change != nil {
		if m, err = v.Change(m); m == nil && err == nil {
			err = errors.New("its Change gave no model")
		}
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
		table = append(table, results...)
	}
	return table, nil
}

// Sweep is [Scorer.Sweep] with the default options.
func Sweep(ctx context.Context, counts *corpus.Counts, variants []Variant, datasets []*Dataset, composers ...discocat.Composer) (Table, error) {
	return Scorer{}.Sweep(ctx, counts, variants, datasets, composers...)
}
