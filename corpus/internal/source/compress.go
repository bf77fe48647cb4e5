package source

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding"

	"github.com/discocat-go/discocat/corpus/internal/cheap"
	"github.com/discocat-go/discocat/internal/textio"
)

// sampleSize is how much of a file tells its format.
const sampleSize = 32 << 10

// Open opens a file for reading, and decompresses it if it is in gzip, bzip2 or zstd.
func Open(path string, memoryLimit int64) (io.ReadCloser, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r, err := decompress(bufio.NewReaderSize(f, sampleSize), memoryLimit)
	if err != nil {
		f.Close()
		return nil, Named(path, err)
	}
	return struct {
		io.Reader
		io.Closer
	}{r, f}, nil
}

// Head returns the start of the text in r, and a reader of all that r holds.
func Head(r io.Reader, memoryLimit int64) (head string, whole io.Reader, err error) {
	var seen bytes.Buffer
	text, err := decompress(bufio.NewReaderSize(io.TeeReader(r, &seen), sampleSize), memoryLimit)
	if err == nil {
		head, err = peek(bufio.NewReaderSize(textio.NewReader(text), sampleSize))
	}
	return head, io.MultiReader(&seen, r), err
}

// peek returns the first bytes of r, and leaves them there.
func peek(r *bufio.Reader) (string, error) {
	head, err := r.Peek(sampleSize)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return cheap.String(head), err
}

// decompress tells the compression from the first bytes, whatever the name.
func decompress(r *bufio.Reader, memoryLimit int64) (*bufio.Reader, error) {
	var plain io.Reader
	head, err := peek(r)
	switch {
	case err != nil:
	case strings.HasPrefix(head, "\x1f\x8b"):
		plain, err = gzip.NewReader(r)
	case strings.HasPrefix(head, "BZh") && len(head) >= 10 && (head[4:10] == "1AY&SY" || head[4] == 0x17):
		plain = bzip2.NewReader(r)
	case strings.HasPrefix(head, "\x28\xb5\x2f\xfd"), strings.HasPrefix(head, "\x50\x2a\x4d\x18"):
		plain, err = newZstdReader(r, head, uint64(memoryLimit))
	default:
		return r, nil
	}
	if err != nil {
		return nil, explainCompression(err)
	}
	return bufio.NewReaderSize(decompressor{plain}, sampleSize), nil
}

func newZstdReader(r io.Reader, head string, memoryLimit uint64) (io.Reader, error) {
	var frame zstd.Header
	_ = frame.Decode([]byte(head[:min(len(head), zstd.HeaderMaxSize)])) // reading reports a bad header
	// With a concurrency of 1 the decoder starts no goroutine and needs no Close.
	// Unless it is told to save memory, it holds its window twice.
	return zstd.NewReader(r, zstd.WithDecoderConcurrency(1),
		zstd.WithDecoderMaxWindow(memoryLimit/2), zstd.WithDecoderLowmem(frame.WindowSize > memoryLimit/16))
}

// A decompressor explains the errors of a compressed stream.
type decompressor struct{ io.Reader }

func (d decompressor) Read(p []byte) (int, error) {
	n, err := d.Reader.Read(p)
	return n, explainCompression(err)
}

func explainCompression(err error) error {
	switch {
	case err == nil || errors.Is(err, io.EOF):
		return err
	case errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return errors.New("its zstd window needs more than half of the memory limit: raise the limit, or pipe it through zstd -dc")
	}
	return fmt.Errorf("the compressed data is truncated or damaged (%w)", err)
}

// asUTF8 decodes r, which starts with head, by its byte-order mark or else by
// given, if that is not nil, and ends its lines with LF if they end with CR alone.
func asUTF8(r *bufio.Reader, head string, given encoding.Encoding) (*bufio.Reader, error) {
	switch {
	case strings.HasPrefix(head, ByteOrderMark):
		_, _ = r.Discard(len(ByteOrderMark)) // it was peeked
	case strings.HasPrefix(head, "\xff\xfe"), strings.HasPrefix(head, "\xfe\xff"):
		r = bufio.NewReaderSize(textio.NewReader(r), sampleSize)
	case given != nil:
		r = bufio.NewReaderSize(given.NewDecoder().Reader(r), sampleSize)
	}
	head, err := peek(r)
	if head = strings.TrimRight(head, "\r\n"); strings.Contains(head, "\r") && !strings.Contains(head, "\n") {
		r = bufio.NewReaderSize(carriageReturns{r}, sampleSize)
	}
	return r, err
}

// carriageReturns turns CR into LF.
type carriageReturns struct{ io.Reader }

func (c carriageReturns) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	return copy(p, bytes.ReplaceAll(p[:n], []byte("\r"), []byte("\n"))), err
}
