package discocat

import (
	"math"
	"slices"
	"sync"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/tape"
)

// The composers for signed spaces, in which a long pointwise product is noise. Each rule is a
// weighted sum, every word counts, and package train can fit the weights. docs/blend.md explains them.
var (
	// Blend is for any phrase against any other. To the sum of a phrase's words it adds the closed
	// forms of its verbs and prepositions, and terms that say which word stands where.
	Blend = blending("blend", blendRule)

	// Surprisal is Blend with other rules for a verb that has a subject, to tell its senses apart.
	// The verb counts for more, the less it is expected with its arguments.
	Surprisal = blending("surprisal", func(c grammar.Construction) Rule {
		if c == grammar.Transitive || c == grammar.Intransitive {
			return surprising
		}
		return blendRule(c)
	})

	// Bag is the sum of the words as Blend weighs them, with no grammar.
	Bag = blending("bag", func(grammar.Construction) Rule { return gather })
)

func blending(name string, ruleOf func(grammar.Construction) Rule) Composer {
	f := &functor{name: name, whole: true}
	for c := range grammar.Constructions {
		f.rules[c] = rule{ruleOf(c), opaque("+", true)}
	}
	f.rules[grammar.Ellipsis] = rule{func(s *Step) (Value, error) { return s.Args[0], nil }, opaque("=", false)}
	return f
}

func blendRule(c grammar.Construction) Rule {
	switch c {
	case grammar.Adjective:
		return describe
	case grammar.Determiner:
		return determine
	case grammar.Negation:
		return negate
	case grammar.Quantifier, grammar.Number, grammar.Particle:
		return operate
	case grammar.Compound, grammar.Possessive, grammar.Coordination, grammar.Apposition:
		return order
	case grammar.Preposition:
		return relate
	case grammar.SubjectRelative, grammar.ObjectRelative:
		return restrict
	case grammar.Predicative, grammar.Complement, grammar.Equation,
		grammar.Intransitive, grammar.VerbPhrase, grammar.Transitive, grammar.Ditransitive:
		return predicate
	}
	return gather
}

// BlendParameters returns the weights that [Blend]'s rules share. [Model.Shared] gives a model's values.
func BlendParameters() []*Parameter { return slices.Clone(blendParameters) }

var blendParameters []*Parameter

func weights(name string, initial ...float32) *Parameter {
	blendParameters = append(blendParameters, &Parameter{"blend." + name, initial})
	return blendParameters[len(blendParameters)-1]
}

// The weights before any training, as fitted to development data on several spaces. A gate's numbers
// are a constant and a slope for each feature that its rule lists.
var (
	rarity, unknownWeight = weights("rarity", 0, 0.9), weights("unknown", -0.3)
	wordWeights           = func() (all [grammar.Constructions]*Parameter) {
		for c, weight := range [grammar.Constructions]float32{
			grammar.Compound: 0.2, grammar.Adverb: 0.6, grammar.Predicative: -0.1, grammar.Quantifier: 1.3, grammar.Number: 0.8,
			grammar.Determiner: -2.2, grammar.Auxiliary: 0.7, grammar.Copula: 0.7, grammar.Marker: -0.2, grammar.Particle: 0.6,
			grammar.RelativePronoun: 0.1, grammar.Preposition: -0.8, grammar.Equation: 0.8, grammar.Coordination: -1.3, grammar.Noun: 0.2,
			grammar.Verb: 0.4, grammar.Intransitive: 0.2, grammar.VerbPhrase: -0.5, grammar.Ditransitive: -0.5, grammar.SubjectRelative: -0.3,
			grammar.ObjectRelative: -0.4, grammar.Participle: -0.1, grammar.PastParticiple: -0.2,
		} {
			all[c] = weights("word."+grammar.Construction(c).String(), weight)
		}
		return all
	}()
	adjectiveBinding = weights("adjective.binding", -1.5, 0.9, -0.4)
	questionFocus    = weights("question.focus", 0.8)
	operatorReach    = weights("operator.reach", 0.3)
	orderGates       = map[grammar.Construction]*Parameter{
		grammar.Compound:     weights("compound.order", -1, -1.2, -1.5, 0.3),
		grammar.Possessive:   weights("possessive.order", -0.1, -0.4, -0.9, -0.1),
		grammar.Coordination: weights("coordination.order", -1.8, 0.6, -0.7, 0.1),
		grammar.Apposition:   weights("apposition.order", -2.6, 0, -0.3, -1),
	}
	prepositionDependent = weights("preposition.dependent", -0.3, 0.1, 0, 0, 0.2)
	prepositionClosed    = weights("preposition.closed", -3.4, -0.8, -0.9, -1.3, -0.9)
	prepositionBinding   = weights("preposition.binding", -0.5, -0.1, 0.2, -0.1, -0.4, -0.3)
	prepositionRole      = weights("preposition.role", -0.6, 0.2, -0.6, 0, -1.9, 0.6, 0.4)
	relativeWeights      = weights("relative", 0.1, -0.4, -2.2) // the other argument, the closed form, its role
	verbGate             = weights("verb.gate", -0.5, -1.3, -0.4, -0.6)
	verbSurprise         = weights("verb.surprise", 0.7)      // the most by which the gate raises the weight
	verbClosed           = weights("verb.closed", -1.5, -2.2) // o ⊙ Vᵀ s and s ⊙ V o
	verbBinding          = weights("verb.binding", -1, 0.7, 0.5)
	roleGates            = [...]*Parameter{
		subjectRole:  weights("subject.gate", -0.1, 0, -0.6, 0.4, -0.5, 0.3, -1.7, -0.8, -0.2, -1.6),
		objectRole:   weights("object.gate", -0.6, -0.2, -0.5, 0.1, 0.6, 0.7, -1.1, -0.3, -1.5, -0.8),
		indirectRole: weights("indirect.gate", -0.8, -0.7, -0.4, -0.8, -0.3, 1, 1.1, 0.9, 0, 0),
		verbRole:     weights("verb.role", -0.9, 0.6, -0.6, 0.6, 0, 0.3, -0.7, -0.3, -0.1, -0.7),
	}
	roleShifts = [...]*Parameter{
		subjectRole:   weights("subject.shifts", 1.3, -0.2, -0.1, 0),
		objectRole:    weights("object.shifts", -1.1, 0.4, -0.6, 0.1),
		indirectRole:  weights("indirect.shifts", -0.5, 1, 0, 1),
		verbRole:      weights("verb.shifts", -0.1, -0.2, 0.8, -0.2),
		attributeRole: weights("attribute.shifts", -1.1, -0.5, -0.5, 1.2),
		obliqueRole:   weights("oblique.shifts", -1.2, 0.2, -0.7, 0.6),
	}
)

