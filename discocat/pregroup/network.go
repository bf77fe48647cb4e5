package pregroup

// A Network is a diagram in normal form: tensors joined by spiders, no two of
// which touch. It reads as a formula in index notation, with an index for each
// spider, summed unless it is an output.
type Network struct {
	Boxes   []Box
	Spiders []string // for each spider, the atom of its first wire
	Outputs []int    // for each output wire, its spider
}

// Simplify straightens the wires of d and fuses its spiders.
func (d *Diagram) Simplify() *Network {
	ports := d.ports()
	fused := newPartition(len(ports))
	var boxes []Box // with legs on ports, until the spiders are known
	offset := 0
	for _, w := range d.Words {
		in := w.inside()
		portOf := make(map[int]int, len(in.Ports))
		for i, spider := range in.Ports {
			if other, ok := portOf[spider]; ok {
				fused.join(other, offset+i)
			}
			portOf[spider] = offset + i
		}
		if in.Box != nil {
			box := *in.Box
			box.Legs = nil
			for _, spider := range in.Box.Legs {
				box.Legs = append(box.Legs, portOf[spider])
			}
			boxes = append(boxes, box)
		}
		offset += len(w.Type)
	}
	for _, c := range d.Cups {
		fused.join(c.Left, c.Right)
	}

	n := &Network{Boxes: boxes}
	spiderOf := make([]int, len(ports))
	for port := range ports {
		if first := fused.find(port); first < port {
			spiderOf[port] = spiderOf[first]
		} else {
			spiderOf[port] = len(n.Spiders)
			n.Spiders = append(n.Spiders, ports[port].Atom)
		}
	}
	for _, box := range boxes {
		for i, port := range box.Legs {
			box.Legs[i] = spiderOf[port]
		}
	}
	for _, port := range d.outputs(len(ports)) {
		n.Outputs = append(n.Outputs, spiderOf[port])
	}
	return n
}

// A partition is a union-find forest in which a set's root is its least member.
type partition []int

func newPartition(n int) partition {
	p := make(partition, n)
	for i := range p {
		p[i] = i
	}
	return p
}

func (p partition) find(i int) int {
	for p[i] != i {
		p[i] = p[p[i]]
		i = p[i]
	}
	return i
}

func (p partition) join(i, j int) {
	i, j = p.find(i), p.find(j)
	p[max(i, j)] = min(i, j)
}
