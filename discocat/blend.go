package discocat

import (
	"errors"
	"math"

	"github.com/tphakala/simd/f32"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
)

// The default composers of the [Best] preset. A long pointwise product of signed vectors
// is noise, so these add up a phrase's words and the closed form of each of its
// relations, taken between head words. docs/models.md has the formulas.
var (
	// Blend is for any phrase against any other.
	Blend = ComposerFunc("blend", (&blend{verb: 1.1, copyObject: 0.4}).compose)

	// Surprisal is for telling a verb's senses apart. The verb counts for more, the less
	// it is expected with its arguments.
	Surprisal = ComposerFunc("surprisal", (&blend{
		verb: 0.9, copySubject: 1,
		surprise: &surprise{floor: 0.2, plausibility: 6, objectFit: 8, subjectFit: 4},
	}).compose)
)

// A blend is the weights of a clause's terms. Like those below, they were chosen on
// development data.
type blend struct {
	verb, copySubject, copyObject float64 // v, s ⊙ V o and o ⊙ Vᵀ s
	surprise                      *surprise
}

const (
	orderWeight     = 1.5 // s − o, which changes sign when they swap
	dependentWeight = 0.9 // the words under a preposition, possessive or complement

	// In a relative clause: v, the words of the other argument, and V o or Vᵀ s.
	relativeVerbWeight, relativeWordsWeight, awaitedWeight = 0.4, 0.7, 0.8
)

// A register is the weights that differ between sentences and lesser phrases.
type register struct {
	preposition float64 // R d
	common      float64 // the probability at which a word counts half
}

var inSentence, inPhrase = register{0.3, 1e-3}, register{1, 4e-4}

// surprise scales a verb's terms by how well its arguments fit it.
type surprise struct{ floor, plausibility, objectFit, subjectFit float64 }

func (k *surprise) scale(fit float64) float64 { return k.floor + 1/(1+math.Exp(fit)) }

func (b *blend) compose(m *Model, p grammar.Phrase) (Meaning, error) {
	t := total{blend: b, register: inPhrase, m: m, sum: make(Vector, m.Dim())}
	if isSentence(p) {
		t.register = inSentence
	}
	t.phrase(p, 1)
	return Meaning{right: InN(t.sum).right, unseen: t.unseen}, t.err
}

// A total is a blend in progress.
type total struct {
	*blend
	register
	m      *Model
	sum    Vector
	unseen []*UnseenError
	err    error
}

// phrase adds a phrase whose head has the given weight, and returns the head's vector.
func (t *total) phrase(p grammar.Phrase, weight float64) (head Vector) {
	switch p := p.(type) {
	case grammar.Word:
		return t.word(p, weight)
	case grammar.Modified:
		t.word(p.Modifier, weight)
		return t.phrase(p.Head, weight)
	case grammar.Linked:
		head = t.phrase(p.Head, weight)
		dependent := t.phrase(p.Dependent, dependentWeight)
		if p.Kind != grammar.Possessive {
			t.word(p.Relator, 1)
		}
		if p.Kind <= grammar.Preposition {
			if r := t.matrix(corpus.Preposition, p.Relator); r != nil {
				addUnit(t.sum, t.preposition, r.Apply(dependent))
			}
		}
		return head
	case grammar.Coordinated:
		for i, part := range p.Parts {
			if v := t.phrase(part, weight); i == 0 {
				head = v
			}
		}
	case grammar.Clause:
		if p.Indirect != nil {
			t.phrase(p.Indirect, 1)
		}
		if p.Copied == grammar.Subject && p.Subject != nil || p.Copied == grammar.Object && p.Object != nil {
			return t.relative(p, weight)
		}
		return t.clause(p, weight)
	}
	if head == nil {
		return t.fail(grammar.ErrMalformed)
	}
	return head
}

// word adds a word's unit vector, weighted down if it is common, and returns its vector.
func (t *total) word(w grammar.Word, weight float64) Vector {
	v, err := t.m.vectorOf(w.Lemma)
	if err != nil {
		return t.fail(err)
	}
	id, _ := t.m.file.VectorID(w.Lemma)
	addUnit(t.sum, weight*rarity(t.m.file.Frequency(id), t.m.info.Words, t.common), v)
	return v
}

