package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/discocat-go/discocat/corpus"
)

func newTriplesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "triples INPUT...",
		Short: "List the subject-verb-object triples of a corpus",
		Long: `Triples prints subject, verb, object and count, separated by tabs, with the
commonest first. What it prints can be read back as a corpus.

` + inputHelp,
		Example: `  discocat triples book.txt | head
  discocat triples --relations full texts.counts > triples.tsv`,
		Args: cobra.MinimumNArgs(1),
	}
	rule := cmd.Flags().String("relations", "paper", "paper: a verb with its own noun subject and object; full: also passives, relative clauses, coordination, control and particle verbs")
	options := inputFlags(cmd)
	languageFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, inputs []string) error {
		relations := []corpus.Relation{corpus.Transitive}
		if *rule == "full" {
			relations = append(relations, corpus.Implied)
		} else if *rule != "paper" {
			return fmt.Errorf("--relations is paper or full, not %q", *rule)
		}
		o, err := options("")
		if err != nil {
			return err
		}
		counts, err := corpus.Count(cmd.Context(), inputs, o)
		if err != nil {
			return err
		}
		defer counts.Close()
		triples, err := counts.Triples(relations...)
		if err != nil {
			return err
		}
		if asJSON, _ := cmd.Flags().GetBool("json"); asJSON {
			return report(cmd, triples, "")
		}
		return corpus.WriteTriples(cmd.OutOrStdout(), triples)
	}
	return cmd
}
