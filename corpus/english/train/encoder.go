package main

import (
	"math/rand/v2"

	"github.com/tphakala/simd/f32"

	"github.com/discocat-go/discocat/corpus/english/internal/network"
	"github.com/discocat-go/discocat/internal/kernel"
)

const units = network.Units

// A learner finds the gradients of one shard of each batch.
type learner struct {
	*model
	shard   int
	weights *network.Weights // for its lexicon, tags and labels
	random  *rand.Rand
	state   network.State
	masks   map[float32][]float32 // a long random dropout mask for each rate
}

// A backpropagation takes the gradient of a step's output and returns that of its input.
type backpropagation func(dy matrix) (dx matrix)

// mask returns n factors, each 0 with probability rate, whose mean is 1.
func (l *learner) mask(n int, rate float32) []float32 {
	const length = 1 << 14
	if l.masks[rate] == nil {
		l.masks[rate] = make([]float32, length)
		for i := range length {
			if l.random.Float32() >= rate {
				l.masks[rate][i] = 1 / (1 - rate)
			}
		}
	}
	return l.masks[rate][l.random.IntN(length-n):][:n]
}

func (l *learner) dropout(x matrix, rate float32) (matrix, backpropagation) {
	y, masks := kernel.Zeros(len(x), len(x[0])), make([][]float32, len(x))
	for i := range masks {
		masks[i] = l.mask(len(x[0]), rate)
		f32.Mul(y[i], x[i], masks[i])
	}
	return y, func(dy matrix) matrix {
		for i, mask := range masks {
			f32.Mul(dy[i], dy[i], mask)
		}
		return dy
	}
}

// encode mirrors network.Run.Read. It returns the words' contexts, and a function to learn from their gradient.
func (l *learner) encode(words []network.Word) (matrix, func(matrix)) {
	x := kernel.Zeros(len(words), network.Width)
	for i, w := range words {
		for j, v := range l.weights.Lexicon.Vectors[w.ID] {
			x[i][j] = float32(v) / network.InputScale
		}
		for _, row := range w.Rows {
			add(x[i][units:], l.embeddings.matrix[row])
		}
	}
	x, undo := l.dropout(x, inputDropout)
	steps := []backpropagation{undo}
	for _, pair := range l.layers {
		x, undo = l.bidirectional(pair, x)
		steps = append(steps, undo)
		x, undo = l.dropout(x, contextDropout)
		steps = append(steps, undo)
	}
	return x, func(d matrix) {
		for i := len(steps) - 1; i >= 0; i-- {
			d = steps[i](d)
		}
		for i, w := range words {
			for _, row := range w.Rows {
				l.embeddings.addGradient(l.shard, int(row), d[i][units:])
			}
		}
	}
}

func (l *learner) bidirectional(pair [2]lstm, x matrix) (matrix, backpropagation) {
	y := kernel.Zeros(len(x), network.Width)
	rightwards := l.sweep(pair[0], band(y, 0), x, 0, 1)
	leftwards := l.sweep(pair[1], band(y, units), x, len(x)-1, -1)
	return y, func(dy matrix) matrix {
		dx := kernel.Zeros(len(x), len(x[0]))
		rightwards(dx, band(dy, 0))
		leftwards(dx, band(dy, units))
		return dx
	}
}

// band is a view of the columns of one LSTM.
func band(m matrix, first int) matrix {
	view := make(matrix, len(m))
	for i, row := range m {
		view[i] = row[first:][:units]
	}
	return view
}

// sweep runs an LSTM (see fixed.Cell) over x into y. The function that it returns adds to dx.
func (l *learner) sweep(layer lstm, y, x matrix, first, step int) func(dx, dy matrix) {
	n := len(x)
	gates, slopes := kernel.Zeros(n, 3*units), kernel.Zeros(n, 3*units)
	memory, change, previous := kernel.Zeros(n, units), kernel.Zeros(n, units), kernel.Zeros(n, units)
	layer.input.forward(gates, x)
	for i := first; 0 <= i && i < n; i += step {
		if i != first {
			copy(previous[i], y[i-step])
			copy(change[i], memory[i-step])
			kernel.Combine(gates[i:i+1], previous[i:i+1], layer.recurrent.weights.matrix)
		}
		activate(gates[i], slopes[i])
		forget, output, candidate := thirds(gates[i])
		f32.Sub(change[i], change[i], candidate)
		f32.FMA(memory[i], forget, change[i], candidate)
		f32.Mul(y[i], output, memory[i])
	}
	return func(dx, dy matrix) {
		dGates, dMemory := kernel.Zeros(n, 3*units), make([]float32, units)
		for i := first + (n-1)*step; 0 <= i && i < n; i -= step {
			forget, output, _ := thirds(gates[i])
			dForget, dOutput, dCandidate := thirds(dGates[i])
			f32.Mul(dOutput, dy[i], memory[i])
			f32.FMA(dCandidate, dy[i], output, dMemory) // so far, the whole gradient of the memory
			f32.Mul(dForget, dCandidate, change[i])
			f32.Mul(dMemory, dCandidate, forget)
			f32.Sub(dCandidate, dCandidate, dMemory)
			f32.Mul(dGates[i], dGates[i], slopes[i])
			if i != first {
				layer.recurrent.backward(dy[i-step:i-step+1], dGates[i:i+1])
			}
		}
		layer.recurrent.learn(l.shard, previous, dGates)
		clear(layer.recurrent.bias.gradients[l.shard][0])
		layer.recurrent.bias.used[l.shard][0] = false // the input's bias serves both
		layer.input.learn(l.shard, x, dGates)
		layer.input.backward(dx, dGates)
	}
}

func thirds(gates []float32) (forget, output, candidate []float32) {
	return gates[:units], gates[units : 2*units], gates[2*units:]
}

// activate applies σ to the two gates and τ to the candidate, and gives their derivatives.
func activate(sums, slopes []float32) {
	gates := sums[:2*units]
	f32.Scale(gates, gates, 0.5)
	f32.Clamp(sums, sums, -2, 2)
	f32.Abs(slopes, sums)
	f32.Scale(slopes, slopes, -0.25)
	f32.FMA(sums, sums, slopes, sums)  // τ = x - x|x|/4
	f32.AddScalar(slopes, slopes, 0.5) // τ′/2
	f32.AddScalar(gates, gates, 1)
	f32.Scale(gates, gates, 0.5)
	f32.Scale(slopes[:2*units], slopes[:2*units], 0.5)
	f32.Scale(slopes[2*units:], slopes[2*units:], 2)
}
