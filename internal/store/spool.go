package store

import (
	"cmp"
	"errors"
	"io"
	"os"
	"sync"
)

// A Spool collects an array whose length is not known in advance. The zero value
// keeps all of it in memory.
type Spool[T Number] struct {
	Limit int64  // bytes to hold before moving to a temporary file; 0 for no limit
	Dir   string // where that file goes; empty for the system's folder

	held   [][]T // pages, so that growing copies nothing
	bytes  int64
	length int
	file   *os.File
	err    error

	failing sync.Once // guards err among reads
}

// Len is the number of values appended.
func (s *Spool[T]) Len() int { return s.length }

// Append copies values to the end. An error sticks, and reaches the [Writer].
func (s *Spool[T]) Append(values ...T) {
	for len(values) > 0 {
		if n := len(s.held); n == 0 || len(s.held[n-1]) == cap(s.held[n-1]) {
			s.addPage()
		}
		page := &s.held[len(s.held)-1]
		n := min(len(values), cap(*page)-len(*page))
		*page, values = append(*page, values[:n]...), values[n:]
		s.length += n
	}
}

func (s *Spool[T]) addPage() {
	if s.Limit > 0 && s.bytes >= s.Limit {
		s.spill()
	}
	size := min(max(s.length, 1<<10), 1<<16)
	s.held = append(s.held, make([]T, 0, size))
	s.bytes += int64(size * sizeOf[T]())
}

func (s *Spool[T]) spill() {
	if s.file == nil && s.err == nil {
		s.file, s.err = TempFile(s.Dir)
	}
	if s.err == nil {
		s.err = s.writeHeld(s.file)
	}
	s.held, s.bytes = nil, 0
}

func (s *Spool[T]) writeHeld(to io.Writer) error {
	for _, page := range s.held {
		if _, err := to.Write(Bytes(page)); err != nil {
			return err
		}
	}
	return nil
}

// Read copies the values from lo on into a buffer that they fill. Reads may be concurrent. An error sticks, and gives zeros.
func (s *Spool[T]) Read(values []T, lo int) {
	hi, end := lo+len(values), s.length
	for i := len(s.held) - 1; i >= 0 && end > lo; i-- {
		end -= len(s.held[i])
		if end < hi {
			copy(values[max(0, end-lo):], s.held[i][max(0, lo-end):])
		}
	}
	if lo < end { // which is now the length of the file
		if _, err := s.file.ReadAt(Bytes(values[:min(hi, end)-lo]), int64(lo*sizeOf[T]())); err != nil {
			s.failing.Do(func() { s.err = cmp.Or(s.err, err) })
			clear(values)
		}
	}
}

// Err returns the first failure of the temporary file.
func (s *Spool[T]) Err() error { return s.err }

// Put adds the spooled array to w and closes the spool.
func (s *Spool[T]) Put(w *Writer, name string, shape ...int) {
	defer s.Close()
	s.PutCopy(w, name, shape...)
}

// PutCopy is Put for a spool that is still to be read.
func (s *Spool[T]) PutCopy(w *Writer, name string, shape ...int) {
	w.put(name, TypeOf[T](), shapeOr(shape, s.length), s.CopyTo)
}

// CopyTo writes the values' bytes.
func (s *Spool[T]) CopyTo(to io.Writer) error {
	if s.err == nil && s.file != nil {
		_, s.err = io.CopyBuffer(to, io.NewSectionReader(s.file, 0, 1<<62), make([]byte, 1<<20))
	}
	return errors.Join(s.err, s.writeHeld(to))
}

// Close discards the values. It may be called more than once.
func (s *Spool[T]) Close() {
	Discard(s.file)
	s.held, s.file = nil, nil
}

// TempFile makes a scratch file in dir, or in the system's folder if dir is empty. Where
// the system allows it the file has no name, so that a kill leaves nothing.
func TempFile(dir string) (*os.File, error) {
	file, err := os.CreateTemp(dir, ".discocat-spool-")
	if err == nil {
		os.Remove(file.Name())
	}
	return file, err
}

// Discard closes and removes a scratch file, which may be nil.
func Discard(file *os.File) {
	if file != nil {
		file.Close()
		os.Remove(file.Name())
	}
}
