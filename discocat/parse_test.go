package discocat_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/corpus/english"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/builtin"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/internal/testenv"
)

func englishModel(t testing.TB) *discocat.Model {
	m, err := builtin.Paper()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestReadings(t *testing.T) {
	requireReadings(t, englishModel(t), map[string]string{
		"dogs chase cats":                            "chase(dog, cat)",
		"table show result":                          "show(table, result)",
		"pupil write name":                           "write(pupil, name)",
		"man bite dog":                               "bite(man, dog)",
		"hound pursue kitten":                        "pursue(hound, kitten)",
		"the dog bit the man":                        "bite(dog, man)",
		"men who love books that describe old ships": "love(*man, describe(*book, old(ship)))",

		// The definitions of the paper's Table 2.
		"large strong fire":                  "large(strong(fire))",
		"huge potent flame":                  "huge(potent(flame))",
		"substantial heat":                   "substantial(heat)",
		"married man":                        "married(man)",
		"partner of a woman":                 "of(*partner, woman)",
		"male spouse":                        "male(spouse)",
		"say sorry":                          "say(_, sorry)",
		"express regret or sadness":          "express(_, [regret & sadness])",
		"acknowledge shortcoming or failing": "acknowledge(_, [shortcoming & failing])",
		"get on a ship":                      "on(*get(), ship)",
		"enter boat or vessel":               "enter(_, [boat & vessel])",
		"commence trip":                      "commence(_, trip)",
	})
}

func TestAMeaningSaysWhatWasIgnored(t *testing.T) {
	m, text := englishModel(t), "The 3 xyzzy dogs do not chase any cats."
	keep := func(s *discocat.Step) (discocat.Value, error) { return s.Args[0], nil }
	for c, want := range map[discocat.Composer]string{
		discocat.CopyObject: "[3 xyzzy not any] [The do]",
		discocat.Add:        "[3 xyzzy not any] [The do]",
		must(discocat.WithRules("own", discocat.CopyObject, discocat.Rules{grammar.Negation: keep, grammar.Number: keep})): "[xyzzy any] [The do]",
	} {
		if meaning := must(m.ComposeWith(c, text)); fmt.Sprint(meaning.Ignored(), meaning.Identity()) != want {
			t.Errorf("%s: got %q and %q, want %s", c.Name(), meaning.Ignored(), meaning.Identity(), want)
		}
	}
}

// sickSentences returns the distinct sentences of SICK.
func sickSentences(t testing.TB) (sentences []string) {
	data, err := os.ReadFile(testenv.Data(t, "eval/SICK.txt"))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(string(data), "\n")[1:] {
		if fields := strings.Split(line, "\t"); len(fields) > 2 {
			sentences = append(sentences, strings.TrimSpace(fields[1]), strings.TrimSpace(fields[2]))
		}
	}
	slices.Sort(sentences)
	return slices.Compact(sentences)
}

func requireShare(t *testing.T, what string, count, total int, percent float64) {
	t.Helper()
	share := 100 * float64(count) / float64(total)
	if t.Logf("%s: %d of %d, %.1f%%", what, count, total, share); total == 0 || share < percent {
		t.Errorf("%s: want %g%%", what, percent)
	}
}

// countTurned returns how many meanings point in another direction than before.
func countTurned(before, after []discocat.Meaning) (turned int) {
	for i := range before {
		if cosine, err := discocat.Similarity(before[i], after[i]); err == nil && cosine < 1-1e-6 {
			turned++
		}
	}
	return turned
}

func TestSICK(t *testing.T) {
	m, texts := englishModel(t), sickSentences(t)
	meanings, errs := m.ComposeAll(discocat.CopyObject, texts)
	var composed []discocat.Meaning
	var reduced, misfits, unseen int
	for i, meaning := range meanings {
		if d := meaning.Derivation(); d != nil {
			if _, err := d.Diagram(grammar.Object); err == nil {
				reduced++
			}
			misfits += min(len(d.Fallbacks), 1)
		}
		if unseen += min(len(meaning.Fallbacks()), 1); errs[i] == nil {
			composed = append(composed, meaning)
		} else if !discocat.NotCovered(errs[i]) {
			t.Errorf("%s: %v", texts[i], errs[i])
		}
	}
	requireShare(t, "reduce", reduced, len(texts), 99)
	requireShare(t, "have a vector", len(composed), len(texts), 95)
	t.Logf("fallbacks: %d for the grammar, %d for an unseen construction", misfits, unseen)

	t.Run("replacing a content word", func(t *testing.T) {
		random, byTag := rand.New(rand.NewPCG(1, 1)), map[string][]string{}
		sentences := make([]corpus.Sentence, len(composed))
		places := make([][]int, len(composed))
		for i, meaning := range composed {
			sentences[i] = english.Tokenise(meaning.Derivation().Text)
			english.Default().Annotate(sentences[i])
			for place, token := range sentences[i] {
				if slices.Contains([]string{"NOUN", "VERB", "ADJ", "ADV"}, token.UPOS) && token.Lemma != "be" {
					places[i], byTag[token.XPOS] = append(places[i], place), append(byTag[token.XPOS], token.Form)
				}
			}
		}
		var before []discocat.Meaning
		var edited []string
		for i, s := range sentences {
			if len(places[i]) == 0 {
				continue
			}
			token := &s[places[i][random.IntN(len(places[i]))]]
			if other := byTag[token.XPOS][random.IntN(len(byTag[token.XPOS]))]; !strings.EqualFold(other, token.Form) {
				token.Form = other
				before, edited = append(before, composed[i]), append(edited, s.Text())
			}
		}
		after, _ := m.ComposeAll(discocat.CopyObject, edited)
		requireShare(t, "turn", countTurned(before, after), len(before), 95)
	})

	t.Run("swapping a preposition's arguments", func(t *testing.T) {
		var before []discocat.Meaning
		var swapped []grammar.Phrase
		for _, meaning := range composed {
			if phrase, ok := swapPreposition(meaning.Derivation().Phrase); ok {
				before, swapped = append(before, meaning), append(swapped, phrase)
			}
		}
		after, _ := m.EvaluateAll(discocat.CopyObject, swapped)
		requireShare(t, "turn", countTurned(before, after), len(before), 95)
	})
}

// swapPreposition exchanges the head and the dependent of the outermost preposition.
func swapPreposition(p grammar.Phrase) (swapped grammar.Phrase, ok bool) {
	try := func(parts ...*grammar.Phrase) {
		for i := 0; i < len(parts) && !ok; i++ {
			*parts[i], ok = swapPreposition(*parts[i])
		}
	}
	switch p := p.(type) {
	case grammar.Modified:
		try(&p.Head)
		return p, ok
	case grammar.Clause:
		try(&p.Subject, &p.Object, &p.Indirect)
		return p, ok
	case grammar.Linked:
		if ok = p.Kind == grammar.Preposition; ok {
			p.Head, p.Dependent = p.Dependent, p.Head
		}
		try(&p.Head, &p.Dependent)
		return p, ok
	case grammar.Coordinated:
		p.Parts = slices.Clone(p.Parts)
		for i := range p.Parts {
			try(&p.Parts[i])
		}
		return p, ok
	}
	return p, false
}

func BenchmarkCompose(b *testing.B) {
	m := englishModel(b)
	for _, clauses := range []int{1, 10, 100} {
		text := "men" + strings.Repeat(" who love the books that describe old men", clauses)
		words := len(strings.Fields(text))
		b.Run(fmt.Sprint(words, " words"), func(b *testing.B) {
			compose := func() {
				if _, err := m.ComposeWith(discocat.CopyObject, text); err != nil {
					b.Fatal(err)
				}
			}
			compose() // builds the tensors
			for b.Loop() {
				compose()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*words), "ns/word")
		})
	}
}
