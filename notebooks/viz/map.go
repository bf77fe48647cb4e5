package viz

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"gonum.org/v1/gonum/mat"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/internal/lab/picture"
)

// Map places groups of words on a plane, so that distances there follow the distances
// between their unit vectors as well as two dimensions can (classical scaling).
// Words that the model lacks are left out, and named under the title.
func Map(m *discocat.Model, groups map[string][]string) *charts.Scatter {
	var marks []mark
	var lacking []string
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		for _, word := range groups[name] {
			if v, err := m.Vector(word); discocat.NotCovered(err) {
				lacking = append(lacking, word)
			} else if err != nil {
				return failed(charts.NewScatter(), err)
			} else {
				marks = append(marks, mark{name, word, v})
			}
		}
	}
	c, series := project("words", marks, when(lacking != nil, "the model lacks "+strings.Join(lacking, ", ")))
	if series != nil {
		labelPoints(c, series, 520, 400)
		c.GridList[0].Right = "64" // for the last label
		c.Accept(extras{limits: picture.Limits{MinWidth: 660}})
	}
	return c
}

// Sentences places meanings in N on a plane as [Map] does words, each in the colour of
// its label. A point's tooltip has its text.
func Sentences(meanings []discocat.Meaning, labels []string) *charts.Scatter {
	if len(meanings) != len(labels) {
		return failed(charts.NewScatter(), fmt.Errorf("cannot draw a map of %d sentences with %d labels", len(meanings), len(labels)))
	}
	marks, names := make([]mark, len(meanings)), captions(meanings...)
	for i, a := range meanings {
		if _, err := discocat.Similarity(meanings[0], a); err != nil {
			return failed(charts.NewScatter(), fmt.Errorf("cannot map sentence %d, %s: %w", i+1, quote(a), err))
		} else if a.Vector() == nil {
			return failed(charts.NewScatter(), errors.New("viz.Sentences draws meanings in N: for those in N ⊗ N use viz.Similarities"))
		}
		marks[i] = mark{labels[i], names[i], a.Vector()}
	}
	c, _ := project("sentences", marks, spelling(meanings...))
	return c
}

// A mark is a vector that is to be a point of a map.
type mark struct {
	group, label string
	vector       discocat.Vector
}

// project draws marks on their first two principal axes. It returns their series too, in the
// order of the groups' names so that a group keeps its colour; or nil, if the chart has failed.
func project(things string, marks []mark, remark string) (*charts.Scatter, []Series) {
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Compare(a.group, b.group) })
	vectors := make([]discocat.Vector, len(marks))
	for i, m := range marks {
		vectors[i] = m.vector.Unit()
	}
	places, explained, err := scale(vectors)
	if err != nil {
		return failed(charts.NewScatter(), fmt.Errorf("cannot draw a map of %s: %w%s", things, err, when(remark != "", "; "+remark))), nil
	}
	var series []Series
	for i, m := range marks {
		if i == 0 || m.group != marks[i-1].group {
			series = append(series, Series{Name: m.group})
		}
		series[len(series)-1].Add(places[i][0], places[i][1], m.label)
	}
	c := Scatter(Labels{
		Title: "A map of " + things,
		Note:  note(fmt.Sprintf("two of %d dimensions, with %.0f%% of the variance between these %s", len(vectors[0]), 100*explained, things), remark),
		X:     "first principal axis", Y: "second principal axis",
	}, series...)
	c.Initialization.Height = pixels(560)
	return c, series
}

// labelPoints writes each point's label on the side of it where it covers least of
// the other points and labels, in a plot of about the given size in pixels.
func labelPoints(c *charts.Scatter, series []Series, width, height float64) {
	var points []Point
	for _, s := range series {
		points = append(points, s.Points...)
	}
	low, high := points[0], points[0]
	for _, p := range points {
		low.X, low.Y, high.X, high.Y = min(low.X, p.X), min(low.Y, p.Y), max(high.X, p.X), max(high.Y, p.Y)
	}
	taken := make([]image.Rectangle, len(points))
	for i, p := range points {
		x, y := int(width*(p.X-low.X)/max(high.X-low.X, 1e-9)), int(height*(high.Y-p.Y)/max(high.Y-low.Y, 1e-9))
		taken[i] = image.Rect(x-4, y-4, x+4, y+4)
	}
	sides := []string{"right", "left", "top", "bottom"}
	labels := make([][]opts.ScatterData, len(sides))
	for i, p := range points {
		w := 7 * widest([]string{p.Label})
		box := image.Rect(-w/2, -7, w/2, 7).Add(taken[i].Min.Add(image.Pt(4, 4)))
		boxes := []image.Rectangle{box.Add(image.Pt(w/2+8, 0)), box.Sub(image.Pt(w/2+8, 0)), box.Sub(image.Pt(0, 14)), box.Add(image.Pt(0, 14))}
		covered := make([]int, len(boxes))
		for side, box := range boxes {
			for _, other := range taken {
				both := box.Intersect(other)
				covered[side] += both.Dx() * both.Dy()
			}
		}
		side := slices.Index(covered, slices.Min(covered))
		taken, labels[side] = append(taken, boxes[side]), append(labels[side], opts.ScatterData{Name: p.Label, Value: p.value()})
	}
	for side, position := range sides {
		c.AddSeries("labels", labels[side], symbol("circle", 6), coloured("transparent"), pointLabels(position))
	}
}

// scale returns the vectors' coordinates on their first two principal axes, and the
// share of the variance that these hold. The axes come from the centred Gram matrix.
func scale(vectors []discocat.Vector) (places [][2]float64, explained float64, err error) {
	n := len(vectors)
	if n < 3 || n > maxMapPoints {
		return nil, 0, fmt.Errorf("it needs 3 to %d of them, not %d", maxMapPoints, n)
	}
	mean := make(discocat.Vector, len(vectors[0]))
	for _, v := range vectors {
		mean = mean.Add(v.Scale(1 / float64(n)))
	}
	gram := mat.NewSymDense(n, nil)
	centred := make([]discocat.Vector, n)
	for i, v := range vectors {
		centred[i] = v.Add(mean.Scale(-1))
		for j := range i + 1 {
			gram.SetSym(i, j, centred[i].Dot(centred[j]))
		}
	}
	var eigen mat.EigenSym
	if gram.Trace() < 1e-9 || !eigen.Factorize(gram, true) {
		return nil, 0, errors.New("they all have the same direction")
	}
	var axes mat.Dense
	eigen.VectorsTo(&axes)
	places = make([][2]float64, n)
	for axis := range 2 {
		column := n - 1 - axis // eigenvalues ascend
		variance := max(eigen.RawValues()[column], 0)
		explained += variance / gram.Trace()
		for i := range places {
			places[i][axis] = axes.At(i, column) * math.Copysign(math.Sqrt(variance), axes.At(0, column))
		}
	}
	return places, explained, nil
}

const maxMapPoints = 1000
