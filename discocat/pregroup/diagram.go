package pregroup

import (
	"fmt"
	"slices"
)

// A Word is a typed word. Each simple type of it is a port, where a wire leaves.
type Word struct {
	Text   string
	Type   Type
	Inside *Inside // nil for a plain tensor named Text, with a leg for each port

	// Original is the number, from 1, of the earlier word of which this one is a copy, as in an
	// ellipsis; or 0. A picture shows the copy in brackets, and leads the word through a dot to both
	// boxes. That wire carries the word, not a vector, so it is no part of the contraction.
	Original int
}

// Inside is how a word is built from a smaller tensor and spiders. A spider
// forces all its wires to carry the same basis vector: with one wire it is ι,
// with two a plain wire, with three σ or μ.
//
// The copy-subject verb of type n.r s n.l has Ports {0, 0, 1} and Legs {0, 1}.
type Inside struct {
	Ports []int // for each port its spider, a number below len(Ports)
	Box   *Box  // nil for a word of wires alone

	Rescaled []int // spiders that are drawn as a square: the box's tensor includes a rescaling there
}

// A Box is a named tensor.
type Box struct {
	Name string
	Kind string // tells apart a word's several tensors; may be empty
	Legs []int  // for each axis, its spider

	Mark   string // a character to write on it, such as + for a sum
	Source any    // for whoever supplies its tensor
}

// inside returns w.Inside, or its equivalent for a plain tensor.
func (w Word) inside() *Inside {
	if w.Inside != nil {
		return w.Inside
	}
	ports := make([]int, len(w.Type))
	for i := range ports {
		ports[i] = i
	}
	return &Inside{Ports: ports, Box: &Box{Name: w.Text, Legs: ports}}
}

func (w Word) check() error {
	in := w.inside()
	if len(in.Ports) != len(w.Type) {
		return fmt.Errorf("%q has %d ports inside, but its type %v has %d", w.Text, len(in.Ports), w.Type, len(w.Type))
	}
	for _, spider := range slices.Concat(in.Ports, in.Rescaled) {
		if spider < 0 || spider >= len(in.Ports) {
			return fmt.Errorf("%q has spider %d, outside 0 to %d", w.Text, spider, len(in.Ports)-1)
		}
	}
	if in.Box != nil {
		for _, spider := range in.Box.Legs {
			if !slices.Contains(in.Ports, spider) {
				return fmt.Errorf("%q has a leg on spider %d, which reaches no port", w.Text, spider)
			}
		}
	}
	return nil
}

// A Cup cancels two ports, numbered from 0 along the whole phrase.
type Cup struct{ Left, Right int }

// A Diagram is a reduction of typed words. Make one with [NewDiagram] or take
// it from a [Chart], and treat its fields as read-only.
type Diagram struct {
	Words []Word
	Cups  []Cup // in the order of their left ends
}

// NewDiagram checks that cups are a reduction of words: each joins types that
// cancel, and none crosses another wire.
func NewDiagram(words []Word, cups []Cup) (*Diagram, error) {
	for i, w := range words {
		if err := w.check(); err != nil {
			return nil, err
		} else if w.Original < 0 || w.Original > i {
			return nil, fmt.Errorf("%q is a copy of word %d, which does not come before it", w.Text, w.Original)
		}
	}
	d := &Diagram{Words: words, Cups: slices.SortedFunc(slices.Values(cups), func(a, b Cup) int { return a.Left - b.Left })}
	ports := d.ports()
	for _, c := range cups {
		if c.Left < 0 || c.Left >= c.Right || c.Right >= len(ports) {
			return nil, fmt.Errorf("cup %v does not join two of the %d ports from left to right", c, len(ports))
		}
		if !ports[c.Left].Cancels(ports[c.Right]) {
			return nil, fmt.Errorf("cup %v joins %v and %v, which do not cancel", c, ports[c.Left], ports[c.Right])
		}
	}
	var open []Cup
	rest := d.Cups
	for port := range ports {
		switch last := len(open) - 1; {
		case last >= 0 && open[last].Right == port:
			open = open[:last]
		case len(rest) > 0 && rest[0].Left == port:
			open, rest = append(open, rest[0]), rest[1:]
		case last >= 0:
			return nil, fmt.Errorf("cup %v crosses the wire of port %d", open[last], port)
		}
	}
	if stray := slices.Concat(open, rest); len(stray) > 0 {
		return nil, fmt.Errorf("cup %v crosses another or shares its port", stray[0])
	}
	return d, nil
}

// ports returns the product of the words' types.
func (d *Diagram) ports() Type {
	var ports Type
	for _, w := range d.Words {
		ports = append(ports, w.Type...)
	}
	return ports
}

// outputs returns those of the n ports that no cup takes.
func (d *Diagram) outputs(n int) []int {
	taken := make([]bool, n)
	for _, c := range d.Cups {
		taken[c.Left], taken[c.Right] = true, true
	}
	var outputs []int
	for port := range n {
		if !taken[port] {
			outputs = append(outputs, port)
		}
	}
	return outputs
}

// Type returns the type that the words reduce to.
func (d *Diagram) Type() Type {
	ports, t := d.ports(), Type{}
	for _, port := range d.outputs(len(ports)) {
		t = append(t, ports[port])
	}
	return t
}
