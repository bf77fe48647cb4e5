package keep

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/klauspost/compress/zstd"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/corpus/english"
	"github.com/discocat-go/discocat/eval/wordnet"
	"github.com/discocat-go/discocat/internal/lab/cache"
	"github.com/discocat-go/discocat/internal/store"
	"github.com/discocat-go/discocat/notebooks/viz"
)

//go:embed sample.txt
var sample string

// Corpus returns the inputs that the notebooks build from: those given to
// "discocat lab --corpus", or else WordNet's glosses. Without WordNet it says so
// under the cell, as [viz.Need] would, and returns the [Sample].
func Corpus() ([]string, error) {
	if inputs := filepath.SplitList(os.Getenv(cache.CorpusVariable)); len(inputs) > 0 {
		return inputs, nil
	}
	folder, err := wordnet.Locate()
	if errors.Is(err, fs.ErrNotExist) {
		viz.Skip(fmt.Errorf("%w; a one-page sample stands in for its glosses", err))
		return Sample()
	} else if err != nil {
		return nil, err
	}
	path, err := job{name: "wordnet-glosses.txt", label: "Writing out WordNet's glosses", inputs: []string{folder},
		work: func(_ context.Context, path string, _ *viz.Progress) error {
			wn, err := wordnet.Open(folder)
			if err != nil {
				return err
			}
			return os.WriteFile(path, []byte(wn.Glosses()), 0o666)
		}}.result()
	return []string{path}, err
}

// Sample returns, as inputs, a page of plain sentences that comes with discocat.
func Sample() ([]string, error) {
	path, err := job{name: "sample.txt", label: "Writing out the sample",
		work: func(_ context.Context, path string, _ *viz.Progress) error {
			return os.WriteFile(path, []byte(sample), 0o666)
		}}.result()
	return []string{path}, err
}

// Counts is [corpus.Count], with the built-in English parser for raw text.
// The inputs are files and folders in any format that it reads.
func Counts(inputs ...string) (*corpus.Counts, error) {
	path, err := job{name: "counts", label: "Counting " + describe(inputs), inputs: inputs,
		work: func(ctx context.Context, path string, bar *viz.Progress) error {
			o := options(bar)
			o.WorkDir = corpus.WorkDirFor(path) // stopped work resumes from the files that it finished
			counts, err := corpus.Count(ctx, inputs, o)
			if err != nil {
				return err
			}
			return errors.Join(counts.Save(path), counts.Close())
		}}.result()
	if err != nil {
		return nil, err
	}
	return corpus.OpenCounts(path)
}

// Part returns a CoNLL-U file that holds every n-th sentence of the inputs.
// Raw text is parsed once, however many parts are taken.
func Part(n int, inputs ...string) (string, error) {
	if n < 1 {
		return "", fmt.Errorf("cannot take one sentence in %d", n)
	}
	parsed, err := job{name: "parsed.conllu.zst", label: "Parsing " + describe(inputs), inputs: inputs,
		work: func(ctx context.Context, path string, bar *viz.Progress) error {
			return store.WriteFile(path, func(w io.Writer) error {
				packed, _ := zstd.NewWriter(w) // only options can fail
				_, err := corpus.Convert(ctx, packed, inputs, options(bar))
				return cmp.Or(err, packed.Close())
			})
		}}.result()
	if err != nil {
		return "", err
	}
	return job{name: fmt.Sprintf("1-in-%d.conllu", n), label: fmt.Sprintf("Taking one sentence in %d", n), inputs: []string{parsed},
		work: func(ctx context.Context, path string, _ *viz.Progress) error {
			return store.WriteFile(path, func(w io.Writer) error { return copyPart(ctx, w, parsed, n) })
		}}.result()
}

// copyPart writes every n-th sentence of a CoNLL-U file.
func copyPart(ctx context.Context, w io.Writer, path string, n int) error {
	file, err := corpus.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	in, out := corpus.NewReader(file), corpus.NewWriter(w)
	for i := 0; err == nil; i++ {
		var s corpus.Sentence
		if s, err = in.Read(); err == nil && i%n == 0 {
			err = cmp.Or(out.Write(s), ctx.Err())
		}
	}
	if errors.Is(err, io.EOF) {
		return out.Flush()
	}
	return err
}

func options(bar *viz.Progress) corpus.Options {
	return corpus.Options{
		Parser: english.Default(),
		Notify: func(message string) { fmt.Fprintln(os.Stderr, message) },
		Progress: func(p corpus.Progress) {
			bar.Update(float64(p.Done)/float64(max(p.Total, 1)), filepath.Base(p.File))
		},
	}
}

func describe(inputs []string) string {
	if len(inputs) == 1 {
		return filepath.Base(inputs[0])
	}
	return fmt.Sprintf("%d inputs", len(inputs))
}
