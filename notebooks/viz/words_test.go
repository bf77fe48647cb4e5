package viz_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/builtin"
	"github.com/discocat-go/discocat/eval"
	"github.com/discocat-go/discocat/notebooks/viz"
)

func TestEveryPictureOfAMeaningNamesItsUnknownWords(t *testing.T) {
	m := must(builtin.Best())
	typo, dog, cat := must(m.Compose("an instrumnet that has strings")), must(m.Compose("dog")), must(m.Compose("cat"))
	all := []discocat.Meaning{dog, cat, typo}
	for i, f := range []viz.Figure{
		viz.Diagram(typo), viz.Neighbours(typo, 3), viz.Contexts(typo, 3), viz.Compare(dog, typo),
		viz.Similarities("", all[:1], all), viz.Sentences(all, make([]string, 3)),
	} {
		if !strings.Contains(must(viz.HTML(f)), "unknown word “instrumnet”; did you mean instrument") {
			t.Errorf("picture %d says nothing", i)
		}
	}
}

func TestNumberedDimensionsAreNamedByTheirLeadingWords(t *testing.T) {
	m := must(builtin.Best())
	dog := must(m.Compose("dog"))
	dimension := slices.Index(m.Basis(), must(m.Contexts(dog, 1))[0].Word)
	axis := make(discocat.Vector, m.Dim())
	axis[dimension] = 1
	var leaders []string
	for _, n := range must(m.NeighboursAmong(discocat.InN(axis), 3, 5000)) {
		leaders = append(leaders, n.Word)
	}
	expect(t, draw(t, viz.Contexts(dog, 1)).YAxis[0].Data, []string{strings.Join(leaders, ", ")})
	for _, f := range []viz.Figure{viz.Compare(dog, must(m.Compose("cat"))), viz.Verb(m, "chase", 4)} {
		if names := draw(t, f).YAxis[0].Data; strings.Contains(strings.Join(names, ""), "#") {
			t.Errorf("the rows are %q", names)
		}
	}
}

func TestSeriesHaveNamesOfTheirOwn(t *testing.T) {
	m := toy()
	add, multiply := must(m.ComposeWith(discocat.Add, "dog chase cat")), must(m.ComposeWith(discocat.Multiply, "dog chase cat"))
	expect(t, draw(t, viz.Compare(add, multiply)).Series[1].Name, "multiply: dog chase cat")
	expect(t, draw(t, viz.Compare(add, add)).Series[1].Name, "dog chase cat (2)")
}

func TestLongColumnsAreNumbered(t *testing.T) {
	long := []string{strings.Repeat("word ", 14), "short"}
	zero := func(int, int) float64 { return 0 }
	square, oblong := draw(t, viz.Heatmap(viz.Labels{}, long, long, zero)), draw(t, viz.Heatmap(viz.Labels{}, long[1:], long, zero))
	expect(t, []any{square.XAxis[0].Data, square.YAxis[0].Data[1], strings.HasSuffix(oblong.Title.Subtext, "\n2. short")}, []any{[]string{"1", "2"}, "2. short", true})
}

func TestResultsDrawEveryDatasetAndSayWhatWasLost(t *testing.T) {
	pairs := []eval.Pair{{A: "dog", B: "wolf", Rating: 2}, {A: "dog", B: "cat", Rating: 1}, {A: "dog", B: "mouse", Rating: 3}, {A: "dog", B: "wofl", Rating: 3}}
	d := draw(t, viz.Results(append(must(eval.Score(toy(), eval.Pairs("one", pairs[:3]), discocat.Add)), must(eval.Score(toy(), eval.Pairs("two", pairs), discocat.Add))...)))
	expect(t, d.YAxis[0].Data, []string{"one · add", "two · add"})
	expect(t, d.Title.Subtext, "3 + 4 items\nunknown words (wofl) are in 1 of the items of two\nno meaning could be composed for 1 of the items of two")
}

func TestResultsNameWordsThatWereComposedFromTheirSpelling(t *testing.T) {
	table := eval.Table{{Dataset: "mine", Composer: "blend", Items: 9, Covered: 9, WithUnknown: 5, UnknownWords: []string{"a", "b", "c", "d"}, TrainedOn: 2}}
	expect(t, draw(t, viz.Results(table)).Title.Subtext, "9 items\nunknown words (a, b, c, …) are in 5 of the items\nthe model was trained on 2 of the items")
}

func TestSheetShowsScalesAndBoldFiguresAsText(t *testing.T) {
	page := must(viz.HTML(viz.Sheet(eval.Sheet{
		Header: []string{"composer", "<i>"}, Scales: []string{"", "<u>"},
		Rows: [][]string{{"one", "0.5 †"}, {"two", "<s> (1, 2)"}}, Bold: map[[2]int]bool{{0, 1}: false, {1, 1}: true},
	})))
	for _, want := range []string{">composer</th>", "&lt;i&gt; <small", "&lt;u&gt;</small></th>", ">0.5 †</td>", "><b>&lt;s&gt;</b> (1, 2)</td>"} {
		if !strings.Contains(page, want) {
			t.Errorf("%s lacks %s", page, want)
		}
	}
}

func TestSentencesShareTheProjectionOfWords(t *testing.T) {
	m := toy()
	words := draw(t, viz.Map(m, map[string][]string{"pets": {"dog", "cat"}, "wild": {"wolf", "mouse"}}))
	var meanings []discocat.Meaning
	for _, word := range []string{"wolf", "dog", "mouse", "cat"} {
		meanings = append(meanings, must(m.Compose(word)))
	}
	d := draw(t, viz.Sentences(meanings, []string{"wild", "pets", "wild", "pets"}))
	expect(t, []any{d.values("pets"), d.values("wild"), len(d.values("wild"))}, []any{words.values("pets"), words.values("wild"), 2})
}
