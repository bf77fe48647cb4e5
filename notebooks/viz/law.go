package viz

import (
	"fmt"
	"math"
	"strings"

	"github.com/go-echarts/go-echarts/v2/charts"
)

// maxLawLength is the longest equation, in bytes, that fits a page.
const maxLawLength = 400

// Law draws an equation between string diagrams, to be read from the top down.
// A diagram is layers separated by semicolons, and a layer is maps side by side:
//
//	1  a plain wire    σ  copy    ι  sum          η  a cap, 1 ↦ Σ nᵢ⊗nᵢ
//	                   μ  merge   ζ  all ones     ε  a cup, the inner product
//
// The Frobenius condition is "σ 1; 1 μ = μ; σ = 1 σ; μ 1". A comma in place of
// "=" just sets diagrams side by side.
func Law(title, equation string) *charts.Line {
	if len(equation) > maxLawLength {
		return failed(charts.NewLine(), fmt.Errorf("cannot draw %q: it is longer than %d bytes", title, maxLawLength))
	}
	height := layerHeight
	var diagrams [][]layer
	for text := range strings.FieldsFuncSeq(equation, func(r rune) bool { return r == '=' || r == ',' }) {
		layers, err := parseLayers(text)
		if err != nil {
			return failed(charts.NewLine(), fmt.Errorf("cannot draw %q: %w", title, err))
		}
		diagrams, height = append(diagrams, layers), max(height, layerHeight*float64(len(layers)))
	}
	signs := strings.FieldsFunc(equation, func(r rune) bool { return r != '=' && r != ',' })

	drawn := sketch{right: 20}
	for i, layers := range diagrams {
		drawn.add(layers, height)
		if i < len(signs) && signs[i] == "=" {
			drawn.signs = append(drawn.signs, Point{drawn.right + 22, height / 2, "="})
		}
		drawn.right += 44
	}
	c := newCanvas(Labels{Title: title}, max(drawn.right, 9*float64(len(title))), height+4)
	c.shrinkTo(int(0.7 * max(drawn.right, 9*float64(len(title)))))
	c.strokes("wires", ink, 1.6, drawn.wires...)
	c.marks("dots", drawn.dots, symbol("circle", 12), coloured(green))
	c.texts("names", ink, 14, drawn.names...)
	c.texts("signs", ink, 22, drawn.signs...)
	return c.Line
}

const wireGap, layerHeight = 44.0, 54.0

// A generator is a map with some wires in and some out.
type generator struct {
	name    string
	in, out int
}

// A layer is generators side by side; in and out are their totals.
type layer struct {
	maps    []generator
	in, out int
}

func parseLayers(text string) ([]layer, error) {
	wires := map[string][2]int{"1": {1, 1}, "σ": {1, 2}, "μ": {2, 1}, "ι": {1, 0}, "ζ": {0, 1}, "η": {0, 2}, "ε": {2, 0}}
	var layers []layer
	for part := range strings.SplitSeq(text, ";") {
		var l layer
		for name := range strings.FieldsSeq(part) {
			w, ok := wires[name]
			if !ok {
				return nil, fmt.Errorf("%q is none of 1 σ μ ι ζ η ε", name)
			}
			l = layer{append(l.maps, generator{name, w[0], w[1]}), l.in + w[0], l.out + w[1]}
		}
		if n := len(layers); n > 0 && layers[n-1].out != l.in {
			return nil, fmt.Errorf("%q takes %d wires but is given %d", strings.TrimSpace(part), l.in, layers[n-1].out)
		}
		layers = append(layers, l)
	}
	return layers, nil
}

// A sketch is diagrams laid out from left to right.
type sketch struct {
	wires              [][]Point
	dots, names, signs []Point
	right              float64
}

func (s *sketch) add(layers []layer, height float64) {
	most := 1
	for _, l := range layers {
		most = max(most, l.in, l.out)
	}
	centre, step := s.right+wireGap*float64(most)/2, height/float64(len(layers))
	s.right += wireGap * float64(most)
	for depth, l := range layers {
		// end returns where wire i of n crosses the boundary above (0) or below (1) the layer.
		end := func(i, n, side int) Point {
			return Point{X: centre + wireGap*(float64(i)-float64(n-1)/2), Y: step * float64(depth+side)}
		}
		var in, out int
		for _, g := range l.maps {
			var ends []Point
			for range g.in {
				ends, in = append(ends, end(in, l.in, 0)), in+1
			}
			for range g.out {
				ends, out = append(ends, end(out, l.out, 1)), out+1
			}
			s.draw(g, ends, step*(float64(depth)+0.5))
		}
	}
}

// draw adds a generator whose middle is at height y, with wires to the given ends.
func (s *sketch) draw(g generator, ends []Point, y float64) {
	if g.name == "1" {
		s.wires = append(s.wires, curve(ends[0], ends[1], func(t float64) (float64, float64) { return ease(t), t }))
		return
	}
	dot := Point{Y: y, Label: g.name}
	for _, end := range ends {
		dot.X += end.X / float64(len(ends))
	}
	for _, end := range ends { // a quarter of an ellipse: upright at the boundary, level at the dot
		s.wires = append(s.wires, curve(end, dot, func(t float64) (float64, float64) {
			return 1 - math.Cos(t*math.Pi/2), math.Sin(t * math.Pi / 2)
		}))
	}
	away := 13.0 // the name goes where no wire does
	if g.out > g.in {
		away = -13
	}
	if len(ends) == 2 { // a cup or a cap is only a bent wire
		s.names = append(s.names, dot.moved(0, away))
		return
	}
	s.dots, s.names = append(s.dots, dot), append(s.names, dot.moved(13, away))
}
