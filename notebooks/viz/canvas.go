package viz

import (
	"strconv"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/discocat-go/discocat/internal/lab/picture"
)

// A canvas is a chart with hidden axes, measured in pixels from the top left, to draw on.
// On a narrow page it scrolls, since its words would not shrink with it.
type canvas struct{ *charts.Line }

func newCanvas(l Labels, width, height float64) canvas {
	c := canvas{charts.NewLine()}
	style(c.Line, l, 0)
	c.Initialization.Width, c.Initialization.Height = pixels(int(width)), pixels(l.top()+int(height))
	c.GridList[0] = opts.Grid{Left: "0", Right: "0", Top: strconv.Itoa(l.top()), Bottom: "0"}
	c.XAxisList[0] = opts.XAxis{Show: opts.Bool(false), Type: "value", Min: 0, Max: width}
	c.YAxisList[0] = opts.YAxis{Show: opts.Bool(false), Type: "value", Min: 0, Max: height, Inverse: opts.Bool(true)}
	c.shrinkTo(int(width))
	return c
}

// shrinkTo sets the least width at which the drawing can be read.
func (c canvas) shrinkTo(width int) { c.Accept(extras{limits: picture.Limits{MinWidth: width}}) }

// strokes draws paths as one series.
func (c canvas) strokes(name, colour string, width float32, paths ...[]Point) {
	var data []opts.LineData
	for _, path := range paths {
		for _, p := range path {
			data = append(data, opts.LineData{Value: p.value()})
		}
		data = append(data, opts.LineData{Value: "-"}) // ECharts' gap
	}
	c.AddSeries(name, data, symbol("none", nil), stroke(colour, width))
}

// marks draws points as one series.
func (c canvas) marks(name string, points []Point, options ...charts.SeriesOpts) {
	data := make([]opts.ScatterData, len(points))
	for i, p := range points {
		data[i] = opts.ScatterData{Name: p.Label, Value: p.value()}
	}
	c.Overlap(charts.NewScatter().AddSeries(name, data, options...))
}

// texts writes the labels of points, centred on them.
func (c canvas) texts(name, colour string, size float32, points ...Point) {
	c.marks(name, points, symbol("circle", 1), coloured("transparent"),
		charts.WithLabelOpts(opts.Label{Show: opts.Bool(true), Position: "inside", Formatter: "{b}", Color: colour, FontSize: size}))
}

// curve returns a path from a to b; along gives the fractions of the way across and down.
func curve(a, b Point, along func(t float64) (across, down float64)) []Point {
	const steps = 8
	path := make([]Point, steps+1)
	for i := range path {
		across, down := along(float64(i) / steps)
		path[i] = Point{X: a.X + across*(b.X-a.X), Y: a.Y + down*(b.Y-a.Y)}
	}
	return path
}

// ease goes from 0 to 1, level at both ends.
func ease(t float64) float64 { return t * t * (3 - 2*t) }

func (p Point) moved(x, y float64) Point { return Point{p.X + x, p.Y + y, p.Label} }
