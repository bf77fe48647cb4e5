package viz

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/discocat-go/discocat/internal/lab/picture"
)

// A Figure is something to show: any go-echarts chart, a [Table], an [SVG],
// a [Heading] or a [Text].
type Figure interface {
	// Type names the kind of figure, such as "bar" or "table".
	Type() string
}

// markup is a figure that writes itself.
type markup interface {
	html() (string, error)
}

// echart is what every go-echarts chart offers.
type echart interface {
	Figure
	Validate()
	JSON() map[string]any
}

// A Heading starts a section.
type Heading string

// A Text is a paragraph of plain text.
type Text string

// Type returns "heading".
func (Heading) Type() string { return "heading" }

// Type returns "text".
func (Text) Type() string { return "text" }

func (t Text) html() string {
	return `<p class="tex2jax_ignore mathjax_ignore">` + html.EscapeString(string(t)) + "</p>"
}

//go:embed theme.json
var theme []byte

// HTML returns a figure as a fragment of a page.
func HTML(f Figure) (string, error) {
	fragment, err := unscripted(f)
	if _, ok := f.(echart); ok && err == nil {
		fragment += "<script>" + picture.Script() + "</script>"
	}
	return fragment, err
}

// unscripted is [HTML] without the script that draws charts.
func unscripted(f Figure) (string, error) {
	switch f := f.(type) {
	case Heading:
		return "<h2>" + html.EscapeString(string(f)) + "</h2>", nil
	case Text:
		return f.html(), nil
	case markup:
		return f.html()
	case echart:
		return chartHTML(f)
	}
	return "", fmt.Errorf("cannot show a %T", f)
}

// drawable lists the kinds of chart that need no extension of ECharts, no map and no callback.
const drawable = "bar boxplot candlestick effectScatter funnel gauge graph heatmap line parallel pie radar sankey scatter sunburst themeRiver tree treemap"

func chartHTML(c echart) (string, error) {
	c.Validate()
	option := c.JSON()
	more, _ := option[extrasKey].(extras)
	if more.err != nil {
		return "", more.err
	}
	delete(option, extrasKey)
	title, _ := option["title"].(opts.Title)
	name := cmp.Or(title.Title, "chart")
	kinds := []string{c.Type()}
	series, _ := option["series"].(charts.MultiSeries)
	for _, s := range series {
		kinds = append(kinds, s.Type)
	}
	for _, kind := range kinds {
		if !slices.Contains(strings.Fields(drawable), kind) {
			return "", fmt.Errorf("cannot draw %q: a %s chart needs more than ECharts itself; the kinds that can be drawn are: %s", name, kind, drawable)
		}
	}
	width, height := size(c)
	fragment, err := picture.Chart{Name: name, Option: option, Theme: theme, Width: width, Height: cmp.Or(height, 500), Limits: more.limits}.HTML()
	if unsupported, ok := errors.AsType[*json.UnsupportedValueError](err); ok {
		return "", fmt.Errorf("cannot draw %q: its data holds %s", name, unsupported.Str)
	} else if err != nil {
		return "", fmt.Errorf("cannot draw %q: %w", name, err)
	}
	return fragment, nil
}

// size returns the Width and Height that every go-echarts chart embeds but has no method for.
// One that is not in pixels is 0.
func size(c echart) (width, height int) {
	if chart := reflect.Indirect(reflect.ValueOf(c)); chart.Kind() == reflect.Struct {
		if field := chart.FieldByName("Initialization"); field.IsValid() {
			initial, _ := reflect.TypeAssert[opts.Initialization](field)
			width, _ = strconv.Atoi(strings.TrimSuffix(initial.Width, "px"))
			height, _ = strconv.Atoi(strings.TrimSuffix(initial.Height, "px"))
		}
	}
	return width, height
}
