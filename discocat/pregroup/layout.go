package pregroup

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// A picture is a diagram laid out on a grid of character cells, for any
// renderer. Row 0 holds the words' names and row base the feet of the triangles;
// the words' insides end at row ports, and cups hang below it.
type picture struct {
	width, height int
	base, ports   int

	names     []name
	types     []portLabel
	frames    []span // around the words that show their inside
	triangles []triangle
	wires     []wire
	dots      []point
	squares   []point
}

type (
	point struct{ x, y int }
	span  struct{ left, right int }

	name struct {
		span
		text string
	}
	portLabel struct {
		x      int
		simple Simple
	}
	triangle struct {
		span
		mark string
	}
	// A wire runs vertically from one point, then horizontally to the other.
	wire struct {
		from, to point
		atom     string
	}
	// A spider joins the wires in some columns.
	spider struct {
		columns []int // ascending
		atoms   []string
		legs    int // further wires, which leave on the far side
		level   int // how many rows from the ports it lies
		square  bool
	}
)

const (
	wordGap    = 4 // columns
	transposed = "T"
)

func (d *Diagram) picture() *picture {
	ports := d.ports()
	p := &picture{}
	columns := p.placeWords(d.Words, true)
	for port, x := range columns {
		p.types = append(p.types, portLabel{x, ports[port]})
	}
	var spiders []*spider
	for _, c := range d.Cups {
		atom := ports[c.Left].Atom
		spiders = append(spiders, &spider{columns: []int{columns[c.Left], columns[c.Right]}, atoms: []string{atom, atom}})
	}
	for _, port := range d.outputs(len(ports)) {
		spiders = append(spiders, &spider{columns: []int{columns[port]}, atoms: []string{ports[port].Atom}, legs: 1})
	}
	p.hang(spiders)
	return p
}

func (n *Network) picture() *picture {
	words := make([]Word, len(n.Boxes))
	var legs []int
	for i, box := range n.Boxes {
		words[i] = Word{Text: box.Name, Type: make(Type, len(box.Legs))}
		words[i].Inside = words[i].inside()
		words[i].Inside.Box.Mark = box.Mark
		legs = append(legs, box.Legs...)
	}
	p := &picture{}
	spiders := make([]*spider, len(n.Spiders))
	for i := range spiders {
		spiders[i] = &spider{}
	}
	for i, x := range p.placeWords(words, false) {
		spiders[legs[i]].attach(x, "")
	}
	for _, s := range spiders {
		if len(s.columns) == 0 { // ζ begins a wire that comes from no tensor
			s.attach(p.width+2, "")
			p.dots = append(p.dots, point{p.width + 2, p.ports})
			p.width += wordGap
		}
	}
	for _, output := range n.Outputs {
		spiders[output].legs++
	}
	p.hang(spiders)
	return p
}

// placeWords draws the words down to the row of ports, and returns each port's column.
func (p *picture) placeWords(words []Word, labelled bool) (columns []int) {
	insides := make([]inside, len(words))
	above, below := 0, 0
	for i, w := range words {
		own := p.placeName(w)
		columns = append(columns, own...)
		insides[i] = arrange(w, own)
		above, below = max(above, stack(insides[i].above)), max(below, stack(insides[i].below))
	}
	p.base = p.drawCopies(words, insides, above) + 1
	p.ports = p.base + below
	if labelled {
		p.ports++
	}
	for i, in := range insides {
		p.drawInside(in, p.names[i].span, p.base+below+1)
		if in.box == nil || len(in.legs) < len(words[i].Type) {
			p.frames = append(p.frames, p.names[i].span)
		}
	}
	return columns
}

// drawCopies leads each copied word down from its name and through a dot, to its own box and to
// its copy's. It takes the rows above the boxes that are already needed, and returns how many are now.
func (p *picture) drawCopies(words []Word, insides []inside, rows int) int {
	var links []*spider
	for i, w := range words {
		if original := w.Original - 1; original >= 0 && original < i && insides[i].box != nil && insides[original].box != nil {
			links = append(links, &spider{columns: []int{insides[original].feet(p.names[original].span).middle(), insides[i].feet(p.names[i].span).middle()}})
		}
	}
	if len(links) == 0 {
		return rows
	}
	levels := stack(links)
	rows += levels + 2
	for _, link := range links {
		dot := point{link.columns[0], levels + 2 - link.level}
		p.wires = append(p.wires, wire{from: point{dot.x, 1}, to: point{dot.x, rows}}, wire{from: point{link.columns[1], rows}, to: dot})
		p.dots = append(p.dots, dot)
	}
	return rows
}

// placeName makes room for w at the right, and returns the columns of its ports.
func (p *picture) placeName(w Word) []int {
	text := strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, w.Text)
	if w.Original > 0 {
		text = "[" + text + "]"
	}
	pitch := 4
	for _, s := range w.Type {
		pitch = max(pitch, (uniseg.StringWidth(s.String())+2)/2*2)
	}
	spread := pitch * max(len(w.Type)-1, 0)
	half := max(spread/2+pitch/2, uniseg.StringWidth(text)/2)
	half += (half - spread/2) % 2 // ports stand in even columns, so that a cup has a middle
	left := p.width
	if len(p.names) > 0 {
		left += wordGap - 2
	}
	p.names = append(p.names, name{span{left, left + 2*half}, text})
	p.width = left + 2*half + 2
	columns := make([]int, len(w.Type))
	for i := range columns {
		columns[i] = left + half - spread/2 + i*pitch
	}
	return columns
}

