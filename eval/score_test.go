package eval_test

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/eval"
)

// kitchen is a space small enough to score by hand.
func kitchen() *discocat.Model {
	return must(discocat.Define(discocat.Definition{
		Words: map[string]discocat.Vector{
			"cook": {1, 1, 0}, "chef": {1, 1, 0}, "pot": {1, 0, 0}, "pan": {4, 3, 0}, "urn": {3, 4, 0}, "owl": {0, 0, 1},
			"fire": {1, 0, 1}, "bake": {2, 0, 1}, "sack": {0, 1, 1}, "glaze": {1, 1, 1},
		},
		Triples: [][3]string{{"cook", "fire", "pot"}, {"chef", "bake", "pot"}, {"owl", "sack", "urn"}, {"chef", "sack", "owl"}},
	}))
}

func score(file string, composers ...discocat.Composer) eval.Table {
	return must(eval.Scorer{Resamples: 200}.Score(kitchen(), must(read(file)), composers...))
}

func near(t *testing.T, name string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-6 {
		t.Errorf("%s = %v, want %v", name, got, want)
	}
}

func TestBothScalesAndCoverage(t *testing.T) {
	// The cosines are 0.8, 0.6 and, for an unknown word, 0. The means are 2, 2.5 and 1.
	r := score("judge,word1,word2,rating\nx,pot,pan,1\ny,pot,pan,3\nx,pot,urn,2\ny,pot,urn,3\nx,pot,qqq,1\ny,pot,qqq,1\n")[0]
	// Ranks of the judgements: 2 5.5 4 5.5 2 2; of the cosines: 5.5 5.5 3.5 3.5 1.5 1.5.
	near(t, "ρ against each judgement", r.Score, 7/math.Sqrt(15*16))
	near(t, "ρ against means", *r.ScoreMean, 0.5)
	if r.Items != 3 || r.Covered != 2 || r.Judgements != 6 || r.Scores[2] != 0 {
		t.Errorf("got %+v", r)
	}
}

const landmarks = `participant verb subject object landmark input hilo
x fire cook pots bake 7 HIGH
x fire cook pots sack 2 LOW
x fire cook pots glaze 4 HIGH
y fire cook pots bake 6 HIGH
`

func TestDisambiguation(t *testing.T) {
	table := must(eval.Scorer{}.ScoreNamed(kitchen(), must(read(landmarks)), "verb", "copy-object", "default", "plausibility"))
	verb, copyObject := table[0], table[1]
	near(t, "High", *verb.High, (2*3/math.Sqrt(10)+2/math.Sqrt(6))/3)
	near(t, "Low", *verb.Low, 0.5)
	// "pots" is lemmatised. "glaze" has no matrix, and "cook sack pot" is the zero vector.
	if verb.Covered != 3 || copyObject.Covered != 1 {
		t.Errorf("%d and %d items are covered, want 3 and 1", verb.Covered, copyObject.Covered)
	}
	if def := table[2]; def.Composer != "default" || def.Uses != kitchen().Default(discocat.Disambiguation).Name() {
		t.Errorf("the default is %q, using %q", def.Composer, def.Uses)
	}
	near(t, "plausibility", table[3].Scores[0], must(kitchen().Plausibility("cook", "bake", "pot")))
	if verb.Versus != nil || copyObject.Versus.Against != "verb" {
		t.Errorf("the tests are %+v and %+v", verb.Versus, copyObject.Versus)
	}
	near(t, "the difference", copyObject.Versus.Difference, copyObject.Score-verb.Score)
}

func TestFreeTextSkipsUnknownWordsAndFallsBack(t *testing.T) {
	d := eval.Pairs("text", []eval.Pair{
		{A: "the cook fires the qqqish pot", B: "the chef bakes a pot", Rating: 5},
		{A: "the cook glazes the pot", B: "the chef bakes a pot", Rating: 4},
		{A: "of the", B: "pot", Rating: 1},
	})
	for _, r := range must(eval.Score(kitchen(), d, discocat.Add, discocat.CopyObject)) {
		if r.Covered != 2 || r.Scores[2] != 0 {
			t.Errorf("%s covers %d items, with the scores %v", r.Composer, r.Covered, r.Scores)
		}
	}
}

func TestDefinitionsAreRankedAmongAllTerms(t *testing.T) {
	// "cook" is nearest to chef. "pan" is nearer to chef than to pot. "qqq" is unknown.
	table := score("term,pos,definition\nchef,n,cook\npot,n,pan\nfire,v,bake\nfire,v,qqq\n", eval.HeadWord)
	want := map[string]float64{
		"test accuracy": 0.5, "test mrr": 2.5 / 4, "test-nouns accuracy": 0.5, "test-nouns mrr": 0.75,
		"test-verbs accuracy": 0.5, "test-verbs mrr": 0.5,
	}
	for _, r := range table {
		name := r.Dataset + " " + string(r.Metric)
		near(t, name, r.Score, want[name])
	}
	if len(table) != len(want) {
		t.Errorf("%d results", len(table))
	}
	near(t, "accuracy with tied terms", score("term,definition\nchef,pan\ncook,urn\n", eval.HeadWord)[0].Score, 0)
}

