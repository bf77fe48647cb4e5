package corpus

import "github.com/discocat-go/discocat/corpus/internal/extract"

// A Relation is a grammatical construction. Its first word is the relational
// one, and the others are its arguments. Subjects, objects and the other
// arguments are nouns unless stated.
type Relation uint8

// The relations. Counts hold all of them, so that one count serves every model.
const (
	// Transitive is (verb, subject, object) by the papers' rule: a VERB with an
	// nsubj and an obj, each a NOUN or PROPN.
	Transitive = Relation(extract.Transitive)
	// Implied is (verb, subject, object) where the papers' rule misses it: in
	// passives, relative clauses, coordination, control and particle verbs.
	Implied = Relation(extract.Implied)
	// Intransitive is (verb, subject), for a verb with no object or complement.
	Intransitive = Relation(extract.Intransitive)
	// VerbPhrase is (verb, object), for any subject or none.
	VerbPhrase = Relation(extract.VerbPhrase)
	// Ditransitive is (verb, subject, object, indirect object).
	Ditransitive = Relation(extract.Ditransitive)
	// Adjective is (adjective, noun), attributive or predicative.
	Adjective = Relation(extract.Adjective)
	// Compound is (modifier, head noun).
	Compound = Relation(extract.Compound)
	// Adverb is (adverb, head), for a head of any class.
	Adverb = Relation(extract.Adverb)
	// Preposition is (preposition, head, dependent), for a noun or verb as head.
	Preposition = Relation(extract.Preposition)
	// Possessive is ("'s", possessed, possessor).
	Possessive = Relation(extract.Possessive)
	// Complement is (verb, subject, head word of the clause that it takes).
	Complement = Relation(extract.Complement)
	// Adjunct is (preposition, verb, subject, object, noun): a prepositional
	// phrase on a Transitive or Implied triple.
	Adjunct = Relation(extract.Adjunct)
)

// PossessiveMarker is the first word of every [Possessive] tuple.
const PossessiveMarker = extract.PossessiveMarker

// Relations lists the relations.
func Relations() []Relation {
	all := make([]Relation, extract.Listed)
	for i := range all {
		all[i] = Relation(i)
	}
	return all
}

// Arity is the number of words that r relates.
func (r Relation) Arity() int { return extract.Relation(r).Arity() }

func (r Relation) String() string { return extract.Relation(r).String() }

// An Occurrence is one instance of a relation in a sentence.
type Occurrence struct {
	Relation Relation
	Words    []string
}

// Extract returns what counting finds in one sentence.
func Extract(s Sentence) []Occurrence {
	var found []Occurrence
	extract.Each(s.internal(), func(r extract.Relation, words []string) {
		found = append(found, Occurrence{Relation(r), words})
	})
	return found
}
