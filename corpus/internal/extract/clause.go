package extract

import (
	"slices"

	"github.com/discocat-go/discocat/corpus/internal/format"
)

// A frame lists the nouns in each role of a verb, as in its active voice.
type frame struct {
	subjects, objects, indirect []int32
	adjuncts                    [][2]uint32 // preposition and noun
	complements                 []uint32
	transitive                  bool // it has an object, even if that is no noun
}

// clause records the relations of verb i.
func (t *Tally) clause(i int32) {
	v, f := &t.nodes[i], t.readFrame(i)
	word := func(i int32) uint32 { return t.nodes[i].word }
	for _, o := range f.objects {
		t.emit(VerbPhrase, v.word, word(o))
	}
	for _, s := range f.subjects {
		if !f.transitive && !v.hasChild(ccomp) && !v.hasChild(xcomp) {
			t.emit(Intransitive, v.word, word(s))
		}
		for _, c := range f.complements {
			t.emit(Complement, v.word, word(s), c)
		}
		for _, o := range f.objects {
			if !t.depends(s, nsubj, i) || !t.depends(o, obj, i) || v.word != v.bare {
				t.emit(Implied, v.word, word(s), word(o))
			}
			for _, to := range f.indirect {
				t.emit(Ditransitive, v.word, word(s), word(o), word(to))
			}
			for _, a := range f.adjuncts {
				t.emit(Adjunct, a[0], v.word, word(s), word(o), a[1])
			}
		}
	}
	if v.subject != 0 && v.object != 0 {
		t.paperTriples(v)
	}
}

func (t *Tally) depends(i int32, l label, head int32) bool {
	return t.nodes[i].label == l && t.nodes[i].head == head
}

// paperTriples pairs each nsubj of v with each obj.
func (t *Tally) paperTriples(v *node) {
	var subjectBuf, objectBuf [maxConjuncts]uint32
	subjects, objects := subjectBuf[:0], objectBuf[:0]
	for c := v.child; c != 0; c = t.nodes[c].sibling {
		switch n := &t.nodes[c]; {
		case !n.isNoun():
		case n.label == nsubj && len(subjects) < maxConjuncts:
			subjects = append(subjects, n.word)
		case n.label == obj && len(objects) < maxConjuncts:
			objects = append(objects, n.word)
		}
	}
	for _, s := range subjects {
		for _, o := range objects {
			t.emit(Transitive, v.bare, s, o)
		}
	}
}

// readFrame returns the frame of verb i, valid until the next call.
func (t *Tally) readFrame(i int32) *frame {
	v, f, passive := &t.nodes[i], &t.frame, t.passive(i)
	*f = frame{f.subjects[:0], f.objects[:0], f.indirect[:0], f.adjuncts[:0], f.complements[:0], passive || v.object != 0}
	switch subject := t.subject(i); {
	case !passive:
		f.subjects = t.nouns(f.subjects, subject)
	case v.object == 0:
		f.objects = t.nouns(f.objects, subject)
	default: // "the boy was given a book"
		f.indirect = t.nouns(f.indirect, subject)
	}
	if !f.transitive {
		gap := t.missingObject(i)
		f.objects, f.transitive = t.nouns(f.objects, gap), gap.node != 0
	}
	for c := v.child; c != 0; c = t.nodes[c].sibling {
		switch p, object := t.prepositional(c); {
		case p != 0 && passive && (t.nodes[c].label == agent || !v.hasChild(agent) && t.is(p, "by") && !t.namesCircumstance(object)):
			f.subjects = t.nouns(f.subjects, t.referent(object, i))
		case p != 0:
			var buf [maxConjuncts]int32
			for _, o := range t.nouns(buf[:0], filler{node: object}) {
				if len(f.adjuncts) < maxConjuncts {
					f.adjuncts = append(f.adjuncts, [2]uint32{t.preposition(p, o), t.nodes[o].word})
				}
			}
		default:
			t.addArgument(f, c, passive)
		}
	}
	return f
}

func (t *Tally) addArgument(f *frame, c int32, passive bool) {
	switch n := &t.nodes[c]; n.label {
	case obj:
		f.objects = t.nouns(f.objects, t.referent(c, n.head))
	case iobj:
		f.indirect = t.nouns(f.indirect, t.referent(c, n.head))
	case agent: // in languages that mark it by case
		if passive {
			f.subjects = t.nouns(f.subjects, filler{node: c})
		}
	case ccomp, xcomp:
		if n.hasChild(predicate) && n.class == auxiliary {
			n = &t.nodes[n.satellite]
		}
		if n.word != 0 && len(f.complements) < maxConjuncts {
			f.complements = append(f.complements, n.word)
		}
	}
}

