package train_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/tape"
	"github.com/discocat-go/discocat/discocat/train"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var hunters, prey = []string{"dog", "wolf", "fox", "lion", "bear"}, []string{"cat", "hare", "deer", "mouse", "sheep"}

// forest has random vectors, and verbs that were seen in both directions.
func forest() *discocat.Model {
	random, d := rand.New(rand.NewPCG(1, 2)), discocat.Definition{Words: map[string]discocat.Vector{}}
	for _, word := range slices.Concat(hunters, prey, []string{"chase", "bite"}) {
		v := make(discocat.Vector, 32)
		for i := range v {
			v[i] = float32(random.NormFloat64())
		}
		d.Words[word] = v.Unit()
	}
	for i, hunter := range hunters {
		d.Triples = append(d.Triples, [3]string{hunter, "chase", prey[i]}, [3]string{prey[i], "bite", hunter})
	}
	return must(discocat.Define(d))
}

// hunts is a task that only word order decides: each sentence has a twin with the other label.
func hunts() train.Task {
	var texts, labels []string
	for _, hunter := range hunters {
		for _, hunted := range prey {
			for _, verb := range []string{"chase", "bite"} {
				texts = append(texts, hunter+" "+verb+" "+hunted, hunted+" "+verb+" "+hunter)
				labels = append(labels, "usual", "odd")
			}
		}
	}
	return must(train.Labelled("hunts", texts, labels))
}

func accuracy(m *discocat.Model, composer discocat.Composer, task train.Task) float64 {
	c, right := must(train.NewClassifier(m, composer)), 0
	for _, e := range task.Examples {
		if must(c.Classify(e.Texts[0].Text)).Label == e.Label {
			right++
		}
	}
	return float64(right) / float64(len(task.Examples))
}

func fileOf(m *discocat.Model) []byte {
	var file bytes.Buffer
	must(m.WriteTo(&file))
	return file.Bytes()
}

func blend(epochs int) train.Options {
	return train.Options{Composer: discocat.Blend, Schedule: train.Schedule{Epochs: epochs}}
}

func Example() {
	task, _ := train.Labelled("hunts",
		[]string{"dog chase cat", "wolf chase hare", "cat chase dog", "hare chase wolf"},
		[]string{"usual", "usual", "odd", "odd"})
	trained, _ := train.Fit(context.Background(), forest(), train.Options{Composer: discocat.Blend}, task)
	classifier, _ := train.NewClassifier(trained, nil)
	for _, text := range []string{"dog chase hare", "hare chase dog"} {
		p, _ := classifier.Classify(text)
		fmt.Println(text+":", p.Label)
	}
	// Output:
	// dog chase hare: usual
	// hare chase dog: odd
}

func TestGrammarLearnsWhatABagCannot(t *testing.T) {
	for composer, want := range map[discocat.Composer]float64{discocat.Blend: 1, discocat.CopyObject: 1, discocat.Bag: 0.5} {
		o := train.Options{Composer: composer, Parts: train.Words | train.Tensors, Schedule: train.Schedule{Epochs: 40}}
		if got := accuracy(must(train.Fit(t.Context(), forest(), o, hunts())), nil, hunts()); math.Abs(got-want) > 0.05 {
			t.Errorf("%s: accuracy %g, want %g", composer.Name(), got, want)
		}
	}
}

func TestOnlyTheChosenPartsChange(t *testing.T) {
	base := forest()
	for _, parts := range []train.Parts{train.Words, train.Tensors, train.Shared, train.Space} {
		o := blend(2)
		o.Parts = parts
		m := must(train.Fit(t.Context(), base, o, hunts()))
		same := func(of func(*discocat.Model) discocat.Vector) bool { return slices.Equal(of(m), of(base)) }
		word := same(func(m *discocat.Model) discocat.Vector { return must(m.Vector("dog")) })
		verb := same(func(m *discocat.Model) discocat.Vector { return must(m.Verb("chase")).Apply(must(base.Vector("cat"))) })
		sentence := same(func(m *discocat.Model) discocat.Vector {
			return must(m.ComposeWith(discocat.Blend, "dog chase cat")).Vector()
		})
		// A summed matrix follows its words only when the whole space moves.
		if word != (parts&(train.Words|train.Space) == 0) || parts != train.Space && verb != (parts != train.Tensors) || sentence {
			t.Errorf("%v: unchanged are the word %t, the verb %t, the sentence %t", parts, word, verb, sentence)
		}
	}
}

