package grammar

import (
	"cmp"
	"slices"

	"github.com/discocat-go/discocat/discocat/pregroup"
)

// Inside a word, an argument's wire has the argument's number. The others are these.
const (
	resultWire    = -1
	companionWire = -2 // runs beside the result: a relative clause's gap, or the left factor of N ⊗ N
	passingWire   = -3 // and below: those that only cross the word
)

// wires is a node's place in the diagram.
type wires struct {
	place       int
	parent      *node
	pairs       bool            // its result is in N ⊗ N
	companion   pregroup.Simple // if it has an atom
	gapOnRight  bool
	gap         *node // of a relative pronoun, and of the word whose argument that is
	discards    bool  // a relative pronoun that copies its head, and discards the sentence
	ends        []end
	passing     int
	left, right int // the furthest places that its cups reach
}

// An end is where the cups of one hop meet a word.
type end struct {
	towards int // a place; the word's own for the output
	hop     int
	types   pregroup.Type
	wires   []int
}

// route joins each word to the one that takes it. A wire that would cross another passes
// through a word on the way: in "dogs often bark", often is n.r s s.l n.
func route(nodes []*node, root *node) (*pregroup.Diagram, error) {
	for place, n := range nodes {
		n.place, n.left, n.right = place, place, place
		for _, arg := range n.args {
			arg.parent = n
		}
	}
	for _, n := range nodes {
		if n.Construction == RelativePronoun {
			n.findGap()
		}
		for m := n; n.pairs && m != nil; m = m.parent {
			m.companion = pregroup.Simple{Atom: "s"}
		}
	}
	types, results := root.result(resultWire)
	root.ends = []end{{root.place, 0, types, results}}
	r := router{nodes: nodes}
	r.connect(root)

	words, first, ports := make([]pregroup.Word, len(nodes)), map[int]int{}, 0
	var cups []pregroup.Cup
	for place, n := range nodes {
		words[place] = n.word()
		words[place].Original = n.original(nodes[:place])
		for _, e := range n.ends {
			for i := range e.types {
				if e.towards < place {
					cups = append(cups, pregroup.Cup{Left: first[e.hop] + len(e.types) - 1 - i, Right: ports + i})
				}
			}
			first[e.hop], ports = ports, ports+len(e.types)
		}
	}
	return pregroup.NewDiagram(words, cups)
}

// original returns the number, from 1, of the earlier word of which n is a copy; or 0. Where a
// composer has taken the words out of their places, the lemma tells.
func (n *node) original(earlier []*node) int {
	for place := len(earlier); place > 0 && n.Word.Original > 0; place-- {
		if w := earlier[place-1].Word; w.At == n.Word.Original || w.At == 0 && w.Original == 0 && w.Lemma == n.Word.Lemma {
			return place
		}
	}
	return 0
}

// findGap gives a relative pronoun the head of its clause, whose wire then runs down to the
// verb beside the clause's own: "that men love" takes s n.l, and "who love books" n.r s.
func (n *node) findGap() {
	var chain []*node
	head, slot := n.args[0], 0
	for head.place > n.place {
		if slot = head.Step.Copied; len(head.args) > head.Construction.Row().Arity {
			slot = len(head.args) - 1
		} else if slot == Chosen {
			return
		}
		chain, head = append(chain, head), head.args[slot]
	}
	if len(chain) == 0 {
		return
	}
	verb, awaited := chain[len(chain)-1], pregroup.Simple{Atom: head.atom}
	onRight := slot > 0 && verb.Construction.IsVerb() && verb.args[0].place < verb.place
	n.gap, verb.gap, head.parent, n.discards = head, head, n, n.Bare
	for _, m := range chain {
		if m.atom, m.gapOnRight, m.companion = "s", onRight, awaited.Right(); onRight {
			m.companion = awaited.Left()
		}
		n.discards = n.discards && m.Shape != Opaque
	}
	n.discards = n.discards && len(n.args) == 1
}

// result returns the type of n's result, and its wires in a word where it is the given one.
func (n *node) result(wire int) (pregroup.Type, []int) {
	switch own := (pregroup.Simple{Atom: n.atom}); {
	case n.companion.Atom == "":
		return pregroup.Type{own}, []int{wire}
	case n.gapOnRight:
		return pregroup.Type{own, n.companion}, []int{wire, n.companionWire(wire)}
	default:
		return pregroup.Type{n.companion, own}, []int{n.companionWire(wire), wire}
	}
}

// companionWire names the wire beside another. A pronoun's gap is apart from any that it carries itself.
func (n *node) companionWire(beside int) int {
	switch {
	case beside <= passingWire:
		return beside - 1
	case beside == 0 && n.parent.Construction == RelativePronoun && n.parent.gap != nil:
		return len(n.parent.args)
	}
	return companionWire
}

