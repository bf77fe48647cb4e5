package window

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/discocat-go/discocat/corpus/internal/cheap"
	"github.com/discocat-go/discocat/corpus/internal/extract"
	"github.com/discocat-go/discocat/corpus/internal/shard"
	"github.com/discocat-go/discocat/corpus/internal/source"
	"github.com/discocat-go/discocat/internal/parallel"
)

// spareColumns follow the real ones, and take the words that are not contexts.
// With several, successive increments seldom wait for each other.
const spareColumns = 16

// A piece is some text, with an index of its targets.
type piece struct {
	stream  []byte
	slots   []uint32 // the column of each word, with a window's length of gap around each sentence
	places  []uint32 // the slots of target 0, then those of target 1, ...
	ends    []uint32 // of each target's places
	weights []uint32 // of each slot's sentence, for listed triples
}

// placesOf returns the slots that hold a target.
func (p *piece) placesOf(target int) []uint32 { return p.places[p.ends[target]:p.ends[target+1]] }

// fetch brings the windows of places into the cache. In a loop of their own, the
// misses overlap.
func (p *piece) fetch(places []uint32, size int) (sum uint32) {
	for _, place := range places {
		sum += p.slots[int(place)-size] + p.slots[int(place)+size]
	}
	return sum
}

// index takes slots that hold symbols, and leaves them holding columns.
func (p *piece) index(m *matrix) {
	// Symbol 0 and the words that are not targets are sorted too, which saves a branch.
	last := uint32(m.Targets + 1)
	p.ends = slices.Grow(p.ends[:0], int(last)+1)[:last+1]
	clear(p.ends)
	for _, symbol := range p.slots {
		p.ends[min(symbol, last)]++
	}
	shard.StartsFromSizes(p.ends)
	p.places = slices.Grow(p.places[:0], len(p.slots))[:len(p.slots)]
	slots, places, next, columns := p.slots, p.places, p.ends, m.columns
	none := uint32(len(m.Contexts))
	for i, symbol := range slots {
		at := &next[min(symbol, last)]
		places[*at] = uint32(i)
		*at++
		column := columns[min(int(symbol), len(columns)-1)]
		slots[i] = column + uint32(i)%spareColumns*uint32(cheap.OneIf(column == none))
	}
}

// A text hands out the stream and the listed triples, some pieces at a time.
type text struct {
	*matrix
	blocks *source.Splitter
	listed shard.RowCursor
	held   []*piece
	ended  bool
}

func (m *matrix) newText() *text {
	bytes := int(float64(m.slots) * float64(m.shard.Stream.Len()) / float64(m.textSlots()+1))
	t := &text{matrix: m, blocks: m.shard.Sentences(min(bytes+64, source.MaxRecord/2)), listed: shard.RowCursor{Shard: m.shard, Relation: extract.Listed}}
	for range m.pieces {
		t.held = append(t.held, new(piece))
	}
	return t
}

// next returns indexed pieces, which are valid until the next call.
func (t *text) next(ctx context.Context) ([]*piece, error) {
	n := 0
	for ; n < len(t.held) && !t.ended; n++ {
		if err := t.read(t.held[n]); err != nil {
			return nil, err
		}
	}
	return t.held[:n], parallel.ForErr(ctx, n, func(i int) error {
		p := t.held[i]
		if p.weights == nil {
			var ok bool
			p.slots = slices.Grow(p.slots[:0], t.slots+t.slots/8)
			if p.slots, ok = shard.ReadSymbols(append(p.slots, make([]uint32, t.Size)...), p.stream, t.Size, t.shard.IDs.Len()); !ok {
				return t.shard.Malformed(shard.StreamArray)
			}
		}
		p.index(t.matrix)
		return nil
	})
}

func (t *text) read(p *piece) error {
	b, err := t.blocks.Next(p.stream)
	if !errors.Is(err, io.EOF) {
		p.stream, t.ended = b.Data, t.blocks.Ended && t.shard.Tables[extract.Listed].Len() == 0
		return err
	}
	if t.listed.Mapping == nil {
		if t.listed.Mapping, err = t.shard.ReadIDs(); err != nil {
			return err
		}
	}
	gap := make([]uint32, t.Size)
	p.slots, p.weights = append(p.slots[:0], gap...), slices.Clone(gap)
	for len(p.slots) <= t.slots/2+t.Size {
		if t.ended = !t.listed.Next(); t.ended {
			break
		}
		words, count := t.listed.Words, t.listed.Count
		p.slots = append(append(p.slots, words[0]+1, words[1]+1, words[2]+1), gap...)
		p.weights = append(append(p.weights, count, count, count), gap...)
	}
	return t.listed.Err
}
