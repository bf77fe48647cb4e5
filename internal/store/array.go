package store

import "io"

// An Array is an array in a file, read on demand. Slices that it returns are
// shared and must not be changed.
type Array[T Number] struct {
	file   *File
	name   string
	shape  []int
	offset int64
	length int
}

// Get finds an array, and reads none of it.
func Get[T Number](f *File, name string) (*Array[T], error) {
	e, ok := f.header.Arrays[name]
	if !ok || e.Type != TypeOf[T]() {
		return nil, f.Damaged("it has no array %s of type %s", name, TypeOf[T]())
	}
	length, ok := e.length(f.header.Body, sizeOf[T]())
	if !ok {
		return nil, f.Damaged("its header promises more of %s than it holds", name)
	}
	return &Array[T]{file: f, name: name, shape: e.Shape, offset: e.Offset, length: length}, nil
}

// length multiplies out the shape, and reports whether the array lies in the body.
func (e entry) length(body int64, elementSize int) (int, bool) {
	length := 1.0 // exact for any array that fits
	for _, n := range e.Shape {
		if n < 0 {
			return 0, false
		}
		length *= float64(n)
	}
	return int(length), len(e.Shape) > 0 && e.Offset >= 0 && e.Offset%alignment == 0 && length*float64(elementSize) <= float64(body-e.Offset)
}

// Len is the number of elements.
func (a *Array[T]) Len() int { return a.length }

// Shape is the length of each dimension.
func (a *Array[T]) Shape() []int { return a.shape }

func (a *Array[T]) locate(lo, hi int) (int64, error) {
	if lo < 0 || hi < lo || hi > a.length {
		return 0, a.file.Damaged("%s has no elements %d to %d", a.name, lo, hi)
	}
	return a.offset + int64(lo*sizeOf[T]()), nil
}

// Read fills dst with the elements from index start on, and caches nothing.
func (a *Array[T]) Read(dst []T, start int) error {
	offset, err := a.locate(start, start+len(dst))
	if err != nil {
		return err
	}
	return a.file.read(Bytes(dst), offset, false)
}

// Slice returns elements [lo, hi), and caches their blocks.
func (a *Array[T]) Slice(lo, hi int) ([]T, error) {
	offset, err := a.locate(lo, hi)
	if err != nil || lo == hi {
		return nil, err
	}
	if from, size := int(offset%blockSize), (hi-lo)*sizeOf[T](); from+size <= blockSize {
		block, err := a.file.block(offset/blockSize, nil)
		if err != nil {
			return nil, err
		}
		return view[T](block[from : from+size]), nil
	}
	values := make([]T, hi-lo)
	return values, a.file.read(Bytes(values), offset, true)
}

// At returns one element.
func (a *Array[T]) At(i int) (T, error) {
	values, err := a.Slice(i, i+1)
	if err != nil {
		return 0, err
	}
	return values[0], nil
}

// All returns a copy of the whole array.
func (a *Array[T]) All() ([]T, error) {
	values := make([]T, a.length)
	if err := a.Read(values, 0); err != nil {
		return nil, err
	}
	return values, nil
}

// Reader streams the bytes of the array. Read from it in large pieces.
func (a *Array[T]) Reader() *io.SectionReader {
	return io.NewSectionReader(checkedReader{a.file}, a.offset, int64(a.length*sizeOf[T]()))
}

type checkedReader struct{ file *File }

func (r checkedReader) ReadAt(dst []byte, offset int64) (int, error) {
	if err := r.file.read(dst, offset, false); err != nil {
		return 0, err
	}
	return len(dst), nil
}
