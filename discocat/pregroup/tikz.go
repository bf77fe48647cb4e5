package pregroup

import (
	"fmt"
	"strings"

	"github.com/discocat-go/discocat/internal/latex"
)

// TikZ draws d as a tikzpicture in black and white. It needs only \usepackage{tikz}.
func (d *Diagram) TikZ() string { return d.picture().tikz() }

// TikZ draws n as [Diagram.TikZ] does.
func (n *Network) TikZ() string { return n.picture().tikz() }

const pointsPerPixel = 0.65

func (p *picture) tikz() string {
	var b strings.Builder
	put := func(format string, args ...any) { fmt.Fprintf(&b, format+"\n", args...) }
	put(`\begin{tikzpicture}[x=1pt, y=-1pt, semithick, line join=round, inner sep=0pt]`)
	for _, f := range p.frames {
		from, to := p.frame(f)
		put(`  \fill[black!6, rounded corners=4pt] %s rectangle %s;`, from.tikz(), to.tikz())
	}
	for _, w := range p.wires {
		e := p.elbow(w)
		put(`  \draw %s -- %s .. controls %s and %s .. %s -- %s;`,
			e.start.tikz(), e.bend.tikz(), e.control1.tikz(), e.control2.tikz(), e.straight.tikz(), e.end.tikz())
	}
	for _, t := range p.triangles {
		c := p.corners(t)
		put(`  \draw[fill=white] %s -- %s -- %s -- cycle;`, c[0].tikz(), c[1].tikz(), c[2].tikz())
		if t.mark != "" {
			put(`  \node[anchor=base] at %s {\tiny %s};`, xy{c[1].x, c[0].y - 5}.tikz(), latex.Escape(t.mark))
		}
	}
	for _, square := range p.squares {
		from, to := p.square(square)
		put(`  \draw[fill=white] %s rectangle %s;`, from.tikz(), to.tikz())
	}
	for _, dot := range p.dots {
		put(`  \fill %s circle[radius=%.1fpt];`, p.at(dot.x, dot.y).tikz(), dotRadius*pointsPerPixel)
	}
	for _, n := range p.names {
		put(`  \node[anchor=base] at %s {%s};`, p.at((n.left+n.right)/2, 0).tikz(), latex.Escape(n.text))
	}
	for _, t := range p.types {
		put(`  \node[anchor=base west] at %s {\footnotesize\textit{%s}$^{%s}$};`, p.typeAt(t).tikz(), latex.Escape(t.simple.Atom), t.simple.marks())
	}
	put(`\end{tikzpicture}`)
	return b.String()
}

func (p xy) tikz() string {
	return fmt.Sprintf("(%.1f,%.1f)", p.x*pointsPerPixel, p.y*pointsPerPixel)
}