// The roles. An attribute is under a preposition on a noun, and an oblique under one on a clause.
const (
	subjectRole = iota
	objectRole
	indirectRole
	verbRole
	attributeRole
	obliqueRole
)

// The shifts. Roles mix the first four.
const orderShift, bindingShift = 4, 5

// shift returns how far the k-th shift moves a coordinate. It is a multiple of 4 where the space allows,
// so that it commutes with negation.
func shift(s *Step, k int) int {
	return max(k+1, s.Model.Dim()*[...]int{13, 29, 47, 61, 79, 89}[k]/100&^3)
}

type scalar = tape.Scalar

var one = tape.Number(1)

// is turns a condition into a feature.
func is(condition bool) scalar {
	if condition {
		return one
	}
	return scalar{}
}

// size turns a length or a weight into a feature.
func size(length scalar) scalar { return length.Plus(tape.Number(0.01)).Log() }

// likeness turns a cosine into a feature of about the same range as the others.
func likeness(a, b Value) scalar { return a.Cosine(b).Times(tape.Number(3)) }

// animacy is the likeness to "person", in a model that has the word.
func animacy(s *Step, x Value) scalar {
	if person := s.Model.file.Lookup("person"); person != nil {
		return likeness(x, s.tape.Constant(person.Vector.Dense(x.Dim())))
	}
	return scalar{}
}

// gate returns exp(p₀ + p₁·features[0] + …).
func gate(s *Step, p *Parameter, features ...scalar) scalar {
	return s.Shared(p).Affine(features...).Exp()
}

// atLength returns the term that has x's direction and the given length.
func atLength(x Value, length scalar) tape.Term { return x.By(length.Over(x.Norm())) }

// weighted returns the word's vector and the length that it should have. Untrained, that is the smooth
// inverse frequency a / (a + P(w)) of Arora, Liang and Ma (2017), with a = 0.001.
func weighted(s *Step) (Value, scalar) {
	kind := s.Construction
	if kind == grammar.Transitive { // or it would dwindle, and leave the verb to count only where it surprises
		kind = grammar.Noun
	}
	v, own := s.Vector(), s.Shared(wordWeights[kind]).At(0)
	if !s.Known() {
		return v, own.Plus(s.Shared(unknownWeight).At(0)).Exp()
	}
	own = own.Plus(s.leaf(WordWeight, s.word.Text, s.word.LogWeight[:]).At(0))
	return v, s.Shared(rarity).Affine(tape.Number(math.Log(1e-3) - s.word.LogProbability)).Sigmoid().Times(own.Exp())
}

