package discocat

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/discocat/internal/modelfile"
	"github.com/discocat-go/discocat/discocat/tape"
)

// A Value is a vector on a wire between two rules.
type Value = tape.Value

// A Step is what a [Rule] is given: a word in its construction, and the meanings of its
// arguments. If the model lacks something that the rule asks for, the phrase fails with an
// error that says so.
type Step struct {
	grammar.Step
	Args  []Value // in the order that the constants of [grammar.Construction] give
	Model *Model

	args      [3]Value
	tape      *tape.Tape
	job       *linalg.Job
	variables Variables
	meaning   Meaning // all but its vector
	err       error   // the first

	// What was last looked up.
	word      *modelfile.Word
	tensor    *linalg.Tensor
	parameter *Parameter
}

// run applies a rule, unless an earlier one has failed.
func (s *Step) run(apply Rule, at grammar.Step, args [3]Value) Value {
	if s.err != nil {
		return Value{}
	}
	s.Step, s.args, s.word = at, args, nil
	s.Args = s.args[:at.Construction.Row().Arity]
	s.meaning.ran |= 1 << at.Construction
	result, err := apply(s)
	if s.err = cmp.Or(s.err, err); s.err == nil && result.Dim() != s.Model.Dim() {
		s.err = fmt.Errorf("the %v rule: %w", at.Construction, checkDim(s.Model.Dim(), result.Dim()))
	}
	return result
}

// fail records an error, and returns zeros with which the rule can carry on.
func (s *Step) fail(err error) Value {
	s.err = cmp.Or(s.err, err)
	return s.tape.Constant(make(Vector, s.Model.Dim()))
}

// Constant returns a vector as a value.
func (s *Step) Constant(v Vector) Value { return s.tape.Constant(slices.Clone(v)) }

// leaf returns some of the model's numbers, or the variable that stands for them.
func (s *Step) leaf(kind, name string, stored []float32) Value {
	if s.variables != nil {
		if value, trained := s.variables.Value(Variable{kind, name}, (*initial)(s)); trained {
			return value
		}
	}
	return s.tape.Constant(stored)
}

// Known reports whether the model has a vector for the word.
func (s *Step) Known() bool {
	if s.word == nil && s.Word.Class != grammar.Unknown {
		s.word = s.Model.file.Lookup(s.Word.Lemma)
	}
	return s.word != nil
}

// Vector returns the word's context vector. For an unknown word of free text, or a function word
// that the model lacks, it is a unit vector that depends on the spelling alone.
func (s *Step) Vector() Value {
	switch {
	case s.Known():
		return s.leaf(WordVector, s.word.Text, s.word.Vector.Dense(s.Model.Dim()))
	case s.Word.Class != grammar.Content:
		return s.tape.Constant(linalg.Spell(s.tape.Zeros(s.Model.Dim()), s.Word.Lemma))
	}
	return s.fail(s.Model.unknownWord(s.Word.Lemma))
}

// Shared returns a parameter.
func (s *Step) Shared(p *Parameter) Value {
	stored, err := s.Model.Shared(p)
	if s.parameter = p; err != nil {
		s.err, stored = cmp.Or(s.err, err), p.Initial
	}
	return s.leaf(SharedParameter, p.Name, stored)
}

// Seen reports whether the model has a tensor for the word in this construction. If not, the methods
// below take that of similar verbs where the model backs off, or else the context vector on a spider.
func (s *Step) Seen() bool {
	id, known := s.Model.file.ID(s.Word.Lemma)
	r := s.Construction.Row().Relation
	return known && s.Construction.Counted() && !s.Model.file.LacksMatrix(r, id) && s.Model.file.Tensor(r, id) != nil
}

// Sum returns the tensor of a word of one argument, such as an adjective: the sum of its
// arguments in the corpus, unless the model was given another.
func (s *Step) Sum() Value {
	if s.tensor = s.tensorOf(1); s.tensor == nil {
		return s.fail(nil)
	}
	return s.leaf(s.Construction.Row().Relation.String(), s.Word.Lemma, s.tensor.Vector)
}

// Apply returns V x, for the matrix V of a word of two arguments, such as a transitive verb.
func (s *Step) Apply(x Value) Value { return s.Contract(0, Value{}, x) }

// ApplyT returns Vᵀ x.
func (s *Step) ApplyT(x Value) Value { return s.Contract(1, x, Value{}) }

// Contract feeds each wire of the word's tensor its argument, except the open wire, and returns
// what that gives. Apply(o) is Contract(0, s, o).
func (s *Step) Contract(open int, args ...Value) Value {
	if s.tensor = s.tensorOf(len(args)); s.tensor == nil || open < 0 || open >= len(args) || len(args) < 2 {
		return s.fail(fmt.Errorf("a tensor of %d wires cannot be contracted on all but wire %d", len(args), open))
	}
	if s.variables != nil && len(args) == 2 {
		if matrix, trained := s.variables.Value(Variable{s.Construction.Row().Relation.String(), s.Word.Lemma}, (*initial)(s)); trained {
			return tape.Multiply(linalg.MatrixProduct(s.tensor.Side(), open), matrix, args[1-open], s.Model.Dim())
		}
	}
	if s.job != nil {
		return tape.Contract((*sharing)(s), open, args)
	}
	return tape.Contract(s.tensor, open, args)
}

// sharing is a step's tensor in a batch.
type sharing Step

func (s *sharing) Side() int { return s.tensor.Side() }

func (s *sharing) Contract(zeros []float32, open int, x [3][]float32) {
	s.job.Contract(s.tensor, zeros, open, x)
}

// tensorOf returns the word's tensor in its construction, or nil after an error.
func (s *Step) tensorOf(wires int) *linalg.Tensor {
	row := s.Construction.Row()
	if !s.Construction.Counted() || row.Arity != wires {
		s.fail(fmt.Errorf("in the %v construction %q has no tensor of %d wires", s.Construction, s.Word.Lemma, wires))
		return nil
	}
	t, unseen, err := s.Model.tensorOrSpider(row.Relation, s.Word.Lemma)
	if s.err = cmp.Or(s.err, err); unseen != nil && !slices.ContainsFunc(s.meaning.unseen, unseen.same) {
		s.meaning.unseen = append(s.meaning.unseen, unseen)
	}
	return t
}
