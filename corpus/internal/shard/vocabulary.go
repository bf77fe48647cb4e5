package shard

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/discocat-go/discocat/corpus/internal/cheap"
	"github.com/discocat-go/discocat/corpus/internal/extract"
)

// appendEntry appends the stored form of e: the length of the word, the word, its
// frequency and its four uses, with each number as a varint.
func appendEntry(to []byte, e *extract.Entry) []byte {
	to = append(binary.AppendUvarint(to, uint64(len(e.Word))), e.Word...)
	to = binary.AppendUvarint(to, e.Frequency)
	for _, n := range e.Uses {
		to = binary.AppendUvarint(to, uint64(n))
	}
	return to
}

// WordAt returns the word that starts data, sharing its memory, and the end of
// the word; the end is 0 if data holds no whole word.
func WordAt(data []byte) (word string, end int) {
	length, n := binary.Uvarint(data)
	if n <= 0 || length > uint64(len(data)-n) {
		return "", 0
	}
	return cheap.String(data[n : n+int(length)]), n + int(length)
}

// EntryAt is like wordAt for a whole entry.
func EntryAt(data []byte) (e extract.Entry, end int) {
	if e.Word, end = WordAt(data); end == 0 {
		return e, 0
	}
	for i := range 1 + len(e.Uses) {
		value, n := binary.Uvarint(data[end:])
		if n <= 0 {
			return e, 0
		}
		if end += n; i == 0 {
			e.Frequency = value
		} else {
			e.Uses[i-1] = uint32(min(value, math.MaxUint32))
		}
	}
	return e, end
}

// A ranking turns the frequencies of words in byte order into IDs. It holds four
// bytes a word: a corpus of N words has at most √(2N) distinct frequencies.
type ranking struct {
	bandOf map[uint64]uint32 // a band is the words of one frequency
	sizes  []uint32          // of each band
	bands  []uint32          // of each word
	words  int64
}

func (r *ranking) add(frequency uint64) {
	band, ok := r.bandOf[frequency]
	if !ok {
		if r.bandOf == nil {
			r.bandOf = map[uint64]uint32{}
		}
		band = uint32(len(r.sizes))
		r.bandOf[frequency], r.sizes = band, append(r.sizes, 0)
	}
	r.sizes[band]++
	r.bands = append(r.bands, band)
	r.words += int64(frequency)
}

// finish returns the ID of each word, and how many have a frequency above zero.
func (r *ranking) finish() (ids []uint32, lemmas int) {
	next, start := make([]uint32, len(r.sizes)), uint32(0)
	for _, frequency := range slices.Backward(slices.Sorted(maps.Keys(r.bandOf))) {
		band := r.bandOf[frequency]
		next[band], start = start, start+r.sizes[band]
		if frequency > 0 {
			lemmas = int(start)
		}
	}
	for i, band := range r.bands {
		r.bands[i] = next[band]
		next[band]++
	}
	return r.bands, lemmas
}
