package discocat

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/internal/modelfile"
	"github.com/discocat-go/discocat/internal/store"
)

// heavyCorpus gives "have" and "take" enough pairs for their sums to be stored, and "see" too few.
// The commonest words have dense vectors, and the rest sparse ones, of which there are more than a
// build keeps in memory.
func heavyCorpus(t *testing.T) *corpus.Counts {
	r := rand.New(rand.NewPCG(1, 0))
	zipf := rand.NewZipf(r, 1.01, 30, 3000)
	sentences := []string{"n0 see n1"}
	for i := range 170_000 {
		object := zipf.Uint64()
		if i%5 < 2 {
			object = uint64(10_000 + i)
		}
		sentences = append(sentences, fmt.Sprintf("n%d %s n%d", zipf.Uint64(), []string{"have", "take"}[i%2], object))
	}
	return countSentences(t, sentences...)
}

// requireSumOfPairs compares a verb's matrix with Σ w s ⊗ o, taken in float64.
func requireSumOfPairs(t *testing.T, m *Model, verb string) {
	t.Helper()
	objects := map[string][]float64{} // Σ w o, by subject
	for _, a := range ok(m.Arguments(corpus.Transitive, verb)) {
		weight := float64(a.Count)
		if m.Info().Settings.PairWeight == ByLog {
			weight = 1 + math.Log(weight)
		}
		if objects[a.Words[0]] == nil {
			objects[a.Words[0]] = make([]float64, m.Dim())
		}
		sum := objects[a.Words[0]]
		for j, x := range ok(m.Vector(a.Words[1])) {
			sum[j] += weight * float64(x)
		}
	}
	want, got := mat.NewDense(m.Dim(), m.Dim(), nil), ok(ok(m.Verb(verb)).Dense())
	for subject, sum := range objects {
		want.RankOne(want, 1, mat.NewVecDense(m.Dim(), convert[float64](ok(m.Vector(subject)))), mat.NewVecDense(m.Dim(), sum))
	}
	if !mat.EqualApprox(got, want, 1e-4) {
		t.Errorf("%s, %s: the matrix is not the sum over its pairs", m.Info().Settings, verb)
	}
}

func hasSums(m *Model) bool { return m.file.Has("transitive.summed") || m.file.Has("transitive.sums") }

// withSums returns a model's file with other stored sums.
func withSums(m *Model, put func(w *store.Writer)) []byte {
	var file bytes.Buffer
	w := store.NewWriter(&file)
	m.file.CopyArrays(w, func(name string) bool { return !strings.HasPrefix(name, "transitive.sum") })
	put(w)
	ok(0, w.Close(modelfile.Format, m.header()))
	return file.Bytes()
}

