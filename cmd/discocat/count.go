package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/internal/store"
)

func newCountCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "count INPUT... -o COUNTS",
		Short: "Count a corpus, or a part of one, for building models from",
		Long: `Count parses a corpus and saves its words and relations. "discocat build" makes
any model from that file without parsing again, and "discocat merge" adds up the
counts of parts. If it is interrupted, the same command resumes.

` + inputHelp,
		Example: `  discocat count texts/ -o texts.counts
  discocat build texts.counts -o texts.model`,
		Args: cobra.MinimumNArgs(1),
	}
	output, options := outputFlag(cmd, "the counts file to write"), inputFlags(cmd)
	languageFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, inputs []string) error {
		return saveCounts(cmd, inputs, *output, options, corpus.Count)
	}
	return cmd
}

type countFunc func(context.Context, []string, corpus.Options) (*corpus.Counts, error)

func saveCounts(cmd *cobra.Command, inputs []string, output string, options func(string) (corpus.Options, error), count countFunc) error {
	if err := checkOutput(cmd, output, countsKind, inputs...); err != nil {
		return err
	}
	o, err := options(output)
	if err != nil {
		return err
	}
	counts, err := count(cmd.Context(), inputs, o)
	if err != nil {
		return err
	}
	defer counts.Close()
	if err := counts.Save(output); err != nil {
		counts.KeepWork()
		return err
	}
	if store.IsStream(output) {
		return nil
	}
	s := counts.Summary()
	text := fmt.Sprintf("%s: %d sentences, %d words, %d lemmas, %d triples", output, s.Sentences, s.Words, s.Lemmas, s.Triples)
	if s.Language != corpus.English {
		text += "; not English (" + s.Language + ")"
	}
	if s.Skipped > 0 {
		text += fmt.Sprintf("; %d bad lines skipped", s.Skipped)
	}
	return report(cmd, struct {
		corpus.Summary
		leftOut
	}{s, leftOutOf(counts)}, text+"\n")
}
