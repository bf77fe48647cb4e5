package density_test

import (
	"errors"
	"fmt"
	"log"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/builtin"
	"github.com/discocat-go/discocat/discocat/density"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/internal/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return value
}

func Example() {
	s := must(density.NewSpace(must(builtin.Best()), 0))
	poodle, dog := must(s.Hyponyms("poodle")), must(s.Hyponyms("dog"))
	fmt.Printf("%.1f %.1f\n", density.KE(poodle, dog), density.KE(dog, poodle))
	fmt.Printf("%.1f\n", must(s.Entails("no animals sleep", "no cats sleep")))
	// Output:
	// 1.0 0.0
	// 1.0
}

// A lottery draws vectors and operators of one dimension.
type lottery struct {
	*rand.Rand
	dim int
}

func (l lottery) vector() discocat.Vector {
	v := make(discocat.Vector, l.dim)
	for i := range v {
		v[i] = float32(l.NormFloat64())
	}
	return v
}

func (l lottery) operator() *density.Operator {
	vectors := make([]discocat.Vector, 1+l.IntN(1+l.IntN(2*l.dim)))
	for i := range vectors {
		vectors[i] = l.vector()
	}
	return must(density.Mix(vectors...))
}

func laws(t *testing.T, law func(t *rapid.T, l lottery)) {
	testenv.Check(t, func(t *rapid.T) {
		law(t, lottery{rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), rapid.IntRange(1, 12).Draw(t, "d")})
	})
}

func cells(a *density.Operator) *mat.SymDense {
	m := mat.NewSymDense(a.Dim(), nil)
	for i := range a.Dim() {
		for j := range i + 1 {
			m.SetSym(i, j, a.At(i, j))
		}
	}
	return m
}

func spectrum(m *mat.SymDense) []float64 {
	var solved mat.EigenSym
	solved.Factorize(m, false)
	return solved.Values(nil)
}

func requireNear(t *rapid.T, what string, got, want float64) {
	if !(math.Abs(got-want) <= 1e-4*(1+math.Abs(want))) {
		t.Fatalf("%s is %g, want %g", what, got, want)
	}
}

func requireEqual(t *rapid.T, what string, got *density.Operator, want mat.Matrix) {
	if !mat.EqualApprox(cells(got), want, 1e-4*(1+mat.Norm(want, 2))) {
		t.Fatalf("%s is\n%v, want\n%v", what, mat.Formatted(cells(got)), mat.Formatted(want))
	}
}

func TestMeasuresEqualTheirDefinitions(t *testing.T) {
	laws(t, func(t *rapid.T, l lottery) {
		shared := l.operator()
		a, b := density.Add(l.operator(), shared), l.operator()
		if l.IntN(2) == 0 {
			b = density.Add(shared, b)
		}
		difference := mat.NewSymDense(l.dim, nil)
		difference.ScaleSym(-1, cells(a))
		difference.AddSym(difference, cells(b))
		var negative, sum, absolute, entropy float64
		for _, x := range spectrum(difference) {
			negative, sum, absolute = negative+min(x, 0)*x, sum+x, absolute+math.Abs(x)
		}
		for _, x := range spectrum(cells(a)) {
			if p := x / mat.Trace(cells(a)); p > 0 {
				entropy -= p * math.Log2(p)
			}
		}
		requireNear(t, "k_E", density.KE(a, b), 1-math.Sqrt(negative)/mat.Norm(cells(a), 2))
		requireNear(t, "k_BA", density.KBA(a, b), sum/absolute)
		requireNear(t, "the entropy", a.Entropy(), entropy)
	})
}

func TestCompositionsEqualTheirFormulasAndArePositive(t *testing.T) {
	laws(t, func(t *rapid.T, l lottery) {
		a, b := l.operator(), l.operator()
		var product, phaser, inverse mat.Dense
		product.MulElem(cells(a), cells(b))
		root, fuzz := mat.NewSymDense(l.dim, nil), mat.NewSymDense(l.dim, nil)
		values, vectors := a.Eigen()
		for i, v := range vectors {
			axis := mat.NewVecDense(l.dim, v.Float64())
			root.SymRankOne(root, math.Sqrt(values[i]), axis)
			fuzz.SymRankOne(fuzz, values[i]*mat.Inner(axis, cells(b), axis), axis)
		}
		phaser.Product(root, cells(b), root)
		inverse.Apply(func(i, j int, x float64) float64 { return 10*x + float64(1-min(1, max(i-j, j-i))) }, cells(a))
		if err := inverse.Inverse(&inverse); err != nil {
			t.Fatal(err)
		}
		for got, want := range map[*density.Operator]mat.Matrix{
			density.Product(a, b): &product, density.Phaser(a, b): &phaser, density.Fuzz(a, b): fuzz, density.Not(a): &inverse,
		} {
			if requireEqual(t, "a composition", got, want); spectrum(cells(got))[0] < -1e-9*got.Trace() {
				t.Fatalf("it has the eigenvalues %v", spectrum(cells(got)))
			}
		}
	})
}

