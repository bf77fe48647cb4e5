package viz

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat"
)

// Verb draws a transitive verb's matrix or, if it has more than k rows and columns,
// those with the largest sums.
func Verb(m *discocat.Model, verb string, k int) *charts.HeatMap {
	v, err := m.Verb(verb)
	if err != nil {
		return failed(charts.NewHeatMap(), err)
	}
	l := Labels{Title: "The matrix of “" + verb + "”", X: "context of the object", Y: "context of the subject"}
	rows := largest(make(discocat.Vector, m.Dim()), k) // all tie, so they stay in order
	columns := rows
	if m.Dim() > k {
		ones := slices.Repeat(discocat.Vector{1}, m.Dim())
		rows, columns = largest(v.Apply(ones), k), largest(v.ApplyT(ones), k)
		l.Note = fmt.Sprintf("the heaviest %d of its %d rows and columns", len(rows), m.Dim())
	}
	var ends []end
	for _, i := range slices.Concat(rows, columns) {
		ends = append(ends, end{dimension: i})
	}
	names, led, err := nameEnds(m, ends)
	if err != nil {
		return failed(charts.NewHeatMap(), err)
	}
	l.Note = note(l.Note, when(led, leadersNote))
	return Heatmap(l, names[:len(rows)], names[len(rows):], func(i, j int) float64 { return v.At(rows[i], columns[j]) })
}

// Arguments draws the k commonest pairs of subject and object behind a verb's matrix.
func Arguments(m *discocat.Model, verb string, k int) *charts.Line {
	pairs, err := m.Arguments(corpus.Transitive, verb)
	if err != nil {
		return failed(charts.NewLine(), err)
	}
	all := len(pairs)
	pairs = pairs[:max(0, min(k, all))]
	var sides [2][]string // subjects and objects, in order of first appearance
	for _, pair := range pairs {
		for side, word := range pair.Words {
			if !slices.Contains(sides[side], word) {
				sides[side] = append(sides[side], word)
			}
		}
	}
	height := 24 * float64(max(len(sides[0]), len(sides[1])))
	place := func(side int, word string) Point {
		row := float64(slices.Index(sides[side], word)) + 0.5
		return Point{140 + 300*float64(side), 24 + height*row/float64(len(sides[side])), word}
	}

	c := newCanvas(Labels{
		Title: "The subjects and objects of “" + verb + "”",
		Note:  fmt.Sprintf("the commonest %d of %d pairs; a thicker line is a pair seen more often", len(pairs), all),
	}, 580, height+28)
	c.shrinkTo(580 * (7*widest(slices.Concat(sides[:]...)) + 16) / 140) // the margins must hold the words
	for _, pair := range pairs {
		c.strokes(fmt.Sprintf("%s %s %s: %d", pair.Words[0], verb, pair.Words[1], pair.Count), "", 0,
			curve(place(0, pair.Words[0]), place(1, pair.Words[1]), func(t float64) (float64, float64) { return t, ease(t) }))
		series := &c.MultiSeries[len(c.MultiSeries)-1]
		width := math.Max(1, 9*float64(pair.Count)/float64(pairs[0].Count))
		series.LineStyle, series.Smooth = &opts.LineStyle{Color: blue, Width: float32(width), Opacity: opts.Float(0.5)}, opts.Bool(true)
	}
	for side, position := range []string{"left", "right"} {
		var points []Point
		for _, word := range sides[side] {
			points = append(points, place(side, word))
		}
		c.marks("words", points, symbol("circle", 10), coloured(blue), pointLabels(position))
	}
	c.texts("roles", grey, 13, Point{120, 10, "subject"}, Point{460, 10, "object"})
	return c.Line
}
