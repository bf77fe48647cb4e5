package embedding

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"github.com/discocat-go/discocat/internal/textio"
)

// Options say how to read vectors. The zero value works.
type Options struct {
	MaxWords     int               // stop after this many words; 0 for all
	SkipBadLines bool              // leave out malformed lines, and take what a truncated file holds
	Encoding     encoding.Encoding // of the words that are not UTF-8
	MemoryLimit  int64             // refuse more bytes of vectors than this; 0 for no limit

	Member   string // for [Open]: the file to read from a zip that holds several
	WordList string // for [Open]: the words of an npy matrix, if they are not beside it

	probe    bool // for [Holds]
	Matrices bool // for [Open]: the npy array has a square matrix for each word, which is read row by row
}

// Read reads uncompressed vectors in the word2vec, fastText or GloVe format.
func Read(ctx context.Context, r io.Reader, o Options) (*Vectors, error) {
	return read(ctx, r, o, func() ([]string, error) {
		return nil, errors.New("an npy matrix needs its list of words, so it must be read from a file")
	})
}

// A reader gathers the entries of one file.
type reader struct {
	Options
	Vectors
	ctx context.Context
	in  *bufio.Reader

	header   *header // nil if the file has none
	place    string  // what an entry is called: a line or a row
	seen     map[string]struct{}
	entries  int // with those left out
	bytes    int64
	garbled  int // words that are not text
	accented int // words that are text, but not ASCII
}

type header struct{ count, dim int }

func read(ctx context.Context, in io.Reader, o Options, wordList func() ([]string, error)) (*Vectors, error) {
	r := &reader{Options: o, ctx: ctx, in: bufio.NewReaderSize(in, MaxLine), place: "row", seen: map[string]struct{}{}}
	magic, err := r.peek(len(npyMagic))
	switch {
	case err != nil:
	case string(magic) == npyMagic && o.probe:
		err = errProbedNPY
	case string(magic) == npyMagic:
		err = r.readNPY(wordList)
	case bytes.HasPrefix(magic, []byte("\xba\x16\x4f\x2f")), isOldFastText(magic):
		err = errors.New("it is a fastText model; give the .vec file that goes with it")
	case bytes.HasPrefix(magic, []byte("\x80")):
		err = errors.New("it is a Python pickle; save the vectors with gensim's save_word2vec_format or numpy.save")
	default:
		err = r.readWordFile(magic)
	}
	if err == nil {
		err = r.check()
	}
	if err != nil {
		return nil, err
	}
	return &Vectors{Words: r.Words, Rows: r.Rows, Notes: r.Notes}, nil
}

// isOldFastText recognises the models from before fastText had a magic number.
// They start with two small numbers of 32 bits: the dimension and the window.
func isOldFastText(start []byte) bool {
	return len(start) > 5 && start[1] < 0x10 && start[2]|start[3]|start[5] == 0 && start[4] != 0
}

// peek returns the next n bytes, or as many as are left.
func (r *reader) peek(n int) ([]byte, error) {
	ahead, err := r.in.Peek(n)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return ahead, err
}

// readWordFile reads the formats in which each word stands before its vector.
func (r *reader) readWordFile(magic []byte) error {
	if len(magic) > 0 && magic[0] >= 0xef { // perhaps a byte-order mark
		r.in = bufio.NewReaderSize(textio.NewReader(r.in), MaxLine)
	}
	head, err := r.peek(MaxLine)
	if err != nil {
		return err
	}
	newline := byte('\n')
	if bytes.IndexByte(head, '\n') < 0 {
		newline = '\r'
	}
	first, rest, _ := bytes.Cut(bytes.TrimLeft(head, blanks+"\n"), []byte{newline})
	line := 1
	if r.header = parseHeader(string(first)); r.header != nil {
		size := len(head) - len(rest)
		line, head = line+bytes.Count(head[:size], []byte{newline}), rest
		_, _ = r.in.Discard(size) // they were peeked
	}
	dim, textual := commonestWidth(head, newline)
	if r.header != nil && !textual && !isText(bytes.Join(bytes.Fields(head[:min(len(head), 4096)]), nil)) {
		return r.readBinary()
	}
	return r.readText(dim, newline, line)
}