// passive reports whether verb i is in the passive voice.
func (t *Tally) passive(i int32) bool {
	for range maxDepth {
		switch v := &t.nodes[i]; {
		case v.hasChild(nsubjPass) || v.hasChild(auxPass) || v.hasChild(agent):
			return true
		case v.subject != 0 || v.object != 0 || v.hasChild(aux) || !t.tagged(i, "VBN"):
			return false
		case v.label != conj:
			return v.label == acl // "a cat chased by dogs"
		default: // "was caught and eaten"
			i = v.head
		}
	}
	return false
}

// subject returns the grammatical subject of predicate i, which may be shared
// with a conjunct, come from a controlling verb or be the noun that i modifies.
func (t *Tally) subject(i int32) filler {
	for range maxDepth {
		n := &t.nodes[i]
		switch head := &t.nodes[n.head]; {
		case n.subject != 0:
			return t.referent(n.subject, i)
		case n.label == acl && (t.tagged(i, "VBN") || t.tagged(i, "VBG")) && !t.introduced(n):
			return filler{n.head, true}
		case n.label == xcomp && head.object != 0 && !t.is(n.head, "promise"):
			return t.referent(head.object, n.head)
		case n.label == conj || n.label == xcomp || n.label == predicate:
			i = n.head
		default:
			return filler{}
		}
	}
	return filler{}
}

// introduced reports whether a word such as "of" starts the clause of n: in
// "the cost of building ships", costs do not build.
func (t *Tally) introduced(n *node) bool { return n.hasChild(mark) || n.hasChild(marker) }

// referent returns argument i of verb v or, if it is a relative pronoun, the
// noun that it stands for.
func (t *Tally) referent(i, v int32) filler {
	if t.nodes[i].class != otherClass || !t.isRelativePronoun(i) {
		return filler{node: i}
	}
	for range maxDepth {
		switch n := &t.nodes[v]; n.label {
		case relcl:
			return filler{n.head, true}
		case conj, xcomp, ccomp:
			v = n.head
		default:
			return filler{}
		}
	}
	return filler{}
}

func (t *Tally) isRelativePronoun(i int32) bool {
	if t.Foreign {
		return i != 0 && t.tokens[i-1].IsRelative()
	}
	return t.is(i, "that", "which", "who", "whom")
}

// missingObject returns the object of an active verb that has none of its own.
func (t *Tally) missingObject(i int32) filler {
	v := &t.nodes[i]
	if v.hasChild(ccomp) || v.hasChild(xcomp) {
		return filler{}
	}
	// In "buy and sell shares", either verb may hold the object.
	if next := &t.nodes[v.conjunct]; v.conjunct == i+2 && next.class == verb && next.object > v.conjunct {
		return filler{node: next.object}
	}
	if first := &t.nodes[v.head]; v.label == conj && first.class == verb && first.object > i {
		return filler{node: first.object}
	}
	if t.hasObjectGap(i) {
		return filler{v.head, true}
	}
	return filler{}
}

// HasObjectGap reports whether token i, from 0, is the verb of a relative clause that lacks its object.
func HasObjectGap(s format.Sentence, i int) bool {
	t := NewTally()
	t.read(s)
	return t.hasObjectGap(int32(i + 1))
}

// hasObjectGap tells "the book a man wrote" from "the town where a man lived",
// "the day a man died" and "the town a man lived in".
func (t *Tally) hasObjectGap(i int32) bool {
	v := &t.nodes[i]
	if v.label != relcl || v.object != 0 || v.hasChild(ccomp) || v.hasChild(xcomp) || t.passive(i) {
		return false
	}
	if v.head == 0 || v.subject <= v.head || i-v.head > maxDepth || t.namesCircumstance(v.head) || t.is(v.subject, "that") {
		return false
	}
	for between := v.head + 1; between < i; between++ {
		if t.is(between, "which", "who", "whom", "whose", "what", "where", "when", "why", "how", "whereby", "wherein") ||
			t.tokens[between-1].IsRelative() && !t.is(between, "that") {
			return false
		}
	}
	for c := v.child; c != 0; c = t.nodes[c].sibling {
		if n := &t.nodes[c]; n.class == adposition && n.label != particle && n.object == 0 {
			return false
		}
	}
	return true
}

// namesCircumstance reports whether noun i usually says when, where, how or why.
func (t *Tally) namesCircumstance(i int32) bool {
	return t.is(i, "time", "moment", "day", "night", "week", "month", "year", "century", "end", "place", "way", "means", "extent", "reason")
}

func (t *Tally) is(i int32, words ...string) bool {
	return slices.Contains(words, t.Words.Entries[t.nodes[i].bare].Word)
}

// tagged reports whether token i has a Penn Treebank tag.
func (t *Tally) tagged(i int32, tag string) bool {
	return i != 0 && t.tokens[i-1].XPOS == tag
}
