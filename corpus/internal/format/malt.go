package format

import (
	"cmp"
	"strings"
)

// convertMalt rewrites a tree of PukWaC or WaCkypedia, or any with Penn's or
// TreeTagger's tags and the labels of CoNLL 2007 and 2008, with universal tags and spaCy's labels.
func convertMalt(s Sentence) {
	for i := range s {
		s[i].UPOS, s[i].XPOS = UniversalTag(&s[i])
	}
	promoteMainVerbs(s)
	type dependents struct{ subject, genitive, passive bool }
	has := make([]dependents, len(s)+1)
	for _, t := range s {
		h := &has[t.Head]
		h.subject = h.subject || t.Rel == "SBJ"
		h.genitive = h.genitive || t.XPOS == "POS"
		h.passive = h.passive || t.Rel == "auxpass"
	}
	for i := range s {
		switch t := &s[i]; {
		case t.Rel == "SBJ" && has[t.Head].passive:
			t.Rel = "nsubjpass"
		case t.Rel == "NMOD" && has[i+1].genitive:
			t.Rel = "poss"
		default:
			t.Rel = spacyLabel(t, has[i+1].subject)
		}
	}
}

// UniversalTag returns the universal and the Penn Treebank tag of a token with
// Penn's or TreeTagger's, which has VH for "have" and VV for verbs other than "be".
func UniversalTag(t *Token) (upos, penn string) {
	tag := cmp.Or(t.XPOS, t.UPOS)
	switch tag[:min(2, len(tag))] {
	case "NN":
		return "NOUN", tag
	case "NP":
		return "PROPN", tag
	case "VB", "VV", "VH":
		return pick(t.Lemma == "be" || t.Rel == "cop" || strings.HasPrefix(t.Rel, "aux"), "AUX", "VERB"), "VB" + tag[2:]
	case "MD":
		return "AUX", tag
	case "JJ":
		return "ADJ", tag
	case "RB":
		return "ADV", tag
	case "IN", "TO", "RP":
		return "ADP", tag
	}
	return "X", tag
}

// promoteMainVerbs makes the last verb of a chain such as "has been eaten" the
// head of the others and of their dependents.
func promoteMainVerbs(s Sentence) {
	main := make([]int, len(s)+1) // of each auxiliary
	for i := len(s); i > 0; i-- {
		t := &s[i-1]
		if t.Rel != "VC" && t.Rel != "IM" || t.Head == 0 || t.Head >= i || main[t.Head] != 0 {
			continue
		}
		main[t.Head] = max(i, main[i])
	}
	for i := len(s); i > 0; i-- {
		if main[i] == 0 {
			continue
		}
		helper, v := &s[i-1], &s[main[i]-1]
		passive := v.XPOS == "VBN" && v.Head == i && (helper.Lemma == "be" || helper.Lemma == "get")
		v.Head, v.Rel = helper.Head, helper.Rel
		helper.UPOS, helper.Head, helper.Rel = "AUX", main[i], "aux"
		if passive {
			helper.Rel = "auxpass"
		}
	}
	for i := range s {
		if t := &s[i]; main[t.Head] != 0 {
			t.Head = main[t.Head]
		}
	}
}

func spacyLabel(t *Token, hasSubject bool) string {
	class := t.UPOS
	isClause := class == "VERB" || class == "AUX"
	switch t.Rel {
	case "SBJ":
		return "nsubj"
	case "IOBJ":
		return "dative"
	case "LGS":
		return pick(class == "ADP", "agent", "pobj")
	case "PMOD":
		return pick(class == "ADP", "prep", "pobj")
	case "PRT":
		return "prt"
	case "COORD":
		return "conj"
	case "OBJ", "OPRD":
		return pick(isClause, pick(hasSubject, "ccomp", "xcomp"), pick(t.Rel == "OBJ", "dobj", "oprd"))
	case "PRD":
		return pick(class == "ADJ", "acomp", "attr")
	case "NMOD":
		switch {
		case class == "NOUN", class == "PROPN":
			return "compound"
		case class == "ADJ":
			return "amod"
		case isClause:
			return pick(hasSubject, "relcl", "acl")
		}
	}
	switch class {
	case "ADP":
		return "prep"
	case "ADV":
		return "advmod"
	}
	return strings.ToLower(t.Rel)
}

func pick(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}
