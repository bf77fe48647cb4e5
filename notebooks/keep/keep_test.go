package keep

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/tape"
	"github.com/discocat-go/discocat/discocat/train"
	"github.com/discocat-go/discocat/internal/lab/cache"
	"github.com/discocat-go/discocat/notebooks/viz"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
		t.Fatal(err)
	}
	return path
}

// isolate gives a test an empty cache and a stand-in for the library's source, whose folder it returns.
func isolate(t *testing.T) string {
	for _, variable := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData", cache.SourceVariable} {
		t.Setenv(variable, t.TempDir())
	}
	for _, path := range must(codePaths()) {
		write(t, filepath.Join(path, "code.go"), "package code")
	}
	return os.Getenv(cache.SourceVariable)
}

// counted returns a job that counts its runs.
func counted(runs *atomic.Int32, inputs ...string) job {
	return job{name: "result", inputs: inputs, work: func(_ context.Context, path string, _ *viz.Progress) error {
		runs.Add(1)
		return os.WriteFile(path, nil, 0o666)
	}}
}

func TestWorkIsRedoneExactlyWhenSomethingChanges(t *testing.T) {
	source, folder := isolate(t), t.TempDir()
	input := write(t, filepath.Join(folder, "a.txt"), "one")
	time.Sleep(settled) // so that the input's hash is remembered
	var runs atomic.Int32
	j := counted(&runs, folder)
	for _, step := range []struct {
		name   string
		change func()
		redone int32
	}{
		{"the first time", func() {}, 1},
		{"nothing", func() {}, 0},
		{"the same size and time", func() {
			was := must(os.Stat(input)).ModTime()
			if err := os.Chtimes(write(t, input, "two"), was, was); err != nil || runtime.GOOS == "windows" {
				touch(input)
			}
		}, 1},
		{"the same content, saved again", func() { write(t, input, "two") }, 0},
		{"a new file", func() { write(t, filepath.Join(folder, "sub", "b.txt"), "") }, 1},
		{"the settings", func() { j.settings = discocat.Paper() }, 1},
		{"the library", func() { write(t, filepath.Join(source, "corpus", "code.go"), "package new") }, 1},
	} {
		step.change()
		must(j.result())
		if got := runs.Swap(0); got != step.redone {
			t.Errorf("after %s the work ran %d times, want %d", step.name, got, step.redone)
		}
	}
}

func TestNotebooksShareWork(t *testing.T) {
	isolate(t)
	var runs atomic.Int32
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() { must(counted(&runs).result()) })
	}
	group.Wait()
	if runs.Load() != 1 {
		t.Errorf("the work ran %d times", runs.Load())
	}
}

func TestUnfinishedWorkIsNotKept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot interrupt itself")
	}
	for want, disturb := range map[string]func(ctx context.Context, input string) error{
		ErrStopped.Error(): func(ctx context.Context, _ string) error {
			err := must(os.FindProcess(os.Getpid())).Signal(os.Interrupt)
			<-ctx.Done()
			return errors.Join(err, ctx.Err())
		},
		"changed during": func(_ context.Context, input string) error { return os.WriteFile(input, []byte("other"), 0o666) },
	} {
		isolate(t)
		input := write(t, filepath.Join(t.TempDir(), "a.txt"), "one")
		_, err := job{name: "result", inputs: []string{input}, work: func(ctx context.Context, path string, _ *viz.Progress) error {
			write(t, path, "half")
			return disturb(ctx, input)
		}}.result()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		var runs atomic.Int32
		if must(counted(&runs, write(t, input, "one")).result()); runs.Load() != 1 {
			t.Errorf("after %q the half result was kept", want)
		}
	}
}

func TestUnusedResultsAreRemoved(t *testing.T) {
	isolate(t)
	var runs atomic.Int32
	old := must(counted(&runs).result())
	if err := os.Chtimes(filepath.Dir(old), time.Time{}, time.Now().Add(-2*unusedLimit)); err != nil {
		t.Fatal(err)
	}
	must(counted(&runs, write(t, filepath.Join(t.TempDir(), "a"), "")).result())
	if _, err := os.Stat(old); err == nil {
		t.Error("the old result is still there")
	}
}

func TestAMistypedInputIsNotAMissingDataset(t *testing.T) {
	isolate(t)
	if _, err := Counts("no-such-corpus"); err == nil || errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "no-such-corpus") {
		t.Errorf("got %v", err)
	}
}

func TestFromTheSampleToModelsOfItsParts(t *testing.T) {
	isolate(t)
	t.Setenv(cache.CorpusVariable, "")
	t.Setenv("WNSEARCHDIR", t.TempDir())
	inputs := must(Corpus())
	whole := must(Model(discocat.Paper(), inputs...))
	defer whole.Close()
	if _, err := whole.Compare("dogs chase cats", "ship"); err != nil {
		t.Error(err)
	}

	all := must(Part(1, inputs...))
	sentences := must(corpus.ReadFile(all))
	third := must(corpus.ReadFile(must(Part(3, filepath.Dir(all))))) // a folder that is parsed already
	if int64(len(sentences)) != whole.Info().Sentences || len(third) != (len(sentences)+2)/3 || third[1].Text() != sentences[3].Text() {
		t.Errorf("%d sentences were counted, %d are in the whole and %d in a third", whole.Info().Sentences, len(sentences), len(third))
	}
}

func TestPartTakesRawTextBesideCoNLLU(t *testing.T) {
	isolate(t)
	folder := t.TempDir()
	write(t, filepath.Join(folder, "a.txt"), "Owls hunt mice. Bees make honey.")
	write(t, filepath.Join(folder, "b.conllu"), "1\tRun\tgold\tVERB\t_\t_\t0\troot\t_\t_\n")
	got := must(corpus.ReadFile(must(Part(1, folder))))
	if len(got) != 3 || got[1].Text() != "Bees make honey." || got[2][0].Lemma != "gold" {
		t.Errorf("got %v", got)
	}
}

func TestATrainingRunIsKeptUnlessItHasAFunction(t *testing.T) {
	isolate(t)
	m := must(discocat.Define(discocat.Definition{Words: map[string]discocat.Vector{"dog": {1, 0}, "cat": {1, 1}}}))
	task := must(train.Labelled("pets", []string{"dog", "cat"}, []string{"barks", "purrs"}))
	own := task
	own.Loss.Of = func(b *train.Batch) tape.Scalar { return train.Labels.Of(b) }
	swapped := must(train.Labelled("pets", []string{"dog", "cat"}, []string{"purrs", "barks"}))
	for i, run := range []struct {
		task  train.Task
		seed  uint64
		files int
	}{{task, 0, 1}, {task, 0, 1}, {task, 1, 2}, {swapped, 0, 3}, {own, 0, 3}} {
		trained := must(Trained(m, train.Options{Schedule: train.Schedule{Seed: run.seed}}, run.task))
		defer trained.Close()
		label := must(must(train.NewClassifier(trained, nil)).Classify("dog")).Label
		if kept := must(filepath.Glob(filepath.Join(must(cache.Path("kept")), "*", "trained"))); len(kept) != run.files || label != run.task.Examples[0].Label {
			t.Errorf("after run %d the dog %s, and the cache has %v", i+1, label, kept)
		}
	}
}
