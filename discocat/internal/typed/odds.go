package typed

import (
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus"
)

// The odds of each shape in a short phrase, against 1 for a noun with adjectives.
// Only the ratio for two trees over the same words matters.
const (
	lemmaTripleOdds = 4     // "table show result", on top of its arcs
	objectOdds      = 10    // a verb that has an object
	compoundOdds    = 0.4   // a noun that modifies a noun
	unusualOdds     = 0.3   // "barking dogs", "dog bark"
	awkwardOdds     = 0.1   // "dogs bowl" as a compound, "the dog bark"
	malformedOdds   = 0.001 // a noun that has an object
)

// A judge weighs readings by the words' classes in the lexicon and the shape of the tree.
type judge struct {
	entries     []entry
	telegraphic bool   // no article, so agreement may be missing too
	bonds       []bond // of each word with the next, if they were counted
}

func newJudge(entries []entry) judge {
	return judge{entries: entries, telegraphic: !slices.ContainsFunc(entries, func(e entry) bool { return isArticle(e.form) })}
}

// A bond is the odds of each way in which a word may join the next: ((1 + n) / (1 + m))², where
// the corpus has the pair n times in that way and m times in its commonest, which may be as an adjective.
type bond struct{ compound, subject, object float64 }

// countBonds tells "stock market crash" from "firm market product". A longer phrase has context enough.
func (j *judge) countBonds(lex Lexicon) {
	if j.bonds != nil || len(j.entries) > maxBareWords {
		return
	}
	j.bonds = slices.Repeat([]bond{{1, 1, 1}}, len(j.entries))
	for i := range len(j.entries) - 1 {
		a, b := &j.entries[i], &j.entries[i+1]
		if a.closed || b.closed {
			continue
		}
		compound := lex.PairCount(corpus.Compound, a.lemma[noun], b.lemma[noun])
		adjective := lex.PairCount(corpus.Adjective, a.lemma[adjective], b.lemma[noun])
		subject := clauseWeight * (lex.PairCount(corpus.Intransitive, b.lemma[verb], a.lemma[noun]) + lex.PairCount(corpus.Transitive, b.lemma[verb], a.lemma[noun]))
		object := clauseWeight * lex.PairCount(corpus.VerbPhrase, a.lemma[verb], b.lemma[noun])
		odds := func(count int) float64 {
			share := float64(1+count) / float64(1+max(compound, adjective, subject, object))
			return share * share
		}
		j.bonds[i] = bond{odds(compound), odds(subject), odds(object)}
	}
}

// clauseWeight scales a verb's counts: a typed triple stands for clauses whose nouns a text often gives as pronouns.
const clauseWeight = 3

// arc returns the odds that one word depends on another in a relation.
func (j *judge) arc(rel string, head, dependent int) float64 {
	odds := j.shape(rel, head, dependent)
	switch {
	case j.bonds == nil:
	case rel == "compound" && dependent < head:
		odds *= j.bonds[dependent].compound
	case rel == "nsubj" && dependent < head:
		odds *= j.bonds[head-1].subject
	case (rel == "obj" || rel == "iobj") && dependent > head:
		odds *= j.bonds[head].object
	}
	return odds
}

// shape is the part of an arc's odds that depends on the words' endings and places.
func (j *judge) shape(rel string, head, dependent int) float64 {
	h, d := &j.entries[head], &j.entries[dependent]
	switch rel {
	case "compound":
		if d.inflected(noun) {
			return compoundOdds * awkwardOdds
		}
		return compoundOdds
	case "obj":
		if isRelativePronoun(d.form) && !h.transitive {
			return awkwardOdds * awkwardOdds
		}
		if head == 1 && h.known && j.couldBeLemmas() {
			subject := j.entries[0].weight[noun] // less so for "white house staff"
			return objectOdds * max(1, lemmaTripleOdds*subject*subject)
		}
		return objectOdds
	case "det":
		if head == dependent+2 && h.inflected(noun) && isSingular(d.form) && j.entries[head-1].mayBeNoun() { // "every dog barks"
			return awkwardOdds
		}
	case "iobj", "flat", "appos", "parataxis", "list", "obl:unmarked", "nmod:unmarked":
		return unusualOdds * awkwardOdds
	case "nsubj":
		return j.agreement(d, h)
	}
	return 1
}

func (j *judge) agreement(subject, v *entry) float64 {
	switch third := v.inflected(verb) && strings.HasSuffix(v.form, "s"); {
	case v.inflected(verb) && strings.HasSuffix(v.form, "ing"):
		return malformedOdds
	case subject.closed || v.inflected(verb) && !third || third != subject.inflected(noun):
		return 1
	case j.telegraphic:
		return unusualOdds
	}
	return awkwardOdds
}

// mainVerb returns the odds of a verb at the root.
func (j *judge) mainVerb(at int, hasSubject, hasObject bool) float64 {
	odds := 1.0
	if !hasSubject && hasObject {
		odds /= objectOdds
	}
	if !hasSubject && j.entries[at].inflected(verb) {
		odds *= awkwardOdds
	}
	return odds
}

// couldBeLemmas reports whether the phrase is three words, the outer ones without endings.
func (j *judge) couldBeLemmas() bool {
	return len(j.entries) == 3 && !j.entries[0].inflected(noun) && !j.entries[2].inflected(noun)
}

// tree returns the odds of any tree, even one that no rule allows.
func (j *judge) tree(s corpus.Sentence) float64 {
	odds := 1.0
	for i, t := range s {
		if c, open := classOf(t.UPOS); open && (!j.entries[i].closed || c == verb) {
			odds *= j.entries[i].weight[c]
		}
		if t.Head > 0 {
			odds *= j.arc(t.Rel, t.Head-1, i) * flaw(s, i)
		} else if t.UPOS == "VERB" {
			odds *= j.mainVerb(i, hasDependent(s, i, "nsubj"), hasDependent(s, i, "obj"))
		}
	}
	return odds
}

// flaw returns the odds against the ways in which a parser attaches token i wrongly.
func flaw(s corpus.Sentence, i int) float64 {
	t, head := &s[i], &s[s[i].Head-1]
	underVerb := head.UPOS == "VERB"
	switch base := baseOf(t.Rel); {
	case (base == "obj" || base == "iobj" || base == "nsubj" && !hasDependent(s, t.Head-1, "cop")) && !underVerb,
		base == "amod" && isNoun(t.UPOS),
		base == "case" && t.UPOS == "ADP" && underVerb,
		(base == "obj" || base == "nsubj") && hasDependent(s[:i], t.Head-1, base),
		(base == "obj" || base == "nsubj") && isRelativePronoun(t.Form) && i > 0 && isNoun(s[i-1].UPOS) && baseOf(head.Rel) != "acl",
		base == "det" && underVerb:
		return malformedOdds
	case base == "mark" && t.Form == "that" && baseOf(head.Rel) == "acl",
		t.Rel == "acl" && t.XPOS == "VBN" && hasDependent(s, i, "obj"),
		(base == "acl" || base == "xcomp" || base == "advcl") && t.UPOS == "VERB" && !hasDependent(s, i, ""):
		return awkwardOdds
	case base == "amod" && t.UPOS == "VERB", base == "ccomp" && !hasDependent(s, i, "mark"):
		return unusualOdds
	case base == "ccomp":
		return objectOdds
	}
	return 1
}

// hasDependent reports whether a token has a dependent in a relation, or with "" in any.
func hasDependent(s corpus.Sentence, head int, base string) bool {
	return slices.ContainsFunc(s, func(t corpus.Token) bool { return t.Head == head+1 && (base == "" || baseOf(t.Rel) == base) })
}
