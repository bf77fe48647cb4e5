package corpus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/discocat-go/discocat/corpus/internal/format"
	"github.com/discocat-go/discocat/corpus/internal/shard"
	"github.com/discocat-go/discocat/corpus/internal/source"
	"github.com/discocat-go/discocat/internal/parallel"
)

// A reading is one pass over some inputs. Its jobs are decoded in any order, and
// then recorded in their own.
type reading struct {
	*plan
	feed     feed
	stop     context.CancelFunc
	progress Progress
	skipped  int // the bad lines that were noticed
}

// startReading starts on the inputs that remain of a plan.
func startReading(ctx context.Context, p *plan, remaining []*source.Input) *reading {
	r := &reading{plan: p, feed: feed{
		options:  p.options.forFormat(),
		pass:     p.pass,
		surveyed: p.survey.Layouts,
		jobs:     make(chan job, 2),
		spare:    make(chan []byte, 4*p.memory.Workers),
	}}
	if p.language != nil {
		r.feed.language = new(*p.language)
	}
	known := true
	for _, in := range p.Texts {
		r.progress.Total += in.Size
		known = known && in.Regular
	}
	r.progress.Resumed = r.progress.Total
	for _, in := range remaining {
		r.progress.Resumed -= in.Size
	}
	if !known {
		r.progress.Total = 0
	}
	if r.progress.Done = r.progress.Resumed; len(remaining) > 0 {
		r.progress.File = remaining[0].Name()
		r.report()
	}
	// Nothing waits for the feed, which may be blocked on standard input.
	ctx, r.stop = context.WithCancel(ctx)
	go r.feed.run(ctx, remaining)
	return r
}

func (r *reading) next(ctx context.Context) (j job, ok bool) {
	select {
	case j, ok = <-r.feed.jobs:
	case <-ctx.Done():
	}
	return j, ok
}

// decode passes the sentences of a job to a sink, and returns the job without
// its block.
func (r *reading) decode(d *format.Decoder, j job, to format.Sink) job {
	if j.layout == nil {
		return j
	}
	d.Options, d.Sink, d.Skipped, d.FirstSkipped, d.Foreign = r.feed.options, to, 0, nil, 0
	j.err = d.Decode(j.Block, j.layout)
	j.skipped, j.firstSkipped = d.Skipped, d.FirstSkipped
	if d.Foreign > 0 {
		j.leftOut = []Omission{{File: j.File, Reason: fmt.Sprintf("only its passages that do not look like English, of which the first is at line %d", d.Foreign)}}
	}
	if _, keeps := to.(*collector); keeps {
		d.Release()
	} else if cap(j.Data) <= 4*format.ParsedBlock {
		select {
		case r.feed.spare <- j.Data:
		default:
		}
	}
	j.Data = nil
	return j
}

// record adds a decoded job to a summary and tells the user of it.
func (r *reading) record(j job, to *shard.Summary) error {
	if j.err != nil {
		return j.err
	}
	if j.source != nil {
		to.Sources = append(to.Sources, *j.source)
	}
	if j.layout != nil && j.layout.NeedsParser() && to.Parser == "" {
		to.Parser = r.options.Parser.Fingerprint()
	}
	to.Language = cmp.Or(j.language, to.Language)
	to.Skipped += j.skipped
	for _, err := range j.firstSkipped {
		r.notice(&r.skipped, "skipped %v", err)
	}
	r.leaveOut(j.leftOut...)
	r.progress.File, r.progress.Done = j.input.Name(), r.progress.Resumed+j.done
	r.report()
	return nil
}

func (r *reading) report() {
	if r.options.Progress != nil {
		r.options.Progress(r.progress)
	}
}

func (r *reading) notice(count *int, message string, args ...any) {
	if *count++; *count <= format.MaxNotices {
		r.options.notify(message, args...)
	}
}

func (r *reading) close() {
	r.stop()
	r.progress.Ended = true
	r.report()
}

// A job is a block to decode, or news of an input in the order of the blocks.
type job struct {
	source.Block
	layout   *format.Layout // nil for news
	input    *source.Input
	done     int64  // bytes of all inputs read so far
	language string // of the corpus, once that is settled

	source  *shard.Source // the input has ended
	leftOut []Omission
	err     error // ends the reading

	skipped      int64
	firstSkipped []error
}

// A feed opens inputs one after another and cuts them into jobs.
type feed struct {
	options  *format.Options
	pass     source.Pass
	surveyed map[source.Place]*format.Layout
	language *format.Language // nil if any will do
	input    *source.Input
	jobs     chan job
	spare    chan []byte // the buffers of blocks that were decoded
}

func (f *feed) run(ctx context.Context, inputs []*source.Input) {
	defer close(f.jobs)
	for _, f.input = range inputs {
		if err := f.readInput(ctx); err != nil {
			_ = f.send(ctx, job{err: err}) // it fails only if nobody listens
			return
		}
	}
}

func (f *feed) send(ctx context.Context, j job) error {
	j.input, j.done = f.input, f.pass.Done
	if f.language != nil {
		j.language = f.language.Code
	}
	if !parallel.Send(ctx, f.jobs, j) {
		return ctx.Err()
	}
	return nil
}

func (f *feed) readInput(ctx context.Context) error {
	f.pass.Visit = func(s source.Stream) error { return f.sendBlocks(ctx, s) }
	f.pass.Ignore = func(o Omission) error { return f.send(ctx, job{leftOut: []Omission{o}}) }
	start := f.pass.Done
	sum, err := f.pass.Read(f.input)
	if err != nil || sum == "" {
		return err
	}
	return f.send(ctx, job{source: &Source{Name: filepath.Base(f.input.Path), Bytes: f.pass.Done - start, SHA256: sum}})
}

// layoutOf examines a stream that the survey could not, such as a pipe.
func (f *feed) layoutOf(s source.Stream) (*format.Layout, error) {
	if l := f.surveyed[s.Place]; l != nil {
		return l, nil
	}
	l, err := format.Detect(s.Name, s.Head, f.options)
	if err != nil || f.language == nil {
		return l, err
	}
	hint := format.TellLanguage(s.Head, l, f.options)
	f.language.Code = cmp.Or(f.language.Code, hint.Code, English)
	return l, f.language.Admit(hint)
}

func (f *feed) sendBlocks(ctx context.Context, s source.Stream) error {
	l, err := f.layoutOf(s)
	if err != nil {
		return err
	}
	blocks := l.Split(s)
	for first := true; ; first = false {
		var buffer []byte
		select {
		case buffer = <-f.spare:
		default:
		}
		b, err := blocks.Next(buffer)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil && first && l.NeedsParser() {
			_, err = format.Sample(b, l, f.options)
		}
		if err == nil {
			err = f.send(ctx, job{Block: b, layout: l})
		}
		if err != nil {
			return err
		}
	}
}
