// Package train fits a model to a task, by gradient descent through the diagram of each phrase.
//
// A [Task] is examples with a [Loss]: [Labels] for a classifier of texts or of pairs, [Ratings] for
// similarity, [Definitions] and [Ranking], or one of your own. [Fit] returns a copy of a model that
// is trained on any mixture of them, and a [Classifier] applies it to new texts.
//
//	task, err := train.Labelled("reviews", texts, labels)
//	trained, err := train.Fit(ctx, m, train.Options{}, task)
//	err = trained.Save("reviews.model")
//
// The rules that compose a phrase are the ones that are trained: package tape records what they do,
// and runs it backwards. So a composer from [discocat.WithRules] can be trained too.
//
// [FromNothing] starts from random tensors instead, and contracts any pregroup diagram as it is.
//
// The same data and seed give the same numbers on any number of cores.
package train
