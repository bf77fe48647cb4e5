package wordnet

import (
	"iter"
	"maps"
	"slices"
	"strings"
)

// Hyponyms yields each word with every word that is above it, at any distance, or is its synonym. A
// pair may come several times. A hyponym counts only in its usual senses, or a dog would be a sausage.
func (w *WordNet) Hyponyms() iter.Seq2[string, string] {
	return func(yield func(hyponym, hypernym string) bool) {
		for pos := range Adverb + 1 {
			for _, lemma := range slices.Sorted(maps.Keys(w.senses[pos])) {
				var above []*Synset
				for _, s := range w.usualSenses(lemma, pos) {
					above = s.ancestors(above)
				}
				for _, s := range above {
					for _, word := range s.Words {
						if !yield(lemma, strings.ToLower(word)) {
							return
						}
					}
				}
			}
		}
	}
}

// usualSenses returns those that the sense-tagged texts have, or all those of a word that they lack.
func (w *WordNet) usualSenses(lemma string, pos POS) []*Synset {
	senses := w.senses[pos][lemma]
	if !slices.ContainsFunc(w.attested[:], func(attested map[string]int) bool { return attested[lemma] > 0 }) {
		return senses
	}
	return senses[:min(len(senses), w.attested[pos][lemma])]
}

// ancestors appends the synset and those above it, unless they are there: the verbs have a cycle.
func (s *Synset) ancestors(found []*Synset) []*Synset {
	if slices.Contains(found, s) {
		return found
	}
	found = append(found, s)
	for _, hypernym := range s.Hypernyms {
		found = hypernym.ancestors(found)
	}
	return found
}
