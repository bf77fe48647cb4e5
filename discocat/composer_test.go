package discocat

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
)

func TestSlidesMatrixOfShow(t *testing.T) {
	want := mat.NewDense(4, 4, []float64{ // with the three cells that the slide misprints put right
		79.24, 47.41, 119.96, 27.72,
		232.66, 80.75, 396.14, 113.4,
		31.86, 39.42, 32.94, 0,
		0, 0, 0, 0,
	})
	if got := ok(slides().Verb("show")); !mat.EqualApprox(got, want, 1e-4) {
		t.Errorf("got\n%v", mat.Formatted(got))
	}
}

// animals returns a random model in which dogs, men and cats bite each other, and the
// verb's matrix by equation 5.
func animals(r *rand.Rand, d int) (*Model, map[string]Vector, *Tensor) {
	nouns := []string{"dog", "man", "cat"}
	words := map[string]Vector{}
	for _, word := range append(nouns, "bite") {
		words[word] = positiveVector(r, d)
	}
	triples, verb := [][3]string{{"dog", "bite", "man"}}, ok(zeroTensor(d, d))
	for range r.IntN(6) {
		triples = append(triples, [3]string{nouns[r.IntN(3)], "bite", nouns[r.IntN(3)]})
	}
	for _, triple := range triples {
		for i, cell := range ok(Product(words[triple[0]].Tensor(), words[triple[2]].Tensor())).cells {
			verb.cells[i] += cell
		}
	}
	return ok(Define(Definition{Words: words, Triples: triples})), words, verb
}

func TestComposersEqualTheirDefinitions(t *testing.T) {
	laws(t, func(t *rapid.T, r *rand.Rand, d int) {
		m, words, verb := animals(r, d)
		s, v, o := words["dog"], words["bite"], words["cat"]
		contract := func(wire int) Vector { // equation 6 on the explicit tensor in N³
			all := ok(Product(s.Tensor(), ok(Sigma(verb, wire)), o.Tensor()))
			return ok(Epsilon(ok(Epsilon(all, 3)), 0)).Vector()
		}
		outer := func(a, b Vector) *Tensor { return ok(Product(a.Tensor(), b.Tensor())) }
		masked := func(mask *Tensor) *Tensor { // μ on both wires of s ⊗ mask ⊗ o
			return ok(Mu(ok(Mu(ok(Product(s.Tensor(), mask, o.Tensor())), 2)), 0))
		}
		mix := func(a, b Vector) Vector { return a.Unit().Add(b.Unit()).Add(a.Unit().Mul(b.Unit())) }
		subject, object := contract(0), contract(1)
		for name, want := range map[string]*Tensor{
			"verb": v.Tensor(), "add": s.Add(v).Add(o).Tensor(), "multiply": s.Mul(v).Mul(o).Tensor(),
			"mixture":    mix(mix(s, v), o).Tensor(),
			"relational": masked(verb), "kronecker": masked(outer(v, v)),
			"copy-subject": subject.Tensor(), "copy-object": object.Tensor(),
			"frobenius-add": subject.Add(object).Tensor(), "frobenius-multiply": subject.Mul(object).Tensor(),
			"frobenius-outer": outer(subject, object),
		} {
			c := ok(ComposerByName(name))
			got := ok(m.Evaluate(c, grammar.Triple("dog", "bite", "cat")))
			sameTensor(t, name, ok(got.Tensor()), want)

			other := ok(m.Evaluate(c, grammar.Triple("man", "bite", "dog")))
			if fast, plain := ok(Similarity(got, other)), cosineOf(want.Vector(), ok(other.Tensor()).Vector()); !near(fast, plain, 1e-5) {
				t.Fatalf("%s: similarity %g, but the cells give %g", name, fast, plain)
			}
		}
	})
}

func TestEmbeddingIsSigmaOfTheMatrix(t *testing.T) {
	laws(t, func(t *rapid.T, r *rand.Rand, d int) {
		m, words, verb := animals(r, d)
		for wire, c := range []Composer{CopySubject, CopyObject} {
			cube, want := ok(embed(ok(m.Verb("bite")), wire == 0)), ok(Sigma(verb, wire))
			sameTensor(t, "cells", ok(cube.Tensor()), want)
			i, j, k := r.IntN(d), r.IntN(d), r.IntN(d)
			for _, got := range []float64{cube.At(i, j, k), ok(cube.Slice(0, i)).At(j, k), ok(cube.Slice(1, j)).At(i, k), ok(cube.Slice(2, k)).At(i, j)} {
				if !near(got, want.At(i, j, k), 1e-4) {
					t.Fatalf("T[%d,%d,%d] = %g, want %g", i, j, k, got, want.At(i, j, k))
				}
			}
			closed := ok(m.Evaluate(c, grammar.Triple("man", "bite", "cat")))
			sameTensor(t, "equation 6", ok(cube.Contract(words["man"], words["cat"])).Tensor(), closed.Vector().Tensor())
		}
	})
}

