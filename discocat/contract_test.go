package discocat_test

import (
	"cmp"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/pregroup"
	"github.com/discocat-go/discocat/internal/testenv"
)

// A truth-valued model, in which a sentence is a number and not a noun.
func ExampleContract() {
	lex, err := pregroup.ParseLexicon("alice bob: n\nloves: n.r s n.l")
	if err != nil {
		log.Fatal(err)
	}
	loves, err := discocat.NewTensor([]float64{0, 1, 0.25, 0}, 2, 1, 2) // subject, sentence, object
	if err != nil {
		log.Fatal(err)
	}
	tensors := map[string]*discocat.Tensor{
		"alice": discocat.Vector{1, 0}.Tensor(), "bob": discocat.Vector{0, 1}.Tensor(), "loves": loves,
	}
	for _, text := range []string{"alice loves bob", "bob loves alice"} {
		chart, err := lex.Parse(text, pregroup.MustType("s"))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(discocat.Contract(chart.First(), tensors))
	}
	// Output:
	// [1] <nil>
	// [0.25] <nil>
}

// An oracle is a random model in which each word but the first is in each relation, with its
// tensors summed cell by cell from the same occurrences.
type oracle struct {
	model   *discocat.Model
	words   []string
	tensors map[string]*discocat.Tensor
}

const oracleDim = 3

func newOracle(t *testing.T) oracle {
	random := rand.New(rand.NewPCG(1, 2))
	o := oracle{words: strings.Fields("ant bee cow doe elk"), tensors: map[string]*discocat.Tensor{}}
	d := discocat.Definition{Words: map[string]discocat.Vector{}, Relations: map[corpus.Relation][][]string{}}
	for _, word := range o.words {
		for range oracleDim {
			d.Words[word] = append(d.Words[word], 0.1+random.Float32())
		}
		o.tensors[word+"/"] = d.Words[word].Tensor()
	}
	for _, relation := range corpus.Relations() {
		if _, feeds := grammar.FedBy(relation); !feeds {
			continue
		}
		random, heads := rand.New(rand.NewPCG(3, uint64(relation))), o.words[1:]
		if relation == corpus.Possessive {
			heads = []string{corpus.PossessiveMarker}
		}
		unseen := o.tensors[o.words[0]+"/"] // its context vector on a spider
		for range relation.Arity() - 2 {
			unseen = must(discocat.Sigma(unseen, 0))
		}
		o.tensors[o.words[0]+"/"+relation.String()] = unseen
		for _, head := range heads {
			var terms [2]*discocat.Tensor
			for i := range terms {
				occurrence, vectors := []string{head}, []*discocat.Tensor{}
				for range relation.Arity() - 1 {
					word := o.words[random.IntN(len(o.words))]
					occurrence, vectors = append(occurrence, word), append(vectors, d.Words[word].Tensor())
				}
				d.Relations[relation] = append(d.Relations[relation], occurrence)
				terms[i], _ = discocat.Product(vectors...)
			}
			cells := terms[0].Cells()
			for i, x := range terms[1].Cells() {
				cells[i] += x
			}
			o.tensors[head+"/"+relation.String()], _ = discocat.NewTensor(cells, terms[0].Shape()...)
		}
	}
	var err error
	if o.model, err = discocat.Define(d); err != nil {
		t.Fatal(err)
	}
	return o
}

// check compares a composer's meaning with the contraction of its diagram. For the copying
// composers it does so with the oracle's own tensors too.
func (o oracle) check(t *rapid.T, c discocat.Composer, p grammar.Phrase) {
	meaning, err := o.model.Evaluate(c, p)
	if _, bare := errors.AsType[*discocat.UnseenError](err); bare {
		return
	}
	diagram, drawErr := meaning.Diagram()
	if err = cmp.Or(err, drawErr); err != nil {
		t.Fatal(err)
	}
	tensors, err := o.model.Tensors(diagram)
	if err != nil {
		t.Fatalf("%v under %s: %v\n%v", p, c.Name(), err, diagram)
	}
	closed := must(meaning.Tensor())
	contractions := []*discocat.Tensor{must(discocat.Contract(diagram, tensors))}
	if c == discocat.CopySubject || c == discocat.CopyObject {
		contractions = append(contractions, must(discocat.Contract(diagram, o.tensors)), cmp.Or(o.contractByCups(t, diagram), closed))
	}
	for i, plain := range contractions {
		if !plain.Equal(closed, 1e-3) {
			t.Fatalf("%v under %s is %v, but contraction %d gives %v:\n%v", p, c.Name(), closed, i, plain, diagram)
		}
	}
}

// eachComposer runs a property for every built-in composer, and one of a user's.
func eachComposer(t *testing.T, property func(t *rapid.T, c discocat.Composer)) {
	gated := func(s *discocat.Step) (discocat.Value, error) {
		return s.Args[0].Unit().Add(s.Sum().Mul(s.Args[0])), nil
	}
	own := must(discocat.WithRules("own", discocat.CopySubject, discocat.Rules{grammar.Adjective: gated, grammar.Participle: gated}))
	for _, c := range append(discocat.Composers(), own) {
		t.Run(c.Name(), func(t *testing.T) { testenv.Check(t, func(t *rapid.T) { property(t, c) }) })
	}
}

