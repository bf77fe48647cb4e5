package stats

import (
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/discocat-go/discocat/internal/testenv"
)

// plainSpearman is the definition: Pearson's r of the average ranks.
func plainSpearman(x, y []float64) float64 {
	ranks := func(values []float64) []float64 {
		r := make([]float64, len(values))
		for i, v := range values {
			for _, other := range values {
				if other < v {
					r[i]++
				} else if other == v {
					r[i] += 0.5
				}
			}
		}
		return r
	}
	if rho := stat.Correlation(ranks(x), ranks(y), nil); !math.IsNaN(rho) {
		return rho
	}
	return 0
}

func tied(low, high int) *rapid.Generator[float64] {
	return rapid.Map(rapid.IntRange(low, high), func(n int) float64 { return float64(n) })
}

func TestWeightsEqualRepeatingTheItems(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(2, 12).Draw(t, "items")
		ratings := rapid.SliceOfN(rapid.SliceOfN(tied(1, 7), 1, 5), n, n).Draw(t, "ratings")
		scores := rapid.SliceOfN(tied(-4, 4), n, n).Draw(t, "scores")
		weights := rapid.SliceOfN(tied(0, 3), n, n).Draw(t, "weights")
		var x, y []float64
		for i, w := range weights {
			for _, rating := range slices.Repeat(ratings[i], int(w)) {
				x, y = append(x, rating), append(y, scores[i])
			}
		}
		got := make([]float64, 1)
		NewCorrelation(ratings, [][]float64{scores}).Evaluator()(weights, got)
		if want := plainSpearman(x, y); math.Abs(got[0]-want) > 1e-12 {
			t.Fatalf("ρ = %v, want %v", got[0], want)
		}
	})
}

func TestNthEqualsSorting(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(tied(0, 9), 1, 40).Draw(t, "values")
		k := rapid.IntRange(0, len(values)-1).Draw(t, "k")
		want := slices.Sorted(slices.Values(values))[k]
		if got := nth(values, k); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func normal(n int, stream uint64) []float64 {
	random := rand.New(rand.NewPCG(1, stream))
	values := make([]float64, n)
	for i := range values {
		values[i] = random.NormFloat64()
	}
	return values
}

func TestIntervalOfAMeanMatchesTheory(t *testing.T) {
	values := normal(400, 0)
	mean, deviation := stat.MeanStdDev(values, nil)
	got := Estimate(t.Context(), len(values), 10_000, Means{values})[0].Interval()
	for i, want := range []float64{mean - 1.96*deviation/20, mean + 1.96*deviation/20} {
		if math.Abs(got[i]-want) > 0.005 {
			t.Errorf("interval %v: want an end at %v", *got, want)
		}
	}
}

func TestPairedTestHoldsItsLevelAndFindsSmallShifts(t *testing.T) {
	const trials, items = 200, 100
	rejected := 0
	for trial := range uint64(trials) {
		f := Estimate(t.Context(), items, 500, Means{normal(items, 2*trial), normal(items, 2*trial+1)})
		if f[0].Minus(f[1]).P() < 0.05 {
			rejected++
		}
	}
	if rejected < 3 || rejected > 20 {
		t.Errorf("%d of %d true null hypotheses rejected at 5%%", rejected, trials)
	}

	a, b := normal(items, 0), normal(items, 0)
	for i := range b {
		b[i] += 0.01 // far inside either interval: only pairing shows it
	}
	first, second := Estimate(t.Context(), items, 999, Means{a})[0], Estimate(t.Context(), items, 999, Means{b})[0]
	if p := second.Minus(first).P(); p != 0.002 {
		t.Errorf("p = %v for a constant gain, want 0.002", p)
	}
	if p := first.Minus(first).P(); p != 1 {
		t.Errorf("p = %v against itself, want 1", p)
	}
}

func TestSameOnAnyNumberOfCores(t *testing.T) {
	c := NewCorrelation(Singletons(normal(50, 0)), [][]float64{normal(50, 1)})
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := Estimate(t.Context(), 50, 1100, c)
	runtime.GOMAXPROCS(5)
	if !reflect.DeepEqual(one, Estimate(t.Context(), 50, 1100, c)) {
		t.Error("the resamples depend on the number of cores")
	}
}

func TestLabelStatisticsEqualTheirDefinitionsOnRepeatedItems(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 12).Draw(t, "items")
		truth := rapid.SliceOfN(rapid.IntRange(0, 2), n, n).Draw(t, "truth")
		predicted := rapid.SliceOfN(rapid.IntRange(-1, 3), n, n).Draw(t, "predicted")
		scores := rapid.SliceOfN(tied(-2, 2), n, n).Draw(t, "scores")
		weights := rapid.SliceOfN(tied(0, 3), n, n).Draw(t, "weights")
		weights[0]++
		var sample []int
		relevant := make([]bool, n)
		for i, w := range weights {
			sample, relevant[i] = append(sample, slices.Repeat([]int{i}, int(w))...), truth[i] == 0
		}
		count := func(test func(i int) bool) float64 {
			return float64(len(slices.DeleteFunc(slices.Clone(sample), func(i int) bool { return !test(i) })))
		}
		var f1s, precisions []float64
		for class := range 4 {
			hits := count(func(i int) bool { return truth[i] == class && predicted[i] == class })
			errors := count(func(i int) bool { return (truth[i] == class) != (predicted[i] == class) })
			if hits+errors > 0 {
				f1s = append(f1s, hits/(hits+errors/2))
			}
		}
		for _, j := range sample {
			if above := func(i int) bool { return scores[i] >= scores[j] }; relevant[j] {
				precisions = append(precisions, count(func(i int) bool { return above(i) && relevant[i] })/count(above))
			}
		}
		if precisions == nil {
			precisions = []float64{0}
		}
		got := evaluator([]Statistic{MacroF1{4, truth, [][]int{predicted}}, NewPrecision(relevant, [][]float64{scores})})(weights)
		for i, want := range []float64{stat.Mean(f1s, nil), stat.Mean(precisions, nil)} {
			if math.Abs(got[i]-want) > 1e-12 {
				t.Fatalf("figure %d is %v, want %v", i, got[i], want)
			}
		}
	})
}

func TestHolm(t *testing.T) {
	// Sorted, they are multiplied by 5, 4, 3, 2 and 1; 0.035 · 2 is raised to 0.09.
	want := []float64{0.09, 0.005, 0.6, 0.09, 0.04}
	for i, got := range Holm([]float64{0.035, 0.001, 0.6, 0.03, 0.01}) {
		if math.Abs(got-want[i]) > 1e-12 {
			t.Errorf("p-value %d became %v, want %v", i, got, want[i])
		}
	}
}
