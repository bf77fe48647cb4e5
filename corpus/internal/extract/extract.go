// Package extract finds the words of a tree and the tuples of its relations.
package extract

import "github.com/discocat-go/discocat/corpus/internal/cheap"

// maxConjuncts limits the words that fill one role, as in "A, B, C and D". With
// maxDepth it keeps extraction linear on any tree, even one with cycles.
const (
	maxConjuncts = 16
	maxDepth     = 16
)

// A node is a token, with links to its dependents. Node 0 stands for none.
type node struct {
	word, bare uint32 // with and without a verb's particle; 0 if not a word
	class      class
	label      label
	has        uint32 // the labels of its dependents, as bits

	head            int32
	child, conjunct int32 // the first of two lists of dependents
	sibling         int32 // the next in its list
	subject, object int32 // the first of each; a preposition's object is its noun
	satellite       int32 // a noun's preposition, a preposition's second part or a copula's predicate
}

func (n *node) isNoun() bool { return n.class == noun && n.word != 0 }

func (n *node) hasChild(l label) bool { return n.has>>l&1 != 0 }

// link fills in each node's dependents.
func (t *Tally) link() {
	for i := int32(len(t.nodes) - 1); i > 0; i-- {
		n := &t.nodes[i]
		if n.label == otherLabel || n.head == 0 {
			continue
		}
		head := &t.nodes[n.head]
		head.has |= 1 << n.label
		if n.label == conj {
			n.sibling, head.conjunct = head.conjunct, i
			continue
		}
		n.sibling, head.child = head.child, i
		switch n.label {
		case nsubj, nsubjPass:
			head.subject = i
		case obj, pobj:
			head.object = i
		case marker, prep:
			if n.class == adposition && head.satellite == 0 && (n.label == marker) != (head.class == adposition) && head.class != auxiliary {
				head.satellite = i
			}
		case predicate:
			head.satellite = i
		case particle:
			t.joinParticle(head, n)
		}
	}
}

// joinParticle makes one word, such as "give_up", of a verb and its particle.
func (t *Tally) joinParticle(v, p *node) {
	if v.class != verb || v.bare == 0 || p.word == 0 || v.word != v.bare {
		return
	}
	t.joined = append(t.joined[:0], t.Words.Entries[v.bare].Word...)
	t.joined = append(append(t.joined, '_'), t.Words.Entries[p.word].Word...)
	v.word = t.Words.id(cheap.String(t.joined))
	t.Words.Entries[v.word].Uses[verb]++
}

// extract records the relations of the sentence in hand.
func (t *Tally) extract() {
	for i := int32(1); int(i) < len(t.nodes); i++ {
		n := &t.nodes[i]
		if n.word == 0 {
			continue
		}
		head := &t.nodes[n.head]
		switch n.class {
		case verb:
			t.clause(i)
			if n.label == amod && head.isNoun() {
				t.emit(Adjective, n.bare, head.word)
			}
		case adjective:
			t.adjective(i)
		case adverb:
			if first := &t.nodes[t.firstConjunct(i)]; first.label == advmod && t.nodes[first.head].word != 0 {
				t.emit(Adverb, n.word, t.nodes[first.head].word)
			}
		case noun:
			if n.label == compound && head.isNoun() {
				t.emit(Compound, n.word, head.word)
			} else if n.label == poss && head.isNoun() {
				t.emit(Possessive, t.Words.id(PossessiveMarker), head.word, n.word)
			}
		}
		if p, object := t.prepositional(i); p != 0 && head.word != 0 && head.class <= verb {
			var buf [maxConjuncts]int32
			for _, o := range t.nouns(buf[:0], filler{node: object}) {
				t.emit(Preposition, t.preposition(p, o), head.word, t.nodes[o].word)
			}
		}
	}
}

func (t *Tally) adjective(i int32) {
	word, first := t.nodes[i].word, &t.nodes[t.firstConjunct(i)]
	if head := &t.nodes[first.head]; first.label == amod && head.isNoun() {
		t.emit(Adjective, word, head.word)
		return
	}
	var buf [maxConjuncts]int32
	for _, s := range t.nouns(buf[:0], t.subject(i)) {
		t.emit(Adjective, word, t.nodes[s].word)
	}
}

func (t *Tally) firstConjunct(i int32) int32 {
	for depth := 0; t.nodes[i].label == conj && depth < maxDepth; depth++ {
		i = t.nodes[i].head
	}
	return i
}

// prepositional returns the preposition and the object of the phrase that node
// i heads, if it heads one. UD makes the object the head, spaCy the preposition.
func (t *Tally) prepositional(i int32) (preposition, object int32) {
	switch n := &t.nodes[i]; {
	case n.label != oblique && n.label != prep && n.label != agent && n.label != iobj:
		return 0, 0
	case n.class != adposition:
		preposition, object = n.satellite, i
	case n.object == 0: // "out of"
		preposition, object = n.satellite, t.nodes[n.satellite].object
	default:
		preposition, object = i, n.object
	}
	if t.nodes[preposition].word == 0 || object == 0 {
		return 0, 0
	}
	return preposition, object
}

// preposition returns the word of p, unless the conjunct o has its own: "in
// towns and on farms".
func (t *Tally) preposition(p, o int32) uint32 {
	if own := t.nodes[t.nodes[o].satellite].word; own != 0 {
		return own
	}
	return t.nodes[p].word
}

// A filler is the token that fills a role.
type filler struct {
	node  int32
	alone bool // its conjuncts do not share the role
}

// nouns appends those of f and its conjuncts that are nouns.
func (t *Tally) nouns(to []int32, f filler) []int32 {
	if f.node == 0 {
		return to
	}
	queue, n := [maxConjuncts]int32{f.node}, 1
	for i := 0; i < n && len(to) < maxConjuncts; i++ {
		next := &t.nodes[queue[i]]
		if i > 0 && next.subject != 0 { // a clause: "..., and the rest is history"
			continue
		}
		if next.isNoun() {
			to = append(to, queue[i])
		}
		for c := next.conjunct; c != 0 && n < len(queue) && !f.alone; c = t.nodes[c].sibling {
			queue[n] = c
			n++
		}
	}
	return to
}
