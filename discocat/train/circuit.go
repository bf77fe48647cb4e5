package train

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/discocat/pregroup"
	"github.com/discocat-go/discocat/discocat/tape"
)

// A circuit is a diagram made ready for contraction.
type circuit struct {
	boxes []*box
	*plan
}

// A plan serves all the diagrams of one shape.
type plan struct {
	kinds       []*kind // of the boxes
	steps       []linalg.Contraction
	cells, work int // of the result; of all the steps
}

// A kind is a shape of tensor. It tells apart a word's several types.
type kind struct {
	name  string
	shape []int
	boxes map[string]*box
}

// A box is a word's tensor.
type box struct {
	discocat.Variable
	shape  []int
	seed   uint64
	number int
}

// Initial draws cells around a constant at which every contraction is about 1. Around 0, training
// would often stall on the signs.
func (b *box) Initial(discocat.Variable) ([]float32, error) {
	hash, size := fnv.New64a(), 1
	fmt.Fprintln(hash, b.Name, b.Kind)
	for _, n := range b.shape {
		size *= n
	}
	cells, random := make([]float32, size), rand.New(rand.NewPCG(b.seed, hash.Sum64()))
	mean := 1 / math.Sqrt(float64(size))
	for i := range cells {
		cells[i] = float32(mean + 0.2*math.Sqrt(mean)*random.NormFloat64())
	}
	return cells, nil
}

// layouts holds the plans and boxes of the diagrams so far.
type layouts struct {
	*Ansatz
	plans map[string]*plan
	kinds map[string]*kind
	boxes int
	key   []byte
}

func newLayouts(a *Ansatz) *layouts {
	return &layouts{Ansatz: a, plans: map[string]*plan{}, kinds: map[string]*kind{}}
}

func (l *layouts) circuitOf(d *pregroup.Diagram) (c circuit, err error) {
	if d == nil {
		return c, errors.New("it has no diagram")
	}
	if l.key = appendShape(l.key[:0], d); l.plans[string(l.key)] == nil {
		if l.plans[string(l.key)], err = l.planOf(d.Simplify()); err != nil {
			return c, err
		}
	}
	c.plan = l.plans[string(l.key)]
	c.boxes = make([]*box, 0, len(c.kinds))
	for _, w := range d.Words {
		if w.Inside != nil && w.Inside.Box == nil {
			continue
		} else if w.Inside != nil {
			w.Text = w.Inside.Box.Name
		}
		k := c.kinds[len(c.boxes)]
		b := k.boxes[w.Text]
		if b == nil {
			b = &box{discocat.Variable{Kind: k.name, Name: w.Text}, k.shape, l.Training.Seed, l.boxes}
			k.boxes[w.Text], l.boxes = b, l.boxes+1
		}
		c.boxes = append(c.boxes, b)
	}
	return c, nil
}

// appendShape writes all of a diagram but its words' names.
func appendShape(key []byte, d *pregroup.Diagram) []byte {
	for _, w := range d.Words {
		for _, simple := range w.Type {
			key = append(append(key, simple.Atom...), 0)
		}
		if in := w.Inside; in != nil && in.Box != nil {
			key = fmt.Append(key, in.Ports, in.Box.Kind, in.Box.Legs)
		} else if in != nil {
			key = fmt.Append(key, in.Ports)
		}
		key = append(key, 0)
	}
	for _, cup := range d.Cups {
		key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(cup.Left)), uint64(cup.Right))
	}
	return key
}

func (l *layouts) planOf(network *pregroup.Network) (p *plan, err error) {
	dims, indices := make([]int, len(network.Spiders)), make([][]int, len(network.Boxes))
	for i, atom := range network.Spiders {
		if dims[i] = l.Dimensions[atom]; dims[i] < 1 {
			return nil, fmt.Errorf("the atom %s has no dimension", atom)
		}
	}
	p = &plan{}
	for i, drawn := range network.Boxes {
		k, names := &kind{boxes: map[string]*box{}}, []string{drawn.Kind}
		for _, spider := range drawn.Legs {
			k.shape, names = append(k.shape, dims[spider]), append(names, network.Spiders[spider])
		}
		if k.name = strings.Join(names, " "); l.kinds[k.name] == nil {
			l.kinds[k.name] = k
		}
		p.kinds, indices[i] = append(p.kinds, l.kinds[k.name]), drawn.Legs
	}
	if p.steps, err = linalg.Plan(indices, network.Outputs, dims); err != nil {
		return nil, err
	}
	for _, step := range p.steps {
		p.cells, p.work = step.Sizes()[2], p.work+step.Work()
	}
	return p, nil
}

func (c circuit) contract(t *tape.Tape, tensor func(*box) discocat.Value) discocat.Value {
	values := make([]discocat.Value, 0, 16)
	for _, b := range c.boxes {
		values = append(values, tensor(b))
	}
	for _, step := range c.steps {
		var operands [2]discocat.Value
		for i, from := range [2]int{step.A, step.B} {
			if from == linalg.Ones {
				operands[i] = t.Constant(slices.Repeat([]float32{1}, step.Sizes()[i]))
			} else {
				operands[i] = values[from]
			}
		}
		values = append(values, tape.Multiply(step.Einsum, operands[0], operands[1], step.Sizes()[2]))
	}
	return values[len(values)-1]
}
