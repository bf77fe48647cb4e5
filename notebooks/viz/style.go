package viz

import (
	"fmt"
	"io"
	"strconv"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-echarts/go-echarts/v2/render"

	"github.com/discocat-go/discocat/internal/lab/picture"
)

// Okabe and Ito's colours, without the black and yellow that one theme or the other hides.
const (
	blue      = "#0a7fc2"
	orange    = "#e69f00"
	green     = "#009e73"
	vermilion = "#d55e00"
	pink      = "#cc79a7"
	sky       = "#56b4e9"
	grey      = "#8c8c8c"
	ink       = "currentColor"
)

const chartWidth = 760

// Labels are the words around a chart.
type Labels struct {
	Title, Note string // the note goes under the title
	X, Y        string // the names of the axes
}

// top returns the room that the title and note take, in pixels.
func (l Labels) top() int {
	if l.Note != "" {
		return 62
	}
	return 42
}

// A chart is any of go-echarts' charts with two axes.
type chart interface {
	Figure
	SetGlobalOptions(...charts.GlobalOpts) *charts.RectChart
}

// style gives c the package's look, with a plot of the given height in pixels.
func style(c chart, l Labels, height int) {
	rect := c.SetGlobalOptions(
		charts.WithTitleOpts(opts.Title{Title: l.Title, Subtitle: l.Note}),
		charts.WithLegendOpts(opts.Legend{Show: opts.Bool(false)}),
		charts.WithTooltipOpts(opts.Tooltip{Show: opts.Bool(true), Trigger: "item", Formatter: "{b}"}),
		charts.WithColorsOpts(opts.Colors{blue, orange, green, vermilion, pink, sky, grey}),
		charts.WithGridOpts(opts.Grid{Left: "34", Right: "48", Top: strconv.Itoa(l.top()), Bottom: "32", ContainLabel: opts.Bool(true)}),
		charts.WithXAxisOpts(opts.XAxis{Type: "value", Name: l.X, NameLocation: "middle", NameGap: 28}),
		charts.WithYAxisOpts(opts.YAxis{Type: "value", Name: l.Y, NameLocation: "middle", NameGap: 46}),
	)
	rect.Initialization.Width, rect.Initialization.Height = pixels(chartWidth), pixels(l.top()+height+56)
	rect.Renderer = pageRenderer{rect.Renderer, c, &rect.Title}
}

// showLegend puts a legend of the named series under the plot.
func showLegend(c *charts.RectChart, names ...string) {
	c.Legend = opts.Legend{Show: opts.Bool(true), Bottom: "0", Data: names}
	c.GridList[0].Bottom = "58"
}

// listDown makes the vertical axis a list of names, read from the top.
func listDown(c *charts.RectChart, names []string) {
	y := &c.YAxisList[0]
	if y.Name == "" {
		c.GridList[0].Left = "6"
	}
	y.Type, y.Data, y.Inverse = "category", names, opts.Bool(true)
	y.AxisLabel, y.AxisLine = &opts.AxisLabel{Show: opts.Bool(true), Interval: "0"}, &opts.AxisLine{OnZero: opts.Bool(false)}
}

func pixels(n int) string { return strconv.Itoa(n) + "px" }

// round keeps five significant digits, which is more than a screen shows and keeps pages small.
func round(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 5, 64), 64)
	return rounded
}

// pageRenderer makes a chart's own Render method write text safely too.
type pageRenderer struct {
	render.Renderer
	figure Figure
	title  *opts.Title
}

func (r pageRenderer) Render(w io.Writer) error { return WritePage(w, r.title.Title, r.figure) }

// failed returns c, marked so that showing it reports err.
func failed[C chart](c C, err error) C {
	style(c, Labels{}, 0)
	c.SetGlobalOptions().Accept(extras{err: err})
	return c
}

// extras are what go-echarts has no field for. They travel in a chart's options, under extrasKey.
type extras struct {
	charts.BaseConfigurationVisitor
	err    error // why the chart could not be made
	limits picture.Limits
}

const extrasKey = "discocat"

func (e extras) Visit(option map[string]any) { option[extrasKey] = e }

// distinct numbers the repeats among names, since ECharts gives series of one name one colour.
func distinct(names []string) []string {
	taken, unique := map[string]bool{}, make([]string, len(names))
	for i, name := range names {
		unique[i] = name
		for n := 2; taken[unique[i]]; n++ {
			unique[i] = fmt.Sprintf("%s (%d)", name, n)
		}
		taken[unique[i]] = true
	}
	return unique
}

func coloured(colour string) charts.SeriesOpts {
	return charts.WithItemStyleOpts(opts.ItemStyle{Color: colour, Opacity: opts.Float(1)})
}

func stroke(colour string, width float32) charts.SeriesOpts {
	return charts.WithLineStyleOpts(opts.LineStyle{Color: colour, Width: width})
}

// symbol sets the shape of a series' points, and their size or width and height.
func symbol(shape string, size any) charts.SeriesOpts {
	return func(s *charts.SingleSeries) { s.Symbol, s.SymbolSize = shape, size }
}

// pointLabels writes each point's name beside it.
func pointLabels(position string) charts.SeriesOpts {
	return charts.WithLabelOpts(opts.Label{Show: opts.Bool(true), Position: position, Formatter: "{b}"})
}
