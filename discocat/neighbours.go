package discocat

import (
	"cmp"
	"fmt"
	"math"
	"sort"

	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
)

// A Neighbour is a word and its cosine with some meaning.
type Neighbour struct {
	Word       string  `json:"word"`
	Similarity float64 `json:"similarity"`
}

// Neighbours returns the k words nearest to a meaning in N. A word is not its own
// neighbour. In a space counted from n words of text, a candidate occurs at least ∛n / 10
// times, since the few contexts of a rarer word match anything.
func (m *Model) Neighbours(meaning Meaning, k int) ([]Neighbour, error) {
	candidates := m.Len()
	if m.info.Settings.Window > 0 {
		candidates = sort.Search(m.Len(), func(id int) bool { return m.file.Frequency(uint32(id)) < reliableCount(m.info.Words) })
	}
	return m.NeighboursAmong(meaning, k, max(1, candidates))
}

// reliableCount is how often a word must occur, in a corpus of so many words, to say much.
func reliableCount(words int64) uint64 { return uint64(math.Cbrt(float64(words)) / 10) }

// NeighboursAmong is [Model.Neighbours] among the given number of commonest words.
func (m *Model) NeighboursAmong(meaning Meaning, k, commonest int) ([]Neighbour, error) {
	if err := m.checkInN(meaning); err != nil {
		return nil, err
	}
	if k < 1 || commonest < 1 {
		return nil, fmt.Errorf("cannot find %d neighbours among %d words", k, commonest)
	}
	k = min(k, m.Len())
	self, _ := meaning.phrase.(grammar.Word)
	neighbours := []Neighbour{}
	for _, near := range m.file.Nearest(meaning.direction(), k+1, min(commonest, m.Len())) {
		if word := m.file.Word(near.ID); word != self.Lemma && len(neighbours) < k {
			neighbours = append(neighbours, Neighbour{word, near.Score})
		}
	}
	return checked(m, neighbours, nil)
}

func (m *Model) checkInN(meaning Meaning) error {
	word := InN(make(Vector, m.Dim()))
	word.model = m
	return cmp.Or(meaning.check(), meaning.checkSameSpace(word))
}

// A Context is a dimension of N, and a meaning's weight on it.
type Context struct {
	Word   string  `json:"word"`
	Weight float64 `json:"weight"`
}

// Contexts returns up to k of the largest positive coordinates of a meaning in N,
// scaled to unit length.
func (m *Model) Contexts(meaning Meaning, k int) ([]Context, error) {
	if err := m.checkInN(meaning); err != nil {
		return nil, err
	}
	best := linalg.Ranking{K: k}
	for i, weight := range meaning.direction() {
		if weight > 0 {
			best.Offer(uint32(i), float64(weight))
		}
	}
	contexts := []Context{}
	for _, top := range best.Sorted() {
		contexts = append(contexts, Context{m.file.Dimension(int(top.ID)), top.Score})
	}
	return checked(m, contexts, nil)
}
