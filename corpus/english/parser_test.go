package english_test

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/corpus/english"
)

// arcs lists a sentence's arcs as relation(head,dependant), in lower-case lemmas.
func arcs(s corpus.Sentence) (all []string) {
	for _, t := range s {
		if t.Head > 0 {
			all = append(all, strings.ToLower(fmt.Sprintf("%s(%s,%s)", t.Rel, s[t.Head-1].Lemma, t.Lemma)))
		}
	}
	return all
}

func checkArcs(t *testing.T, s corpus.Sentence, want string) {
	t.Helper()
	for arc := range strings.FieldsSeq(want) {
		if !slices.Contains(arcs(s), arc) {
			t.Errorf("%q lacks %s: %v", s.Text(), arc, arcs(s))
		}
	}
}

func TestConstructions(t *testing.T) {
	for text, want := range map[string]string{
		"dogs chase cats":                       "nsubj(chase,dog) obj(chase,cat)",
		"a hound that pursues a kitten":         "acl:relcl(hound,pursue) obj(pursue,kitten)",
		"the dog bit the man":                   "nsubj(bite,dog) obj(bite,man)",
		"large strong fire":                     "amod(fire,large) amod(fire,strong)",
		"get on a ship":                         "obl(get,ship) case(ship,on)",
		"The mice were eaten by an owl.":        "nsubj:pass(eat,mouse) aux:pass(eat,be) obl:agent(eat,owl)",
		"Ann’s brother didn’t give up his job.": "nmod:poss(brother,ann) advmod(give,not) compound:prt(give,up) obj(give,job)",
		"The teacher gave the pupils a book.":   "iobj(give,pupil) obj(give,book)",
		"Storm Destroys Homes In The North":     "nsubj(destroy,storm) obj(destroy,home)",
		"THE COUNCIL APPROVED THE BUDGET":       "nsubj(approve,council) obj(approve,budget)",
		"She opened a cafe\u0301.":              "obj(open,caf\u00e9)",
		"They \ufb01nished the re\u00adport.":   "obj(finish,report)",
	} {
		checkArcs(t, english.Default().Parse(text)[0], want)
	}
}

func TestTypographyDoesNotChangeTheTree(t *testing.T) {
	plain := english.Default().Parse(`"It's Zoë's café," she said, "isn't it?"`)
	fancy := english.Default().Parse("“It’s  Zoe\u0308’s cafe\u0301,”\u00a0she said, “isn’t it?”")
	if len(fancy) != 1 || !slices.Equal(arcs(plain[0]), arcs(fancy[0])) {
		t.Errorf("got %v, want %v", fancy, plain)
	}
}

func TestHintsSteerTheTree(t *testing.T) {
	for _, c := range []struct {
		hints english.Hints
		want  string
	}{
		{english.Hints{{UPOS: "VERB"}}, "obj(water,plant)"},
		{english.Hints{{UPOS: "NOUN"}, {UPOS: "NOUN"}, {UPOS: "surplus"}}, "compound(plant,water)"},
		{english.Hints{{Bias: []english.Bias{{UPOS: "VERB", LogOdds: 20}}}}, "obj(water,plant)"},
		{english.Hints{{}, {UPOS: "VERB"}}, "nsubj(plant,water)"},
	} {
		s := english.Tokenise("water plants")
		english.Default().AnnotateWith(s, c.hints)
		checkArcs(t, s, c.want)
	}
}

func TestAnnotateKeepsLemmas(t *testing.T) {
	s := corpus.Sentence{{Form: "Dogs", Lemma: "hound"}, {Form: ""}, {Form: "barked"}}
	english.Default().Annotate(s)
	if s[0].Lemma != "hound" || s[2].Lemma != "bark" {
		t.Errorf("got %v", s)
	}
}

func TestLemma(t *testing.T) {
	for upos, pairs := range map[string]string{
		"NOUN": "papers:paper Cities:city boxes:box horses:horse movies:movie viruses:virus heroes:hero wolves:wolf women:woman " +
			"criteria:criterion glass:glass species:species analysis:analysis lens:lens gas:gas chaos:chaos specimen:specimen geese:goose building:building blorfs:blorf",
		"VERB": "sniffing:sniff hoping:hope hopping:hop singing:sing travelled:travel spelled:spell tried:try died:die agreed:agree " +
			"pursues:pursue catches:catch slew:slay bitten:bite bit:bite saw:see dying:die focus:focus need:need bring:bring caused:cause visited:visit glorbified:glorbify frobnicating:frobnicate",
		"ADJ": "larger:large biggest:big happier:happy better:good clever:clever honest:honest",
	} {
		for pair := range strings.FieldsSeq(pairs) {
			form, want, _ := strings.Cut(pair, ":")
			if got := english.Default().Lemma(form, upos); got != want {
				t.Errorf("the %s %s gives %s, want %s", upos, form, got, want)
			}
		}
	}
}

