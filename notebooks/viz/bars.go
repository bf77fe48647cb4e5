package viz

import (
	"fmt"
	"math"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
)

// A Group is one colour of bar: a value for each name.
type Group struct {
	Name   string
	Values []float64
}

// Bars draws a row for each name, with a bar in it for each group.
func Bars(l Labels, names []string, groups ...Group) *charts.Bar {
	c := charts.NewBar()
	style(c, l, len(names)*(8+14*len(groups)))
	listDown(&c.RectChart, names)
	legend := make([]string, len(groups))
	for i, g := range groups {
		legend[i] = g.Name
	}
	legend = distinct(legend)
	for n, g := range groups {
		if len(g.Values) != len(names) {
			return failed(c, fmt.Errorf("cannot draw %q: %d names but %d values", l.Title, len(names), len(g.Values)))
		}
		data := make([]opts.BarData, len(names))
		for i, value := range g.Values {
			label := &opts.Label{Show: opts.Bool(true), Position: "right", Formatter: formatNumber(value), FontSize: 11}
			data[i] = opts.BarData{Name: names[i], Value: round(value), Label: label}
		}
		c.AddSeries(legend[n], data, charts.WithBarChartOpts(opts.BarChart{BarGap: "10%", BarCategoryGap: "25%"}))
	}
	c.Tooltip.Formatter = "{b}: {c}"
	if len(groups) > 1 {
		showLegend(&c.RectChart, legend...)
		c.Tooltip.Formatter = "{b} ({a}): {c}"
		c.Initialization.Height = pixels(l.top() + len(names)*(8+14*len(groups)) + 82)
	}
	return c
}

// A Score is a measured value. If Low < High they are its 95% interval.
type Score struct {
	Name             string
	Value, Low, High float64
	Published        *float64 // the figure in the literature, if there is one
}

// Scores draws a bar for each score, with its interval as whiskers and the published figure as a diamond.
func Scores(l Labels, scores ...Score) *charts.Bar {
	names, figures := make([]string, len(scores)), make([]string, len(scores))
	bars := make([]opts.BarData, len(scores))
	var whiskers []opts.LineData
	var published []opts.ScatterData
	for i, s := range scores {
		names[i], figures[i] = s.Name, formatNumber(s.Value)
		tooltip := s.Name + ": " + figures[i]
		if math.IsNaN(s.Low + s.High) {
			return failed(charts.NewBar(), fmt.Errorf("cannot draw %q: for %s the interval is NaN", l.Title, s.Name))
		}
		if s.Low < s.High {
			tooltip += fmt.Sprintf(" (%s to %s)", formatNumber(s.Low), formatNumber(s.High))
			for _, x := range []float64{s.Low, s.High} {
				whiskers = append(whiskers, opts.LineData{Name: tooltip, Value: []any{round(x), i}})
			}
			whiskers = append(whiskers, opts.LineData{Value: []any{"-", i}}) // ECharts' gap
		}
		bars[i] = opts.BarData{Name: tooltip, Value: round(s.Value)}
		if s.Published != nil {
			name := fmt.Sprintf("%s, published: %g", s.Name, *s.Published)
			published = append(published, opts.ScatterData{Name: name, Value: []any{*s.Published, i}})
			figures[i] += fmt.Sprintf(" (published %g)", *s.Published)
		}
	}

	c := charts.NewBar()
	style(c, l, 30*len(scores)+26)
	listDown(&c.RectChart, names)
	c.AddSeries("measured here", bars, charts.WithBarChartOpts(opts.BarChart{BarCategoryGap: "35%"}), coloured(sky))
	column := c.YAxisList[0] // the figures, to the right of the plot
	column.Data, column.Position = figures, "right"
	c.ExtendYAxis(column)
	c.GridList[0].Right = "10"
	legend := []string{"measured here"}
	if whiskers != nil {
		c.Overlap(charts.NewLine().AddSeries("95% interval", whiskers, symbol("rect", []float64{1.5, 10}), coloured(ink), stroke(ink, 1.5)))
		legend = append(legend, "95% interval")
	}
	if published != nil {
		c.Overlap(charts.NewScatter().AddSeries("published", published, symbol("diamond", 13), coloured(vermilion)))
		legend = append(legend, "published")
	}
	showLegend(&c.RectChart, legend...)
	return c
}