func TestMeanAveragePrecisionIgnoresTheOrderOfTies(t *testing.T) {
	lines := []string{
		"SBJ pot_N: pan_N that bake_V owl_N", // for pot: 0.8
		"SBJ pot_N: urn_N that bake_V owl_N", // 0.6
		"SBJ owl_N: urn_N that fire_V owl_N", // 0.6; for owl all three tie at 0
	}
	subject := discocat.ComposerFunc("subject", func(m *discocat.Model, p grammar.Phrase) (discocat.Meaning, error) {
		if c, ok := p.(grammar.Clause); ok {
			p = c.Subject
		}
		return eval.HeadWord.Compose(m, p)
	})
	for range 2 {
		near(t, "MAP", score(strings.Join(lines, "\n"), subject)[0].Score, ((1+2./3)/2+1./3)/2)
		slices.Reverse(lines)
	}
}

func TestWordOrder(t *testing.T) {
	const file = "subject verb object paraphrase_subject paraphrase_verb paraphrase_object\ncook fire pot chef bake pot\nqqq fire pot chef bake pot\n"
	object := discocat.NewComposer("object", func(_ discocat.Vector, _ discocat.Verb, o discocat.Vector) discocat.Vector { return o })
	table := score(file, object, discocat.Add)
	near(t, "the accuracy of a composer that heeds order", table[0].Score, 0.5)
	near(t, "the accuracy of addition", table[1].Score, 0)
}

func TestCorrelateEqualsScore(t *testing.T) {
	scored := score(landmarks, discocat.Add, discocat.VerbOnly)
	scorer, d := eval.Scorer{Resamples: 200}, must(read(landmarks))
	given := must(scorer.Correlate(d, eval.System{Name: "add", Scores: scored[0].Scores}, eval.System{Name: "verb", Scores: scored[1].Scores}))
	if given.CSV() != scored.CSV() {
		t.Errorf("got\n%swant\n%s", given.CSV(), scored.CSV())
	}
	if _, err := scorer.Correlate(d, eval.System{Name: "short", Scores: []float64{1}}); err == nil {
		t.Error("one score passed for three")
	}
}

func TestAgreement(t *testing.T) {
	d := &eval.Dataset{}
	for i := range 10 {
		v := float64(i)
		d.Items = append(d.Items, eval.Item{Ratings: []eval.Rating{{Judge: "x", Value: v}, {Judge: "y", Value: v * v}, {Judge: "z", Value: -v}}})
	}
	near(t, "the mean of 1, -1 and -1", *d.Agreement().Pairwise, -1./3)
	for i := range d.Items {
		d.Items[i].Ratings = []eval.Rating{{Value: float64(i)}, {Value: float64(-i)}}
	}
	near(t, "two opposed judges", d.Agreement().LeaveOneOut, -1)
	if a := must(read("a,b,rating\npot,pan,1\npot,urn,2\n")).Agreement(); a != nil {
		t.Errorf("single ratings have the agreement %+v", a)
	}
}

var subjectAlone = discocat.NewComposer("subject", func(s discocat.Vector, _ discocat.Verb, _ discocat.Vector) discocat.Vector { return s })

func TestTheTableSaysWhatRanAndWhatWasIgnored(t *testing.T) {
	table := score("a,b,rating\ncook fire pot,chef,3\npot,pan,2\nurn,cook/n does not fire/v,1\n", subjectAlone)
	for _, want := range []string{"its transitive rule ran on 1 of the 3 items", "negation, quantifier, number or unknown word ignored: 1."} {
		if !strings.Contains(table.String(), want) {
			t.Errorf("want %q in\n%v", want, table)
		}
	}
}

func TestDefaultComposesOutsideAnEvaluation(t *testing.T) {
	m := kitchen()
	if got, want := must(m.ComposeWith(eval.Default, "cook fire pot")), must(m.Compose("cook fire pot")); !slices.Equal(got.Vector(), want.Vector()) {
		t.Errorf("got %v, want %v", got.Vector(), want.Vector())
	}
}

