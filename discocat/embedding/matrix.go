package embedding

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/discocat-go/discocat/internal/store"
)

// A Matrix is an npy file of float32 rows, which are read where they lie. It is safe for concurrent use.
type Matrix struct {
	Height, Width int

	file  *os.File
	start int64
}

// IsNPY reports whether a path is a regular file in NumPy's format, uncompressed.
func IsNPY(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	magic := make([]byte, len(npyMagic))
	_, err = io.ReadFull(file, magic)
	return err == nil && string(magic) == npyMagic
}

// OpenMatrix opens a file such as [Feed.Save] writes.
func OpenMatrix(path string) (m *Matrix, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	a, err := readNPYHeader(file)
	if err == nil && (len(a.shape) != 2 || a.dtype != "f4" || a.fortran || a.order != binary.LittleEndian) {
		err = fmt.Errorf("it must be a matrix of float32 in C order, not %s of shape %v", a.dtype, a.shape)
	}
	if err == nil {
		m = &Matrix{Height: a.shape[0], Width: a.shape[1], file: file}
		m.start, err = file.Seek(0, io.SeekCurrent)
	}
	if err != nil {
		file.Close()
	}
	return m, err
}

// ReadRows fills cells with whole rows, from the given one on.
func (m *Matrix) ReadRows(cells []float32, first int) error {
	_, err := m.file.ReadAt(store.Bytes(cells), m.start+4*int64(first)*int64(m.Width))
	if errors.Is(err, io.EOF) {
		return fmt.Errorf("the header promises %d rows, but the file is truncated", m.Height)
	}
	return err
}

// Close releases the file.
func (m *Matrix) Close() error { return m.file.Close() }
