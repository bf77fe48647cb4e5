package keep

import (
	"context"
	"reflect"
	"slices"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/train"
	"github.com/discocat-go/discocat/notebooks/viz"
)

// Trained is [train.Fit], under a progress bar that shows the loss. A function has no key, so with a
// composer or a loss of your own the model is trained each time.
func Trained(m *discocat.Model, o train.Options, tasks ...train.Task) (*discocat.Model, error) {
	settings, ok := trainingKey(m, o, tasks)
	if !ok {
		return train.Fit(context.Background(), m, o, tasks...)
	}
	path, err := job{name: "trained", label: "Training on " + tasks[0].Name, settings: settings,
		work: func(ctx context.Context, path string, bar *viz.Progress) error {
			o.Progress = func(p train.Progress) { bar.Update(p.Done, p.String()) }
			trained, err := train.Fit(ctx, m, o, tasks...)
			if err != nil {
				return err
			}
			return trained.Save(path)
		}}.result()
	if err != nil {
		return nil, err
	}
	return discocat.Open(path)
}

// trainingKey lists all that a run depends on, if that is data.
func trainingKey(m *discocat.Model, o train.Options, tasks []train.Task) (key []any, ok bool) {
	if m == nil || len(tasks) == 0 {
		return nil, false
	}
	key = []any{m.Checksum(), o.Parts, o.Epochs, o.Rate, o.Seed, len(tasks)}
	if o.Composer != nil {
		if ours, err := discocat.ComposerByName(o.Composer.Name()); err != nil || ours != o.Composer {
			return nil, false
		}
		key = append(key, o.Composer.Name())
	}
	for _, task := range slices.Concat(tasks, o.Dev) {
		loss := slices.IndexFunc([]train.Loss{train.Labels, train.Ratings, train.Definitions, train.Ranking}, func(ours train.Loss) bool {
			return reflect.ValueOf(ours.Of).Pointer() == reflect.ValueOf(task.Loss.Of).Pointer()
		})
		if loss < 0 {
			return nil, false
		}
		key = append(key, task.Name, task.Weight, loss, task.Loss.Batch, task.Loss.Strength, task.Examples)
	}
	return key, true
}
