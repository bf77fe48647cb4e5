package pregroup

import (
	"strings"

	"github.com/rivo/uniseg"
)

// Text draws d with box-drawing characters: a bar is a tensor, ● a spider and □ a rescaling.
func (d *Diagram) Text() string { return d.picture().text() }

// Text draws n as [Diagram.Text] does.
func (n *Network) Text() string { return n.picture().text() }

// String returns [Diagram.Text].
func (d *Diagram) String() string { return d.Text() }

// String returns [Network.Text].
func (n *Network) String() string { return n.Text() }

// The sides of a cell that wires touch.
const (
	up = 1 << iota
	down
	left
	right
)

func (p *picture) text() string {
	glyphs := []rune(" │││─╯╮┤─╰╭├─┴┬┼") // by the set of sides
	sides := p.sides()
	labels := p.labels(sides)
	var out strings.Builder
	for y, row := range sides {
		var line strings.Builder
		for x := 0; x < len(row); x++ {
			if label, ok := labels[point{x, y}]; ok {
				line.WriteString(label)
				x += max(uniseg.StringWidth(label), 1) - 1
			} else {
				line.WriteRune(glyphs[row[x]])
			}
		}
		out.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	return out.String()
}

func (p *picture) sides() [][]uint8 {
	sides := make([][]uint8, p.height)
	for y := range sides {
		sides[y] = make([]uint8, p.width)
	}
	for _, w := range p.wires {
		for y := min(w.from.y, w.to.y); y < max(w.from.y, w.to.y); y++ {
			sides[y][w.from.x] |= down
			sides[y+1][w.from.x] |= up
		}
		for x := min(w.from.x, w.to.x); x < max(w.from.x, w.to.x); x++ {
			sides[w.to.y][x] |= right
			sides[w.to.y][x+1] |= left
		}
	}
	return sides
}

// labels returns what is written over the wires, by its first cell.
func (p *picture) labels(sides [][]uint8) map[point]string {
	labels := map[point]string{}
	centre := func(x, y int, text string) {
		if width := uniseg.StringWidth(text); width > 0 {
			labels[point{x - (width-1)/2, y}] = text
		}
	}
	for _, n := range p.names {
		centre((n.left+n.right)/2, 0, n.text)
	}
	for _, t := range p.triangles {
		for x := t.left + 1; x < t.right; x++ {
			labels[point{x, p.base}] = "━"
			if sides[p.base][x]&down != 0 {
				labels[point{x, p.base}] = "┯"
			}
		}
		centre(t.right, p.base, strings.ReplaceAll(t.mark, transposed, "ᵀ"))
	}
	for _, t := range p.types {
		centre(t.x, p.ports, t.simple.String())
	}
	for _, dot := range p.dots {
		labels[dot] = "●"
	}
	for _, square := range p.squares {
		labels[square] = "□"
	}
	return labels
}
