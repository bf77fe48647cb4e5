package store

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/discocat-go/discocat/internal/parallel"
)

// ErrDamaged is the cause of every error about a truncated or altered file.
var ErrDamaged = errors.New("the file is damaged")

// ErrFormat is the cause of the error about a file of another kind.
var ErrFormat = errors.New("wrong kind of file")

// A File is an open archive. It is safe for concurrent use. It keeps reading the
// same contents when its path is replaced.
type File struct {
	name   string
	r      io.ReaderAt
	size   int64
	memory []byte // all of the file, if it was given as bytes
	zip    *zip.Reader
	header header[json.RawMessage]
	sums   []uint32
	blocks []atomic.Pointer[[]byte]
}

// Open opens the archive at path, which must be of the given format and no newer.
func Open(path string, format Format) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f := &File{name: path, r: withMending(file)}
	info, err := file.Stat()
	if err == nil {
		f.size = info.Size()
		err = f.readIndex(format)
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return f, nil
}

// FromBytes opens an archive that is in memory, under a name for messages.
func FromBytes(name string, data []byte, format Format) (*File, error) {
	f := &File{name: name, r: bytes.NewReader(data), size: int64(len(data)), memory: data}
	if err := f.readIndex(format); err != nil {
		return nil, err
	}
	return f, nil
}

func (f *File) readIndex(format Format) (err error) {
	foreign := fmt.Errorf("%s: %w: not a %s file", f.name, ErrFormat, format.Name)
	if f.zip, err = zip.NewReader(f.r, f.size); err != nil {
		start := make([]byte, 2)
		if _, err := f.r.ReadAt(start, 0); f.size >= 2 && (err != nil || string(start) != "PK") {
			return foreign
		}
		return f.Damaged("it is truncated, or its index is unreadable")
	}
	text, err := f.member(headerName)
	sums, sumsErr := f.member(checksumName)
	if errors.Is(err, os.ErrNotExist) && errors.Is(sumsErr, os.ErrNotExist) {
		return foreign
	}
	if err != nil || sumsErr != nil || json.Unmarshal(text, &f.header) != nil {
		return f.Damaged("its header is unreadable")
	}
	if f.header.Name != format.Name {
		return fmt.Errorf("%w, but a %s file", foreign, f.header.Name)
	}
	if f.header.Version > format.Version {
		return fmt.Errorf("%s: its format is version %d and this program reads up to version %d; upgrade discocat", f.name, f.header.Version, format.Version)
	}
	n := int((f.header.Body + blockSize - 1) / blockSize)
	if f.header.Body < 0 || f.header.Body > f.size || len(sums) < 4*n {
		return f.Damaged("its header promises more than it holds")
	}
	f.sums, f.blocks = view[uint32](sums[len(sums)-4*n:]), make([]atomic.Pointer[[]byte], n)
	return nil
}

// member reads a small member of the archive; zip checks its CRC.
func (f *File) member(name string) ([]byte, error) {
	for _, member := range f.zip.File {
		if member.Name == name && member.Method == zip.Store {
			var data bytes.Buffer
			err := copyMember(&data, member)
			return data.Bytes(), err
		}
	}
	return nil, os.ErrNotExist
}

func copyMember(to io.Writer, member *zip.File) error {
	r, err := member.Open()
	if err == nil {
		_, err = io.Copy(to, r)
	}
	return err
}

// Damaged returns an error that names the file and wraps [ErrDamaged].
func (f *File) Damaged(format string, args ...any) error {
	return fmt.Errorf("%s: %w: %s", f.name, ErrDamaged, fmt.Sprintf(format, args...))
}

// Name is the path or name under which the file was opened.
func (f *File) Name() string { return f.name }

// Size is the length of the file in bytes.
func (f *File) Size() int64 { return f.size }

// Version is the version of the format that the file was written in.
func (f *File) Version() int { return f.header.Version }

// Checksum identifies the contents, from the metadata and the blocks' checksums, without reading them.
func (f *File) Checksum() string {
	return fmt.Sprintf("%x", sha256.Sum256(slices.Concat(f.header.Meta, Bytes(f.sums))))
}

