// Command discocat builds, queries and evaluates compositional models of meaning.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/internal/option"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second interrupt ends the process at once
	if err := newRootCommand().ExecuteContext(ctx); err != nil {
		if ctx.Err() != nil {
			fmt.Fprintln(os.Stderr, "discocat: interrupted")
			os.Exit(130)
		}
		fmt.Fprintln(os.Stderr, "discocat:", option.AsFlags(err.Error()))
		os.Exit(1)
	}
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "discocat",
		Short:         "Categorical compositional distributional semantics",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.PersistentFlags().Bool("json", false, "print the result as JSON")
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	group("Learn", newLabCommand())
	group("Ask a model", newCompareCommand(), newEntailsCommand(), newNeighboursCommand(), newSearchCommand(), newClassifyCommand(), newExplainCommand(), newInfoCommand())
	group("Make a model", newBuildCommand(), newTrainCommand(), newHyponymsCommand(), newCountCommand(), newMergeCommand(), newParseCommand(), newTriplesCommand(), newImportCommand(), newExportCommand())
	group("Evaluate", newEvalCommand(), newReproduceCommand(), newFetchCommand())
	return root
}

// version names the build, and the newest file formats that it reads.
func version() string {
	build := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok {
		build = cmp.Or(info.Main.Version, build) // from a clone, it has the commit's date and hash
	}
	return fmt.Sprintf("%s, %s, model format %d, counts format %d", build, runtime.Version(), discocat.FormatVersion, corpus.FormatVersion())
}

// report prints result as JSON if --json is set, and otherwise text.
func report(cmd *cobra.Command, result any, text string) error {
	if asJSON, _ := cmd.Flags().GetBool("json"); asJSON {
		encoder := json.NewEncoder(cmd.OutOrStdout())
		encoder.SetIndent("", "  ")
		return encoder.Encode(result)
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), text)
	return err
}