func TestOnlyCategoricalComposersSeeWordOrder(t *testing.T) {
	m, _, _ := animals(rand.New(rand.NewPCG(1, 0)), 20)
	for _, c := range []Composer{Add, Multiply, Relational, Kronecker, CopySubject, CopyObject, FrobeniusOuter} {
		a, b := ok(m.ComposeWith(c, "dog bite man")), ok(m.ComposeWith(c, "man bite dog"))
		if same := ok(Similarity(a, b)) > 1-1e-6; same != (c == Add || c == Multiply) {
			t.Errorf("%s: similarity %g", c.Name(), ok(Similarity(a, b)))
		}
	}
}

func TestBatchEqualsSingleCalls(t *testing.T) {
	m := ok(Build(t.Context(), toyCorpus(t, 20000, 400), Paper()))
	r := rand.New(rand.NewPCG(2, 0))
	phrases := []grammar.Phrase{grammar.Triple("sa0", "va0", "nothing"), grammar.Triple("sa0", "sa1", "oa0"), nil}
	for range 300 {
		noun := func(class byte) string { return toyWord(class, 0, r.IntN(60)) }
		clause := grammar.Triple(noun('s'), toyWord('v', 0, r.IntN(2)), noun('o'))
		if r.IntN(4) == 0 {
			relative := grammar.Triple(noun('s'), "va2", noun('o'))
			relative.Copied = grammar.Subject
			clause.Subject = relative
		}
		phrases = append(phrases, clause)
	}
	for _, c := range []Composer{Add, CopySubject, CopyObject, FrobeniusAdd} {
		meanings, errs := m.EvaluateAll(c, phrases)
		for i, p := range phrases {
			want, err := m.Evaluate(c, p)
			if (err == nil) != (errs[i] == nil) || err != nil && i >= 3 && !errors.Is(err, ErrZeroVector) {
				t.Fatalf("%v: errors %v and %v", p, errs[i], err)
			}
			if err == nil {
				sameTensor(t, c.Name(), ok(meanings[i].Tensor()), ok(want.Tensor()))
			}
		}
	}
	cube := ok(EmbedObject(ok(m.Verb("va0"))))
	sameTensor(t, "sparse closed form", ok(m.Evaluate(CopyObject, grammar.Triple("sa9", "va0", "oa30"))).Vector().Tensor(),
		ok(cube.Contract(ok(m.Vector("sa9")), ok(m.Vector("oa30")))).Tensor())
}

func TestLongPhrasesNeitherOverflowNorUnderflow(t *testing.T) {
	for _, scale := range []float32{1e-9, 1e9} {
		m := ok(Define(Definition{
			Words:     map[string]Vector{"ship": {scale, scale}, "port": {scale, 1.001 * scale}},
			Relations: map[corpus.Relation][][]string{corpus.Adjective: {{"old", "port"}}},
		}))
		var p grammar.Phrase = grammar.NewWord("ship")
		for range 1000 {
			p = grammar.Modified{Modifier: grammar.NewWord("old"), Head: p}
		}
		meaning := ok(m.Evaluate(CopyObject, p))
		v := meaning.Vector()
		size := math.Log2(float64(v[0])) + float64(meaning.Exponent())
		if !near(float64(v[1]/v[0]), math.Pow(1.001, 1000), 1e-3) || !near(size, 1001*math.Log2(float64(scale)), 1e-3) {
			t.Errorf("scale %g: %v × 2^%d", scale, v, meaning.Exponent())
		}
	}
}

func TestUsersComposer(t *testing.T) {
	m, triple := slides(), grammar.Triple("map", "show", "result")
	mine := NewComposer("mine", func(s Vector, v Verb, o Vector) Vector { return s.Mul(v.Apply(o)) })
	sameTensor(t, "mine", ok(ok(m.Evaluate(mine, triple)).Tensor()), ok(ok(m.Evaluate(CopySubject, triple)).Tensor()))

	for want, rule := range map[string]func(s Vector, v Verb, o Vector) Vector{
		"no context vector":  func(_ Vector, v Verb, _ Vector) Vector { return v.Vector() },
		"2 dimensions where": func(s Vector, _ Verb, o Vector) Vector { return s.Add(o[:2]) },
		"1 dimensions where": func(s Vector, _ Verb, _ Vector) Vector { return s[:1] },
		"not finite":         func(s Vector, _ Verb, _ Vector) Vector { return s.Scale(math.NaN()) },
	} {
		if _, err := m.Evaluate(NewComposer("bad", rule), triple); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}

	vandal := NewComposer("vandal", func(s Vector, _ Verb, o Vector) Vector { clear(s); return o })
	if ok(m.Evaluate(vandal, triple)); !slices.Equal(ok(m.Vector("map")), Vector{5.6, 7.4, 5.4, 0}) {
		t.Error("a composer changed the model")
	}
}

