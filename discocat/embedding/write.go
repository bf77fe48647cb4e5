package embedding

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"iter"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/discocat-go/discocat/internal/parallel"
	"github.com/discocat-go/discocat/internal/store"
)

// A Stream is words with an array for each, which is made as it is written.
type Stream struct {
	Words []string
	Shape []int                       // of one word's array: {d} for a vector; any other needs [NPY]
	Rows  iter.Seq2[[]float32, error] // each array's cells in row-major order, valid until the next
}

// A Feed is a stream whose words come with their arrays, and whose length is not known in advance.
type Feed iter.Seq2[Entry, error]

// An Entry is a word with its array. All those of a feed have one shape.
type Entry struct {
	Word  string
	Shape []int
	Cells []float32
}

// Save is [Feed.Save].
func (s Stream) Save(ctx context.Context, name string, format Format) (Notes, error) {
	e := encoderOf(s, format)
	err := e.save(ctx, name, s.feed)
	return e.notes, err
}

// Write writes the stream uncompressed; in [NPY], without its words.
func (s Stream) Write(ctx context.Context, w io.Writer, format Format) (Notes, error) {
	if _, err := FormatFor("", cmp.Or(format, "none")); err != nil {
		return nil, err
	}
	e := encoderOf(s, format)
	defer e.list.Close()
	err := e.write(ctx, w, s.feed)
	return e.notes, err
}

func encoderOf(s Stream, format Format) *encoder {
	return &encoder{format: format, promised: len(s.Words), known: s.Words}
}

func (s Stream) feed(yield func(Entry, error) bool) {
	rows := 0
	if len(s.Words) > 0 {
		for row, err := range s.Rows {
			if rows++; rows > len(s.Words) && err == nil {
				err = fmt.Errorf("row %d does not fit %d words", rows, len(s.Words))
			}
			if !yield(Entry{s.Words[min(rows, len(s.Words))-1], s.Shape, row}, err) || err != nil {
				return
			}
		}
	}
	if rows < len(s.Words) {
		yield(Entry{}, fmt.Errorf("there are %d rows for %d words", rows, len(s.Words)))
	}
}

// Save writes a file atomically, in the format that [FormatFor] gives, and compressed if the name
// ends in .gz, .zst or .zip. The words of an npy file go in [WordListFor] it, or into its zip. Text has
// the fewest digits that read back to the same float32. Save returns the shape of the whole, and
// notes of the words that had to be respelt.
func (f Feed) Save(ctx context.Context, name string, format Format) (shape []int, notes Notes, err error) {
	e := &encoder{format: format}
	err = e.save(ctx, name, f)
	return append([]int{e.count}, e.shape...), e.notes, err
}

func (e *encoder) save(ctx context.Context, name string, feed Feed) (err error) {
	if e.format, err = FormatFor(name, e.format); err != nil {
		return err
	}
	if !store.IsStream(name) {
		e.list.Dir = filepath.Dir(name)
	}
	defer e.list.Close()
	plain, ending := cutCompression(name)
	body := func(w io.Writer) error { return e.write(ctx, w, feed) }
	return store.WriteFile(name, func(w io.Writer) error {
		if ending == ".zip" {
			archive := zip.NewWriter(w)
			err := addMember(archive, plain, body)
			if err == nil && e.format == NPY {
				err = addMember(archive, WordListFor(name), e.list.CopyTo)
			}
			return cmp.Or(err, archive.Close())
		}
		if err := compress(w, ending, body); err != nil || e.format != NPY {
			return err
		}
		return store.WriteFile(WordListFor(name), e.list.CopyTo)
	})
}

func addMember(archive *zip.Writer, name string, write func(io.Writer) error) error {
	epoch := time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC) // the same vectors give the same bytes
	w, err := archive.CreateHeader(&zip.FileHeader{Name: filepath.Base(name), Method: zip.Deflate, Modified: epoch})
	if err != nil {
		return err
	}
	return write(w)
}

func compress(w io.Writer, ending string, write func(io.Writer) error) (err error) {
	var packed io.WriteCloser
	switch ending {
	case "":
		return write(w)
	case ".gz":
		packed = gzip.NewWriter(w)
	case ".zst":
		packed, err = zstd.NewWriter(w)
	default:
		err = fmt.Errorf("cannot write %s files; choose .gz, .zst or .zip", ending)
	}
	if err != nil {
		return err
	}
	return cmp.Or(write(packed), packed.Close())
}

// An encoder gathers rows, so that it can print them on all cores.
type encoder struct {
	format   Format
	promised int      // the number of words, if it is known in advance
	known    []string // and then the words, which no respelling may take

	count int
	shape []int
	notes Notes
	list  store.Spool[byte] // of an npy file's words
	taken map[uint64]bool   // the hashes of the words so far, once one has been respelt

	w       io.Writer
	size    int
	words   []string
	cells   []float32
	records [][]byte
}

