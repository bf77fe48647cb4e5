package typed

import (
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus"
)

// Researchers type phrases such as "table show result" and "cats that dogs chase
// sleep". A treebank has almost nothing like them, so a small weighted grammar
// reads them from the lexicon's counts, by the CKY algorithm. With content words
// alone it needs no English.

type category uint8

const (
	catNoun category = iota
	catNominal
	catNounPhrase
	catAdjective
	catParticiple
	catAdverb
	catVerb
	catVerbWithIndirect
	catVerbPhrase
	catSentence
	catGapped  // a sentence without its object
	catCopular // "is old", in a relative clause
	catRelative
	catComplement
	catPrepositional
	catAndNoun
	catAndVerb
	catAndAdjective
	catAndSentence
	catDeterminer
	catPronoun // a relative one
	catThat
	catPreposition
	catConjunction
	catBe
	categories
)

type side uint8

const (
	left side = iota
	right
)

// A rule joins two neighbours, one of which becomes the other's dependent.
type rule struct {
	result, left, right category
	head                side
	rel                 string
	odds                float64 // beyond that of the arc
}

// Of two readings with the same odds, the one with the longer right part wins,
// so that modifiers attach to the nearest head.
var rules = [...]rule{
	{catNominal, catAdjective, catNominal, right, "amod", 1},
	{catNominal, catParticiple, catNominal, right, "amod", unusualOdds},
	{catNominal, catNoun, catNominal, right, "compound", 1},
	{catAdjective, catAdverb, catAdjective, right, "advmod", 1},
	{catAdjective, catAdjective, catAndAdjective, left, "conj", 1},
	{catNounPhrase, catDeterminer, catNominal, right, "det", 1},
	{catNounPhrase, catNounPhrase, catRelative, left, "acl:relcl", stackedOdds},
	{catNounPhrase, catNounPhrase, catGapped, left, "acl:relcl", awkwardOdds},
	{catNounPhrase, catNounPhrase, catPrepositional, left, "nmod", stackedOdds},
	{catNounPhrase, catNounPhrase, catAndNoun, left, "conj", 1},
	{catVerbPhrase, catVerb, catNounPhrase, left, "obj", 1},
	{catVerbPhrase, catVerbWithIndirect, catNounPhrase, left, "obj", 1},
	{catVerbWithIndirect, catVerb, catNounPhrase, left, "iobj", 1},
	{catVerbPhrase, catVerb, catAdjective, left, "xcomp", awkwardOdds},
	{catVerbPhrase, catVerb, catComplement, left, "ccomp", objectOdds},
	{catVerbPhrase, catVerbPhrase, catAdverb, left, "advmod", 1},
	{catVerbPhrase, catVerbPhrase, catPrepositional, left, "obl", 1},
	{catVerbPhrase, catVerbPhrase, catAndVerb, left, "conj", unusualOdds},
	{catVerb, catAdverb, catVerb, right, "advmod", unusualOdds},
	{catSentence, catNounPhrase, catVerbPhrase, right, "nsubj", 1},
	{catSentence, catSentence, catAndSentence, left, "conj", 1},
	{catGapped, catNounPhrase, catVerb, right, "nsubj", 1},
	{catRelative, catPronoun, catVerbPhrase, right, "nsubj", 1},
	{catRelative, catPronoun, catGapped, right, "obj", 1},
	{catRelative, catPronoun, catCopular, right, "nsubj", 1},
	{catCopular, catBe, catAdjective, right, "cop", 1},
	{catCopular, catBe, catNounPhrase, right, "cop", 1},
	{catCopular, catBe, catPrepositional, right, "cop", 1},
	{catComplement, catThat, catSentence, right, "mark", 1},
	{catPrepositional, catPreposition, catNounPhrase, right, "case", 1},
	{catAndNoun, catConjunction, catNounPhrase, right, "cc", 1},
	{catAndVerb, catConjunction, catVerbPhrase, right, "cc", 1},
	{catAndSentence, catConjunction, catSentence, right, "cc", 1},
	{catAndAdjective, catConjunction, catAdjective, right, "cc", 1},
}

// stackedOdds is just under 1, so that "chase cats in gardens" is where they chase.
const stackedOdds = 0.99

// An item is the likeliest way in which some words make a category.
type item struct {
	odds      float64
	head      uint8
	split     uint8 // where the right part begins
	rule      int8  // or -1 for a single word
	hasObject bool
	is        category // that of the word or the rule's result, which may count as another
}

type cell [categories]item

// A fragment is the chart of one phrase.
type fragment struct {
	*judge
	cells []cell
}

func (f *fragment) cell(start, end int) *cell { return &f.cells[end*(end-1)/2+start] }

// readFragment returns the likeliest tree, or nil if the grammar has none. parsed, which may be nil if no
// word is closed, supplies the tags of those. The tree must be more than trust times as likely as it.
func (r *reading) readFragment(j *judge, parsed corpus.Sentence, trust float64) corpus.Sentence {
	n := len(j.entries)
	r.cells = slices.Grow(r.cells[:0], n*(n+1)/2)
	f := fragment{judge: j, cells: r.cells[:n*(n+1)/2]}
	for i := range n {
		if !f.cell(i, i+1).fill(i, &j.entries[i], parsed) {
			return nil
		}
	}
	j.countBonds(r)
	toBeat := trust * j.tree(parsed)
	if toBeat > f.ceiling() {
		return nil
	}
	for end := 2; end <= n; end++ {
		for start := end - 2; start >= 0; start-- {
			f.combine(start, end)
		}
	}
	var best item
	for _, c := range [...]category{catNounPhrase, catSentence, catVerbPhrase} {
		whole := f.cell(0, n)[c]
		if c != catNounPhrase && whole.odds > 0 {
			whole.odds *= j.mainVerb(int(whole.head), c == catSentence, whole.hasObject)
		}
		if whole.odds > best.odds {
			best = whole
		}
	}
	if best.odds == 0 {
		return nil
	}
	s := make(corpus.Sentence, n)
	copy(s, parsed)
	f.write(s, best, 0, n)
	s[best.head].Head, s[best.head].Rel = 0, "root"
	if parsed != nil && j.tree(s) <= toBeat {
		return nil
	}
	return s
}

