package modelfile

import (
	"cmp"
	"math"

	"github.com/tphakala/simd/f32"

	"github.com/discocat-go/discocat/discocat/internal/linalg"
)

// A Weighting says how co-occurrence counts n(t, c) become coordinates.
type Weighting struct {
	Name             string // ratio, ppmi, raw, log or own
	Smoothing, Shift float64
	Normalise        bool

	// Own is the user's function, while a model is built. The file then holds the bits of its
	// float32 results in place of the counts.
	Own func(count, target, context uint64, words int64) float64
}

// A Weigher is a weighting over one basis.
type Weigher struct {
	Weighting
	words       int64
	frequencies []uint64
	scales      []float32 // by context: the part of the formula that depends on c alone
}

// Weigher prepares N / f(c) for the ratio, and 1 / (k·P_α(c)) for PPMI, where
// P_α(c) ∝ (Σₜ n(t, c))^α.
func (w Weighting) Weigher(words int64, frequencies, totals []uint64) *Weigher {
	scales, alpha := make([]float32, len(totals)), cmp.Or(w.Smoothing, 1)
	var smoothed float64
	for _, total := range totals {
		smoothed += math.Pow(float64(total), alpha)
	}
	for c, total := range totals {
		switch {
		case w.Name == "ratio":
			scales[c] = float32(float64(words) / float64(frequencies[c]))
		case w.Name == "ppmi" && total > 0:
			scales[c] = float32(smoothed / math.Pow(float64(total), alpha) / max(1, w.Shift))
		default:
			scales[c] = 1
		}
	}
	return &Weigher{w, words, frequencies, scales}
}

// Weigh sets values[i] to the weight of counts[i] in columns[i], for one target word.
func Weigh[Column uint16 | uint32](w *Weigher, values []float32, columns []Column, counts []uint32, frequency uint64) {
	var total uint64
	for i, n := range counts {
		values[i] = float32(n) * w.scales[columns[i]]
		total += uint64(n)
	}
	switch w.Name {
	case "ratio":
		f32.Scale(values, values, float32(1/float64(max(1, frequency))))
	case "ppmi":
		f32.Scale(values, values, float32(1/float64(max(1, total))))
		f32.Clamp(values, values, 1, math.MaxFloat32)
		f32.LogInPlace(values)
	case "log":
		f32.AddScalar(values, values, 1)
		f32.LogInPlace(values)
	case "own":
		for i, n := range counts {
			if values[i] = math.Float32frombits(n); w.Own != nil {
				values[i] = float32(w.Own(uint64(n), frequency, w.frequencies[columns[i]], w.words))
			}
		}
	}
	if w.Normalise {
		linalg.Normalise(values)
	}
}
