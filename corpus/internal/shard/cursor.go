package shard

import (
	"encoding/binary"
	"iter"
	"slices"

	"github.com/discocat-go/discocat/corpus/internal/cheap"
	"github.com/discocat-go/discocat/corpus/internal/extract"
	"github.com/discocat-go/discocat/internal/store"
)

// readAhead is how many bytes a cursor reads at once.
const readAhead = 128 << 10

// A RowCursor reads a relation's table in order.
type RowCursor struct {
	Shard    *Shard
	Relation extract.Relation
	Mapping  []uint32 // what each position becomes
	buffer   []uint32
	rest     []uint32 // of the buffer
	read     int
	Words    [extract.MaxArity]uint32
	Count    uint32
	Err      error
}

// Next reads a row, and reports whether there was one.
func (c *RowCursor) Next() bool {
	width := c.Relation.Width()
	if len(c.rest) == 0 && !c.refill(width) {
		return false
	}
	copy(c.Words[:], c.rest[:width-1])
	c.Count, c.rest = c.rest[width-1], c.rest[width:]
	return true
}

// refill maps many rows at once, so that the cache misses overlap.
func (c *RowCursor) refill(width int) bool {
	table := c.Shard.Tables[c.Relation]
	n := min(table.Len()-c.read, readAhead/4/width*width)
	rows := slices.Grow(c.buffer[:0], n)[:n]
	if c.Err = table.Read(rows, c.read); c.Err != nil || n == 0 {
		return false
	}
	if !mapWords(rows, width, c.Mapping) {
		c.Err = c.Shard.Malformed(c.Relation.String())
		return false
	}
	c.buffer, c.rest, c.read = rows, rows, c.read+n
	return true
}

// mapWords replaces the words of rows, and reports whether mapping has them all.
func mapWords(rows []uint32, width int, mapping []uint32) bool {
	for column := range width - 1 {
		for i := column; i < len(rows); i += width {
			if int(rows[i]) >= len(mapping) {
				return false
			}
			rows[i] = mapping[rows[i]]
		}
	}
	return true
}

func (c *RowCursor) prefix() uint64 { return uint64(c.Words[0])<<32 | uint64(c.Words[1]) }

// An entryCursor reads words or forms in order.
type entryCursor struct {
	shard *Shard
	array *store.Array[byte]
	total int // of its entries; -1 if that is not recorded
	rest  []byte
	read  int
	count int
	extract.Entry
	err error
}

func (s *Shard) wordCursor() *entryCursor {
	return &entryCursor{shard: s, array: s.Vocabulary, total: s.IDs.Len()}
}

func (s *Shard) formCursor() *entryCursor { return &entryCursor{shard: s, array: s.forms, total: -1} }

func (c *entryCursor) Next() bool {
	for {
		if e, end := EntryAt(c.rest); end > 0 && c.count != c.total && e.Word > c.Word {
			c.Entry, c.rest = e, c.rest[end:]
			c.count++
			return true
		}
		n := min(c.array.Len()-c.read, max(readAhead, len(c.rest)))
		if n == 0 {
			if len(c.rest) > 0 || c.count < c.total {
				c.err = c.shard.Malformed(VocabularyArray)
			}
			return false
		}
		// A new buffer keeps the words that were handed out valid.
		buffer := make([]byte, len(c.rest)+n)
		if c.err = c.array.Read(buffer[copy(buffer, c.rest):], c.read); c.err != nil {
			return false
		}
		c.rest, c.read = buffer, c.read+n
	}
}

func (c *entryCursor) current() *extract.Entry { return &c.Entry }

func (c *entryCursor) prefix() uint64 { return wordPrefix(c.Word) }

func (c *entryCursor) size() int { return max(c.total, 0) }

// A cursor reads sorted items.
type cursor interface {
	Next() bool
	prefix() uint64 // of the item in hand; it decides most comparisons
}

func wordPrefix(word string) uint64 {
	var prefix [8]byte
	copy(prefix[:], word)
	return binary.BigEndian.Uint64(prefix[:])
}

// ascending advances cursors together: it yields the index of the one whose item
// comes first, and then advances that one. Between equal prefixes, before decides.
func ascending[C cursor](cursors []C, before func(a, b C) bool) iter.Seq[int] {
	type head struct {
		prefix uint64
		index  int
	}
	less := func(a, b head) bool {
		if a.prefix == b.prefix {
			return before(cursors[a.index], cursors[b.index])
		}
		return a.prefix < b.prefix
	}
	sink := func(heap []head, i int) {
		h := heap[i]
		for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
			if child+1 < len(heap) {
				child += cheap.OneIf(less(heap[child+1], heap[child]))
			}
			if !less(heap[child], h) {
				break
			}
			heap[i] = heap[child]
		}
		heap[i] = h
	}
	return func(yield func(int) bool) {
		var heap []head
		for i, c := range cursors {
			if c.Next() {
				heap = append(heap, head{c.prefix(), i})
			}
		}
		for i := len(heap)/2 - 1; i >= 0; i-- {
			sink(heap, i)
		}
		for len(heap) > 0 && yield(heap[0].index) {
			if c := cursors[heap[0].index]; c.Next() {
				heap[0].prefix = c.prefix()
			} else if heap[0], heap = heap[len(heap)-1], heap[:len(heap)-1]; len(heap) == 0 {
				return
			}
			sink(heap, 0)
		}
	}
}
