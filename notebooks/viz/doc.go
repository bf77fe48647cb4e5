// Package viz draws charts, tables and diagrams, in a notebook cell or on a page of its own.
//
// Each picture is one call, and [Show] puts it under the cell:
//
//	a := viz.Must(m.Compose("dogs chase cats"))
//	b := viz.Must(m.Compose("a hound that pursues a kitten"))
//	viz.Show(viz.Diagram(a), viz.Compare(a, b))
//
// Charts are go-echarts charts, so they can be restyled before they are shown,
// and any go-echarts chart of your own can be shown beside them:
//
//	chart := viz.Neighbours(a, 10)
//	chart.Colors = []string{"crimson"}
//	chart.Title.Title = "Near my sentence"
//	viz.Show(chart)
//
// A picture that cannot be made carries its error, which [Show] or [SavePage] reports.
// A picture of a meaning names the words that were unknown or left out.
//
// Options reach the browser as JSON and never as code, so words such as </script>
// stay text and a NaN is an error instead of an empty chart. For the same reason
// go-echarts' JavaScript callbacks are not run: use ECharts' string templates.
// Text is drawn in the colour of the page, and the palette is Okabe and Ito's, which
// colour-blind readers can tell apart, so that charts suit light and dark themes.
package viz