func TestFuzzKeepsAWholeEigenspace(t *testing.T) {
	plane, v := must(density.Mix(discocat.Vector{1, 0, 0}, discocat.Vector{0, 1, 0})), must(density.Mix(discocat.Vector{1, 2, 3}))
	if got := density.Fuzz(plane, v); math.Abs(got.At(0, 1)-2) > 1e-9 || got.At(2, 2) != 0 {
		t.Errorf("got\n%v", mat.Formatted(cells(got)))
	}
}

func TestPureStatesGiveBackTheVectorModel(t *testing.T) {
	laws(t, func(t *rapid.T, l lottery) {
		words := map[string]discocat.Vector{"dog": l.vector().Unit(), "chase": l.vector().Unit(), "cat": l.vector().Unit()}
		m, triple := must(discocat.Define(discocat.Definition{Words: words})), grammar.Triple("dog", "chase", "cat")
		pure := density.Composer{Update: density.Product, Word: func(_ *density.Space, word string) (*density.Operator, error) { return density.Mix(words[word]) }}
		got := must(must(density.NewSpace(m, 0)).Evaluate(pure, triple))
		requireEqual(t, "the product", got, cells(must(density.Mix(must(m.Evaluate(discocat.Multiply, triple)).Vector()))))
		requireNear(t, "its entropy", got.Entropy(), 0)
	})
}

func TestCompositionKeepsEntailmentAndNegationReversesIt(t *testing.T) {
	laws(t, func(t *rapid.T, l lottery) {
		a, word := l.operator(), l.operator()
		b := density.Add(a.Scale(1), l.operator()) // a ⊑ b
		for what, pair := range map[string][2]*density.Operator{
			"a sum":       {a, b},
			"the product": {density.Product(a, word), density.Product(b, density.Add(word, l.operator()))},
			"the phaser":  {density.Phaser(word, a), density.Phaser(word, b)},
			"the fuzz":    {density.Fuzz(word, a), density.Fuzz(word, b)},
			"negation":    {density.Not(b), density.Not(a)},
		} {
			requireNear(t, "k_E under "+what, density.KE(pair[0], pair[1]), 1)
			requireNear(t, "k_BA under "+what, density.KBA(pair[0], pair[1]), 1)
		}
	})
}

func TestEntailmentHasItsDirection(t *testing.T) {
	s := must(density.NewSpace(must(builtin.Best()), 0))
	const ordered = 4 // the first few, which the product must get right too
	for i, pair := range [][2]string{
		{"sparrow", "bird"},
		{"sparrows sing", "birds sing"},
		{"no birds sing", "no sparrows sing"},
		{"every bird sings", "every sparrow sings"},
		{"birds do not sing", "sparrows do not sing"},
		{"an old sailor sold a violin in the harbour", "a sailor sold an instrument"},
		{"nobody is playing an instrument", "nobody is playing a violin in the street"},
		{"a man with no hat is sleeping", "a man is sleeping"},
		{"men drink beer and women do too", "women drink beer"},
	} {
		a, b := must(s.Model.Parse(pair[0])).Phrase, must(s.Model.Parse(pair[1])).Phrase
		forward, backward := must(s.Judge(a, b)), must(s.Judge(b, a))
		if forward.Score < 0.95 || forward.Label != density.Entailment || backward.Score > 0.8 {
			t.Errorf("%q: %+v, and the other way %+v", pair, forward, backward)
		}
		product := density.Composers()[0]
		if i < ordered && must(s.JudgeWith(product, a, b)).Score < must(s.JudgeWith(product, b, a)).Score+0.2 {
			t.Errorf("%q has no direction under the product", pair)
		}
	}
	for pair, want := range map[[2]string]string{
		{"a boy is kicking a ball in the park", "a child is not kicking a ball in the park"}: density.Contradiction,
		{"the farmer sold the horse", "the horse sold the farmer"}:                           density.Neutral,
		{"every bird sings", "some birds sing"}:                                              density.Neutral,
		{"a green door", "a yellow door"}:                                                    density.Neutral,
	} {
		if got := must(s.Judge(must(s.Model.Parse(pair[0])).Phrase, must(s.Model.Parse(pair[1])).Phrase)); got.Label != want {
			t.Errorf("%q: %+v", pair, got)
		}
	}
}

