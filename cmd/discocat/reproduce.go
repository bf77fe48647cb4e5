package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/eval"
	"github.com/discocat-go/discocat/eval/fetch"
	"github.com/discocat-go/discocat/internal/lab"
	"github.com/discocat-go/discocat/notebooks/viz"
)

func newReproduceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reproduce [--corpus INPUT]...",
		Short: "Set the papers' tables beside ours",
		Long: `Print Table 1, footnote 1 and Table 3 of Kartsaklis, Sadrzadeh and Pulman (2012), and
the results of Grefenstette and Sadrzadeh (2011), beside our figures, and write them as
a page with charts. --corpus builds the paper's model from text first, and prunes its
rare words as builtin:paper does, in proportion to the corpus. It also takes simplewiki
and wikipedia, which are fetched.

` + inputHelp,
		Example: "  discocat reproduce\n  discocat reproduce --corpus simplewiki --corpus wikipedia -o report.html",
	}
	open, options := modelFlagOr(cmd, "builtin:paper"), inputFlags(cmd)
	corpora := cmd.Flags().StringArray("corpus", nil, "build the model from this INPUT; may be repeated")
	output := cmd.Flags().StringP("output", "o", "discocat-report.html", "the HTML report")
	forceFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive("model", "corpus")

	cmd.RunE = func(cmd *cobra.Command, more []string) error {
		if len(more) > 0 && len(*corpora) == 0 { // the shell may have expanded --corpus *.txt
			return fmt.Errorf("to build from %s, put --corpus before it", more[0])
		}
		inputs := slices.Concat(*corpora, more)
		if err := checkOutput(cmd, *output, reportKind, slices.Concat(eval.Files(), inputs)...); err != nil {
			return err
		}
		// Find out now, and not after a long build, whether the judgements can be had.
		if _, err := fetchingMissing(cmd, func() (*eval.Dataset, error) { return eval.Load("gs2011") }); err != nil {
			return err
		}
		open := open
		if len(inputs) > 0 {
			open = func() (*discocat.Model, error) { return buildPaperModel(cmd, inputs, options) }
		}
		m, err := open()
		if err != nil {
			return err
		}
		defer m.Close()
		return reproduce(cmd, m, *output)
	}
	return cmd
}

func buildPaperModel(cmd *cobra.Command, inputs []string, options func(output string) (corpus.Options, error)) (*discocat.Model, error) {
	for i, input := range inputs {
		if _, err := os.Stat(input); err != nil && slices.Contains(fetch.Corpora(), input) {
			fetched, err := fetchWithProgress(cmd, input)
			if err != nil {
				return nil, err
			}
			inputs[i] = fetched.Path
		}
	}
	o, err := options("")
	if err != nil {
		return nil, err
	}
	counts, err := corpus.Count(cmd.Context(), inputs, o)
	if err != nil {
		return nil, err
	}
	defer counts.Close()
	return discocat.Build(cmd.Context(), counts, withResources(cmd, eval.PrunedPaper(counts.Summary().Words), "", o))
}

func reproduce(cmd *cobra.Command, m *discocat.Model, output string) error {
	scorer := eval.Scorer{Context: cmd.Context()}
	comparisons, err := scorer.ReproduceDisambiguation(m)
	if err != nil {
		return err
	}
	definitions, definitionsErr := fetchingMissing(cmd, func() ([]eval.Comparison, error) { return scorer.ReproduceDefinitions(m) })
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	comparisons = append(comparisons, definitions...)

	var texts []string
	var figures []viz.Figure
	for _, c := range comparisons {
		texts = append(texts, c.String())
		figures = append(figures, viz.Reproduction(c), viz.Sheet(c.Sheet()))
	}
	if definitionsErr != nil { // the other tables are worth having without WordNet
		omission := "Table 3 is left out: " + definitionsErr.Error()
		fmt.Fprintln(cmd.ErrOrStderr(), "discocat:", omission)
		figures = append(figures, viz.Text(omission))
	}
	lab.InstallCharts(cmd.Context(), cmd.ErrOrStderr())
	saveErr := viz.SavePage(output, "The papers' results beside ours", figures...)
	if saveErr == nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "discocat: wrote", output)
	}
	return errors.Join(report(cmd, comparisons, strings.Join(texts, "\n")), saveErr)
}
