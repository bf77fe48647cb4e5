package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/discocat-go/discocat/discocat/train"
	"github.com/discocat-go/discocat/eval"
	"github.com/discocat-go/discocat/internal/store"
)

func newTrainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "train DATA... -o MODEL",
		Short: "Train a model on labelled texts, labelled or rated pairs, or definitions",
		Long: `Train a copy of a model. DATA is whatever eval takes, and its columns say what is learned:

  text,label                  a classifier, for classify and eval
  premise,hypothesis,label    a classifier of pairs
  phrase1,phrase2,rating      similarity
  term,definition             a definition finds its term
  text,paraphrase,foil        the paraphrase is nearer than the foil

Training stops when the loss on --dev no longer falls. Without --dev or --epochs, a tenth
of the data is held out to choose the number of epochs. An interrupt leaves the old file whole.`,
		Example: "  discocat train reviews.csv -o reviews.model\n  discocat train sst2-train --dev sst2-dev -o sst2.model --seed 3",
		Args:    cobra.MinimumNArgs(1),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	var o train.Options
	output, open, composer := outputFlag(cmd, "the model file to write"), modelFlag(cmd), composerFlag(cmd)
	dev := flags.StringArray("dev", nil, "development data, for stopping early; may be repeated")
	parts := flags.String("train", "words,shared", "what to train: words, tensors, shared (the rules' parameters) or space (every word)")
	weights := flags.Float64Slice("weights", nil, "for each DATA, how many times an epoch goes through it")
	flags.IntVar(&o.Epochs, "epochs", 0, "run exactly this many epochs")
	flags.Float64Var(&o.Rate, "rate", 1, "multiplies the learning rates")
	flags.Uint64Var(&o.Seed, "seed", 0, "of the order of the examples")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var errComposer, errParts error
		o.Composer, errComposer = composer()
		o.Parts, errParts = train.ParseParts(*parts)
		if len(*weights) > 0 && len(*weights) != len(args) || slices.Contains(*weights, 0) || o.Rate == 0 {
			return fmt.Errorf("--weights takes a number for each of the %d DATA, and neither it nor --rate can be 0", len(args))
		}
		names := slices.Concat(args, *dev)
		if err := cmp.Or(errComposer, errParts, checkOutput(cmd, *output, modelKind, eval.Files(names...)...)); err != nil {
			return err
		}
		datasets, err := loadAll(cmd, names)
		if err != nil {
			return err
		}
		tasks, held, err := eval.Tasks(datasets[:len(args)], datasets[len(args):])
		if err != nil {
			return err
		}
		for i, weight := range *weights {
			tasks[i].Weight = weight
		}
		base, err := open()
		if err != nil {
			return err
		}
		defer base.Close()
		var done func()
		o.Dev = held
		o.Progress, done = trainingBar(cmd)
		m, err := train.Fit(cmd.Context(), base, o, tasks...)
		if done(); err != nil {
			return err
		}
		run := m.Info().LastTraining()
		if run.Unreadable > 0 {
			cmd.PrintErrf("discocat: left out %d of the examples, which the model could not read\n", run.Unreadable)
		}
		if err := cmd.Context().Err(); err != nil {
			return err
		}
		if err := m.Save(*output); err != nil || store.IsStream(*output) {
			return err
		}
		text := m.Info().String()
		if best := run.Curve[run.Epochs-1]; best.DevLoss > 0 && run.Labels != nil {
			text += fmt.Sprintf("held out    loss %.3f, accuracy %.3f\n", best.DevLoss, best.DevAccuracy)
		} else if best.DevLoss > 0 {
			text += fmt.Sprintf("held out    loss %.3f\n", best.DevLoss)
		}
		return report(cmd, m.Info(), text)
	}
	return cmd
}

// trainingBar returns a function that shows the loss on a terminal, and one that clears it.
func trainingBar(cmd *cobra.Command) (show func(train.Progress), done func()) {
	to := cmd.ErrOrStderr()
	if !isTerminal(to) {
		return nil, func() {}
	}
	const width = 24
	return func(p train.Progress) {
		filled := int(p.Done * width)
		fmt.Fprintf(to, "%s|%s%s| %v", clearLine, strings.Repeat("█", filled), strings.Repeat(" ", width-filled), p)
	}, func() { fmt.Fprint(to, clearLine) }
}
