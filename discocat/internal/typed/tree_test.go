package typed_test

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/internal/typed"
	"github.com/discocat-go/discocat/internal/testenv"
)

// knowsAll knows every word but "xyzzy", and every verb with a particle.
type knowsAll struct{}

func (knowsAll) Usage(lemma string) (grammar.Usage, bool) {
	if strings.Contains(lemma, "_") {
		return grammar.Usage{Verb: 1}, true
	}
	return grammar.Usage{Total: 1}, !strings.Contains(lemma, "xyzzy") && !strings.Contains(lemma, " ")
}

func (knowsAll) PairCount(corpus.Relation, string, string) int { return 0 }

var anyEnglish = typed.NewReader(knowsAll{})

// tree reads tokens of the form "word/TAG/relation/head". VBN stands for a past participle.
func tree(source string) (s corpus.Sentence) {
	for field := range strings.FieldsSeq(source) {
		parts := strings.Split(field, "/")
		t := corpus.Token{Form: parts[0], Lemma: parts[0], UPOS: parts[1], Rel: parts[2]}
		t.Head, _ = strconv.Atoi(parts[3])
		if t.UPOS == "VBN" {
			t.UPOS, t.XPOS = "VERB", "VBN"
		}
		s = append(s, t)
	}
	return s
}

