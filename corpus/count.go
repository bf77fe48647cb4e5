package corpus

import (
	"context"
	"errors"
	"slices"

	"github.com/discocat-go/discocat/corpus/internal/shard"
)

// ErrEmpty is the cause of the error about inputs that hold no words.
var ErrEmpty = errors.New("the corpus is empty")

// Count reads inputs on all cores and counts their words and relations. An input
// is a file, an archive, a folder, "-" for standard input, or a counts file. A text
// counts once: [Counts.LeftOut] lists its copies, and the files that are not text.
func Count(ctx context.Context, inputs []string, o Options) (*Counts, error) {
	return count(ctx, inputs, false, &o)
}

func count(ctx context.Context, inputs []string, onlyCounts bool, o *Options) (*Counts, error) {
	p, err := newPlan(ctx, inputs, onlyCounts, o)
	if err != nil {
		return nil, err
	}
	defer p.close()
	c, err := inWorkspace(o, func(w *shard.Workspace) (*shard.Shard, error) { return p.count(ctx, w) })
	if err == nil {
		c.leftOut = p.leftOut
	}
	return c, err
}

// inWorkspace hands a new workspace over to the counts that work makes in it or,
// if work fails, closes it and leaves its checkpoints.
func inWorkspace(o *Options, work func(*shard.Workspace) (*shard.Shard, error)) (c *Counts, _ error) {
	w, err := shard.OpenWorkspace(o.WorkDir, o.MemoryLimit)
	if err != nil {
		return nil, err
	}
	s, err := work(w)
	if err == nil {
		w.KeepOnly(s)
		if size := s.VocabularyBytes(); size > w.Memory.Limit/2 {
			o.notify("the memory limit may be exceeded: the vocabulary alone needs %d MB", size>>20)
		}
		c, err = load(s)
	}
	if err != nil {
		w.Keep = true
		w.Close()
		return nil, err
	}
	c.work = w
	return c, nil
}

func (p *plan) count(ctx context.Context, w *shard.Workspace) (*shard.Shard, error) {
	var shards []*shard.Shard
	for _, path := range p.Counts {
		s, err := w.Open(path)
		if err != nil {
			return nil, err
		}
		shards = append(shards, s)
	}
	register, err := shard.RegisterAll(shards)
	if err != nil {
		return nil, err
	}
	if err := p.chooseLanguage(register); err != nil {
		return nil, err
	}
	c := &counter{work: w, plan: p}
	if len(p.Texts) > 0 {
		if err := c.run(ctx); err != nil {
			return nil, err
		}
	}
	var fresh shard.Summary
	for _, s := range c.shards {
		fresh.Add(s.Meta.Summary)
	}
	if err := register.Admit("the text", fresh); err != nil {
		return nil, err
	}
	if shards = append(shards, c.shards...); !slices.ContainsFunc(shards, func(s *shard.Shard) bool { return s.Meta.Words > 0 }) {
		return nil, p.empty(fresh.Skipped)
	}
	p.options.noteGaps(fresh)
	if len(shards) == 1 {
		return shards[0], nil
	}
	return w.Merge(ctx, shards)
}

const needs = "parsed input needs universal or Penn tags, and the labels of UD or spaCy"

// noteGaps tells the user of parsed input that lacks some annotation.
func (o *Options) noteGaps(s shard.Summary) {
	if s.Unlemmatised > s.Words/100 {
		o.notify("%d of %d words have no lemma, and count as they are written", s.Unlemmatised, s.Words)
	}
	if s.Triples == 0 && s.Words > 5000 {
		o.notify("no verb has a subject and an object: %s", needs)
	}
}

// Merge adds up counts. The result is that of one [Count] of all their inputs,
// whatever the order. Counts that share an input, or whose settings differ, are
// refused. The parts stay open, and may be closed at once.
func Merge(ctx context.Context, parts []*Counts, o Options) (*Counts, error) {
	if len(parts) == 0 {
		return nil, errors.New("there are no counts to merge")
	}
	var shards []*shard.Shard
	for _, part := range parts {
		shards = append(shards, part.shard)
	}
	if _, err := shard.RegisterAll(shards); err != nil {
		return nil, err
	}
	return inWorkspace(&o, func(w *shard.Workspace) (*shard.Shard, error) { return w.Merge(ctx, shards) })
}

// MergeFiles is like [Merge] for counts files and folders of them, and needs
// less memory than opening them all.
func MergeFiles(ctx context.Context, paths []string, o Options) (*Counts, error) {
	return count(ctx, paths, true, &o)
}
