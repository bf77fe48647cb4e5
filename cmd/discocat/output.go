package main

import (
	"github.com/spf13/cobra"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/embedding"
	"github.com/discocat-go/discocat/internal/option"
	"github.com/discocat-go/discocat/internal/store"
)

// The kinds of file that commands write, and so may replace.
var (
	modelKind   = store.ArchiveKind("discocat model")
	countsKind  = store.ArchiveKind("discocat-counts")
	vectorsKind = store.Kind{Name: "a file of vectors", Holds: embedding.Holds}
	itemsKind   = store.TextKind("a table of items", `^.*\t(cos|entails|predicted)_`)
	reportKind  = store.TextKind("a report", `<title>The papers(&#39;|') results beside ours</title>`)
)

func outputFlag(cmd *cobra.Command, usage string) *string {
	output := cmd.Flags().StringP("output", "o", "", usage+"; - is standard output")
	_ = cmd.MarkFlagRequired("output") // fails only if there is no such flag
	forceFlag(cmd)
	return output
}

func forceFlag(cmd *cobra.Command) {
	cmd.Flags().Bool("force", false, "replace the output even if it is read-only or another kind of file")
}

// checkOutput refuses an output that would destroy another kind of file, one of
// inputs, or a file that a flag reads.
func checkOutput(cmd *cobra.Command, path string, kind store.Kind, inputs ...string) error {
	models, _ := cmd.Flags().GetStringArray("model") // not every command has it
	inputs = append(models, inputs...)
	for _, name := range []string{"stop-words", "phrases"} {
		if flag := cmd.Flag(name); flag != nil {
			inputs = append([]string{flag.Value.String()}, inputs...)
		}
	}
	force, _ := cmd.Flags().GetBool("force")
	return store.Output{Path: path, Kind: kind, Force: force}.Check(inputs...)
}

// leftOut is the part of a JSON summary that lists what was not counted.
type leftOut struct {
	LeftOut []corpus.Omission `json:"left_out,omitempty"`
}

// leftOutOf takes counts that may be nil.
func leftOutOf(counts *corpus.Counts) (o leftOut) {
	if counts != nil {
		o.LeftOut = counts.LeftOut()
	}
	for i, omission := range o.LeftOut {
		o.LeftOut[i].Reason = option.AsFlags(omission.Reason)
	}
	return o
}
