package modelfile

import (
	"math"
	"strings"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/internal/store"
)

// A Term is Weight · Vectors[0] ⊗ Vectors[1] ⊗ …. A matrix may also be given as terms of one
// vector, which are its rows.
type Term struct {
	Weight  float32
	Vectors [][]float32
}

// noRow fills the places that a term leaves empty.
const noRow = math.MaxUint32

// ownTable holds the tensors that a user gave to words, in place of the corpus's.
type ownTable struct {
	index   array[uint64]  // word, first term, end; by word
	terms   array[uint32]  // a row for each wire
	weights array[float32] // of the terms
	rows    array[float32] // the distinct vectors
}

func (f *File) openOwn(r corpus.Relation) (t ownTable) {
	name := r.String() + ".own"
	if t.index = openOptional[uint64](f.archive, name+".index", anyLength, 3); t.index.Len() > 0 {
		t.terms = openArray[uint32](f.archive, name+".terms", anyLength, r.Arity()-1)
		t.weights = openArray[float32](f.archive, name+".weights", t.terms.Len())
		t.rows = openArray[float32](f.archive, name+".rows", anyLength, f.Dim)
	}
	return t
}

// ownTerms returns the terms that a word was given, if any.
func (f *File) ownTerms(r corpus.Relation, id uint32) (terms []Term) {
	t := &f.relations[r].own
	for at, end := spanOf(t.index, id); at < end && f.Err() == nil; at++ {
		term := Term{Weight: t.weights.Row(at)[0]}
		for _, row := range t.terms.Row(at) {
			if row != noRow {
				term.Vectors = append(term.Vectors, t.rows.Row(int(row)))
			}
		}
		terms = append(terms, term)
	}
	return terms
}

// ownTensor builds the tensor that a word was given, or returns nil.
func (f *File) ownTensor(r corpus.Relation, id uint32) *linalg.Tensor {
	t, wires := &f.relations[r].own, r.Arity()-1
	first, end := spanOf(t.index, id)
	if first == end {
		return nil
	}
	ids, weights := make([][]uint32, wires), t.weights.Read(nil, first, end)
	for i, row := range t.terms.Read(nil, first, end) {
		ids[i%wires] = append(ids[i%wires], row)
	}
	if !f.require(len(weights) > 0 && len(ids[0]) == len(weights), r.String()) {
		return nil
	}
	if wires == 1 || ids[1][0] != noRow {
		return linalg.Sum(f.Dim, weights, ids, func(row uint32) linalg.Row { return linalg.Row{Values: t.rows.Row(int(row))} })
	}
	matrix := &linalg.Tensor{Dim: f.Dim, Wires: 2}
	for _, row := range ids[0] {
		matrix.Block = append(matrix.Block, t.rows.Row(int(row)))
	}
	if !f.require(len(matrix.Block) == f.Dim, r.String()) {
		return nil
	}
	return matrix
}

// WriteWithOwn copies the model to w, with the tensors that own gives to words in a relation.
// It is asked about each word in turn, and returns no terms for one that keeps its tensor.
func (f *File) WriteWithOwn(w *store.Writer, r corpus.Relation, own func(id uint32) ([]Term, error)) error {
	var (
		index         []uint64
		terms         store.Spool[uint32]
		weights, rows store.Spool[float32]
	)
	distinct, name, wires := map[string]uint32{}, r.String()+".own", r.Arity()-1
	for id := range uint32(f.words.len()) {
		given, err := own(id)
		if err != nil {
			return err
		} else if len(given) == 0 {
			given = f.ownTerms(r, id)
		}
		if len(given) > 0 {
			index = append(index, uint64(id), uint64(weights.Len()), uint64(weights.Len()+len(given)))
		}
		for _, term := range given {
			places := [3]uint32{noRow, noRow, noRow}
			for wire, v := range term.Vectors {
				row, seen := distinct[string(store.Bytes(v))]
				if !seen {
					row = uint32(len(distinct))
					distinct[string(store.Bytes(v))] = row
					rows.Append(v...)
				}
				places[wire] = row
			}
			terms.Append(places[:wires]...)
			weights.Append(term.Weight)
		}
	}
	f.CopyArrays(w, func(array string) bool { return !strings.HasPrefix(array, name) })
	store.Put(w, name+".index", index, len(index)/3, 3)
	terms.Put(w, name+".terms", weights.Len(), wires)
	weights.Put(w, name+".weights")
	rows.Put(w, name+".rows", len(distinct), f.Dim)
	return f.Err()
}
