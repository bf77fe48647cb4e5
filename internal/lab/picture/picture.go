// Package picture is the markup and the scripts by which charts and diagrams reach a
// page: live where scripts run, and as images where they do not.
package picture

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"os/exec"
	"regexp"
	"strconv"
	"strings"

	"github.com/discocat-go/discocat/internal/lab/cache"
)

var (
	//go:embed layout.js
	layoutScript string
	//go:embed draw.js
	drawScript string
	//go:embed still.js
	stillScript string
)

// Script returns the JavaScript that draws the charts of the page so far.
func Script() string { return "(() => {\n" + layoutScript + drawScript + "})();" }

// A Chart is an ECharts option, with the room that it asks for in pixels.
type Chart struct {
	Name   string          `json:"name"`
	Option map[string]any  `json:"option"`
	Theme  json.RawMessage `json:"theme"`
	Width  int             `json:"width"` // at most; 0 for all that there is
	Height int             `json:"height"`
	Limits
}

// Limits say how narrow a chart may be, and each column of a heat map. With less room it scrolls.
type Limits struct {
	MinWidth  int `json:"minWidth"`
	MinColumn int `json:"minColumn"`
}

const (
	boxStart  = `<div class="discocat-chart tex2jax_ignore mathjax_ignore" style="overflow-x:auto;margin:8px 0 12px">`
	specStart = `<script class="discocat-spec" type="application/json">` // the export template knows this too
)

// HTML returns the box in which [Script] draws c.
func (c Chart) HTML() (string, error) {
	spec, err := json.Marshal(c) // which writes <, > and & as \u escapes, so no word can end the element
	return fmt.Sprintf("%s%s%s</script><p>%s: this chart is drawn by a script. Run its cell, or trust the notebook or page.</p></div>",
		boxStart, specStart, spec, html.EscapeString(c.Name)), err
}

var (
	boxPattern   = regexp.MustCompile(regexp.QuoteMeta(boxStart) + "(" + regexp.QuoteMeta(specStart) + "([^<]*)</script>)<p>[^<]*</p></div>")
	widthPattern = regexp.MustCompile(`^<svg [^>]*?\bwidth="(\d+)`)
)

// OnPaper gives an SVG file a background and a text colour, light or dark as its
// surroundings are, since an image cannot take them from the page.
func OnPaper(svg string) string {
	const paper = `<style>svg:root{background:#fff;color:#222}@media(prefers-color-scheme:dark){svg:root{background:#111;color:#eee}}</style>`
	end := strings.LastIndex(svg, "</svg>")
	if end < 0 {
		return svg
	}
	return svg[:end] + paper + svg[end:]
}

// Image returns an SVG file as an image, which Jupyter shows even in a notebook that it
// does not trust. It shrinks by a fifth at most, and then scrolls.
func Image(svg, description string) string {
	width := 0
	if match := widthPattern.FindStringSubmatch(svg); match != nil {
		width, _ = strconv.Atoi(match[1])
	}
	return fmt.Sprintf(`<div style="overflow-x:auto;margin:6px 0 10px"><img alt="%s" style="max-width:100%%;min-width:%dpx" src="data:image/svg+xml;base64,%s"></div>`,
		html.EscapeString(description), width*4/5, base64.StdEncoding.EncodeToString([]byte(OnPaper(svg))))
}

// Stills returns each chart of some HTML as an SVG file. It needs Node, and ECharts in the cache.
func Stills(ctx context.Context, page string) (svgs []string, err error) {
	var specs []string
	for _, box := range boxPattern.FindAllStringSubmatch(page, -1) {
		specs = append(specs, box[2])
	}
	library, err := cache.Path(cache.ECharts)
	if err != nil || specs == nil {
		return nil, err
	}
	var complaint bytes.Buffer
	node := exec.CommandContext(ctx, "node", "--eval", layoutScript+stillScript, library)
	node.Stdin, node.Stderr = strings.NewReader("["+strings.Join(specs, ",")+"]"), &complaint
	output, err := node.Output()
	if err != nil {
		return nil, fmt.Errorf("cannot draw charts with Node: %w\n%.2000s", err, &complaint)
	}
	err = json.Unmarshal(output, &svgs)
	return svgs, err
}

// WithStills returns HTML in which each chart shows as an image until a script draws it.
func WithStills(ctx context.Context, page string) (string, error) {
	return replaceCharts(ctx, page, func(spec, image string) string { return boxStart + spec + image + "</div>" })
}

// Frozen returns HTML in which each chart is only an image, and [Script] is gone.
func Frozen(ctx context.Context, page string) (string, error) {
	page = strings.ReplaceAll(page, "<script>"+Script()+"</script>", "")
	return replaceCharts(ctx, page, func(_, image string) string { return image })
}

func replaceCharts(ctx context.Context, page string, with func(spec, image string) string) (string, error) {
	svgs, err := Stills(ctx, page)
	if err != nil {
		return "", err
	}
	return boxPattern.ReplaceAllStringFunc(page, func(box string) string {
		parts, svg := boxPattern.FindStringSubmatch(box), svgs[0]
		svgs = svgs[1:]
		var c struct{ Name string }
		_ = json.Unmarshal([]byte(parts[2]), &c) // Node has read it
		return with(parts[1], Image(svg, c.Name))
	}), nil
}