func parseHeader(line string) *header {
	fields := strings.Fields(line)
	if len(fields) != 2 {
		return nil
	}
	count, errCount := strconv.ParseUint(fields[0], 10, 63)
	dim, errDim := strconv.ParseUint(fields[1], 10, 63)
	if errors.Is(errCount, strconv.ErrSyntax) || errors.Is(errDim, strconv.ErrSyntax) {
		return nil
	}
	return &header{int(count), int(dim)}
}

func checkDim(dim int) error {
	if dim < 1 || dim > MaxDimensions {
		return fmt.Errorf("the vectors have %d dimensions, and must have from 1 to %d", dim, MaxDimensions)
	}
	return nil
}

// isText reports whether b is UTF-8 without the control characters of ASCII.
func isText(b []byte) bool {
	return utf8.Valid(b) && !bytes.ContainsFunc(b, func(c rune) bool { return c < ' ' && c != '\t' })
}

func (r *reader) full() bool { return r.MaxWords > 0 && len(r.Words) >= r.MaxWords }

// reserve accounts for more numbers. Memory is taken as they arrive, whatever the header says.
func (r *reader) reserve(numbers int) error {
	if r.bytes += 4 * int64(numbers); r.MemoryLimit > 0 && r.bytes > r.MemoryLimit {
		return fmt.Errorf("the vectors need more than the memory limit of %d MB; raise it, or keep fewer words", r.MemoryLimit>>20)
	}
	return r.ctx.Err()
}

// add takes the entry at a line or row, or notes why not.
func (r *reader) add(at int, word []byte, row []float32) {
	r.entries++
	if r.Encoding != nil && !utf8.Valid(word) {
		if decoded, err := r.Encoding.NewDecoder().Bytes(word); err == nil {
			word = decoded
		}
	}
	var cause string
	switch _, again := r.seen[string(word)]; {
	case len(word) == 0:
		cause = noWord
	case !isText(word):
		cause = badEncoding
		r.garbled++
	case !finite(row):
		cause = notFinite
	case again:
		cause = repeated
	default:
		if bytes.ContainsFunc(word, func(c rune) bool { return c > unicode.MaxASCII }) {
			r.accented++
		}
		text := string(word)
		r.seen[text], r.Words, r.Rows = struct{}{}, append(r.Words, text), append(r.Rows, row)
		return
	}
	r.Notes.add(cause, "%.60q at %s %d", word, r.place, at)
}

func finite(row []float32) bool {
	const exponent = 0xff << 23
	for _, x := range row {
		if math.Float32bits(x)&exponent == exponent {
			return false
		}
	}
	return true
}

// tolerate returns a fault that the options do not excuse, and notes one that they do.
func (r *reader) tolerate(cause string, fault error) error {
	if !r.SkipBadLines {
		return fmt.Errorf("%w; Options.SkipBadLines reads the rest", fault)
	}
	r.Notes.add(cause, "%v", fault)
	return nil
}

// check looks at the file as a whole.
func (r *reader) check() error {
	const few = 10
	switch {
	case r.garbled > len(r.Words), r.garbled > few && r.garbled > r.accented && !r.SkipBadLines:
		return fmt.Errorf("%d of its %d words are not UTF-8: name their encoding with Options.Encoding, or check the header's dimension", r.garbled, r.entries)
	case len(r.Words) == 0 && len(r.Notes) > 0:
		return fmt.Errorf("it holds no usable vector (%v)", r.Notes[0])
	case len(r.Words) == 0:
		return errors.New("it holds no vectors")
	case r.header == nil && r.place == "line" && !slices.ContainsFunc(r.Words, isNoNumber):
		return errors.New("it has no words: each line must start with one, but these hold only numbers")
	case r.header == nil || r.full():
	case r.header.count > r.entries:
		return r.tolerate(wrongHeader, fmt.Errorf("the header promises %d words, but the file holds %d, so it may be truncated", r.header.count, r.entries))
	case r.header.count < r.entries:
		r.Notes.add(wrongHeader, "it gives %d words, and the file holds %d", r.header.count, r.entries)
	}
	return nil
}
