package build

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"math"
	"strings"
	"unsafe"

	"github.com/tphakala/simd/f32"

	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/discocat/internal/modelfile"
	"github.com/discocat-go/discocat/internal/factor"
	"github.com/discocat-go/discocat/internal/store"
)

// writeCooccurrences stores the space as sparse counts.
func (b *builder) writeCooccurrences(ctx context.Context) error {
	c, offsets, columns, counts := b.counted.contexts, b.counted.offsets, b.counted.columns, b.counted.cells
	offsets.Append(0)
	narrow := make([]uint16, len(c.names))
	write := func(rowColumns, rowCounts []uint32) error {
		for i, column := range rowColumns {
			narrow[i] = uint16(column)
		}
		columns.Append(narrow[:len(rowColumns)]...)
		counts.Append(rowCounts...)
		offsets.Append(uint64(counts.Len()))
		return counts.Err()
	}
	var err error
	if b.Weighting.Own == nil {
		err = c.eachRow(ctx, b.Options, write)
	} else {
		c.totals = make([]uint64, len(c.names))
		err = b.eachWeighed(ctx, c, func(columns []uint32, values []float32) error {
			return write(columns, unsafe.Slice((*uint32)(unsafe.Pointer(&values[0])), len(columns)))
		})
	}
	if err != nil {
		return err
	}
	offsets.PutCopy(b.w, "cooccurrences.offsets")
	columns.PutCopy(b.w, "cooccurrences.columns")
	counts.PutCopy(b.w, "cooccurrences.counts")
	store.Put(b.w, "basis.frequency", c.frequencies)
	store.Put(b.w, "basis.total", c.totals)
	b.writeBasis(c.names)
	return nil
}

func (b *builder) writeBasis(names []string) {
	store.PutStrings(b.w, "basis", len(names), func(i int) string { return names[i] })
	b.info.Dim, b.info.Space = len(names), fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(strings.Join(names, "\n"))))
}

// reduce weights the counts and factorises them.
func (b *builder) reduce(ctx context.Context, c *contexts) ([][]float32, error) {
	stage := "svd"
	if b.NMF {
		stage = "nmf"
	}
	options := factor.Options{
		Rank: min(cmp.Or(b.Dimensions, dimensionsFor(b.info.Words)), b.words.vectors, len(c.names)), Seed: b.Seed,
		Progress: func(done, total int) { b.report(stage, done, total) },
	}
	if err := b.checkMemory(5*int64(options.Rank)*int64(b.words.vectors+len(c.names)), "a reduction"); err != nil {
		return nil, err
	}
	matrix := &factor.Sparse{Width: len(c.names), Limit: b.memoryLimit() / 8, Dir: b.WorkDir}
	defer matrix.Close()
	if err := b.weigh(ctx, matrix, c); err != nil {
		return nil, err
	}
	c.dependents = nil
	if b.NMF {
		vectors, _, err := factor.NMF(ctx, matrix, options)
		return vectors, err
	}
	svd, err := factor.SVD(ctx, matrix, options)
	if err != nil {
		return nil, err
	}
	scales := make([]float32, len(svd.Values))
	for j, value := range svd.Values {
		if value > 1e-5*svd.Values[0] { // the rest is rounding noise
			scales[j] = float32(math.Pow(value, b.Power))
		}
	}
	for _, u := range svd.Left {
		f32.Mul(u, u, scales)
	}
	return svd.Left, nil
}

// dimensionsFor is as many dimensions as a corpus of so many words can fill.
func dimensionsFor(words int64) int {
	return max(20, min(500, 20*int(math.Sqrt(float64(words))/160)))
}

// weigh fills a matrix with the weighted counts. It counts twice, since a weight needs its
// column's total, and the counts may not fit in memory.
func (b *builder) weigh(ctx context.Context, matrix *factor.Sparse, c *contexts) error {
	if err := c.eachRow(ctx, b.Options, func(_, _ []uint32) error { return nil }); err != nil {
		return err
	}
	return b.eachWeighed(ctx, c, matrix.Append)
}

// eachWeighed calls visit with each word's weighted counts, before any normalising.
func (b *builder) eachWeighed(ctx context.Context, c *contexts, visit func(columns []uint32, values []float32) error) error {
	w, values, id := b.Weighting.Weigher(b.info.Words, c.frequencies, c.totals), make([]float32, len(c.names)), uint32(0)
	w.Normalise = false
	return c.eachRow(ctx, b.Options, func(columns, counts []uint32) error {
		modelfile.Weigh(w, values[:len(columns)], columns, counts, c.counts.Frequency(id))
		if id++; w.Own != nil && !linalg.Finite(values[:len(columns)]) {
			return fmt.Errorf("the weighting gives %q a coordinate that is not a finite float32", c.counts.Word(id-1))
		}
		return visit(columns, values)
	})
}

// checkMemory refuses work that is held in memory, if it would pass a limit that was set.
func (b *builder) checkMemory(needed int64, work string) error {
	if b.MemoryLimit > 0 && needed > b.MemoryLimit/2 {
		return fmt.Errorf("%s of this size needs more than the memory limit of %d MB; raise it, or keep fewer words or contexts", work, b.MemoryLimit>>20)
	}
	return nil
}

// finishWith fits the tensors to dense vectors, and writes the rest of the model.
func (b *builder) finishWith(ctx context.Context, vectors [][]float32) (err error) {
	if b.Weighting.Normalise {
		for _, v := range vectors {
			linalg.Normalise(v)
		}
	}
	if vectors, err = b.fitTensors(ctx, vectors); err != nil {
		return err
	}
	cells, sum := spoolOf[float32](b), crc32.NewIEEE()
	Round(vectors, b.Precision)
	for _, v := range vectors {
		cells.Append(v...)
		sum.Write(store.Bytes(v))
	}
	b.info.Dim, b.info.Space = len(vectors[0]), cmp.Or(b.info.Space, fmt.Sprintf("%08x", sum.Sum32()))
	return b.finish(ctx, func() error {
		cells.Put(b.w, "vectors", len(vectors), b.info.Dim)
		return nil
	})
}

// Round rounds rows in place, to some bits below their root mean square; 0 rounds nothing.
func Round(rows [][]float32, bits int) {
	if bits == 0 {
		return
	}
	_, exponent := math.Frexp(meanNorm(rows) / math.Sqrt(float64(len(rows[0]))))
	step := math.Ldexp(1, exponent-1-bits)
	for _, r := range rows {
		for i, x := range r {
			r[i] = float32(float64(int64(math.RoundToEven(float64(x)/step))) * step)
		}
	}
}

// meanNorm is the root mean square of the rows' lengths.
func meanNorm(rows [][]float32) float64 {
	var squares float64
	for _, r := range rows {
		squares += linalg.Dot(r, r)
	}
	return math.Sqrt(squares / float64(len(rows)))
}
