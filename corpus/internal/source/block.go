package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus/internal/cheap"
)

// MaxRecord limits what must be in memory at once: a sentence of a parsed
// format, or a line of JSON. Lines of plain text have no limit.
var MaxRecord = 128 << 20

// ByteOrderMark may start a file in UTF-8.
const ByteOrderMark = "\uFEFF"

// A Block is a run of whole records that can be read without its neighbours.
type Block struct {
	Data []byte
	File string
	Line int // the number of its first line
}

// A Splitter cuts a stream into blocks. The cuts depend on the content alone,
// so results do not depend on how the stream arrives.
type Splitter struct {
	From  io.Reader
	File  string
	Size  int                   // of a usual block
	Cut   func(text string) int // the end of the last whole record; 0 if none
	rest  []byte                // read, but after the last cut
	lines int                   // in the blocks so far
	Ended bool
}

// Next returns the next block, in buf if it fits, or io.EOF.
func (s *Splitter) Next(buf []byte) (Block, error) {
	if s.Ended {
		return Block{}, io.EOF
	}
	buf = append(buf[:0], s.rest...)
	for want, end := len(buf)+s.Size, 0; ; want = min(2*want, MaxRecord) {
		var err error
		switch buf, err = fill(s.From, buf, want); {
		case errors.Is(err, io.EOF):
			s.Ended, end = true, len(buf)
		case err != nil:
			return Block{}, Named(s.File, err)
		default:
			end = s.Cut(cheap.String(buf))
		}
		if end > 0 || s.Ended {
			b := Block{buf[:end], s.File, s.lines + 1}
			s.rest = append(s.rest[:0], buf[end:]...)
			s.lines += bytes.Count(b.Data, []byte{'\n'})
			return b, nil
		}
		if want >= MaxRecord {
			s.Ended = true
			return Block{}, Named(s.File, fmt.Errorf("the sentence or line that starts at line %d is longer than the limit of %d MB", s.lines+1, MaxRecord>>20))
		}
	}
}

// fill reads until buf has n bytes. Unlike io.ReadFull, it tells the end of a
// stream from a decompressor's io.ErrUnexpectedEOF.
func fill(r io.Reader, buf []byte, n int) ([]byte, error) {
	buf = slices.Grow(buf, max(0, n-len(buf)))
	for len(buf) < n {
		read, err := r.Read(buf[len(buf):n])
		if buf = buf[:len(buf)+read]; err != nil {
			return buf, err
		}
	}
	return buf, nil
}

// Named puts the name of a file, if it has one, before err.
func Named(file string, err error) error {
	if file == "" {
		return err
	}
	return fmt.Errorf("%s: %w", file, err)
}

// CutAfter returns a function that cuts after the last end.
func CutAfter(end string) func(text string) int {
	return func(text string) int {
		if i := strings.LastIndex(text, end); i >= 0 {
			return i + len(end)
		}
		return 0
	}
}
