package modelfile

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/internal/kernel"
)

// A relationTable holds what the corpus says of each word at the head of one relation.
type relationTable struct {
	index  array[uint64] // word, first tuple, end; by word
	tuples array[uint32] // the arguments, then their count

	fitted matrixTable
	summed matrixTable // the sums that are also stored whole

	own    ownTable
	tensor func(id uint32) **linalg.Tensor
	firsts func(id uint32) *[]uint64 // a word's first arguments, each above its count, ascending
}

// A matrixTable holds a square matrix for each of some words.
type matrixTable struct {
	words array[uint32] // ascending
	cells array[float32]
}

func (t *matrixTable) len() int { return t.words.Len() }

func (t *matrixTable) place(id uint32) (at int, found bool) {
	return slices.BinarySearch(t.words.Rows(0, t.len()), id)
}

// of returns a word's matrix, or nil.
func (t *matrixTable) of(id uint32) [][]float32 {
	at, found := t.place(id)
	if !found {
		return nil
	}
	return kernel.Rows(t.cells.Read(nil, at, at+1), t.cells.Shape()[2])
}

func (f *File) openRelations() []relationTable {
	tables := make([]relationTable, len(corpus.Relations()))
	for _, r := range corpus.Relations() {
		t, name := &tables[r], r.String()
		t.tensor, t.own = memoise(f.words.len(), func(id uint32) *linalg.Tensor { return f.buildTensor(r, id) }), f.openOwn(r)
		t.firsts = memoise(f.words.len(), func(id uint32) (firsts []uint64) {
			tuples := t.tuplesOf(id)
			firsts = make([]uint64, 0, len(tuples)/r.Arity())
			for tuple := range slices.Chunk(tuples, r.Arity()) {
				firsts = append(firsts, uint64(tuple[0])<<32|uint64(tuple[len(tuple)-1]))
			}
			slices.Sort(firsts)
			return firsts
		})
		t.index = openOptional[uint64](f.archive, name+".index", anyLength, 3)
		t.tuples = openOptional[uint32](f.archive, name+".tuples", anyLength, r.Arity())
		t.summed.words = openOptional[uint32](f.archive, name+".summed", anyLength)
		if t.summed.len() > 0 && f.require(r.Arity() == 3, name+".summed") {
			t.summed.cells = openArray[float32](f.archive, name+".sums", t.summed.len(), f.Dim, f.Dim)
		}
		if t.fitted.words = openOptional[uint32](f.archive, name+".trained", anyLength); t.fitted.len() > 0 {
			t.fitted.cells = openArray[float32](f.archive, name+".matrices", t.fitted.len(), anyLength, anyLength)
			if f.Err() == nil {
				shape := t.fitted.cells.Shape()
				f.require(shape[1] == shape[2] && shape[1] > 0 && shape[1] <= f.Dim, name+".matrices")
			}
		}
	}
	return tables
}

// spanOf returns the rows that an index gives to a word.
func spanOf(index array[uint64], id uint32) (first, end int) {
	at, found := sort.Find(index.Len(), func(i int) int { return cmp.Compare(uint64(id), index.Row(i)[0]) })
	if !found {
		return 0, 0
	}
	return int(index.Row(at)[1]), int(index.Row(at)[2])
}

// tuplesOf returns a word's rows of the table.
func (t *relationTable) tuplesOf(id uint32) []uint32 {
	first, end := spanOf(t.index, id)
	return t.tuples.Read(nil, first, end)
}

// heads lists the words to which the corpus gives a tensor.
func (t *relationTable) heads() []uint32 {
	ids := t.fitted.words.Read(nil, 0, t.fitted.len())
	if len(ids) == 0 {
		for i := range t.index.Len() {
			ids = append(ids, uint32(t.index.Row(i)[0]))
		}
	}
	return ids
}

// PairCount is how often a word has another as its first argument.
func (f *File) PairCount(r corpus.Relation, id, argument uint32) (count int) {
	firsts := *f.relations[r].firsts(id)
	for at, _ := slices.BinarySearch(firsts, uint64(argument)<<32); at < len(firsts) && uint32(firsts[at]>>32) == argument; at++ {
		count += int(uint32(firsts[at]))
	}
	if r == corpus.Transitive {
		count += f.PairCount(corpus.Implied, id, argument)
	}
	return count
}

