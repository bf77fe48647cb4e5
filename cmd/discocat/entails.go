package main

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/density"
	"github.com/discocat-go/discocat/eval/wordnet"
)

func newEntailsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "entails A B",
		Short:   "Print how far one word, phrase or sentence entails another, from 0 to 1",
		Example: "  discocat entails poodle dog\n  discocat entails \"no animals sleep\" \"no cats sleep\"",
		Args:    cobra.ExactArgs(2),
	}
	open := modelFlag(cmd)
	name := cmd.Flags().String("composer", "default", "default, or one that composes the words' operators: product, fuzz, phaser")
	dimensions := cmd.Flags().Int("dimensions", 0, fmt.Sprintf("how many of the model's to use (default %d)", density.DefaultDimensions))
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		var composer density.Composer
		if *name != "default" {
			if composer, err = density.ComposerByName(*name); err != nil {
				return err
			}
		}
		m, err := open()
		if err != nil {
			return err
		}
		defer m.Close()
		space, errSpace := density.NewSpace(m, *dimensions)
		a, errA := m.Parse(args[0])
		b, errB := m.Parse(args[1])
		if err := cmp.Or(errSpace, errA, errB); err != nil {
			return err
		}
		verdict, err := space.JudgeWith(composer, a.Phrase, b.Phrase)
		if err != nil {
			return err
		}
		unknown := slices.Concat(a.Unknown, b.Unknown)
		if len(unknown) > 0 {
			cmd.PrintErrln("discocat: used only the spelling of unknown words:", strings.Join(unknown, ", "))
		}
		return report(cmd, struct {
			density.Verdict
			Unknown []string `json:"unknown,omitempty"`
		}{verdict, unknown}, fmt.Sprintf("%.4f\n", verdict.Score))
	}
	return cmd
}

func newHyponymsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hyponyms [INPUT...] -o MODEL",
		Short: "Give a model the hyponyms that entails needs",
		Long: `Write a copy of a model with hyponyms, in place of any that it has. They come from WordNet, from
a list, or from English text ("X such as Y", "Y is an X"), or from several of these.

` + inputHelp,
		Example: "  discocat hyponyms papers/ -m mine.model -o entails.model\n  discocat hyponyms --wordnet --list kinds.csv -o entails.model",
	}
	output, open := outputFlag(cmd, "the model file to write"), modelFlag(cmd)
	fromWordNet := cmd.Flags().Bool("wordnet", false, "take WordNet's")
	list := cmd.Flags().String("list", "", "take those of a file with the columns hyponym,hypernym")
	options := inputFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		o, err := options("")
		if err = cmp.Or(err, checkOutput(cmd, *output, modelKind, append([]string{*list}, args...)...)); err != nil {
			return err
		}
		base, err := open()
		if err != nil {
			return err
		}
		defer base.Close()
		var (
			names   []string
			sources []iter.Seq2[string, string]
		)
		if *fromWordNet {
			w, err := fetchingMissing(cmd, wordnet.Find)
			if err != nil {
				return err
			}
			names, sources = append(names, "WordNet "+w.Version), append(sources, w.Hyponyms())
		}
		if *list != "" {
			pairs, err := readHyponyms(*list, base)
			if err != nil {
				return err
			}
			names, sources = append(names, filepath.Base(*list)), append(sources, pairs.All())
		}
		if len(args) > 0 {
			pairs, err := density.Find(cmd.Context(), args, o)
			if err != nil {
				return err
			}
			names, sources = append(names, "patterns in the text"), append(sources, pairs.All())
		}
		if sources == nil {
			return errors.New("hyponyms needs a text, --list or --wordnet")
		}
		m, err := base.WithHyponyms(strings.Join(names, " and "), sources...)
		if err = cmp.Or(err, cmd.Context().Err()); err != nil {
			return err
		} else if err := m.Save(*output); err != nil {
			return err
		}
		return reportModel(cmd, *output, nil)
	}
	return cmd
}

func readHyponyms(path string, m *discocat.Model) (density.Pairs, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	pairs, err := density.ReadList(file, m)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return pairs, nil
}
