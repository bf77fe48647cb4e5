package viz

import (
	"fmt"
	"html"
	"strings"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/internal/lab/picture"
)

// An SVG is a string diagram. It is drawn by package pregroup, not by ECharts.
type SVG struct {
	Title  string
	note   string
	markup string
	err    error
}

// A Drawing is a pregroup diagram, or the network that it simplifies to.
type Drawing interface{ SVG() string }

// Wires shows a string diagram under a title.
func Wires(title string, d Drawing) SVG { return SVG{Title: title, markup: d.SVG()} }

// Diagram shows how a meaning was computed: its composer's wiring of the phrase.
func Diagram(a discocat.Meaning) SVG {
	d, err := a.Diagram()
	if err != nil {
		return SVG{err: err}
	}
	s := Wires(fmt.Sprintf("%s reduces to %s under %s", quote(a), d.Type(), a.Composer().Name()), d)
	s.note = spelling(a)
	return s
}

// Type returns "diagram".
func (SVG) Type() string { return "diagram" }

func (s SVG) html() (string, error) {
	caption := "<b>" + html.EscapeString(s.Title) + "</b>"
	for line := range strings.Lines(s.note) {
		caption += `<small style="display:block">` + html.EscapeString(line) + "</small>"
	}
	return `<p class="tex2jax_ignore mathjax_ignore" style="margin:.6em 0 0">` + caption + "</p>" + picture.Image(s.markup, s.Title), s.err
}
