package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/discocat-go/discocat/discocat"
)

func newCompareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "compare A B",
		Short:   "Print the similarity of two words, phrases or sentences",
		Example: `  discocat compare "dogs chase cats" "a hound that pursues a kitten"`,
		Args:    cobra.ExactArgs(2),
	}
	compose := phraseFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		m, meanings, err := compose(args...)
		if err != nil {
			return err
		}
		defer m.Close()
		similarity, err := discocat.Similarity(meanings[0], meanings[1])
		if err != nil {
			return err
		}
		a, b := meanings[0], meanings[1]
		return report(cmd, struct {
			Similarity float64  `json:"similarity"`
			Unknown    []string `json:"unknown,omitempty"`
			Ignored    []string `json:"ignored,omitempty"`
			Identity   []string `json:"identity,omitempty"`
		}{
			similarity, slices.Concat(a.Derivation().Unknown, b.Derivation().Unknown),
			slices.Concat(a.Ignored(), b.Ignored()), slices.Concat(a.Identity(), b.Identity()),
		}, fmt.Sprintf("%.4f\n", similarity))
	}
	return cmd
}
