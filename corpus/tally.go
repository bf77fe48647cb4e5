package corpus

import "slices"

// A tally is what one worker has counted, under its own numbering of words.
type tally struct {
	words interner
	batch // of the block in hand

	tokens Sentence // the sentence in hand
	nodes  []node   // its tree; nodes[i] is tokens[i-1]
	keys   []slot   // of its lemmas
	frame  frame
	joined []byte
}

// A batch is the counts of one block.
type batch struct {
	stream                  []uint32               // the words, with 0 after each sentence
	tables                  [numRelations][]uint32 // rows of words and a count
	sentences, unlemmatised int64
}

func newTally() *tally { return &tally{words: newInterner()} }

// add counts a sentence.
func (t *tally) add(s Sentence) {
	t.tokens = s
	t.nodes = slices.Grow(t.nodes[:0], len(s)+1)[:len(s)+1]
	clear(t.nodes)
	t.nodes[0].class = otherClass
	t.keys = slices.Grow(t.keys[:0], len(s))[:len(s)]
	for i := range s {
		token, n := &s[i], &t.nodes[i+1]
		t.keys[i].setKey(token.lemma())
		n.class, n.label = classOf(token.UPOS), labelOf(token.Rel)
		if uint(token.Head) <= uint(len(s)) {
			n.head = int32(token.Head)
		}
	}
	t.words.fetch(t.keys)
	// Which tokens are words is unpredictable, so all take the same path.
	end := len(t.stream)
	stream := slices.Grow(t.stream, len(s)+1)[:end+len(s)+1]
	for i := range s {
		n, word := &t.nodes[i+1], t.words.lookUp(&t.keys[i], s[i].lemma())
		n.word, n.bare, stream[end] = word, word, word
		end += oneIf(word != 0)
		if s[i].Lemma == "" && word != 0 {
			t.unlemmatised++
		}
	}
	for i := range t.nodes { // in a loop of their own, the cache misses overlap
		n := &t.nodes[i]
		e := &t.words.entries[n.word]
		e.frequency++
		e.uses[n.class%4] += uint32(oneIf(n.class <= adverb))
	}
	stream[end] = 0
	t.stream = stream[:end+oneIf(end > len(t.stream))]
	t.sentences++
	t.link()
	t.extract()
}

// lemma returns the token's lemma, or its form if it has none.
func (t *Token) lemma() string {
	if t.Lemma == "" {
		return t.Form
	}
	return t.Lemma
}

// addTriple counts n sentences that consist of a subject, a verb and an object.
func (t *tally) addTriple(subject, predicate, object string, n uint32) {
	s, v, o := t.words.id(subject), t.words.id(predicate), t.words.id(object)
	asNoun, asVerb := entry{"", uint64(n), [4]uint32{noun: n}}, entry{"", uint64(n), [4]uint32{verb: n}}
	t.words.entries[s].add(&asNoun)
	t.words.entries[v].add(&asVerb)
	t.words.entries[o].add(&asNoun)
	t.sentences += int64(n)
	t.tables[listed] = append(t.tables[listed], s, v, o, n)
	t.tables[Transitive] = append(t.tables[Transitive], v, s, o, n)
	t.tables[VerbPhrase] = append(t.tables[VerbPhrase], v, o, n)
}

// emit records one occurrence of r.
func (t *tally) emit(r Relation, words ...uint32) {
	t.tables[r] = append(append(t.tables[r], words...), 1)
}

// take returns a copy of the batch in hand, with no spare capacity, and starts anew.
func (t *tally) take() batch {
	b := t.batch
	b.stream, t.stream = slices.Clone(t.stream), t.stream[:0]
	for r, table := range t.tables {
		b.tables[r], t.tables[r] = slices.Clone(table), table[:0]
	}
	t.sentences, t.unlemmatised = 0, 0
	return b
}

// bytes estimates the memory held.
func (b *batch) bytes() int {
	n := cap(b.stream)
	for _, table := range b.tables {
		n += cap(table)
	}
	return 4*n + 512
}

// oneIf compiles to no branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
