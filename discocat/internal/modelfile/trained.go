package modelfile

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/discocat-go/discocat/internal/store"
)

// The kinds of variable, beside the names of the relations.
const (
	VectorKind = "vector" // a word's vector, in place of the space's
	WeightKind = "weight" // the logarithm of a word's weight
	SharedKind = "shared" // a parameter of some rules
)

// trainedTable holds the numbers that training gave, under names such as "vector/dog".
type trainedTable struct {
	names    names
	offsets  array[uint64]
	cells    array[float32]
	examples array[uint64] // the sorted hashes of what was trained on
}

func openTrained(a *archive) (t trainedTable) {
	if t.examples = openOptional[uint64](a, "trained.examples", anyLength); a.Has("trained.cells") {
		t.names = openNames(a, "trained.names")
		t.offsets, t.cells = openArray[uint64](a, "trained.offsets", t.names.len()+1), openArray[float32](a, "trained.cells", anyLength)
	}
	return t
}

// Trained returns the numbers that training gave to a variable, or nil.
func (f *File) Trained(kind, name string) []float32 {
	if f.trained.names.len() == 0 {
		return nil
	}
	if at, found := f.trained.names.id(kind + "/" + name); found {
		return f.trained.at(int(at))
	}
	return nil
}

func (t *trainedTable) at(i int) []float32 {
	return t.cells.Rows(int(t.offsets.Row(i)[0]), int(t.offsets.Row(i + 1)[0]))
}

// TrainedOn reports whether an example with this hash was trained on.
func (f *File) TrainedOn(hash uint64) bool {
	examples := f.trained.examples
	_, found := sort.Find(examples.Len(), func(i int) int { return cmp.Compare(hash, examples.Row(i)[0]) })
	return found
}

// WriteTrained copies the model to w with some variables changed, which are named by kind and name
// with a slash between them. If vectors is not nil it is the new space, in place of any trained vectors,
// and the stored sums of the old space are dropped.
func (f *File) WriteTrained(w *store.Writer, changed map[string][]float32, vectors [][]float32, examples []uint64) error {
	all := map[string][]float32{}
	for i := range f.trained.names.len() {
		if name := f.trained.names.word(uint32(i)); vectors == nil || !strings.HasPrefix(name, VectorKind+"/") {
			all[name] = f.trained.at(i)
		}
	}
	maps.Copy(all, changed)
	f.CopyArrays(w, func(array string) bool {
		ofSpace := array == "vectors" || strings.HasSuffix(array, ".summed") || strings.HasSuffix(array, ".sums")
		return !strings.HasPrefix(array, "trained.") && (!ofSpace || vectors == nil)
	})
	if vectors != nil {
		store.Put(w, "vectors", slices.Concat(vectors...), len(vectors), f.Dim)
	}
	var cells store.Spool[float32]
	names, offsets := slices.Sorted(maps.Keys(all)), []uint64{0}
	for _, name := range names {
		cells.Append(all[name]...)
		offsets = append(offsets, uint64(cells.Len()))
	}
	store.PutStrings(w, "trained.names", len(names), func(i int) string { return names[i] })
	store.Put(w, "trained.offsets", offsets)
	cells.Put(w, "trained.cells")
	examples = append(f.trained.examples.Read(nil, 0, f.trained.examples.Len()), examples...)
	store.Put(w, "trained.examples", slices.Compact(slices.Sorted(slices.Values(examples))))
	return f.Err()
}
