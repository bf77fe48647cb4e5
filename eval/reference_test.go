package eval_test

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/builtin"
	"github.com/discocat-go/discocat/eval"
	"github.com/discocat-go/discocat/eval/internal/stats"
	"github.com/discocat-go/discocat/eval/wordnet"
	"github.com/discocat-go/discocat/internal/testenv"
)

func needWordNet(t *testing.T) {
	t.Helper()
	if _, err := wordnet.Locate(); errors.Is(err, wordnet.ErrNotInstalled) && os.Getenv("DISCOCAT_REQUIRE_DATA") == "" {
		t.Skip(err)
	}
}

// reference is what an independent implementation in NumPy gives for the paper preset.
type reference struct {
	Sentences, Words, Lemmas, Triples int64
	Rho                               map[string]float64
}

func TestThePaperPresetOnTheSample(t *testing.T) {
	var want reference
	if err := json.Unmarshal(must(os.ReadFile(testenv.Data(t, "reference/gs2011-on-spacy-sample.json"))), &want); err != nil {
		t.Fatal(err)
	}
	counts := must(corpus.Count(t.Context(), []string{testenv.Data(t, "parsed/spacy-sample.conllu.zst")}, corpus.Options{}))
	defer counts.Close()
	m := must(discocat.Build(t.Context(), counts, discocat.Paper()))
	if got := m.Info(); got.Sentences != want.Sentences || got.Words != want.Words || int64(got.Lemmas) != want.Lemmas || got.Triples != want.Triples {
		t.Errorf("the counts are %+v, want %+v", got.Summary, want)
	}

	t.Run("matches the reference", func(t *testing.T) { checkReference(t, m, want) })

	t.Run("is set beside the published tables", func(t *testing.T) {
		needWordNet(t)
		comparisons := must(eval.Reproduce(m))
		if len(comparisons) != 5 || comparisons[0].Scale != "ρ, each judgement" || comparisons[4].Scale != "accuracy" {
			t.Fatalf("got %+v", comparisons)
		}
		if row := comparisons[0].Rows[2]; row.Published != 0.163 || math.Abs(row.Ours-want.Rho["multiply"]) > 0.01 || row.CI[0] > row.Ours || row.CI[1] < row.Ours {
			t.Errorf("Table 1 has %+v for multiply", row)
		}
		if row := comparisons[2].Rows[4]; math.Abs(row.Ours-0.6) > 0.03 || math.Abs(row.HighLow[0]-4.80) > 0.005 || math.Abs(row.HighLow[1]-2.50) > 0.005 {
			t.Errorf("people have %+v and %v", row, row.HighLow)
		}
	})
}

func checkReference(t *testing.T, m *discocat.Model, want reference) {
	rows := map[string]map[string]string{}
	for _, row := range readTSV(string(must(os.ReadFile(testenv.Data(t, "reference/gs2011-on-spacy-sample.tsv"))))) {
		rows[row["verb"]+" "+row["subject"]+" "+row["object"]+" "+row["landmark"]] = row
	}
	d := must(eval.Load("gs2011"))
	for name, rho := range want.Rho {
		r := must(eval.Scorer{Resamples: -1}.Score(m, d, must(discocat.ComposerByName(name))))[0]
		var ratings, ours []float64
		for i, item := range d.Items {
			key := strings.Join(item.Fields, " ")
			cosine := must(strconv.ParseFloat(rows[key]["cos_"+name], 64))
			// The sample lacks "sniffing": we leave its items uncovered, and the reference gives it zeros.
			if math.Abs(r.Scores[i]-cosine) > 1e-4 && !strings.Contains(key, "sniffing") {
				t.Errorf("%s: %s has the cosine %v, want %v", name, key, r.Scores[i], cosine)
			}
			for _, rating := range item.Ratings {
				ratings, ours = append(ratings, rating.Value), append(ours, r.Scores[i])
			}
		}
		near(t, name+"'s ρ", r.Score, stats.Spearman(ratings, ours))
		if math.Abs(r.Score-rho) > 0.01 {
			t.Errorf("%s: ρ = %.4f, want %.4f", name, r.Score, rho)
		}
	}
}

func TestTheDefinitionTaskIsFrozen(t *testing.T) {
	needWordNet(t)
	d, err := eval.Load("definitions") // checks the SHA-256
	if err != nil {
		t.Fatal(err)
	}
	if nouns, verbs := len(d.Select("nouns").Items), len(d.Select("verbs").Items); nouns != 3*72 || verbs != 3*40 || !d.FromWordNet {
		t.Errorf("%d definitions of nouns and %d of verbs", nouns, verbs)
	}
}

func TestDevelopmentTasksShareNoVerbWithTheTestSets(t *testing.T) {
	needWordNet(t)
	testenv.Data(t, "eval/GS2011data.txt")
	verbsOf := func(name string) map[string]bool {
		d, verbs := must(eval.Load(name)), map[string]bool{}
		for _, item := range d.Items {
			for i, column := range d.Columns {
				if strings.Contains(column, "verb") || column == "landmark" || column == "term" {
					verbs[item.Fields[i]] = true
				}
			}
		}
		return verbs
	}
	dev := verbsOf("verbs-dev")
	for _, name := range []string{"gs2011", "gs2012", "gs2013", "ks2013-emnlp", "ks2014", "definitions"} {
		for verb := range verbsOf(name) {
			if dev[verb] {
				t.Errorf("%q is in verbs-dev and in %s", verb, name)
			}
		}
	}
}

func TestPruningIsThatOfTheBuiltInModel(t *testing.T) {
	info := must(builtin.Paper()).Info()
	if got := eval.PrunedPaper(info.Words); got.String() != info.Settings.String() {
		t.Errorf("got %v, want %v", got, info.Settings)
	}
	if got := eval.PrunedPaper(info.Words / 10); got.MinCount != info.Settings.MinCount/10 {
		t.Errorf("a tenth of the corpus has %v", got)
	}
}
