package viz

import (
	"fmt"
	"strings"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
)

// A Point is a place on a chart. Its label appears in its tooltip.
type Point struct {
	X, Y  float64
	Label string
}

// A Series is a set of points of one colour and shape.
type Series struct {
	Name   string
	Points []Point
}

// Add appends a point.
func (s *Series) Add(x, y float64, label string) { s.Points = append(s.Points, Point{x, y, label}) }

func (p Point) value() []float64 { return []float64{round(p.X), round(p.Y)} }

func (p Point) tooltip() string {
	return strings.TrimSpace(fmt.Sprintf("%s (%g, %g)", p.Label, round(p.X), round(p.Y)))
}

// shape tells series apart without colour.
func shape(i int) string { return [...]string{"circle", "triangle", "rect", "diamond"}[i%4] }

// Scatter draws series of points.
func Scatter(l Labels, series ...Series) *charts.Scatter {
	c := charts.NewScatter()
	names := stylePlot(c, l, series)
	for i, s := range series {
		data := make([]opts.ScatterData, len(s.Points))
		for j, p := range s.Points {
			data[j] = opts.ScatterData{Name: p.tooltip(), Value: p.value()}
		}
		c.AddSeries(names[i], data, symbol(shape(i), 8))
	}
	return c
}

// Lines draws series of points, each joined in order.
func Lines(l Labels, series ...Series) *charts.Line {
	c := charts.NewLine()
	names := stylePlot(c, l, series)
	for i, s := range series {
		data := make([]opts.LineData, len(s.Points))
		for j, p := range s.Points {
			data[j] = opts.LineData{Name: strings.TrimSpace(s.Name + " " + p.tooltip()), Value: p.value()}
		}
		c.AddSeries(names[i], data, symbol(shape(i), 7))
	}
	return c
}

// stylePlot prepares c for some series, and returns their names in its legend.
func stylePlot(c chart, l Labels, series []Series) []string {
	style(c, l, 320)
	rect := c.SetGlobalOptions()
	rect.GridList[0].Right = "28"
	x, y := &rect.XAxisList[0], &rect.YAxisList[0]
	x.Scale, y.Scale = opts.Bool(true), opts.Bool(true)
	x.AxisLine, y.AxisLine = &opts.AxisLine{OnZero: opts.Bool(false)}, &opts.AxisLine{OnZero: opts.Bool(false)}
	names := make([]string, len(series))
	for i, s := range series {
		names[i] = s.Name
	}
	if names = distinct(names); len(names) > 1 {
		showLegend(rect, names...)
	}
	return names
}

// LogLog is [Lines] with both axes logarithmic.
func LogLog(l Labels, series ...Series) *charts.Line {
	c := Lines(l, series...)
	for _, s := range series {
		for _, p := range s.Points {
			if p.X <= 0 || p.Y <= 0 {
				return failed(c, fmt.Errorf("cannot draw %q: a logarithmic axis has no place for %s", l.Title, p.tooltip()))
			}
		}
	}
	c.XAxisList[0].Type, c.YAxisList[0].Type = "log", "log"
	c.YAxisList[0].NameGap = 68
	return c
}
