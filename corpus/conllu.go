package corpus

import (
	"bufio"
	"errors"
	"io"
	"slices"

	"github.com/discocat-go/discocat/corpus/internal/format"
	"github.com/discocat-go/discocat/corpus/internal/source"
	"github.com/discocat-go/discocat/internal/textio"
)

// A Reader reads sentences in CoNLL-U or CoNLL-U Plus. Multiword tokens and empty
// nodes are passed over, and a column that holds "_" gives an empty string.
type Reader struct {
	// Name is the file's name in errors. Set it before the first Read.
	Name string

	blocks  source.Splitter
	scanner format.Scanner
}

// NewReader returns a Reader that reads from r.
func NewReader(r io.Reader) *Reader {
	return &Reader{blocks: source.Splitter{From: r, Size: 64 << 10, Cut: format.CutCoNLLU}}
}

// Read returns the next sentence, which is the caller's to keep, or io.EOF.
// After a [*ParseError], the next call carries on without the bad line.
func (r *Reader) Read() (Sentence, error) {
	for r.blocks.File = r.Name; ; {
		s, err := r.scanner.Next()
		if !errors.Is(err, io.EOF) {
			return slices.Clone(exported(s)), err
		}
		b, err := r.blocks.Next(nil)
		if err != nil {
			return nil, err
		}
		if b.Line == 1 {
			r.scanner.Plus = format.PlusColumns(string(b.Data))
		}
		r.scanner.Start(b)
	}
}

// Comments returns the comments of the sentence last read, without their "#".
func (r *Reader) Comments() []string {
	return slices.Clone(r.scanner.Comments)
}

// ReadAll returns the remaining sentences.
func (r *Reader) ReadAll() ([]Sentence, error) {
	var all []Sentence
	for {
		switch s, err := r.Read(); {
		case errors.Is(err, io.EOF):
			return all, nil
		case err != nil:
			return nil, err
		default:
			all = append(all, s)
		}
	}
}

// Open opens a file for reading, and decompresses it if it is in gzip, bzip2 or zstd.
func Open(path string) (io.ReadCloser, error) { return source.Open(path, DefaultMemoryLimit) }

// ReadFile returns the sentences of a CoNLL-U file, which may be compressed.
func ReadFile(path string) ([]Sentence, error) {
	f, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	r := NewReader(textio.NewReader(f))
	r.Name = path
	return r.ReadAll()
}

// A Writer writes sentences in CoNLL-U. Call Flush after the last.
type Writer struct {
	w *bufio.Writer
}

// NewWriter returns a Writer that writes to w.
func NewWriter(w io.Writer) *Writer {
	return &Writer{bufio.NewWriter(w)}
}

// Write writes one sentence after its comments, such as "text = Dogs bark.".
func (w *Writer) Write(s Sentence, comments ...string) error {
	_, err := w.w.Write(format.AppendCoNLLU(w.w.AvailableBuffer(), s.internal(), comments...))
	return err
}

// Flush writes what is buffered.
func (w *Writer) Flush() error { return w.w.Flush() }
