package eval_test

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/eval"
)

// graded has 30 items, whose ratings rise.
func graded(name string) (d *eval.Dataset, rising, falling []float64) {
	var pairs []eval.Pair
	for i := range 30 {
		pairs = append(pairs, eval.Pair{A: "pot", B: fmt.Sprint(i), Rating: float64(i)})
		rising, falling = append(rising, float64(i)), append(falling, float64(-i))
	}
	return eval.Pairs(name, pairs), rising, falling
}

func ExampleTable_Summary() {
	var table eval.Table
	for _, name := range []string{"first", "second"} {
		d, rising, falling := graded(name)
		table = append(table, must(eval.Scorer{}.Correlate(d,
			eval.System{Name: "flat", Scores: make([]float64, 30)}, eval.System{Name: "up", Scores: rising}, eval.System{Name: "down", Scores: falling}))...)
	}
	fmt.Print(table.Summary().Markdown())
	// Output:
	// | composer | first (ρ, item means) | second (ρ, item means) |
	// | ---      |                   --: |                    --: |
	// | flat     |                 0.000 |                  0.000 |
	// | up       |           **1.000** † |            **1.000** † |
	// | down     |              -1.000 † |               -1.000 † |
	//
	// The best of each column is highlighted.
	//
	// † differs from the first of its column: p < 0.05 by a paired bootstrap over the items, with Holm's correction for 4 tests.
}

func TestMarksAreCorrectedForTheWholeTable(t *testing.T) {
	summary := func(names ...string) eval.Summary {
		var table eval.Table
		for _, name := range names {
			d, rising, falling := graded(name)
			table = append(table, must(eval.Scorer{Resamples: 99}.Correlate(d, eval.System{Name: "up", Scores: rising}, eval.System{Name: "down", Scores: falling}))...)
		}
		return table.Summary()
	}
	// Each test alone has p = 2 / 100.
	one, three := summary("a"), summary("a", "b", "c")
	near(t, "the only p", *one.Rows[1].Cells[0].P, 0.02)
	near(t, "one p of three", *three.Rows[1].Cells[2].P, 0.06)
	for got, want := range map[string]string{
		one.String():   "*1.000*\ndown           -1.000 †\n",
		one.LaTeX():    "up & \\textbf{1.000} \\\\\ndown & $-$1.000\\rlap{$^\\dagger$} \\\\\n",
		one.CSV():      "\n,up,1,1,1,1,,1\n,down,1,-1,-1,-1,0.02,0\n",
		three.String(): "  -1.000\n",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in\n%s", want, got)
		}
	}
}

func TestModelsThatDifferOnlyInSeedAreOneRow(t *testing.T) {
	variant := func(name string, seed uint64, dimensions int, weigh func(n, _, _ uint64, _ int64) float64) eval.Variant {
		s := discocat.Paper()
		s.Reduction, s.Dimensions, s.Seed, s.Weigh = discocat.NMF, dimensions, seed, weigh
		return eval.Variant{Name: name, Settings: s}
	}
	own := func(n, _, _ uint64, _ int64) float64 { return float64(n) }
	variants := []eval.Variant{
		variant("a", 1, 3, nil), variant("narrower", 2, 2, nil), variant("b", 2, 3, nil), variant("c", 3, 3, nil), variant("a again", 1, 3, nil),
		variant("own", 1, 3, own), variant("own", 2, 3, own), variant("another's own", 3, 3, own),
	}
	table := must(eval.Sweep(t.Context(), countTriples(t, "triples.tsv"), variants, []*eval.Dataset{must(read(landmarks))}, discocat.Add))
	for i, score := range []float64{0.1, 0.9, 0.2, 0.6} {
		table[i].Score = score
	}
	s := table.Summary()
	var labels []string
	for _, row := range s.Rows {
		labels = append(labels, row.Label())
	}
	if want := []string{"a: add, 3 seeds", "narrower: add", "a again: add", "own: add, 2 seeds", "another's own: add"}; !slices.Equal(labels, want) {
		t.Errorf("the rows are %q", labels)
	}
	if len(s.Columns) != 2 || s.Columns[1].Scale != "ρ, item means" || !strings.Contains(s.String(), "0.300 (0.100, 0.600)") {
		t.Errorf("got\n%v", s)
	}
}

func TestASummaryHasGapsAndNotes(t *testing.T) {
	definitions := must(read("term,pos,definition\nchef,n,cook\npot,n,pan\nfire,v,bake\nfire,v,qqq\n"))
	definitions.Name, definitions.FromWordNet = "glosses", true
	table := append(score(landmarks, discocat.Add), must(eval.Score(kitchen(), definitions, eval.HeadWord, discocat.Add))...)
	s := table.Summary()
	if len(s.Columns) != 4 || s.Rows[1].Cells[0] != nil || s.Rows[0].Cells[2].P != nil || s.Rows[1].Cells[3].P == nil {
		t.Errorf("got\n%v", s)
	}
	for _, want := range []string{"3 of 4 in glosses", "glosses: Made from WordNet"} {
		if !strings.Contains(s.String(), want) {
			t.Errorf("want %q in\n%v", want, s)
		}
	}
	if empty := (eval.Table{}).Summary(); empty.String() != "composer\n\n" || empty.CSV() != "model,composer,seeds\n" {
		t.Errorf("an empty table has the summary %q", empty)
	}
}

func TestNamesStayTextInASummary(t *testing.T) {
	const name = "- a|b *c* <i> [d](e) $f_g$ \\h 5%\n\x1b"
	d, rising, _ := graded(name)
	d.Note = "Noted."
	s := must(eval.Scorer{}.Correlate(d, eval.System{Name: name, Scores: rising})).Summary()
	for got, want := range map[string]string{
		s.String():   `- a|b *c* <i> [d](e) $f_g$ \h 5%`,
		s.Markdown(): `- a\|b \*c\* &lt;i> [d]\(e) \$f\_g\$ \\h 5%`,
		s.LaTeX():    `- a\textbar{}b {*}c{*} \textless{}i\textgreater{} {[}d{]}(e) \$f\_g\$ \textbackslash{}h 5\%`,
	} {
		if strings.Count(got, want) != 3 || strings.Contains(got, "\x1b") { // in the header, the row and the note
			t.Errorf("want %q three times in\n%s", want, got)
		}
	}
	if !strings.Contains(s.Markdown(), "\n\\- a") {
		t.Errorf("the note starts a list:\n%s", s.Markdown())
	}
	if rows := must(csv.NewReader(strings.NewReader(s.CSV())).ReadAll()); !strings.HasPrefix(rows[0][3], "'"+name) || rows[1][1] != "'"+name {
		t.Errorf("the CSV has %q", rows)
	}
}
