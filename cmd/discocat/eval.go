package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/discocat-go/discocat/eval"
	"github.com/discocat-go/discocat/internal/store"
)

func newEvalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval DATASET...",
		Short: "Score composers against human judgements",
		Long: `Score composers on datasets, with 95% intervals and a paired test of each against
the first. Besides the usual composers there are "default" (the model's own for
the task) and the baselines "head-word" and "plausibility".

A DATASET is a name, which is fetched if need be, or a file: a published one, or
your own with the columns phrase1, phrase2, rating or term, definition.

Names: ` + strings.Join(eval.Names(), ", "),
		Example:   "  discocat eval gs2011 ks2014\n  discocat eval ratings.csv --composer default,add --items scores.tsv",
		Args:      cobra.MinimumNArgs(1),
		ValidArgs: eval.Names(),
	}
	openModel := modelFlag(cmd)
	flags := cmd.Flags()
	names := flags.StringSliceP("composer", "c", nil, "the composers, separated by commas (default: the usual ones for each dataset)")
	items := flags.String("items", "", "write each item's similarities to this file, as TSV")
	forceFlag(cmd)
	format := flags.String("format", "text", "text, csv or latex")
	resamples := flags.Int("resamples", eval.DefaultResamples, "the size of the bootstrap; 0 for no intervals or tests")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		layOut, ok := map[string]func(eval.Table) string{"text": eval.Table.String, "csv": eval.Table.CSV, "latex": eval.Table.LaTeX}[*format]
		if !ok {
			return fmt.Errorf("--format %q is not text, csv or latex; for JSON use --json", *format)
		}
		if *items != "" {
			if err := checkOutput(cmd, *items, itemsKind, eval.Files(args...)...); err != nil {
				return err
			}
		}
		var datasets []*eval.Dataset
		for _, arg := range args {
			d, err := fetchingMissing(cmd, func() (*eval.Dataset, error) { return eval.Load(arg) })
			if err != nil {
				return err
			}
			datasets = append(datasets, d)
		}
		m, err := openModel()
		if err != nil {
			return err
		}
		defer m.Close()

		scorer := eval.Scorer{Resamples: *resamples}
		if *resamples == 0 {
			scorer.Resamples = -1
		}
		var table eval.Table
		for _, d := range datasets {
			results, err := scorer.ScoreNamed(m, d, *names...)
			if err != nil {
				return err
			}
			table = append(table, results...)
		}
		if *items != "" {
			if err := store.WriteFile(*items, table.WriteItems); err != nil {
				return err
			}
		}
		return report(cmd, table, layOut(table))
	}
	return cmd
}
