package modelfile

import (
	"iter"
	"math"
	"sync"
	"sync/atomic"

	"github.com/tphakala/simd/f32"
	"github.com/tphakala/simd/i8"

	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/internal/parallel"
)

// Nearest ranks the first n words by their cosine with a unit vector.
func (s *space) Nearest(query []float32, k, n int) []linalg.Match {
	best := linalg.Ranking{K: k}
	if candidates, ok := s.shortlist(query, k, n); ok {
		for _, id := range candidates {
			best.Offer(id, s.Vector(id).Cosine(query))
		}
		return best.Sorted()
	}
	var mu sync.Mutex
	s.scan(n, func(rows iter.Seq2[int, linalg.Row]) {
		local := linalg.Ranking{K: k}
		for id, r := range rows {
			local.Offer(uint32(id), r.Cosine(query))
		}
		mu.Lock()
		defer mu.Unlock()
		best.OfferAll(local.Sorted())
	})
	return best.Sorted()
}

// A searchIndex is a dense space's unit vectors rounded to bytes, a quarter of the
// memory to read. It only rules words out, by a bound on the rounding, so a search
// gives exactly what it would without it.
type searchIndex struct {
	searches  atomic.Int64
	once      sync.Once
	rows      [][]int8
	roundings []rounding
	spare     sync.Pool // of *[]int32, one for each word
}

// A rounding says that a unit vector is scale·bytes + e, with ‖e‖ ≤ loss.
type rounding struct{ scale, loss float32 }

// roundToBytes rounds a unit vector, which it overwrites.
func roundToBytes(to []int8, unit, scratch []float32) rounding {
	scale := f32.MaxAbs(unit) / math.MaxInt8
	if scale == 0 {
		return rounding{0, 2} // a zero vector sets no bound
	}
	i8.Quantize(to, unit, scale, 0)
	i8.Dequantize(scratch, to[:len(unit)], scale, 0)
	f32.Sub(unit, unit, scratch)
	const arithmetic = 1e-4 // float32's own error in a cosine
	return rounding{scale, float32(linalg.Norm(unit)) + arithmetic}
}

func (s *space) buildIndex() {
	x, width := &s.search, (s.dim+31)&^31
	cells := make([]int8, s.words*width)
	x.rows, x.roundings = make([][]int8, s.words), make([]rounding, s.words)
	x.spare.New = func() any { return new(make([]int32, s.words)) }
	s.scan(s.words, func(rows iter.Seq2[int, linalg.Row]) {
		unit, scratch := make([]float32, s.dim), make([]float32, s.dim)
		for id, r := range rows {
			copy(unit, r.Values)
			x.rows[id] = cells[id*width:][:width]
			x.roundings[id] = roundToBytes(x.rows[id], linalg.Normalise(unit), scratch)
		}
	})
}

// shortlist returns the words, among the first n, that may be among the k nearest to a
// unit vector. The first search of a process goes without, as it may be the only one.
func (s *space) shortlist(query []float32, k, n int) (ids []uint32, ok bool) {
	x := &s.search
	if s.counted() || k > n/16 || x.searches.Add(1) == 1 {
		return nil, false
	}
	if x.once.Do(s.buildIndex); s.vectors.Err() != nil {
		return nil, true
	}
	bytes := make([]int8, len(x.rows[0]))
	q := roundToBytes(bytes, linalg.Unit(query), make([]float32, s.dim))
	dots := x.spare.Get().(*[]int32)
	defer x.spare.Put(dots)

	const block = 4096
	type bound struct {
		id    uint32
		upper float32
	}
	kept, floors := make([][]bound, (n+block-1)/block), make([][]linalg.Match, (n+block-1)/block)
	parallel.Ranges(n, block, func(lo, hi int) {
		i8.DotProductBatch((*dots)[lo:hi], x.rows[lo:hi], bytes)
		lower, floor := linalg.Ranking{K: k}, float32(math.Inf(-1))
		for id := lo; id < hi; id++ {
			r := x.roundings[id]
			estimate, slack := float32((*dots)[id])*r.scale*q.scale, r.loss+q.loss*(1+r.loss)
			if estimate+slack >= floor {
				kept[lo/block] = append(kept[lo/block], bound{uint32(id), estimate + slack})
				lower.Offer(uint32(id), float64(estimate-slack))
				floor = float32(lower.Floor())
			}
		}
		floors[lo/block] = lower.Sorted()
	})
	lower := linalg.Ranking{K: k}
	for _, matches := range floors {
		lower.OfferAll(matches)
	}
	floor := float32(lower.Sorted()[k-1].Score)
	for _, bounds := range kept {
		for _, b := range bounds {
			if b.upper >= floor {
				ids = append(ids, b.id)
			}
		}
	}
	return ids, true
}
