package scheme

import "cmp"

// english has the labels of spaCy's English models, of Stanford's dependencies and of UD's
// first version that have a counterpart wherever they stand.
var english = map[string]string{
	"ROOT": "root", "dobj": "obj", "nsubjpass": "nsubj:pass", "csubjpass": "csubj:pass", "auxpass": "aux:pass",
	"agent": "obl:agent", "acomp": "xcomp", "attr": "xcomp", "oprd": "xcomp", "pcomp": "advcl", "pobj": "obl",
	"relcl": "acl:relcl", "rcmod": "acl:relcl", "vmod": "acl", "partmod": "acl", "infmod": "acl", "complm": "mark",
	"poss": "nmod:poss", "possessive": "case", "prt": "compound:prt", "nn": "compound", "num": "nummod", "number": "compound",
	"neg": "advmod", "quantmod": "advmod", "predet": "det:predet", "preconj": "cc:preconj",
	"intj": "discourse", "meta": "dep", "name": "flat", "mwe": "fixed", "p": "punct",
}

func (t *tree) readEnglish() {
	for i := 1; i <= len(t.tokens); i++ {
		token, object := t.at(i), t.objectOf(i)
		isClause := t.isVerb(object) && t.given[object-1].Rel == "pcomp"
		t.handOver(i, object, pick(isClause, "mark", "case"))
		switch rel := token.Rel; {
		case rel == "prep", rel == "dative" && object != 0, rel == "npadvmod", rel == "tmod":
			token.Rel = t.adjunct(token.Head, isClause)
		case rel == "dative":
			token.Rel = "iobj"
		case rel == "aux" && token.XPOS == "TO":
			token.Rel = "mark"
		case token.XPOS == "DT" && (rel == "neg" || rel == "nmod"):
			token.Rel = "det"
		default:
			token.Rel = cmp.Or(english[rel], rel)
		}
	}
	for i := 1; i <= len(t.tokens); i++ {
		if t.at(i).Lemma == "be" || t.is(i, "AUX") {
			t.readCopula(i)
		}
	}
}

// objectOf returns what word i takes if it is a preposition: a noun, a clause, or its own
// second part, as in "out of".
func (t *tree) objectOf(i int) int {
	if object := t.child(i, "pobj", "pcomp"); object != 0 || t.given[i-1].Rel != "prep" {
		return object
	}
	return t.child(i, "prep")
}

func (t *tree) readCopula(be int) {
	predicate := t.child(be, "attr", "acomp")
	if t.child(be, "expl") != 0 { // "there are ships"
		if predicate != 0 {
			t.at(predicate).Rel = "nsubj"
		}
		return
	}
	if predicate == 0 && t.at(be).Lemma == "be" && t.child(be, "ccomp", "xcomp") == 0 {
		for _, c := range t.children[be] { // "ships are in port"
			if predicate == 0 && c > be && t.given[c-1].Rel == "prep" && t.heir[c] != 0 {
				predicate = c
			}
		}
	}
	t.handOver(be, predicate, "cop")
}
