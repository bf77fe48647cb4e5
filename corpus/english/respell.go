package english

import (
	"slices"
	"strings"
	"sync"
)

// spellings pairs British and American spellings of parts of words. A ^ or $ ties a part to the start or the end.
const spellings = `
	our:or ise:ize isi:izi isa:iza yse:yze ysi:yzi tre$:ter$ bre$:ber$ gre$:ger$ tres$:ters$ bres$:bers$ tred$:tered$
	ence$:ense$ ences$:enses$ ogue$:og$ ogues$:ogs$ lled$:led$ lling$:ling$ ller$:ler$ llers$:lers$ llor:lor llous:lous
	aem:em aed:ed aes:es aeo:eo aec:ec aev:ev ^oe:^e foet:fet rhoea:rhea oeuvre:euver gramme:gram dgement:dgment
	^grey:^gray ^tyre:^tire ^kerb:^curb ^cheque:^check plough:plow mould:mold moult:molt ^sceptic:^skeptic sulph:sulf
	aluminium:aluminum ^aero:^air jewellery:jewelry pyjama:pajama ^storey:^story ^draught:^draft ^cosy:^cozy ^moustache:^mustache
	^practis:^practic ^artefact:^artifact ^ageing:^aging ^axe$:^ax$ ^mum$:^mom$ ^doughnut:^donut ^yoghurt:^yogurt speciality:specialty
	fulfil$:fulfill$ rol$:roll$ stil$:still$ lment:llment ilful:illful woollen:woolen ^enquir:^inquir ^gaol:^jail ^odour:^odor ` +
	"^i\u0307:^i" // Unicode lowers the İ of Turkish to an i with a second dot, which nobody types

// A respelling replaces a part of a word.
type respelling struct {
	from, to string
	isEnding bool
	pairs    uint64 // see pairsOf
}

// pairsOf sums up which pairs of adjacent bytes a text has, so that most parts are ruled out at a glance.
func pairsOf(text string) (set uint64) {
	for i := 1; i < len(text); i++ {
		set |= 1 << ((text[i-1]*11 + text[i]) % 64)
	}
	return set
}

var respellings = sync.OnceValue(func() (all []respelling) {
	for pair := range strings.FieldsSeq(spellings) {
		british, american, _ := strings.Cut(pair, ":")
		isEnding := british == "our" || strings.HasPrefix(british, "is") || strings.HasPrefix(british, "ll")
		all = append(all, respelling{british, american, isEnding, pairsOf(british)}, respelling{american, british, isEnding, pairsOf(american)})
	}
	return all
})

// Respellings returns what a word may be in the other of British and American
// spelling, in lower case, or with the other of i and İ first.
// They are candidates to look up in a vocabulary: not all are words.
func Respellings(word string) (candidates []string) {
	const stem = 3 // letters before an ending, so that "four" is not "for" nor "prise" "prize"
	marked := "^" + strings.ToLower(word) + "$"
	pairs, all := pairsOf(marked), respellings()
	for i := range all {
		r := &all[i]
		if r.pairs&^pairs != 0 {
			continue
		}
		if at := strings.LastIndex(marked, r.from); at >= 0 && (!r.isEnding || at-1 >= stem) {
			respelt := marked[:at] + r.to + marked[at+len(r.from):]
			if respelt = respelt[1 : len(respelt)-1]; !slices.Contains(candidates, respelt) {
				candidates = append(candidates, respelt)
			}
		}
	}
	return candidates
}