type router struct {
	nodes []*node
	hops  int
}

// connect joins n's arguments to it, and then theirs to them.
func (r *router) connect(n *node) {
	taken := slices.Clone(n.args)
	if n.Construction == RelativePronoun && n.gap != nil {
		taken = append(taken, n.gap)
	}
	for slot, arg := range taken {
		if arg.parent == n {
			r.run(arg, n, slot)
		}
	}
	for _, arg := range taken {
		if arg.parent == n {
			r.connect(arg)
		}
	}
}

// run leads the result of arg to a slot of n.
func (r *router) run(arg, n *node, slot int) {
	for from, wire := arg, resultWire; from != n; {
		to := r.furthest(from, n)
		types, leaving := arg.result(wire)
		if wire = slot; to != n {
			wire, to.passing = passingWire-to.passing, to.passing+2
		}
		_, arriving := arg.result(wire)
		slices.Reverse(arriving)
		adjoint := types.Right()
		if to.place < from.place {
			adjoint = types.Left()
		}
		r.hops++
		from.attach(end{to.place, r.hops, types, leaving})
		to.attach(end{from.place, r.hops, adjoint, arriving})
		from = to
	}
}

func (n *node) attach(e end) {
	n.ends, n.left, n.right = append(n.ends, e), min(n.left, e.towards), max(n.right, e.towards)
}

// furthest returns the word nearest to goal that a cup can reach without crossing another, or
// enclosing a word that is applied after goal.
func (r *router) furthest(from, goal *node) (furthest *node) {
	step := cmp.Compare(goal.place, from.place)
	left, right := from.place, from.place // what the cups of the enclosed words span
	for at := from.place + step; ; at += step {
		n := r.nodes[at]
		if left >= min(at, from.place) && right <= max(at, from.place) {
			furthest = n
		}
		above := goal
		for above != nil && above != n {
			above = above.parent
		}
		if left, right = min(left, n.left), max(right, n.right); above != nil || step > 0 && left < from.place || step < 0 && right > from.place {
			return furthest
		}
	}
}

// word orders n's ports so that its cups nest, and wires its inside.
func (n *node) word() pregroup.Word {
	slices.SortFunc(n.ends, func(a, b end) int {
		side := cmp.Compare(a.towards, n.place)
		return cmp.Or(side-cmp.Compare(b.towards, n.place), b.towards-a.towards, side*(a.hop-b.hop))
	})
	word := pregroup.Word{Text: n.Word.Text, Inside: &pregroup.Inside{}}
	var spiders []int // of each port, before they are named by their first port
	for _, e := range n.ends {
		word.Type = append(word.Type, e.types...)
		for _, wire := range e.wires {
			spiders = append(spiders, n.spider(wire))
			word.Inside.Ports = append(word.Inside.Ports, slices.Index(spiders, n.spider(wire)))
		}
	}
	port := func(wire int) int { return slices.Index(spiders, n.spider(wire)) }
	if n.Rescaled {
		word.Inside.Rescaled = []int{port(resultWire)}
	}
	if n.Bare {
		return word
	}
	box, axes := &pregroup.Box{Name: n.Word.Lemma, Kind: n.Tensor, Mark: n.Mark}, []int{resultWire}
	switch n.Shape {
	case Copying, Pairing:
		axes = []int{0, 1, 2}[:n.Construction.Row().Arity]
	case Opaque:
		for slot := range n.args {
			axes = append(axes, slot)
		}
		slices.SortFunc(axes, func(a, b int) int { return port(a) - port(b) })
		box.Source = Origin{n.sources, axes}
	}
	for _, wire := range axes {
		box.Legs = append(box.Legs, port(wire))
	}
	word.Inside.Box = box
	return word
}

// spider returns the one wire that stands for all those which meet the given one.
func (n *node) spider(wire int) int {
	arity := n.Construction.Row().Arity
	switch isGap := wire >= 0 && wire < len(n.args) && n.args[wire] == n.gap; {
	case wire == companionWire && n.gap != nil && n.Construction != RelativePronoun:
		return n.spider(slices.Index(n.args, n.gap))
	case wire == len(n.args): // a pronoun's head
		if n.discards {
			return resultWire
		}
	case wire < 0 || n.Shape == Opaque || n.discards && !isGap:
	case n.pairs && (wire == arity || wire == 0 && n.Shape == Pairing):
		return companionWire
	case wire >= arity || n.Shape == Merging || n.Shape == Pairing || wire == n.Wiring.Copied:
		return resultWire
	}
	return wire
}
