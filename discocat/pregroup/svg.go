package pregroup

import (
	"fmt"
	"html"
	"strings"
)

// SVG draws d as an SVG element, for a file or a page. Its colours suit light
// and dark backgrounds, and inside a page its words take the colour of the text.
func (d *Diagram) SVG() string { return d.picture().svg() }

// SVG draws n as [Diagram.SVG] does.
func (n *Network) SVG() string { return n.picture().svg() }

// Mid tones, each with a contrast of at least 3:1 on white and on near black.
const (
	grey   = "#737d8c"
	blue   = "#3b82d6"
	orange = "#d9730d"
	green  = "#1a9e6e"
)

func wireColour(atom string) string {
	if atom == "s" {
		return orange
	}
	return grey
}

func (p *picture) svg() string {
	var b strings.Builder
	put := func(format string, args ...any) { fmt.Fprintf(&b, format+"\n", args...) }
	words := make([]string, len(p.names))
	for i, n := range p.names {
		words[i] = html.EscapeString(n.text)
	}
	size := p.size()
	put(`<svg xmlns="http://www.w3.org/2000/svg" width="%g" height="%g" viewBox="0 0 %[1]g %[2]g" role="img" font-family="system-ui, sans-serif">`, size.x, size.y)
	put(`<title>String diagram: %s</title>`, strings.Join(words, " "))
	put(`<style>svg:root{color:%s}</style>`, grey)
	for _, f := range p.frames {
		from, to := p.frame(f)
		put(`<rect x="%g" y="%g" width="%g" height="%g" rx="8" fill="%s" fill-opacity=".11"/>`, from.x, from.y, to.x-from.x, to.y-from.y, grey)
	}
	put(`<g fill="none" stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round">`)
	for _, w := range p.wires {
		e := p.elbow(w)
		put(`<path d="M%s L%s C%s %s %s L%s" stroke="%s"/>`,
			e.start.svg(), e.bend.svg(), e.control1.svg(), e.control2.svg(), e.straight.svg(), e.end.svg(), wireColour(w.atom))
	}
	for _, t := range p.triangles {
		c := p.corners(t)
		put(`<polygon points="%s %s %s" stroke="%s" fill="%[4]s" fill-opacity=".22"/>`, c[0].svg(), c[1].svg(), c[2].svg(), blue)
	}
	put(`</g>`)
	for _, dot := range p.dots {
		pos := p.at(dot.x, dot.y)
		put(`<circle cx="%g" cy="%g" r="%g" fill="%s"/>`, pos.x, pos.y, dotRadius, green)
	}
	for _, square := range p.squares {
		from, to := p.square(square)
		put(`<rect x="%g" y="%g" width="%g" height="%[3]g" fill="%s"/>`, from.x, from.y, to.x-from.x, blue)
	}
	put(`<g fill="currentColor" text-anchor="middle" font-size="15" font-weight="600">`)
	for i, n := range p.names {
		pos := p.at((n.left+n.right)/2, 0)
		put(`<text x="%g" y="%g">%s</text>`, pos.x, pos.y, words[i])
	}
	for _, t := range p.triangles {
		if c := p.corners(t); t.mark != "" {
			put(`<text x="%g" y="%g" font-size="11" fill="%s">%s</text>`, c[1].x, c[0].y-5, blue, html.EscapeString(t.mark))
		}
	}
	put(`</g>`)
	put(`<g font-family="Georgia, serif" font-style="italic" font-size="14">`)
	for _, t := range p.types {
		pos := p.typeAt(t)
		put(`<text x="%g" y="%g" fill="%s">%s<tspan dy="-5" font-size="10">%s</tspan></text>`,
			pos.x, pos.y, wireColour(t.simple.Atom), html.EscapeString(t.simple.Atom), t.simple.marks())
	}
	put("</g>\n</svg>")
	return b.String()
}

func (p xy) svg() string { return fmt.Sprintf("%.1f,%.1f", p.x, p.y) }
