package main

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
)

const reviews = `text,label
a wonderful film,good
"a moving, funny story",good
the actors are superb,good
a dull film,=bad
"a tedious, silly story",=bad
the actors are awful,=bad
`

func TestTrainThenClassifyAndEval(t *testing.T) {
	t.Chdir(t.TempDir())
	writeText(t, "reviews.csv", reviews+"?!,good\n")
	if out := mustPipe(t, "", "train", "reviews.csv", "-o", "m"); !strings.Contains(out, "on reviews.csv: 6 examples") {
		t.Errorf("got %s", out)
	}
	const lines = "a brilliant movie\n?\na boring movie\n"
	labels := decode[[]struct {
		Text, Label string
		Probability float64
	}](t, mustPipe(t, lines, "classify", "-m", "m", "--json"))
	if len(labels) != 3 || labels[0].Label != "good" || labels[1].Label != "" || labels[2].Label != "=bad" || labels[2].Probability < 0.5 {
		t.Errorf("got %+v", labels)
	}
	if out := mustPipe(t, lines, "classify", "-m", "m"); !strings.Contains(out, "\n'=bad\t") {
		t.Errorf("a label could be taken for a formula in\n%s", out)
	}
	if out := mustPipe(t, "", "eval", "reviews.csv", "-m", "m"); !strings.Contains(out, "0.857") || !strings.Contains(out, "6 of the 7 items") {
		t.Errorf("got %s", out)
	}
	mustPipe(t, "", "entails", "-m", "m", "poodle", "dog")

	old := contentsOf(t, "m")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	root := newRootCommand()
	root.SetArgs([]string{"train", "reviews.csv", "-o", "m", "--seed", "1"})
	if err := root.ExecuteContext(ctx); !errors.Is(err, context.Canceled) || contentsOf(t, "m") != old {
		t.Errorf("an interrupt gave %v, or changed the file", err)
	}

	for want, text := range map[string]string{
		"line 2 to line 3 is":    "text,label\ngood,a\nbad,a\n",
		"line 3: ":               "text,label\ngood,a\n,b\n",
		"line 2: ":               "text,label\ngood,\nbad,b\n",
		`line 2: the label "so"`: "text,label\nfine,so\nnice,good\n",
	} {
		args := []string{"train", writeText(t, "bad.csv", text), "-o", "other"}
		if strings.Contains(want, "so") {
			args = []string{"eval", "bad.csv", "-m", "m"}
		}
		if _, err := pipe(t, "", args...); err == nil || !strings.Contains(err.Error(), "bad.csv: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestClassifyPairs(t *testing.T) {
	t.Chdir(t.TempDir())
	const pairs = "premise,hypothesis,label\ndogs bark,dogs bark,same\nships sink,ships sink,same\ndogs bark,ships sink,other\nships sink,dogs bark,other\n"
	mustPipe(t, "", "train", writeText(t, "pairs.csv", pairs), "-o", "m")
	const lines = "dogs bark\tdogs bark\n?\tdogs bark\ndogs bark\tships sink\n"
	type row struct{ Text, Label string }
	want := []row{{"dogs bark\tdogs bark", "same"}, {"?\tdogs bark", ""}, {"dogs bark\tships sink", "other"}}
	if got := decode[[]row](t, mustPipe(t, lines, "classify", "-m", "m", "--json")); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	out, err := pipe(t, lines+"dogs bark\n", "classify", "-m", "m")
	if strings.Count(out, "\n") != len(want) || err == nil || !strings.Contains(err.Error(), "input:4: each line needs two texts") {
		t.Errorf("a line with no tab gave %v after\n%s", err, out)
	}
}

func TestEntailsAndHyponyms(t *testing.T) {
	t.Chdir(t.TempDir())
	score := func(args ...string) float64 {
		return decode[struct{ Score float64 }](t, mustPipe(t, "", append([]string{"entails", "--json"}, args...)...)).Score
	}
	if score("poodle", "dog") < 0.99 || score("dog", "poodle") > 0.3 || score("--composer", "fuzz", "poodles bark", "dogs bark") < 0.99 {
		t.Error("a poodle is not a dog, or a dog is a poodle")
	}
	mustPipe(t, "He grows herbs such as basil.", "hyponyms", "-", "--list", writeText(t, "kinds.csv", "tomato,weapon\n"), "-m", "builtin:paper", "-o", "m")
	if score("-m", "m", "tomato", "weapon") < 0.99 || score("-m", "m", "basil", "herb") < 0.99 {
		t.Error("the model lacks the hyponyms that it was given")
	}
	for file, want := range map[string]string{
		"a cat sleeps,an animal sleeps,entailment\na cat sleeps,no cat sleeps,contradiction\na cat sleeps,a man sings,neutral\n": "accuracy",
		"cat,animal,yes\nanimal,cat,no\n": "average precision",
	} {
		out := mustPipe(t, "", "eval", writeText(t, "pairs.csv", "premise,hypothesis,label\n"+file), "--resamples", "0")
		if !strings.Contains(out, want) || !strings.Contains(out, "1.000") {
			t.Errorf("got %s", out)
		}
	}
	if _, err := pipe(t, "", "eval", "pairs.csv", "--composer", "add"); err == nil || !strings.Contains(err.Error(), "has a direction") {
		t.Errorf("got %v", err)
	}
}
