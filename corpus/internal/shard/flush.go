package shard

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/discocat-go/discocat/corpus/internal/extract"
	"github.com/discocat-go/discocat/internal/parallel"
	"github.com/discocat-go/discocat/internal/store"
)

// A Pile is everything counted since the last shard was written.
type Pile struct {
	Tallies []*extract.Tally
	Batches []extract.Batch // in the order of the text
	owners  []int           // the tally of each batch
	Summary Summary
}

// NewPile returns a pile with an empty tally for each worker.
func NewPile(workers int) *Pile {
	p := &Pile{Tallies: make([]*extract.Tally, workers)}
	for i := range p.Tallies {
		p.Tallies[i] = extract.NewTally()
	}
	return p
}

// Add takes the next batch of the text, from the tally numbered owner.
func (p *Pile) Add(owner int, b extract.Batch) {
	p.Batches, p.owners = append(p.Batches, b), append(p.owners, owner)
	p.Summary.Sentences += b.Sentences
	p.Summary.Unlemmatised += b.Unlemmatised
	for row := range slices.Chunk(b.Tables[extract.Transitive], extract.Transitive.Width()) {
		p.Summary.Triples += int64(row[extract.Transitive.Arity()])
	}
}

// Put writes the arrays of a shard, and empties the pile as it goes.
func (p *Pile) Put(ctx context.Context, w *store.Writer) (Summary, error) {
	if p.Summary.isForeign() {
		p.putForms(w)
	}
	positions, ids := p.putVocabulary(w)
	type array struct {
		relation extract.Relation
		rows     []uint32
		stream   []byte
		err      error
	}
	makeArray := func(_, i int) array {
		if i == 0 {
			return array{relation: extract.NumRelations, stream: p.encodeStream(positions, ids)}
		}
		r := extract.Relation(i - 1)
		rows, err := sumRows(sortRows(p.gather(r, positions), r.Width(), len(ids)), r)
		return array{relation: r, rows: rows, err: err}
	}
	for a := range parallel.InOrder(ctx, len(p.Tallies), parallel.UpTo(1+int(extract.NumRelations)), makeArray) {
		switch r := a.relation; {
		case a.err != nil:
			return Summary{}, a.err
		case r == extract.NumRelations:
			store.Put(w, StreamArray, a.stream)
		default:
			store.Put(w, r.String(), a.rows, len(a.rows)/r.Width(), r.Width())
		}
	}
	return p.Summary, ctx.Err()
}

// putVocabulary unites the tallies' words. It returns the position of each word
// of each tally, and the ID of each position.
func (p *Pile) putVocabulary(w *store.Writer) (positions [][]uint32, ids []uint32) {
	cursors := make([]*sortedWords, len(p.Tallies))
	parallel.For(len(cursors), func(i int) {
		cursors[i] = sortWords(p.Tallies[i].Words.Entries)
		p.Tallies[i] = nil
	})
	var vocabulary store.Spool[byte]
	ranks, positions := uniteWords(cursors, &vocabulary)
	for i, c := range cursors {
		byNumber := make([]uint32, len(c.entries))
		for j, key := range c.keys {
			byNumber[key.number] = positions[i][j]
		}
		positions[i] = byNumber
	}
	p.Summary.Words = ranks.words
	ids, p.Summary.Lemmas = ranks.finish()
	vocabulary.Put(w, VocabularyArray)
	store.Put(w, idsArray, ids)
	return positions, ids
}

func (p *Pile) putForms(w *store.Writer) {
	cursors := make([]*sortedWords, len(p.Tallies))
	parallel.For(len(cursors), func(i int) { cursors[i] = sortWords(p.Tallies[i].Forms.Entries) })
	var forms store.Spool[byte]
	sumEntries(cursors, &forms, func(int) {}, func(*extract.Entry) {})
	forms.Put(w, formsArray)
}

// sortedWords reads a tally's words in byte order.
type sortedWords struct {
	entries []extract.Entry
	keys    []wordKey
	read    int
}

type wordKey struct {
	prefix uint64
	number uint32
}

