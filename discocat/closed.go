package discocat

import (
	"cmp"

	"github.com/discocat-go/discocat/discocat/grammar"
)

// The categorical composers, by what they make of "s v o". Every other construction
// has one closed form that they share, so that no tensor of rank 3 is built.
var (
	// CopySubject is s ⊙ (V o).
	CopySubject Composer = uniform("copy-subject", copying(grammar.Subject))
	// CopyObject is o ⊙ (Vᵀ s).
	CopyObject Composer = uniform("copy-object", copying(grammar.Object))
	// FrobeniusAdd is the sum of those two.
	FrobeniusAdd = withTransitive("frobenius-add", rule{frobeniusAdd, opaque("+", false)})
	// FrobeniusMultiply is their pointwise product.
	FrobeniusMultiply = withTransitive("frobenius-multiply", rule{frobeniusMultiply, shaped(grammar.TwiceMerged, transitiveTensor)})
	// FrobeniusOuter is their tensor product, in N ⊗ N.
	FrobeniusOuter = inMainClause("frobenius-outer", rule{frobeniusOuter, shaped(grammar.TwicePaired, transitiveTensor)})
	// Relational is V ⊙ (s ⊗ o), in N ⊗ N.
	Relational = inMainClause("relational", rule{relational, shaped(grammar.Pairing, transitiveTensor)})
	// Kronecker is (v ⊗ v) ⊙ (s ⊗ o), in N ⊗ N.
	Kronecker = inMainClause("kronecker", rule{kronecker, shaped(grammar.Pairing, kroneckerTensor)})
)

// The kinds of box in these composers' own wirings.
const transitiveTensor, kroneckerTensor = "transitive", "kronecker"

// copying returns the closed form of every construction. It does what the wiring shows.
func copying(role grammar.Role) rule {
	return rule{
		wiring: func(s grammar.Step) grammar.Wiring { return grammar.ClosedForm(s, role) },
		apply: func(s *Step) (Value, error) {
			switch c := s.Construction; {
			case !c.Counted() || s.Word.Class != grammar.Content && len(s.Args) == 1:
				return multiply(s)
			case len(s.Args) == 1: // σ lifts the sum to a diagonal matrix
				return s.Sum().Mul(s.Args[0]), nil
			case s.Copied == grammar.Chosen:
				return copied(s, int(role-grammar.Subject)), nil
			}
			return copied(s, s.Copied), nil
		},
	}
}

// copied is the paper's equation 7, s ⊙ (V o), for argument 0, and its equation 8, o ⊙ (Vᵀ s),
// for argument 1. It serves any relation, of two arguments or three.
func copied(s *Step, argument int) Value {
	return s.Args[argument].MulOver(s.Contract(argument, s.Args...))
}

func frobeniusAdd(s *Step) (Value, error) { return copied(s, 0).Add(copied(s, 1)), nil }

func frobeniusMultiply(s *Step) (Value, error) { return copied(s, 0).Mul(copied(s, 1)), nil }

// The rules into N ⊗ N set the left factor aside, and return the right.

func frobeniusOuter(s *Step) (Value, error) {
	s.meaning.left = copied(s, 0).Keep()
	return copied(s, 1), nil
}

func relational(s *Step) (Value, error) {
	if t := s.tensorOf(2); t != nil {
		s.meaning.left, s.meaning.mask = s.Args[0].Keep(), s.Model.matrix(t)
	}
	return s.Args[1], nil
}

func kronecker(s *Step) (Value, error) {
	v := s.Vector()
	s.meaning.left = v.Mul(s.Args[0]).Keep()
	return v.Mul(s.Args[1]), nil
}

func shaped(shape grammar.Shape, tensor string) func(grammar.Step) grammar.Wiring {
	return func(grammar.Step) grammar.Wiring { return grammar.Wiring{Shape: shape, Tensor: tensor} }
}

func withTransitive(name string, r rule) Composer {
	f := uniform(name, copying(grammar.Object))
	f.rules[grammar.Transitive] = r
	return f
}

// inMainClause is withTransitive for a rule whose result no other word could take.
func inMainClause(name string, r rule) Composer {
	choose := func(s grammar.Step) rule {
		if s.Place <= grammar.First {
			return r
		}
		return copying(grammar.Object)
	}
	return withTransitive(name, rule{
		apply:  func(s *Step) (Value, error) { return choose(s.Step).apply(s) },
		wiring: func(s grammar.Step) grammar.Wiring { return choose(s).wiring(s) },
	})
}

// NewComposer makes a composer of a rule for "subject verb object", on plain vectors. The
// other constructions keep their closed forms; [WithRules] replaces any of them.
func NewComposer(name string, transitive func(s Vector, v Verb, o Vector) Vector) Composer {
	c, _ := WithRules(name, CopyObject, Rules{grammar.Transitive: func(s *Step) (Value, error) {
		return s.Constant(transitive(s.Args[0].Vector(), Verb{s.Word.Lemma, s}, s.Args[1].Vector())), nil
	}})
	return c
}

// A Verb is what the rule of [NewComposer] knows of its verb.
type Verb struct {
	Lemma string
	step  *Step
}

// Vector returns the context vector v.
func (v Verb) Vector() Vector { return v.step.Vector().Vector() }

// Apply returns V o.
func (v Verb) Apply(o Vector) Vector { return v.step.Apply(v.argument(o)).Vector() }

// ApplyT returns Vᵀ s.
func (v Verb) ApplyT(s Vector) Vector { return v.step.ApplyT(v.argument(s)).Vector() }

func (v Verb) argument(x Vector) Value {
	v.step.err = cmp.Or(v.step.err, checkDim(v.step.Model.Dim(), len(x)))
	return v.step.Constant(x)
}