// ceiling bounds the odds of any tree from the words' cells alone. Only an object or a
// complement has odds above 1, and a verb takes at most one of them.
func (f *fragment) ceiling() float64 {
	n, odds, gapped := len(f.entries), 1.0, false
	if f.couldBeLemmas() {
		odds = lemmaTripleOdds
	}
	for i := range n {
		gapped = gapped || f.cell(i, i+1)[catPronoun].odds > 0
		if gapped || i+1 < n && f.cell(i+1, i+2).mayStartArgument() {
			odds *= max(1, objectOdds*f.entries[i].weight[verb])
		}
	}
	return odds
}

func (c *cell) mayStartArgument() bool {
	return c[catNounPhrase].odds > 0 || c[catDeterminer].odds > 0 || c[catThat].odds > 0 || c[catAdjective].odds > 0 || c[catAdverb].odds > 0 || c[catParticiple].odds > 0
}

// fill enters the categories of word i, and reports whether it has any.
func (c *cell) fill(i int, e *entry, parsed corpus.Sentence) bool {
	*c = cell{}
	add := func(is category, odds float64) { c.offer(item{odds: odds, head: uint8(i), rule: -1, is: is}) }
	switch {
	case !e.closed:
		add(catNoun, e.weight[noun])
		add(catVerb, e.weight[verb])
		add(catAdjective, e.weight[adjective])
		add(catAdverb, e.weight[adverb])
		if e.inflected(verb) && !strings.HasSuffix(e.form, "s") {
			if e.weight[adjective] >= awkwardOdds*awkwardOdds { // "married" has a tensor of its own
				add(catAdjective, unusualOdds*e.weight[verb])
			} else {
				add(catParticiple, e.weight[verb])
			}
		}
	case isRelativePronoun(e.form):
		if add(catPronoun, 1); e.form == "that" {
			add(catThat, 1)
		}
	case isConjunction(e.form):
		add(catConjunction, 1)
	case parsed[i].Lemma == "be":
		add(catBe, 1)
		return i > 0 && isRelativePronoun(parsed[i-1].Form)
	case parsed[i].UPOS == "DET" || parsed[i].UPOS == "NUM" || parsed[i].XPOS == "PRP$":
		add(catDeterminer, 1)
	case parsed[i].XPOS == "PRP":
		add(catNounPhrase, 1)
	case parsed[i].UPOS == "ADP" || parsed[i].UPOS == "VERB" && e.weight[verb] > 0:
		if parsed[i].UPOS == "ADP" {
			add(catPreposition, 1)
		}
		add(catVerb, e.weight[verb]) // "like", "have"
	default:
		return false
	}
	return true
}

// offer keeps an item if it is the likeliest of its category, or of one that includes it.
func (c *cell) offer(it item) {
	for as := it.is; it.odds > c[as].odds; {
		c[as] = it
		switch as {
		case catNoun:
			as = catNominal
		case catNominal:
			as = catNounPhrase
		case catVerb:
			as = catVerbPhrase
		}
	}
}

func (f *fragment) combine(start, end int) {
	whole := f.cell(start, end)
	*whole = cell{}
	for split := start + 1; split < end; split++ {
		lefts, rights := f.cell(start, split), f.cell(split, end)
		for i := range rules {
			r := &rules[i]
			head, dependent := &lefts[r.left], &rights[r.right]
			if head.odds == 0 || dependent.odds == 0 {
				continue
			}
			if r.head == right {
				head, dependent = dependent, head
			}
			const tolerance = 1 - 1e-9 // rounding must not break a tie
			odds := head.odds * dependent.odds * r.odds * f.arc(r.rel, int(head.head), int(dependent.head))
			if odds*tolerance > whole[r.result].odds {
				whole.offer(item{odds, head.head, uint8(split), int8(i), head.hasObject || r.rel == "obj", r.result})
			}
		}
	}
}

// write enters the tags and arcs of an item into s.
func (f *fragment) write(s corpus.Sentence, it item, start, end int) {
	if it.rule < 0 {
		if c, open := it.is.class(); open {
			s[start] = corpus.Token{Form: f.entries[start].form, Lemma: f.entries[start].lemma[c], UPOS: c.upos()}
		}
		return
	}
	r, split := &rules[it.rule], int(it.split)
	head, dependent := f.cell(start, split)[r.left], f.cell(split, end)[r.right]
	f.write(s, head, start, split)
	f.write(s, dependent, split, end)
	if r.head == right {
		head, dependent = dependent, head
	}
	s[dependent.head].Head, s[dependent.head].Rel = int(head.head)+1, r.rel
}

func (c category) class() (openClass, bool) {
	switch c {
	case catVerb, catParticiple:
		return verb, true
	case catAdjective:
		return adjective, true
	case catAdverb:
		return adverb, true
	}
	return noun, c == catNoun
}
