package discocat

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
)

func TestOwnCopyObjectEqualsTheBuiltInOneOnEveryVerb(t *testing.T) {
	counts := toyCorpus(t, 3000, 20)
	rule := func(s *Step) (Value, error) { return s.Args[1].Mul(s.ApplyT(s.Args[0])), nil }
	mine := ok(WithRules("mine", Multiply, Rules{grammar.Transitive: rule}))
	for name, s := range methods() {
		s.MaxMatrices, s.BackOff = 10, 50
		m := ok(Build(t.Context(), counts, s))
		own := ok(m.WithTensors(t.Context(), corpus.Transitive, func(verb string, seen Terms) (WordTensor, error) {
			if s.Tensors != Summed {
				return m.Verb(verb)
			}
			return seen, nil
		}))
		for _, verb := range []string{"va0", "va2", "rare"} {
			p := grammar.Triple("sa1", verb, "oa2")
			sameTensor(t, name+" "+verb, ok(ok(own.Evaluate(mine, p)).Tensor()), ok(ok(m.Evaluate(CopyObject, p)).Tensor()))
		}
	}
}

func TestOwnTensorsReachEveryConstructionAndTheFile(t *testing.T) {
	m, _, _ := animals(rand.New(rand.NewPCG(1, 0)), 4)
	dog, cat := ok(m.Vector("dog")), ok(m.Vector("cat"))
	separable := ok(m.WithTensors(t.Context(), corpus.Transitive, func(string, Terms) (WordTensor, error) { return Outer(dog, cat), nil }))
	saved := ok(FromBytes("m", bytesOf(separable)))
	for role, want := range map[grammar.Role]Vector{
		grammar.Free: cat.Mul(cat).Scale(dog.Dot(dog)), grammar.Subject: dog.Mul(dog).Scale(cat.Dot(cat)),
	} {
		p := grammar.Triple("dog", "bite", "cat")
		p.Copied = role
		sameTensor(t, p.String(), ok(ok(saved.Evaluate(CopyObject, p)).Tensor()), want.Tensor())
	}

	cells := slices.Repeat([]float32{1, 2, 3, 4}, 4)
	again := ok(saved.WithVerbs(t.Context(), []string{"man"}, [][]float32{cells}))
	for exported, err := range ok(again.ExportVerbs("man")).Rows {
		if err != nil || !slices.Equal(exported, cells) {
			t.Errorf("the matrix comes back as %v, %v", exported, err)
		}
	}
	sameTensor(t, "the earlier verb", ok(ok(again.Verb("bite")).Tensor()), ok(Product(dog.Tensor(), cat.Tensor())))
}

func TestBadTensorsAndRulesAreRefused(t *testing.T) {
	m, v := slides(), make(Vector, 4)
	for want, tensor := range map[string]WordTensor{
		"1 wires, not 2": v, "3 dimensions where 4": Outer(v, v[:3]), "not a finite": Outer(v, v.Scale(math.Inf(1))),
	} {
		_, err := m.WithTensors(t.Context(), corpus.Transitive, func(string, Terms) (WordTensor, error) { return tensor, nil })
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), `"show"`) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}
	for want, rule := range map[string]Rule{
		"my own error":         func(*Step) (Value, error) { return Value{}, errors.New("my own error") },
		"0 dimensions where 4": func(*Step) (Value, error) { return Value{}, nil },
		"no tensor of 1 wires": func(s *Step) (Value, error) { return s.Sum(), nil },
	} {
		c := ok(WithRules("bad", Add, Rules{grammar.Transitive: rule}))
		if _, errs := m.EvaluateAll(c, []grammar.Phrase{grammar.Triple("map", "show", "result")}); errs[0] == nil || !strings.Contains(errs[0].Error(), want) {
			t.Errorf("got %v, want %q in it", errs[0], want)
		}
	}
	if _, err := m.Arguments(corpus.Adjunct, "show"); err == nil {
		t.Error("a relation that is not stored has an empty list")
	}
}

func TestOwnWeighting(t *testing.T) {
	counts := toyCorpus(t, 500, 20)
	for _, s := range []Settings{Paper(), methods()["svd"]} {
		s.Weighting = Ratio
		want := ok(Build(t.Context(), counts, s))
		s.Weigh = func(n, target, context uint64, words int64) float64 {
			return float64(n) * float64(words) / float64(target*context)
		}
		got := ok(FromBytes("m", bytesOf(ok(Build(t.Context(), counts, s)))))
		if a, b := ok(got.Compare("sa0", "oa1")), ok(want.Compare("sa0", "oa1")); !near(a, b, 1e-4) || got.Info().Settings.Weighting != "own" {
			t.Errorf("%s: %g, want %g", got.Info().Settings, a, b)
		}
		s.Weigh = func(_, _, _ uint64, _ int64) float64 { return math.NaN() }
		if _, err := Build(t.Context(), counts, s); err == nil {
			t.Error("a NaN was accepted")
		}
	}
}
