package viz

import (
	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/discocat-go/discocat/corpus"
)

// Zipf draws the frequency of words against their rank, beside Zipf's law.
func Zipf(counts *corpus.Counts) *charts.Line {
	words, law := Series{Name: "words"}, Series{Name: "Zipf's law: frequency ∝ 1 / rank"}
	last := counts.Summary().Lemmas
	for rank := 1; rank <= last; rank += 1 + rank/5 { // evenly spaced on a logarithmic axis
		words.Add(float64(rank), float64(counts.Frequency(uint32(rank-1))), counts.Word(uint32(rank-1)))
	}
	if last > 0 {
		top := words.Points[0].Y
		end := min(float64(last), top)
		law.Points = []Point{{X: 1, Y: top}, {X: end, Y: top / end}}
	}
	c := LogLog(Labels{Title: "A few words are common, and most are rare", X: "rank", Y: "frequency"}, words, law)
	c.MultiSeries[1].ConfigureSeriesOpts(symbol("none", nil), charts.WithLineStyleOpts(opts.LineStyle{Type: "dashed"}))
	var examples []opts.ScatterData
	for i := 0; i < len(words.Points); i += 6 {
		examples = append(examples, opts.ScatterData{Name: words.Points[i].Label, Value: words.Points[i].value()})
	}
	named := charts.NewScatter().AddSeries("examples", examples, pointLabels("top"), symbol("circle", 9), coloured(blue))
	named.MultiSeries[0].Label.Align = "left" // clear of the falling curve
	c.Overlap(named)
	return c
}
