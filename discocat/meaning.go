package discocat

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tphakala/simd/f32"

	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/tape"
	"github.com/discocat-go/discocat/internal/parallel"
)

// A Meaning is what a composer makes of a phrase: a vector in N or, from a few
// composers, an element of N ⊗ N.
type Meaning struct {
	// In N it is right. In N ⊗ N it is mask ⊙ (left ⊗ right), with no mask for all ones.
	left, right Value
	mask        *Matrix

	model      *Model
	composer   Composer
	phrase     grammar.Phrase
	derivation *grammar.Derivation
	unseen     []*UnseenError
	ran        constructions // those whose rules were applied
}

// InN returns v as a meaning.
func InN(v Vector) Meaning { return Meaning{right: (*tape.Tape)(nil).Constant(slices.Clone(v))} }

// InN2 returns the meaning mask ⊙ (left ⊗ right) in N ⊗ N; mask may be nil.
func InN2(mask *Matrix, left, right Vector) Meaning {
	requireDim(len(left), len(right))
	if mask != nil {
		requireDim(mask.tensor.Dim, len(left))
	}
	return Meaning{left: InN(left).right, right: InN(right).right, mask: mask}
}

func (m Meaning) inN2() bool { return m.left.Dim() > 0 }

// Space names where the meaning lives: "N" or "N ⊗ N".
func (m Meaning) Space() string {
	if m.inN2() {
		return "N ⊗ N"
	}
	return "N"
}

// Vector returns a meaning in N, and nil for one in N ⊗ N. If a long phrase has left
// float32's range, the meaning is this vector times 2 to the [Meaning.Exponent].
func (m Meaning) Vector() Vector {
	if m.inN2() || m.right.Dim() == 0 {
		return nil
	}
	return m.right.Vector()
}

// Exponent is the power of two that [Meaning.Vector] leaves out; usually 0.
func (m Meaning) Exponent() int { return m.right.Exponent() }

// Tensor returns the meaning's cells, with one wire or two.
func (m Meaning) Tensor() (*Tensor, error) {
	t, exponent := Vector(m.right.Vector()).Tensor(), m.left.Exponent()+m.right.Exponent()
	if m.inN2() {
		var err error
		if t, err = Product(Vector(m.left.Vector()).Tensor(), t); err != nil {
			return nil, err
		}
	}
	mask, err := m.maskRows()
	if err != nil {
		return nil, err
	}
	for i := range t.cells {
		if d := len(mask); d > 0 {
			t.cells[i] *= float64(mask[i/d][i%d])
		}
		t.cells[i] = math.Ldexp(t.cells[i], exponent)
	}
	return t, nil
}

func (m Meaning) maskRows() ([][]float32, error) {
	if m.mask == nil {
		return nil, nil
	}
	return m.mask.explicit()
}

// Derivation returns the grammatical reading, if the meaning was composed from text.
func (m Meaning) Derivation() *grammar.Derivation { return m.derivation }

// Model returns the model that composed the meaning, or nil.
func (m Meaning) Model() *Model { return m.model }

// Composer returns the composer that made the meaning, or nil.
func (m Meaning) Composer() Composer { return m.composer }

// Ignored lists the negations, quantifiers, numbers and unknown words that the composer left out.
func (m Meaning) Ignored() []string { return m.ignored(true) }

// Identity lists the other words that left the meaning as it was, such as articles.
func (m Meaning) Identity() []string { return m.ignored(false) }

func (m Meaning) ignored(telling bool) (texts []string) {
	var (
		ignores func(grammar.Step) bool
		words   []grammar.Word
	)
	switch c := m.composer.(type) {
	case *functor:
		if ignores = c.ignores; c.whole {
			return nil
		}
	case *composerFunc:
		ignores = isNotContent
	default:
		return nil
	}
	_, _ = grammar.Fold(m.phrase, func(s grammar.Step, _ [3]bool) bool { // a malformed phrase has no words
		c := s.Construction
		tells := s.Word.Class == grammar.Unknown || c >= grammar.Negation && c <= grammar.Number
		if ignores(s) && tells == telling && (tells || c < grammar.Particle) {
			words = append(words, s.Word)
		}
		return true
	})
	slices.SortStableFunc(words, func(a, b grammar.Word) int { return int(a.At - b.At) })
	for _, w := range words {
		texts = append(texts, w.Text)
	}
	return texts
}

