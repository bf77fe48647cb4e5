package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/internal/store"
)

func newBuildCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "build INPUT... -o MODEL",
		Short: "Build a model from a corpus or its counts",
		Long: "Build a model from a corpus or its counts. A setting that is not given comes from\n" +
			"the preset. An interrupted build leaves the old model whole, and resumes from the\n" +
			"inputs that it finished.\n\n" + inputHelp,
		Example: "  discocat build corpus/ -o mine.model\n  discocat build parsed.conllu.zst -o paper.model --preset paper --window 3",
		Args:    cobra.MinimumNArgs(1),
	}
	cmd.Flags().SortFlags = false
	output := outputFlag(cmd, "the model file to write")
	settings, options := settingsFlags(cmd, spaceFlags, tensorFlags), inputFlags(cmd)
	languageFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, inputs []string) error {
		s, err := settings()
		if err != nil {
			return err
		}
		if err := cmp.Or(s.Check(), checkOutput(cmd, *output, modelKind, inputs...)); err != nil {
			return err
		}
		o, err := options(*output)
		if err != nil {
			return err
		}
		counts, err := corpus.Count(cmd.Context(), inputs, o)
		if err != nil {
			return err
		}
		defer counts.Close()
		noteIdleStopWords(s.StopWords, counts, o.Notify)
		if err := discocat.BuildFile(cmd.Context(), *output, counts, withResources(cmd, s, *output, o)); err != nil {
			counts.KeepWork()
			return err
		}
		return reportModel(cmd, *output, counts)
	}
	return cmd
}

// reportModel describes the model just written, unless it went to a device or pipe.
func reportModel(cmd *cobra.Command, path string, counts *corpus.Counts) error {
	if store.IsStream(path) {
		return nil
	}
	m, err := discocat.Open(path)
	if err != nil {
		return err
	}
	defer m.Close()
	return report(cmd, struct {
		discocat.Info
		leftOut
	}{m.Info(), leftOutOf(counts)}, m.Info().String())
}
