package discocat_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/corpus/english"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/builtin"
	"github.com/discocat-go/discocat/discocat/embedding"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/internal/testenv"
)

func requireReadings(t *testing.T, m *discocat.Model, readings map[string]string) {
	t.Helper()
	for text, want := range readings {
		if d, err := m.Parse(text); err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := fmt.Sprint(d.Phrase); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestEverydayReadings(t *testing.T) {
	requireReadings(t, must(builtin.Best()), map[string]string{
		"health care reform":  "health(care(reform))",
		"stock market crash":  "stock(market(crash))",
		"credit card fraud":   "credit(card(fraud))",
		"firm market product": "market(firm, product)",
		"dog chase cat":       "chase(dog, cat)",
		"table show result":   "show(table, result)",
		"house boat":          "house(boat)",

		"illnesses such as gout and asthma": "such(as(*illness, [gout & asthma]))",
		"the cat jumped out of the box":     "of(out(*jump(cat), box))",
		"flights from London to Paris":      "to(*from(*flight, london), paris)",
		"The war ended in 1945":             "in(*end(war), 1945)",
		"Turn the light on":                 "turn_on(_, light)",
		"Turn on the light":                 "turn_on(_, light)",
		"Turn the light off":                "turn_off(_, light)",

		"whether or not":                         "whether",
		"I asked whether or not he came":         "ask(*i, whether(come(he)))",
		"She will go whether he likes it or not": "whether(*go(she), like(he, it))",
		"Will likes cats":                        "like(will, cat)",
		"May is tall":                            "tall(may)",
		"I met Will":                             "meet(i, will)",
		"Will you come":                          "come(you)",

		"the child didn 't like soup": "not(like(child, soup))",
		"I can ' t swim":              "not(swim(i))",
		"I cannot swim":               "not(swim(i))",
		"I shan't go":                 "not(go(i))",
		"I don't love this movie":     "not(love(i, movie))",
		"the woman is not tall":       "not(tall(woman))",
		"It's not a good idea":        "be(*it, not(good(idea)))",
		"isn't":                       "not(be())",
		"No dogs bark":                "bark(no(dog))",
		"Every dog barks":             "bark(every(dog))",
		"nobody saw nothing":          "see(nobody, nothing)",
		"He met her":                  "meet(he, she)",

		"The dog barked. The cat ran.":                    "[bark(dog) & run(cat)]",
		"the dog barks and it sleeps":                     "[bark(dog) & sleep(it)]",
		"men drink beer and women drink wine":             "[drink(man, beer) & drink(woman, wine)]",
		"An adult is in the park and is talking to a boy": "[in(*adult, park) & to(*talk(), boy)]",
		"A man is a doctor and likes cats":                "[be(*man, doctor) & like(_, cat)]",

		"Who wrote Hamlet?":                        "write(who, hamlet)",
		"When did the war end?":                    "when(end(war))",
		"How many eyes does a bat have?":           "have(bat, how(many(eye)))",
		"What English word has the most letters?":  "have(what(english(word)), most(letter))",
		"What country has the largest population?": "have(what(country), large(population))",
	})
}

func TestAnyWordOfAModelCanBeTyped(t *testing.T) {
	words := []string{"c", "c++", "c#", ".net", "/c/en/fox", "either/a", ":-)", "san josé", "hong_kong", "vuori#kauris", "can't"}
	vectors := "" // each at its own angle
	for i, word := range append(words, "coder", "love", "san", "the") {
		vectors += fmt.Sprintln(word, math.Cos(float64(i)), math.Sin(float64(i)))
	}
	vectors = fmt.Sprintln(len(words)+4, 2) + vectors
	m := must(discocat.Import(t.Context(), must(embedding.Read(t.Context(), strings.NewReader(vectors), embedding.Options{})), nil, discocat.Settings{}))
	readings := map[string]string{"C++": "c++", "“San  José”": "san josé", "san_josé": "san josé", "Hong Kong.": "hong_kong"}
	for _, word := range words {
		readings[word] = word
	}
	requireReadings(t, m, readings)
	if cosine := must(m.Compare("c++", "c")); math.Abs(cosine-math.Cos(1)) > 1e-6 {
		t.Errorf("c++ and c have the cosine %g", cosine)
	}
	if got := m.Lemma("Hong Kong", ""); got != "hong_kong" {
		t.Errorf("the lemma of Hong Kong is %q", got)
	}
	for typed, lemma := range map[string]string{
		"C++,": "c++", "(c#)": "c#", ".net": ".net", "c++'s": "c++", "/c/en/fox": "/c/en/fox", "either/a": "either/a",
		"san_josé": "san josé", "vuori#kauris.": "vuori#kauris",
	} {
		d := must(m.Parse("the coders love " + typed + " the coder"))
		if !slices.ContainsFunc(slices.Collect(grammar.Words(d.Phrase)), func(w grammar.Word) bool { return w.Lemma == lemma }) {
			t.Errorf("%s is read as %v", d.Text, d.Phrase)
		}
	}
}

func TestALemmaWithASignIsFoundInAModelOfATreebank(t *testing.T) {
	const tree = "1\tVuorikauris\tvuori#kauris\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tsyö\tsyödä\tVERB\t_\t_\t0\troot\t_\t_\n3\theinää\theinä\tNOUN\t_\t_\t2\tobj\t_\t_\n\n"
	counts := must(corpus.Count(t.Context(), []string{"-"}, corpus.Options{Stdin: strings.NewReader(tree)}))
	defer counts.Close()
	m := must(discocat.Build(t.Context(), counts, discocat.Paper()))
	requireReadings(t, m, map[string]string{"vuori#kauris": "vuori#kauris", "vuori#kauris syödä heinä": "syödä(vuori#kauris, heinä)"})
}

func TestAVerbKeepsItsParticle(t *testing.T) {
	p, _ := must(englishModel(t).Parse("give up")).Phrase.(grammar.Modified)
	if verb, _ := p.Head.(grammar.Clause); p.Kind != grammar.Particle || p.Modifier.Lemma != "up" || verb.Verb.Lemma != "give_up" {
		t.Errorf("got %#v", p)
	}
}

func TestUnknownWordsAreNotReducedAsOne(t *testing.T) {
	if d := must(englishModel(t).Reduce("xyzzy plugh")); len(d.Words) != 2 {
		t.Errorf("got\n%v", d)
	}
}

// requireMeanings checks that every text with a known word has a diagram and vectors.
func requireMeanings(t *testing.T, m *discocat.Model, texts []string) {
	t.Helper()
	for _, c := range []discocat.Composer{discocat.CopyObject, discocat.Add} {
		meanings, errs := m.ComposeAll(c, texts)
		reduced, misfits := 0, 0
		for i, meaning := range meanings {
			if errs[i] != nil {
				if slices.ContainsFunc(english.Tokenise(texts[i]), func(w corpus.Token) bool {
					_, known := m.Usage(strings.ToLower(w.Form))
					return known
				}) {
					t.Errorf("%q under %s: %v", texts[i], c.Name(), errs[i])
				}
			} else if d := meaning.Derivation(); c == discocat.CopyObject {
				must(d.Diagram(grammar.Object))
				reduced, misfits = reduced+1, misfits+min(len(d.Fallbacks), 1)
			}
		}
		if c == discocat.CopyObject {
			t.Logf("of %d, %d reduce and have a vector, %d with a fallback of the grammar", len(texts), reduced, misfits)
		}
	}
}

func TestFunctionWordsAloneHaveAMeaning(t *testing.T) {
	requireMeanings(t, englishModel(t), []string{
		"isn't", "in the", "the xyzzy", "xyzzy and plugh", "xyzzy's plugh", "Were there any?", "to be or not to be", "Ann Q Xyzzy", "9 work days",
		"Thanks to them, a nation that was once a safe haven for rebels is now a young democracy",
	})
}

func TestTreebankText(t *testing.T) {
	var texts []string
	for _, s := range must(corpus.ReadFile(testenv.Data(t, "ud/en_ewt-ud-dev.conllu.zst"))) {
		texts = append(texts, s.Text())
	}
	requireMeanings(t, englishModel(t), texts)
}
