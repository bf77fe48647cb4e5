package window

import (
	"math/bits"
	"slices"

	"github.com/discocat-go/discocat/corpus/internal/cheap"
)

// An accumulator adds up one row at a time.
type accumulator struct {
	columns    int
	cells      []uint32
	touched    []uint64 // a bit for each cell, so that a sparse row is read quickly
	overflowed bool
	encoded    []byte
	fetched    uint32 // keeps the compiler from dropping the reads
}

func newAccumulator(columns int) *accumulator {
	words := (columns + spareColumns + 63) / 64
	return &accumulator{columns: columns, cells: make([]uint32, 64*words), touched: make([]uint64, words)}
}

// countRows appends the rows of targets lo to hi-1.
func (a *accumulator) countRows(pieces []*piece, size, lo, hi int, to *Rows) {
	const fetchAhead = 128
	fetched := make([]int, len(pieces)) // the end of the places whose windows are in the cache
	for target := lo; target < hi; target++ {
		occurrences := 0
		for _, p := range pieces {
			occurrences += len(p.placesOf(target))
		}
		if occurrences == 0 {
			to.Offsets = append(to.Offsets, len(to.Columns))
			continue
		}
		dense := occurrences*size > 2*a.columns
		for i, p := range pieces {
			for at, end := int(p.ends[target]), int(p.ends[target+1]); at < end; {
				if at >= fetched[i] {
					fetched[i] = min(at+fetchAhead, int(p.ends[hi]))
					a.fetched += p.fetch(p.places[at:fetched[i]], size)
				}
				places := p.places[at:min(end, fetched[i])]
				switch at += len(places); {
				case p.weights != nil:
					a.addWeighted(p, places, size)
				case dense:
					addDense(a.cells, p.slots, places, size)
				default:
					addSparse(a.cells, a.touched, p.slots, places, size)
				}
			}
		}
		for i := 0; dense && i < len(a.touched); i++ {
			a.touched[i] = ^uint64(0)
		}
		a.endRow(to)
	}
}

func addDense(cells, slots, places []uint32, size int) {
	for _, place := range places {
		left, right := slots[int(place)-size:][:size], slots[place+1:][:size]
		for i := range left {
			cells[left[i]]++
			cells[right[i]]++
		}
	}
}

func addSparse(cells []uint32, touched []uint64, slots, places []uint32, size int) {
	for _, place := range places {
		left, right := slots[int(place)-size:][:size], slots[place+1:][:size]
		for i := range left {
			l, r := left[i], right[i]
			cells[l]++
			cells[r]++
			touched[l/64] |= 1 << (l % 64)
			touched[r/64] |= 1 << (r % 64)
		}
	}
}

func (a *accumulator) addWeighted(p *piece, places []uint32, size int) {
	for _, place := range places {
		for i := int(place) - min(size, 2); i <= int(place)+min(size, 2); i++ {
			if column := p.slots[i]; i != int(place) && int(column) < a.columns {
				a.add(column, p.weights[place])
			}
		}
	}
}

func (a *accumulator) add(column, count uint32) {
	a.cells[column] += count
	a.overflowed = a.overflowed || a.cells[column] < count
	a.touched[column/64] |= 1 << (column % 64)
}

// endRow appends the row in hand, and clears it.
func (a *accumulator) endRow(to *Rows) {
	clear(a.cells[a.columns:][:spareColumns])
	n := len(to.Columns)
	columns, counts := slices.Grow(to.Columns, a.columns+1), slices.Grow(to.Counts, a.columns+1)
	columns, counts = columns[:n+a.columns+1], counts[:n+a.columns+1]
	for i, set := range a.touched {
		for ; set != 0; set &= set - 1 {
			column := 64*i + bits.TrailingZeros64(set)
			count := a.cells[column]
			columns[n], counts[n], a.cells[column] = uint32(column), count, 0
			n += cheap.OneIf(count != 0)
		}
	}
	clear(a.touched)
	to.Offsets, to.Columns, to.Counts = append(to.Offsets, n), columns[:n], counts[:n]
}