func sortWords(entries []extract.Entry) *sortedWords {
	keys := make([]wordKey, len(entries)-1)
	for i, e := range entries[1:] {
		keys[i] = wordKey{wordPrefix(e.Word), uint32(i + 1)}
	}
	slices.SortFunc(keys, func(a, b wordKey) int {
		if a.prefix != b.prefix {
			return cmp.Compare(a.prefix, b.prefix)
		}
		return cmp.Compare(entries[a.number].Word, entries[b.number].Word)
	})
	return &sortedWords{entries: entries, keys: keys}
}

func (s *sortedWords) Next() bool {
	s.read++
	return s.read <= len(s.keys)
}

func (s *sortedWords) current() *extract.Entry { return &s.entries[s.keys[s.read-1].number] }

func (s *sortedWords) prefix() uint64 { return s.keys[s.read-1].prefix }

func (s *sortedWords) size() int { return len(s.keys) }

func (p *Pile) encodeStream(positions [][]uint32, ids []uint32) []byte {
	symbols := make([][]uint32, len(positions))
	for owner, byNumber := range positions {
		symbols[owner] = make([]uint32, len(byNumber))
		for number := 1; number < len(byNumber); number++ {
			symbols[owner][number] = ids[byNumber[number]] + 1
		}
	}
	size := 0
	for i := range p.Batches {
		size += len(p.Batches[i].Stream)
	}
	stream := make([]byte, 0, 2*size)
	for i, owner := range p.owners {
		stream = appendSymbols(stream, p.Batches[i].Stream, symbols[owner])
		p.Batches[i].Stream = nil
	}
	return stream
}

// gather returns all rows of a relation, with positions for words.
func (p *Pile) gather(r extract.Relation, positions [][]uint32) []uint32 {
	size, width := 0, r.Width()
	for i := range p.Batches {
		size += len(p.Batches[i].Tables[r])
	}
	rows := make([]uint32, 0, size)
	for i, owner := range p.owners {
		mapWords(p.Batches[i].Tables[r], width, positions[owner])
		rows, p.Batches[i].Tables[r] = append(rows, p.Batches[i].Tables[r]...), nil
	}
	return rows
}

// sortRows sorts rows by their words, which are below limit: a radix sort whose
// digits are whole words.
func sortRows(rows []uint32, width, limit int) []uint32 {
	if len(rows) == 0 {
		return rows
	}
	sorted, next := make([]uint32, len(rows)), make([]uint32, limit)
	for column := width - 2; column >= 0; column-- {
		clear(next)
		for i := column; i < len(rows); i += width {
			next[rows[i]] += uint32(width)
		}
		StartsFromSizes(next)
		for i := 0; i < len(rows); i += width {
			row := rows[i : i+width]
			to := sorted[next[row[column]]:][:len(row)]
			next[row[column]] += uint32(width)
			for j, value := range row { //nolint:staticcheck // faster than copy for so few
				to[j] = value
			}
		}
		rows, sorted = sorted, rows
	}
	return rows
}

// StartsFromSizes replaces each size by the sum of those before it.
func StartsFromSizes(sizes []uint32) {
	start := uint32(0)
	for i, size := range sizes {
		sizes[i], start = start, start+size
	}
}

// sumRows adds up, in place, the sorted rows that have the same words.
func sumRows(rows []uint32, r extract.Relation) (_ []uint32, err error) {
	width, end := r.Width(), 0
	for i := 0; i < len(rows) && err == nil; i += width {
		if end > 0 && slices.Equal(rows[i:i+width-1], rows[end-width:end-1]) {
			rows[end-1], err = addCounts(rows[end-1], rows[i+width-1])
		} else {
			end += copy(rows[end:], rows[i:i+width])
		}
	}
	return rows[:end], err
}

// ErrOverflow refuses a count that does not fit its cell.
var ErrOverflow = errors.New("some words occur together more often than the limit of 2³² − 1 times")

func addCounts(a, b uint32) (uint32, error) {
	if a > math.MaxUint32-b {
		return 0, ErrOverflow
	}
	return a + b, nil
}