// OwnRules reports, for each rule that [WithRules] gave to the composer, whether the phrase used it.
func (m Meaning) OwnRules() (used map[grammar.Construction]bool) {
	if f, ok := m.composer.(*functor); ok && f.own != 0 {
		used = map[grammar.Construction]bool{}
		for c := range grammar.Constructions {
			if f.own.has(c) {
				used[c] = m.ran.has(c)
			}
		}
	}
	return used
}

// Fallbacks describes each word that the corpus never has in its construction, and
// that was therefore merged by its context vector.
func (m Meaning) Fallbacks() []string {
	var causes []string
	for _, unseen := range m.unseen {
		causes = append(causes, unseen.cause())
	}
	return causes
}

// direction returns a meaning in N at unit length.
func (m Meaning) direction() Vector { return m.right.Unit().Vector() }

// check refuses a meaning that has no direction.
func (m Meaning) check() error {
	size := m.right.Magnitude()
	if m.inN2() {
		size *= m.left.Magnitude()
	}
	switch {
	case math.IsNaN(size) || math.IsInf(size, 0):
		return errors.New("the meaning has a coordinate that is not finite")
	case size == 0:
		return ErrZeroVector
	}
	return nil
}

// Similarity returns the cosine of two meanings in the same space.
func Similarity(a, b Meaning) (float64, error) {
	if err := cmp.Or(a.check(), b.check(), a.checkSameSpace(b)); err != nil {
		return 0, err
	}
	if a.mask != nil || b.mask != nil {
		return maskedCosine(a, b)
	}
	cosine := a.right.Cosine(b.right).Float()
	if a.inN2() { // ⟨a ⊗ b, c ⊗ d⟩ = ⟨a, c⟩⟨b, d⟩
		cosine *= a.left.Cosine(b.left).Float()
	}
	return cosine, nil
}

func (m Meaning) checkSameSpace(n Meaning) error {
	switch {
	case m.Space() != n.Space():
		return fmt.Errorf("%w, %s and %s; a composer into N, such as copy-object, compares any two phrases", ErrDifferentSpaces, m.Space(), n.Space())
	case m.right.Dim() != n.right.Dim():
		return fmt.Errorf("%w, of %d and %d dimensions", ErrDifferentSpaces, m.right.Dim(), n.right.Dim())
	case m.model != nil && n.model != nil && m.model.info.Space != n.model.info.Space:
		return fmt.Errorf("%w: their models have different bases", ErrDifferentSpaces)
	}
	return nil
}

// maskedCosine goes through two meanings in N ⊗ N a row at a time.
func maskedCosine(a, b Meaning) (float64, error) {
	maskA, errA := a.maskRows()
	maskB, errB := b.maskRows()
	if err := cmp.Or(errA, errB); err != nil {
		return 0, err
	}
	const band = 256
	d := a.right.Dim()
	rightA, rightB := a.direction(), b.direction()
	leftsA, leftsB := a.left.Unit().Vector(), b.left.Unit().Vector()
	partial := make([][3]float64, (d+band-1)/band)
	parallel.Ranges(d, band, func(lo, hi int) {
		rowA, rowB, sums := make(Vector, d), make(Vector, d), &partial[lo/band]
		for i := lo; i < hi; i++ {
			leftA, leftB := float64(leftsA[i]), float64(leftsB[i])
			if leftA == 0 && leftB == 0 {
				continue
			}
			x, y := maskedRow(rowA, maskA, i, rightA), maskedRow(rowB, maskB, i, rightB)
			sums[0] += leftA * leftB * float64(f32.DotProduct(x, y))
			sums[1] += leftA * leftA * float64(f32.DotProduct(x, x))
			sums[2] += leftB * leftB * float64(f32.DotProduct(y, y))
		}
	})
	var ab, aa, bb float64
	for _, sums := range partial {
		ab, aa, bb = ab+sums[0], aa+sums[1], bb+sums[2]
	}
	if aa == 0 || bb == 0 {
		return 0, ErrZeroVector
	}
	if math.IsInf(aa*bb, 0) {
		return 0, errors.New("the verb's matrix is too large for float32; scale the vectors down")
	}
	return max(-1, min(1, ab/math.Sqrt(aa*bb))), nil
}

func maskedRow(dst Vector, mask [][]float32, i int, right Vector) Vector {
	if mask == nil {
		return right
	}
	f32.Mul(dst, mask[i], right)
	return dst
}
