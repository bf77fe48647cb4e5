package extract

import (
	"slices"

	"github.com/discocat-go/discocat/corpus/internal/format"
)

// A Relation is a table of tuples. Package corpus says what each holds.
type Relation uint8

// The relations.
const (
	Transitive Relation = iota
	Implied
	Intransitive
	VerbPhrase
	Ditransitive
	Adjective
	Compound
	Adverb
	Preposition
	Possessive
	Complement
	Adjunct

	// Listed is (subject, verb, object) for triples that came ready counted. They
	// stand for sentences that are not in the stream of words.
	Listed
	NumRelations
)

// PossessiveMarker is the first word of every [Possessive] tuple.
const PossessiveMarker = "'s"

// MaxArity is the most words that a relation has.
const MaxArity = 5

var relations = [NumRelations]struct {
	name  string
	arity int
}{
	Transitive:   {"transitive", 3},
	Implied:      {"implied", 3},
	Intransitive: {"intransitive", 2},
	VerbPhrase:   {"verb-phrase", 2},
	Ditransitive: {"ditransitive", 4},
	Adjective:    {"adjective", 2},
	Compound:     {"compound", 2},
	Adverb:       {"adverb", 2},
	Preposition:  {"preposition", 3},
	Possessive:   {"possessive", 3},
	Complement:   {"complement", 3},
	Adjunct:      {"adjunct", 5},
	Listed:       {"listed", 3},
}

// Arity is the number of words that r relates.
func (r Relation) Arity() int { return relations[r].arity }

func (r Relation) String() string { return relations[r].name }

// Width is the length of a row in r's table: the words, then their count.
func (r Relation) Width() int { return r.Arity() + 1 }

// Each calls visit with the words of each instance of a relation in one sentence.
func Each(s format.Sentence, visit func(Relation, []string)) {
	t := NewTally()
	t.Add(s)
	for r := range Listed {
		for row := range slices.Chunk(t.Tables[r], r.Width()) {
			words := make([]string, r.Arity())
			for i := range words {
				words[i] = t.Words.Entries[row[i]].Word
			}
			visit(r, words)
		}
	}
}
