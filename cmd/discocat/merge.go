package main

import (
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/internal/files"
)

func newMergeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge COUNTS... -o COUNTS",
		Short: "Add up the counts of the parts of a corpus",
		Long: `Merge adds up counts files, or folders of them. The result gives the same model
as one count of all the text, whatever the parts and their order. Counts that
share an input, or whose text was parsed by different parsers, are refused.`,
		Example: `  discocat count news/ -o news.counts
  discocat count books/ -o books.counts
  discocat merge news.counts books.counts -o all.counts`,
		Args: cobra.MinimumNArgs(1),
	}
	output, options := outputFlag(cmd, "the counts file to write"), memoryFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, inputs []string) error {
		for _, input := range inputs { // every counts file in a folder is an input
			err := files.Walk(input, func(path string, _ fs.FileInfo) error { return checkOutput(cmd, *output, countsKind, path) })
			if err != nil {
				return err
			}
		}
		return saveCounts(cmd, inputs, *output, options, corpus.MergeFiles)
	}
	return cmd
}
