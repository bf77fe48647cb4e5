package eval_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/eval"
	"github.com/discocat-go/discocat/internal/kernel"
)

func TestTheRatingsComeFromTheRightColumn(t *testing.T) {
	for file, want := range map[string]string{
		"a,b,rater1,rater2,score\npot,pan,211,212,5\npot,owl,213,211,1\n":               "column score.: <pot> <pan> 5; <pot> <owl> 1",
		"a,b,judge1,score1,judge2,score2\npot,pan,7,5,8,6\npot,owl,9,1,7,2\n":           "columns score1, score2.: <pot> <pan> 5 6; <pot> <owl> 1 2",
		"word1\tword2\tr1\tr2\tr3\nboil\tstew\t6\t5\t4\nboil\tsee\t0\t1\t0\n":           "columns r1, r2, r3.: boil stew 6 5 4; boil see 0 1 0",
		"a,b,likeness\npot,pan,5\npot,owl,1\n":                                          "column likeness.: <pot> <pan> 5; <pot> <owl> 1",
		"left,right,2\npot,pan,5\n":                                                     "column 3.: <left> <right> 2; <pot> <pan> 5",
		"item,a,b,rating\n1,pot,owl,1\n2,pot,urn,2\n3,pot,pan,3\n":                      "column rating.: <pot> <owl> 1; <pot> <urn> 2; <pot> <pan> 3",
		"First, second\n\npot,pan,5\npot,owl,1\n":                                       "column 3.: <pot> <pan> 5; <pot> <owl> 1",
		`{"a": "pot", "b": "pan", "score": 5}` + "\n" + `{"a":"x","b":"y","score":0.5}`: "column score.: <pot> <pan> 5; <x> <y> 0.5",
	} {
		note, items, _ := strings.Cut(want, ": ")
		if d, err := read(file); err != nil {
			t.Errorf("%q: %v", file, err)
		} else if got, table := describe(d), score(file, discocat.Add).String(); got != items || !strings.Contains(table, note) {
			t.Errorf("%q: read as %s\n%s", file, got, table)
		}
	}
	for file, want := range map[string]string{
		"entry,a,b\n4,pot,pan\n2,pot,owl\n":                            "no column of ratings",
		"a,b,row\npot,pan,4\npot,owl,2\n":                              "no column of ratings",
		"a,b,annotator\npot,pan,4\npot,owl,2\n":                        "no column of ratings",
		"a,b,likeness,ease\npot,pan,4,1\npot,owl,2,5\n":                "no column of ratings",
		"a,b,entry\npot,pan,7\npot,owl,8\nurn,owl,9\n":                 `"entry" looks like row numbers or IDs`,
		"Satz 1,Satz 2,Zeile\npot,pan,1\npot,owl,2\nurn,owl,3\n":       `"Zeile" looks like row numbers or IDs`,
		"Satz 1,Satz 2,Worker ID\npot,pan,4\npot,owl,2\n":              `"Worker ID" looks like row numbers or IDs`,
		"a,b,rater1,rater2\npot,pan,211,212\npot,owl,213,211\n":        `"rater1" looks like row numbers or IDs`,
		"sentence1,sentence2,label\nowl,bird,yes\nbird,owl,no\nx,y,no": `need the header "premise,hypothesis,label"`,
	} {
		_, err := read(file)
		wantError(t, err, want)
	}
}

func TestARepeatedPairIsOneItemInEveryLayout(t *testing.T) {
	for _, layout := range [][2]string{
		{"phrase1,phrase2,rating\n", "%[2]s,%[3]s,%[4]d\n"},
		{"word1,word2,rating\n", "%[2]s,%[3]s,%[4]d\n"},
		{"pair_ID,sentence_A,sentence_B,score\n", "%d,%s,%s,%d\n"},
		{"", "%[2]s,%[3]s,%[4]d\n"},
		{"", "%[2]s-n %[3]s-n %[4]d\n"},
		{"", "%[2]s\t%[3]s\tV\t%[4]d\n"},
		{"", "main\twire\t2015\t%d\t%[4]d\t%[2]s\t%[3]s\n"},
	} {
		header, row := layout[0], layout[1]
		d := must(read(header + fmt.Sprintf(row, 1, "pot", "pan", 5) + fmt.Sprintf(row, 2, "pot", "owl", 1) + fmt.Sprintf(row, 3, "Pot", "pan", 4)))
		if len(d.Items) != 2 || d.Items[0].Mean() != 4.5 {
			t.Errorf("%q: read as %s", layout, describe(d))
		}
	}
}

func TestUnknownWordsAreCountedAndNamed(t *testing.T) {
	// The cosines are 1, since both unknown words are skipped; 0.8, 0.6 and 0; and none.
	const file = "a,b,rating\nthe blorfy pot/n,the snurgy pot/n,1\npot,pan,4\npot,urn,3\npot,owl,2\nwuzzle,the snurgy and the snurgy,5\n"
	table := score(file, discocat.Add)
	r := table[0]
	if r.Covered != 4 || r.WithUnknown != 2 || !slices.Equal(r.UnknownWords, []string{"snurgy", "blorfy", "wuzzle"}) {
		t.Fatalf("got\n%v", table)
	}
	near(t, "ρ on the covered items", *r.ScoreCovered, -0.2)
	near(t, "ρ on the items with no unknown word", *r.ScoreKnown, 1)
	for _, want := range []string{"covered  ρ, covered  with unknown  ρ, known", "Unknown to the model: snurgy, blorfy, wuzzle."} {
		if !strings.Contains(table.String(), want) {
			t.Errorf("want %q in\n%v", want, table)
		}
	}
	var items strings.Builder
	if err := table.WriteItems(&items); err != nil {
		t.Fatal(err)
	}
	if rows := readTSV(items.String()); rows[0]["unknown"] != "blorfy snurgy" || rows[1]["unknown"] != "" || rows[4]["unknown"] != "snurgy wuzzle" {
		t.Errorf("the items are %q", rows)
	}

	// They are counted even if the composer gives them a meaning.
	anything := discocat.ComposerFunc("anything", func(*discocat.Model, grammar.Phrase) (discocat.Meaning, error) {
		return discocat.InN(discocat.Vector{1, 0, 0}), nil
	})
	if r := score("word1,word2,rating\npot,wuzzle,1\npot,pans,2\n", anything)[0]; r.WithUnknown != 1 || r.UnknownWords[0] != "wuzzle" {
		t.Errorf("got %+v", r)
	}
}

