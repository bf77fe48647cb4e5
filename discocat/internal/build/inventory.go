package build

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"sort"

	"github.com/discocat-go/discocat/corpus"
)

// A source is a vocabulary and the relations over it, as [corpus.Counts] has them.
type source interface {
	Len() int
	Word(id uint32) string
	Frequency(id uint32) uint64
	Uses(id uint32) [4]uint32
	Tuples(r corpus.Relation) iter.Seq2[corpus.Tuple, error]
}

// An inventory is the words that a model will have, numbered, with their relations.
// First come the words with vectors, then those that only head a relation.
type inventory struct {
	source  source
	vectors int
	heads   []uint32          // the source's IDs of the second kind
	headIDs map[uint32]uint32 // and their IDs here

	// Without these, the words with vectors are the source's first, in its order.
	names            []string
	toSource, toHere []uint32 // absent for none
}

const absent = math.MaxUint32

// commonestWords keeps the words that pass the settings' thresholds.
func commonestWords(counts *corpus.Counts, s Options) (*inventory, error) {
	lemmas := counts.Summary().Lemmas
	if lemmas == 0 {
		return nil, errors.New("the corpus has no words")
	}
	n := sort.Search(lemmas, func(id int) bool { return counts.Frequency(uint32(id)) < uint64(s.MinCount) })
	if n == 0 {
		return nil, fmt.Errorf("no word of the corpus occurs %d times; lower the minimum count", s.MinCount)
	}
	if s.MaxWords > 0 {
		n = min(n, s.MaxWords)
	}
	words := &inventory{source: counts, vectors: n}
	if n == lemmas {
		for id := n; id < counts.Len(); id++ {
			words.addHead(uint32(id))
		}
		return words, nil
	}
	return words, words.addFrequentHeads(counts.Frequency(uint32(n - 1)))
}

func (v *inventory) addHead(id uint32) {
	if v.headIDs == nil {
		v.headIDs = map[uint32]uint32{}
	}
	v.headIDs[id] = uint32(v.len())
	v.heads = append(v.heads, id)
}

// addFrequentHeads adds the particle verbs and the possessive, which are not words of
// the text, if they head at least so many tuples.
func (v *inventory) addFrequentHeads(least uint64) error {
	occurrences := map[uint32]uint64{}
	for _, r := range []corpus.Relation{corpus.VerbPhrase, corpus.Intransitive, corpus.Possessive} {
		for tuple, err := range v.source.Tuples(r) {
			if err != nil {
				return err
			}
			if head := tuple.Words[0]; v.id(head) == absent && (r == corpus.Possessive || v.source.Frequency(head) == 0) {
				if occurrences[head] += uint64(tuple.Count); occurrences[head] >= least || r == corpus.Possessive {
					v.addHead(head)
				}
			}
		}
	}
	return nil
}

func (v *inventory) len() int { return v.vectors + len(v.heads) }

// id maps one of the source's IDs to one here, or to absent.
func (v *inventory) id(sourceID uint32) uint32 {
	switch {
	case v.names == nil && int(sourceID) < v.vectors:
		return sourceID
	case v.names != nil && v.toHere[sourceID] != absent:
		return v.toHere[sourceID]
	}
	if id, ok := v.headIDs[sourceID]; ok {
		return id
	}
	return absent
}

func (v *inventory) sourceID(id uint32) uint32 {
	switch {
	case int(id) >= v.vectors:
		return v.heads[int(id)-v.vectors]
	case v.names != nil:
		return v.toSource[id]
	}
	return id
}

func (v *inventory) word(id uint32) string {
	if int(id) < len(v.names) {
		return v.names[id]
	}
	return v.source.Word(v.sourceID(id))
}

func (v *inventory) usage(id uint32) (frequency uint64, uses [4]uint32) {
	if id = v.sourceID(id); id == absent {
		return 0, uses
	}
	return v.source.Frequency(id), v.source.Uses(id)
}

// eachTuple calls visit with the tuples whose words are all here, renumbered, and whose
// arguments have vectors. Those with the same first word are adjacent.
func (v *inventory) eachTuple(r corpus.Relation, visit func(corpus.Tuple)) error {
	for tuple, err := range v.source.Tuples(r) {
		if err != nil {
			return err
		}
		kept := true
		for i := 0; i < r.Arity() && kept; i++ {
			id := v.id(tuple.Words[i])
			tuple.Words[i], kept = id, int(id) < v.vectors || id != absent && i == 0
		}
		if kept {
			visit(tuple)
		}
	}
	return nil
}

// importedWords matches the names of vectors with the words of the counts, if any.
func importedWords(names []string, counts *corpus.Counts) (*inventory, error) {
	words := &inventory{source: &typedSource{}, vectors: len(names), names: names}
	words.toSource = slices.Repeat([]uint32{absent}, len(names))
	if counts == nil {
		return words, nil
	}
	words.source, words.toHere = counts, slices.Repeat([]uint32{absent}, counts.Len())
	shared := false
	for id, name := range names {
		if sourceID, ok := counts.ID(name); ok {
			words.toSource[id], words.toHere[sourceID], shared = sourceID, uint32(id), true
		}
	}
	if !shared {
		return nil, fmt.Errorf("no word of the corpus has a vector; the vectors are for words such as %q", names[:min(3, len(names))])
	}
	return words, words.addFrequentHeads(1)
}
