package english

import (
	"slices"
	"strings"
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

// Respellings returns what a word may be in the other of British and American
// spelling, in lower case, or with the other of i and İ first.
// They are candidates to look up in a vocabulary: not all are words.
func Respellings(word string) []string {
	const stem = 3 // letters before an ending, so that "four" is not "for" nor "prise" "prize"
	word = strings.ToLower(word)
	marked := "^" + word + "$"
	var candidates []string
	replace := func(from, to string, isEnding bool) {
		at := strings.LastIndex(marked, from)
		if at < 0 || isEnding && at-1 < stem {
			return
		}
		respelt := marked[:at] + to + marked[at+len(from):]
		if respelt = respelt[1 : len(respelt)-1]; !slices.Contains(candidates, respelt) {
			candidates = append(candidates, respelt)
		}
	}
	for pair := range strings.FieldsSeq(spellings) {
		british, american, _ := strings.Cut(pair, ":")
		isEnding := british == "our" || strings.HasPrefix(british, "is") || strings.HasPrefix(british, "ll")
		replace(british, american, isEnding)
		replace(american, british, isEnding)
	}
	return candidates
}
