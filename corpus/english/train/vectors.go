package main

import (
	"context"
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"github.com/discocat-go/discocat/corpus/english/internal/lexicon"
	"github.com/discocat-go/discocat/corpus/english/internal/network"
	"github.com/discocat-go/discocat/internal/factor"
)

const (
	contextWords   = 8192             // commonest words that serve as contexts; the others count as one
	maxOccurrences = 30000            // of a word, sampled evenly
	subspace       = 112              // directions followed, of which the strongest are kept
	contextColumns = 4 * contextWords // two positions on either side
)

// A sparseRow is the non-zero cells of a row, in ascending columns.
type sparseRow struct {
	columns []uint32
	values  []float32
}

// learnVectors factorises the square roots of the counts of each word's
// neighbours, scaled as in canonical correlation analysis (Stratos, Collins and
// Hsu 2015). Contexts keep their position, so the vectors are mostly syntactic.
func learnVectors(text []lexicon.ID, words int) ([][lexicon.VectorSize]int8, error) {
	rows := countNeighbours(text, words)
	scaleCounts(rows)

	counts := &factor.Sparse{Width: contextColumns}
	for _, r := range rows {
		if err := counts.Append(r.columns, r.values); err != nil {
			return nil, err
		}
	}
	singular, err := factor.SVD(context.Background(), counts, factor.Options{Rank: min(subspace, words), Seed: 1})
	if err != nil {
		return nil, err
	}

	vectors := make([][lexicon.VectorSize]int8, words)
	for w := 1; w < words; w++ {
		v := singular.Left[w][:lexicon.VectorSize]
		if length := math.Sqrt(float64(f32.DotProduct(v, v))); length > 0 {
			for i, x := range v { // components have a standard deviation of 1/2
				vectors[w][i] = int8(min(127, max(-127, math.Round(float64(x)/length*4*network.InputScale))))
			}
		}
	}
	return vectors, nil
}

func countNeighbours(text []lexicon.ID, words int) []sparseRow {
	frequency := make([]int, words)
	for _, w := range text {
		frequency[w]++
	}
	neighbours := make([][]uint16, words)
	seen := make([]int, words)
	for i := 2; i < len(text)-2; i++ {
		w := text[i]
		if seen[w]++; seen[w]%(frequency[w]/maxOccurrences+1) != 0 {
			continue
		}
		for position, c := range [...]lexicon.ID{text[i-2], text[i-1], text[i+1], text[i+2]} {
			if c >= contextWords {
				c = lexicon.Unknown
			}
			neighbours[w] = append(neighbours[w], uint16(position*contextWords+int(c)))
		}
	}
	rows := make([]sparseRow, words)
	for w, columns := range neighbours {
		slices.Sort(columns)
		r := &rows[w]
		for i, c := range columns {
			if i == 0 || c != columns[i-1] {
				r.columns, r.values = append(r.columns, uint32(c)), append(r.values, 0)
			}
			r.values[len(r.values)-1]++
		}
	}
	return rows
}

// scaleCounts replaces n by x / √(Σ row · (Σ column)^¾), where x = √n.
func scaleCounts(rows []sparseRow) {
	rowSums, columnSums := make([]float64, len(rows)), make([]float64, contextColumns)
	for w, row := range rows {
		for i, c := range row.columns {
			x := math.Sqrt(float64(row.values[i]))
			row.values[i] = float32(x)
			rowSums[w] += x
			columnSums[c] += x
		}
	}
	for c, sum := range columnSums {
		columnSums[c] = math.Pow(sum, 0.75)
	}
	for w, row := range rows {
		for i, c := range row.columns {
			row.values[i] /= float32(math.Sqrt(rowSums[w] * columnSums[c]))
		}
	}
}
