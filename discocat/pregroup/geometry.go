package pregroup

import "math"

// Sizes in pixels, shared by SVG and TikZ.
const (
	columnWidth    = 8
	rowHeight      = 17
	triangleHeight = 24
	margin         = 12
	dotRadius      = 4.5
	cornerWidth    = 44
	cornerHeight   = 30
)

// xy is a position in pixels, with y downwards.
type xy struct{ x, y float64 }

// at returns the position of a cell. The rows of names, triangles and ports are
// taller than the others.
func (p *picture) at(x, y int) xy {
	pos := xy{float64(margin + x*columnWidth), float64(margin + 12 + y*rowHeight)}
	if y > 0 {
		pos.y += 4
	}
	if y >= p.base {
		pos.y += triangleHeight - 8
	}
	if y > p.ports {
		pos.y += 10
	}
	return pos
}

func (p *picture) size() xy {
	corner := p.at(p.width-1, p.height-1)
	return xy{corner.x + margin, corner.y + margin}
}

// corners returns the left foot, apex and right foot of t.
func (p *picture) corners(t triangle) [3]xy {
	l, r := p.at(t.left, p.base), p.at(t.right, p.base)
	return [3]xy{l, {(l.x + r.x) / 2, l.y - triangleHeight}, r}
}

// frame returns the top left and bottom right of the panel behind a word.
func (p *picture) frame(s span) (xy, xy) {
	from, to := p.at(s.left, 0), p.at(s.right, p.ports)
	return xy{from.x - 6, from.y + 8}, xy{to.x + 6, to.y - 6}
}

// square returns the corners of a rescaling's box.
func (p *picture) square(at point) (xy, xy) {
	pos := p.at(at.x, at.y)
	return xy{pos.x - dotRadius, pos.y - dotRadius}, xy{pos.x + dotRadius, pos.y + dotRadius}
}

// typeAt returns where the baseline of a port's label begins.
func (p *picture) typeAt(t portLabel) xy {
	pos := p.at(t.x, p.ports)
	return xy{pos.x + 4, pos.y + 7}
}

// An elbow is a line, a quarter of an ellipse as a Bézier curve, and a line.
type elbow struct{ start, bend, control1, control2, straight, end xy }

func (p *picture) elbow(w wire) elbow {
	const kappa = 0.5523 // 4(√2 − 1)/3
	from, to := p.at(w.from.x, w.from.y), p.at(w.to.x, w.to.y)
	room := math.Abs(to.y - from.y)
	if to.y > from.y && len(p.types) > 0 {
		room -= 9 // the wire passes its label first
	}
	dx := math.Copysign(min(math.Abs(to.x-from.x), cornerWidth), to.x-from.x)
	dy := math.Copysign(min(room, cornerHeight), to.y-from.y)
	if to.y < from.y && w.to.y < p.base { // an arch must clear the triangle under it
		dx, dy = dx/2, dy*2/3
	}
	return elbow{
		start:    from,
		bend:     xy{from.x, to.y - dy},
		control1: xy{from.x, to.y - dy*(1-kappa)},
		control2: xy{from.x + dx*(1-kappa), to.y},
		straight: xy{from.x + dx, to.y},
		end:      to,
	}
}
