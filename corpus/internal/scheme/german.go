package scheme

import (
	"cmp"
	"strings"
)

// german has the labels of spaCy's German models, which are those of the TIGER treebank, each
// with its usual counterpart.
var german = map[string]string{
	"sb": "nsubj", "sbp": "obl:agent", "oa": "obj", "oa2": "obj", "og": "obj", "da": "iobj", "op": "obl", "cvc": "obl", "ams": "obl",
	"oc": "xcomp", "pd": "xcomp", "rc": "acl:relcl", "re": "appos", "app": "appos", "par": "parataxis", "rs": "parataxis",
	"nk": "appos", "ag": "nmod", "pg": "nmod", "mnr": "nmod", "mo": "advmod", "ng": "advmod", "svp": "compound:prt",
	"cd": "cc", "ju": "cc", "cj": "conj", "cp": "mark", "pm": "mark", "cm": "case", "ac": "case", "ep": "expl", "ph": "expl",
	"pnc": "flat", "nmc": "flat", "adc": "flat", "avc": "flat", "uc": "flat", "dm": "discourse", "vo": "vocative",
}

func (t *tree) readGerman() {
	for i := 1; i <= len(t.tokens); i++ {
		t.at(i).Rel = t.germanLabel(i)
	}
	for i := 1; i <= len(t.tokens); i++ {
		token, main := t.at(i), t.child(i, "oc")
		switch conjunct := t.child(i, "cj"); {
		case t.is(i, "ADP"):
			t.handOver(i, t.kernelOf(i), "case")
		case t.given[i-1].Rel == "cd" && conjunct != 0:
			token.Rel = "conj"
			t.handOver(i, conjunct, "cc")
		case !t.is(i, "AUX") && !strings.HasPrefix(token.XPOS, "VM"):
		case t.isVerb(main):
			t.handOver(i, main, pick(token.Lemma == "werden" && t.at(main).XPOS == "VVPP", "aux:pass", "aux"))
		default:
			t.handOver(i, t.child(i, "pd"), "cop")
		}
	}
	for i := 1; i <= len(t.tokens); i++ { // the subject hangs from the finite verb
		if subject := t.child(i, "sb"); subject != 0 && (t.demoted[i] == "aux:pass" || t.demoted[t.heir[i]] == "aux:pass") {
			t.at(subject).Rel += ":pass"
		}
	}
}

// kernelOf returns the noun of a preposition, which comes after any other part of its phrase.
func (t *tree) kernelOf(preposition int) (noun int) {
	for _, c := range t.children[preposition] {
		if t.given[c-1].Rel == "nk" && !t.is(noun, "NOUN", "PROPN") {
			noun = c
		}
	}
	return noun
}

func (t *tree) germanLabel(i int) string {
	switch token := t.at(i); {
	case token.Rel == "nk" && t.is(i, "DET", "PRON"):
		return "det"
	case token.Rel == "nk" && t.is(i, "ADJ", "VERB"):
		return "amod"
	case token.Rel == "nk" && t.is(i, "NUM"):
		return "nummod"
	case token.Rel == "sb" && t.isVerb(i):
		return "csubj"
	case token.Rel == "oc" && t.is(token.Head, "NOUN"):
		return "acl"
	case token.Rel == "oc" && t.child(i, "sb") != 0:
		return "ccomp"
	case token.Rel == "cc", token.Rel == "mo" && !t.is(i, "ADV", "ADJ", "PART"): // here cc is what follows a comparative
		return t.adjunct(token.Head, t.isVerb(i))
	default:
		return cmp.Or(german[token.Rel], english[token.Rel], token.Rel)
	}
}
