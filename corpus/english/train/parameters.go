package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tphakala/simd/f32"

	"github.com/discocat-go/discocat/corpus/english/internal/fixed"
	"github.com/discocat-go/discocat/corpus/english/internal/network"
	"github.com/discocat-go/discocat/internal/kernel"
)

// shards is the number of parts of a batch. It is fixed, and their gradients
// are added in order, so the weights do not depend on the number of cores.
const shards = 2

// A matrix is a list of rows.
type matrix = [][]float32

func randomMatrix(random *rand.Rand, rows, columns int, deviation float64) matrix {
	cells := make([]float32, rows*columns)
	for i := range cells {
		cells[i] = float32(random.NormFloat64() * deviation)
	}
	return kernel.Rows(cells, columns)
}

// A parameter is a matrix that is learnt. Only the rows that a batch used are updated.
type parameter struct {
	matrix
	gradients      [shards]matrix
	used           [shards][]bool
	mean, variance matrix // Adam's moments
}

func newParameter(random *rand.Rand, rows, columns int, deviation float64) *parameter {
	p := &parameter{matrix: randomMatrix(random, rows, columns, deviation), mean: kernel.Zeros(rows, columns), variance: kernel.Zeros(rows, columns)}
	for s := range shards {
		p.gradients[s], p.used[s] = kernel.Zeros(rows, columns), make([]bool, rows)
	}
	return p
}

func (p *parameter) addGradient(shard, row int, gradient []float32) {
	add(p.gradients[shard][row], gradient)
	p.used[shard][row] = true
}

func add(dst, x []float32) { f32.Add(dst, dst, x) }

// update takes a step of Adam with decoupled weight decay, and clears the gradients.
func (p *parameter) update(rate, decay float32) {
	const beta1, beta2 = 0.9, 0.99
	gradient, step := make([]float32, len(p.matrix[0])), make([]float32, len(p.matrix[0]))
	for i := range p.matrix {
		used := false
		for s := range shards {
			if p.used[s][i] {
				add(gradient, p.gradients[s][i])
				clear(p.gradients[s][i])
				used, p.used[s][i] = true, false
			}
		}
		if !used {
			continue
		}
		f32.AddScalar(gradient, gradient, 1e-6) // keeps the moments of idle units clear of zero and of slow subnormals
		mean, variance, weights := p.mean[i], p.variance[i], p.matrix[i]
		f32.Scale(mean, mean, beta1)
		f32.AddScaled(mean, 1-beta1, gradient)
		f32.Mul(gradient, gradient, gradient)
		f32.Scale(variance, variance, beta2)
		f32.AddScaled(variance, 1-beta2, gradient)
		f32.Sqrt(step, variance)
		f32.AddScalar(step, step, 1e-3)
		f32.Div(step, mean, step)
		f32.Scale(weights, weights, 1-rate*decay)
		f32.AddScaled(weights, -rate, step)
		clear(gradient)
	}
}

// quantise returns the matrix as sums in which 1.0 is scale.
func (p *parameter) quantise(scale float64) (sums []int16) {
	for _, x := range slices.Concat(p.matrix...) {
		sums = append(sums, int16(math.Round(float64(x)*scale)))
	}
	return sums
}

// A dense is the layer y = x·weights + bias.
type dense struct {
	weights, bias *parameter
	transposed    matrix
}

func newDense(random *rand.Rand, inputs, outputs int) *dense {
	d := &dense{
		weights: newParameter(random, inputs, outputs, 1/math.Sqrt(float64(inputs))),
		bias:    newParameter(random, 1, outputs, 0),
	}
	d.transposed = kernel.Transpose(d.weights.matrix)
	return d
}

// forward adds the layer's output to y.
func (d *dense) forward(y, x matrix) {
	for i := range y {
		add(y[i], d.bias.matrix[0])
	}
	kernel.Combine(y, x, d.weights.matrix)
}

// backward adds the gradient of the input to dx.
func (d *dense) backward(dx, dy matrix) { kernel.Combine(dx, dy, d.transposed) }

// learn adds to the gradients of the layer's parameters.
func (d *dense) learn(shard int, x, dy matrix) {
	if len(x) > 0 { // a sentence of one word takes no decision
		kernel.Combine(d.weights.gradients[shard], kernel.Transpose(x), dy)
	}
	for i := range d.weights.matrix {
		d.weights.used[shard][i] = true
	}
	for i := range dy {
		d.bias.addGradient(shard, 0, dy[i])
	}
}

func (d *dense) quantise(l *fixed.Layer, inputScale float64) {
	l.Quantise(slices.Concat(d.weights.matrix...), d.bias.matrix[0], inputScale)
}

type lstm struct{ input, recurrent *dense }

// A model is network.Weights in floating point.
type model struct {
	embeddings, states           *parameter
	layers                       [network.Depth][2]lstm
	tagger, projection, decision *dense
	all                          []*dense
}

func newModel(random *rand.Rand) *model {
	m := &model{
		embeddings: newParameter(random, network.EmbeddingRows, network.Units, 0.02),
		states:     newParameter(random, network.StateRows, network.Hidden, 0.02),
	}
	layer := func(inputs, outputs int) *dense {
		m.all = append(m.all, newDense(random, inputs, outputs))
		return m.all[len(m.all)-1]
	}
	for l := range m.layers {
		for direction := range m.layers[l] {
			m.layers[l][direction] = lstm{layer(network.Width, 3*network.Units), layer(network.Units, 3*network.Units)}
		}
	}
	m.tagger = layer(network.Width, network.Classes)
	m.projection = layer(network.Width, network.Slots*network.Hidden)
	m.decision = layer(network.Hidden, network.Classes)
	return m
}

func (m *model) update(rate, decay float32) {
	m.embeddings.update(rate, decay)
	m.states.update(rate, decay)
	for _, d := range m.all {
		d.weights.update(rate, decay)
		d.bias.update(rate, 0)
		kernel.TransposeTo(d.transposed, d.weights.matrix)
	}
}

// export rounds the model into w.
func (m *model) export(w *network.Weights) {
	w.Embeddings = m.embeddings.quantise(fixed.One * network.InputScale / fixed.SumScale)
	w.States = m.states.quantise(fixed.One)
	scale := float64(network.InputScale)
	for l := range m.layers {
		for direction, layer := range m.layers[l] {
			layer.input.quantise(&w.Layers[l][direction].Input, scale)
			layer.recurrent.quantise(&w.Layers[l][direction].Recurrent, network.ContextScale)
		}
		scale = network.ContextScale
	}
	m.tagger.quantise(&w.Tagger, network.ContextScale)
	m.projection.quantise(&w.Projection, network.ContextScale)
	m.decision.quantise(&w.Decision, network.HiddenScale)
}