// bound returns the term a ⊙ shift(b), which is like another only if both its factors are.
func bound(s *Step, a, b Value, length scalar) tape.Term {
	return atLength(a.Mul(tape.Sum(b.By(one).Shifted(shift(s, bindingShift)))), length)
}

// inRole appends the terms of x in a role. Two roles match as far as they mix the shifts alike.
func inRole(s *Step, terms []tape.Term, role int, x tape.Term) []tape.Term {
	mix := s.Shared(roleShifts[role])
	for k := range mix.Dim() {
		terms = append(terms, x.Times(mix.At(k)).Shifted(shift(s, k)))
	}
	return terms
}

// gather is the arguments plus the word.
func gather(s *Step) (Value, error) {
	terms := make([]tape.Term, 0, 4)
	for _, x := range s.Args {
		terms = append(terms, x.By(one))
	}
	if s.Construction != grammar.Apposition {
		terms = append(terms, atLength(weighted(s)))
	}
	return tape.Sum(terms...), nil
}

// describe is h + w, and the two bound together.
func describe(s *Step) (Value, error) {
	h := s.Args[0]
	w, weight := weighted(s)
	return tape.Sum(h.By(one), atLength(w, weight), bound(s, w, h, gate(s, adjectiveBinding, size(weight), size(h.Norm())))), nil
}

// determine is h + w. A question word adds a shifted copy of h, which is what it asks for.
func determine(s *Step) (Value, error) {
	if !slices.Contains([]string{"what", "which", "whose"}, s.Word.Lemma) {
		return gather(s)
	}
	h := s.Args[0]
	return tape.Sum(h.By(one), atLength(weighted(s)), h.By(gate(s, questionFocus)).Shifted(shift(s, bindingShift))), nil
}

var signs = sync.OnceValue(func() Vector { return slices.Repeat(Vector{1, 1, 1, -1}, MaxDimensions/4) })

// negate flips the sign of every fourth coordinate. Training teaches opposites to differ there.
func negate(s *Step) (Value, error) {
	return s.Args[0].Mul(s.tape.Constant(signs()[:s.Model.Dim()])), nil
}

// operate is h + w, where w grows with h, since it bears on all of it. "No" negates h too.
func operate(s *Step) (Value, error) {
	h := s.Args[0]
	w, weight := weighted(s)
	if s.Word.Lemma == "no" {
		h, _ = negate(s)
	}
	return tape.Sum(h.By(one), atLength(w, weight.Times(s.Shared(operatorReach).At(0).Times(size(h.Norm())).Exp()))), nil
}

// order is a + b + g · shift(a − b), whose last term changes sign when the two swap.
func order(s *Step) (Value, error) {
	terms, a, b := make([]tape.Term, 0, 5), s.Args[0], s.Args[len(s.Args)-1]
	switch s.Construction {
	case grammar.Compound:
		b = tape.Sum(atLength(weighted(s)))
	case grammar.Coordination:
		terms = append(terms, atLength(weighted(s)))
	}
	g := gate(s, orderGates[s.Construction], is(s.Sentence), is(s.Place == grammar.Inner), size(a.Norm().Plus(b.Norm())))
	by := shift(s, orderShift)
	return tape.Sum(append(terms, a.By(one), b.By(one), a.By(g).Shifted(by), b.By(scalar{}.Minus(g)).Shifted(by))...), nil
}

// relate is h + w + d and the closed form R d, with d bound to the preposition and in its role.
func relate(s *Step) (Value, error) {
	h, d := s.Args[0], s.Args[1]
	w, weight := weighted(s)
	length, role := d.Norm(), attributeRole
	features := [...]scalar{is(s.Sentence), size(h.Norm()), size(length), is(s.Place == grammar.Inner), size(weight).Plus(one), animacy(s, d)}
	terms := append(make([]tape.Term, 0, 9),
		h.By(one), atLength(w, weight), d.By(gate(s, prepositionDependent, features[:4]...)),
		bound(s, w, d, gate(s, prepositionBinding, features[:5]...)))
	if s.Seen() {
		terms = append(terms, atLength(s.Apply(d), gate(s, prepositionClosed, features[:4]...)))
	}
	if s.Sentence {
		role = obliqueRole
	}
	return tape.Sum(inRole(s, terms, role, d.By(gate(s, prepositionRole, features[:]...).Over(length)))...), nil
}

