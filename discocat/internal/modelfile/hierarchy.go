package modelfile

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/discocat-go/discocat/internal/store"
)

// A hierarchy lists each pair of a hyponym and its hypernym twice: by the first, and by the second.
type hierarchy [2]struct {
	ends  array[uint32] // of each word's list
	words array[uint32]
}

var hierarchyNames = [2]string{"hierarchy.hypernyms", "hierarchy.hyponyms"}

func (f *File) openHierarchy() (h hierarchy) {
	for i, name := range hierarchyNames {
		h[i].ends, h[i].words = openOptional[uint32](f.archive, name+".ends", f.Vocabulary+1), openOptional[uint32](f.archive, name, anyLength)
	}
	return h
}

// Kin returns a word's hypernyms or its hyponyms, the commonest first.
func (f *File) Kin(id uint32, hyponyms bool) []uint32 {
	list := f.hierarchy[0]
	if hyponyms {
		list = f.hierarchy[1]
	}
	if list.ends.Len() == 0 {
		return nil
	}
	ends := list.ends.Rows(int(id), int(id)+2)
	if len(ends) < 2 {
		return nil
	}
	kin := list.words.Rows(int(ends[0]), int(ends[1]))
	if !list.words.Require(len(kin) == 0 || int(slices.Max(kin)) < f.Vocabulary) {
		return nil
	}
	return kin
}

// WriteHierarchy copies the model to w, with distinct pairs of a hyponym and its hypernym in place of any it had.
func (f *File) WriteHierarchy(w *store.Writer, pairs [][2]uint32) {
	f.CopyArrays(w, func(array string) bool { return !strings.HasPrefix(array, "hierarchy.") })
	for by, name := range hierarchyNames {
		slices.SortFunc(pairs, func(a, b [2]uint32) int { return cmp.Or(cmp.Compare(a[by], b[by]), cmp.Compare(a[1-by], b[1-by])) })
		ends, words := make([]uint32, f.Vocabulary+1), make([]uint32, len(pairs))
		for id := range ends {
			ends[id] = uint32(sort.Search(len(pairs), func(i int) bool { return int(pairs[i][by]) >= id }))
		}
		for i, pair := range pairs {
			words[i] = pair[1-by]
		}
		store.Put(w, name+".ends", ends)
		store.Put(w, name, words)
	}
}
