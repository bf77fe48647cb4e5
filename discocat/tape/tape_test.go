package tape_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/discocat/tape"
)

const dim = 18

func randomCells(r *rand.Rand, n int) []float32 {
	cells := make([]float32, n)
	for i := range cells {
		cells[i] = (0.3 + r.Float32()) * float32(2*r.IntN(2)-1) // away from the kink of Rectified
	}
	return cells
}

// Each operation's gradient is compared with central differences, in every coordinate of three variables.
func TestGradientsEqualFiniteDifferences(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	rows := [][]float32{randomCells(r, dim), randomCells(r, dim), randomCells(r, dim)}
	row := func(id uint32) linalg.Row { return linalg.Row{Values: rows[id]} }
	corner := &linalg.Tensor{Dim: dim, Wires: 2, Block: [][]float32{randomCells(r, 3), randomCells(r, 3), randomCells(r, 3)}}
	cube := linalg.Sum(dim, []float32{0.1, 0.2}, [][]uint32{{0, 1}, {1, 2}, {2, 0}}, row)
	type values = []tape.Value
	short := func(x tape.Value) tape.Value { return tape.Contract(corner, 0, values{{}, x}) }
	tiny := func(x tape.Value) tape.Value { return x.Scale(1e-3).Mul(x.Scale(1e-3)) } // it has an exponent

	vectors := map[string]func(x, y, z tape.Value) tape.Value{
		"Add and Sub": func(x, y, z tape.Value) tape.Value { return x.Add(short(y)).Sub(z.Scale(2)) },
		"Sum": func(x, y, z tape.Value) tape.Value {
			return tape.Sum(x.By(z.At(0)).Shifted(5), short(y).By(z.At(1)).Shifted(2), short(x).By(z.At(2)).Shifted(7))
		},
		"Mul":  func(x, y, z tape.Value) tape.Value { return x.Mul(y).Add(z.Mul(short(z))) },
		"Unit": func(x, y, _ tape.Value) tape.Value { return x.Unit().Add(tiny(y).Unit()) },
		"an exponent": func(x, y, _ tape.Value) tape.Value {
			return tape.Sum(tiny(x).By(tape.Number(1e6)), y.By(tape.Number(1)))
		},
		"Rectified":         func(x, _, _ tape.Value) tape.Value { return x.Rectified() },
		"Within":            func(x, y, _ tape.Value) tape.Value { return x.Within(short(y)) },
		"Split":             func(x, y, _ tape.Value) tape.Value { return x.Split(3)[1].Mul(short(y).Split(3)[2]) },
		"Contract a matrix": func(x, _, _ tape.Value) tape.Value { return tape.Contract(corner, 1, values{x, {}}) },
		"Contract a cube": func(x, y, z tape.Value) tape.Value {
			return tape.Contract(cube, 0, values{x, y, z}).Add(tape.Contract(cube, 1, values{x, y, z})).Add(tape.Contract(cube, 2, values{x, y, z})).Scale(0.1)
		},
		"Multiply": func(x, y, z tape.Value) tape.Value {
			return tape.Multiply(linalg.MatrixProduct(4, 0), x, y, dim).Add(tape.Multiply(linalg.MatrixProduct(4, 1), z, short(y), dim))
		},
		"Multiply long rows": func(x, y, z tape.Value) tape.Value {
			outer := tape.Multiply(linalg.NewEinsum([3][]int{{0}, {1}, {0, 1}}, []int{dim, dim}), x, y, dim*dim)
			return tape.Multiply(linalg.MatrixProduct(dim, 1), outer, z, dim).Scale(0.1)
		},
		"Dots": func(x, y, z tape.Value) tape.Value {
			table := tape.Dots(values{x, short(y), z}, values{y, z})
			return table[0].Mul(table[1]).Scale(0.05)
		},
	}
	losses := map[string]func(x, y, z tape.Value) tape.Scalar{
		"arithmetic": func(x, y, _ tape.Value) tape.Scalar {
			return x.At(0).Plus(y.At(1)).Times(x.At(2)).Minus(y.At(3).Over(x.At(4)))
		},
		"functions": func(x, y, _ tape.Value) tape.Scalar {
			return x.At(0).Exp().Sqrt().Plus(y.At(0).Sigmoid().Log()).Plus(x.At(1).Softplus())
		},
		"Affine":       func(x, y, _ tape.Value) tape.Scalar { return x.Affine(y.At(0), tape.Number(2), y.At(1)) },
		"Dot and Norm": func(x, y, z tape.Value) tape.Scalar { return x.Dot(short(y)).Plus(z.Norm()) },
		"Cosine":       func(x, y, z tape.Value) tape.Scalar { return x.Cosine(y).Plus(short(x).Cosine(tiny(z))) },
		"CrossEntropy": func(x, y, _ tape.Value) tape.Scalar { return x.CrossEntropy(3).Plus(short(y).CrossEntropy(0)) },
	}
	weights := randomCells(r, dim)
	for name, f := range vectors {
		losses[name] = func(x, y, z tape.Value) tape.Scalar {
			result := f(x, y, z)
			return result.Dot((*tape.Tape)(nil).Constant(weights[:result.Dim()]))
		}
	}

	for name, loss := range losses {
		var on tape.Tape
		r := rand.New(rand.NewPCG(2, 0))
		cells, gradient := randomCells(r, 3*dim), make([]float32, 3*dim)
		run := func() tape.Scalar {
			on.Reset()
			v := on.Variable(cells, gradient).Split(3)
			return loss(v[0], v[1], v[2])
		}
		if !on.Backward(run()) || slices.Max(gradient) == 0 && slices.Min(gradient) == 0 {
			t.Errorf("%s has no gradient", name)
		}
		for i, cell := range cells {
			const h = 1.0 / 128
			cells[i] = cell + h
			above := run().Float()
			cells[i] = cell - h
			want := (above - run().Float()) / (2 * h)
			if cells[i] = cell; math.Abs(float64(gradient[i])-want) > 2e-3*max(1, math.Abs(want)) {
				t.Errorf("%s: the gradient by coordinate %d is %g, but the difference gives %g", name, i, gradient[i], want)
			}
		}
	}
}

func TestMulOverEqualsMul(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 0))
	corner := &linalg.Tensor{Dim: dim, Wires: 2, Block: [][]float32{randomCells(r, 2), randomCells(r, 2)}}
	var on tape.Tape
	x, y := on.Constant(randomCells(r, dim)), on.Constant(randomCells(r, dim))
	results := []func(tape.Value) tape.Value{
		func(v tape.Value) tape.Value { return v.Scale(1e-9) }, // it has an exponent
		func(v tape.Value) tape.Value { return tape.Contract(corner, 0, []tape.Value{{}, v}) },
	}
	for _, left := range results {
		for _, right := range results {
			if got, want := left(x).MulOver(right(y)).Vector(), left(x).Mul(right(y)).Vector(); !slices.Equal(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		}
	}
}

func TestReadingCoordinatesIsReported(t *testing.T) {
	var on tape.Tape
	x := on.Variable([]float32{1, 2}, make([]float32, 2))
	if on.Backward(x.Dot(on.Constant(x.Vector()))) {
		t.Error("an incomplete gradient passed for whole")
	}
}