// relative adds "h that verbs o" or "h that s verbs", with the heads that the clause awaits.
func (t *total) relative(c grammar.Clause, weight float64) Vector {
	noun, other := c.Subject, c.Object
	if c.Copied == grammar.Object {
		noun, other = other, noun
	}
	t.word(c.Verb, relativeVerbWeight)
	if other != nil {
		argument := t.phrase(other, relativeWordsWeight)
		if v := t.matrix(corpus.Transitive, c.Verb); v != nil {
			addUnit(t.sum, awaitedWeight, v.apply(int(c.Copied-grammar.Subject), argument))
		}
	}
	return t.phrase(noun, weight)
}

func (t *total) clause(c grammar.Clause, weight float64) Vector {
	switch {
	case c.Subject != nil && c.Object != nil:
		return t.transitive(c, weight)
	case c.Subject != nil:
		s := t.phrase(c.Subject, 1)
		if k := t.surprise; k != nil {
			weight *= k.scale(k.subjectFit * t.fit(corpus.Intransitive, c.Verb, s))
		}
		weight *= t.verb
	case c.Object != nil:
		t.phrase(c.Object, 1)
	}
	return t.word(c.Verb, weight)
}

func (t *total) transitive(c grammar.Clause, weight float64) Vector {
	s, o := t.phrase(c.Subject, 1), t.phrase(c.Object, 1)
	order := make(Vector, len(s))
	addUnit(order, 1, s)
	addUnit(order, -1, o)
	if order.Norm() > 1e-4 { // else they are one word, and the rest is rounding
		f32.Reverse(order, order) // so that it is all but orthogonal to the words themselves
		addUnit(t.sum, orderWeight, order)
	}
	if v := t.matrix(corpus.Transitive, c.Verb); v != nil {
		subjects, objects := v.Apply(o), v.ApplyT(s)
		if k := t.surprise; k != nil {
			weight *= k.scale(k.plausibility*v.plausibility(s, o, subjects, objects) + k.objectFit*t.fit(corpus.VerbPhrase, c.Verb, o))
		}
		f32.Mul(subjects, subjects, s)
		f32.Mul(objects, objects, o)
		addUnit(t.sum, weight*t.copySubject, subjects)
		addUnit(t.sum, weight*t.copyObject, objects)
	}
	return t.word(c.Verb, weight*t.verb)
}

// fit is the cosine of an argument with the sum of the verb's arguments, or 0 if it has none.
func (t *total) fit(r corpus.Relation, verb grammar.Word, argument Vector) float64 {
	usual, err := t.m.tensorOf(r, verb.Lemma)
	if err != nil {
		return 0
	}
	return cosineOrZero(usual.Vector, argument)
}

func (t *total) matrix(r corpus.Relation, w grammar.Word) *Matrix {
	tensor, err := t.m.tensorOf(r, w.Lemma)
	if err == nil {
		return t.m.matrix(tensor)
	}
	if unseen, ok := errors.AsType[*UnseenError](err); ok {
		t.unseen = append(t.unseen, unseen)
	} else {
		t.fail(err)
	}
	return nil
}

// fail records the first error, and returns zeros with which to carry on.
func (t *total) fail(err error) Vector {
	if t.err == nil {
		t.err = err
	}
	return make(Vector, len(t.sum))
}

// addUnit adds weight·v/‖v‖ to the last coordinates of sum.
func addUnit(sum Vector, weight float64, v Vector) {
	if norm := v.Norm(); norm > 0 {
		f32.AddScaled(sum, float32(weight/norm), v)
	}
}

// rarity is the smooth inverse frequency a / (a + P(w)) of Arora, Liang and Ma (2017).
func rarity(frequency uint64, words int64, a float64) float64 {
	if words == 0 {
		return 1
	}
	return a / (a + float64(frequency)/float64(words))
}

// isSentence reports whether a phrase is a clause with a subject, and not a noun or verb phrase.
func isSentence(p grammar.Phrase) bool {
	switch p := p.(type) {
	case grammar.Clause:
		return p.Copied == grammar.Free && p.Subject != nil
	case grammar.Modified:
		return isSentence(p.Head)
	case grammar.Linked:
		return p.Kind == grammar.Complement || isSentence(p.Head)
	case grammar.Coordinated:
		return len(p.Parts) > 0 && isSentence(p.Parts[0])
	}
	return false
}