// restrict is a relative clause's head, verb and other argument, with the heads that the clause awaits:
// V o or Vᵀ s.
func restrict(s *Step) (Value, error) {
	other, p := s.Args[1-s.Copied], s.Shared(relativeWeights)
	terms := append(make([]tape.Term, 0, 8), s.Args[s.Copied].By(one), atLength(weighted(s)), other.By(p.At(0).Exp()))
	if s.Seen() {
		terms = append(terms, atLength(s.Contract(s.Copied, s.Args...), p.At(1).Exp()))
	}
	return tape.Sum(inRole(s, terms, objectRole-s.Copied, other.By(p.At(2).Exp()))...), nil
}

// copies returns a transitive clause's two closed forms, o ⊙ Vᵀ s and s ⊙ V o, and the likeness of each
// argument to what the verb and the other lead one to expect.
func copies(s *Step) (forms [2]Value, expected [2]scalar) {
	for i, argument := range [2]int{1, 0} {
		awaited := s.Contract(argument, s.Args...)
		actual := s.Args[argument].Within(awaited)
		forms[i], expected[i] = actual.Mul(awaited), likeness(actual, awaited)
	}
	return forms, expected
}

// predicate is a clause: its verb and arguments, each again in its role, the verb bound to its first
// argument, and the closed forms. Roles count most where the arguments could have been swapped.
func predicate(s *Step) (Value, error) {
	v, weight := weighted(s)
	var lengths, animacies [3]scalar
	squares := weight.Times(weight)
	for i, x := range s.Args {
		lengths[i], animacies[i] = x.Norm(), animacy(s, x)
		squares = squares.Plus(lengths[i].Times(lengths[i]))
	}
	whole, terms := squares.Sqrt(), make([]tape.Term, 0, 24)
	if s.Construction == grammar.Transitive && s.Seen() {
		forms, expected := copies(s)
		surprise := one.Plus(gate(s, verbSurprise).Times(s.Shared(verbGate).Affine(expected[0], expected[1], size(whole)).Sigmoid()))
		for i, form := range forms {
			terms = append(terms, atLength(form, s.Shared(verbClosed).At(i).Exp().Times(surprise)))
		}
		weight = weight.Times(surprise)
	}

	var alike scalar
	if len(s.Args) > 1 {
		alike = likeness(s.Args[0], s.Args[1])
	}
	beside := is(s.Place == grammar.First || s.Place == grammar.Later)
	cast := func(role int, x Value, length, own, other scalar) {
		share := s.Shared(roleGates[role]).Affine(
			size(length), size(whole), alike, own, other, is(s.Place == grammar.Inner), beside, is(len(s.Args) == 1), is(!s.Construction.IsVerb()))
		terms = inRole(s, terms, role, atLength(x, share.Sigmoid().Times(whole)))
	}
	for i, x := range s.Args {
		role := i
		if s.Construction == grammar.VerbPhrase {
			role = objectRole
		}
		terms = append(terms, x.By(one))
		cast(role, x, lengths[i], animacies[i], animacies[1-min(i, 1)])
	}
	cast(verbRole, v, weight, animacies[0], animacies[1])
	return tape.Sum(append(terms, atLength(v, weight), bound(s, v, s.Args[0], gate(s, verbBinding, beside, size(weight.Times(lengths[0])))))...), nil
}

// surprising is s + o + 1.2 shift(s − o) + g · (0.9 v + s ⊙ V o) on unit vectors, where g falls from 1.2
// to 0.2 as the arguments become expected.
func surprising(s *Step) (Value, error) {
	number, subject := tape.Number, s.Args[0].Unit()
	fit := func(r corpus.Relation, x Value) scalar { // with the verb's usual argument
		if usual, err := s.Model.tensorOf(r, s.Word.Lemma); err == nil {
			return x.Cosine(s.tape.Constant(usual.Vector))
		}
		return scalar{}
	}
	surprise := func(expected scalar) scalar { return number(1.2).Minus(expected.Sigmoid()) }
	if len(s.Args) == 1 {
		g := surprise(fit(corpus.Intransitive, subject).Times(number(4)))
		return tape.Sum(subject.By(one), atLength(s.Vector(), g.Times(number(0.9)))), nil
	}
	object, by, g := s.Args[1].Unit(), shift(s, 0), one
	terms := []tape.Term{subject.By(one), object.By(one), subject.By(number(1.2)).Shifted(by), object.By(number(-1.2)).Shifted(by)}
	if _, err := s.Model.tensorOf(corpus.Transitive, s.Word.Lemma); err == nil { // a borrowed one will do
		forms, expected := copies(s)
		g = surprise(expected[0].Plus(expected[1]).Plus(fit(corpus.VerbPhrase, object).Times(number(8))))
		terms = append(terms, atLength(forms[1], g))
	}
	return tape.Sum(append(terms, atLength(s.Vector(), g.Times(number(0.9))))...), nil
}
