package bilinear

import (
	"slices"

	"github.com/discocat-go/discocat/internal/adagrad"
	"github.com/discocat-go/discocat/internal/factor"
	"github.com/discocat-go/discocat/internal/kernel"
)

// parameters are rows of values, with AdaGrad's sums of squared gradients.
type parameters struct {
	values, squares [][]float32
	evidence        []float32 // the weight of each row's examples
	rate            float32
}

func newParameters(height, width int, rate float64) parameters {
	squares := kernel.Rows(slices.Repeat([]float32{0.01}, height*width), width)
	return parameters{kernel.Zeros(height, width), squares, make([]float32, height), float32(rate)}
}

func (p *parameters) descend(id uint32, gradient []float32) {
	adagrad.Step(p.values[id], p.squares[id], gradient, p.rate)
}

// shrink draws each row toward what its features predict.
func (p *parameters) shrink(features [][]float32, prior float32) error {
	return factor.Shrink(p.values, features, p.evidence, prior)
}
