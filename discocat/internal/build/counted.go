package build

import (
	"cmp"
	"slices"
	"sync"

	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/discocat/internal/modelfile"
	"github.com/discocat-go/discocat/internal/store"
)

// A countedSpace is an unreduced space on its way to the file.
type countedSpace struct {
	*contexts
	offsets *store.Spool[uint64]
	columns *store.Spool[uint16]
	cells   *store.Spool[uint32]
}

func (s *countedSpace) err() error { return cmp.Or(s.offsets.Err(), s.columns.Err(), s.cells.Err()) }

func (s *countedSpace) close() {
	s.offsets.Close()
	s.columns.Close()
	s.cells.Close()
}

// A rowReader reads back words' vectors, as the model will give them. Each is valid until the next.
type rowReader struct {
	*countedSpace
	weigher       *modelfile.Weigher
	span          [2]uint64
	places        []uint16
	numbers       []uint32
	values, dense []float32
}

func (s *countedSpace) reader(w *modelfile.Weigher) *rowReader {
	d := len(s.names)
	return &rowReader{countedSpace: s, weigher: w, places: make([]uint16, d), numbers: make([]uint32, d), values: make([]float32, d), dense: make([]float32, d)}
}

func (r *rowReader) read(word uint32) linalg.Row {
	r.offsets.Read(r.span[:], int(word))
	first, n := int(r.span[0]), r.span[1]-r.span[0]
	row := linalg.Row{Values: r.values[:n], Columns: r.places[:n]}
	r.columns.Read(row.Columns, first)
	r.cells.Read(r.numbers[:n], first)
	modelfile.Weigh(r.weigher, row.Values, row.Columns, r.numbers[:n], r.counts.Frequency(word))
	if row.Sparse(len(r.dense)) {
		return row
	}
	clear(r.dense)
	return linalg.Row{Values: row.Expand(r.dense)}
}

// vectors returns the adder of the counted space. It keeps the commonest words' vectors in memory,
// and reads the others each time, with the same result.
func (b *builder) vectors() linalg.Adder {
	const most = 1 << 16 // rarer words are seldom asked for twice
	s, weighting := b.counted, b.Weighting
	weighting.Own = nil // the cells hold its results
	weigher := weighting.Weigher(b.info.Words, s.frequencies, s.totals)
	var kept []linalg.Row
	for r, room := s.reader(weigher), b.memoryLimit()/8; room > 0 && len(kept) < min(most, b.words.vectors); {
		row := r.read(uint32(len(kept)))
		kept = append(kept, linalg.Row{Values: slices.Clone(row.Values), Columns: slices.Clone(row.Columns)})
		room -= int64(4*len(row.Values) + 2*len(row.Columns))
	}
	readers := sync.Pool{New: func() any { return s.reader(weigher) }}
	return func(dst []float32, word uint32, weight float32) {
		if int(word) < len(kept) {
			kept[word].AddTo(dst, weight)
			return
		}
		r := readers.Get().(*rowReader)
		defer readers.Put(r)
		r.read(word).AddTo(dst, weight)
	}
}
