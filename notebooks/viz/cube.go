package viz

import (
	"fmt"
	"math"
	"reflect"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
)

// maxCubeSide is the largest cube whose entries can still be told apart.
const maxCubeSide = 8

// Cube draws the verb tensor whose entries are at(i, j, k), for subject i, sentence j
// and object k, over a small basis. Each entry is a ball whose area is its size.
// It takes the At method of a [discocat.Tensor3], or of a [discocat.Tensor] with three wires.
func Cube[At ~func(i, j, k int) float64 | ~func(index ...int) float64](title string, basis []string, at At) *charts.Line {
	call := reflect.ValueOf(at) // the two types have no common way to be called
	return cube(title, basis, func(i, j, k int) float64 {
		return call.Call([]reflect.Value{reflect.ValueOf(i), reflect.ValueOf(j), reflect.ValueOf(k)})[0].Float()
	})
}

func cube(title string, basis []string, at func(i, j, k int) float64) *charts.Line {
	d := len(basis)
	if d < 2 || d > maxCubeSide {
		return failed(charts.NewLine(), fmt.Errorf("cannot draw %q: a cube needs 2 to %d basis words, not %d", title, maxCubeSide, d))
	}
	// An oblique projection: i runs down, j to the right, and k into the page.
	last := float64(d - 1)
	place := func(i, j, k int, label string) Point {
		down, right, back := float64(i)/last, float64(j)/last, float64(k)/last
		return Point{150 + 240*right + 130*back, 96 + 210*down - 76*back, label}
	}

	var zeros []Point
	var balls []opts.ScatterData
	var sizes []float64
	var largest float64
	for n := range d * d * d {
		i, j, k := n/d%d, n%d, d-1-n/(d*d) // from the back to the front
		value := at(i, j, k)
		p := place(i, j, k, fmt.Sprintf("T[%s, %s, %s] = %g", basis[i], basis[j], basis[k], round(value)))
		if value == 0 {
			zeros = append(zeros, p)
			continue
		}
		balls = append(balls, opts.ScatterData{Name: p.Label, Value: append(p.value(), round(value))})
		sizes, largest = append(sizes, math.Abs(value)), max(largest, math.Abs(value))
	}
	for n := range balls {
		balls[n].SymbolSize = 6 + int(26*math.Sqrt(sizes[n]/largest))
	}

	note := fmt.Sprintf("%d of its %d entries are not zero", len(balls), d*d*d)
	c := newCanvas(Labels{Title: title, Note: note}, 680, 366)
	c.shrinkTo(560)
	var edges [][]Point
	for _, a := range []int{0, d - 1} {
		for _, b := range []int{0, d - 1} {
			edges = append(edges,
				[]Point{place(0, a, b, ""), place(d-1, a, b, "")},
				[]Point{place(a, 0, b, ""), place(a, d-1, b, "")},
				[]Point{place(a, b, 0, ""), place(a, b, d-1, "")})
		}
	}
	c.strokes("edges", grey, 1, edges...)
	if plane := diagonalPlane(d, at, place); plane != nil {
		c.strokes("plane", orange, 1.2, plane...)
	}
	c.marks("zeros", zeros, symbol("circle", 3), coloured(grey))
	c.Overlap(charts.NewScatter().AddSeries("entries", balls, charts.WithItemStyleOpts(opts.ItemStyle{Color: blue})))

	var ticks []Point
	for n, word := range basis {
		ticks = append(ticks, place(n, 0, 0, word).moved(-48, 0), place(d-1, n, 0, word).moved(0, 24), place(d-1, d-1, n, word).moved(46, 6))
	}
	c.texts("basis", grey, 12, ticks...)
	c.texts("axes", ink, 13, Point{40, 200, "subject i"}, Point{270, 354, "sentence j"}, Point{590, 286, "object k"})
	return c.Line
}

// diagonalPlane returns a grid on the plane j = i or j = k, if the tensor is zero off it.
func diagonalPlane(d int, at func(i, j, k int) float64, place func(i, j, k int, label string) Point) [][]Point {
planes:
	for _, j := range []func(i, k int) int{func(i, _ int) int { return i }, func(_, k int) int { return k }} {
		for n := range d * d * d {
			if i, k := n/(d*d), n%d; n/d%d != j(i, k) && at(i, n/d%d, k) != 0 {
				continue planes
			}
		}
		on := func(i, k int) Point { return place(i, j(i, k), k, "") }
		var grid [][]Point
		for n := range d {
			grid = append(grid, []Point{on(n, 0), on(n, d-1)}, []Point{on(0, n), on(d-1, n)})
		}
		return grid
	}
	return nil
}
