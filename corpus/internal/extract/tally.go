package extract

import (
	"slices"

	"github.com/discocat-go/discocat/corpus/internal/cheap"
	"github.com/discocat-go/discocat/corpus/internal/format"
)

// A Tally is what one worker has counted, under its own numbering of words.
type Tally struct {
	Words interner
	Batch // of the block in hand

	Foreign bool     // the text is not English, so its forms are counted
	Forms   interner // see [Form]

	tokens format.Sentence // the sentence in hand
	nodes  []node          // its tree; nodes[i] is tokens[i-1]
	keys   []slot          // of its lemmas
	frame  frame
	joined []byte
}

// A Batch is the counts of one block.
type Batch struct {
	Stream                  []uint32               // the words, with 0 after each sentence
	Tables                  [NumRelations][]uint32 // rows of words and a count
	Sentences, Unlemmatised int64
}

// NewTally returns a tally of nothing.
func NewTally() *Tally { return &Tally{Words: newInterner(), Forms: newInterner()} }

// Add counts a sentence.
func (t *Tally) Add(s format.Sentence) {
	t.read(s)
	if t.extract(); t.Foreign {
		t.countForms()
	}
}

// read counts the words of a sentence, and takes its tree in hand.
func (t *Tally) read(s format.Sentence) {
	t.tokens = s
	t.nodes = slices.Grow(t.nodes[:0], len(s)+1)[:len(s)+1]
	clear(t.nodes)
	t.nodes[0].class = otherClass
	t.keys = slices.Grow(t.keys[:0], len(s))[:len(s)]
	var last label
	for i := range s {
		token, n := &s[i], &t.nodes[i+1]
		t.keys[i].setKey(lemmaOf(token))
		n.class, n.label = classOf(token), labelOf(token.Rel)
		last = max(last, n.label)
		if uint(token.Head) <= uint(len(s)) {
			n.head = int32(token.Head)
		}
	}
	t.Words.fetch(t.keys)
	// Which tokens are words is unpredictable, so all take the same path.
	end := len(t.Stream)
	stream := slices.Grow(t.Stream, len(s)+1)[:end+len(s)+1]
	for i := range s {
		n, word := &t.nodes[i+1], t.Words.lookUp(&t.keys[i], lemmaOf(&s[i]))
		n.word, n.bare, stream[end] = word, word, word
		end += cheap.OneIf(word != 0)
		if s[i].Lemma == "" && word != 0 {
			t.Unlemmatised++
		}
	}
	for i := range t.nodes { // in a loop of their own, the cache misses overlap
		n := &t.nodes[i]
		e := &t.Words.Entries[n.word]
		e.Frequency++
		e.Uses[n.class%4] += uint32(cheap.OneIf(n.class <= adverb))
	}
	stream[end] = 0
	t.Stream = stream[:end+cheap.OneIf(end > len(t.Stream))]
	t.Sentences++
	if last >= kernel {
		t.readGerman()
	}
	t.link()
}

// lemmaOf returns the token's lemma, or its form if it has none.
func lemmaOf(t *format.Token) string {
	if t.Lemma == "" {
		return t.Form
	}
	return t.Lemma
}

// AddTriple counts n sentences that consist of a subject, a verb and an object.
func (t *Tally) AddTriple(subject, predicate, object string, n uint32) {
	s, v, o := t.Words.id(subject), t.Words.id(predicate), t.Words.id(object)
	asNoun, asVerb := Entry{"", uint64(n), [4]uint32{noun: n}}, Entry{"", uint64(n), [4]uint32{verb: n}}
	t.Words.Entries[s].Add(&asNoun)
	t.Words.Entries[v].Add(&asVerb)
	t.Words.Entries[o].Add(&asNoun)
	t.Sentences += int64(n)
	t.Tables[Listed] = append(t.Tables[Listed], s, v, o, n)
	t.Tables[Transitive] = append(t.Tables[Transitive], v, s, o, n)
	t.Tables[VerbPhrase] = append(t.Tables[VerbPhrase], v, o, n)
}

// emit records one occurrence of r.
func (t *Tally) emit(r Relation, words ...uint32) {
	t.Tables[r] = append(append(t.Tables[r], words...), 1)
}

// Take returns a copy of the batch in hand, with no spare capacity, and starts anew.
func (t *Tally) Take() Batch {
	b := t.Batch
	b.Stream, t.Stream = slices.Clone(t.Stream), t.Stream[:0]
	for r, table := range t.Tables {
		b.Tables[r], t.Tables[r] = slices.Clone(table), table[:0]
	}
	t.Sentences, t.Unlemmatised = 0, 0
	return b
}

// WordBytes estimates the memory that the words and their forms hold.
func (t *Tally) WordBytes() int { return t.Words.Bytes() + t.Forms.Bytes() }

// Bytes estimates the memory held.
func (b *Batch) Bytes() int {
	n := cap(b.Stream)
	for _, table := range b.Tables {
		n += cap(table)
	}
	return 4*n + 512
}