func TestRespellings(t *testing.T) {
	for pair := range strings.FieldsSeq("colour:color favourite:favorite organise:organize organisation:organization analyse:analyze " +
		"centre:center defence:defense catalogue:catalog travelled:traveled anaemia:anemia grey:gray programme:program odour:odor i\u0307zmir:izmir") {
		british, american, _ := strings.Cut(pair, ":")
		if !slices.Contains(english.Respellings(british), american) || !slices.Contains(english.Respellings(american), british) {
			t.Errorf("%s gives %v and %s gives %v", british, english.Respellings(british), american, english.Respellings(american))
		}
	}
	if got := english.Respellings("four"); len(got) > 0 {
		t.Errorf("four gives %v", got)
	}
}

func TestRecognises(t *testing.T) {
	for sample, want := range map[string]bool{
		"":                true,
		"dogs chase cats": true,
		"He guffawed uproariously, then skedaddled sheepishly.":                                                      true,
		"https://example.org/some/very/long/address.html":                                                            true,
		"Mitochondrial phosphorylation is inhibited by oligomycin, which binds the synthase in hepatocytes.":         true,
		"hounds pursue kittens\nwolves devour lambs\nsparrows peck crumbs\notters catch trout\nbadgers dig burrows":  true,
		"Der Hund jagt die Katze durch den Garten, und die Kinder schauen ihm dabei aus dem Fenster zu.":             false,
		"Le chien poursuit le chat dans le jardin pendant que les enfants le regardent par la fenêtre.":              false,
		"El perro persigue al gato por el jardín mientras los niños lo miran desde la ventana de la casa.":           false,
		"De hond jaagt de kat door de tuin en de kinderen kijken er vanuit het raam van het huis naar, want het is.": false,
		"Собака гонится за кошкой по саду, а дети смотрят на неё из окна.":                                           false,
		"狗在花园里追猫，孩子们从窗户里看着它，觉得非常有趣。":                                                                                 false,
	} {
		if got := english.Default().Recognises(sample); got != want {
			t.Errorf("%q gives %v", sample, got)
		}
	}
}

func checkTree(t *testing.T, s corpus.Sentence) {
	t.Helper()
	roots := 0
	for i, token := range s {
		if token.Head == 0 {
			roots++
		}
		if (token.Head == 0) != (token.Rel == "root") || token.Rel == "" || token.UPOS == "" || token.Lemma == "" {
			t.Fatalf("token %d is %+v", i+1, token)
		}
		for head, steps := token.Head, 0; head != 0; head, steps = s[head-1].Head, steps+1 {
			if steps > len(s) {
				t.Fatalf("token %d is in a cycle", i+1)
			}
		}
	}
	if roots != 1 {
		t.Fatalf("%d roots", roots)
	}
}

func TestEndlessTextIsCut(t *testing.T) {
	for _, unit := range []string{"dogs chase cats ", "a,", "(", "and so on, "} {
		text := strings.Repeat(unit, 3*english.MaxSentence)
		tokens := 0
		for s := range english.Default().Sentences(text) {
			if checkTree(t, s); len(s) > english.MaxSentence {
				t.Fatalf("%q: a sentence of %d tokens", unit, len(s))
			}
			tokens += len(s)
		}
		whole := english.Tokenise(text)
		english.Default().Annotate(whole)
		if checkTree(t, whole); tokens != len(whole) {
			t.Errorf("%q: %d tokens of %d", unit, tokens, len(whole))
		}
	}
}

// TestEveryProcessorAgrees pins the output, on which counts with this fingerprint depend.
func TestEveryProcessorAgrees(t *testing.T) {
	const words = "the old man sees ships that sink and dogs run to her with time , very"
	random, vocabulary := rand.New(rand.NewPCG(1, 1)), strings.Fields(words)
	var text strings.Builder
	for range 2000 { // a salad is full of close decisions
		text.WriteString(vocabulary[random.IntN(len(vocabulary))] + " ")
	}
	sum := crc32.ChecksumIEEE(fmt.Append(nil, english.Default().Parse(text.String())))
	if got, want := fmt.Sprintf("%s %08x", english.Default().Fingerprint(), sum), "english-a94fc6c28ca957c8 64780a28"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestConcurrentUse(t *testing.T) {
	text := strings.Repeat("The cat that the dog chased ran up a tree. Nobody saw it again! ", 20)
	want := english.Default().Parse(text)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if !reflect.DeepEqual(english.Default().Parse(text), want) {
				t.Error("the trees differ")
			}
		})
	}
	group.Wait()
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"", "Dr. No can't.\n\n“Why?” he asked", "n't 's www. a@b.c 1,000km :-)", "\xff\xc3 e\u0301\u00ad\x00\r", "a\nB\n\"\n1. x"} {
		f.Add(seed)
	}
	visible := func(text string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf) {
				return -1
			}
			return r
		}, text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var kept strings.Builder
		for s := range english.Default().Sentences(text) {
			checkTree(t, s)
			kept.WriteString(visible(forms(s)))
		}
		if kept.String() != visible(text) {
			t.Errorf("the tokens spell %q", kept.String())
		}
		english.Default().Recognises(text)
		english.Default().Lemma(text, "VERB")
		english.Respellings(text)
	})
}
