package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/embedding"
	"github.com/discocat-go/discocat/discocat/sentences"
	"github.com/discocat-go/discocat/internal/store"
)

func newExportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export -o FILE",
		Short: "Write word vectors, phrase vectors or verb matrices for other tools",
		Long: `Write a model's word vectors, the vectors of some phrases, or the matrices of some verbs.

The file's ending gives the format: .txt (word2vec), .bin (word2vec binary), .vec
(fastText), .glove or .npy, perhaps followed by .gz, .zst or .zip. Matrices need npy.
The rows of NAME.npy are listed in NAME.words.txt.`,
		Example: `  discocat export -m mine.model -o mine.bin
  discocat export --phrases phrases.txt -o phrases.npy
  discocat export --verbs chase,eat -o verbs.npy`,
		Args: cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	output := outputFlag(cmd, "the file to write")
	open := modelFlag(cmd)
	given := flags.String("format", "", "word2vec, word2vec-binary, fasttext, glove or npy, whatever the ending")
	maxWords := flags.Uint("max-words", 0, "write only this many of the commonest words; 0 for all")
	verbs := flags.StringSlice("verbs", nil, "write the matrices of these verbs")
	phrases := flags.String("phrases", "", "write the meanings of this file's lines, or of its sentences if it is CoNLL-U; - is standard input")
	composer := composerFlag(cmd)
	skip := flags.Bool("skip-uncovered", false, "leave out the phrases that the model cannot compose, which otherwise get zeros")
	cmd.MarkFlagsMutuallyExclusive("max-words", "verbs", "phrases")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		c, errComposer := composer()
		format, err := embedding.FormatFor(*output, embedding.Format(*given))
		if err := cmp.Or(errComposer, err, checkExport(cmd, *output, format)); err != nil {
			return err
		}
		m, err := open()
		if err != nil {
			return err
		}
		defer m.Close()
		var (
			stream embedding.Stream
			shape  []int
			notes  embedding.Notes
		)
		switch {
		case flags.Changed("phrases"):
			o := lineOptions(cmd, c)
			shape, notes, err = sentences.Export(cmd.Context(), m, []string{*phrases}, o, *skip).Save(cmd.Context(), *output, format)
			printNotices(cmd, o.Summary.Notices(map[bool]string{false: "have rows of zeros (--skip-uncovered leaves them out)", true: "were left out"}[*skip]))
		case flags.Changed("composer"):
			err = errors.New("--composer needs --phrases")
		case flags.Changed("verbs"):
			stream, err = exportVerbs(cmd, m, *verbs)
		default:
			stream = m.ExportWords(int(*maxWords))
		}
		if err == nil && shape == nil {
			shape = append([]int{len(stream.Words)}, stream.Shape...)
			notes, err = stream.Save(cmd.Context(), *output, format)
		}
		if err != nil {
			return err
		}
		printNotes(cmd, *output, notes)
		if store.IsStream(*output) {
			return nil // a report would run into the vectors in a pipe
		}
		return report(cmd, map[string]any{"format": format, "shape": shape}, fmt.Sprintf("%s: %s of shape %v\n", *output, format, shape))
	}
	return cmd
}

// checkExport checks the output, and the list of words that goes beside an npy file.
func checkExport(cmd *cobra.Command, output string, format embedding.Format) error {
	if err := checkOutput(cmd, output, vectorsKind); err != nil || format != embedding.NPY || strings.EqualFold(filepath.Ext(output), ".zip") {
		return err
	}
	if store.IsStream(output) {
		return errors.New("npy needs a file, with its list of words beside it")
	}
	list := store.Kind{Name: "the list of words of " + output, Holds: func(string) bool { return embedding.Holds(output) }}
	return checkOutput(cmd, embedding.WordListFor(output), list)
}

func exportVerbs(cmd *cobra.Command, m *discocat.Model, verbs []string) (embedding.Stream, error) {
	for _, verb := range verbs {
		if matrix, err := m.Verb(verb); err == nil && matrix.Borrowed() {
			usage, _ := m.Usage(m.Lemma(verb, "VERB"))
			cmd.PrintErrf("discocat: %q has no matrix of its own, and gets that of similar verbs: it is a verb in %d of its %d uses\n", verb, usage.Verb, usage.Total)
		}
	}
	return m.ExportVerbs(verbs...)
}