// Has reports whether the archive holds the named array.
func (f *File) Has(name string) bool {
	_, ok := f.header.Arrays[name]
	return ok
}

// Meta decodes the metadata into v.
func (f *File) Meta(v any) error {
	if err := json.Unmarshal(f.header.Meta, v); err != nil {
		return f.Damaged("its metadata is unreadable (%v)", err)
	}
	return nil
}

// Close releases the file.
func (f *File) Close() error {
	if closer, ok := f.r.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}

// Verify checks every block, and that each member is whole as zip sees it.
func (f *File) Verify() error {
	if _, err := f.WriteTo(io.Discard); err != nil {
		return err
	}
	return parallel.ForErr(context.Background(), len(f.zip.File), func(i int) error {
		if member := f.zip.File[i]; member.Method != zip.Store || copyMember(io.Discard, member) != nil {
			return f.Damaged("%s fails its checksum", member.Name)
		}
		return nil
	})
}

// WriteTo copies the file to w, checking its blocks.
func (f *File) WriteTo(w io.Writer) (int64, error) {
	buffer := make([]byte, 64*blockSize)
	for offset := int64(0); offset < f.header.Body; offset += int64(len(buffer)) {
		part := buffer[:min(int64(len(buffer)), f.header.Body-offset)]
		if err := f.readBlocks(part, offset); err != nil {
			return offset, err
		}
		if _, err := w.Write(part); err != nil {
			return offset, err
		}
	}
	n, err := io.Copy(w, io.NewSectionReader(f.r, f.header.Body, f.size-f.header.Body))
	return f.header.Body + n, err
}

// readBlocks fills dst with whole blocks, from an offset at which one starts.
func (f *File) readBlocks(dst []byte, offset int64) error {
	err := f.readChecked(dst, offset)
	if m, ok := f.r.(*mendable); ok && errors.Is(err, ErrDamaged) && m.mend() == nil {
		return f.readChecked(dst, offset)
	}
	return err
}

func (f *File) readChecked(dst []byte, offset int64) error {
	if _, err := f.r.ReadAt(dst, offset); errors.Is(err, io.EOF) {
		return f.Damaged("it was truncated while open")
	} else if err != nil {
		return err
	}
	return f.check(dst, offset)
}

func (f *File) check(blocks []byte, offset int64) error {
	for at := 0; at < len(blocks); at += blockSize {
		if checksum(blocks[at:min(len(blocks), at+blockSize)]) != f.sums[(offset+int64(at))/blockSize] {
			return f.Damaged("the block at byte %d fails its checksum", offset+int64(at))
		}
	}
	return nil
}

// block returns a checked block. It is read into scratch if that is given, and otherwise cached.
func (f *File) block(i int64, scratch *[blockSize]byte) (data []byte, err error) {
	if cached := f.blocks[i].Load(); cached != nil {
		return *cached, nil
	}
	start, end := i*blockSize, min((i+1)*blockSize, f.header.Body)
	switch {
	case f.memory != nil:
		data = f.memory[start:end]
		err = f.check(data, start)
	case scratch != nil:
		return scratch[:end-start], f.readBlocks(scratch[:end-start], start)
	default:
		data = make([]byte, end-start)
		err = f.readBlocks(data, start)
	}
	if kept := data; err == nil {
		f.blocks[i].Store(&kept)
	}
	return data, err
}

var scratches = sync.Pool{New: func() any { return new([blockSize]byte) }}

// read fills dst from any offset. Without keep, whole blocks go straight to dst.
func (f *File) read(dst []byte, offset int64, keep bool) error {
	var scratch *[blockSize]byte
	if !keep {
		scratch = scratches.Get().(*[blockSize]byte)
		defer scratches.Put(scratch)
	}
	for len(dst) > 0 {
		n := len(dst) / blockSize * blockSize
		if !keep && n > 0 && offset%blockSize == 0 {
			if err := f.readBlocks(dst[:n], offset); err != nil {
				return err
			}
		} else {
			block, err := f.block(offset/blockSize, scratch)
			if err != nil {
				return err
			}
			n = copy(dst, block[offset%blockSize:])
		}
		dst, offset = dst[n:], offset+int64(n)
	}
	return nil
}
