package corpus

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/discocat-go/discocat/internal/store"
)

// ErrEmpty is the cause of the error about inputs that hold no words.
var ErrEmpty = errors.New("the corpus is empty")

// checkpointAfter is the least work that is worth a checkpoint.
var checkpointAfter = 2 * time.Second

// Count reads inputs on all cores and counts their words and relations. An input
// is a file, an archive, a folder, "-" for standard input, or a counts file.
func Count(ctx context.Context, inputs []string, o Options) (*Counts, error) {
	found, err := findInputs(inputs, &o, false)
	if err != nil {
		return nil, err
	}
	return countInputs(ctx, found, &o)
}

func countInputs(ctx context.Context, found *inputSet, o *Options) (*Counts, error) {
	work, err := openWorkspace(*o)
	if err != nil {
		return nil, err
	}
	s, err := work.count(ctx, found, o)
	return work.finish(s, err, o)
}

func (w *workspace) count(ctx context.Context, found *inputSet, o *Options) (*shard, error) {
	var shards []*shard
	for _, path := range found.counts {
		s, err := openShard(path)
		if err != nil {
			return nil, err
		}
		shards, w.shards = append(shards, s), append(w.shards, s)
	}
	register, err := registerShards(shards)
	if err != nil {
		return nil, err
	}
	c := &counter{work: w, options: o}
	if len(found.texts) > 0 {
		if err := c.run(ctx, found.texts); err != nil {
			return nil, err
		}
	}
	var fresh Summary
	for _, s := range c.shards {
		fresh.add(s.meta.Summary)
	}
	if err := register.admit("the text", fresh); err != nil {
		return nil, err
	}
	if shards = append(shards, c.shards...); !slices.ContainsFunc(shards, func(s *shard) bool { return s.meta.Words > 0 }) {
		return nil, c.empty(fresh)
	}
	o.noteGaps(fresh)
	if len(shards) == 1 {
		return shards[0], nil
	}
	return w.merge(ctx, shards)
}

// noteGaps tells the user of parsed input that lacks some annotation.
func (o *Options) noteGaps(s Summary) {
	if s.Unlemmatised > s.Words/100 {
		o.notify("%d of %d words have no lemma, and count as they are written", s.Unlemmatised, s.Words)
	}
	if s.Triples == 0 && s.Words > 5000 {
		o.notify("no verb has a subject and an object: parsed input needs universal tags (NOUN, VERB) and the labels of UD or spaCy")
	}
}

// A counter turns text into shards. It writes one when its memory is full, and
// at the end of an input that is worth a checkpoint.
type counter struct {
	work    *workspace
	options *Options
	reading *reading
	shards  []*shard

	committed    int               // how many shards are in checkpoints
	finished     map[string]string // the inputs since then, as in a checkpoint
	unrepeatable bool              // one of them cannot be read again
	committedAt  time.Time
}

// A stop is why a counter pauses.
type stop int

const (
	running stop = iota
	memoryFull
	checkpointDue
	inputsEnded
)

func (c *counter) run(ctx context.Context, inputs []*input) error {
	var remaining []*input
	c.shards, remaining = c.work.resume(ctx, c.settings(), inputs, c.reusable)
	if resumed := len(inputs) - len(remaining); resumed > 0 {
		c.options.notify("resuming: %d of %d inputs were counted already", resumed, len(inputs))
	}
	c.committed, c.finished = len(c.shards), map[string]string{}
	c.committedAt = time.Now()
	c.reading = startReading(ctx, inputs, remaining, c.options, c.work.memory)
	defer c.reading.close()
	for {
		p := newPile(c.work.memory.workers)
		why, err := c.fill(ctx, p)
		if err == nil && len(p.batches) > 0 {
			var s *shard
			if s, err = c.work.write(func(w *store.Writer) (Summary, error) { return p.put(ctx, w) }); err == nil {
				c.shards = append(c.shards, s)
			}
		}
		if err == nil && why == checkpointDue {
			err = c.commit()
		}
		if err != nil || why == inputsEnded {
			return err
		}
	}
}

// fill counts blocks into p until there is a reason to stop.
func (c *counter) fill(ctx context.Context, p *pile) (stop, error) {
	type result struct {
		job
		batch
		worker int
	}
	var why stop // belongs to next until the loop has ended
	var held atomic.Int64
	next := func(ctx context.Context) (j job, ok bool) {
		if why == running && held.Load() > int64(c.work.memory.pile) {
			why = memoryFull
		}
		if why != running {
			return j, false
		}
		if j, ok = c.reading.next(ctx); !ok {
			why = inputsEnded
		} else if j.source != nil && c.worthCheckpoint() {
			why = checkpointDue
		}
		return j, ok
	}
	decoders := make([]decoder, len(p.tallies))
	count := func(worker int, j job) result {
		t := p.tallies[worker]
		before := t.words.bytes()
		r := result{c.reading.decode(&decoders[worker], j, t), t.take(), worker}
		held.Add(int64(r.bytes() + t.words.bytes() - before))
		return r
	}
	for r := range inOrder(ctx, len(p.tallies), next, count) {
		if err := c.reading.record(r.job, &p.summary); err != nil {
			return running, err
		}
		if r.source != nil {
			c.finished[r.input.identity] = r.source.SHA256
			c.unrepeatable = c.unrepeatable || !r.input.regular
		}
		p.add(r.worker, r.batch)
	}
	return why, ctx.Err()
}

// worthCheckpoint spaces checkpoints out as a job grows, to keep shards few.
func (c *counter) worthCheckpoint() bool {
	return c.work.lock != nil && time.Since(c.committedAt) >= checkpointAfter*time.Duration(1+c.committed/32)
}

func (c *counter) commit() (err error) {
	if !c.unrepeatable && len(c.shards) > c.committed {
		err = c.work.commit(checkpoint{Settings: c.settings(), Inputs: c.finished}, c.shards[c.committed:])
	}
	c.committed, c.finished, c.unrepeatable, c.committedAt = len(c.shards), map[string]string{}, false, time.Now()
	return err
}

// settings describes all that decides the counts of an input.
func (c *counter) settings() string {
	o := c.options
	return fmt.Sprintf("rules %d, format %v, field %s, encoding %v", rulesVersion, o.Format, o.textField(), o.Encoding)
}

// reusable reports whether this job would have made s too.
func (c *counter) reusable(s Summary) bool {
	o := c.options
	return (s.Skipped == 0 || o.SkipBadLines) && (s.Parser == "" || o.Parser != nil && s.Parser == o.Parser.Fingerprint())
}

// empty returns the error for a corpus without words.
func (c *counter) empty(s Summary) error {
	switch {
	case s.Skipped > 0:
		return fmt.Errorf("%w: %d bad lines were skipped, and the rest hold no words", ErrEmpty, s.Skipped)
	case c.reading != nil && c.reading.firstIgnored != nil:
		return fmt.Errorf("%w: %w", ErrEmpty, c.reading.firstIgnored)
	}
	return fmt.Errorf("%w: the input holds no words", ErrEmpty)
}
