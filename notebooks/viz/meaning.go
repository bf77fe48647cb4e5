package viz

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-echarts/go-echarts/v2/charts"

	"github.com/discocat-go/discocat/discocat"
)

var errNoModel = errors.New("only a meaning that a model composed can be drawn against its words")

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
	return Bars(Labels{Title: "Words nearest to " + quote(a), Note: spelling(a), X: "cosine"}, names, Group{"cosine", values})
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
	basis := a.Model().Basis()
	ends, values := make([]end, len(contexts)), make([]float64, len(contexts))
	for i, c := range contexts {
		ends[i].dimension, values[i] = slices.Index(basis, c.Word), c.Weight
	}
	names, led, err := nameEnds(a.Model(), ends)
	if err != nil {
		return failed(charts.NewBar(), err)
	}
	l := Labels{Title: "Strongest contexts of " + quote(a), Note: note(spelling(a), when(led, leadersNote)), X: "coordinate, at unit length"}
	c := Bars(l, names, Group{"coordinate", values})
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
	legend := captions(a, b)
	first, second := Group{Name: legend[0]}, Group{Name: legend[1]}
	var ends []end
	var shown float64
	for _, i := range largest(shares, 8) {
		ends, shown = append(ends, end{i, u[i]+v[i] < 0}), shown+float64(shares[i])
		first.Values, second.Values = append(first.Values, float64(u[i])), append(second.Values, float64(v[i]))
	}
	names, led, err := nameEnds(a.Model(), ends)
	if err != nil {
		return failed(charts.NewBar(), err)
	}
	for i, e := range ends {
		if led && e.negative { // such an axis has no natural direction, so it points at the words that name it
			first.Values[i], second.Values[i] = -first.Values[i], -second.Values[i]
		}
	}
	sum := fmt.Sprintf("the cosine is the sum of the products of these pairs of bars; the %d shown give %.3f", len(names), shown)
	return Bars(Labels{
		Title: fmt.Sprintf("Similarity %.3f", cosine),
		Note:  note(spelling(a, b), sum, when(led, leadersNote)),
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
	all := slices.Concat(rows, columns)
	names := captions(all...)
	var first error
	c := Heatmap(Labels{Title: title, Note: note(spelling(all...), "cosines")}, names[:len(rows)], names[len(rows):], func(i, j int) float64 {
		cosine, err := discocat.Similarity(rows[i], columns[j])
		first = cmp.Or(first, err)
		return cosine
	})
	if first != nil {
		return failed(c, first)
	}
	return c
}
