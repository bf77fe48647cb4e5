package corpus

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/discocat-go/discocat/corpus/internal/extract"
	"github.com/discocat-go/discocat/corpus/internal/format"
	"github.com/discocat-go/discocat/corpus/internal/shard"
	"github.com/discocat-go/discocat/internal/parallel"
	"github.com/discocat-go/discocat/internal/store"
)

// checkpointAfter is the least work that is worth a checkpoint.
var checkpointAfter = 2 * time.Second

// A counter turns text into shards. It writes one when its memory is full, and
// at the end of an input that is worth a checkpoint.
type counter struct {
	*plan
	work    *shard.Workspace
	reading *reading
	shards  []*shard.Shard

	committed    int               // how many shards are in checkpoints
	omitted      int               // how many omissions came before
	finished     map[string]string // the inputs since then, as in a checkpoint
	unrepeatable bool              // one of them cannot be read again
	committedAt  time.Time

	parsed, related bool // the input in hand has trees, and some have a relation
	unrelated       int  // inputs whose trees had none
}

// A stop is why a counter pauses.
type stop int

const (
	running stop = iota
	memoryFull
	checkpointDue
	inputsEnded
)

func (c *counter) run(ctx context.Context) error {
	shards, leftOut, remaining := c.work.Resume(ctx, c.settings(), c.Texts, c.reusable)
	if resumed := len(c.Texts) - len(remaining); resumed > 0 {
		c.options.notify("resuming: %d of %d inputs were counted already", resumed, len(c.Texts))
	}
	c.leaveOut(leftOut...)
	c.shards = shards
	c.startCheckpoint()
	c.reading = startReading(ctx, c.plan, remaining)
	defer c.reading.close()
	for {
		p := shard.NewPile(c.work.Memory.Workers)
		why, err := c.fill(ctx, p)
		if err == nil && len(p.Batches) > 0 {
			var s *shard.Shard
			if s, err = c.work.Write(func(w *store.Writer) (shard.Summary, error) { return p.Put(ctx, w) }); err == nil {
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
func (c *counter) fill(ctx context.Context, p *shard.Pile) (stop, error) {
	type result struct {
		job
		extract.Batch
		worker int
	}
	var why stop // belongs to next until the loop has ended
	var held atomic.Int64
	next := func(ctx context.Context) (j job, ok bool) {
		if why == running && held.Load() > int64(c.work.Memory.Pile) {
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
	decoders := make([]format.Decoder, len(p.Tallies))
	count := func(worker int, j job) result {
		t := p.Tallies[worker]
		before := t.WordBytes()
		t.Foreign = format.IsForeign(j.language)
		r := result{c.reading.decode(&decoders[worker], j, t), t.Take(), worker}
		held.Add(int64(r.Bytes() + t.WordBytes() - before))
		return r
	}
	for r := range parallel.InOrder(ctx, len(p.Tallies), next, count) {
		if err := c.reading.record(r.job, &p.Summary); err != nil {
			return running, err
		}
		if r.source != nil {
			c.finished[r.input.Identity] = r.source.SHA256
			c.unrepeatable = c.unrepeatable || !r.input.Regular
		}
		c.noteRelations(r.job, r.Batch)
		p.Add(r.worker, r.Batch)
	}
	return why, ctx.Err()
}

// noteRelations tells the user of a parsed input that has words but no relation.
func (c *counter) noteRelations(j job, b extract.Batch) {
	if j.layout != nil && !j.layout.NeedsParser() {
		c.parsed = c.parsed || len(b.Stream) > 0
		c.related = c.related || slices.ContainsFunc(b.Tables[:], func(rows []uint32) bool { return len(rows) > 0 })
	}
	if j.source != nil {
		if c.parsed && !c.related {
			c.reading.notice(&c.unrelated, "%s yields no relation: %s", j.input.Name(), needs)
		}
		c.parsed, c.related = false, false
	}
}

// worthCheckpoint spaces checkpoints out as a job grows, to keep shards few.
func (c *counter) worthCheckpoint() bool {
	return c.work.Resumable() && time.Since(c.committedAt) >= checkpointAfter*time.Duration(1+c.committed/32)
}

func (c *counter) commit() (err error) {
	if !c.unrepeatable && len(c.shards) > c.committed {
		err = c.work.Commit(shard.Checkpoint{Settings: c.settings(), Inputs: c.finished, LeftOut: c.leftOut[c.omitted:]}, c.shards[c.committed:])
	}
	c.startCheckpoint()
	return err
}

func (c *counter) startCheckpoint() {
	c.committed, c.omitted, c.committedAt = len(c.shards), len(c.leftOut), time.Now()
	c.finished, c.unrepeatable = map[string]string{}, false
}

// settings describes all that decides the counts of an input.
func (c *counter) settings() string {
	var skipped []string
	for place := range c.pass.Skip {
		skipped = append(skipped, fmt.Sprint(place.Number, place.Input.Identity))
	}
	slices.Sort(skipped)
	o := c.options.forFormat()
	return fmt.Sprintf("rules %d, format %v, field %s, encoding %v, repeats %x",
		shard.RulesVersion, o.Format, o.TextField, c.options.Encoding, sha256.Sum256(fmt.Append(nil, skipped)))
}

// reusable reports whether this job would have made s too.
func (c *counter) reusable(s shard.Summary) bool {
	o := c.options
	return s.Language == c.language.Code && (s.Skipped == 0 || o.SkipBadLines) && (s.Parser == "" || o.Parser != nil && s.Parser == o.Parser.Fingerprint())
}
