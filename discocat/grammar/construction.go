package grammar

import (
	"fmt"

	"github.com/discocat-go/discocat/corpus"
)

// A Construction is a way in which a word takes its arguments.
type Construction uint8

// The constructions, each with an example and its arguments in order.
const (
	Adjective       Construction = iota // OLD ships: head
	Compound                            // CARGO ships: head
	Adverb                              // ships sink SLOWLY: head
	Predicative                         // ships are OLD: subject
	Negation                            // ships do NOT sink: head
	Quantifier                          // ALL ships: head
	Number                              // TWO ships: head
	Determiner                          // THE ships, HIS ships: head
	Auxiliary                           // ships WILL sink: head
	Copula                              // ships ARE old: head
	Marker                              // TO sail, THERE are ships: head
	Ellipsis                            // men sail and women DO sail TOO, of which the second "sail" is a copy: head
	Particle                            // ships break UP: head
	RelativePronoun                     // men WHO love books: the head with its clause

	Preposition  // ships IN port: head, dependent
	Possessive   // the captain'S ship: possessed, possessor
	Complement   // sailors SAY ships sink: subject, clause
	Equation     // ships ARE vessels: subject, predicate
	Coordination // cats AND dogs: first, second
	Apposition   // Nelson, the admiral: first, second; it has no word

	Noun            // SHIPS, or any word by itself
	Verb            // SAIL
	Intransitive    // ships SINK: subject
	VerbPhrase      // SINK ships: object
	Transitive      // dogs CHASE cats: subject, object
	Ditransitive    // men GIVE dogs bones: subject, object, indirect object
	SubjectRelative // men who LOVE books: subject, object
	ObjectRelative  // books that men LOVE: subject, object
	Participle      // ships that SINK: subject
	PastParticiple  // ships SUNK: object

	// Constructions is their number.
	Constructions
)

// A Row describes a construction.
type Row struct {
	Name  string
	Type  string // the word's usual pregroup type
	Arity int

	// Copies is the argument whose wire is the result's in the papers' closed form,
	// or [Chosen] where composers differ.
	Copies int

	// Relation feeds the word's tensor, if Seen is set. Any other word has only its
	// context vector.
	Relation corpus.Relation
	Seen     string // completes "the word was never seen …"
	UPOS     string // the word's part of speech, if it has but one
}

// Chosen stands for an argument that the grammar does not fix.
const Chosen = -1

const withBoth = "with a subject and an object"

var table = [Constructions]Row{
	Adjective:       {"adjective", "n n.l", 1, 0, corpus.Adjective, "as an adjective", "ADJ"},
	Compound:        {"compound", "n n.l", 1, 0, corpus.Compound, "first in a compound", "NOUN"},
	Adverb:          {"adverb", "s s.l", 1, 0, corpus.Adverb, "as an adverb", "ADV"},
	Predicative:     {"predicative", "n.r s", 1, 0, corpus.Adjective, "as an adjective", "ADJ"},
	Negation:        {"negation", "s s.l", 1, 0, corpus.Adverb, "as an adverb", "ADV"},
	Quantifier:      {Name: "quantifier", Type: "n n.l", Arity: 1},
	Number:          {Name: "number", Type: "n n.l", Arity: 1},
	Determiner:      {Name: "determiner", Type: "n n.l", Arity: 1},
	Auxiliary:       {Name: "auxiliary", Type: "s s.l", Arity: 1},
	Copula:          {Name: "copula", Type: "s n.l", Arity: 1},
	Marker:          {Name: "marker", Type: "s s.l", Arity: 1},
	Ellipsis:        {Name: "ellipsis", Type: "s s.l", Arity: 1},
	Particle:        {Name: "particle", Type: "s.r s", Arity: 1},
	RelativePronoun: {Name: "relative-pronoun", Type: "n.r n s.l n", Arity: 1},

	Preposition:  {"preposition", "n.r n n.l", 2, 0, corpus.Preposition, "as a preposition", "ADP"},
	Possessive:   {"possessive", "n.r n n.l", 2, 0, corpus.Possessive, "as a possessive", "PART"},
	Complement:   {"complement", "n.r s s.l", 2, 0, corpus.Complement, "with a clause as its complement", "VERB"},
	Equation:     {Name: "equation", Type: "n.r s n.l", Arity: 2},
	Coordination: {Name: "coordination", Type: "n.r n n.l", Arity: 2},
	Apposition:   {Name: "apposition", Type: "n.r n n.l", Arity: 2},

	Noun:            {Name: "noun", Type: "n", Copies: Chosen},
	Verb:            {Name: "verb", Type: "s", Copies: Chosen, UPOS: "VERB"},
	Intransitive:    {"intransitive", "n.r s", 1, 0, corpus.Intransitive, "as an intransitive verb", "VERB"},
	VerbPhrase:      {"verb-phrase", "s n.l", 1, 0, corpus.VerbPhrase, "with an object", "VERB"},
	Transitive:      {"transitive", "n.r s n.l", 2, Chosen, corpus.Transitive, withBoth, "VERB"},
	Ditransitive:    {"ditransitive", "n.r s n.l n.l", 3, Chosen, corpus.Ditransitive, "with a subject and two objects", "VERB"},
	SubjectRelative: {"subject-relative", "n.r n n.l", 2, 0, corpus.Transitive, withBoth, "VERB"},
	ObjectRelative:  {"object-relative", "n.r n.r n", 2, 1, corpus.Transitive, withBoth, "VERB"},
	Participle:      {"participle", "n.r n", 1, 0, corpus.Intransitive, "as an intransitive verb", "VERB"},
	PastParticiple:  {"past-participle", "n.r n", 1, 0, corpus.VerbPhrase, "with an object", "VERB"},
}

// Row returns the construction's row of the table, which must not be changed.
func (c Construction) Row() *Row { return &table[c] }

// Counted reports whether a corpus relation gives the construction's word a tensor.
func (c Construction) Counted() bool { return table[c].Seen != "" }

// String returns the construction's name.
func (c Construction) String() string {
	if c >= Constructions {
		return fmt.Sprintf("construction %d", c)
	}
	return table[c].Name
}

// FedBy returns the first construction whose tensors a relation feeds.
func FedBy(r corpus.Relation) (Construction, bool) {
	for c := range Constructions {
		if c.Counted() && table[c].Relation == r {
			return c, true
		}
	}
	return 0, false
}

// IsVerb reports whether the construction is that of a [Clause].
func (c Construction) IsVerb() bool { return c >= Verb }
