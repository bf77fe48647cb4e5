package shard

import (
	"encoding/binary"
	"errors"
	"io"
	"math/bits"
	"slices"

	"github.com/discocat-go/discocat/corpus/internal/source"
)

// The stream is the corpus as varints of symbols: a word's ID + 1, or 0 after a
// sentence. No varint but 0 holds a zero byte, so it can be cut after any. The
// lengths of varints are unpredictable, so they are handled without branches.

// Sentences cuts the stream into blocks of whole sentences of about size bytes.
func (s *Shard) Sentences(size int) *source.Splitter {
	return &source.Splitter{From: s.Stream.Reader(), Size: size, Cut: source.CutAfter("\x00")}
}

// Symbols yields those of many whole sentences at a time. An error comes last.
func (s *Shard) Symbols(yield func([]uint32, error) bool) {
	var b source.Block
	var symbols []uint32
	for blocks := s.Sentences(readAhead); ; {
		var err error
		if b, err = blocks.Next(b.Data); errors.Is(err, io.EOF) {
			return
		}
		var ok bool
		if symbols, ok = ReadSymbols(symbols[:0], b.Data, 1, s.IDs.Len()); !ok {
			err = s.Malformed(StreamArray)
		}
		if err != nil {
			yield(nil, err)
			return
		}
		if !yield(symbols, nil) {
			return
		}
	}
}

// appendSymbols appends the symbol of each number.
func appendSymbols(stream []byte, numbers, symbols []uint32) []byte {
	for _, number := range numbers {
		if cap(stream)-len(stream) < 8 {
			stream = slices.Grow(stream, 8)
		}
		x := uint64(symbols[number])
		more := (bits.Len64(x|1) - 1) * 37 >> 8 // the bytes after the first; 37/256 ≈ 1/7
		x = x&0x7f | x<<1&0x7f00 | x<<2&0x7f0000 | x<<3&0x7f000000 | x<<4&0x7f00000000
		end := len(stream)
		binary.LittleEndian.PutUint64(stream[end:end+8], x|0x80808080&(1<<(8*more&63)-1))
		stream = stream[:end+more+1]
	}
	return stream
}

// ReadSymbols appends the symbols of whole sentences, with gap zeros after each
// sentence in place of one. It reports whether all are at most limit.
func ReadSymbols(to []uint32, stream []byte, gap, limit int) (_ []uint32, ok bool) {
	var largest uint64
	for rest := stream; len(rest) > 0; {
		var x uint64
		if len(rest) >= 8 {
			x = binary.LittleEndian.Uint64(rest)
		} else {
			var padded [8]byte
			copy(padded[:], rest)
			x = binary.LittleEndian.Uint64(padded[:])
		}
		last := ^x&0x80808080 | 0x8000000000
		rest = rest[min(bits.TrailingZeros64(last)/8+1, len(rest)):]
		x &= last ^ (last - 1)
		x = x&0x7f | x>>1&0x3f80 | x>>2&0x1fc000 | x>>3&0xfe00000 | x>>4&0xff0000000
		largest = max(largest, x)
		if to = append(to, uint32(x)); x == 0 {
			to = append(to, make([]uint32, gap-1)...)
		}
	}
	return to, largest <= uint64(limit) && (len(stream) == 0 || to[len(to)-1] == 0)
}