func TestTheSeedAloneDecidesTheBits(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	run := func(cores int, seed uint64) []byte {
		runtime.GOMAXPROCS(cores)
		o := train.Options{Composer: discocat.Blend, Parts: train.Space | train.Tensors | train.Shared, Schedule: train.Schedule{Seed: seed}}
		return fileOf(must(train.Fit(t.Context(), forest(), o, hunts())))
	}
	if one := run(1, 5); !bytes.Equal(one, run(7, 5)) || bytes.Equal(one, run(1, 6)) {
		t.Error("the cores changed the model, or the seed did not")
	}
}

func TestATrainedFileStandsAlone(t *testing.T) {
	task := hunts()
	task.Examples = append(task.Examples, train.Example{Texts: []train.Text{{Text: "?!"}}, Label: "odd"})
	m := must(discocat.FromBytes("copy", fileOf(must(train.Fit(t.Context(), forest(), blend(20), task)))))
	run := m.Info().LastTraining()
	if run.Unreadable != 1 || run.Examples != 100 || run.Data[0].Name != "hunts" || len(run.Curve) != 20 || run.Curve[19].Loss >= run.Curve[0].Loss {
		t.Errorf("%+v", run)
	}
	if accuracy(m, nil, hunts()) != 1 || !m.TrainedOn(task.Examples[3].Hash()) || m.TrainedOn(task.Examples[100].Hash()) {
		t.Error("the copy has lost its classifier or its record")
	}
}

func TestTrainingStopsAtTheBestEpoch(t *testing.T) {
	contrary := hunts()
	for i := range contrary.Examples {
		contrary.Examples[i].Label = []string{"odd", "usual"}[i%2]
	}
	o := blend(0)
	o.Dev = []train.Task{contrary}
	stopped, first := must(train.Fit(t.Context(), forest(), o, hunts())), must(train.Fit(t.Context(), forest(), blend(1), hunts()))
	run := stopped.Info().LastTraining()
	if run.Epochs != 1 || len(run.Curve) > 30 || !slices.Equal(must(stopped.Vector("dog")), must(first.Vector("dog"))) {
		t.Errorf("%+v", run)
	}
}

func texts(all ...string) (e train.Example) {
	for _, text := range all {
		e.Texts = append(e.Texts, train.Text{Text: text})
	}
	return e
}

func TestEachLossTeachesItsLesson(t *testing.T) {
	rated := []train.Example{texts("dog", "cat"), texts("dog", "hare"), texts("dog", "deer")}
	rated[0].Rating, rated[2].Rating = 5, 2
	closeness := train.Loss{Texts: 2, Of: func(b *train.Batch) (loss tape.Scalar) {
		for _, pair := range b.Meanings {
			loss = loss.Minus(pair[0].Cosine(pair[1]))
		}
		return loss
	}}
	for _, task := range []train.Task{
		{Name: "ratings", Loss: train.Ratings, Examples: rated},
		{Name: "definitions", Loss: train.Definitions, Examples: []train.Example{texts("cat", "dog"), texts("hare", "wolf")}},
		{Name: "ranking", Loss: train.Ranking, Examples: []train.Example{texts("dog", "cat", "hare")}},
		{Name: "own", Loss: closeness, Examples: rated[:1]},
	} {
		gap := func(m *discocat.Model) float64 {
			dog := must(m.Vector("dog")).Unit()
			return dog.Dot(must(m.Vector("cat")).Unit()) - dog.Dot(must(m.Vector("hare")).Unit())
		}
		if before, after := gap(forest()), gap(must(train.Fit(t.Context(), forest(), blend(30), task))); after < max(0, before)+0.05 {
			t.Errorf("%s: the gap went from %g to %g", task.Name, before, after)
		}
	}
}

func TestPairsHaveADirection(t *testing.T) {
	task := train.Task{Name: "pairs", Loss: train.Labels}
	for i, hunter := range hunters {
		forward, backward := texts(hunter, prey[i]), texts(prey[i], hunter)
		forward.Label, backward.Label = "eats", "feeds"
		task.Examples = append(task.Examples, forward, backward)
	}
	c := must(train.NewClassifier(must(train.Fit(t.Context(), forest(), blend(0), task)), nil))
	if _, err := c.Classify("dog"); err == nil || must(c.Classify("dog", "cat")).Label != "eats" || must(c.Classify("cat", "dog")).Label != "feeds" {
		t.Error("the pair classifier is wrong, or took one text")
	}
}

