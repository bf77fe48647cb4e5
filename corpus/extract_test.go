package corpus

import (
	"slices"
	"strings"
	"testing"
)

func TestExtract(t *testing.T) {
	for _, c := range []struct {
		name      string
		ud, spacy string // the same sentence in each scheme; spacy is empty where they agree
		want      string
	}{
		{"active", "Dog/PROPN/2/nsubj chase/VERB/0/root cat/NOUN/2/obj", "dog/NOUN/2/nsubj chase/VERB/0/ROOT cat/NOUN/2/dobj",
			"transitive chase dog cat; verb-phrase chase cat"},
		{"pronoun subject", "he/PRON/2/nsubj chase/VERB/0/root cat/NOUN/2/obj", "", "verb-phrase chase cat"},
		{"pronoun object", "dog/NOUN/2/nsubj chase/VERB/0/root it/PRON/2/obj", "", ""},
		{"no letter", "%/NOUN/2/nsubj chase/VERB/0/root cat/NOUN/2/obj", "", "verb-phrase chase cat"},
		{"intransitive", "dog/NOUN/2/nsubj bark/VERB/0/root loudly/ADV/2/advmod", "", "intransitive bark dog; adverb loudly bark"},
		{"passive",
			"cat/NOUN/3/nsubj:pass be/AUX/3/aux:pass chase/VERB/0/root by/ADP/5/case dog/NOUN/3/obl:agent",
			"cat/NOUN/3/nsubjpass be/AUX/3/auxpass chase/VERB/0/ROOT by/ADP/3/agent dog/NOUN/4/pobj",
			"implied chase dog cat; verb-phrase chase cat; preposition by chase dog"},
		{"by a time", "work/NOUN/3/nsubj:pass be/AUX/3/aux:pass do/VERB/0/root by/ADP/5/case night/NOUN/3/obl", "",
			"verb-phrase do work; preposition by do night"},
		{"reduced passive",
			"cat/NOUN/0/root chase/VERB/1/acl/VBN by/ADP/4/case dog/NOUN/2/obl",
			"cat/NOUN/0/ROOT chase/VERB/1/acl/VBN by/ADP/2/agent dog/NOUN/3/pobj",
			"implied chase dog cat; verb-phrase chase cat; preposition by chase dog"},
		{"coordinated passive", "cat/NOUN/3/nsubj:pass be/AUX/3/aux:pass catch/VERB/0/root/VBN and/CCONJ/5/cc eat/VERB/3/conj/VBN", "",
			"verb-phrase catch cat; verb-phrase eat cat"},
		{"subject relative",
			"dog/NOUN/0/root that/PRON/3/nsubj chase/VERB/1/acl:relcl cat/NOUN/3/obj",
			"dog/NOUN/0/ROOT which/DET/3/nsubj chase/VERB/1/relcl cat/NOUN/3/dobj",
			"implied chase dog cat; verb-phrase chase cat"},
		{"object relative", "cat/NOUN/0/root that/PRON/4/obj dog/NOUN/4/nsubj chase/VERB/1/acl:relcl", "", "implied chase dog cat; verb-phrase chase cat"},
		{"bare relative", "cat/NOUN/0/root dog/NOUN/3/nsubj chase/VERB/1/acl:relcl", "", "implied chase dog cat; verb-phrase chase cat"},
		{"relative of place", "town/NOUN/0/root where/SCONJ/4/advmod dog/NOUN/4/nsubj live/VERB/1/acl:relcl", "", "intransitive live dog"},
		{"stranded preposition",
			"town/NOUN/0/root dog/NOUN/3/nsubj live/VERB/1/acl:relcl in/ADP/3/obl",
			"town/NOUN/0/ROOT dog/NOUN/3/nsubj live/VERB/1/relcl in/ADP/3/prep", "intransitive live dog"},
		{"participle", "dog/NOUN/0/root chase/VERB/1/acl/VBG cat/NOUN/2/obj", "", "implied chase dog cat; verb-phrase chase cat"},
		{"gerund", "cost/NOUN/0/root of/SCONJ/3/mark build/VERB/1/acl/VBG ship/NOUN/3/obj", "", "verb-phrase build ship"},
		{"coordinated objects",
			"dog/NOUN/2/nsubj chase/VERB/0/root cat/NOUN/2/obj rat/NOUN/3/conj and/CCONJ/6/cc hen/NOUN/3/conj",
			"dog/NOUN/2/nsubj chase/VERB/0/ROOT cat/NOUN/2/dobj rat/NOUN/3/conj and/CCONJ/4/cc hen/NOUN/4/conj",
			"transitive chase dog cat; implied chase dog rat; implied chase dog hen; verb-phrase chase cat; verb-phrase chase rat; verb-phrase chase hen"},
		{"coordinated verbs", "dog/NOUN/2/nsubj bark/VERB/0/root loudly/X/2/dep and/CCONJ/5/cc chase/VERB/2/conj cat/NOUN/5/obj", "",
			"intransitive bark dog; implied chase dog cat; verb-phrase chase cat"},
		{"shared object", "bank/NOUN/2/nsubj buy/VERB/0/root and/CCONJ/4/cc sell/VERB/2/conj share/NOUN/2/obj", "",
			"transitive buy bank share; implied sell bank share; verb-phrase buy share; verb-phrase sell share"},
		{"shared object on the second verb", "bank/NOUN/2/nsubj buy/VERB/0/ROOT and/CCONJ/2/cc sell/VERB/2/conj share/NOUN/4/dobj", "",
			"implied buy bank share; implied sell bank share; verb-phrase buy share; verb-phrase sell share"},
		{"subject control", "dog/NOUN/2/nsubj try/VERB/0/root to/PART/4/mark chase/VERB/2/xcomp cat/NOUN/4/obj", "",
			"complement try dog chase; implied chase dog cat; verb-phrase chase cat"},
		{"object control", "he/PRON/2/nsubj teach/VERB/0/root dog/NOUN/2/obj chase/VERB/2/xcomp cat/NOUN/4/obj", "",
			"verb-phrase teach dog; implied chase dog cat; verb-phrase chase cat"},
		{"particle",
			"man/NOUN/2/nsubj give/VERB/0/root up/ADP/2/compound:prt hope/NOUN/2/obj",
			"man/NOUN/2/nsubj give/VERB/0/ROOT up/ADP/2/prt hope/NOUN/2/dobj",
			"transitive give man hope; implied give_up man hope; verb-phrase give_up hope"},
		{"ditransitive",
			"man/NOUN/2/nsubj give/VERB/0/root dog/NOUN/2/iobj bone/NOUN/2/obj",
			"man/NOUN/2/nsubj give/VERB/0/ROOT dog/NOUN/2/dative bone/NOUN/2/dobj",
			"transitive give man bone; verb-phrase give bone; ditransitive give man bone dog"},
		{"adjunct",
			"dog/NOUN/2/nsubj chase/VERB/0/root cat/NOUN/2/obj in/ADP/5/case park/NOUN/2/obl",
			"dog/NOUN/2/nsubj chase/VERB/0/ROOT cat/NOUN/2/dobj in/ADP/2/prep park/NOUN/4/pobj",
			"transitive chase dog cat; verb-phrase chase cat; preposition in chase park; adjunct in chase dog cat park"},
		{"noun phrase",
			"man/NOUN/5/nmod:poss 's/PART/1/case old/ADJ/5/amod guard/NOUN/5/compound dog/NOUN/0/root from/ADP/7/case town/NOUN/5/nmod",
			"man/NOUN/5/poss 's/PART/1/case old/ADJ/5/amod guard/NOUN/5/compound dog/NOUN/0/ROOT from/ADP/5/prep town/NOUN/6/pobj",
			"possessive 's dog man; adjective old dog; compound guard dog; preposition from dog town"},
		{"predicative adjectives",
			"dog/NOUN/3/nsubj be/AUX/3/cop old/ADJ/0/root and/CCONJ/5/cc slow/ADJ/3/conj",
			"dog/NOUN/2/nsubj be/AUX/0/ROOT old/ADJ/2/acomp and/CCONJ/3/cc slow/ADJ/3/conj",
			"adjective old dog; adjective slow dog"},
		{"complement clause",
			"man/NOUN/2/nsubj say/VERB/0/root it/PRON/5/nsubj be/AUX/5/cop late/ADJ/2/ccomp",
			"man/NOUN/2/nsubj say/VERB/0/ROOT it/PRON/4/nsubj be/AUX/2/ccomp late/ADJ/4/acomp", "complement say man late"},
		{"German", "alt/ADJ/2/nk eule/NOUN/3/sb jagen/VERB/0/ROOT maus/NOUN/3/oa in/ADP/3/mo wald/NOUN/5/nk", "",
			"transitive jagen eule maus; verb-phrase jagen maus; adjective alt eule; preposition in jagen wald; adjunct in jagen eule maus wald"},
		{"German perfect", "eule/NOUN/2/sb haben/AUX/0/ROOT maus/NOUN/4/oa jagen/VERB/2/oc/VVPP", "", "transitive jagen eule maus; verb-phrase jagen maus"},
		{"German passive", "maus/NOUN/2/sb werden/AUX/0/ROOT von/ADP/5/sbp eule/NOUN/3/nk jagen/VERB/2/oc/VVPP", "",
			"implied jagen eule maus; verb-phrase jagen maus; preposition von jagen eule"},
		{"heads that do not exist", "dog/NOUN/9/nsubj chase/VERB/-1/conj", "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			want := slices.Sorted(strings.SplitSeq(c.want, "; "))
			for _, words := range slices.DeleteFunc([]string{c.ud, c.spacy}, func(s string) bool { return s == "" }) {
				if got := extracted(sentence(words)); strings.Join(got, "; ") != strings.Join(want, "; ") {
					t.Errorf("%s\n got %q\nwant %q", words, got, want)
				}
			}
		})
	}
}

func extracted(s Sentence) []string {
	var all []string
	for _, o := range Extract(s) {
		all = append(all, o.Relation.String()+" "+strings.Join(o.Words, " "))
	}
	slices.Sort(all)
	return all
}

func TestExtractionIsBoundedOnLongLists(t *testing.T) {
	s := sentence("dog/NOUN/2/nsubj chase/VERB/0/root cat/NOUN/2/obj" + strings.Repeat(" dog/NOUN/1/conj cat/NOUN/3/conj", 5000))
	if got, want := len(Extract(s)), 16*16+16; got != want {
		t.Errorf("got %d occurrences, want %d", got, want)
	}
}

func TestNormalise(t *testing.T) {
	for lemma, want := range map[string]string{
		"Dog": "dog", "Cafe\u0301": "café", "İzmir": "i\u0307zmir", "ΟΔΟΣ": "οδος", "New York": "new york", "B52": "b52", "1,000": "", "#": "", "": "",
	} {
		if got := Normalise(lemma); got != want {
			t.Errorf("Normalise(%q) = %q, want %q", lemma, got, want)
		}
	}
}
