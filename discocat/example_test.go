package discocat_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/corpus/english"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/builtin"
	"github.com/discocat-go/discocat/discocat/grammar"
)

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func twoDimensions() *discocat.Model {
	return must(discocat.Define(discocat.Definition{
		Basis:   []string{"paper", "place"},
		Words:   map[string]discocat.Vector{"table": {3, 0}, "map": {2, 2}, "result": {1, 0}, "location": {0, 2}},
		Triples: [][3]string{{"table", "show", "result"}, {"map", "show", "location"}},
	}))
}

func ExampleDefine() {
	m := must(discocat.Define(discocat.Definition{
		Basis:   []string{"paper", "place"},
		Words:   map[string]discocat.Vector{"table": {3, 0}, "map": {2, 2}, "result": {1, 0}, "location": {0, 2}},
		Triples: [][3]string{{"table", "show", "result"}, {"map", "show", "location"}},
	}))
	fmt.Println(mat.Formatted(must(m.Verb("show"))))
	fmt.Println(must(m.ComposeWith(discocat.CopySubject, "map show location")).Vector())
	// Output:
	// ⎡3  4⎤
	// ⎣0  4⎦
	// [16 16]
}

func ExampleBuild() {
	ctx, text := context.Background(), "The dog chased the cat. A wolf chased the rabbit. The cat ate a fish."
	counts := must(corpus.Count(ctx, []string{"-"}, corpus.Options{Stdin: strings.NewReader(text), Parser: english.Default()}))
	defer counts.Close()
	m := must(discocat.Build(ctx, counts, discocat.Paper()))
	fmt.Println(must(m.Arguments(corpus.Transitive, "chased")))
	// Output: [{[dog cat] 1} {[wolf rabbit] 1}]
}

func ExampleEmbedObject() {
	m := twoDimensions()
	cube := must(discocat.EmbedObject(must(m.Verb("show"))))
	fmt.Println(must(cube.Tensor()))
	fmt.Println(must(cube.Contract(must(m.Vector("map")), must(m.Vector("location")))))
	// Output:
	// [[[3 0] [0 4]] [[0 0] [0 4]]]
	// [0 32]
}

func ExampleNewComposer() {
	m := twoDimensions()
	expected := discocat.NewComposer("expected", func(s discocat.Vector, v discocat.Verb, o discocat.Vector) discocat.Vector {
		return v.Apply(o).Add(v.ApplyT(s))
	})
	meaning := must(m.ComposeWith(expected, "table show result"))
	fmt.Println(meaning.Vector(), must(m.Neighbours(meaning, 1))[0].Word)
	// Output: [12 12] map
}

// An adjective that adds its own vector to the closed form.
func ExampleWithRules() {
	adjective := func(s *discocat.Step) (discocat.Value, error) {
		return s.Sum().Mul(s.Args[0]).Unit().Add(s.Vector().Unit()), nil
	}
	mine := must(discocat.WithRules("mine", discocat.CopyObject, discocat.Rules{grammar.Adjective: adjective}))
	m := must(builtin.Paper())
	for _, c := range []discocat.Composer{discocat.CopyObject, mine} {
		a, b := must(m.ComposeWith(c, "sailors love old ships")), must(m.ComposeWith(c, "sailors love new ships"))
		fmt.Printf("%s %.2f\n", c.Name(), must(discocat.Similarity(a, b)))
	}
	// Output:
	// copy-object 0.91
	// mine 0.61
}

// Copy-object again, from the terms and the rule. The verb is rare, so it borrows terms from others.
func ExampleModel_WithTensors() {
	ctx, text := context.Background(), "Dogs chase cats. Dogs chase rats. Cats chase rats. Men bribe dogs."
	counts := must(corpus.Count(ctx, []string{"-"}, corpus.Options{Stdin: strings.NewReader(text), Parser: english.Default()}))
	m := must(discocat.Build(ctx, counts, discocat.Settings{Basis: 10, Window: 2, BackOff: 3}))
	own := must(m.WithTensors(ctx, corpus.Transitive, func(_ string, seen discocat.Terms) (discocat.WordTensor, error) {
		return seen, nil // Σ w · s ⊗ o
	}))
	mine := must(discocat.WithRules("mine", discocat.Add, discocat.Rules{
		grammar.Transitive: func(s *discocat.Step) (discocat.Value, error) { return s.Args[1].Mul(s.ApplyT(s.Args[0])), nil },
	}))
	a, b := must(own.ComposeWith(mine, "cats bribe rats")), must(m.ComposeWith(discocat.CopyObject, "cats bribe rats"))
	fmt.Printf("%.4f\n", must(discocat.Similarity(a, b)))
	// Output: 1.0000
}

func ExampleMeaning_Diagram() {
	m := twoDimensions()
	meaning := must(m.ComposeWith(discocat.FrobeniusAdd, "map show location"))
	diagram := must(meaning.Diagram())
	fmt.Println(meaning.Vector(), must(discocat.Contract(diagram, must(m.Tensors(diagram)))))
	// Output: [16 48] [16 48]
}

func ExampleSigma() {
	diagonal := must(discocat.Sigma(discocat.Vector{2, 3}.Tensor(), 0))
	fmt.Println(diagonal, must(discocat.Mu(diagonal, 0)), must(discocat.Epsilon(diagonal, 0)))
	// Output: [[2 0] [0 3]] [2 3] 5
}

func ExampleNewMatrix() {
	verb := must(discocat.NewMatrix(mat.NewDense(2, 2, []float64{1, 2, 3, 4})))
	fmt.Println(verb.Apply(discocat.Vector{1, 0}), verb.ApplyT(discocat.Vector{1, 0}))
	// Output: [1 3] [1 2]
}