func TestAUsersRuleIsTrained(t *testing.T) {
	lean := &discocat.Parameter{Name: "lean", Initial: discocat.Vector{1}}
	composer := must(discocat.WithRules("leaning", discocat.Add, discocat.Rules{grammar.Transitive: func(s *discocat.Step) (discocat.Value, error) {
		return tape.Sum(s.Args[0].By(s.Shared(lean).At(0).Plus(tape.Number(0.1))), s.Args[1].By(tape.Number(1))), nil
	}}))
	m := must(train.Fit(t.Context(), forest(), train.Options{Composer: composer, Parts: train.Shared, Schedule: train.Schedule{Epochs: 40}}, hunts()))
	if got := must(m.Shared(lean))[0]; got < 1.3 || accuracy(m, composer, hunts()) < 0.95 {
		t.Errorf("the parameter is %g", got)
	}
	if _, err := train.NewClassifier(m, nil); err == nil {
		t.Error("the classifier ran without its composer")
	}
}

func TestExplainFindsTheDecidingWord(t *testing.T) {
	task := must(train.Labelled("wolves", []string{"wolf chase cat", "wolf bite hare", "dog chase cat", "dog bite hare"}, []string{"wild", "wild", "tame", "tame"}))
	p, influences, err := must(train.NewClassifier(must(train.Fit(t.Context(), forest(), blend(0), task)), nil)).Explain("wolf chase hare")
	if err != nil || p.Label != "wild" || len(influences) != 3 || influences[0].OfWord <= influences[2].OfWord || influences[0].Word.Text != "wolf" {
		t.Errorf("%+v %+v %v", p, influences, err)
	}
}

func TestBadTrainingSaysWhy(t *testing.T) {
	labelled := func(texts, labels string) train.Task {
		return must(train.Labelled("file", strings.Split(texts, ","), strings.Split(labels, ",")))
	}
	endless := train.Loss{Of: func(b *train.Batch) tape.Scalar { return b.Meanings[0][0].Norm().Times(tape.Number(math.NaN())) }}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := train.Fit(cancelled, forest(), blend(1), hunts()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	for want, run := range map[string]struct {
		task train.Task
		o    train.Options
	}{
		"needs at least two":            {task: labelled("dog,cat", "a,a")},
		"example 2: its text is empty":  {task: labelled("dog, ", "a,b")},
		"example 1: its label is miss":  {task: labelled("dog,cat", ",b")},
		`its label "c" is not among`:    {labelled("dog,cat", "a,b"), train.Options{Schedule: train.Schedule{Dev: []train.Task{labelled("fox", "c")}}}},
		"can read none of its examples": {task: labelled("?,!", "a,b")},
		"not a finite number":           {task: train.Task{Loss: endless, Examples: []train.Example{texts("dog")}}},
		"its loss needs 3":              {task: train.Task{Loss: train.Ranking, Examples: []train.Example{texts("dog", "cat")}}},
		"a composer into N":             {hunts(), train.Options{Composer: discocat.Relational}},
		"a positive rate":               {hunts(), train.Options{Schedule: train.Schedule{Rate: -1}}},
	} {
		if _, err := train.Fit(t.Context(), forest(), run.o, run.task); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFromNothingContractsItsTensors(t *testing.T) {
	task := must(train.Draw(forest(), hunts()))
	a := must(train.FromNothing(t.Context(), map[string]int{"n": 3, "s": 2}, train.Schedule{Epochs: 30}, task))
	for _, e := range task.Examples {
		d := e.Texts[0].Diagram
		if got := must(a.Classify(d)).Label; got != e.Label {
			t.Errorf("%s is %s", e.Texts[0].Text, got)
		}
		words, got := must(a.Tensors(d)), must(a.Contract(d))
		for s := range 2 {
			want := 0.0
			for i := range 3 {
				for j := range 3 {
					want += words[0].At(i) * words[1].At(i, s, j) * words[2].At(j)
				}
			}
			if math.Abs(float64(got[s])-want) > 1e-4*(1+math.Abs(want)) {
				t.Fatalf("%s: cell %d is %g, want %g", e.Texts[0].Text, s, got[s], want)
			}
		}
	}
	for want, dimensions := range map[string]map[string]int{"the atom s has no dimension": {"n": 2}, "2 labels": {"n": 2, "s": 3}} {
		if _, err := train.FromNothing(t.Context(), dimensions, train.Schedule{}, task); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
