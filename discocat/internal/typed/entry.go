package typed

import (
	"math"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus/english"
	"github.com/discocat-go/discocat/discocat/grammar"
)

// An openClass is a part of speech that the lexicon counts.
type openClass uint8

const (
	noun openClass = iota
	verb
	adjective
	adverb
	openClasses
)

func (c openClass) upos() string { return [...]string{"NOUN", "VERB", "ADJ", "ADV"}[c] }

func classOf(upos string) (openClass, bool) {
	for c := range openClasses {
		if upos == c.upos() {
			return c, true
		}
	}
	return noun, upos == "PROPN"
}

func (c openClass) in(u grammar.Usage) int { return [...]int{u.Noun, u.Verb, u.Adjective, u.Adverb}[c] }

// transitive reports whether a verb has a subject and an object often enough to
// tell "books that men love" from "the fact that ships sink".
func transitive(u grammar.Usage) bool { return 100*u.Transitive > u.Verb }

// An entry is what the lexicon says about a typed word.
type entry struct {
	form       string
	known      bool
	transitive bool                 // as a verb, it often has an object
	counted    bool                 // the lexicon has it in some class
	lemma      [openClasses]string  // as a member of each class
	weight     [openClasses]float64 // how often it is one, relative to its commonest use
	closed     bool                 // it is mostly none of them: a preposition, a pronoun
	auxiliary  bool                 // it may be a form of one
}

// entriesOf looks up the words of a short phrase.
func (r *reading) entriesOf(words []typed) []entry {
	r.entries = slices.Grow(r.entries[:0], len(words))
	entries := r.entries[:len(words)]
	listed, counted := false, false
	for i, w := range words {
		switch {
		case w.tag != "":
			entries[i] = newEntry(w.form, w.tag, r)
		case len(words) > 1 && (w.listed || w.punctuation):
			entries[i], listed = entry{form: w.form, closed: true}, true
		default:
			if entries[i] = *w.untagged(r); len(words) > 1 && entries[i].auxiliary {
				entries[i].closed, listed = true, true
			}
		}
		counted = counted || entries[i].counted
	}
	if !counted && !listed { // a lexicon with no parts of speech cannot say that a word is closed
		for i, w := range words {
			entries[i].closed = w.tag == "ADP"
		}
	}
	if len(words) == 3 && words[1].tag == "" && entries[0].mayBeNoun() && entries[2].mayBeNoun() {
		entries[1].favourVerb(r)
	}
	return entries
}

// favourVerb is for a word between two nouns. It need only have had a subject and an
// object once, as in "child picture sign"; a word that is mostly closed must be a
// verb often, as in "dog have bone" and "people like music".
func (e *entry) favourVerb(lex Lexicon) {
	switch usage, _ := lex.Usage(e.lemma[verb]); {
	case e.closed && e.lemma[verb] != "be" && 10*usage.Verb > usage.Total:
		*e = newEntry(e.form, "VERB", lex)
	case !e.closed && usage.Transitive > 0 && e.weight[verb] < awkwardOdds*awkwardOdds:
		e.weight[verb] = awkwardOdds * awkwardOdds
	}
}

func (e *entry) mayBeNoun() bool { return !e.closed && e.weight[noun] >= awkwardOdds }

const (
	inflectedShare = 0.3  // the part of a lemma's uses that is put down to one inflected form
	gerundShare    = 0.02 // the least part of an -ing form's uses that are as a noun
	enoughUses     = 5    // fewer may all be a tagger's slips
	smoothing      = 0.02 // added to each class's count
)

// newEntry looks up a word in lower case. A tag that is not empty forces its class.
func newEntry(form, tag string, lex Lexicon) entry {
	own, known := lex.Usage(form)
	e := entry{form: form, known: known, auxiliary: isAuxiliary(form) || isAuxiliary(lemmaOf(form, "VERB"))}
	for c := range openClasses {
		e.lemma[c], e.weight[c] = form, float64(c.in(own))
		if c > verb && known {
			continue
		}
		candidate := lemmaOf(form, c.upos())
		if candidate == form && known {
			continue
		}
		lemma, usage, ok := lookUp(candidate, lex)
		if ok && (!known || c.in(usage) > c.in(own)) {
			e.known, e.lemma[c] = true, lemma
			e.weight[c] += inflectedShare * float64(c.in(usage))
		}
	}
	if !known && e.known {
		e.fillLemmas(lex)
	}
	if e.inflected(verb) && strings.HasSuffix(form, "ing") {
		e.weight[noun] = max(e.weight[noun], gerundShare*e.weight[verb])
	}
	most := max(e.weight[noun], e.weight[verb], e.weight[adjective], e.weight[adverb])
	other := float64(own.Total - own.Noun - own.Verb - own.Adjective - own.Adverb)
	asVerb, _ := lex.Usage(e.lemma[verb])
	e.counted, e.transitive = most > 0, transitive(asVerb)
	e.closed = tag == "ADP" || tag == "" && other > most && other >= enoughUses
	if e.closed && e.counted {
		most = other
	}
	for c := range openClasses {
		switch {
		case tag == c.upos():
			e.weight[c] = 1
		case tag != "":
			e.weight[c] = 0
		default: // smoothed, so that an unknown word may be anything and a rare one rules out little
			e.weight[c] = (e.weight[c] + smoothing) / (most + smoothing)
		}
	}
	return e
}

// fillLemmas gives a known lemma to the classes that found none.
func (e *entry) fillLemmas(lex Lexicon) {
	lemma, _ := Resolve(e.form, "", lex)
	for c := range openClasses {
		if e.lemma[c] == e.form {
			e.lemma[c] = lemma
		}
	}
}

func (e *entry) inflected(c openClass) bool { return e.lemma[c] != e.form }

// likeliest returns the word's commonest class.
func (e *entry) likeliest() openClass {
	best := noun
	for c := range openClasses {
		if e.weight[c] > e.weight[best] {
			best = c
		}
	}
	return best
}

// biases appends the log-odds that the lexicon adds to the tagger's.
func (e *entry) biases(to []english.Bias) []english.Bias {
	const trust, floor = 1.5, -6
	for c := range openClasses {
		to = append(to, english.Bias{UPOS: c.upos(), LogOdds: max(trust*math.Log(e.weight[c]), floor)})
		if c == noun {
			to = append(to, english.Bias{UPOS: "PROPN", LogOdds: to[len(to)-1].LogOdds})
		}
	}
	return to
}

// asLemma returns the lemma for a word that may well be meant as one: the word
// itself, as in "king found city", unless it is only a rare slip for its lemma in a class.
func (e *entry) asLemma(c openClass, count func(grammar.Usage) int, lex Lexicon) string {
	own, _ := lex.Usage(e.form)
	if usage, _ := lex.Usage(e.lemma[c]); count(own) >= enoughUses && count(usage) < muchRarer*count(own) {
		return e.form
	}
	return e.lemma[c]
}
