package keep

import (
	"context"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/notebooks/viz"
)

// Model is [discocat.Build] on the [Counts] of inputs. They are counted once,
// however many settings are tried. A function has no key, so a model with a weighting of your own
// is built each time.
func Model(s discocat.Settings, inputs ...string) (*discocat.Model, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	if s.Weigh != nil {
		counts, err := Counts(inputs...)
		if err != nil {
			return nil, err
		}
		defer counts.Close()
		return discocat.Build(context.Background(), counts, s)
	}
	path, err := job{name: "model", label: "Building a model of " + describe(inputs), inputs: inputs, settings: s,
		work: func(ctx context.Context, path string, bar *viz.Progress) error {
			counts, err := Counts(inputs...)
			if err != nil {
				return err
			}
			defer counts.Close()
			s.Progress = func(stage string, done, total int) { bar.Update(float64(done)/float64(max(total, 1)), stage) }
			return discocat.BuildFile(ctx, path, counts, s)
		}}.result()
	if err != nil {
		return nil, err
	}
	return discocat.Open(path)
}
