package stats

import (
	"cmp"
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/discocat-go/discocat/internal/parallel"
)

const (
	seed      = 2012
	blockSize = 250 // resamples drawn from one generator, whatever the number of cores
)

// A Statistic gives several figures for a weighted sample of items.
type Statistic interface {
	// Len returns the number of figures.
	Len() int

	// Evaluator returns a function, for use by one goroutine, that sets the
	// figures of the sample in which item i occurs weights[i] times.
	Evaluator() func(weights, figures []float64)
}

// Means is the [Statistic] whose figure s is the mean of Means[s][item].
type Means [][]float64

// Len implements [Statistic].
func (m Means) Len() int { return len(m) }

// Evaluator implements [Statistic].
func (m Means) Evaluator() func(weights, means []float64) {
	return func(weights, means []float64) {
		for s, values := range m {
			var sum float64
			for i, v := range values {
				sum += float64(weights[i] * v) // the conversion forbids a fused multiply-add
			}
			means[s] = sum / float64(len(values))
		}
	}
}

// A Figure is a statistic's value on the data and on each resample.
type Figure struct {
	Value     float64
	Resampled []float64
}

// Estimate returns the figures of the statistics, one after another. The
// resamples depend only on the number of items, so any two figures for the same
// items are paired. If ctx ends, the resamples are left unfinished.
func Estimate(ctx context.Context, items, resamples int, statistics ...Statistic) []Figure {
	var figures []Figure
	for _, v := range values(items, statistics...) {
		figures = append(figures, Figure{Value: v, Resampled: make([]float64, resamples)})
	}
	parallel.For((resamples+blockSize-1)/blockSize, func(block int) {
		if ctx.Err() != nil {
			return
		}
		random := rand.NewPCG(seed, uint64(block))
		evaluate := evaluator(statistics)
		weights := make([]float64, items)
		for r := block * blockSize; r < min((block+1)*blockSize, resamples) && ctx.Err() == nil; r++ {
			draw(weights, random)
			for i, v := range evaluate(weights) {
				figures[i].Resampled[r] = v
			}
		}
	})
	return figures
}

// values returns the figures of the data themselves.
func values(items int, statistics ...Statistic) []float64 {
	return evaluator(statistics)(slices.Repeat([]float64{1}, items))
}

func evaluator(statistics []Statistic) func(weights []float64) []float64 {
	var values []float64
	var parts []func(weights, figures []float64)
	for _, s := range statistics {
		parts, values = append(parts, s.Evaluator()), append(values, make([]float64, s.Len())...)
	}
	return func(weights []float64) []float64 {
		rest := values
		for i, part := range parts {
			part(weights, rest)
			rest = rest[statistics[i].Len():]
		}
		return values
	}
}

// draw sets weights to the multiplicities of n draws, with replacement, from n items.
func draw(weights []float64, random *rand.PCG) {
	clear(weights)
	n := uint64(len(weights))
	for range n {
		item, _ := bits.Mul64(random.Uint64(), n)
		weights[item]++
	}
}

// Interval returns the 2.5th and 97.5th percentiles of the resampled values,
// or nil if there are none.
func (f Figure) Interval() *[2]float64 {
	if len(f.Resampled) == 0 {
		return nil
	}
	values := slices.Clone(f.Resampled)
	tail := (len(values) - 1) / 40
	low := nth(values, tail)
	return &[2]float64{low, nth(values, len(values)-1-tail)}
}

// nth returns the value that sorting would put at position k, by Hoare's
// selection: a sort would cost as much as the resampling. It reorders values.
func nth(values []float64, k int) float64 {
	for low, high := 0, len(values)-1; low < high; {
		pivot, i, j := values[k], low, high
		for i <= j {
			for values[i] < pivot {
				i++
			}
			for values[j] > pivot {
				j--
			}
			if i <= j {
				values[i], values[j] = values[j], values[i]
				i, j = i+1, j-1
			}
		}
		if j < k {
			low = i
		}
		if k < i {
			high = j
		}
	}
	return values[k]
}

// Minus returns the paired difference f − g.
func (f Figure) Minus(g Figure) Figure {
	d := Figure{Value: f.Value - g.Value, Resampled: make([]float64, len(f.Resampled))}
	for r := range d.Resampled {
		d.Resampled[r] = f.Resampled[r] - g.Resampled[r]
	}
	return d
}

// P returns the two-sided p-value against a true value of 0: twice the share of
// resamples on the rarer side of it, counting the data as one more.
func (f Figure) P() float64 {
	below, above := 1, 1
	for _, v := range f.Resampled {
		if v <= 0 {
			below++
		}
		if v >= 0 {
			above++
		}
	}
	return min(1, 2*float64(min(below, above))/float64(len(f.Resampled)+1))
}

// Mean returns the mean of figures for the same items. It has resamples if all have the same number.
func Mean(figures []Figure) Figure {
	n := float64(len(figures))
	mean := Figure{Resampled: make([]float64, len(figures[0].Resampled))}
	for _, f := range figures {
		mean.Value += f.Value / n
		if len(f.Resampled) != len(mean.Resampled) {
			mean.Resampled = nil
		}
		for r := range mean.Resampled {
			mean.Resampled[r] += f.Resampled[r] / n
		}
	}
	return mean
}

// Holm corrects m p-values for being many. The k-th smallest, from 0, is multiplied by m − k,
// and then raised to the largest result before it.
func Holm(p []float64) []float64 {
	order := make([]int, len(p))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(p[i], p[j]) })
	adjusted, largest := make([]float64, len(p)), 0.0
	for k, i := range order {
		largest = max(largest, min(1, float64(len(p)-k)*p[i]))
		adjusted[i] = largest
	}
	return adjusted
}
