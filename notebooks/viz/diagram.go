package viz

import (
	"fmt"
	"html"

	"github.com/discocat-go/discocat/discocat"
)

// An SVG is a string diagram. It is drawn by package pregroup, not by ECharts.
type SVG struct {
	Title  string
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
	return Wires(fmt.Sprintf("%s reduces to %s under %s", quote(a), d.Type(), a.Composer().Name()), d)
}

// Type returns "diagram".
func (SVG) Type() string { return "diagram" }

func (s SVG) html() (string, error) {
	title := html.EscapeString(s.Title)
	return fmt.Sprintf(`<p class="tex2jax_ignore mathjax_ignore" style="margin:.6em 0 0"><b>%s</b></p>`+
		`<div class="discocat-diagram" aria-label="%[1]s" style="overflow-x:auto">%s</div>`, title, s.markup), s.err
}
