// Package window counts co-occurrences in the stream of a shard.
package window

import (
	"context"
	"errors"
	"fmt"

	"github.com/discocat-go/discocat/corpus/internal/extract"
	"github.com/discocat-go/discocat/corpus/internal/shard"
	"github.com/discocat-go/discocat/internal/parallel"
)

// MaxWindow is the largest [Window.Size].
const MaxWindow = 1000

// A Window says which co-occurrences to count.
type Window struct {
	Size        int      // words on each side
	Contexts    []uint32 // column j counts the word with ID Contexts[j]
	Targets     int      // the rows are IDs 0 to Targets-1; 0 means every word that occurred
	MemoryLimit int64    // for this count and the vocabulary together; 0 for the default
}

// Rows are consecutive rows of a matrix, in compressed sparse row form.
type Rows struct {
	First           int
	Offsets         []int
	Columns, Counts []uint32
}

// Len is the number of rows.
func (r Rows) Len() int { return len(r.Offsets) - 1 }

// Count yields all rows in order, valid until the next. It indexes as much of the
// text as fits in memory, and then reads the windows of each target in turn into
// one row. The rows of a longer text go to a file in dir part by part, and are
// added up at the end.
func Count(ctx context.Context, s *shard.Shard, frequency func(id uint32) uint64, w Window, dir string, yield func(Rows) bool) error {
	m, err := newMatrix(s, frequency, w)
	if err != nil {
		return err
	}
	m.runs.dir = dir
	defer m.runs.close()
	return m.count(ctx, yield)
}

// A matrix is a count of co-occurrences in progress.
type matrix struct {
	Window
	shard   *shard.Shard
	columns []uint32 // by symbol, as far as the last context; len(Contexts) for other words
	bounds  []int    // block i is rows bounds[i] to bounds[i+1]-1
	workers int
	pieces  int // in memory at once
	slots   int // of a piece
	runs    runs
}

func newMatrix(s *shard.Shard, frequency func(uint32) uint64, w Window) (*matrix, error) {
	memory, err := shard.NewBudget(w.MemoryLimit)
	if err != nil {
		return nil, err
	}
	if w.Size < 1 || w.Size > MaxWindow {
		return nil, fmt.Errorf("the window is %d words; it must be from 1 to %d", w.Size, MaxWindow)
	}
	if w.Targets < 0 || w.Targets > s.IDs.Len() {
		return nil, fmt.Errorf("%d targets were asked for, but there are %d words", w.Targets, s.IDs.Len())
	}
	if w.Targets == 0 {
		w.Targets = s.Meta.Lemmas
	}
	m := &matrix{Window: w, shard: s, workers: memory.Workers}
	m.plan(frequency, memory.Limit-s.VocabularyBytes())
	return m, m.numberColumns(s.IDs.Len())
}

func (m *matrix) numberColumns(words int) error {
	none := uint32(len(m.Contexts))
	for j, id := range m.Contexts {
		if int(id) >= words {
			return fmt.Errorf("context %d has ID %d, but there are %d words", j, id, words)
		}
		for len(m.columns) < int(id)+3 {
			m.columns = append(m.columns, none)
		}
		if m.columns[id+1] != none {
			return fmt.Errorf("contexts %d and %d are the same word", m.columns[id+1], j)
		}
		m.columns[id+1] = uint32(j)
	}
	if none == 0 {
		return errors.New("there are no contexts")
	}
	return nil
}

// MaxSlots is the most text to index at once. More would be slower, as the
// windows of a word would lie further apart.
var MaxSlots = 24 << 20

// plan sizes the pieces of text and the blocks of rows.
func (m *matrix) plan(frequencyOf func(uint32) uint64, free int64) {
	const slotBytes, blockCells = 10, 128 << 10
	share := int(max(free/4, 16<<20))
	m.pieces = max(1, min(m.workers, 8, share/2/(4*m.Targets+1)))
	// No cell of one part can overflow.
	all := min(MaxSlots, max(share-4*m.Targets*m.pieces, share/2)/slotBytes, 1<<30/m.Size)
	listedTriples := m.shard.Tables[extract.Listed].Len() // at most; their slots count twice, for the weights
	text := m.textSlots() + 2*(3+m.Size)*listedTriples
	m.slots = min(all, text+text/8)/m.pieces + 1

	// A block is a fair share of the work, and its rows from all parts are small.
	parts := uint64(text/all + 1)
	var work, cells uint64
	m.bounds = []int{0}
	for id := range m.Targets {
		frequency := frequencyOf(uint32(id))
		work += frequency
		cells += min(2*uint64(m.Size)*frequency, parts*uint64(len(m.Contexts)))
		if cells >= blockCells*min(parts, 4) || work > uint64(m.shard.Meta.Words)/128+4096 || id == m.Targets-1 {
			m.bounds, work, cells = append(m.bounds, id+1), 0, 0
		}
	}
}

// textSlots estimates the slots of the whole stream.
func (m *matrix) textSlots() int {
	meta, bytes := m.shard.Meta, int64(m.shard.Stream.Len())
	return int(max(0, min(meta.Words, bytes)) + max(0, min(meta.Sentences, bytes/2))*int64(m.Size))
}

func (m *matrix) count(ctx context.Context, yield func(Rows) bool) error {
	text := m.newText()
	for {
		pieces, err := text.next(ctx)
		if err != nil {
			return err
		}
		gather := func(a *accumulator, block int, to *Rows) error {
			a.countRows(pieces, m.Size, m.bounds[block], m.bounds[block+1], to)
			return nil
		}
		if text.ended && m.runs.file == nil {
			return m.eachBlock(ctx, gather, func(r *blockResult) bool { return yield(r.Rows) }, false)
		}
		if err := m.eachBlock(ctx, gather, m.runs.add, true); err != nil || m.runs.err != nil {
			return errors.Join(err, m.runs.err)
		}
		if text.ended {
			break
		}
	}
	sum := func(a *accumulator, block int, to *Rows) error {
		return m.runs.sum(a, block, len(m.bounds)-1, m.bounds[block+1]-m.bounds[block], to)
	}
	return m.eachBlock(ctx, sum, func(r *blockResult) bool { return yield(r.Rows) }, false)
}

type blockResult struct {
	Rows
	encoded []byte
	err     error
}

// eachBlock makes the blocks of rows on all cores, and uses them in order.
func (m *matrix) eachBlock(ctx context.Context, makeRows func(a *accumulator, block int, to *Rows) error, use func(*blockResult) bool, encode bool) error {
	accumulators, spare := make([]*accumulator, m.workers), make(chan *blockResult, 4*m.workers)
	do := func(worker, block int) (r *blockResult) {
		if accumulators[worker] == nil {
			accumulators[worker] = newAccumulator(len(m.Contexts))
		}
		select {
		case r = <-spare:
		default:
			r = new(blockResult)
		}
		r.Rows = Rows{m.bounds[block], append(r.Offsets[:0], 0), r.Columns[:0], r.Counts[:0]}
		if r.err = makeRows(accumulators[worker], block, &r.Rows); accumulators[worker].overflowed {
			r.err = shard.ErrOverflow
		}
		if encode {
			r.encoded = appendRun(r.encoded[:0], r.Rows)
		}
		return r
	}
	for r := range parallel.InOrder(ctx, m.workers, parallel.UpTo(len(m.bounds)-1), do) {
		if r.err != nil || !use(r) {
			return r.err
		}
		select {
		case spare <- r:
		default:
		}
	}
	return ctx.Err()
}
