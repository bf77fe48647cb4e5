package extract

import (
	"strings"

	"github.com/discocat-go/discocat/corpus/internal/format"
)

// A class is a part of speech. The first four index [Entry.Uses].
type class uint8

const (
	noun class = iota
	verb
	adjective
	adverb
	adposition
	auxiliary
	otherClass
)

// classOf reads a universal tag or, where a token has none, one of the Penn Treebank.
func classOf(t *format.Token) class {
	switch t.UPOS {
	case "NOUN", "PROPN":
		return noun
	case "VERB":
		return verb
	case "ADJ":
		return adjective
	case "ADV":
		return adverb
	case "ADP":
		return adposition
	case "AUX":
		return auxiliary
	case "PUNCT", "DET", "PRON", "CCONJ", "SCONJ", "PART", "NUM", "SYM", "INTJ", "X":
		return otherClass
	}
	upos, _ := format.UniversalTag(t)
	return classOf(&format.Token{UPOS: upos})
}

// A label is a dependency relation of Universal Dependencies or of spaCy's
// English or German models. Those that mean the same share a label.
type label uint8

const (
	otherLabel label = iota
	nsubj
	nsubjPass
	obj
	iobj
	agent // UD: the noun after "by"; spaCy: "by" itself
	aux
	auxPass
	relcl
	acl
	conj
	xcomp
	ccomp
	predicate // spaCy: what follows a copula
	mark
	particle
	amod
	compound
	advmod
	poss
	marker  // UD: the preposition of a noun
	oblique // UD: a noun that may have a preposition
	prep    // spaCy: a preposition
	pobj    // spaCy: its noun

	// What these of German mean depends on the words that they join.
	kernel   // any part of a noun phrase
	modifier // an adverb or a preposition
	verbal   // a verb below an auxiliary, or a clause
)

func labelOf(rel string) label {
	switch rel {
	case "nsubj", "sb":
		return nsubj
	case "nsubj:pass", "nsubjpass":
		return nsubjPass
	case "obj", "dobj", "oa":
		return obj
	case "iobj", "dative", "da":
		return iobj
	case "obl:agent", "nmod:agent", "agent", "sbp":
		return agent
	case "aux:pass", "auxpass":
		return auxPass
	case "acl:relcl", "relcl", "rcmod", "rc":
		return relcl
	case "acomp", "attr", "pd":
		return predicate
	case "compound:prt", "prt", "svp":
		return particle
	case "nmod:poss", "poss", "ag":
		return poss
	case "aux":
		return aux
	case "acl":
		return acl
	case "conj", "cj":
		return conj
	case "xcomp":
		return xcomp
	case "ccomp":
		return ccomp
	case "mark":
		return mark
	case "amod":
		return amod
	case "compound", "nn":
		return compound
	case "advmod", "neg":
		return advmod
	case "case":
		return marker
	case "obl", "nmod":
		return oblique
	case "prep":
		return prep
	case "pobj":
		return pobj
	case "nk":
		return kernel
	case "mo", "mnr", "op":
		return modifier
	case "oc":
		return verbal
	case "det", "punct", "cc": // too common to search for a subtype
		return otherLabel
	}
	if main, _, ok := strings.Cut(rel, ":"); ok && main != "nsubj" { // such as nsubj:outer, which is not the verb's own
		return labelOf(main)
	}
	return otherLabel
}

// readGerman gives the tree of spaCy's German models, which follow the TIGER
// treebank, the labels of its English ones. There a subject belongs to the finite
// verb, and here to the main one.
func (t *Tally) readGerman() {
	main := map[int32]int32{} // the verb below each auxiliary
	for i := range t.nodes {
		switch n, head := &t.nodes[i], &t.nodes[t.nodes[i].head]; {
		case n.label == kernel && head.class == adposition:
			n.label = pobj
		case n.label == kernel && n.class == adjective:
			n.label = amod
		case n.label == modifier && n.class == adposition:
			n.label = prep
		case n.label == modifier && n.class == adverb:
			n.label = advmod
		case n.label == verbal && head.class == auxiliary:
			main[n.head] = int32(i)
		case n.label == verbal:
			n.label = ccomp
		}
	}
	for i := range t.nodes {
		n := &t.nodes[i]
		for depth := 0; n.label == nsubj && main[n.head] != 0 && depth < maxDepth; depth++ {
			if t.is(n.head, "werden") && t.tagged(main[n.head], "VVPP") {
				n.label = nsubjPass
			}
			n.head = main[n.head]
		}
	}
}
