package discocat

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
)

func TestWeightingsFollowTheirFormulas(t *testing.T) {
	counts := countSentences(t, "a b c", "a b d", "a c")
	// With basis a, b, c and window 1, the rows of a, b, c, d are (0 2 1), (2 0 1), (1 1 0), (0 1 0).
	smoothed := math.Sqrt(3) + math.Sqrt(4) + math.Sqrt(2)
	for _, c := range []struct {
		settings Settings
		want     [3]float64
	}{
		{Settings{Weighting: RawCounts}, [3]float64{2, 0, 1}},
		{Settings{Weighting: LogCounts}, [3]float64{math.Log(3), 0, math.Log(2)}},
		{Settings{Weighting: Ratio}, [3]float64{2.0 * 8 / (2 * 3), 0, 1.0 * 8 / (2 * 2)}},
		{Settings{Weighting: PPMI}, [3]float64{math.Log(2.0 / 3 * 9 / 3), 0, math.Log(1.0 / 3 * 9 / 2)}},
		{Settings{Weighting: PPMI, Shift: 1.6}, [3]float64{math.Log(2 / 1.6), 0, 0}},
		{Settings{Weighting: PPMI, Smoothing: 0.5}, [3]float64{math.Log(2.0 / 3 * smoothed / math.Sqrt(3)), 0, math.Log(1.0 / 3 * smoothed / math.Sqrt(2))}},
		{Settings{Weighting: RawCounts, Normalise: true}, [3]float64{2 / math.Sqrt(5), 0, 1 / math.Sqrt(5)}},
	} {
		c.settings.Basis, c.settings.Window = 3, 1
		m := ok(Build(t.Context(), counts, c.settings))
		sameTensor(t, c.settings.String(), ok(m.Vector("b")).Tensor(), ok(NewTensor(c.want[:], 3)))
	}
}

func TestBasisOptions(t *testing.T) {
	counts := countSentences(t, "a b c", "a b d", "a c")
	m := ok(Build(t.Context(), counts, Settings{Basis: 2, Window: 2, StopWords: []string{"B"}, Dependencies: 1, Weighting: RawCounts}))
	if got, want := m.Basis(), []string{"a", "c", "subject of b"}; !slices.Equal(got, want) {
		t.Errorf("basis %q, want %q", got, want)
	}
	if got := ok(m.Vector("a")); !slices.Equal(got, Vector{0, 2, 2}) {
		t.Errorf("a = %v", got)
	}
}

func TestSumsWeighTheirArguments(t *testing.T) {
	counts := countSentences(t, "a b c", "a b c", "a b c", "d b e")
	for weight, w := range map[PairWeight]float64{ByCount: 3, ByLog: 1 + math.Log(3)} {
		s := Paper()
		s.PairWeight = weight
		m := ok(Build(t.Context(), counts, s))
		v := func(word string) Vector { return ok(m.Vector(word)) }
		sameTensor(t, "Σ objects", ok(m.Sum(corpus.VerbPhrase, "b")).Tensor(), v("c").Scale(w).Add(v("e")).Tensor())
		want := v("a").Scale(w * v("c").Dot(v("e"))).Add(v("d").Scale(v("e").Dot(v("e"))))
		sameTensor(t, "V e", ok(m.Verb("b")).Apply(v("e")).Tensor(), want.Tensor())
		if got := ok(m.Arguments(corpus.Transitive, "b")); len(got) != 2 || got[0].Count != 3 || got[0].Words[1] != "c" {
			t.Errorf("arguments %v", got)
		}
	}
}

func TestPruningKeepsTheVectorsOfCommonWords(t *testing.T) {
	counts, s := toyCorpus(t, 500, 50), Paper()
	whole := ok(Build(t.Context(), counts, s))
	s.MinCount = 10
	pruned := ok(Build(t.Context(), counts, s))
	if !pruned.Info().Pruned || whole.Info().Pruned || !slices.Equal(ok(pruned.Vector("sa0")), ok(whole.Vector("sa0"))) {
		t.Errorf("pruned: %v", pruned.Info())
	}
	for word := range whole.Words() {
		usage, _ := whole.Usage(word)
		if _, kept := pruned.Usage(word); kept != (usage.Total >= 10) {
			t.Errorf("%s occurs %d times; kept: %t", word, usage.Total, kept)
		}
	}
}

// methods are small settings for each way of making a space and its tensors.
func methods() map[string]Settings {
	small := func(reduction Reduction, tensors Method) Settings {
		s := Best()
		s.Reduction, s.Tensors, s.Dimensions, s.Learning.Dimensions = reduction, tensors, 16, 8
		return s
	}
	return map[string]Settings{
		"paper": Paper(), "svd": small(SVD, Summed), "nmf": small(NMF, Summed),
		"ridge": small(SVD, Ridge), "learned": small(SVD, Learned),
	}
}