func TestErrorsNameTheWordAndSuggestOthers(t *testing.T) {
	m := ok(Build(t.Context(), countSentences(t, "dog chase cat now", "cat purr", "bird eat seed"), Paper()))
	for want, p := range map[string]grammar.Phrase{
		`unknown word "dgo"; did you mean dog`:                                   grammar.Triple("dgo", "chase", "cat"),
		`"purr" was never seen with a subject and an object; did you mean chase`: grammar.Triple("dog", "purr", "cat"),
		"zero vector": grammar.Triple("dog", "eat", "cat"),
	} {
		if _, err := m.Evaluate(CopyObject, p); !NotCovered(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q in it", p, err, want)
		}
	}
	sentence := ok(m.ComposeWith(Relational, "dog chase cat"))
	for _, other := range []Meaning{ok(m.Compose("dog")), InN2(nil, Vector{1}, Vector{1})} {
		if _, err := Similarity(sentence, other); !errors.Is(err, ErrDifferentSpaces) {
			t.Errorf("got %v", err)
		}
	}
	if _, err := m.Neighbours(sentence, 3); !errors.Is(err, ErrDifferentSpaces) {
		t.Errorf("got %v", err)
	}
}

func TestLearnedMatricesFollowTheClosedForms(t *testing.T) {
	m := ok(Build(t.Context(), toyCorpus(t, 2000, 20), methods()["learned"]))
	verb, s, o := ok(m.Verb("va0")), ok(m.Vector("sa1")), ok(m.Vector("oa2"))
	subject, object := ok(ok(EmbedSubject(verb)).Contract(s, o)), ok(ok(EmbedObject(verb)).Contract(s, o))
	triple, noun := grammar.Triple("sa1", "va0", "oa2"), InN(ok(m.Vector("xa0")))
	for c, want := range map[Composer]Vector{CopySubject: subject, CopyObject: object, FrobeniusAdd: subject.Add(object)} {
		batch, _ := m.EvaluateAll(c, []grammar.Phrase{triple, triple})
		for _, got := range append(batch, ok(m.Evaluate(c, triple))) {
			sameTensor(t, c.Name(), got.Vector().Tensor(), want.Tensor())
			if a, b := ok(Similarity(got, noun)), cosineOf(want, noun.Vector()); !near(a, b, 1e-5) {
				t.Errorf("%s: similarity %g, want %g", c.Name(), a, b)
			}
		}
	}
	sameTensor(t, "frobenius-outer", ok(ok(m.Evaluate(FrobeniusOuter, triple)).Tensor()), ok(Product(subject.Tensor(), object.Tensor())))
}

func TestSurprisalEqualsItsFormula(t *testing.T) {
	laws(t, func(t *rapid.T, r *rand.Rand, d int) {
		m, words, _ := animals(r, d+4)
		verb, s, v, o := ok(m.Verb("bite")), words["dog"].Unit(), words["bite"].Unit(), words["cat"].Unit()
		expected := 3*cosineOf(o, verb.ApplyT(s)) + 3*cosineOf(s, verb.Apply(o)) // the model has no verb phrases
		g, difference := 1.2-1/(1+math.Exp(-expected)), s.Add(o.Scale(-1)).Scale(1.2)
		cut := len(s) - shift(&Step{Model: m}, 0)
		want := s.Add(o).Add(slices.Concat(difference[cut:], difference[:cut])).Add(v.Scale(0.9).Add(s.Mul(verb.Apply(o)).Unit()).Scale(g))
		sameTensor(t, "surprisal", ok(ok(m.Evaluate(Surprisal, grammar.Triple("dog", "bite", "cat"))).Tensor()), want.Tensor())
	})
}

func TestBlendsLaws(t *testing.T) {
	laws(t, func(t *rapid.T, r *rand.Rand, d int) {
		m, _, _ := animals(r, 4*d+12)
		of := func(c Composer, text string) Vector { return ok(m.ComposeWith(c, text)).Vector() }
		sameTensor(t, "a bag has no order", of(Bag, "dog bite man").Tensor(), of(Bag, "man bite dog").Tensor())
		if cosine := cosineOf(of(Blend, "dog bite man"), of(Blend, "man bite dog")); cosine > 0.9999 {
			t.Errorf("swapping the arguments leaves the cosine %g", cosine)
		}
		sameTensor(t, "the order terms cancel", of(Blend, "dog and cat").Add(of(Blend, "cat and dog")).Tensor(), of(Bag, "dog and cat").Scale(2).Tensor())

		clause := grammar.Triple("dog", "bite", "cat")
		want, negated := ok(m.Evaluate(Blend, clause)).Vector(), grammar.Modified{Kind: grammar.Negation, Modifier: grammar.Word{Lemma: "not", Class: grammar.Function}, Head: clause}
		for i := 3; i < len(want); i += 4 {
			want[i] = -want[i]
		}
		sameTensor(t, "negation", ok(m.Evaluate(Blend, negated)).Vector().Tensor(), want.Tensor())
	})
}

func TestABareTripleNeedsItsVerb(t *testing.T) {
	m, _, _ := animals(rand.New(rand.NewPCG(1, 1)), 4)
	if _, err := m.ComposeWith(CopyObject, "dog man/v cat"); !errors.As(err, new(*UnseenError)) {
		t.Errorf("got %v", err)
	}
}
