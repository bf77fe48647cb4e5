package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/builtin"
)

const modelUsage = "a model file, builtin or builtin:paper"

// modelFlag adds -m, and returns the function that opens the model.
func modelFlag(cmd *cobra.Command) func() (*discocat.Model, error) {
	return modelFlagOr(cmd, "builtin")
}

func modelFlagOr(cmd *cobra.Command, otherwise string) func() (*discocat.Model, error) {
	names := cmd.Flags().StringArrayP("model", "m", []string{otherwise}, modelUsage)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if len(*names) > 1 {
			return fmt.Errorf("%s takes one model; to compare several, use eval", cmd.Name())
		}
		return nil
	}
	return func() (*discocat.Model, error) { return openModel((*names)[0]) }
}

func openModel(name string) (*discocat.Model, error) {
	switch {
	case name == "builtin" || name == "builtin:best":
		return builtin.Best()
	case name == "builtin:paper":
		return builtin.Paper()
	case strings.HasPrefix(name, "builtin:"):
		return nil, fmt.Errorf("unknown model %q; the built-in models are builtin and builtin:paper", name)
	}
	return discocat.Open(name)
}

// composerFlag adds --composer, and returns the function that finds it: nil for the default.
func composerFlag(cmd *cobra.Command) func() (discocat.Composer, error) {
	var names []string
	for _, c := range discocat.Composers() {
		names = append(names, c.Name())
	}
	name := cmd.Flags().String("composer", "default", "default, or one of "+strings.Join(names, ", "))
	return func() (discocat.Composer, error) {
		if *name == "default" {
			return nil, nil
		}
		return discocat.ComposerByName(*name)
	}
}

// phraseFlags adds -m and --composer, and returns the function that opens the model
// and composes texts in it.
func phraseFlags(cmd *cobra.Command) func(texts ...string) (*discocat.Model, []discocat.Meaning, error) {
	open, chosen := modelFlag(cmd), composerFlag(cmd)
	return func(texts ...string) (*discocat.Model, []discocat.Meaning, error) {
		composer, err := chosen()
		if err != nil {
			return nil, nil, err
		}
		m, err := open()
		if err != nil {
			return nil, nil, err
		}
		meanings, errs := m.ComposeAll(composer, texts)
		for i, meaning := range meanings {
			if errs[i] != nil {
				m.Close()
				return nil, nil, errs[i]
			}
			if note := omissions(meaning); note != "" {
				cmd.PrintErrf("discocat: in %q, %s\n", texts[i], note)
			}
		}
		return m, meanings, nil
	}
}

// omissions says which words the model lacks, and which others the composer ignored.
func omissions(meaning discocat.Meaning) string {
	var notes []string
	unknown, verb := meaning.Derivation().Unknown, "skipped"
	if len(unknown) > 0 {
		if !slices.Contains(meaning.Ignored(), unknown[0]) {
			verb = "used only the spelling of"
		}
		notes = append(notes, verb+" unknown words: "+strings.Join(unknown, ", "))
	}
	if others := slices.DeleteFunc(meaning.Ignored(), func(word string) bool { return slices.Contains(unknown, word) }); len(others) > 0 {
		notes = append(notes, meaning.Composer().Name()+" ignores "+strings.Join(others, ", "))
	}
	return strings.Join(notes, "; ")
}