func TestContextLowersEntropy(t *testing.T) {
	s := must(density.NewSpace(must(builtin.Best()), 0))
	senses := density.Composer{Word: (*density.Space).Senses, Update: density.Phaser}
	alone, inContext := must(s.Senses("bank")), must(s.Compose(senses, "river bank"))
	_, directions := inContext.Eigen()
	if near := must(s.Nearest(directions[0], 3)); inContext.Entropy() > alone.Entropy()-0.5 || len(near) != 3 {
		t.Errorf("the entropy went from %g to %g, near %v", alone.Entropy(), inContext.Entropy(), near)
	}
	if two := must(s.Texts("the church organ played a hymn", "the liver is a large gland")); math.Abs(two.Trace()-1) > 1e-5 || two.Entropy() < 0.8 {
		t.Errorf("two senses have the trace %g and the entropy %g", two.Trace(), two.Entropy())
	}
}

func TestAUsersRuleReplacesNegation(t *testing.T) {
	s := must(density.NewSpace(must(builtin.Best()), 16))
	deaf := density.Composer{Update: density.Product, Rules: map[grammar.Construction]density.Rule{
		grammar.Negation: func(_ grammar.Step, _ *density.Operator, args []*density.Operator) *density.Operator { return args[0] },
	}}
	if !mat.EqualApprox(cells(must(s.Compose(deaf, "birds do not sing"))), cells(must(s.Compose(deaf, "birds sing"))), 1e-9) {
		t.Error("the rule was not used")
	}
}

func TestHyponymsFromAListAndFromText(t *testing.T) {
	m := must(builtin.Best())
	sorted := func(p density.Pairs) string {
		return fmt.Sprint(slices.SortedFunc(maps.Keys(p), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }))
	}
	for _, list := range []string{
		"poodle,dog\ndog,animal\n", "\ufeffHypernym;Hyponym;note\r\nDogs;Poodle;\"a; b\"\r\n\r\nanimal;dog\r\n", "poodle\tdog\ndog\tanimal", "poodle  dog\ndog animal",
	} {
		if got := sorted(must(density.ReadList(strings.NewReader(list), m))); got != "[[dog animal] [poodle animal] [poodle dog]]" {
			t.Errorf("%q gave %s", list, got)
		}
	}
	path := filepath.Join(t.TempDir(), "text.txt")
	text := "She studies illnesses such as gout, severe asthma and malaria in children. Oaks and other tall trees grow here. A sonnet is a kind of poem."
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	pairs := must(density.Find(t.Context(), []string{path}, corpus.Options{}))
	if got := sorted(pairs); got != "[[asthma illness] [gout illness] [malaria illness] [oak tree] [sonnet poem]]" {
		t.Errorf("got %s", got)
	}
	own := must(m.WithHyponyms("text", pairs.All()))
	if got := own.Hyponyms("illness"); len(got) != 3 || own.Hypernyms("poodle") != nil || must(must(density.NewSpace(own, 0)).Entails("gout", "illness")) != 1 {
		t.Errorf("the model has %v", got)
	}
}

func TestBadInputSaysWhy(t *testing.T) {
	m := must(builtin.Best())
	s, second := must(density.NewSpace(m, 0)), func(_ any, err error) error { return err }
	mixed := density.Composer{Update: func(a, _ *density.Operator) *density.Operator {
		return density.Add(a, must(density.Mix(discocat.Vector{1})))
	}}
	for want, err := range map[string]error{
		`unknown word "poodel"; did you mean`: second(s.Entails("poodel", "dog")),
		"side 2000 is past the limit":         second(density.NewSpace(must(builtin.Paper()), 2000)),
		"has no hyponyms":                     second(must(density.NewSpace(must(builtin.Paper()), 0)).Entails("cat", "animal")),
		"dimensions, not 1000":                second(density.NewSpace(m, 1000)),
		"line 2: expected a hyponym":          second(density.ReadList(strings.NewReader("cat,animal\ndog"), m)),
		"both words of the model":             second(m.WithHyponyms("list", density.Pairs{{"xyzzy", "dog"}: 1}.All())),
		"at least one vector":                 second(density.Mix()),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, mismatch := errors.AsType[*discocat.DimensionError](second(s.Compose(mixed, "birds sing"))); !mismatch {
		t.Error("mixed dimensions were not an error")
	}
}
