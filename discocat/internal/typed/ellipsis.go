package typed

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
)

// A verb phrase that was left out is written out before the text is read. So "men drink beer and
// women do too" has the very tree of "men drink beer and women drink beer", and afterwards "do" and
// "too" go back in as identities.

// A writing is a text whose gaps are being filled.
type writing struct {
	*reading
	out    []typed // the written-out form so far
	places int32   // given so far, to typed words and copies alike
	clause int     // where in out the last filled clause begins; no antecedent is sought before it

	fillings  []filling
	fallbacks []string
}

// A filling is a copied verb phrase.
type filling struct {
	first, last int32   // the places of the copies
	spare       []typed // the words that the written-out form lacks
}

// maxAntecedent is how many words before a gap are searched for its verb phrase.
const maxAntecedent = 60

// writeOut fills the gaps of the text. It returns nil if there are none.
func (r *reading) writeOut() *writing {
	var w *writing
	words, done := r.words, 0
	for i := 0; i < len(words); i++ {
		if words[i].auxiliary == "" {
			continue
		}
		g, found := r.findGap(words, done, i)
		if !found {
			continue
		} else if w == nil {
			w = &writing{reading: r}
		}
		w.out = append(w.out, w.number(words[done:g.start])...)
		if done = g.start; w.fill(&g, words) {
			done = g.end
		} else if g.explicit {
			w.fallbacks = append(w.fallbacks, fmt.Sprintf("%q is read as a verb: no earlier verb phrase fits it", words[i].text))
		}
		if i = g.end - 1; len(w.out) > grammar.MaxWords {
			break
		}
	}
	if w != nil {
		r.words = slices.Concat(w.out, w.number(words[done:]))
	}
	return w
}

// number returns copies of words in the next places.
func (w *writing) number(words []typed) []typed {
	words = slices.Clone(words)
	for i := range words {
		w.places++
		words[i].place = w.places
	}
	return words
}

// fill writes out a gap's clause, if the words before it have a verb phrase that fits.
func (w *writing) fill(g *gap, words []typed) bool {
	auxiliary := words[g.last]
	a, found := w.antecedent(g.explicit && auxiliary.auxiliary == "do")
	if !found || !g.explicit && !g.negative && !g.contrast && !a.negative {
		return false
	}
	dropsDo, tense := auxiliary.auxiliary == "do" && !g.negative, ""
	if dropsDo {
		tense = auxiliary.form
	}
	copies := w.verbPhrase(&a, auxiliary.auxiliary, tense)
	if len(copies) == 0 {
		return false
	}

	// The copies stand after the auxiliary and its subject, and before "too".
	own := w.number(words[g.start:g.after])
	for i := range copies {
		copies[i].original = cmp.Or(copies[i].original, copies[i].place)
	}
	copies = w.number(copies)
	f := filling{copies[0].place, copies[len(copies)-1].place, w.number(words[g.after:g.end])}
	f.spare = slices.DeleteFunc(f.spare, func(t typed) bool { return t.punctuation })

	subject, verbs := own[:g.first-g.start], own[g.first-g.start:]
	if g.inverted {
		subject, verbs = own[g.last+1-g.start:], slices.Clone(own[1:g.last+1-g.start])
		if opener := own[0]; opener.form == "so" {
			f.spare = append(f.spare, opener)
		} else { // "neither do women" is "women do not"
			opener.word = w.word("not")
			verbs = slices.Insert(verbs, 1, opener)
		}
		if last := w.out[len(w.out)-1]; !last.punctuation && !joinsClauses(last.form) {
			w.out = append(w.out, w.token(","))
		}
	}
	if dropsDo {
		f.spare, verbs = append(f.spare, verbs[0]), verbs[1:]
	}
	w.clause = len(w.out)
	w.out, w.fillings = append(w.out, slices.Concat(subject, verbs, copies)...), append(w.fillings, f)
	return true
}

// An antecedent is the clause before a gap.
type antecedent struct {
	words     []typed
	tree      corpus.Sentence
	predicate int
	negative  bool
}

// antecedent reads the words before the gap, and finds the last of their clauses that stand side by side.
// If they are certain to be a subject and a verb but are not read so, the likeliest word is tagged as a verb.
func (w *writing) antecedent(certain bool) (a antecedent, found bool) {
	words := w.out[max(w.clause, len(w.out)-maxAntecedent):]
	for len(words) > 0 && (words[len(words)-1].punctuation || joinsClauses(words[len(words)-1].form)) {
		words = words[:len(words)-1]
	}
	for i, word := range slices.Backward(words) {
		if endsSentence(word) {
			words = words[i+1:]
			break
		}
	}
	if a.words = trimLeft(words); len(a.words) < 2 {
		return a, false
	}
	if a.read(w.reading); a.predicate <= 0 && certain {
		best, most := 0, 0.0
		for i := 1; i < len(a.words); i++ {
			odds := a.words[i].untagged(w).weight[verb]
			if i == 1 && len(a.words) == 3 {
				odds *= objectOdds * lemmaTripleOdds
			}
			if odds > most && a.words[i].tag == "" {
				best, most = i, odds
			}
		}
		if most >= malformedOdds {
			a.words[best].tag = "VERB"
			a.read(w.reading)
		}
	}
	return a, a.predicate >= 0
}

func (a *antecedent) read(r *reading) {
	a.tree, a.predicate = r.readApart(a.words), -1
	root := rootOf(a.tree)
	for i, t := range a.tree {
		beside := t.Head == root+1 && (t.Rel == "conj" || t.Rel == "parataxis") && hasDependent(a.tree, i, "nsubj")
		if (i == root || beside) && (t.UPOS == "VERB" || t.UPOS == "AUX" || hasDependent(a.tree, i, "cop")) {
			a.predicate = i
		}
	}
	a.negative = slices.ContainsFunc(a.tree, func(t corpus.Token) bool { return t.Head == a.predicate+1 && isNegator(t.Lemma) })
}

