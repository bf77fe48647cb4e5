// Bench times each feature of discocat beside the fastest peer, and prints a Markdown table.
//
//	micromamba create -p ./peers -f internal/bench/peers/environment.yml
//	DISCOCAT_DATA=... go run ./internal/bench -python peers/bin/python [NAME...]
//
// Both sides get the same input and every core, and the peer checks that its answers are
// ours. A time is the median of as many runs as fit in a second and a half, and at least one.
// Loading a peer's libraries and data is not timed, except in rows that say "whole process".
// The exit status is 1 if a benchmark fails; a missed target is only marked.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/discocat-go/discocat/eval"
	"github.com/discocat-go/discocat/internal/kernel"
)

type benchmark struct {
	name, about string
	run         func(*bench)
}

var benchmarks = []benchmark{
	{"parse", "raw text to parsed sentences, beside spaCy", (*bench).parse},
	{"conllu", "CoNLL-U to the paper model, beside zstd -dc", (*bench).conllu},
	{"text", "the raw text of -corpus to the paper model, beside parsing alone", (*bench).text},
	{"skipgram", "the counts of -corpus to the best model, beside gensim's skip-gram", (*bench).skipGram},
	{"count", "counting and weighting, beside NumPy and SciPy", atEachScale((*bench).count)},
	{"svd", "truncated SVD, beside scikit-learn", atEachScale((*bench).svd)},
	{"compose", "copy-object in the paper's space, beside NumPy", atEachScale((*bench).composePaper)},
	{"blend", "the default composer in the best space, beside NumPy", atEachScale((*bench).composeBest)},
	{"neighbours", "ten nearest words, beside gensim", atEachScale((*bench).neighbours)},
	{"open", "opening a model for one query, beside gensim", atEachScale((*bench).open)},
	{"sentence", "a typed sentence to its vector, beside spaCy's parse", (*bench).sentence},
	{"export", "lines of text to vectors on disk, beside spaCy's word vectors (needs peers/more.yml)", (*bench).exportLines},
	{"search", "a query over a million sentences, beside NumPy; and memory", (*bench).search},
	{"tensors", "training tensors from nothing, beside PyTorch (needs peers/more.yml)", (*bench).tensors},
	{"classifier", "text to a classifier, beside fastText (needs peers/more.yml)", (*bench).classifier},
	{"entail", "graded entailment of word pairs, beside NumPy", (*bench).entail},
	{"length", "time for each word of a long phrase, beside a short one", (*bench).length},
	{"table", "a results table with intervals, beside SciPy", (*bench).table},
	{"vectors", "reading and writing word vectors, beside gensim", (*bench).vectors},
	{"cell", "notebook cells, beside an empty one", (*bench).cell},
}

type options struct {
	python                              string
	corpus, counts, paperPath, bestPath string
	small                               bool
}

func main() {
	var o options
	flag.StringVar(&o.python, "python", "python3", "the Python of peers/environment.yml")
	flag.StringVar(&o.corpus, "corpus", "", "a file or folder of raw text (default corpus/simplewiki.txt.zst in DISCOCAT_DATA)")
	flag.StringVar(&o.counts, "counts", "", "the large input (default the counts of -corpus)")
	flag.StringVar(&o.paperPath, "paper", "", "the paper model of the large input, if it is built already")
	flag.StringVar(&o.bestPath, "best", "", "the best model of the large input, if it is built already")
	flag.BoolVar(&o.small, "small", false, "use only the small input, parsed/spacy-sample.conllu.zst, where a row has both")
	flag.Usage = usage
	flag.Parse()

	chosen := benchmarks
	if flag.NArg() > 0 {
		chosen = nil
	}
	for _, name := range flag.Args() {
		i := slices.IndexFunc(benchmarks, func(b benchmark) bool { return b.name == name })
		if i < 0 {
			fmt.Fprintf(os.Stderr, "bench: there is no benchmark %q\n", name)
			usage()
			os.Exit(2)
		}
		chosen = append(chosen, benchmarks[i])
	}
	if !run(o, chosen) {
		os.Exit(1)
	}
}

func usage() {
	fmt.Fprintln(os.Stderr, "usage: go run ./internal/bench [FLAG...] [NAME...]")
	for _, b := range benchmarks {
		fmt.Fprintf(os.Stderr, "  %-12s%s\n", b.name, b.about)
	}
	flag.PrintDefaults()
}

func run(o options, chosen []benchmark) (ok bool) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	var b *bench
	if !attempt("set-up", func() { b = newBench(ctx, o) }) {
		return false
	}
	defer os.RemoveAll(b.folder)

	fmt.Printf("%s/%s, %d cores, %s kernels, %s\n\n", runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0), kernel.Implementations()[0].Name, runtime.Version())
	fmt.Print(tableHead)
	ok = true
	for _, each := range chosen {
		ok = ctx.Err() == nil && attempt(each.name, func() { each.run(b) }) && ok
	}
	return ok
}

// A failure ends one benchmark, as FailNow ends a test.
type failure struct{ error }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func attempt(name string, work func()) (ok bool) {
	start := time.Now()
	defer func() {
		switch cause := recover().(type) {
		case nil:
			fmt.Fprintf(os.Stderr, "bench: %s took %.0f s\n", name, time.Since(start).Seconds())
		case failure:
			fmt.Fprintf(os.Stderr, "bench: %s failed: %v\n", name, cause)
		default:
			panic(cause)
		}
	}()
	work()
	return true
}

// data returns the path of a file in the data folder.
func data(name string) string { return filepath.Join(eval.DataDir(), filepath.FromSlash(name)) }