func TestIgnoredWordsTakeOneLine(t *testing.T) {
	text := score("a,b,rating\npot,pan,2\nurn,cook/n does not fire/v,1\n", discocat.Add, discocat.Multiply, discocat.VerbOnly).String()
	if strings.Count(text, "ignored") != 1 || !strings.Contains(text, "ignored: 1.") {
		t.Errorf("got\n%s", text)
	}
	table := eval.Table{
		{Model: "a", Composer: "x", Ignoring: 3}, {Model: "a", Composer: "y", Ignoring: 3},
		{Model: "b", Composer: "x", Ignoring: 3}, {Model: "b", Composer: "y", Ignoring: 2}, {Model: "b", Composer: "z"},
	}
	if !strings.Contains(table.String(), "ignored: 3 by a, b: x; 2 by b: y.") {
		t.Errorf("got\n%v", table)
	}
}

func TestRankingEqualsOneCosineAtATime(t *testing.T) {
	const terms, dim = 211, 37
	random, words := rand.New(rand.NewPCG(1, 2)), map[string]discocat.Vector{}
	d := &eval.Dataset{Name: "many", Task: eval.Definition}
	for i := range terms {
		term, gloss := make(discocat.Vector, dim), make(discocat.Vector, dim)
		for j := range term {
			term[j] = float32(random.NormFloat64())
			gloss[j] = term[j] + 3*float32(random.NormFloat64())
		}
		if i%7 == 0 && i > 0 { // ties, all over the product's tiles
			term = words["term0"]
		}
		a, b := fmt.Sprint("term", i), fmt.Sprint("gloss", i)
		words[a], words[b] = term, gloss
		d.Items = append(d.Items, eval.Item{A: eval.NewPhrase(grammar.NewWord(a)), B: eval.NewPhrase(grammar.NewWord(b))})
	}
	var want float64
	for _, item := range d.Items {
		cosine := func(term string) float64 { return words[term].Unit().Dot(words[item.B.Text]) }
		above := slices.DeleteFunc(slices.Clone(d.Items), func(other eval.Item) bool { return cosine(other.A.Text) < cosine(item.A.Text) })
		want += 1 / float64(len(above)) / terms
	}
	m := must(discocat.Define(discocat.Definition{Words: words}))
	for _, implementation := range kernel.Implementations() {
		restore := kernel.Use(implementation)
		near(t, "MRR by "+implementation.Name, must(eval.Scorer{Resamples: -1}.Score(m, d, eval.HeadWord))[1].Score, want)
		restore()
	}
}

func TestScoringStopsWithItsContext(t *testing.T) {
	const items = 5000
	ctx, cancel := context.WithCancel(t.Context())
	var calls atomic.Int64
	interrupting := discocat.ComposerFunc("interrupting", func(*discocat.Model, grammar.Phrase) (discocat.Meaning, error) {
		cancel()
		calls.Add(1)
		return discocat.InN(discocat.Vector{1, 0, 0}), nil
	})
	var pairs []eval.Pair
	for i := range items {
		pairs = append(pairs, eval.Pair{A: "pot", B: fmt.Sprint("the pan of ", i), Rating: float64(i)})
	}
	scorer, d := eval.Scorer{Context: ctx, Resamples: eval.MaxResamples}, eval.Pairs("many", pairs)
	if _, err := scorer.Score(kitchen(), d, interrupting); !errors.Is(err, context.Canceled) || calls.Load() > items/2 {
		t.Errorf("got %v after %d phrases", err, calls.Load())
	}
	if _, err := scorer.Correlate(d, eval.System{Name: "flat", Scores: make([]float64, items)}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestNilIsAnError(t *testing.T) {
	d, counts, variants := must(read(landmarks)), countTriples(t, "triples.tsv"), []eval.Variant{{Name: "paper", Settings: discocat.Paper()}}
	errOf := func(_ eval.Table, err error) error { return err }
	wantError(t, errOf(eval.Score(kitchen(), nil)), "the dataset is nil")
	wantError(t, errOf(eval.Score(kitchen(), nil, discocat.Add)), "the dataset is nil")
	wantError(t, errOf(eval.Score(kitchen(), d, discocat.Add, nil)), "composer 2 is nil")
	wantError(t, errOf(eval.Score(nil, d)), "the model is nil")
	wantError(t, errOf(eval.Scorer{}.Correlate(nil)), "the dataset is nil")
	wantError(t, errOf(eval.Sweep(t.Context(), nil, variants, []*eval.Dataset{d})), "the counts are nil")
	wantError(t, errOf(eval.Sweep(t.Context(), counts, variants, []*eval.Dataset{d, nil})), "the dataset is nil")
	wantError(t, errOf(eval.Sweep(t.Context(), counts, variants, []*eval.Dataset{d}, nil)), "composer 1 is nil")
}