// contractByCups fuses no spiders across words: it makes each word's whole tensor,
// and applies ε for each cup. It returns nil if too many wires are open at once.
func (o oracle) contractByCups(t *rapid.T, d *pregroup.Diagram) *discocat.Tensor {
	whole, _ := discocat.Product()
	var open []int
	ports := 0
	for _, w := range d.Words {
		if len(open)+len(w.Type) > 9 {
			return nil
		}
		tensor, err := o.wholeTensor(w)
		if err == nil {
			whole, err = discocat.Product(whole, tensor)
		}
		for range w.Type {
			open, ports = append(open, ports), ports+1
		}
		for i := 0; err == nil && i+1 < len(open); i++ {
			if slices.Contains(d.Cups, pregroup.Cup{Left: open[i], Right: open[i+1]}) {
				whole, err = discocat.Epsilon(whole, i)
				open, i = slices.Delete(open, i, i+2), -1
			}
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return whole
}

// wholeTensor is a word's box where the ports of each spider agree, and 0 elsewhere.
func (o oracle) wholeTensor(w pregroup.Word) (*discocat.Tensor, error) {
	shape, size := slices.Repeat([]int{oracleDim}, len(w.Type)), 1
	for range shape {
		size *= oracleDim
	}
	cells := make([]float64, size)
	for at := range cells {
		values, rest := map[int]int{}, at
		cells[at] = 1
		for _, spider := range slices.Backward(w.Inside.Ports) {
			if value, set := values[spider]; set && value != rest%oracleDim {
				cells[at] = 0
			}
			values[spider], rest = rest%oracleDim, rest/oracleDim
		}
		if box := w.Inside.Box; box != nil {
			var index []int
			for _, spider := range box.Legs {
				index = append(index, values[spider])
			}
			cells[at] *= o.tensors[box.Name+"/"+box.Kind].At(index...)
		}
	}
	return discocat.NewTensor(cells, shape...)
}

func (o oracle) phrase(t *rapid.T, depth int) grammar.Phrase {
	word := grammar.NewWord(rapid.SampledFrom(o.words).Draw(t, "word"))
	if depth == 0 {
		return word
	}
	part := func() grammar.Phrase { return o.phrase(t, rapid.IntRange(0, depth-1).Draw(t, "depth")) }
	variety := uint8(rapid.IntRange(0, 2).Draw(t, "variety"))
	switch rapid.IntRange(0, 6).Draw(t, "construction") {
	case 0:
		return grammar.Modified{Kind: grammar.Construction(rapid.IntRange(0, int(grammar.Number)).Draw(t, "kind")), Modifier: word, Head: part()}
	case 1:
		return grammar.Linked{Kind: grammar.Preposition + grammar.Construction(variety), Relator: word, Head: part(), Dependent: part()}
	case 2:
		return grammar.Coordinated{Parts: []grammar.Phrase{part(), part(), part()}[variety:]}
	case 3:
		return grammar.Clause{Verb: word, Subject: part(), Copied: grammar.Role(variety % 2)}
	case 4:
		return grammar.Clause{Verb: word, Object: part(), Copied: grammar.Role(variety &^ 1)}
	case 5:
		return grammar.Clause{Verb: word, Subject: part(), Object: part(), Copied: grammar.Role(variety)}
	}
	return grammar.Clause{Verb: word, Subject: part(), Object: part(), Indirect: part(), Copied: grammar.Role(rapid.IntRange(0, 3).Draw(t, "copied"))}
}

func TestDiagramsContractToMeaningsOfNestedPhrases(t *testing.T) {
	o := newOracle(t)
	eachComposer(t, func(t *rapid.T, c discocat.Composer) { o.check(t, c, o.phrase(t, 4)) })
}

// Any dependency tree, in any word order, with function words and unknown ones.
func TestDiagramsContractToMeaningsOfDependencyTrees(t *testing.T) {
	o := newOracle(t)
	tags := strings.Fields("NOUN VERB VERB ADJ")
	words := strings.Fields(`/nsubj /nsubj /nsubj:pass /obj /obj /iobj /obl /obl:agent /nmod:poss /amod /advmod /compound /acl
		/acl:relcl /ccomp /xcomp /conj /case /mark the/det be/cop will/aux not/advmod and/cc 's/case who/nsubj that/obj xyzzy/obj`)
	eachComposer(t, func(t *rapid.T, c discocat.Composer) {
		s := make(corpus.Sentence, rapid.IntRange(1, 12).Draw(t, "words"))
		places := make([]int, len(s))
		for i := range places {
			places[i] = i
		}
		places = rapid.Permutation(places).Draw(t, "order")
		for i, place := range places {
			form, rel, head := "", "root", 0
			if i > 0 {
				form, rel, _ = strings.Cut(rapid.SampledFrom(words).Draw(t, "word"), "/")
				head = places[rapid.IntRange(0, i-1).Draw(t, "head")] + 1
			}
			if form == "" {
				form = rapid.SampledFrom(o.words).Draw(t, "form")
			}
			s[place] = corpus.Token{Form: form, Lemma: form, UPOS: rapid.SampledFrom(tags).Draw(t, "tag"), Rel: rel, Head: head}
		}
		d, err := grammar.FromTree(s, o.model)
		if err != nil {
			t.Fatal(err)
		}
		o.check(t, c, d.Phrase)
	})
}

// An elliptical text has the vector of its written-out form, and its diagram contracts to that.
func TestEllipsisHasTheMeaningOfItsWrittenOutForm(t *testing.T) {
	o := newOracle(t)
	forms := [][2]string{ // of a subject, a verb phrase and another subject
		{"%s %s and %s do too", "%s %s and %s %[2]s"},
		{"%s %s and so do %s", "%s %s and %s %[2]s"},
		{"%s %s. %s do too.", "%s %s. %s %[2]s."},
		{"%s %s but %s don't", "%s %s but %s don't %[2]s"},
		{"%s can %s and %s can too", "%s can %s and %s can %[2]s"},
		{"%s will %s and so will %s", "%s will %s and %s will %[2]s"},
		{"%s do not %s and neither do %s", "%s do not %s and %s do not %[2]s"},
	}
	eachComposer(t, func(t *rapid.T, c discocat.Composer) {
		word := func() string { return rapid.SampledFrom(o.words).Draw(t, "word") }
		phrase := word() + "/v" + rapid.SampledFrom([]string{"", " " + word() + "/n", " the " + word() + "/adj " + word() + "/n"}).Draw(t, "object")
		form, parts := rapid.SampledFrom(forms).Draw(t, "form"), []any{word() + "/n", phrase, word() + "/n"}
		short, long := must(o.model.Parse(fmt.Sprintf(form[0], parts...))), must(o.model.Parse(fmt.Sprintf(form[1], parts...)))
		o.check(t, c, short.Phrase)
		got, want := must(o.model.Evaluate(c, short.Phrase)), must(o.model.Evaluate(c, long.Phrase))
		if !must(got.Tensor()).Equal(must(want.Tensor()), 1e-6) {
			t.Fatalf("%s is %v, but %s is %v", short.Text, short.Phrase, long.Text, long.Phrase)
		}
		if d := must(got.Diagram()); c != discocat.VerbOnly && !slices.ContainsFunc(d.Words, func(w pregroup.Word) bool { return w.Original > 0 }) {
			t.Fatalf("%s has no copy in\n%v", short.Text, d)
		}
	})
}

func TestAModelSuppliesTheTensorsOfAnyDiagram(t *testing.T) {
	o := newOracle(t)
	lex := must(pregroup.ParseLexicon("ant cow: n\nbee: n n.l\ndoe: n.r s n.l\nelk: n n n"))
	d := must(lex.Parse("bee ant doe cow", pregroup.MustType("s"))).First()
	p := grammar.Triple("ant", "doe", "cow")
	p.Subject = grammar.Modified{Modifier: grammar.NewWord("bee"), Head: p.Subject}
	want := must(must(o.model.Evaluate(discocat.CopyObject, p)).Tensor())
	for _, d := range []*pregroup.Diagram{d, must(must(grammar.FromPhrase(p)).Diagram(grammar.Free))} {
		if got := must(discocat.Contract(d, must(o.model.Tensors(d)))); !got.Equal(want, 1e-5) {
			t.Errorf("got %v, want %v for\n%v", got, want, d)
		}
	}

	square := discocat.NewComposer("square", func(s discocat.Vector, _ discocat.Verb, _ discocat.Vector) discocat.Vector { return s.Mul(s) })
	for want, d := range map[string]*pregroup.Diagram{
		"no construction has the type n n n": must(lex.Parse("elk", pregroup.MustType("n n n"))).First(),
		"not linear":                         must(must(o.model.Evaluate(square, p)).Diagram()),
	} {
		if _, err := o.model.Tensors(d); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}
}

func TestContractNamesWhatIsWrong(t *testing.T) {
	lex, err := pregroup.ParseLexicon("x: n\nf: n.r n\nall: n")
	if err != nil {
		t.Fatal(err)
	}
	pair, wide := discocat.Vector{1, 2}.Tensor(), make(discocat.Vector, 1000).Tensor()
	square, _ := discocat.NewTensor(make([]float64, 9), 3, 3)
	for _, c := range []struct {
		text, target, want string
		tensors            map[string]*discocat.Tensor
	}{
		{"x f", "n", `no tensor for "f"`, map[string]*discocat.Tensor{"x": pair}},
		{"x f", "n", `"f" has 2 wires`, map[string]*discocat.Tensor{"x": pair, "f": pair}},
		{"x f", "n", `2 dimensions from "x" meets one of 3 from "f"`, map[string]*discocat.Tensor{"x": pair, "f": square}},
		{"all all all", "n n n", "limit", map[string]*discocat.Tensor{"all": wide}},
	} {
		chart, err := lex.Parse(c.text, pregroup.MustType(c.target))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := discocat.Contract(chart.First(), c.tensors); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}
