package eval_test

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/eval"
	"github.com/discocat-go/discocat/internal/testenv"
)

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestLabelledFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "text,label\n\"hot, red pot\",Food\n# of pans,Food\nowl,bird\n\"hot, red pot\",Food\n"
	for name, file := range map[string]string{
		"clean":               clean,
		"UTF-16":              utf16LE(clean),
		"a title and comment": "Kitchen notes\n\n" + clean + "# checked\n",
		"case and padding":    "Label;Text\n Food ;hot, red pot\nfood;# of pans\nbird;owl\nFOOD;hot, red pot\n",
		"other names":         "\tsentence\tclass\n0\thot, red pot\tFood\n1\t# of pans\tFood\n3\towl\tbird\n2\t\"hot,\nred pot\"\tFood\n",
		"JSON Lines": `{"text": "hot, red pot", "label": "Food"}` + "\n\n" + `{"label": "Food", "text": "# of pans", "tags": [1]}` + "\n" +
			`{"text": "owl", "label": "bird"}` + "\n" +
			`{"text": "hot,\nred pot", "label": "Food"}`,
	} {
		d, err := read(file)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := describe(d); got != "<hot, red pot> =Food; <# of pans> =Food; <owl> =bird; <hot, red pot> =Food" || !d.Labelled() {
			t.Errorf("%s: read as %s", name, got)
		}
	}
}

func TestBadLabelledFilesNameTheLine(t *testing.T) {
	for file, want := range map[string]string{
		"text,label\npot,a\n,b\n":                               "line 3: the text is missing",
		"text,label\npot,a\n# of owls,b\n":                      `line 3: this is a comment, or the only text labelled "b"`,
		"text,label\npot,a\nowl\n":                              "line 3: the label is missing",
		"text,label\npot,a\nold, grey owl,b\n":                  "line 3: 3 cells where 2 are expected",
		"premise,hypothesis,label\nowl,bird,yes\nowl,,no\n":     "line 3: the hypothesis is missing",
		"premise,hypothesis\nowl,bird\nowl,pot\n":               `line 1: the header has no column of labels`,
		"text,paraphrase,foil\npot,pan,owl\npot,urn\n":          "line 3: the foil is missing",
		"1 red pot\n0 old owl\n1\n":                             "line 3: the text is missing",
		"1 red pot\n0 old owl\nhot pan\n":                       "line 3: not a label and a text",
		`{"text": "pot", "label": 1}` + "\n" + `{"text": "x"}`:  "line 2: the label is missing",
		`{"text": "pot", "label": 1}` + "\n" + `{"text": "x`:    "line 2: not one object of JSON",
		`{"input": "pot", "label": 1, "sentences": ["pan"]}`:    "line 1: the label is not the place",
		"red pot\tfood\nhot pan\tfood\nowl\tbird\nwren\tbird\n": `add the header "text" and "label"`,
		"premise\tlabel\nowl\tyes\npot\tno\n":                   "a column is missing",
		"red pot,food\nowl,bird\n":                              `"text,label"`,
	} {
		_, err := read(file)
		wantError(t, err, want)
	}
}

func TestLabelsForTraining(t *testing.T) {
	d := must(read("text,label\npot,food\nowl,Bird\nwren,bird\n"))
	if got := must(d.Labels()); !slices.Equal(got, []string{"Bird", "food"}) {
		t.Errorf("the labels are %q", got)
	}
	if got := must(d.LabelIndexes([]string{"fish", "FOOD", "bird"})); !slices.Equal(got, []int{1, 2, 2}) {
		t.Errorf("the indexes are %v", got)
	}
	_, err := d.LabelIndexes([]string{"food", "fish"})
	wantError(t, err, `test: line 3: the label "Bird" is not one that training had: food, fish`)
	_, err = must(read("text,label\nowl,Bird\nwren,bird\n")).Labels()
	wantError(t, err, `every label from line 2 to line 3 is "Bird"`)
}

func TestPublishedSetsHaveTheirTasks(t *testing.T) {
	path := testenv.Data(t, "eval/TREC.train")
	for name, want := range map[string]string{
		"trec-train": "ABBR DESC ENTY HUM LOC NUM", "sst2-dev": "0 1", "rp-test": "0 1", "wbless-val": "False True",
		"sick-entailment-trial": "CONTRADICTION ENTAILMENT NEUTRAL",
	} {
		if got := strings.Join(must(must(eval.Load(name)).Labels()), " "); got != want {
			t.Errorf("%s has the labels %s", name, got)
		}
	}
	if !reflect.DeepEqual(must(eval.Load(path)).Items, must(eval.Load("trec-train")).Items) {
		t.Error("TREC differs by path and by name")
	}
	if d := must(eval.Load("hyperlex-val")); d.Task != eval.Entailment || !d.Rated() || !strings.Contains(d.Note, "WordNet") || d.FromWordNet {
		t.Errorf("HyperLex has the task %d and the note %q", d.Task, d.Note)
	}
	if d := must(eval.Load("elldis")); d.Task != eval.Disambiguation || d.Items[0].A.Tree != nil {
		t.Errorf("ELLDIS has the task %d", d.Task)
	}
	if dev, hard := must(eval.Load("sts3k-dev")).Items[0].Line, must(eval.Load("sts3k-adversarial")).Items[0].Line; dev != 4 || hard != 512 {
		t.Errorf("STS3k's parts start at the lines %d and %d", dev, hard)
	}
}

