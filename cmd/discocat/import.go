package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/embedding"
)

func newImportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import VECTORS [INPUT...] -o MODEL",
		Short: "Make a model from another tool's word vectors",
		Long: `Make a model from another tool's word vectors. With a corpus or its counts, verbs and
the other relational words are built over them. The vectors stay as they are unless a
flag says otherwise; their words are put in lower case.

VECTORS is word2vec text or binary, fastText .vec, GloVe, or an npy matrix with a list
of words. It may be in gzip, bzip2, zstd or zip; - is uncompressed standard input.

` + inputHelp,
		Example: `  discocat import glove.6B.zip --member glove.6B.300d.txt -o glove.model
  discocat import wiki.vec texts.counts -o wiki.model --max-words 200000 --relations full
  discocat import --verbs verbs.npy -m mine.model -o changed.model`,
		Args: cobra.MinimumNArgs(1),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	output := outputFlag(cmd, "the model file to write")
	var reading embedding.Options
	flags.StringVar(&reading.Member, "member", "", "the file to read from a zip that holds several")
	flags.StringVar(&reading.WordList, "words", "", "the words of an npy matrix; by default NAME.words.txt")
	flags.BoolVar(&reading.Matrices, "verbs", false, "VECTORS holds verbs' matrices, as export --verbs writes them, for a copy of the model -m")
	open := modelFlag(cmd)
	settings, options := settingsFlags(cmd, tensorFlags), inputFlags(cmd)
	languageFlag(cmd)
	preset := flags.Lookup("preset")
	preset.DefValue, preset.Usage = "paper", "where the tensors' settings start from: paper, or best, which changes the vectors"
	cobra.CheckErr(preset.Value.Set(preset.DefValue))

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := settings()
		if err != nil {
			return err
		}
		if reading.Matrices && len(args) > 1 || !reading.Matrices && flags.Changed("model") {
			return errors.New("--verbs takes a model with -m, and word vectors take a corpus")
		}
		wordList := cmp.Or(reading.WordList, embedding.WordListFor(args[0]))
		if err := cmp.Or(s.CheckImport(len(args) > 1), checkOutput(cmd, *output, modelKind, append([]string{wordList}, args...)...)); err != nil {
			return err
		}
		o, err := options(*output)
		if err != nil {
			return err
		}
		if s = withResources(cmd, s, *output, o); s.MemoryLimit == 0 {
			debug.SetMemoryLimit(math.MaxInt64) // the vectors are held whole
		}
		reading.MaxWords, reading.MemoryLimit = s.MaxWords, s.MemoryLimit/2
		reading.SkipBadLines, reading.Encoding = o.SkipBadLines, o.Encoding
		vectors, err := readVectors(cmd, args[0], reading)
		if err != nil {
			return err
		}
		if reading.Matrices {
			return importVerbs(cmd, open, vectors, *output)
		}
		var counts *corpus.Counts
		if len(args) > 1 {
			if counts, err = corpus.Count(cmd.Context(), args[1:], o); err != nil {
				return err
			}
			defer counts.Close()
		}
		if err := discocat.ImportFile(cmd.Context(), *output, vectors, counts, s); err != nil {
			if counts != nil {
				counts.KeepWork()
			}
			return err
		}
		return reportModel(cmd, *output, counts)
	}
	return cmd
}

func importVerbs(cmd *cobra.Command, open func() (*discocat.Model, error), verbs *embedding.Vectors, output string) error {
	base, err := open()
	if err != nil {
		return err
	}
	defer base.Close()
	m, err := base.WithVerbs(cmd.Context(), verbs.Words, verbs.Rows)
	if err == nil {
		err = m.Save(output)
	}
	if err != nil {
		return err
	}
	return reportModel(cmd, output, nil)
}

// readVectors reads vectors under a model's words, and says what it left out or changed.
func readVectors(cmd *cobra.Command, name string, o embedding.Options) (v *embedding.Vectors, err error) {
	if name == "-" {
		v, err = embedding.Read(cmd.Context(), cmd.InOrStdin(), o)
	} else {
		v, err = embedding.Open(cmd.Context(), name, o)
	}
	if err != nil {
		return nil, err
	}
	v = v.Normalised()
	printNotes(cmd, name, v.Notes)
	return v, nil
}

func printNotes(cmd *cobra.Command, file string, notes embedding.Notes) {
	for _, note := range notes {
		fmt.Fprintf(cmd.ErrOrStderr(), "discocat: %s: %v\n", file, note)
	}
}
