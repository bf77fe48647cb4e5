package main

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/discocat-go/discocat/eval"
	"github.com/discocat-go/discocat/internal/testenv"
)

const kitchenTriples = "cook\tfire\tpot\t3\nchef\tbake\tpot\t2\nowl\tsee\tmoth\t1\ncook\tsee\tchef\t1\n"

// kitchenFiles makes a folder with a corpus, its model and some ratings, and goes there.
func kitchenFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"triples.tsv": kitchenTriples,
		"ratings.csv": "phrase1;phrase2;rating\ncook;chef;6,5\ncook;owl;2\ncook;qqq;1\n",
	} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	mustPipe(t, "", "build", "triples.tsv", "-o", "kitchen.model", "--preset", "paper")
}

// isolate hides the user's data, cache, WordNet and npm.
func isolate(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"DISCOCAT_DATA", "XDG_CACHE_HOME", "HOME", "LocalAppData", "WNSEARCHDIR", "PATH"} {
		t.Setenv(name, dir)
	}
	t.Setenv("DISCOCAT_OFFLINE", "1")
}

// mirrorGS2011 isolates the test, and serves GS2011 from loopback.
func mirrorGS2011(t *testing.T) {
	data, err := os.ReadFile(testenv.Data(t, "eval/GS2011data.txt"))
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(data) }))
	t.Cleanup(server.Close)
	isolate(t)
	t.Setenv("DISCOCAT_MIRROR", server.URL)
	t.Setenv("DISCOCAT_OFFLINE", "")
}

func TestEval(t *testing.T) {
	isolate(t)
	kitchenFiles(t)
	args := []string{"eval", "-m", "kitchen.model", "ratings.csv", "--composer", "default,add"}
	var table eval.Table
	if err := json.Unmarshal([]byte(mustPipe(t, "", append(args, "--json", "--items", "items.tsv")...)), &table); err != nil {
		t.Fatal(err)
	}
	if len(table) != 2 || table[0].Composer != "default" || table[1].Score != 1 || table[1].Items != 3 || table[1].Covered != 2 {
		t.Errorf("got %+v", table)
	}
	if items, _ := os.ReadFile("items.tsv"); !strings.HasPrefix(string(items), "phrase1\tphrase2\tcos_default\tcos_add\t") {
		t.Errorf("the items are\n%s", items)
	}
	for format, want := range map[string]string{"text": "ρ, item means", "csv": "ratings.csv,,add,spearman,item means,1,", "latex": `\begin{tabular}`, "markdown": "| add  "} {
		if got := mustPipe(t, "", append(args, "--format", format)...); !strings.Contains(got, want) {
			t.Errorf("as %s:\n%s", format, got)
		}
	}
	for want, more := range map[string][]string{
		"input":            {"--items", "ratings.csv"},
		"head-word":        {"--composer", "nonsense"},
		"DISCOCAT_OFFLINE": {"gs2011"},
		"fetch wordnet":    {"definitions"},
	} {
		if _, err := pipe(t, "", append(args, more...)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", more, err, want)
		}
	}
}

func TestEvalScoresEveryModel(t *testing.T) {
	isolate(t)
	kitchenFiles(t)
	mustPipe(t, "", "build", "triples.tsv", "-o", "small.model", "--preset", "paper", "--min-count", "3")
	table := decode[eval.Table](t, mustPipe(t, "", "eval", "ratings.csv", "-m", "kitchen.model", "-m", "small.model", "-c", "add", "--json", "--items", "items.tsv"))
	if len(table) != 2 || table[0].Model != "kitchen.model" || table[0].Covered != 2 || table[1].Covered != 1 || table[1].Versus.Against != "kitchen.model: add" {
		t.Errorf("got %+v", table)
	}
	const header = "cos_kitchen.model_add\tcos_small.model_add\tmean_rating\tunknown_kitchen.model\tunknown_small.model\n"
	if items, _ := os.ReadFile("items.tsv"); !strings.Contains(string(items), header) {
		t.Errorf("the items are\n%s", items)
	}
	for args, want := range map[string]string{
		"eval ratings.csv -m small.model -m small.model": "given twice",
		"reproduce -m kitchen.model -m small.model":      "one model",
	} {
		if _, err := pipe(t, "", strings.Fields(args)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}

func TestEvalSummarisesSeeds(t *testing.T) {
	isolate(t)
	kitchenFiles(t)
	args := []string{"eval", "ratings.csv", "-c", "add", "--summary", "-m", "kitchen.model"}
	for _, seed := range []string{"1", "2"} {
		mustPipe(t, "", "build", "triples.tsv", "-o", seed+".model", "--preset", "paper", "--reduction", "svd", "--dimensions", "2", "--seed", seed)
		args = append(args, "-m", seed+".model")
	}
	if s := decode[eval.Summary](t, mustPipe(t, "", append(args, "--json")...)); len(s.Rows) != 2 || s.Rows[1].Cells[0].Seeds != 2 {
		t.Errorf("got\n%v", s)
	}
	if got := mustPipe(t, "", append(args, "--format", "markdown")...); !strings.Contains(got, "| 1.model: add, 2 seeds |") || !strings.Contains(got, "**1.000**") {
		t.Errorf("got\n%s", got)
	}
}

func TestAnInterruptedEvalFailsAndWritesNothing(t *testing.T) {
	isolate(t)
	kitchenFiles(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	root := newRootCommand()
	root.SetArgs([]string{"eval", "ratings.csv", "-m", "kitchen.model", "--items", "items.tsv"})
	err := root.ExecuteContext(ctx)
	if _, written := os.Stat("items.tsv"); !errors.Is(err, context.Canceled) || written == nil {
		t.Errorf("got %v, and for the items %v", err, written)
	}
}

func TestFetch(t *testing.T) {
	mirrorGS2011(t)
	if got := mustPipe(t, "", "fetch", "gs2011"); !strings.Contains(got, filepath.Join(eval.DataDir(), "eval", "GS2011data.txt")) {
		t.Errorf("got %q", got)
	}
	if _, err := eval.Load("gs2011"); err != nil {
		t.Error(err)
	}
	if _, err := pipe(t, "", "fetch", "ks2014"); err == nil || !strings.Contains(err.Error(), "SHA-256") {
		t.Errorf("GS2011 passed for KS2014: %v", err)
	}
}

func TestReproduceFetchesBuildsAndDoesWithoutWordNet(t *testing.T) {
	mirrorGS2011(t)
	kitchenFiles(t)
	text := mustPipe(t, "", "reproduce", "--corpus", "triples.tsv")
	page, _ := os.ReadFile("discocat-report.html")
	for _, want := range []string{"Table 1", "Footnote 1", "0.172", "The corpus differs", "0 of 199", "does not cover every item"} {
		if !strings.Contains(text, want) || !strings.Contains(string(page), want) {
			t.Errorf("%q is not in both the page and\n%s", want, text)
		}
	}
	if !strings.Contains(string(page), "Table 3 is left out") {
		t.Error("the page does not say that Table 3 is missing")
	}
	if _, err := pipe(t, "", "reproduce", "--corpus", "triples.tsv", "-o", "triples.tsv"); err == nil {
		t.Error("the report may replace the corpus")
	}
}
