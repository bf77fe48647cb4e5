package typed_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/internal/typed"
	"github.com/discocat-go/discocat/internal/testenv"
)

type lexicon map[string]grammar.Usage

func (l lexicon) Usage(lemma string) (grammar.Usage, bool) {
	usage, ok := l[lemma]
	return usage, ok
}

func (lexicon) PairCount(corpus.Relation, string, string) int { return 0 }

// add gives each of the words the counts as noun, verb, adjective, adverb and anything else.
func (l lexicon) add(words string, n, v, adj, adv, other int) lexicon {
	for word := range strings.FieldsSeq(words) {
		l[word] = grammar.Usage{Total: n + v + adj + adv + other, Noun: n, Verb: v, Adjective: adj, Adverb: adv, Transitive: v / 10}
	}
	return l
}

func smallEnglish() lexicon {
	return lexicon{}.
		add("cat pupil kitten cargo color harbour business garden t-shirt café", 1000, 0, 0, 0, 0).
		add("dog man hound", 1000, 3, 0, 0, 0).
		add("ship fire book", 1000, 100, 0, 0, 0).
		add("chase show result name bite bark love", 500, 500, 0, 0, 0).
		add("write pursue sink describe say", 10, 1000, 0, 0, 0).
		add("large strong old sorry", 5, 0, 1000, 5, 0).
		add("very loudly", 0, 0, 10, 1000, 0).
		add("in the that who and", 1, 0, 0, 0, 1000).
		add("table", 1000, 30, 0, 0, 0).
		add("have", 0, 400, 0, 0, 600).
		add("dogs cats", 2, 0, 0, 0, 0)
}

func TestShortPhrases(t *testing.T) {
	for _, c := range []struct {
		text, want string
		structured bool
	}{
		{"table show result", "show(table, result)", true},
		{"man ship cargo", "ship(man, cargo)", true},
		{"pupil table show", "table(pupil, show)", true},
		{"dogs chase cats", "chase(dog, cat)", true},
		{"  “DOGS Chased cats.” ", "chase(dog, cat)", true},
		{"dog chase xyzzy", "chase(dog, xyzzy)", true},
		{"dog xyzzy cat", "xyzzy(dog, cat)", true},
		{"dog chase Xyzzy", "chase(dog, xyzzy)", false},
		{"the xyzzy", "the(xyzzy)", false},
		{"Dogs!", "dog", true},
		{"xyzzy", "xyzzy", true},
		{"the", "the", true},
		{"colours", "color", true},
		{"harbor", "harbour", true},
		{"T-shirt.", "t-shirt", true},
		{"cafe\u0301", "café", true},
		{"large strong fire", "large(strong(fire))", false},
		{"large xyzzy fire", "large(xyzzy(fire))", false},
		{"very old ship", "very(old(ship))", false},
		{"cargo ship", "cargo(ship)", false},
		{"old ships sink", "sink(old(ship))", false},
		{"dogs bark loudly", "loudly(bark(dog))", false},
		{"say sorry", "say(_, sorry)", false},
		{"old table show strong result", "show(old(table), strong(result))", false},
		{"dog chase cat in garden", "in(*chase(dog, cat), garden)", false},
		{"dogs have books", "have(dog, book)", true},
		{"Dogs bark. Ships sink!", "[bark(dog) & sink(ship)]", false},
		{"cats that dogs chase bark", "bark(chase(dog, *cat))", false},
		{"men who love books that describe ships that sink", "love(*man, describe(*book, sink(*ship)))", false},
		{"the cat that the dog that the man loves chased", "chase(love(man, *dog), *cat)", false},
		{"the books men love", "love(man, *book)", false},
		{"the man who is in the garden barks", "bark(in(*man, garden))", false},
		{"dogs are old", "old(dog)", false},
		{"dogs and cats", "[dog & cat]", false},
		{"show/v business", "show(_, business)", false},
		{"show/n business", "show(business)", false},
		{"table show/n result/n.", "table(show(result))", false},
		{"the dog table/v the cat", "table(dog, cat)", false},
	} {
		d, err := typed.NewReader(smallEnglish()).Derive(c.text)
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if got := fmt.Sprint(d.Phrase); got != c.want || d.Structured != c.structured {
			t.Errorf("%q: got %s, structured %v; want %s, %v", c.text, got, d.Structured, c.want, c.structured)
		}
	}
}

func TestTriplesNeedNoEnglish(t *testing.T) {
	for name, lex := range map[string]lexicon{
		"no counts": lexicon{}.add("hund jagen katze", 0, 0, 0, 0, 50),
		"counts":    lexicon{}.add("hund katze", 9, 0, 0, 0, 0).add("jagen", 0, 4, 0, 0, 0),
	} {
		d, err := typed.NewReader(lex).Derive("Hund jagen Katze")
		if err != nil || fmt.Sprint(d.Phrase) != "jagen(hund, katze)" || !d.Structured {
			t.Errorf("%s: got %+v, %v", name, d, err)
		}
	}
}

// withPairs also counts pairs, under keys such as "compound cargo ship".
type withPairs struct {
	lexicon
	counts map[string]int
}

