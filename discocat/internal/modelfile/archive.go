package modelfile

import (
	"slices"
	"sync/atomic"

	"github.com/discocat-go/discocat/internal/store"
)

// An archive is a model's file. A read that fails gives zeros and is remembered, and
// a model checks Err before it returns a number.
type archive struct {
	*store.File
	failure atomic.Value // of *error
}

// ok records err if it is the first, and reports whether it is nil.
func (a *archive) ok(err error) bool {
	if err == nil {
		return true
	}
	failure := err // only this copy escapes
	a.failure.CompareAndSwap(nil, &failure)
	return false
}

// require records damage unless the file meets a condition.
func (a *archive) require(condition bool, name string) bool {
	return condition || a.ok(a.Damaged("%s does not fit the rest of the model", name))
}

// Err returns the first failure to read the file.
func (a *archive) Err() error {
	if failure, ok := a.failure.Load().(*error); ok {
		return *failure
	}
	return nil
}

// An array is one of an archive's arrays, of rows of equal width. It is an interface
// because every package that mentions a model, each notebook cell included, compiles
// again the methods of the generic types that its fields lead to.
type array[T store.Number] interface {
	Shape() []int
	Len() int
	Require(condition bool) bool
	Err() error
	Rows(lo, hi int) []T
	Row(i int) []T
	Read(buffer []T, lo, hi int) []T
}

type storedArray[T store.Number] struct {
	data          *store.Array[T]
	archive       *archive
	name          string
	height, width int
}

// anyLength stands for a dimension that is not known in advance.
const anyLength = -1

// openArray finds an array of the given shape.
func openArray[T store.Number](a *archive, name string, shape ...int) array[T] {
	data, err := store.Get[T](a.File, name)
	if !a.ok(err) || !a.require(slices.EqualFunc(shape, data.Shape(), func(want, got int) bool {
		return want == anyLength || want == got
	}), name) {
		return &storedArray[T]{archive: a, name: name}
	}
	width := 1
	for _, n := range data.Shape()[1:] {
		width *= n
	}
	return &storedArray[T]{data, a, name, data.Shape()[0], width}
}

// openOptional is openArray for one that counts as empty if it is absent.
func openOptional[T store.Number](a *archive, name string, shape ...int) array[T] {
	if !a.Has(name) {
		return &storedArray[T]{archive: a, name: name}
	}
	return openArray[T](a, name, shape...)
}

func (a *storedArray[T]) Shape() []int { return a.data.Shape() }

func (a *storedArray[T]) Len() int { return a.height }

func (a *storedArray[T]) Require(condition bool) bool { return a.archive.require(condition, a.name) }

func (a *storedArray[T]) Err() error { return a.archive.Err() }

func (a *storedArray[T]) holds(lo, hi int) bool {
	return a.Require(0 <= lo && lo <= hi && hi <= a.height) && lo < hi
}

// Rows returns rows [lo, hi), shared and cached.
func (a *storedArray[T]) Rows(lo, hi int) []T {
	if !a.holds(lo, hi) {
		return nil
	}
	values, err := a.data.Slice(lo*a.width, hi*a.width)
	if !a.archive.ok(err) {
		return make([]T, (hi-lo)*a.width)
	}
	return values
}

// Row returns one row, shared and cached.
func (a *storedArray[T]) Row(i int) []T {
	if values := a.Rows(i, i+1); values != nil {
		return values
	}
	return make([]T, a.width)
}

// Read copies rows [lo, hi) into buffer, grown if need be, and caches nothing.
func (a *storedArray[T]) Read(buffer []T, lo, hi int) []T {
	if !a.holds(lo, hi) {
		return buffer[:0]
	}
	buffer = slices.Grow(buffer[:0], (hi-lo)*a.width)[:(hi-lo)*a.width]
	if !a.archive.ok(a.data.Read(buffer, lo*a.width)) {
		clear(buffer)
	}
	return buffer
}

// A names is one of an archive's lists of strings.
type names struct {
	list    *store.Strings
	archive *archive
}

func openNames(a *archive, name string) names {
	list, err := store.GetStrings(a.File, name)
	a.ok(err)
	return names{list, a}
}

func (n names) len() int {
	if n.list == nil {
		return 0
	}
	return n.list.Len()
}

func (n names) word(id uint32) string {
	word, err := n.list.At(int(id))
	n.archive.ok(err)
	return word
}

func (n names) id(word string) (uint32, bool) {
	id, err := n.list.Find(word)
	return uint32(id), n.archive.ok(err) && id >= 0
}
