package eval_test

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/builtin"
	"github.com/discocat-go/discocat/eval"
)

// A composer of your own is ranked beside the built-in ones, on ratings of your own.
func ExampleScore() {
	m, err := discocat.Define(discocat.Definition{
		Words:   map[string]discocat.Vector{"dog": {4, 1}, "hound": {5, 1}, "man": {1, 4}, "boy": {1, 3}, "bite": {2, 2}},
		Triples: [][3]string{{"dog", "bite", "man"}},
	})
	if err != nil {
		log.Fatal(err)
	}
	d := eval.Pairs("bites", []eval.Pair{
		{A: "dog bite man", B: "hound bite boy", Rating: 7},
		{A: "dog bite man", B: "dog bite hound", Rating: 4},
		{A: "dog bite man", B: "man bite dog", Rating: 2},
	})
	mine := discocat.NewComposer("mine", func(s discocat.Vector, _ discocat.Verb, o discocat.Vector) discocat.Vector {
		return s.Mul(s).Mul(o)
	})
	table, err := eval.Scorer{Resamples: -1}.Score(m, d, mine, discocat.Add)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(table)
	// Output:
	// bites: 3 items
	// composer  ρ, item means  covered
	// mine              1.000        3
	// add              -0.500        3
}

func ExampleRead() {
	d, err := eval.Read(strings.NewReader("Rater;Phrase 1;Phrase 2;Score\nx;old ship;ancient boat;6,5\ny;old ship;ancient boat;5\nx;old ship;new idea;1\n"), "ships")
	if err != nil {
		log.Fatal(err)
	}
	for _, item := range d.Items {
		fmt.Println(item.A.Text, "~", item.B.Text, item.Mean())
	}
	// Output:
	// old ship ~ ancient boat 5.75
	// old ship ~ new idea 1
}

// The separable verb Σ s ⊗ Σ o, saved as a model that the command line opens too.
func Example_ownTensors() {
	separable := func(_ string, seen discocat.Terms) (discocat.WordTensor, error) {
		return discocat.Outer(seen.Sum(0), seen.Sum(1)), nil
	}
	paper, path := must(builtin.Paper()), filepath.Join(must(os.MkdirTemp("", "")), "separable.model")
	defer os.RemoveAll(filepath.Dir(path))
	if err := must(paper.WithTensors(context.Background(), corpus.Transitive, separable)).Save(path); err != nil {
		panic(err)
	}
	for _, m := range []*discocat.Model{paper, must(discocat.Open(path))} {
		fmt.Printf("%.2f ", must(eval.Score(m, must(eval.Load("relpron-dev")), discocat.CopyObject))[0].Score)
	}
	// Output: 0.20 0.17
}

// An example cannot skip itself for lack of data.
func TestMain(m *testing.M) {
	flag.Parse()
	if _, err := eval.Load("relpron-dev"); err != nil && os.Getenv("DISCOCAT_REQUIRE_DATA") == "" {
		_ = flag.Set("test.skip", "Example_ownTensors") // the flag exists
	}
	m.Run()
}
