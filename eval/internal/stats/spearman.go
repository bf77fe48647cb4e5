// Package stats computes the statistics of an evaluation: Spearman's ρ, means, F1,
// average precision, and their bootstrap distributions.
//
// A resample is a vector of weights: how many times each item was drawn. The
// order of the items never changes, so they are sorted once, and each resample
// gets its ranks from running totals of the weights, in linear time.
package stats

import (
	"math"
	"slices"
)

// A ranking places values among their distinct values, in ascending order.
type ranking struct {
	level  []int32 // of each value
	levels int
}

func newRanking(values []float64) ranking {
	distinct := slices.Compact(slices.Sorted(slices.Values(values)))
	r := ranking{level: make([]int32, len(values)), levels: len(distinct)}
	for i, v := range values {
		level, _ := slices.BinarySearch(distinct, v)
		r.level[i] = int32(level)
	}
	return r
}

// midranks replaces the number of observations at each level by their average
// rank minus the mean rank, and returns the sum of the squares of all such ranks.
func midranks(counts []float64, total float64) (squares float64) {
	below := -total / 2
	for level, n := range counts {
		rank := below + n/2
		counts[level] = rank
		squares += n * rank * rank
		below += n
	}
	return squares
}

// A Correlation is Spearman's ρ between ratings and several systems' scores.
// An item has one score from each system and one or more ratings, and each
// rating is an observation.
type Correlation struct {
	cells   []cell
	sizes   []float64 // ratings of each item
	levels  int       // distinct ratings
	systems []ranking
}

// A cell counts the equal ratings of one item.
type cell struct {
	item, level int32
	count       float64
}

// NewCorrelation prepares ρ between ratings[item] and each scores[system][item].
func NewCorrelation(ratings, scores [][]float64) *Correlation {
	all := newRanking(slices.Concat(ratings...))
	c := &Correlation{levels: all.levels, sizes: make([]float64, len(ratings))}
	rest := all.level
	for item, own := range ratings {
		levels := rest[:len(own)]
		rest = rest[len(own):]
		slices.Sort(levels)
		for i, level := range levels {
			if i == 0 || level != levels[i-1] {
				c.cells = append(c.cells, cell{item: int32(item), level: level})
			}
			c.cells[len(c.cells)-1].count++
		}
		c.sizes[item] = float64(len(own))
	}
	for _, s := range scores {
		c.systems = append(c.systems, newRanking(s))
	}
	return c
}

// Len returns the number of systems.
func (c *Correlation) Len() int { return len(c.systems) }

// Evaluator implements [Statistic]. Where either side is constant, ρ is 0.
func (c *Correlation) Evaluator() func(weights, rho []float64) {
	items := len(c.sizes)
	rated, scored := make([]float64, c.levels), make([]float64, items)
	mass, rankSum := make([]float64, items), make([]float64, items)
	return func(weights, rho []float64) {
		var total float64
		for i, size := range c.sizes {
			mass[i] = weights[i] * size
			total += mass[i]
		}
		clear(rated)
		for _, x := range c.cells {
			rated[x.level] += weights[x.item] * x.count
		}
		ratedSquares := midranks(rated, total)
		clear(rankSum)
		for _, x := range c.cells {
			rankSum[x.item] += weights[x.item] * x.count * rated[x.level]
		}
		for s, system := range c.systems {
			ranks := scored[:system.levels]
			clear(ranks)
			for i, level := range system.level {
				ranks[level] += mass[i]
			}
			squares := ratedSquares * midranks(ranks, total)
			var product float64
			for i, level := range system.level {
				product += ranks[level] * rankSum[i]
			}
			rho[s] = 0
			if squares > 0 {
				rho[s] = product / math.Sqrt(squares)
			}
		}
	}
}

// Singletons makes each value the only rating of an item.
func Singletons(values []float64) [][]float64 {
	return slices.Collect(slices.Chunk(values, 1))
}

// Spearman returns the rank correlation of x and y, with average ranks for ties.
func Spearman(x, y []float64) float64 {
	return values(len(x), NewCorrelation(Singletons(x), [][]float64{y}))[0]
}