func TestTheHeaviestSumsAreStored(t *testing.T) {
	const d = 100
	counts := heavyCorpus(t)
	build := func(change func(*Settings)) *Model {
		s := Paper()
		s.Basis = d
		change(&s)
		return ok(Build(t.Context(), counts, s))
	}
	m := build(func(*Settings) {})
	summed := ok(ok(store.Get[uint32](m.file.File, "transitive.summed")).All())
	cells := ok(ok(store.Get[float32](m.file.File, "transitive.sums")).All())

	t.Run("as the sum over their pairs", func(t *testing.T) {
		if len(summed) != 2 {
			t.Fatalf("%d sums are stored", len(summed))
		}
		for _, m := range []*Model{
			m,
			build(func(s *Settings) { s.Weighting, s.Normalise, s.PairWeight = PPMI, true, ByLog }),
			build(func(s *Settings) { s.Weigh = func(n, _, _ uint64, _ int64) float64 { return math.Sqrt(float64(n)) } }),
		} {
			if !hasSums(m) {
				t.Errorf("%s has no stored sums", m.Info().Settings)
			}
			for _, verb := range []string{"have", "take", "see"} {
				requireSumOfPairs(t, m, verb)
			}
		}
	})

	t.Run("on any number of cores", func(t *testing.T) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
		if !bytes.Equal(bytesOf(m), bytesOf(build(func(*Settings) {}))) {
			t.Error("the files differ")
		}
	})

	t.Run("within the room, and not in a pruned model", func(t *testing.T) {
		if one := build(func(s *Settings) { s.Basis = 500 }); ok(store.Get[uint32](one.file.File, "transitive.summed")).Len() != 1 {
			t.Error("there is room for one matrix")
		}
		if hasSums(build(func(s *Settings) { s.MaxWords = m.Len() - 1 })) {
			t.Error("a pruned model has sums")
		}
	})

	t.Run("and used, unless the verb borrows", func(t *testing.T) {
		ones := func(w *store.Writer) {
			store.Put(w, "transitive.summed", summed)
			store.Put(w, "transitive.sums", slices.Repeat([]float32{1}, 2*d*d), 2, d, d)
		}
		borrowing := build(func(s *Settings) { s.BackOff = 100_000 })
		for from, want := range map[*Model]bool{m: true, borrowing: false} {
			if used := ok(ok(FromBytes("m", withSums(from, ones))).Verb("take")).At(3, 4) == 1; used != want {
				t.Errorf("%s: used is %t", from.Info().Settings, used)
			}
		}
		requireSumOfPairs(t, ok(FromBytes("m", withSums(m, func(*store.Writer) {}))), "have")
	})

	t.Run("until the space is replaced", func(t *testing.T) {
		r, want := rand.New(rand.NewPCG(2, 0)), ok(ok(m.Verb("have")).Tensor())
		word := ok(m.WithTraining(Training{}, map[Variable]Vector{{WordVector, "n0"}: positiveVector(r, d)}, nil, nil))
		saved := ok(FromBytes("m", bytesOf(word)))
		sameTensor(t, "after training a word", ok(ok(saved.Verb("have")).Tensor()), want)

		space := make([][]float32, m.Len())
		for i := range space {
			space[i] = positiveVector(r, d)
		}
		replaced := ok(m.WithTraining(Training{}, nil, space, nil))
		if !hasSums(saved) || hasSums(replaced) {
			t.Errorf("sums after training a word: %t; in a new space: %t", hasSums(saved), hasSums(replaced))
		}
		requireSumOfPairs(t, replaced, "have")

		ones := slices.Repeat([]float32{1}, d*d)
		for _, changed := range []*Model{
			ok(m.WithVerbs(t.Context(), []string{"have"}, [][]float32{ones})),
			ok(m.WithTraining(Training{}, map[Variable]Vector{{"transitive", "have"}: ones}, nil, nil)),
		} {
			if got := ok(changed.Verb("have")).At(3, 4); got != 1 {
				t.Errorf("a verb's new matrix has the cell %g", got)
			}
		}
	})

	t.Run("and damage to them is an error", func(t *testing.T) {
		altered := bytesOf(m)
		altered[bytes.Index(altered, store.Bytes(cells))+2*d*d] ^= 0x40 // in the middle of the first
		if _, err := ok(FromBytes("m", altered)).Verb(m.Word(int(summed[0]))); !errors.Is(err, ErrDamaged) {
			t.Errorf("an altered cell: %v", err)
		}
		for _, shape := range [][]int{nil, {1, d, d}, {2, d, d / 2}} {
			_, err := FromBytes("m", withSums(m, func(w *store.Writer) {
				store.Put(w, "transitive.summed", summed)
				if shape != nil {
					store.Put(w, "transitive.sums", cells[:d*d], shape...)
				}
			}))
			if !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), "transitive.sums") {
				t.Errorf("sums of shape %v: %v", shape, err)
			}
		}
	})
}

func TestALargeMatrixIsAppliedInShares(t *testing.T) {
	const d = 1100
	r := rand.New(rand.NewPCG(1, 0))
	cells, x := mat.NewDense(d, d, anyTensor(r, d, d).Cells()), positiveVector(r, d)
	v := ok(NewMatrix(cells))
	for _, c := range []struct {
		matrix mat.Matrix
		got    Vector
	}{{cells, v.Apply(x)}, {cells.T(), v.ApplyT(x)}} {
		var want mat.VecDense
		want.MulVec(c.matrix, mat.NewVecDense(d, convert[float64](x)))
		sameTensor(t, "the product", c.got.Tensor(), ok(NewTensor(want.RawVector().Data, d)))
	}
}