func TestAParaphraseMustBeatEveryFoil(t *testing.T) {
	// To pot, pan is 0.8, urn 0.6 and owl 0. Cook and chef tie.
	d := must(read("text,paraphrase,foil1,foil2\npot,pan,urn,owl\npot,urn,owl,pan\npot,cook,owl,chef\npot,pan,owl,qqq\npot,urn,owl\n"))
	d.Note = "Made by hand."
	table := must(eval.Score(kitchen(), d, discocat.Add))
	if near(t, "accuracy", table[0].Score, 0.4); table[0].Covered != 4 || !strings.Contains(table.String(), "\nMade by hand.\n") {
		t.Errorf("got\n%v", table)
	}
}

func TestClassify(t *testing.T) {
	d := must(read("text,label\npot,Food\npan,Food\nurn,Food\nowl,bird\n"))
	table := must(eval.Scorer{}.Classify(d,
		eval.Predictions{Name: "right", Labels: []string{"Food", "Food", "Food", "bird"}},
		eval.Predictions{Name: "mine", Labels: []string{" food", "", "bird", "bird"}}))
	accuracy, f1 := table[1], table[3]
	near(t, "accuracy", accuracy.Score, 0.5)
	near(t, "macro F1", f1.Score, (2./4+2./3)/2)
	near(t, "the difference in F1", f1.Versus.Difference, f1.Score-1)
	if accuracy.Metric != eval.Accuracy || f1.Metric != eval.MacroF1 || accuracy.Covered != 3 || *table[0].CI != [2]float64{1, 1} || f1.CI[0] >= f1.Score {
		t.Errorf("got\n%v", table)
	}
	var items strings.Builder
	if err := table.WriteItems(&items); err != nil || !strings.HasPrefix(items.String(), "text\tlabel\tpredicted_right\tpredicted_mine\npot\tFood\tFood\tFood\npan\tFood\tFood\t\n") {
		t.Errorf("the items are\n%s%v", &items, err)
	}

	_, err := eval.Scorer{}.Classify(d, eval.Predictions{Name: "short", Labels: []string{"bird"}})
	wantError(t, err, "short has 1 labels for 4 items")
	_, err = eval.Scorer{}.Classify(d)
	wantError(t, err, "no system")
	_, err = eval.Scorer{}.Classify(must(read(landmarks)))
	wantError(t, err, "no labels")
	_, err = eval.Score(kitchen(), d)
	wantError(t, err, "not trained on labelled texts")
}

func TestEntail(t *testing.T) {
	pairs := func(column string, cells ...string) *eval.Dataset {
		file := "premise,hypothesis," + column
		for i, pair := range []string{"owl,bird", "bird,owl", "pot,vessel", "pot,owl"} {
			file += "\n" + pair + "," + cells[i]
		}
		return must(read(file))
	}
	mine, flat := eval.System{Name: "mine", Scores: []float64{0.9, 0.7, 0.5, math.NaN()}}, eval.System{Name: "flat", Scores: make([]float64, 4)}
	for _, labels := range []string{"TRUE false true FALSE", "1 0 1.0 0.0", "yes no yes no", "ENTAILMENT NEUTRAL ENTAILMENT CONTRADICTION"} {
		table := must(eval.Scorer{}.Entail(pairs("label", strings.Fields(labels)...), mine, flat))
		near(t, "average precision", table[0].Score, (1+2./3)/2)
		near(t, "the difference from equal scores", table[1].Versus.Difference, 0.5-table[0].Score)
		if table[0].Metric != eval.AveragePrecision || table[0].Covered != 3 {
			t.Errorf("got\n%v", table)
		}
	}
	graded := pairs("rating", "6", "2", "5", "0")
	near(t, "ρ", must(eval.Scorer{}.Entail(graded, mine))[0].Score, 0.8)

	for labels, want := range map[string]string{"0 1 0 2": "1 need not be entailment", "a b a b": "these are a, b"} {
		_, err := eval.Scorer{}.Entail(pairs("label", strings.Fields(labels)...), mine)
		wantError(t, err, want)
	}
	_, err := eval.Score(kitchen(), graded)
	wantError(t, err, "has no hyponyms")
}