func TestConstructions(t *testing.T) {
	for _, c := range []struct{ name, tree, phrase, types string }{
		{
			"noun phrase", "the/DET/det/4 old/ADJ/amod/4 cargo/NOUN/compound/4 ship/NOUN/root/0",
			"old(cargo(ship))", "n n.l, n n.l, n n.l, n",
		},
		{"numeral", "two/NUM/nummod/2 ship/NOUN/root/0", "two(ship)", "n n.l, n"},
		{
			"adverb and auxiliary", "dog/NOUN/nsubj/5 do/AUX/aux/5 not/PART/advmod/5 often/ADV/advmod/5 bark/VERB/root/0 ./PUNCT/punct/5",
			"not(often(bark(dog)))", "n, n.r s s.l n, n.r s s.l n, n.r s s.l n, n.r s",
		},
		{
			"adverb before the object", "eat/VERB/root/0 slowly/ADV/advmod/1 soup/NOUN/obj/1",
			"slowly(eat(_, soup))", "s n.l, n s.r s n.l, n",
		},
		{
			"ditransitive", "man/NOUN/nsubj/2 give/VERB/root/0 dog/NOUN/iobj/2 bone/NOUN/obj/2",
			"give(man, bone, dog)", "n, n.r s n.l n.l, n, n",
		},
		{
			"passive", "cat/NOUN/nsubj:pass/3 be/AUX/aux:pass/3 chase/VBN/root/0 by/ADP/case/5 dog/NOUN/obl:agent/3",
			"chase(dog, cat)", "n, n.r s s.l n, n.r s n.l, n n.l, n",
		},
		{"past participle", "cat/NOUN/root/0 chase/VBN/acl/1", "chase(_, *cat)", "n, n.r n"},
		{"present participle", "dog/NOUN/root/0 chase/VERB/acl/1 cat/NOUN/obj/2", "chase(*dog, cat)", "n, n.r n n.l, n"},
		{"copula with a noun", "dog/NOUN/nsubj/3 be/AUX/cop/3 animal/NOUN/root/0", "be(*dog, animal)", "n, n.r s n.l, n"},
		{
			"copula with adjectives", "dog/NOUN/nsubj/3 be/AUX/cop/3 big/ADJ/root/0 and/CCONJ/cc/5 black/ADJ/conj/3",
			"black(big(dog))", "n, n.r s s.l n, n.r s, s.r s, s.r s",
		},
		{
			"copula with a preposition", "ship/NOUN/nsubj/4 be/AUX/cop/4 in/ADP/case/4 port/NOUN/root/0",
			"in(*ship, port)", "n, n.r s s.l n, n.r s n.l, n",
		},
		{"existential", "there/PRON/expl/2 be/VERB/root/0 dog/NOUN/nsubj/2", "dog", "s s.l, s n.l, n"},
		{
			"prepositions", "man/NOUN/nsubj/4 on/ADP/case/3 deck/NOUN/nmod/1 sing/VERB/root/0 at/ADP/case/6 night/NOUN/obl/4",
			"at(*sing(on(*man, deck)), night)", "n, n.r n n.l, n, n.r s, s.r s n.l, n",
		},
		{"possessive", "captain/NOUN/nmod:poss/3 's/PART/case/1 ship/NOUN/root/0", "'s(*ship, captain)", "n, n.r n n.l, n"},
		{
			"coordination", "cat/NOUN/root/0 ,/PUNCT/punct/3 dog/NOUN/conj/1 or/CCONJ/cc/5 mouse/NOUN/conj/1",
			"[cat & dog & mouse]", "n, n.r n, n.r n n.l, n",
		},
		{
			"subject relative", "man/NOUN/root/0 who/PRON/nsubj/3 love/VERB/acl:relcl/1 book/NOUN/obj/3",
			"love(*man, book)", "n, n.r n s.l n, n.r s n.l, n",
		},
		{
			"object relative", "book/NOUN/root/0 that/PRON/obj/4 man/NOUN/nsubj/4 love/VERB/acl:relcl/1",
			"love(man, *book)", "n, n.r n n.ll s.l, n, n.r s n.l",
		},
		{
			"relative without a pronoun", "book/NOUN/root/0 man/NOUN/nsubj/3 love/VERB/acl:relcl/1",
			"love(man, *book)", "n, n, n.r n.r n",
		},
		{
			"complement", "man/NOUN/nsubj/2 say/VERB/root/0 that/SCONJ/mark/5 ship/NOUN/nsubj/5 sink/VERB/ccomp/2",
			"say(*man, sink(ship))", "n, n.r s s.l, s s.l, n, n.r s",
		},
		{
			"object control", "man/NOUN/nsubj/2 ask/VERB/root/0 boy/NOUN/obj/2 to/PART/mark/5 go/VERB/xcomp/2",
			"ask(man, go(*boy))", "n, n.r s n.l, n, n.r n n.l n, n.r n",
		},
		{"particle", "man/NOUN/nsubj/2 give/VERB/root/0 up/ADP/compound:prt/2", "give_up(man)", "n, n.r s, s.r s"},
		{
			"split phrase", "man/NOUN/nsubj/2 come/VERB/root/0 with/ADP/case/4 hat/NOUN/nmod/1",
			"come(with(*man, hat))", "n, n.r s n.l n, n.r n n.l, n",
		},
		{"quantifier and negation", "no/DET/det/2 dog/NOUN/nsubj/4 never/ADV/advmod/4 bark/VERB/root/0", "never(bark(no(dog)))", "n n.l, n, n.r s s.l n, n.r s"},
		{
			"unknown head", "the/DET/det/3 big/ADJ/amod/3 xyzzy/NOUN/nsubj/4 bark/VERB/root/0",
			"bark(big(xyzzy))", "n n.l, n, n.r s",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			d, err := grammar.FromTree(tree(c.tree), anyEnglish)
			if err != nil {
				t.Fatal(err)
			}
			diagram, err := d.Diagram(grammar.Object)
			if err != nil {
				t.Fatal(err)
			}
			var types []string
			for _, w := range diagram.Words {
				types = append(types, w.Type.String())
			}
			got := [...]string{fmt.Sprint(d.Phrase), strings.Join(types, ", ")}
			if want := [...]string{c.phrase, c.types}; got != want || len(d.Fallbacks) > 0 {
				t.Errorf("got  %q %q\nwant %q", got, d.Fallbacks, want)
			}
		})
	}
}

func TestFallbacksAreReported(t *testing.T) {
	for source, want := range map[string]string{
		"give/VERB/root/0 dog/NOUN/iobj/1 bone/NOUN/obj/1":                     `"dog" is merged with "give"`,
		"town/NOUN/root/0 where/ADV/advmod/4 man/NOUN/nsubj/4 live/VERB/acl/1": `"live" is merged with "town"`,
	} {
		d, err := grammar.FromTree(tree(source), anyEnglish)
		if err != nil || len(d.Fallbacks) != 1 || !strings.Contains(d.Fallbacks[0], want) {
			t.Errorf("%s: got %+v, %v", source, d, err)
		}
	}
}

