package universal_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/embedding"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/internal/testenv"
)

// tree reads words in the form text/lemma/UPOS/head/relation, with optional /features.
func tree(words string) (s corpus.Sentence) {
	for word := range strings.FieldsSeq(words) {
		f := strings.Split(word+"/", "/")
		head, _ := strconv.Atoi(f[3])
		s = append(s, corpus.Token{Form: f[0], Lemma: f[1], UPOS: f[2], Head: head, Rel: f[4], Feats: f[5]})
	}
	return s
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func modelOf(t *testing.T, sentences ...string) *discocat.Model {
	var text strings.Builder
	w := corpus.NewWriter(&text)
	for _, s := range sentences {
		must(0, w.Write(tree(s)))
	}
	must(0, w.Flush())
	counts := must(corpus.Count(t.Context(), []string{"-"}, corpus.Options{Stdin: strings.NewReader(text.String())}))
	defer counts.Close()
	return must(discocat.Build(t.Context(), counts, discocat.Paper()))
}

var german = []string{
	"Das/der/DET/2/det Essen/Essen/NOUN/3/nsubj schmeckt/schmecken/VERB/0/root nicht/nicht/PART/3/advmod/Polarity=Neg",
	"Die/der/DET/3/det alte/alt/ADJ/3/amod Eule/Eule/NOUN/4/nsubj will/wollen/VERB/0/root Mäuse/Maus/NOUN/4/obj",
	"Eulen/Eule/NOUN/2/nsubj jagen/jagen/VERB/0/root keine/kein/DET/4/det/PronType=Neg Häuser/Haus/NOUN/2/obj und/und/CCONJ/6/cc Bars/Bar/NOUN/4/conj",
	"Mäuse/Maus/NOUN/2/nsubj sehen/sehen/VERB/0/root", "Eulen/Eule/NOUN/2/nsubj sehen/sehen/VERB/0/root Häuser/Haus/NOUN/2/obj",
}

func TestTypedText(t *testing.T) {
	de := modelOf(t, german...)
	fr := modelOf(t, "Le/le/DET/2/det roi/roi/NOUN/3/nsubj aime/aimer/VERB/0/root l'/le/DET/5/det or/or/NOUN/3/obj pur/pur/ADJ/5/amod",
		"Or/or/CCONJ/3/cc il/il/PRON/3/nsubj dort/dormir/VERB/0/root", "Or/or/CCONJ/3/cc elle/elle/PRON/3/nsubj dort/dormir/VERB/0/root")
	for m, cases := range map[*discocat.Model]map[string]string{
		de: {
			"Häuser": "haus", "will": "wollen", "Das Essen.": "essen", "die alte Eule": "alt(eule)", "keine Häuser": "kein(haus)",
			"Eule will Mäuse": "wollen(eule, maus)", "eule wollen maus": "wollen(eule, maus)", "alte Eulen jagen Mäuse": "jagen(alt(eule), maus)",
			"Eulen und Mäuse": "[eule & maus]", "Mäuse sehen": "sehen(maus)", "Häuser sehen": "sehen(_, haus)", "Eule Bar/v Maus": "bar(eule, maus)",
		},
		fr: {"roi aimer or": "aimer(roi, or)", "l’or pur": "pur(or)"},
	} {
		for text, want := range cases {
			if d, err := m.Parse(text); err != nil || fmt.Sprint(d.Phrase) != want {
				t.Errorf("%q: got %v, %v; want %s", text, d, err, want)
			}
		}
	}
	for _, text := range []string{"Die Maus will die Eule", "Essen sehen", "das xyzzy Essen", "the owl", strings.Repeat("Eule ", 1e6)} {
		if _, err := de.Compose(text); !discocat.NotCovered(err) || !strings.Contains(err.Error(), "CoNLL-U") {
			t.Errorf("%.40q: got %v", text, err)
		}
	}
	for _, text := range []string{"Eules", "Eule jagen Eules"} { // no English plural
		if _, err := de.Compose(text); err == nil || !strings.Contains(err.Error(), `unknown word "eules"`) {
			t.Errorf("%q: got %v", text, err)
		}
	}
	if _, err := de.Vector("HÄUSER"); err != nil || de.Lemma("schmeckt", "VERB") != "schmecken" || de.Lemma("schmeckt", "NOUN") != "schmeckt" {
		t.Errorf("forms do not find their lemmas: %v", err)
	}
}

func TestTreesAreReadByTheirLabels(t *testing.T) {
	m := modelOf(t, german...)
	for words, want := range map[string]string{
		"Die/der/DET/2/det Eule/Eule/NOUN/4/nsubj ist/sein/AUX/4/cop alt/alt/ADJ/0/root":                                                 "alt(eule)",
		"Eulen//NOUN/4/nsubj haben//AUX/4/aux Mäuse//NOUN/4/obj jagen//VERB/0/root":                                                      "jagen(eule, maus)",
		"Maus/Maus/NOUN/0/root die/der/PRON/4/obj/PronType=Dem,Rel Eulen/Eule/NOUN/4/nsubj jagen/jagen/VERB/1/acl":                       "jagen(eule, *maus)",
		"Maus/Maus/NOUN/5/nsubj:pass wird/werden/AUX/5/aux:pass von/von/ADP/4/case Eulen/Eule/NOUN/5/obl:agent gejagt/jagen/VERB/0/root": "jagen(eule, maus)",
	} {
		if d, err := grammar.FromTree(tree(words), m); err != nil || fmt.Sprint(d.Phrase) != want || d.Fallbacks != nil || d.Unknown != nil {
			t.Errorf("%s: got %+v, %v; want %s", words, d, err, want)
		}
	}
	for _, negation := range []string{"nicht/nicht/PART/2/advmod", "nimmer/nimmer/ADV/2/advmod/PronType=Neg", "net/net/PART/2/ng"} {
		d := must(grammar.FromTree(tree("Eulen/Eule/NOUN/2/nsubj jagen/jagen/VERB/0/root "+negation).UD(), m))
		if p, _ := d.Phrase.(grammar.Modified); p.Kind != grammar.Negation {
			t.Errorf("%s gives %#v", negation, d.Phrase)
		}
	}
}

func TestVectorsAloneTakeALanguage(t *testing.T) {
	vectors := &embedding.Vectors{Words: []string{"roi", "aimer", "or"}, Rows: [][]float32{{1, 0}, {1, 1}, {0, 1}}}
	m := must(discocat.Import(t.Context(), vectors, nil, discocat.Settings{Language: "fra"}))
	if d, err := m.Parse("roi aimer or"); err != nil || fmt.Sprint(d.Phrase) != "aimer(roi, or)" || m.Info().Language != "fr" {
		t.Errorf("got %v, %v in %q", d, err, m.Info().Language)
	}
}

func TestFewGermanSentencesNeedAFallback(t *testing.T) {
	path := testenv.Data(t, "ud/de_gsd-ud-dev.conllu.zst")
	counts := must(corpus.Count(t.Context(), []string{path}, corpus.Options{}))
	defer counts.Close()
	m, sentences, fallbacks := must(discocat.Build(t.Context(), counts, discocat.Paper())), must(corpus.ReadFile(path)), 0
	for _, s := range sentences {
		if d, err := grammar.FromTree(s, m); err != nil || len(d.Fallbacks) > 0 {
			fallbacks++
		}
	}
	if t.Logf("%d of %d sentences", fallbacks, len(sentences)); 5*fallbacks > len(sentences) {
		t.Error("more than 20% fit no construction")
	}
}
