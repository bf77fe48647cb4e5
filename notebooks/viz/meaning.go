package viz

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-echarts/go-echarts/v2/charts"

	"github.com/discocat-go/discocat/discocat"
)

var errNoModel = errors.New("only a meaning that a model composed can be drawn against its words")

// text returns what a meaning was composed from, and any telling words that its composer ignored.
func text(a discocat.Meaning) string {
	name := "a phrase"
	if d := a.Derivation(); d != nil {
		name = d.Text
	}
	if ignored := a.Ignored(); len(ignored) > 0 {
		name += " (ignoring " + strings.Join(ignored, ", ") + ")"
	}
	return name
}

func quote(a discocat.Meaning) string { return "“" + text(a) + "”" }

// Neighbours draws the k words nearest to a meaning.
func Neighbours(a discocat.Meaning, k int) *charts.Bar {
	if a.Model() == nil {
		return failed(charts.NewBar(), errNoModel)
	}
	neighbours, err := a.Model().Neighbours(a, k)
	if err != nil {
		return failed(charts.NewBar(), err)
	}
	names, values := make([]string, len(neighbours)), make([]float64, len(neighbours))
	for i, n := range neighbours {
		names[i], values[i] = n.Word, n.Similarity
	}
	return Bars(Labels{Title: "Words nearest to " + quote(a), X: "cosine"}, names, Group{"cosine", values})
}

// Contexts draws the k largest coordinates of a meaning.
func Contexts(a discocat.Meaning, k int) *charts.Bar {
	if a.Model() == nil {
		return failed(charts.NewBar(), errNoModel)
	}
	contexts, err := a.Model().Contexts(a, k)
	if err != nil {
		return failed(charts.NewBar(), err)
	}
	names, values := make([]string, len(contexts)), make([]float64, len(contexts))
	for i, c := range contexts {
		names[i], values[i] = c.Word, c.Weight
	}
	c := Bars(Labels{Title: "Strongest contexts of " + quote(a), X: "coordinate, at unit length"}, names, Group{"coordinate", values})
	c.Colors = []string{green}
	return c
}

// Compare gives the cosine of two meanings in N, and draws the dimensions that add most to it.
func Compare(a, b discocat.Meaning) *charts.Bar {
	cosine, err := discocat.Similarity(a, b)
	switch {
	case err != nil:
		return failed(charts.NewBar(), err)
	case a.Model() == nil:
		return failed(charts.NewBar(), errNoModel)
	case a.Vector() == nil:
		return failed(charts.NewBar(), errors.New("viz.Compare draws meanings in N: for those in N ⊗ N use viz.Similarities"))
	}
	u, v := a.Vector().Unit(), b.Vector().Unit()
	shares := u.Mul(v)
	basis := a.Model().Basis()
	first, second := Group{Name: text(a)}, Group{Name: text(b)}
	var names []string
	var shown float64
	for _, i := range largest(shares, 8) {
		names, shown = append(names, basis[i]), shown+float64(shares[i])
		first.Values, second.Values = append(first.Values, float64(u[i])), append(second.Values, float64(v[i]))
	}
	return Bars(Labels{
		Title: fmt.Sprintf("Similarity %.3f", cosine),
		Note:  fmt.Sprintf("the cosine is the sum of the products of these pairs of bars; the %d shown give %.3f", len(names), shown),
		X:     "coordinate, at unit length",
	}, names, first, second)
}

// largest returns the indices of the k largest coordinates of v, the largest first.
func largest(v discocat.Vector, k int) []int {
	indices := make([]int, len(v))
	for i := range indices {
		indices[i] = i
	}
	slices.SortStableFunc(indices, func(i, j int) int { return cmp.Compare(v[j], v[i]) })
	return indices[:max(0, min(k, len(indices)))]
}

// Similarities draws the cosine of each meaning in rows with each in columns.
func Similarities(title string, rows, columns []discocat.Meaning) *charts.HeatMap {
	texts := func(meanings []discocat.Meaning) []string {
		names := make([]string, len(meanings))
		for i, a := range meanings {
			names[i] = text(a)
		}
		return names
	}
	var first error
	c := Heatmap(Labels{Title: title, Note: "cosines"}, texts(rows), texts(columns), func(i, j int) float64 {
		cosine, err := discocat.Similarity(rows[i], columns[j])
		first = cmp.Or(first, err)
		return cosine
	})
	if first != nil {
		return failed(c, first)
	}
	return c
}