// verbPhrase returns the words that an auxiliary stands for. "be" and "have" take what follows their
// like. "do" and a modal take what follows a modal, or else the main verb. That takes the tense
// of the given form of "do".
func (w *writing) verbPhrase(a *antecedent, auxiliary, do string) []typed {
	var verbs []int // the auxiliaries, then the main verb or the copula
	for i, t := range a.tree[:a.predicate+1] {
		base := baseOf(t.Rel)
		if t.Head == a.predicate+1 && base == "nsubj" { // a question's auxiliary is of no use
			verbs = verbs[:0]
		} else if t.Head == a.predicate+1 && (base == "aux" || base == "cop") || i == a.predicate && (t.UPOS == "VERB" || t.UPOS == "AUX") {
			verbs = append(verbs, i)
		}
	}
	if len(verbs) == 0 {
		return nil
	}
	main, bound := verbs[len(verbs)-1], auxiliary == "be" || auxiliary == "have"
	like := slices.IndexFunc(verbs, func(i int) bool {
		return a.tree[i].Lemma == auxiliary && bound || a.tree[i].XPOS == "MD" && !bound && auxiliary != "do"
	})
	if like >= 0 {
		rest := a.words[verbs[like]+1:]
		for len(rest) > 0 && (isNegator(rest[0].form) || rest[0].form == "also") {
			rest = rest[1:]
		}
		return slices.Clone(rest)
	}
	if auxiliary == "be" || auxiliary == "do" && a.tree[main].Lemma == "be" {
		return nil
	}
	from := main
	for from > 0 && a.tree[from-1].Rel == "advmod" && a.tree[from-1].Head == main+1 && !isNegator(a.tree[from-1].Lemma) && a.tree[from-1].Lemma != "also" {
		from--
	}
	copies := slices.Clone(a.words[from:])
	for i := main; i < len(a.tree) && auxiliary != "have"; i++ {
		if t := &a.tree[i]; i == main || t.Head == a.predicate+1 && t.Rel == "conj" && t.UPOS == "VERB" {
			if form := a.inflect(i, do); form != a.words[i].form {
				copies[i-from].word, copies[i-from].text = w.word(form), form
			}
		}
	}
	return copies
}

// inflect returns verb i in the tense of a form of "do", or else its plain form. The past is only
// ever copied, and a text of lemmas ("dog chase cat") stays one.
func (a *antecedent) inflect(i int, do string) string {
	form, lemma := a.words[i].form, fold(a.tree[i].Lemma)
	subject := slices.IndexFunc(a.tree, func(t corpus.Token) bool { return t.Head == a.predicate+1 && t.Rel == "nsubj" })
	lemmas := form == lemma && !hasDependent(a.tree, a.predicate, "aux") &&
		subject >= 0 && a.tree[subject].UPOS != "PRON" && a.words[subject].form == fold(a.tree[subject].Lemma)
	switch {
	case do == "does" && !lemmas:
		return thirdPerson(lemma)
	case do == "did" && !strings.HasSuffix(form, "ing"):
		return form
	}
	return lemma
}

// restore gives the phrase of the written-out form its typed order, its marks and its spare words.
func (w *writing) restore(d *grammar.Derivation) (err error) {
	d.Fallbacks = append(d.Fallbacks, w.fallbacks...)
	fillingAt := func(at int32) (int, bool) {
		return slices.BinarySearchFunc(w.fillings, w.words[at-1].place, func(f filling, place int32) int {
			return cmp.Compare(min(max(place, f.first), f.last), place)
		})
	}
	tops := make([]int32, len(w.fillings)) // the copy that is applied last, but for a conjunction
	if _, err = grammar.Fold(d.Phrase, func(s grammar.Step, _ [3]bool) bool {
		if s.Word.At > 0 && s.Construction != grammar.Coordination {
			if i, copied := fillingAt(s.Word.At); copied {
				tops[i] = s.Word.At
			}
		}
		return true
	}); err != nil {
		return err
	}
	d.Phrase, err = grammar.Fold(d.Phrase, func(s grammar.Step, args [3]grammar.Phrase) grammar.Phrase {
		at := s.Word.At
		if at == 0 {
			return s.Phrase(args)
		}
		s.Word.At, s.Word.Original = w.words[at-1].place, w.words[at-1].original
		p := s.Phrase(args)
		if i, copied := fillingAt(at); copied && tops[i] == at {
			for _, t := range slices.Backward(w.fillings[i].spare) {
				word := grammar.Word{Text: t.text, Lemma: cmp.Or(t.auxiliary, t.form), Class: grammar.Function, At: t.place}
				p = grammar.Modified{Kind: grammar.Ellipsis, Modifier: word, Head: p}
			}
		}
		return p
	})
	return err
}

// thirdPerson returns the form of a verb that goes with "she".
func thirdPerson(verb string) string {
	switch stem, endsInY := strings.CutSuffix(verb, "y"); {
	case verb == "have":
		return "has"
	case endsInY && stem != "" && !strings.ContainsAny(stem[len(stem)-1:], "aeou"):
		return stem + "ies"
	case slices.ContainsFunc([]string{"s", "x", "z", "sh", "ch", "o"}, func(end string) bool { return strings.HasSuffix(verb, end) }):
		return verb + "es"
	}
	return verb + "s"
}
