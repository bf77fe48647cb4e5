package discocat

import (
	"fmt"
	"math"
	"slices"

	"github.com/discocat-go/discocat/discocat/pregroup"
)

// Contract evaluates a diagram by plain tensor contraction: it is the functor from
// pregroup reductions to linear maps, with no closed form. The result has a wire
// for each simple type of the diagram's type.
//
// A word's tensor has a wire for each leg of its triangle, and is found in tensors
// under "name/kind" or else "name". Atoms may differ in dimension. No step may
// range over more than [MaxCells] combinations of indices.
func Contract(d *pregroup.Diagram, tensors map[string]*Tensor) (*Tensor, error) {
	network := d.Simplify()
	factors, dims, err := factorsOf(network, tensors)
	if err != nil {
		return nil, err
	}
	var inner []int
	for index := range network.Spiders {
		if !slices.Contains(network.Outputs, index) {
			inner = append(inner, index)
		}
	}
	for len(inner) > 0 {
		at := cheapest(inner, factors, dims)
		if factors, err = sumOut(inner[at], factors, dims); err != nil {
			return nil, err
		}
		inner = slices.Delete(inner, at, at+1)
	}
	return sumProduct(factors, network.Outputs, nil, dims)
}

// An indexed tensor is a factor in index notation, with an index for each spider.
type indexed struct {
	*Tensor
	indices []int
}

// factorsOf looks up the tensors of a network, and finds the range of each index.
func factorsOf(network *pregroup.Network, tensors map[string]*Tensor) (factors []indexed, dims []int, err error) {
	dims = make([]int, len(network.Spiders))
	setBy, ofAtom := make([]string, len(dims)), map[string]int{}
	for _, box := range network.Boxes {
		t := tensors[box.Name+"/"+box.Kind]
		if t == nil {
			t = tensors[box.Name]
		}
		if t == nil {
			return nil, nil, fmt.Errorf("there is no tensor for %q", box.Name)
		}
		if len(t.shape) != len(box.Legs) {
			return nil, nil, fmt.Errorf("%q has %d wires in the diagram, but its tensor has shape %v", box.Name, len(box.Legs), t.shape)
		}
		for wire, index := range box.Legs {
			if dims[index] != 0 && dims[index] != t.shape[wire] {
				return nil, nil, fmt.Errorf("a wire of %d dimensions from %q meets one of %d from %q", dims[index], setBy[index], t.shape[wire], box.Name)
			}
			dims[index], setBy[index], ofAtom[network.Spiders[index]] = t.shape[wire], box.Name, t.shape[wire]
		}
		factors = append(factors, indexed{t, box.Legs})
	}
	for index, atom := range network.Spiders {
		if dims[index] == 0 {
			if dims[index] = ofAtom[atom]; dims[index] == 0 {
				return nil, nil, fmt.Errorf("no tensor gives the dimension of %s", atom)
			}
		}
	}
	return factors, dims, nil
}

// cheapest returns the place of the index whose sum ranges over the fewest combinations.
func cheapest(inner []int, factors []indexed, dims []int) (best int) {
	met := make([][]int, len(dims)) // for each index, those that share a factor with it
	for _, f := range factors {
		for _, index := range f.indices {
			met[index] = append(met[index], f.indices...)
		}
	}
	least := math.Inf(1)
	for at, index := range inner {
		cost := 1.0
		for _, other := range distinct(met[index]) {
			cost *= float64(dims[other])
		}
		if cost < least {
			best, least = at, cost
		}
	}
	return best
}

// sumOut replaces the factors that have an index by the sum of their product over it.
func sumOut(index int, factors []indexed, dims []int) ([]indexed, error) {
	var with, without []indexed
	var kept []int
	for _, f := range factors {
		if slices.Contains(f.indices, index) {
			with, kept = append(with, f), append(kept, f.indices...)
		} else {
			without = append(without, f)
		}
	}
	kept = slices.DeleteFunc(distinct(kept), func(other int) bool { return other == index })
	t, err := sumProduct(with, kept, []int{index}, dims)
	return append(without, indexed{t, kept}), err
}

// sumProduct returns R[kept] = Σ_summed Π factors. An index that is kept twice gives a diagonal.
func sumProduct(factors []indexed, kept, summed, dims []int) (*Tensor, error) {
	shapeOf := func(indices []int) (shape []int) {
		for _, index := range indices {
			shape = append(shape, dims[index])
		}
		return shape
	}
	running := distinct(slices.Concat(kept, summed))
	if err := checkCells(shapeOf(running)...); err != nil {
		return nil, err
	}
	result, err := zeroTensor(shapeOf(kept)...)
	if err != nil {
		return nil, err
	}
	cell := func(indices, values []int) (at int) {
		for _, index := range indices {
			place, _ := slices.BinarySearch(running, index)
			at = at*dims[index] + values[place]
		}
		return at
	}
	for _, values := range combinations(shapeOf(running)) {
		product := 1.0
		for _, f := range factors {
			product *= f.cells[cell(f.indices, values)]
		}
		result.cells[cell(kept, values)] += product
	}
	return result, nil
}

func distinct(indices []int) []int { return slices.Compact(slices.Sorted(slices.Values(indices))) }
