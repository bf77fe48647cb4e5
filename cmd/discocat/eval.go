package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/discocat-go/discocat/discocat"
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
your own with one of the headers
  phrase1,phrase2,rating    term,definition    text,paraphrase,foil
  text,label                premise,hypothesis,label

Names: ` + strings.Join(eval.Names(), ", "),
		Example: `  discocat eval gs2011 ks2014
  discocat eval ratings.csv --composer default,add --items scores.tsv
  discocat eval ks2014 sts-dev -m a.model -m b.model --summary --format latex`,
		Args:      cobra.MinimumNArgs(1),
		ValidArgs: eval.Names(),
	}
	flags := cmd.Flags()
	models := flags.StringArrayP("model", "m", []string{"builtin"}, modelUsage+"; repeat it to compare models")
	names := flags.StringSliceP("composer", "c", nil, "the composers, separated by commas (default: the usual ones for each dataset)")
	items := flags.String("items", "", "write each item's scores and unknown words to this file, as TSV")
	format := flags.String("format", "text", "text, csv, markdown or latex")
	summary := flags.Bool("summary", false, "one table of all the datasets, for a paper: the best in bold, Holm-corrected tests, means over seeds")
	forceFlag(cmd)
	resamples := flags.Int("resamples", eval.DefaultResamples, "the size of the bootstrap; 0 for no intervals or tests")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		layOut, ok := map[string]func(printable) string{
			"text": printable.String, "csv": printable.CSV, "markdown": printable.Markdown, "latex": printable.LaTeX,
		}[*format]
		if !ok {
			return fmt.Errorf("--format %q is not text, csv, markdown or latex; for JSON use --json", *format)
		}
		if *items != "" {
			if err := checkOutput(cmd, *items, itemsKind, eval.Files(args...)...); err != nil {
				return err
			}
		}
		if err := cmp.Or(noneTwice("dataset", args), noneTwice("model", *models)); err != nil {
			return err
		}
		datasets, err := loadAll(cmd, args)
		if err != nil {
			return err
		}
		scorer := eval.Scorer{Resamples: cmp.Or(*resamples, -1), Context: cmd.Context()}
		table, err := scoreModels(*models, func(m *discocat.Model) (table eval.Table, err error) {
			for _, d := range datasets {
				results, err := scorer.ScoreNamed(m, d, *names...)
				if err != nil {
					return nil, err
				}
				table = append(table, results...)
			}
			return table, nil
		})
		if err != nil {
			return err
		}
		if *items != "" {
			if err := store.WriteFile(*items, table.WriteItems); err != nil {
				return err
			}
		}
		result := printable(table)
		if *summary {
			result = table.Summary()
		}
		return report(cmd, result, layOut(result))
	}
	return cmd
}

// loadAll loads datasets, and fetches those that are missing.
func loadAll(cmd *cobra.Command, names []string) (datasets []*eval.Dataset, err error) {
	for _, name := range names {
		d, err := fetchingMissing(cmd, func() (*eval.Dataset, error) { return eval.Load(name) })
		if err = cmp.Or(err, cmd.Context().Err()); err != nil {
			return nil, err
		}
		datasets = append(datasets, d)
	}
	return datasets, nil
}

// printable is a table or its summary.
type printable interface {
	String() string
	CSV() string
	Markdown() string
	LaTeX() string
}

// scoreModels scores the models that -m names, with one of them open at a time.
func scoreModels(models []string, score func(*discocat.Model) (eval.Table, error)) (eval.Table, error) {
	one := func(name string) (eval.Table, error) {
		m, err := openModel(name)
		if err != nil {
			return nil, err
		}
		defer m.Close()
		return score(m)
	}
	if len(models) == 1 {
		return one(models[0])
	}
	var tables []eval.Table
	for _, name := range models {
		table, err := one(name)
		if err != nil {
			return nil, fmt.Errorf("model %s: %w", name, err)
		}
		tables = append(tables, table.Named(name))
	}
	return eval.Join(tables...), nil
}

func noneTwice(kind string, names []string) error {
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			return fmt.Errorf("the %s %s is given twice", kind, name)
		}
	}
	return nil
}
