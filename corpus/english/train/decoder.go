package main

import (
	"math"

	"github.com/tphakala/simd/f32"

	"github.com/discocat-go/discocat/corpus/english/internal/network"
	"github.com/discocat-go/discocat/internal/kernel"
)

// An example is a sentence and its right analysis. The root's head is len(words).
type example struct {
	words               []network.Word
	tags, heads, labels []int
}

// learn adds the gradient of one example's loss.
func (l *learner) learn(e example) {
	context, learnContext := l.encode(e.words)
	dContext := kernel.Zeros(len(context), len(context[0]))
	predicted := l.learnTags(e, context, dContext)
	l.learnTree(e, predicted, context, dContext)
	learnContext(dContext)
}

func (l *learner) learnTags(e example, context, dContext matrix) (predicted []int) {
	tags := len(l.weights.Tags)
	scores := kernel.Zeros(len(context), network.Classes)
	l.tagger.forward(scores, context)
	for i, tag := range e.tags {
		row := scores[i]
		predicted = append(predicted, f32.MaxIdx(row[:tags]))
		crossEntropy(row[:tags], tag)
		clear(row[tags:])
	}
	l.tagger.learn(l.shard, context, scores)
	l.tagger.backward(dContext, scores)
	return predicted
}

// crossEntropy replaces scores by the gradient of -log P(right), with label smoothing.
func crossEntropy(scores []float32, right int) {
	f32.AddScalar(scores, scores, -f32.Max(scores))
	f32.Clamp(scores, scores, -20, 0)
	f32.Exp(scores, scores)
	f32.Scale(scores, scores, 1/f32.Sum(scores))
	f32.AddScalar(scores, scores, -smoothing/float32(len(scores)))
	scores[right] -= 1 - smoothing
}

// A decision is what the parser looked at in one state.
type decision struct {
	focus [network.Slots]int
	rows  []int
}

// learnTree mirrors network.Run.Parse, and learns from a dynamic oracle (Goldberg and Nivre 2013).
func (l *learner) learnTree(e example, tags []int, context, dContext matrix) {
	const width = network.Hidden
	n := len(context)
	shares := kernel.Zeros(n, network.Slots*width)
	l.projection.forward(shares, context)

	hidden, slopes, scores := kernel.Zeros(2*n, width), kernel.Zeros(2*n, width), kernel.Zeros(2*n, network.Classes)
	var decisions []decision
	s := &l.state
	for s.Reset(tags); !s.Done(); {
		if len(s.Stack) == 0 {
			s.Apply(network.Shift, network.None)
			continue
		}
		t, features := len(decisions), s.Features()
		d := decision{s.Focus(), features[:]}
		decisions = append(decisions, d)
		for _, row := range d.rows {
			add(hidden[t], l.states.matrix[row])
		}
		for slot, word := range d.focus {
			if word != network.None {
				add(hidden[t], shares[word][slot*width:][:width])
			}
		}
		rectify(hidden[t], slopes[t], l.mask(width, hiddenDropout))
		l.decision.forward(scores[t:t+1], hidden[t:t+1])
		s.Apply(l.decide(e, scores[t]))
	}

	steps := len(decisions)
	hidden, scores = hidden[0:steps], scores[0:steps]
	dHidden, dShares := kernel.Zeros(steps, width), kernel.Zeros(n, len(shares[0]))
	l.decision.learn(l.shard, hidden, scores)
	l.decision.backward(dHidden, scores)
	for t, d := range decisions {
		gradient := dHidden[t]
		f32.Mul(gradient, gradient, slopes[t])
		for _, row := range d.rows {
			l.states.addGradient(l.shard, row, gradient)
		}
		for slot, word := range d.focus {
			if word != network.None {
				add(dShares[word][slot*width:][:width], gradient)
			}
		}
	}
	l.projection.learn(l.shard, context, dShares)
	l.projection.backward(dContext, dShares)
}

// rectify clamps x to the range of fixed.Sum, applies a dropout mask, and gives the derivative.
func rectify(x, slopes, mask []float32) {
	const ceiling = math.MaxInt8 / float32(network.HiddenScale)
	f32.Clamp(x, x, 0, ceiling)
	for i, v := range x {
		var open uint32
		if math.Float32bits(v)-1 < math.Float32bits(ceiling)-1 { // 0 < v < ceiling, without a branch
			open = math.MaxUint32
		}
		slopes[i] = math.Float32frombits(math.Float32bits(mask[i]) & open)
	}
	f32.Mul(x, x, mask)
}

// decide replaces scores by their gradient, and chooses how to go on: mostly by
// sampling the model, so that it learns to recover from its own mistakes.
func (l *learner) decide(e example, scores []float32) (network.Move, int) {
	labels := len(l.weights.Labels)
	s := &l.state
	costs := moveCosts(s, e.heads)
	least := min(costs[0], costs[1], costs[2])
	var all, good distribution
	for m, cost := range costs {
		all[m], good[m] = math.Inf(-1), math.Inf(-1)
		if s.Allows(network.Move(m)) {
			all[m] = float64(scores[m])
		}
		if cost == least {
			good[m] = all[m]
		}
	}
	all.normalise()
	good.normalise()
	for m := range costs {
		scores[m] = float32(all[m] - good[m])
	}
	if l.random.Float64() >= exploration {
		all = good
	}
	move := all.sample(l.random.Float64())

	labelScores, top := scores[network.Moves:][:labels], s.Top(0)
	label := f32.MaxIdx(labelScores)
	clear(scores[int(network.Moves)+labels:])
	head := e.heads[top]
	if head == s.Next && costs[network.Left] == least && head < len(e.heads) || head == s.Top(1) && costs[network.Right] == least {
		crossEntropy(labelScores, e.labels[top])
	} else {
		clear(labelScores)
	}
	return move, label
}

type distribution [network.Moves]float64

// normalise turns scores into probabilities.
func (d *distribution) normalise() {
	highest, total := max(d[0], d[1], d[2]), 0.0
	for m, score := range d {
		d[m] = 0
		if score > highest-20 {
			d[m] = math.Exp(score - highest)
		}
		total += d[m]
	}
	for m := range d {
		d[m] /= total
	}
}

func (d *distribution) sample(uniform float64) (move network.Move) {
	for m, p := range d {
		if p > 0 && uniform >= 0 {
			move = network.Move(m)
		}
		uniform -= p
	}
	return move
}

// moveCosts counts the right arcs that each move would put out of reach.
func moveCosts(s *network.State, heads []int) (costs [network.Moves]int) {
	count := func(m network.Move, lost bool) {
		if lost {
			costs[m]++
		}
	}
	top := s.Top(0)
	for _, head := range heads[s.Next:] {
		count(network.Left, head == top)
		count(network.Right, head == top)
	}
	count(network.Left, heads[top] > s.Next || heads[top] == s.Top(1))
	count(network.Right, heads[top] >= s.Next)
	if s.Allows(network.Shift) {
		for _, word := range s.Stack {
			count(network.Shift, heads[word] == s.Next)
			count(network.Shift, heads[s.Next] == word && word != top)
		}
		count(network.Shift, heads[s.Next] == len(heads))
	}
	for m := range network.Moves {
		if !s.Allows(m) {
			costs[m] = math.MaxInt
		}
	}
	return costs
}