// An inside holds a word's spiders by where they are drawn.
type inside struct {
	box          *Box
	legs         []*spider // those on the triangle, in the order of its axes
	below, above []*spider // under the triangle, and arching over it
}

func arrange(w Word, columns []int) inside {
	source := w.inside()
	spiders := make([]spider, len(columns))
	for port, s := range source.Ports {
		spiders[s].attach(columns[port], w.Type[port].Atom)
	}
	for _, s := range source.Rescaled {
		spiders[s].square = true
	}
	in := inside{box: source.Box}
	if in.box != nil {
		for _, s := range source.Box.Legs {
			spiders[s].legs++
			in.legs = append(in.legs, &spiders[s])
		}
	}
	for i := range spiders {
		s := &spiders[i]
		switch {
		case len(s.columns) == 0:
		case s.legs == 0 && slices.ContainsFunc(in.legs, s.encloses):
			in.above = append(in.above, s)
		default:
			in.below = append(in.below, s)
		}
	}
	return in
}

// drawInside draws a word whose spiders' levels count up from row floor.
func (p *picture) drawInside(in inside, room span, floor int) {
	for _, s := range in.above {
		p.join(s, p.base-s.level)
	}
	for _, s := range in.below {
		row := min(floor-s.level, p.ports)
		p.join(s, row)
		if s.legs > 0 {
			p.wires = append(p.wires, wire{point{s.middle(), p.base}, point{s.middle(), row}, s.atoms[0]})
		}
	}
	if in.box == nil {
		return
	}
	feet := in.feet(room)
	t := triangle{span{feet.left - 2, feet.right + 2}, in.box.Mark}
	if len(in.legs) == 2 && in.legs[0].middle() > in.legs[1].middle() {
		t.mark = transposed
	}
	p.triangles = append(p.triangles, t)
}

// feet returns the columns between which the box's legs leave it.
func (in inside) feet(room span) span {
	if len(in.legs) == 0 {
		return span{room.middle(), room.middle()}
	}
	feet := span{room.right, room.left}
	for _, s := range in.legs {
		feet = span{min(feet.left, s.middle()), max(feet.right, s.middle())}
	}
	return feet
}

func (s span) middle() int { return (s.left + s.right) / 2 }

// hang draws spiders below the ports, with their legs as the outputs.
func (p *picture) hang(spiders []*spider) {
	bottom := p.ports + max(stack(spiders), 1)
	if slices.ContainsFunc(spiders, func(s *spider) bool { return s.legs > 0 && s.level > 0 }) {
		bottom++
	}
	for _, s := range spiders {
		hub := point{s.middle(), p.ports + s.level}
		p.join(s, hub.y)
		for i := range s.legs {
			p.wires = append(p.wires, wire{point{hub.x + 2*i, bottom}, hub, s.atoms[0]})
			p.width = max(p.width, hub.x+2*i+2)
		}
	}
	p.height = bottom + 1
}

// join draws the wires from the ports of s to its hub in the given row.
func (p *picture) join(s *spider, row int) {
	hub := point{s.middle(), row}
	for i, x := range s.columns {
		if from := (point{x, p.ports}); from != hub {
			p.wires = append(p.wires, wire{from, hub, s.atoms[i]})
		}
	}
	if s.square {
		p.squares = append(p.squares, hub)
	} else if len(s.columns)+s.legs != 2 {
		p.dots = append(p.dots, hub)
	}
}

func (s *spider) attach(column int, atom string) {
	s.columns, s.atoms = append(s.columns, column), append(s.atoms, atom)
}

func (s *spider) span() span { return span{s.columns[0], s.columns[len(s.columns)-1]} }

func (s *spider) middle() int {
	n := len(s.columns)
	return (s.columns[(n-1)/2] + s.columns[n/2]) / 2
}

func (s *spider) encloses(other *spider) bool {
	return s.span().left < other.middle() && other.middle() < s.span().right
}

// stack gives each spider a level beyond the narrower ones that it overlaps,
// and returns the greatest. A straight wire has level 0.
func stack(spiders []*spider) int {
	if len(spiders) == 0 {
		return 0
	}
	extent := spiders[0].span()
	for _, s := range spiders {
		extent = span{min(extent.left, s.span().left), max(extent.right, s.span().right)}
	}
	width := func(s *spider) int { return s.span().right - s.span().left }
	skyline := make([]int, extent.right-extent.left+1)
	for _, s := range slices.SortedStableFunc(slices.Values(spiders), func(a, b *spider) int { return width(a) - width(b) }) {
		if len(s.columns) == 1 && s.legs == 1 && !s.square {
			continue
		}
		covered := skyline[s.span().left-extent.left:][:width(s)+1]
		s.level = slices.Max(covered) + 1
		for i := range covered {
			covered[i] = s.level
		}
	}
	return slices.Max(skyline)
}
