package viz

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/discocat-go/discocat/internal/lab/picture"
)

// maxHeatmapSide keeps a heat map readable, and its page small enough to open.
const maxHeatmapSide = 200

// maxColumnName is the most letters that can be read aslant under a column.
const maxColumnName = 32

// Heatmap draws the matrix whose entry in row i and column j is at(i, j).
// Zero is the colour of the page, positive is blue and negative is orange.
func Heatmap(l Labels, rows, columns []string, at func(i, j int) float64) *charts.HeatMap {
	c := charts.NewHeatMap()
	if len(rows) > maxHeatmapSide || len(columns) > maxHeatmapSide {
		return failed(c, fmt.Errorf("cannot draw %q: %d × %d is too large, the limit is %d a side", l.Title, len(rows), len(columns), maxHeatmapSide))
	}
	if len(rows) == 0 || len(columns) == 0 {
		return failed(c, fmt.Errorf("cannot draw %q: it has %d rows and %d columns", l.Title, len(rows), len(columns)))
	}
	var data []opts.HeatMapData
	var low, high float64
	var figures []string
	for i, row := range rows {
		for j, column := range columns {
			value := at(i, j)
			low, high, figures = min(low, value), max(high, value), append(figures, cellLabel(value))
			data = append(data, opts.HeatMapData{
				Name:  fmt.Sprintf("%s, %s: %g", row, column, round(value)),
				Value: []any{j, i, round(value), cellLabel(value)},
			})
		}
	}

	if widest(columns) > maxColumnName {
		var key string
		rows, columns, key = numberColumns(rows, columns)
		l.Note = note(l.Note, key)
	}
	small := len(columns) <= 8 // so each cell shows its figure, and there is no scale
	limits, margin := picture.Limits{MinColumn: 14}, 60
	if small {
		limits.MinColumn, margin = 7*widest(figures)+6, 12
	}
	cell := min(40, max(440/len(rows), 14))
	style(c, l, 14+cell*len(rows))
	c.Accept(extras{limits: limits})
	listDown(&c.RectChart, rows)
	c.YAxisList[0].NameLocation, c.YAxisList[0].NameGap = "start", 8
	c.GridList[0].Top, c.GridList[0].Right = strconv.Itoa(l.top()+14), strconv.Itoa(margin)
	x := &c.XAxisList[0]
	x.Type, x.Data, x.AxisLabel = "category", columns, &opts.AxisLabel{Show: opts.Bool(true), Interval: "0"}
	c.Initialization.Width = pixels(min(chartWidth, max(460, 40+margin+7*widest(rows)+max(2*cell, 24)*len(columns))))

	// The colours are translucent, so that they fade into a light page or a dark one.
	scale := opts.VisualMap{Show: opts.Bool(!small), Max: float32(max(high, -low)), Dimension: "2", Right: "0", Top: strconv.Itoa(l.top()),
		InRange: &opts.VisualMapInRange{Color: []string{"rgba(10,127,194,0.04)", "rgba(10,127,194,0.85)"}}}
	if scale.Max == 0 {
		scale.Max = 1
	}
	if low < 0 {
		scale.Min = -scale.Max
		scale.InRange.Color = []string{"rgba(230,159,0,0.85)", "rgba(128,128,128,0.04)", "rgba(10,127,194,0.85)"}
	}
	scale.Text = []string{cellLabel(float64(scale.Max)), cellLabel(float64(scale.Min))}
	c.SetGlobalOptions(charts.WithVisualMapOpts(scale))
	c.AddSeries(l.Title, data, charts.WithLabelOpts(opts.Label{Show: opts.Bool(small), Color: ink, Formatter: "{@[3]}"}))
	return c
}

// cellLabel writes a number in the few characters that fit a cell.
func cellLabel(x float64) string {
	if size := math.Abs(x); size >= 0.01 && size < 1e4 {
		return strconv.FormatFloat(math.Round(100*x)/100, 'f', -1, 64)
	}
	return strconv.FormatFloat(x, 'g', 2, 64)
}

// widest returns the length of the longest name.
func widest(names []string) int {
	width := 0
	for _, name := range names {
		width = max(width, utf8.RuneCountInString(name))
	}
	return width
}

// numberColumns puts numbers in place of the columns' names. The key to them
// is in the rows, if those have the same names, and is otherwise returned.
func numberColumns(rows, columns []string) (newRows, numbers []string, key string) {
	entries := make([]string, len(columns))
	for j, name := range columns {
		numbers, entries[j] = append(numbers, strconv.Itoa(j+1)), fmt.Sprintf("%d. %s", j+1, name)
	}
	if slices.Equal(rows, columns) {
		return entries, numbers, ""
	}
	return rows, numbers, "the columns are:\n" + strings.Join(entries, "\n")
}
