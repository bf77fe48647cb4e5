package eval

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/train"
	"github.com/discocat-go/discocat/internal/parallel"
)

// Training returns the dataset as a task to train on, with the loss that suits it.
func (d *Dataset) Training() (train.Task, error) {
	tasks, _, err := Tasks([]*Dataset{d}, nil)
	if err != nil {
		return train.Task{}, err
	}
	return tasks[0], nil
}

// Tasks is [Dataset.Training] for datasets that are trained on together, and their development data.
// It spells each label in one way, and refuses one that only the development data have.
func Tasks(datasets, dev []*Dataset) (tasks, held []train.Task, err error) {
	all := &Dataset{Task: Classification}
	for _, d := range slices.Concat(datasets, dev) {
		if d == nil {
			return nil, nil, errNilDataset
		} else if d.Task == Entailment && d.Rated() {
			return nil, nil, fmt.Errorf("%s: graded entailment has no loss, as a cosine has no direction", d.Name)
		} else if err := d.check(); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", d.Name, err)
		}
		if d.Labelled() && slices.Contains(datasets, d) {
			all.Name, all.Columns = cmp.Or(all.Name, d.Name), nil
			for _, item := range d.Items {
				all.Items = append(all.Items, Item{A: item.A, Label: item.Label, Line: item.Line})
			}
		}
	}
	var labels []string
	if all.Items != nil {
		if labels, err = all.Labels(); err != nil {
			return nil, nil, err
		}
	}
	for _, d := range slices.Concat(datasets, dev) {
		task, err := d.task(labels)
		if err != nil {
			return nil, nil, err
		}
		tasks = append(tasks, task)
	}
	return tasks[:len(datasets):len(datasets)], tasks[len(datasets):], nil
}

func (d *Dataset) task(labels []string) (task train.Task, err error) {
	task = train.Task{Name: filepath.Base(d.Name), Loss: train.Ratings}
	var classes []int
	switch {
	case d.Labelled():
		task.Loss = train.Labels
		if classes, err = d.LabelIndexes(labels); err != nil {
			return task, err
		}
	case d.Task == WordOrder:
		task.Loss = train.Ranking
	case !d.Rated():
		task.Loss = train.Definitions
	}
	for i, item := range d.Items {
		e := d.example(item)
		if classes != nil {
			e.Label = labels[classes[i]]
		} else if d.Rated() {
			e.Rating = item.Mean()
		}
		task.Examples = append(task.Examples, e)
	}
	return task, nil
}

func (d *Dataset) example(item Item) (e train.Example) {
	phrases := append([]Phrase{item.A, item.B}, item.Foils...)
	if d.Task == Classification {
		phrases = phrases[:1]
	}
	for _, p := range phrases {
		e.Texts = append(e.Texts, train.Text{Text: p.Text, Tree: p.Tree})
	}
	return e
}

// trainedOn counts the items that were among a model's training examples.
func (d *Dataset) trainedOn(m *discocat.Model) (items int) {
	if len(m.Info().Training) == 0 {
		return 0
	}
	for _, item := range d.Items {
		if m.TrainedOn(d.example(item).Hash()) {
			items++
		}
	}
	return items
}

// classify scores a model's own classifier.
func (s Scorer) classify(m *discocat.Model, d *Dataset, contestants []contestant) (Table, error) {
	if len(contestants) != 1 {
		return nil, errors.New(`a classifier has the one composer that it was trained with; name that, or "default"`)
	}
	composer := contestants[0].composer
	if composer == Default {
		composer = nil
	}
	classifier, err := train.NewClassifier(m, composer)
	if err != nil {
		return nil, err
	} else if classifier.Pairs != (d.Task == Entailment) {
		return nil, errors.New("either it has pairs and the model's classifier takes single texts, or the reverse")
	}
	if _, err := d.LabelIndexes(classifier.Labels); err != nil {
		return nil, errors.Unwrap(err)
	}
	r, err := newReading(s.context(), m, d)
	if err != nil {
		return nil, err
	}
	meanings, err := r.meanings(classifier.Composer)
	if err != nil {
		return nil, err
	}
	labels := make([]string, len(d.Items))
	err = parallel.ForErr(s.context(), len(labels), func(i int) error {
		var texts []discocat.Meaning
		for _, phrase := range r.phrasesOf(i)[:len(d.example(d.Items[i]).Texts)] {
			if meanings[phrase] == nil {
				return nil
			}
			texts = append(texts, *meanings[phrase])
		}
		p, err := classifier.Predict(texts...)
		labels[i] = p.Label
		return err
	})
	if err != nil {
		return nil, err
	}
	table, err := s.labelled(d, r.unknown, Predictions{contestants[0].name, labels})
	for i := 0; i < len(table) && composer == nil; i++ {
		table[i].Uses = classifier.Composer.Name()
	}
	return table, err
}