// Terms are a word's distinct tuples of arguments.
type Terms struct {
	Words   [][]uint32 // by argument, then by term
	Counts  []uint32   // of the word's own terms, which come before any that it borrows
	Weights []float32
}

// Seen returns the terms that the corpus has for a word.
func (f *File) Seen(r corpus.Relation, id uint32) Terms {
	width := r.Arity()
	rows := slices.Collect(slices.Chunk(f.relations[r].tuplesOf(id), width))
	if r == corpus.Transitive {
		if implied := f.relations[corpus.Implied].tuplesOf(id); len(implied) > 0 {
			rows = slices.AppendSeq(rows, slices.Chunk(implied, width))
			slices.SortFunc(rows, slices.Compare)
		}
	}
	t := Terms{Words: make([][]uint32, width-1)}
	for i, tuple := range rows {
		arguments, count := tuple[:width-1], tuple[width-1]
		if !f.require(int(slices.Max(arguments)) < f.Vocabulary, r.String()) {
			return Terms{}
		}
		if i > 0 && slices.Equal(arguments, rows[i-1][:width-1]) {
			t.Counts[len(t.Counts)-1] += count
			continue
		}
		for place, word := range arguments {
			t.Words[place] = append(t.Words[place], word)
		}
		t.Counts = append(t.Counts, count)
	}
	for _, count := range t.Counts {
		t.Weights = append(t.Weights, PairWeight(count, f.LogPairs))
	}
	return t
}

// Terms returns those of a word's sum: what it was seen with, and what it borrows.
func (f *File) Terms(r corpus.Relation, id uint32) Terms { return f.borrowTerms(r, id, f.Seen(r, id)) }

// PairWeight is the weight in a sum of arguments that were seen together so often.
func PairWeight(count uint32, log bool) float32 {
	if log {
		return float32(1 + math.Log(float64(max(1, count))))
	}
	return float32(count)
}

// storedSum returns the matrix of a word's terms, or nil unless the file has it and the word borrows none.
func (f *File) storedSum(r corpus.Relation, id uint32) [][]float32 {
	if r == corpus.Transitive && f.Usage(id).Transitive < f.BackOff {
		return nil
	}
	return f.relations[r].summed.of(id)
}

// Tensor returns a word's tensor in a relation, or nil if it has none. It is built on first use.
func (f *File) Tensor(r corpus.Relation, id uint32) *linalg.Tensor { return *f.relations[r].tensor(id) }

func (f *File) buildTensor(r corpus.Relation, id uint32) *linalg.Tensor {
	if cells := f.Trained(r.String(), f.Word(id)); cells != nil {
		side := int(math.Sqrt(float64(len(cells))))
		if r.Arity() == 2 && f.require(len(cells) == f.Dim, r.String()) {
			return &linalg.Tensor{Dim: f.Dim, Wires: 1, Vector: cells}
		} else if f.require(r.Arity() == 3 && side <= f.Dim && side*side == len(cells), r.String()) {
			return &linalg.Tensor{Dim: f.Dim, Wires: 2, Block: kernel.Rows(cells, side)}
		}
	}
	if own := f.ownTensor(r, id); own != nil {
		return own
	}
	if table := &f.relations[r]; table.fitted.len() > 0 {
		t := &linalg.Tensor{Dim: f.Dim, Wires: 2, Block: table.fitted.of(id)}
		if t.Block == nil {
			if t.Block, t.Borrowed = f.borrowMatrix(r, id), true; t.Block == nil {
				return nil
			}
		}
		return t
	}
	if block := f.storedSum(r, id); block != nil {
		return &linalg.Tensor{Dim: f.Dim, Wires: 2, Block: block}
	}
	if t := f.Terms(r, id); len(t.Weights) > 0 {
		sum := linalg.Sum(f.Dim, t.Weights, t.Words, f.Row)
		sum.Borrowed = len(t.Counts) == 0
		return sum
	}
	return nil
}
