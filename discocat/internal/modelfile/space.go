package modelfile

import (
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/internal/parallel"
)

// A space is a model's word vectors. They are stored whole, or as sparse counts that
// are weighted when read, which is exact and far smaller.
type space struct {
	dim, words int
	cached     func(id uint32) *linalg.Row
	basis      names // empty if the dimensions have no names
	search     searchIndex
	trained    func(id uint32) []float32 // nil if no word has a trained vector

	vectors array[float32]

	offsets   array[uint64]
	columns   array[uint16]
	counts    array[uint32]
	frequency array[uint64]
	weigher   func() *Weigher
}

func openSpace(a *archive, l Layout, frequency array[uint64]) *space {
	s := &space{dim: l.Dim, words: l.Vocabulary, frequency: frequency}
	s.cached = memoise(s.words, s.readRow)
	if a.Has("basis.text") {
		s.basis = openNames(a, "basis")
		a.require(s.basis.len() == s.dim, "basis")
	}
	if a.Has("vectors") {
		s.vectors = openArray[float32](a, "vectors", s.words, s.dim)
		return s
	}
	s.offsets = openArray[uint64](a, "cooccurrences.offsets", s.words+1)
	s.columns = openArray[uint16](a, "cooccurrences.columns", anyLength)
	s.counts = openArray[uint32](a, "cooccurrences.counts", s.columns.Len())
	frequencies, totals := openArray[uint64](a, "basis.frequency", s.dim), openArray[uint64](a, "basis.total", s.dim)
	s.weigher = sync.OnceValue(func() *Weigher {
		return l.Weighting.Weigher(l.Words, frequencies.Rows(0, s.dim), totals.Rows(0, s.dim))
	})
	return s
}

func (s *space) counted() bool { return s.weigher != nil }

// Signed reports whether the first few words have a negative coordinate.
func (s *space) Signed() bool {
	return !s.counted() && slices.ContainsFunc(s.vectors.Rows(0, min(s.words, 4)), func(x float32) bool { return x < 0 })
}

// Vector returns the vector of a word.
func (s *space) Vector(id uint32) linalg.Row { return s.orTrained(int(id), s.Row(id)) }

func (s *space) orTrained(id int, r linalg.Row) linalg.Row {
	if s.trained != nil {
		if v := s.trained(uint32(id)); v != nil {
			return linalg.Row{Values: v}
		}
	}
	return r
}

// Row is Vector before any training of single words. Tensors are sums of these, so they stay as
// they were while the words were trained.
func (s *space) Row(id uint32) linalg.Row { return *s.cached(id) }

func (s *space) readRow(id uint32) linalg.Row {
	if !s.counted() {
		return linalg.Row{Values: s.vectors.Row(int(id))}
	}
	lo, hi := s.span(int(id), int(id)+1)
	columns := s.columns.Rows(lo, hi)
	return s.weighed(make([]float32, len(columns)), int(id), columns, s.counts.Rows(lo, hi)).Fastest(s.dim)
}

// span returns where the counts of words [lo, hi) lie.
func (s *space) span(lo, hi int) (from, to int) {
	return int(s.offsets.Row(lo)[0]), int(s.offsets.Row(hi)[0])
}

func (s *space) weighed(values []float32, id int, columns []uint16, counts []uint32) linalg.Row {
	if len(columns) == 0 || !s.columns.Require(int(slices.Max(columns)) < s.dim) {
		return linalg.Row{Columns: []uint16{}}
	}
	Weigh(s.weigher(), values, columns, counts, s.frequency.Row(id)[0])
	return linalg.Row{Values: values, Columns: columns}
}

// scanWords is how many words a scan reads at a time.
const scanWords = 256

type scanBuffers struct {
	values  []float32
	columns []uint16
	counts  []uint32
}

// scan calls work, on all cores, with consecutive blocks of the first n vectors. It
// caches nothing: a row is valid until the next.
func (s *space) scan(n int, work func(rows iter.Seq2[int, linalg.Row])) {
	buffers := sync.Pool{New: func() any { return new(scanBuffers) }}
	parallel.Ranges(n, scanWords, func(lo, hi int) {
		b := buffers.Get().(*scanBuffers)
		defer buffers.Put(b)
		work(s.read(b, lo, hi))
	})
}

func (s *space) read(b *scanBuffers, lo, hi int) iter.Seq2[int, linalg.Row] {
	return func(yield func(int, linalg.Row) bool) {
		if !s.counted() {
			b.values = s.vectors.Read(b.values, lo, hi)
			for id := lo; id < hi; id++ {
				if !yield(id, s.orTrained(id, linalg.Row{Values: b.values[(id-lo)*s.dim:][:s.dim]})) {
					return
				}
			}
			return
		}
		first, last := s.span(lo, hi)
		b.columns, b.counts = s.columns.Read(b.columns, first, last), s.counts.Read(b.counts, first, last)
		for id := lo; id < hi; id++ {
			from, to := s.span(id, id+1)
			if !s.offsets.Require(first <= from && from <= to && to-first <= len(b.counts)) {
				return
			}
			b.values = slices.Grow(b.values[:0], to-from)[:to-from]
			if !yield(id, s.orTrained(id, s.weighed(b.values, id, b.columns[from-first:to-first], b.counts[from-first:to-first]))) {
				return
			}
		}
	}
}

// Vectors yields the first n vectors, with every coordinate. Each is valid until the next.
func (s *space) Vectors(n int) iter.Seq[[]float32] {
	return func(yield func([]float32) bool) {
		var buffers scanBuffers
		zeros := make([]float32, s.dim)
		for lo := 0; lo < n; lo += scanWords {
			for _, r := range s.read(&buffers, lo, min(n, lo+scanWords)) {
				if r.Columns != nil {
					clear(zeros)
					r.Values = r.Expand(zeros)
				}
				if !yield(r.Values) {
					return
				}
			}
		}
	}
}

// Dimension names a dimension: by its context word, or by a number such as "#12".
func (s *space) Dimension(i int) string {
	if s.basis.len() == 0 {
		return fmt.Sprintf("#%d", i)
	}
	return s.basis.word(uint32(i))
}
