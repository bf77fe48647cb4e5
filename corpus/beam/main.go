// Command beam counts a corpus as an Apache Beam pipeline, with the same parser
// and counting code as "discocat count", and writes the same counts file.
//
//	go run . --runner=flink --endpoint=localhost:8099 --output=gs://bucket/all.counts 'gs://bucket/text/*.zst'
//
// Its arguments are files or patterns, in a file system that every worker
// reaches. Workers count batches of files into shards beside the output, and a
// tree of merges adds them up. Beam's own flags choose and set up the runner.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/runners"

	"github.com/discocat-go/discocat/internal/option"
)

func main() {
	var j job
	flag.StringVar(&j.output, "output", "", "the counts file to write")
	flag.BoolVar(&j.force, "force", false, "replace a local output even if it is read-only or not counts")
	flag.StringVar(&j.Format, "format", "auto", "conllu, text, jsonl, wiki, bnc, vertical, triples or table; auto tells it from each file")
	flag.StringVar(&j.TextField, "text-field", "text", "the field of JSON Lines, or the column of a table, that holds the text")
	flag.StringVar(&j.Language, "language", "", "the language of parsed input, such as de; by default English or not is told from each batch")
	flag.BoolVar(&j.SkipBadLines, "skip-bad-lines", false, "leave out malformed lines, and count them")
	flag.Int64Var(&j.MemoryMB, "memory-mb", 2048, "the memory limit of each task")
	flag.Int64Var(&j.batchBytes, "batch-bytes", 32<<20, "how much of small files one task counts")
	flag.Parse()
	beam.Init() // a worker does not return from here
	j.patterns, j.FanIn = flag.Args(), 32

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := errors.New("name a runner with --runner (prism, which runs here, listens on every network interface)")
	if *runners.Runner != "" {
		err = j.run(ctx)
	}
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "beam:", option.AsFlags(err.Error()))
		os.Exit(1)
	}
}
