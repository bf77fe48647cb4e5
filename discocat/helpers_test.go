package discocat

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/discocat-go/discocat/corpus"
)

func ok[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// slides is the four-dimensional space of Le's slides.
func slides() *Model {
	return ok(Define(Definition{
		Basis: []string{"far", "room", "scientific", "elect"},
		Words: map[string]Vector{
			"table": {6.6, 27, 0, 0}, "map": {5.6, 7.4, 5.4, 0},
			"result": {7, 0.99, 13, 4.2}, "location": {5.9, 7.3, 6.1, 0},
		},
		Triples: [][3]string{{"table", "show", "result"}, {"map", "show", "location"}},
	}))
}

func seeded(t *rapid.T) *rand.Rand { return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)) }

func positiveVector(r *rand.Rand, d int) Vector {
	v := make(Vector, d)
	for i := range v {
		v[i] = 0.1 + r.Float32()
	}
	return v
}

func anyTensor(r *rand.Rand, shape ...int) *Tensor {
	t := ok(zeroTensor(shape...))
	for i := range t.cells {
		t.cells[i] = r.NormFloat64()
	}
	return t
}

// sameTensor fails unless got equals want to float32's precision.
func sameTensor(t rapid.TB, what string, got, want *Tensor) {
	t.Helper()
	if !want.Equal(got, 2e-5) {
		t.Fatalf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance }

// countSentences counts sentences of the form "subject verb object rest...", where the
// rest are adverbs.
func countSentences(t testing.TB, sentences ...string) *corpus.Counts {
	var text strings.Builder
	for _, sentence := range sentences {
		for i, word := range strings.Fields(sentence) {
			tag := []string{"NOUN\t_\t_\t2\tnsubj", "VERB\t_\t_\t0\troot", "NOUN\t_\t_\t2\tobj", "ADV\t_\t_\t2\tadvmod"}[min(i, 3)]
			fmt.Fprintf(&text, "%d\t%s\t%[2]s\t%s\t_\t_\n", i+1, word, tag)
		}
		text.WriteString("\n")
	}
	counts := ok(corpus.Count(t.Context(), []string{"-"}, corpus.Options{Stdin: strings.NewReader(text.String())}))
	t.Cleanup(func() { counts.Close() })
	return counts
}

// topics are the subjects, verbs, objects and adverbs of a toy language, each numbered
// within its topic: "sa0 va1 oa7 xa3".
const topics = "abcd"

func toyWord(class byte, topic, i int) string { return fmt.Sprintf("%c%c%d", class, topics[topic], i) }

// toyCorpus has sentences that each keep to one topic. The verb "rare" occurs twice,
// in topic a.
func toyCorpus(t testing.TB, sentences, nouns int) *corpus.Counts {
	r := rand.New(rand.NewPCG(1, 0))
	zipf := rand.NewZipf(r, 1.1, 4, uint64(nouns-1))
	all := []string{"sa0 rare oa0 xa0", "sa1 rare oa1 xa1"}
	for range sentences {
		topic := r.IntN(len(topics))
		noun := func(class byte) string { return toyWord(class, topic, int(zipf.Uint64())) }
		all = append(all, strings.Join([]string{noun('s'), toyWord('v', topic, r.IntN(3)), noun('o'), noun('x'), noun('x')}, " "))
	}
	return countSentences(t, all...)
}

func cosineOf(a, b Vector) float64 { return a.Unit().Dot(b.Unit()) }
