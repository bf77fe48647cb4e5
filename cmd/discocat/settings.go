package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/internal/sheet"
)

// A flagGroup binds flags to settings, whose values become the flags' defaults.
type flagGroup func(f *pflag.FlagSet, s *discocat.Settings)

func spaceFlags(f *pflag.FlagSet, s *discocat.Settings) {
	f.IntVar(&s.MinCount, "min-count", s.MinCount, "leave out rarer words")
	f.IntVar(&s.Basis, "basis", s.Basis, "the number of context words")
	f.IntVar(&s.Window, "window", s.Window, "words on each side of a target")
	f.Var(&wordFile{words: &s.StopWords}, "stop-words", "a file of words to leave out of the basis")
	f.IntVar(&s.Dependencies, "dependencies", s.Dependencies, "the number of dependency contexts")
	f.StringVar((*string)(&s.Weighting), "weighting", string(s.Weighting), "ratio, ppmi, raw or log")
	f.Float64Var(&s.Smoothing, "smoothing", s.Smoothing, "PPMI's exponent on context counts")
	f.Float64Var(&s.Shift, "shift", s.Shift, "subtract the logarithm of this from PMI")
	f.StringVar((*string)(&s.Reduction), "reduction", string(s.Reduction), "none, svd or nmf")
	f.IntVar(&s.Dimensions, "dimensions", s.Dimensions, "dimensions after the reduction; 0 chooses by the corpus's size")
	f.Float64Var(&s.Power, "power", s.Power, "the exponent on singular values")
}

func tensorFlags(f *pflag.FlagSet, s *discocat.Settings) {
	f.IntVar(&s.MaxWords, "max-words", s.MaxWords, "keep only this many words; 0 for all")
	f.BoolVar(&s.Normalise, "normalise", s.Normalise, "scale word vectors to unit length")
	f.StringVar((*string)(&s.Relations), "relations", string(s.Relations), "which triples count: paper or full")
	f.StringVar((*string)(&s.PairWeight), "pair-weight", string(s.PairWeight), "the weight of arguments in a sum: count or log")
	f.IntVar(&s.MinPairCount, "min-pair-count", s.MinPairCount, "leave out rarer tuples, except the triples of a summed verb")
	f.StringVar((*string)(&s.Tensors), "tensors", string(s.Tensors), "how verb matrices are made: sum, ridge or learned")
	f.Float64Var(&s.Penalty, "penalty", s.Penalty, "ridge regression's penalty")
	f.IntVar(&s.Learning.Dimensions, "learned-dimensions", s.Learning.Dimensions, "the side of a learned matrix")
	f.IntVar(&s.Learning.Epochs, "epochs", s.Learning.Epochs, "passes of learning")
	f.Float64Var(&s.Learning.Rate, "rate", s.Learning.Rate, "the learning rate")
	f.IntVar(&s.MaxMatrices, "max-matrices", s.MaxMatrices, "fit matrices to only this many verbs; 0 for all")
	f.IntVar(&s.BackOff, "back-off", s.BackOff, "a rare verb borrows from similar ones that have this many triples")
	f.IntVar(&s.Precision, "precision", s.Precision, "round vectors and matrices to this many bits below their typical value")
	f.Uint64Var(&s.Seed, "seed", s.Seed, "the seed of random choices")
}

// settingsFlags adds --preset and the groups' flags. The function that it returns
// gives the preset with the flags that were set laid over it.
func settingsFlags(cmd *cobra.Command, groups ...flagGroup) func() (discocat.Settings, error) {
	preset := cmd.Flags().String("preset", "best", "best, or paper for the published model")
	var given discocat.Settings
	for _, bind := range groups {
		bind(cmd.Flags(), &given)
	}
	return func() (discocat.Settings, error) {
		s, err := discocat.Preset(*preset)
		overlay := pflag.NewFlagSet("", pflag.ContinueOnError)
		for _, bind := range groups {
			bind(overlay, &s)
		}
		cmd.Flags().Visit(func(f *pflag.Flag) {
			if _, isFile := f.Value.(*wordFile); !isFile && err == nil && overlay.Lookup(f.Name) != nil {
				err = overlay.Set(f.Name, f.Value.String())
			}
		})
		s.StopWords = given.StopWords
		if err == nil {
			err = refuseIdle(cmd.Flags(), s)
		}
		return s, err
	}
}

// refuseIdle reports a flag that would do nothing.
func refuseIdle(given *pflag.FlagSet, s discocat.Settings) error {
	for _, idle := range s.Idle() {
		if name := strings.ReplaceAll(idle.Name, " ", "-"); given.Changed(name) {
			return fmt.Errorf("--%s has no effect when --%s is %s: add --%[2]s %[4]s, or leave it out", name, idle.Choice, idle.Value, strings.Join(idle.Needs, " or "))
		}
	}
	return nil
}

// wordFile is a flag that names a file of words. White space, commas and semicolons
// separate them, quotes may surround them, and a # or | that starts a word starts a comment.
type wordFile struct {
	path  string
	words *[]string
}

func (w *wordFile) String() string { return w.path }
func (w *wordFile) Type() string   { return "file" }

func (w *wordFile) Set(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	lines, err := sheet.Lines(file)
	w.path, *w.words = path, nil
	for _, line := range lines {
		for _, word := range strings.Fields(strings.NewReplacer(",", " ", ";", " ").Replace(line)) {
			if word[0] == '#' || word[0] == '|' {
				break
			}
			if word = unquote(strings.Trim(word, "[]")); word != "" {
				*w.words = append(*w.words, word)
			}
		}
	}
	return err
}

// unquote keeps the apostrophe of a word such as 's.
func unquote(word string) string {
	if len(word) > 2 && word[0] == '\'' && word[len(word)-1] == '\'' {
		return word[1 : len(word)-1]
	}
	return strings.Trim(word, `"“”`)
}

// noteIdleStopWords names the stop words that are no word of the corpus.
func noteIdleStopWords(words []string, counts *corpus.Counts, notify func(string)) {
	idle := slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		_, ok := counts.ID(corpus.Normalise(word))
		return ok
	})
	if len(idle) > 0 {
		notify(fmt.Sprintf("%d stop words match no lemma of the corpus: %s", len(idle), strings.Join(idle, " ")))
	}
}

// withResources gives a build the language, the memory limit, a folder beside its output, and a
// line of progress on a terminal.
func withResources(cmd *cobra.Command, s discocat.Settings, output string, o corpus.Options) discocat.Settings {
	if s.Language = o.Language; cmd.Flags().Changed("memory") {
		s.MemoryLimit = o.MemoryLimit
	}
	if o.WorkDir != "" {
		s.WorkDir = filepath.Dir(output)
	}
	if to := cmd.ErrOrStderr(); isTerminal(to) {
		s.Progress = func(stage string, done, total int) {
			if fmt.Fprint(to, clearLine); done < total {
				fmt.Fprintf(to, "%s %d%%", stage, 100*done/total)
			}
		}
	}
	return s
}

const clearLine = "\r\x1b[K"
