// Package adagrad is the optimiser of Duchi, Hazan and Singer (2011). It suits words, since it
// touches only the rows that a batch uses, and moves a rare one further.
package adagrad

import (
	"sync"

	"github.com/tphakala/simd/f32"
)

// scratches spares an allocation, since what the SIMD calls are given cannot stay on the stack.
var scratches = sync.Pool{New: func() any { return new([512]float32) }}

// Step adds gradient² to squares, and then takes rate · gradient / √squares from values, in each
// coordinate. The squares must start above zero.
func Step(values, squares, gradient []float32, rate float32) {
	scratch := scratches.Get().(*[512]float32)
	defer scratches.Put(scratch)
	for lo := 0; lo < len(gradient); lo += len(scratch) {
		hi := min(len(gradient), lo+len(scratch))
		g, step := gradient[lo:hi], scratch[:hi-lo]
		f32.MulAdd(squares[lo:hi], g, g)
		f32.Sqrt(step, squares[lo:hi])
		f32.Div(step, g, step)
		f32.AddScaled(values[lo:hi], -rate, step)
	}
}
