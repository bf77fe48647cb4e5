package viz_test

import (
	"encoding/json"
	"html"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/pregroup"
	"github.com/discocat-go/discocat/eval"
	"github.com/discocat-go/discocat/notebooks/viz"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func toy() *discocat.Model {
	return must(discocat.Define(discocat.Definition{
		Basis:   []string{"bark", "purr", "squeak"},
		Words:   map[string]discocat.Vector{"dog": {4, 3, 0}, "cat": {0, 3, 4}, "mouse": {0, 0, 2}, "wolf": {5, 1, 0}, "chase": {1, 1, 1}},
		Triples: [][3]string{{"dog", "chase", "cat"}, {"dog", "chase", "cat"}, {"cat", "chase", "mouse"}},
	}))
}

// drawing is what the browser is given of a chart.
type drawing struct {
	Title  struct{ Text, Subtext string }
	Color  []string
	XAxis  []struct{ Data []string }
	YAxis  []struct{ Data []string }
	Series []struct {
		Name string
		Data []struct {
			Name  string
			Value any
		}
	}
}

func draw(t *testing.T, f viz.Figure) drawing {
	t.Helper()
	page, err := viz.HTML(f)
	if err != nil {
		t.Fatal(err)
	}
	_, spec, _ := strings.Cut(page, `application/json">`)
	spec, _, _ = strings.Cut(spec, "</script>")
	var parsed struct{ Option drawing }
	if err := json.Unmarshal([]byte(spec), &parsed); err != nil {
		t.Fatal(err)
	}
	return parsed.Option
}

func (d drawing) values(series string) (values []any) {
	for _, s := range d.Series {
		for _, point := range s.Data {
			if s.Name == series {
				values = append(values, point.Value)
			}
		}
	}
	return values
}

func expect(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzWordsStayText(f *testing.F) {
	f.Add(`</script><img src=x onerror="alert(1)">`)
	f.Add("<!-- __f__alert(1)__f__ \u2028 & %s")
	f.Fuzz(func(t *testing.T, word string) {
		figures := func(word string) []viz.Figure {
			l := viz.Labels{Title: word, Note: word, X: word, Y: word}
			diagram := must(pregroup.NewDiagram([]pregroup.Word{{Text: "x" + word, Type: pregroup.MustType("n")}}, nil))
			own := charts.NewPie().AddSeries(word, []opts.PieData{{Name: word, Value: 1}})
			return []viz.Figure{
				viz.Heading(word), viz.Text(word), viz.Wires(word, diagram), own,
				viz.Table{Title: word, Columns: []string{word}, Rows: [][]any{{word}}, Notes: []string{word}},
				viz.Bars(l, []string{word}, viz.Group{Name: word, Values: []float64{1}}),
				viz.Tree(corpus.Sentence{{Form: word, Rel: word, Head: 2}, {Lemma: word}}),
			}
		}
		var plain, page strings.Builder
		if viz.WritePage(&plain, "plain", figures("plain")...) != nil || viz.WritePage(&page, word, figures(word)...) != nil {
			t.Fatal("no page")
		}
		expect(t, strings.Count(page.String(), "<"), strings.Count(plain.String(), "<"))
		if !strings.Contains(page.String(), html.EscapeString(word)) {
			t.Error("the word is lost")
		}
	})
}

func FuzzLaw(f *testing.F) {
	for _, seed := range []string{"σ 1; 1 μ = μ; σ", "1 η; ε 1 = 1, ζ; ι", "", ";", "=,", "σ; σ", "x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, equation string) {
		if _, err := viz.HTML(viz.Law("law", equation)); err != nil && strings.Contains(err.Error(), "its data holds") {
			t.Error(err)
		}
	})
}

func TestBadFiguresSayWhy(t *testing.T) {
	m := toy()
	dog := must(m.Compose("dog"))
	square := must(m.ComposeWith(discocat.Relational, "dog chase cat"))
	one := []string{"a"}
	for want, f := range map[string]viz.Figure{
		"NaN":                   viz.Bars(viz.Labels{}, one, viz.Group{Values: []float64{math.NaN()}}),
		"Inf":                   viz.Heatmap(viz.Labels{}, one, one, func(int, int) float64 { return math.Inf(1) }),
		"interval is NaN":       viz.Scores(viz.Labels{}, viz.Score{Low: math.NaN(), High: 1}),
		"1 names but 0 values":  viz.Bars(viz.Labels{}, one, viz.Group{}),
		"too large":             viz.Heatmap(viz.Labels{}, make([]string, 2000), one, nil),
		"logarithmic":           viz.LogLog(viz.Labels{}, viz.Series{Points: []viz.Point{{X: 1}}}),
		"row 1 has 2 cells":     viz.Table{Columns: one, Rows: [][]any{{1, 2}}},
		"takes 1 wires":         viz.Law("", "σ; σ"),
		"head 7":                viz.Tree(corpus.Sentence{{Head: 7}}),
		"basis words":           viz.Cube("", one, new(discocat.Tensor).At),
		"dgo":                   viz.Map(m, map[string][]string{"": {"dgo"}}),
		"same direction":        viz.Map(m, map[string][]string{"": {"dog", "dog", "dog"}}),
		"mouse":                 viz.Verb(m, "mouse", 3),
		"N ⊗ N":                 viz.Compare(dog, square),
		"a model composed":      viz.Neighbours(discocat.InN(discocat.Vector{1}), 3),
		"from a phrase":         viz.Diagram(discocat.Meaning{}),
		"no results":            viz.Results(nil),
		"needs a result":        viz.Judgements(&eval.Dataset{}, eval.Result{}),
		"a bar3D chart needs":   charts.NewBar3D(),
		"a geo chart needs":     charts.NewGeo(),
		"0 rows":                viz.Similarities("", nil, nil),
		"1 sentences with 0":    viz.Sentences([]discocat.Meaning{dog}, nil),
		"cannot map sentence 2": viz.Sentences([]discocat.Meaning{dog, square}, []string{"a", "b"}),
		"3 to 1000":             viz.Sentences(nil, nil),
		"cannot show":           nil,
	} {
		if _, err := viz.HTML(f); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestChartsCanBeRestyled(t *testing.T) {
	chart := viz.Neighbours(must(toy().Compose("dog")), 2)
	chart.Colors, chart.Title.Title, chart.Initialization.Height = []string{"crimson"}, "</script>", "123px"
	d := draw(t, chart)
	expect(t, []any{d.Color, d.Title.Text, d.YAxis[0].Data}, []any{[]string{"crimson"}, "</script>", []string{"wolf", "chase"}})
	var page strings.Builder
	if err := chart.Render(&page); err != nil || !strings.Contains(page.String(), `"height":123`) || !strings.Contains(page.String(), "<h1>&lt;/script&gt;") {
		t.Errorf("the chart's own Render: %v", err)
	}
}

func TestCompareShowsSharedContextsFirst(t *testing.T) {
	m := toy()
	d := draw(t, viz.Compare(must(m.Compose("dog")), must(m.Compose("cat"))))
	expect(t, []any{d.Title.Text, d.YAxis[0].Data[0], d.values("dog")[0]}, []any{"Similarity 0.360", "purr", 0.6})
}

func TestVerbKeepsTheHeaviestRowsAndColumns(t *testing.T) {
	d := draw(t, viz.Verb(toy(), "chase", 1)) // 2 dog ⊗ cat + cat ⊗ mouse
	expect(t, []any{d.YAxis[0].Data, d.XAxis[0].Data, d.Series[0].Data[0].Name}, []any{[]string{"bark"}, []string{"squeak"}, "bark, squeak: 32"})
	expect(t, draw(t, viz.Arguments(toy(), "chase", 1)).Series[0].Name, "dog chase cat: 2")
}

func TestMapOfThreeWordsKeepsTheirDistances(t *testing.T) {
	m, words := toy(), []string{"dog", "cat", "mouse"}
	d := draw(t, viz.Map(m, map[string][]string{"all": words, "absent": {"yeti"}}))
	expect(t, strings.HasSuffix(d.Title.Subtext, "lacks yeti"), true)
	places := d.values("all")
	for i := range words {
		j := (i + 1) % len(words)
		p, q := places[i].([]any), places[j].([]any)
		got := math.Hypot(p[0].(float64)-q[0].(float64), p[1].(float64)-q[1].(float64))
		if want := math.Sqrt(2 - 2*must(m.Compare(words[i], words[j]))); math.Abs(got-want) > 1e-3 {
			t.Errorf("%s to %s is %g, want %g", words[i], words[j], got, want)
		}
	}
}

func TestCubeFindsThePlane(t *testing.T) {
	m := toy()
	diagonal := draw(t, viz.Cube("", m.Basis(), must(discocat.EmbedObject(must(m.Verb("chase")))).At))
	full := draw(t, viz.Cube("", m.Basis(), func(int, int, int) float64 { return 1 }))
	expect(t, []any{len(diagonal.values("entries")), diagonal.values("plane") != nil, full.values("plane") != nil}, []any{5, true, false})
}

func TestZipfPlotsFrequencyByRank(t *testing.T) {
	text := "1\ta\ta\tX\t_\t_\t0\troot\t_\t_\n2\tb\tb\tX\t_\t_\t1\tdep\t_\t_\n3\tb\tb\tX\t_\t_\t1\tdep\t_\t_\n"
	counts := must(corpus.Count(t.Context(), []string{"-"}, corpus.Options{Stdin: strings.NewReader(text)}))
	defer counts.Close()
	expect(t, draw(t, viz.Zipf(counts)).values("words"), []any{[]any{1.0, 2.0}, []any{2.0, 1.0}})
}

func TestResultsAndWorstItems(t *testing.T) {
	d := eval.Pairs("toy", []eval.Pair{{A: "dog", B: "wolf", Rating: 2}, {A: "dog", B: "cat", Rating: 1}, {A: "dog", B: "mouse", Rating: 3}})
	table := must(eval.Score(toy(), d, discocat.Add))
	expect(t, draw(t, viz.Results(table)).values("measured here"), []any{-0.5})
	expect(t, draw(t, viz.Judgements(d, table[0])).values("items")[1], []any{1.0, 0.36})
	expect(t, viz.Worst(d, table[0], 1).(*viz.Table).Rows, [][]any{{"dog", "mouse", 3.0, 0.0, 1, 3}})

	published := draw(t, viz.Reproduction(eval.Comparison{Rows: []eval.Row{{Published: 0.2, Ours: 0.3, CI: &[2]float64{0.1, 0.4}}}}))
	expect(t, []any{published.values("published"), published.values("95% interval")[1]}, []any{[]any{[]any{0.2, 0.0}}, []any{0.4, 0.0}})
}

func TestConfusionCounts(t *testing.T) {
	var cells []string
	for _, cell := range draw(t, viz.Confusion("", []string{"a", "a", "b"}, []string{"b", "b", "b"})).Series[0].Data {
		cells = append(cells, cell.Name)
	}
	expect(t, cells, []string{"a, a: 0", "a, b: 2", "b, a: 0", "b, b: 1"})
}

func TestTableFormatsNumbers(t *testing.T) {
	row := []any{-1234567, 0.12345, float32(12345.6), 1e-9, -123, 2011, 2012.0}
	page := must(viz.HTML(viz.Table{Columns: make([]string, len(row)), Rows: [][]any{row}}))
	want := []string{">-1,234,567<", ">0.123<", ">12,346<", ">1.0e-09<", ">-123<", ">2011<", ">2012<"}
	if i := slices.IndexFunc(want, func(cell string) bool { return !strings.Contains(page, cell) }); i >= 0 {
		t.Errorf("no %s in %s", want[i], page)
	}
}

func TestAFailedPageLeavesTheOldOne(t *testing.T) {
	path := filepath.Join(t.TempDir(), "page.html")
	if viz.SavePage(path, "old") != nil || viz.SavePage(path, "new", viz.Law("", "?")) == nil {
		t.Fatal("the first page should be saved, and the second fail")
	}
	if !strings.Contains(string(must(os.ReadFile(path))), "<h1>old</h1>") {
		t.Error("the old page is gone")
	}
}