func TestBrokenTreesAreRefused(t *testing.T) {
	for _, source := range []string{"", "dog/NOUN/root/2", "dog/NOUN/root/-1", "dog/NOUN/root/1", "a/X/root/0 b/X/dep/3 c/X/dep/2"} {
		if _, err := grammar.FromTree(tree(source), anyEnglish); err == nil {
			t.Errorf("%q was accepted", source)
		}
	}
}

// checkDerivation checks that d reduces to n or s, and that its phrase and its
// diagram have the same words. It returns the words of the diagram.
func checkDerivation(t rapid.TB, d *grammar.Derivation) (words []string) {
	t.Helper()
	diagram, err := d.Diagram(grammar.Subject)
	if err != nil {
		t.Fatalf("%s: %v", d.Text, err)
	}
	if typ := diagram.Type().String(); typ != "n" && typ != "s" {
		t.Fatalf("%s reduces to %s", d.Text, typ)
	}
	var inPhrase, inDiagram []string
	known, _ := grammar.Prune(d.Phrase, func(s grammar.Step) bool { return s.Word.Class == grammar.Unknown })
	for w := range grammar.Words(known) {
		inPhrase = append(inPhrase, w.Lemma)
	}
	for _, w := range diagram.Words {
		words = append(words, w.Text)
		if box := w.Inside.Box; box != nil && box.Kind != "possessive" {
			inDiagram = append(inDiagram, box.Name)
		}
	}
	slices.Sort(inPhrase)
	if slices.Sort(inDiagram); !slices.Equal(inPhrase, inDiagram) {
		t.Fatalf("%s: the phrase %v has other tensors than\n%v", d.Text, d.Phrase, diagram)
	}
	return words
}

func TestAnyTreeReducesAndKeepsItsWords(t *testing.T) {
	forms := strings.Fields("a b c d e , the be not and that who by to there 's up")
	tags := strings.Fields("NOUN NOUN VERB VERB ADJ ADV ADP PRON AUX")
	rels := strings.Fields(`nsubj nsubj:pass obj iobj obl obl:agent nmod nmod:poss amod advmod compound compound:prt
		acl acl:relcl advcl ccomp xcomp conj cc case mark det aux aux:pass cop expl fixed dep`)
	testenv.Check(t, func(t *rapid.T) {
		s := make(corpus.Sentence, rapid.IntRange(1, 12).Draw(t, "words"))
		places := make([]int, len(s))
		for i := range places {
			places[i] = i
		}
		places = rapid.Permutation(places).Draw(t, "order")
		var want []string
		for i, place := range places {
			token := &s[place]
			token.Form = rapid.SampledFrom(forms).Draw(t, "form")
			token.Lemma, token.UPOS, token.Rel = token.Form, rapid.SampledFrom(tags).Draw(t, "tag"), "root"
			if i > 0 {
				token.Head = places[rapid.IntRange(0, i-1).Draw(t, "head")] + 1
				token.Rel = rapid.SampledFrom(rels).Draw(t, "relation")
			}
			if token.Form != "," {
				want = append(want, token.Form)
			}
		}
		d, err := grammar.FromTree(s, anyEnglish)
		if _, ok := errors.AsType[*grammar.NoContentError](err); ok {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		got := checkDerivation(t, d)
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Fatalf("%+v: the diagram has %q", s, got)
		}
	})
}

func TestTreebankSentencesReduce(t *testing.T) {
	sentences, err := corpus.ReadFile(testenv.Data(t, "ud/en_ewt-ud-dev.conllu.zst"))
	if err != nil {
		t.Fatal(err)
	}
	for name, derive := range map[string]func(corpus.Sentence) (*grammar.Derivation, error){
		"gold trees": func(s corpus.Sentence) (*grammar.Derivation, error) { return grammar.FromTree(s, anyEnglish) },
		"text":       func(s corpus.Sentence) (*grammar.Derivation, error) { return anyEnglish.Derive(s.Text()) },
	} {
		reduced, fallbacks := 0, 0
		for _, s := range sentences {
			if d, err := derive(s); err == nil {
				checkDerivation(t, d)
				reduced++
				fallbacks += cmp.Compare(len(d.Fallbacks), 0)
			}
		}
		t.Logf("%s: %d of %d sentences reduce, %d with a fallback", name, reduced, len(sentences), fallbacks)
		if 100*reduced < 95*len(sentences) {
			t.Errorf("%s: under 95%% reduce", name)
		}
	}
}