func (l withPairs) PairCount(r corpus.Relation, lemma, argument string) int {
	return l.counts[fmt.Sprint(r, " ", lemma, " ", argument)]
}

func TestCountsOfPairsTellCompoundsFromTriples(t *testing.T) {
	for want, counts := range map[string]map[string]int{
		"ship(cargo, fire)": {"compound cargo ship": 30, "transitive ship cargo": 10},
		"cargo(ship(fire))": {"compound cargo ship": 30},
	} {
		if d, err := typed.NewReader(withPairs{smallEnglish(), counts}).Derive("cargo ship fire"); err != nil || fmt.Sprint(d.Phrase) != want {
			t.Errorf("with %v: got %+v, %v", counts, d, err)
		}
	}
}

func TestFreeTextKeepsEveryWord(t *testing.T) {
	d, err := typed.NewReader(smallEnglish()).Derive("The dogs do not chase the Xyzzy cats.")
	if err != nil {
		t.Fatal(err)
	}
	if fmt.Sprint(d.Phrase) != "not(chase(dog, xyzzy(cat)))" || !slices.Equal(d.Unknown, []string{"Xyzzy"}) {
		t.Errorf("got %+v", d)
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":              "no words",
		" ... ?":        "no words",
		"is not":        "only function words",
		"an xyzzy":      `"xyzzy"`,
		"plugh xyzzy":   `"plugh", "xyzzy"`,
		"dog " + long(): "limit of 10,000 words",
	} {
		if _, err := typed.NewReader(smallEnglish()).Derive(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %s", text, err, want)
		}
	}
}

func long() string { return strings.Repeat("in the garden ", grammar.MaxWords/3) + "dog" }

func TestTheLongestPhraseIsRead(t *testing.T) {
	d, err := typed.NewReader(smallEnglish()).Derive(long())
	if err != nil {
		t.Fatal(err)
	}
	if got, want := len(slices.Collect(grammar.Words(d.Phrase))), grammar.MaxWords/3*2+1; got != want {
		t.Errorf("%d content words, want %d", got, want)
	}
	if _, err := d.Diagram(grammar.Free); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("its diagram: %v", err)
	}
}

func TestCopiesCountTowardsTheLimit(t *testing.T) {
	text := "men chase the very large old dogs in the garden" + strings.Repeat(" and so do cats", grammar.MaxWords/5)
	if _, err := typed.NewReader(smallEnglish()).Derive(text); !errors.Is(err, grammar.ErrTooLong) {
		t.Errorf("got %v", err)
	}
}

func TestResolveKeepsAKnownWord(t *testing.T) {
	for word, want := range map[string]string{"Dogs": "dogs", "kittens": "kitten", "pursuing": "pursue", "colour": "color", "xyzzy": ""} {
		if got, ok := typed.Resolve(word, "", smallEnglish()); ok != (want != "") || ok && got != want {
			t.Errorf("%s: got %s, %v", word, got, ok)
		}
	}
}

func TestResolveStaysInItsPartOfSpeech(t *testing.T) {
	for upos, want := range map[string]bool{"NOUN": false, "VERB": true} {
		if got, ok := typed.Resolve("writing", upos, smallEnglish()); ok != want {
			t.Errorf("as %s: got %s, %v", upos, got, ok)
		}
	}
}

func TestAnyOrderOfWordsIsRead(t *testing.T) {
	r := typed.NewReader(smallEnglish())
	words := strings.Fields(`dog dogs chase chased men love old very xyzzy who that which and the a is not have by in 's
		there to , . do does can too so neither nor but either what ' t show/v in/prep that/n`)
	testenv.Check(t, func(t *rapid.T) {
		checkText(t, strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 1, 16).Draw(t, "words"), " "), r)
	})
}

// checkText checks that a text is derived, unless it has nothing to compose.
func checkText(t rapid.TB, text string, r *typed.Reader) {
	d, err := r.Derive(text)
	if _, empty := errors.AsType[*grammar.NoContentError](err); empty || errors.Is(err, grammar.ErrEmpty) {
		return
	} else if err != nil {
		t.Fatal(err)
	}
	checkDerivation(t, d)
}

func FuzzDerive(f *testing.F) {
	for _, seed := range []string{"dogs chase cats", "the man's old/adj ship, which sank.", "there is not a dog by the and", "/v a/n/v \xff'", "men don 't bark, nor do dogs. So can cats, and I will be too"} {
		f.Add(seed)
	}
	small := typed.NewReader(smallEnglish())
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) <= grammar.MaxDiagramWords {
			checkText(t, text, small)
			checkText(t, text, anyEnglish)
		}
	})
}

func BenchmarkDerive(b *testing.B) {
	r := typed.NewReader(smallEnglish())
	texts := []string{"dogs chase cats", "The old man is writing a book in the garden."}
	for _, clauses := range []int{4, 40, 400} {
		texts = append(texts, "men"+strings.Repeat(" who love the books that describe old men", clauses))
	}
	for _, text := range texts {
		words := len(strings.Fields(text))
		b.Run(fmt.Sprint(words, " words"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := r.Derive(text); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*words), "ns/word")
		})
	}
}