// spooled is how many bytes wait in memory for a header, before they go to a temporary file.
const spooled = 4 << 20

// write puts the header first if it can. Otherwise it fills it in afterwards, or keeps the rest waiting.
func (e *encoder) write(ctx context.Context, w io.Writer, feed Feed) error {
	rest := spoolWriter{&store.Spool[byte]{Limit: spooled, Dir: e.list.Dir}}
	defer rest.Close()
	patch, seekable := w.(interface {
		io.WriterAt
		Flush() error
	})
	direct := e.promised > 0 || e.format == GloVe || e.format == NPY && seekable
	if e.w, e.list.Limit = rest, spooled; direct {
		e.w = w
	}
	for entry, err := range feed {
		if err = cmp.Or(err, ctx.Err()); err == nil && e.count == 0 {
			err = e.begin(entry.Shape, direct)
		}
		if err == nil {
			err = e.add(entry)
		}
		if err != nil {
			return err
		}
	}
	if e.count == 0 {
		return errNothing
	}
	err := e.flush()
	switch {
	case err == nil && !direct:
		_, err = w.Write(e.header(e.count))
		return cmp.Or(err, rest.CopyTo(w))
	case err == nil && e.promised == 0 && e.format == NPY: // its header has one length for any count
		_, err = patch.WriteAt(e.header(e.count), 0)
	}
	return err
}

var errNothing = errors.New("there are no vectors to write")

type spoolWriter struct{ *store.Spool[byte] }

func (s spoolWriter) Write(data []byte) (int, error) {
	s.Append(data...)
	return len(data), s.Err()
}

func (e *encoder) begin(shape []int, direct bool) (err error) {
	e.shape, e.size = shape, 1
	for _, n := range shape {
		e.size *= max(0, n)
	}
	switch {
	case len(shape) == 0 || e.size == 0:
		return errNothing
	case len(shape) > 1 && e.format != NPY:
		return fmt.Errorf("the %s format holds only vectors; matrices need npy", e.format)
	case direct:
		_, err = e.w.Write(e.header(e.promised))
	}
	return err
}

func (e *encoder) header(count int) []byte {
	switch e.format {
	case NPY:
		return store.NPYHeader[float32](append([]int{count}, e.shape...)...)
	case GloVe:
		return nil
	}
	return fmt.Appendf(nil, "%d %d\n", count, e.size)
}

// spell replaces the white space that would end a word early. Such words are kept distinct.
func (e *encoder) spell(word string) string {
	if word != "" && !strings.ContainsAny(word, blanks+"\n") {
		return word
	}
	e.notes.add(joined, "%.60q", word)
	for _, c := range blanks + "\n" {
		word = strings.ReplaceAll(word, string(c), "_")
	}
	if e.taken == nil {
		e.taken = map[uint64]bool{}
		for _, other := range e.known {
			e.taken[hash(other)] = true
		}
	}
	for word == "" || e.taken[hash(word)] {
		word += "_"
	}
	e.taken[hash(word)] = true
	return word
}

func hash(word string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(word))
	return h.Sum64()
}

var oneLine = strings.NewReplacer("\r", "_", "\n", "_")

func (e *encoder) add(entry Entry) error {
	const batch = 1 << 18 // numbers
	if e.count++; len(entry.Cells) != e.size {
		return fmt.Errorf("row %d, of %d numbers, does not fit the shape %v", e.count, len(entry.Cells), e.shape)
	}
	if e.format == NPY {
		e.list.Append([]byte(oneLine.Replace(cmp.Or(entry.Word, "_")) + "\n")...)
		_, err := e.w.Write(store.Bytes(entry.Cells))
		return err
	}
	if e.words, e.cells = append(e.words, e.spell(entry.Word)), append(e.cells, entry.Cells...); len(e.cells) < batch {
		return nil
	}
	return e.flush()
}

func (e *encoder) flush() error {
	n := len(e.cells) / e.size
	for len(e.records) < n {
		e.records = append(e.records, nil)
	}
	parallel.Ranges(n, 16, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			e.records[i] = e.appendRecord(e.records[i][:0], e.words[i], e.cells[i*e.size:][:e.size])
		}
	})
	for _, record := range e.records[:n] {
		if _, err := e.w.Write(record); err != nil {
			return err
		}
	}
	e.words, e.cells = e.words[:0], e.cells[:0]
	return nil
}

func (e *encoder) appendRecord(b []byte, word string, row []float32) []byte {
	b = append(b, word...)
	if e.format == Binary {
		b = append(append(b, ' '), store.Bytes(row)...)
	} else {
		for _, x := range row {
			b = strconv.AppendFloat(append(b, ' '), float64(x), 'g', -1, 32)
		}
	}
	return append(b, '\n')
}