func bytesOf(m *Model) []byte {
	var file bytes.Buffer
	ok(m.WriteTo(&file))
	return file.Bytes()
}

func TestModelsAreTheSameOnAnyNumberOfCores(t *testing.T) {
	counts := toyCorpus(t, 3000, 150)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for name, s := range methods() {
		var (
			files    [][]byte
			meanings []Vector
		)
		for _, cores := range []int{1, 5} {
			runtime.GOMAXPROCS(cores)
			m := ok(Build(t.Context(), counts, s))
			files, meanings = append(files, bytesOf(m)), append(meanings, ok(m.Evaluate(FrobeniusAdd, grammar.Triple("sa1", "va0", "oa2"))).Vector())
		}
		if !bytes.Equal(files[0], files[1]) || !slices.Equal(meanings[0], meanings[1]) {
			t.Errorf("%s differs between 1 and 5 cores", name)
		}
	}
}

func TestEachMethodLearnsTheToyLanguage(t *testing.T) {
	counts := toyCorpus(t, 6000, 20)
	for name, s := range methods() {
		m := ok(Build(t.Context(), counts, s))
		for _, near := range ok(m.Neighbours(InN(ok(m.Vector("sa3"))), 5)) {
			if near.Word[1] != 'a' {
				t.Errorf("%s: sa3 is near %s", name, near.Word)
			}
		}
		for _, verb := range []string{"va0", "rare"} {
			if fitting, alien := ok(m.Plausibility("sa5", verb, "oa7")), ok(m.Plausibility("sb5", verb, "oa7")); fitting <= alien {
				t.Errorf("%s: %s finds its own topic %g plausible, and another %g", name, verb, fitting, alien)
			}
		}
		if v := ok(m.Vector("oc2")); name == "nmf" && slices.Min(v) < 0 {
			t.Errorf("a non-negative vector is %v", v)
		}
	}
}

func TestRareVerbsBackOffAndOtherWordsDoNot(t *testing.T) {
	counts := toyCorpus(t, 3000, 20)
	for _, name := range []string{"svd", "learned"} {
		s := methods()[name]
		s.MaxMatrices, s.BackOff = 12, 50
		m := ok(Build(t.Context(), counts, s))
		expects := func(verb string) Vector { return ok(m.Verb(verb)).Apply(ok(m.Vector("oa9"))) }
		if own, other := cosineOf(expects("rare"), expects("va1")), cosineOf(expects("rare"), expects("vb1")); own < 0.9 || own <= other {
			t.Errorf("%s: the rare verb is like its topic's by %g, and another's by %g", name, own, other)
		}
		if _, err := m.Verb("sa0"); !NotCovered(err) {
			t.Errorf("%s: a noun as a verb gives %v", name, err)
		}
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	counts := countSentences(t, "a b c")
	for want, change := range map[string]func(*Settings){
		"basis":         func(s *Settings) { s.Basis = 1 << 20 },
		"window":        func(s *Settings) { s.Window = 0 },
		"weighting":     func(s *Settings) { s.Weighting = "tfidf" },
		"smoothing":     func(s *Settings) { s.Smoothing = math.NaN() },
		"reduced space": func(s *Settings) { s.Tensors = Learned },
		"minimum count": func(s *Settings) { s.MinCount = 2 },
		"stop word":     func(s *Settings) { s.StopWords = []string{"a", "b", "c"} },
	} {
		s := Paper()
		change(&s)
		if _, err := Build(t.Context(), counts, s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}
}

func TestNilCountsAreRefused(t *testing.T) {
	if _, err := Build(t.Context(), nil, Paper()); err == nil {
		t.Error("a model was built of nothing")
	}
}

func TestInterruptedBuildLeavesTheOldModel(t *testing.T) {
	counts, path := toyCorpus(t, 500, 20), filepath.Join(t.TempDir(), "m")
	if err := slides().Save(path); err != nil {
		t.Fatal(err)
	}
	for _, stage := range []string{"contexts", "svd", "learning", "relations"} {
		ctx, cancel := context.WithCancel(t.Context())
		s := methods()["learned"]
		s.Progress = func(now string, _, _ int) {
			if now == stage {
				cancel()
			}
		}
		if err := BuildFile(ctx, path, counts, s); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", stage, err)
		}
		cancel()
		if !bytes.Equal(ok(os.ReadFile(path)), bytesOf(slides())) || len(ok(os.ReadDir(filepath.Dir(path)))) != 1 {
			t.Errorf("%s: the old model changed, or a file was left", stage)
		}
	}
}