func TestScoreRefuses(t *testing.T) {
	failing := discocat.ComposerFunc("mine", func(*discocat.Model, grammar.Phrase) (discocat.Meaning, error) {
		return discocat.Meaning{}, errors.New("a bug")
	})
	relpron := must(read("SBJ pot_N: pan_N that bake_V pot_N\nSBJ owl_N: urn_N that fire_V pot_N"))
	nan := eval.Pairs("nan", []eval.Pair{{A: "pot", B: "pan", Rating: math.NaN()}, {A: "pot", B: "urn"}})
	mixed := eval.Pairs("mixed", []eval.Pair{{A: "pot", B: "cook fire pot", Rating: 1}, {A: "pot", B: "urn"}})
	for want, test := range map[string]struct {
		dataset   *eval.Dataset
		composers []discocat.Composer
	}{
		"a bug":               {relpron, []discocat.Composer{failing}},
		"two composers":       {relpron, []discocat.Composer{discocat.Add, discocat.Add}},
		"never called":        {relpron, []discocat.Composer{subjectAlone}},
		"different spaces":    {mixed, []discocat.Composer{discocat.Relational}},
		"not a finite number": {nan, nil},
		"at least 2 items":    {relpron.Select("no such head"), nil},
	} {
		if _, err := eval.Score(kitchen(), test.dataset, test.composers...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := (eval.Scorer{}).ScoreNamed(kitchen(), relpron, "plausibility"); err == nil || !strings.Contains(err.Error(), "disambiguation") {
		t.Errorf("plausibility on retrieval: %v", err)
	}
	if _, err := eval.Compare(score(landmarks)[0], must(eval.Score(kitchen(), mixed))[0]); err == nil {
		t.Error("results on different datasets were compared")
	}
}

func countTriples(t *testing.T, name string) *corpus.Counts {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte("cook\tfire\tpot\t3\nchef\tbake\tpot\t2\nowl\tsack\turn\t1\ncook\tglaze\turn\t1\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	counts := must(corpus.Count(t.Context(), []string{path}, corpus.Options{}))
	t.Cleanup(func() { counts.Close() })
	return counts
}

func TestAModelOfWordNetIsRefusedItsOwnText(t *testing.T) {
	d := must(read(landmarks))
	d.FromWordNet = true
	for name, want := range map[string]error{"WordNet-glosses.tsv": eval.ErrBuiltFromWordNet, "other.tsv": nil} {
		m := must(discocat.Build(t.Context(), countTriples(t, name), discocat.Paper()))
		if _, err := eval.Score(m, d, discocat.Add); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
}

func TestSweepEqualsSeparateBuilds(t *testing.T) {
	counts, d := countTriples(t, "triples.tsv"), must(read(landmarks))
	narrow := discocat.Paper()
	narrow.Window = 1
	variants := []eval.Variant{{Name: "wide", Settings: discocat.Paper()}, {Name: "narrow", Settings: narrow}}
	table := must(eval.Sweep(t.Context(), counts, variants, []*eval.Dataset{d}, discocat.Add, discocat.Multiply))
	alone := must(eval.Score(must(discocat.Build(t.Context(), counts, narrow)), d, discocat.Add))[0]
	if !slices.Equal(table[2].Scores, alone.Scores) || slices.Equal(table[0].Scores, alone.Scores) {
		t.Errorf("wide %v, narrow %v, narrow alone %v", table[0].Scores, table[2].Scores, alone.Scores)
	}
	if table[1].Versus != nil || table[3].Versus.Against != "wide: multiply" {
		t.Errorf("the tests are %+v and %+v", table[1].Versus, table[3].Versus)
	}
}

func TestWordsStayText(t *testing.T) {
	const name = `=1+1 \input{x} 50%_&`
	d := eval.Pairs(name, []eval.Pair{{A: "=pot", B: "pan", Rating: -1}, {A: "pot", B: "urn\t\"x", Rating: 2}})
	table := must(eval.Score(kitchen(), d, discocat.ComposerFunc(name, eval.HeadWord.Compose)))

	if row := must(csv.NewReader(strings.NewReader(table.CSV())).ReadAll())[1]; row[0] != "'"+name || row[2] != "'"+name {
		t.Errorf("the CSV has %q", row)
	}
	if latex := table.LaTeX(); strings.Count(latex, `=1+1 \textbackslash{}input\{x\} 50\%\_\&`) != 2 || strings.Contains(latex, "ρ") {
		t.Errorf("the LaTeX is\n%s", latex)
	}
	var items strings.Builder
	if err := table.WriteItems(&items); err != nil {
		t.Fatal(err)
	}
	if rows := readTSV(items.String()); rows[0]["phrase1"] != "'=pot" || rows[0]["mean_rating"] != "-1" || rows[1]["phrase2"] != "urn\t\"x" {
		t.Errorf("the items are %q", rows)
	}
}

// readTSV returns each row's cells by the names of their columns.
func readTSV(text string) (rows []map[string]string) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = '\t'
	records := must(reader.ReadAll())
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, cell := range record {
			row[records[0][i]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

func TestJSONHasTheFixedFields(t *testing.T) {
	var rows []map[string]any
	if err := json.Unmarshal(must(json.Marshal(score(landmarks))), &rows); err != nil {
		t.Fatal(err)
	}
	for field := range strings.FieldsSeq("dataset composer metric score score_mean ci items covered") {
		if rows[0][field] == nil {
			t.Errorf("no %s in %v", field, rows[0])
		}
	}
}
