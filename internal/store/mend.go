package store

import (
	"bytes"
	"io"
	"os"
	"sync"
	"sync/atomic"
)

var remakers sync.Map // of func() ([]byte, error), by path

// Mendable declares that the file at path is a copy, whose contents remake gives.
// If it is opened later and a block proves damaged, the file is written anew and
// reading goes on from memory, so no query fails.
func Mendable(path string, remake func() ([]byte, error)) { remakers.Store(path, remake) }

// A mendable reads a file until mend is called, and then what it should hold.
type mendable struct {
	*os.File
	mend   func() error
	mended atomic.Pointer[bytes.Reader]
}

// withMending returns file as it is, unless it is [Mendable].
func withMending(file *os.File) io.ReaderAt {
	remake, ok := remakers.Load(file.Name())
	if !ok {
		return file
	}
	m := &mendable{File: file}
	m.mend = sync.OnceValue(func() error {
		content, err := remake.(func() ([]byte, error))()
		if err == nil {
			m.mended.Store(bytes.NewReader(content))
			_ = WriteBytes(file.Name(), content) // a copy that cannot be replaced is mended again next time
		}
		return err
	})
	return m
}

func (m *mendable) ReadAt(dst []byte, offset int64) (int, error) {
	if mended := m.mended.Load(); mended != nil {
		return mended.ReadAt(dst, offset)
	}
	return m.File.ReadAt(dst, offset)
}
