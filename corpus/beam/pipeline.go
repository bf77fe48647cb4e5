package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/log"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/options/jobopts"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/register"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/x/beamx"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/corpus/english"
)

func init() {
	register.DoFn3x1[context.Context, batch, func(int, string), error](&countFn{})
	register.DoFn4x1[context.Context, int, func(*string) bool, func(int, string), error](&mergeFn{})
	register.DoFn3x1[context.Context, []byte, func(*string) bool, error](&saveFn{})
	register.Emitter2[int, string]()
	register.Iter1[string]()
}

// A job is one run of the pipeline.
type job struct {
	Settings
	patterns   []string
	output     string
	force      bool
	batchBytes int64
}

// Settings are what each task is told. Beam serialises them as JSON.
type Settings struct {
	Format       string
	TextField    string
	Language     string
	SkipBadLines bool
	MemoryMB     int64
	Scratch      string // the start of the name of each shard
	FanIn        int    // shards in one merge
}

// A batch is the files of one task.
type batch struct {
	Number int
	Files  []string
}

func (j job) run(ctx context.Context) error {
	if j.output == "" || len(j.patterns) == 0 {
		return errors.New("give --output and the files to count")
	}
	if _, err := corpus.ParseFormat(j.Format); err != nil {
		return err
	}
	if _, err := corpus.ParseLanguage(j.Language); err != nil {
		return err
	}
	batches, err := j.batches(ctx)
	if err != nil {
		return err
	}
	j.Scratch = scratchBeside(j.output)

	p, s := beam.NewPipelineWithRoot()
	shards := beam.ParDo(s.Scope("Count"), &countFn{j.Settings}, beam.Reshuffle(s, beam.CreateList(s, batches)))
	for n := len(batches); n > j.FanIn; n = (n + j.FanIn - 1) / j.FanIn {
		round := s.Scope("Merge")
		shards = beam.ParDo(round, &mergeFn{j.Settings}, beam.GroupByKey(round, shards))
	}
	beam.ParDo0(s.Scope("Save"), &saveFn{j.Settings, j.output}, beam.Impulse(s), beam.SideInput{Input: beam.DropKey(s, shards)})

	// A task may be run again, so none removes the shards that it reads.
	if err = beamx.Run(ctx, p); *jobopts.Async {
		return err
	}
	return errors.Join(err, removeAll(context.WithoutCancel(ctx), j.Scratch))
}

// countFn counts a batch, and emits its shard under the number of a merge.
type countFn struct{ Settings }

func (fn *countFn) ProcessElement(ctx context.Context, b batch, emit func(int, string)) error {
	shard := fn.Scratch + rand.Text()
	err := fn.apply(ctx, corpus.Count, b.Files, shard)
	if errors.Is(err, corpus.ErrEmpty) {
		log.Warnf(ctx, "no words were counted in %v", b.Files)
		return nil
	}
	if err == nil {
		emit(b.Number/fn.FanIn, shard)
	}
	return err
}

// mergeFn adds up some shards, and emits the sum under the number of the next merge.
type mergeFn struct{ Settings }

func (fn *mergeFn) ProcessElement(ctx context.Context, number int, next func(*string) bool, emit func(int, string)) error {
	shard := fn.Scratch + rand.Text()
	err := fn.apply(ctx, corpus.MergeFiles, collect(next), shard)
	if err == nil {
		emit(number/fn.FanIn, shard)
	}
	return err
}

// saveFn adds up the last shards.
type saveFn struct {
	Settings
	Output string
}

func (fn *saveFn) ProcessElement(ctx context.Context, _ []byte, next func(*string) bool) error {
	shards := collect(next)
	if len(shards) == 0 {
		return fmt.Errorf("%w: no input holds any words that can be counted", corpus.ErrEmpty)
	}
	return fn.apply(ctx, corpus.MergeFiles, shards, fn.Output)
}

func collect(next func(*string) bool) (all []string) {
	for path := ""; next(&path); {
		all = append(all, path)
	}
	slices.Sort(all)
	return all
}

type countFunc func(context.Context, []string, corpus.Options) (*corpus.Counts, error)

// apply copies files to this worker, counts them and saves the result.
func (s Settings) apply(ctx context.Context, count countFunc, files []string, output string) error {
	format, err := corpus.ParseFormat(s.Format)
	if err != nil {
		return err
	}
	local, err := download(ctx, files)
	defer local.remove()
	if err != nil {
		return err
	}
	counts, err := count(ctx, local.folders, corpus.Options{
		Parser: english.Default(), Format: format, TextField: s.TextField, Language: s.Language, SkipBadLines: s.SkipBadLines, MemoryLimit: s.MemoryMB << 20,
		Notify: func(message string) { log.Warn(ctx, local.rename(message)) },
	})
	if errors.Is(err, corpus.ErrEmpty) {
		return err
	} else if err != nil {
		return errors.New(local.rename(err.Error()))
	}
	defer counts.Close()
	return upload(ctx, counts, output)
}
