package extract

import "strings"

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

func classOf(upos string) class {
	switch upos {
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
	}
	return otherClass
}

// A label is a dependency relation of Universal Dependencies or of spaCy's
// English models. Those that mean the same share a label.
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
)

func labelOf(rel string) label {
	switch rel {
	case "nsubj":
		return nsubj
	case "nsubj:pass", "nsubjpass":
		return nsubjPass
	case "obj", "dobj":
		return obj
	case "iobj", "dative":
		return iobj
	case "obl:agent", "nmod:agent", "agent":
		return agent
	case "aux:pass", "auxpass":
		return auxPass
	case "acl:relcl", "relcl":
		return relcl
	case "acomp", "attr":
		return predicate
	case "compound:prt", "prt":
		return particle
	case "nmod:poss", "poss":
		return poss
	case "aux":
		return aux
	case "acl":
		return acl
	case "conj":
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
	case "det", "punct", "cc": // too common to search for a subtype
		return otherLabel
	}
	if main, _, ok := strings.Cut(rel, ":"); ok && main != "nsubj" && main != "obj" && main != "iobj" {
		return labelOf(main)
	}
	return otherLabel
}
