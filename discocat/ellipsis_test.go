package discocat_test

import (
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/builtin"
	"github.com/discocat-go/discocat/discocat/grammar"
)

func ExampleModel_Parse_ellipsis() {
	m, err := builtin.Paper()
	if err != nil {
		log.Fatal(err)
	}
	d, err := m.Parse("dogs bark and so do foxes")
	if err != nil {
		log.Fatal(err)
	}
	diagram, err := d.Diagram(grammar.Object)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v\n%v", d.Phrase, diagram)
	// Output:
	// [bark(dog) & bark(fox)]
	//  dogs      bark          and            so          do      foxes     [bark]
	//             │
	//             ●───────────────────────────────────────────────────────────╮
	//             │                                                           │
	//  ━┯━       ━┯━                                               ━┯━       ━┯━
	//   │       ╭─●─╮       ╭───●───╮       ╭───╮       ╭───╮       │       ╭─●─╮
	//   n      n.r  s      s.r  s  s.l      s  s.l      s  s.l      n      n.r  s
	//   ╰───────╯   ╰───────╯   │   ╰───────╯   ╰───────╯   │       ╰───────╯   │
	//                           │                           ╰───────────────────╯
}

// steps lists all that a composer may see of a phrase, but for the words of an ellipsis.
func steps(p grammar.Phrase) (all string, copies int) {
	all = must(grammar.Fold(p, func(s grammar.Step, args [3]string) string {
		if s.Word.Original > 0 {
			copies++
		}
		if s.Construction == grammar.Ellipsis {
			return args[0]
		}
		return fmt.Sprint(s.Word.Lemma, s.Word.Class, s.Construction, s.Place, s.Sentence, s.Copied, args)
	}))
	return all, copies
}

func TestEllipsisIsReadAsItsWrittenOutForm(t *testing.T) {
	m := must(builtin.Best())
	for _, c := range [][2]string{
		{"men drink beer and women do too", "men drink beer and women drink beer"},
		{"men drink beer but women do not", "men drink beer but women do not drink beer"},
		{"men drink beer and so do women", "men drink beer and women drink beer"},
		{"Men drink beer. Women do too.", "Men drink beer. Women drink beer."},
		{"Men drink beer. But women do not.", "Men drink beer. But women do not drink beer."},
		{"men do not drink beer and neither do women", "men do not drink beer and women do not drink beer"},
		{"men don't drink beer, nor do women", "men don't drink beer, women do not drink beer"},
		{"Men don't smoke. Neither does Mary.", "Men don't smoke. Mary does not smoke."},
		{"men do not drink beer and women do not either", "men do not drink beer and women do not drink beer"},
		{"men do not drink beer but women do", "men do not drink beer but women drink beer"},
		{"men can swim and women can too", "men can swim and women can swim"},
		{"men can swim and so can women", "men can swim and women can swim"},
		{"men can swim but dogs can't", "men can swim but dogs can't swim"},
		{"John likes cats and Mary does too", "John likes cats and Mary likes cats"},
		{"John likes cats and the children do too", "John likes cats and the children like cats"},
		{"the children like cats and John does as well", "the children like cats and John likes cats"},
		{"John ate an apple and Mary did too", "John ate an apple and Mary ate an apple"},
		{"John ate an apple but Mary did not", "John ate an apple but Mary did not eat an apple"},
		{"John ate an apple and Mary will too", "John ate an apple and Mary will eat an apple"},
		{"John is tall and Mary is too", "John is tall and Mary is tall"},
		{"John is a doctor and so is his sister", "John is a doctor and his sister is a doctor"},
		{"John is in the park but Mary is not", "John is in the park but Mary is not in the park"},
		{"The cat is sleeping on the mat and the dog is too", "The cat is sleeping on the mat and the dog is sleeping on the mat"},
		{"The house was sold and the car will be too", "The house was sold and the car will be sold"},
		{"John has seen the film and Mary has too", "John has seen the film and Mary has seen the film"},
		{"John has a dog and Mary does too", "John has a dog and Mary has a dog"},
		{"men often drink beer in the pub, and women and children do too", "men often drink beer in the pub, and women and children often drink beer in the pub"},
		{"men drink beer and wine and women do too", "men drink beer and wine and women drink beer and wine"},
		{"men drink beer and women do too and so do boys", "men drink beer and women drink beer and boys drink beer"},
		{"dogs bark and cats do too", "dogs bark and cats bark"},
		{"The old man gave up his job and the young woman did, too.", "The old man gave up his job and the young woman gave up his job."},
		{"farmer grow wheat and gardener does too", "farmer grow wheat and gardener grow wheat"},
		{"It rains. Men drink beer and women do too. Dogs bark.", "It rains. Men drink beer and women drink beer. Dogs bark."},
		{"I like the books that you write and she does too", "I like the books that you write and she likes the books that you write"},
	} {
		short, long := must(m.Parse(c[0])), must(m.Parse(c[1]))
		got, copies := steps(short.Phrase)
		if want, _ := steps(long.Phrase); got != want || copies == 0 || len(short.Fallbacks) > 0 {
			t.Errorf("%s: got %d copies in %s %q, want %s", c[0], copies, got, short.Fallbacks, want)
		}
	}
	requireReadings(t, m, map[string]string{
		"men drink beer and women do too":               "[drink(man, beer) & drink(woman, beer)]",
		"men drink beer and wine and women do too":      "[drink(man, [beer & wine]) & drink(woman, [beer & wine])]",
		"Men don't smoke. Neither does Mary.":           "[not(smoke(man)) & not(smoke(mary))]",
		"girl water plant and boy does too":             "[water(girl, plant) & water(boy, plant)]",
		"The food was good, and so was our waitress":    "[good(food) & good(our(waitress))]",
		"Governments do not raise children, parents do": "[not(raise(government, child)) & raise(parent, child)]",
	})
}

func TestEllipsisKeepsItsWordsInTheirOrder(t *testing.T) {
	m := englishModel(t)
	for text, want := range map[string]string{
		"Men drink beer and Mary does too":   "Men drink beer and Mary does drinks<drink beer<beer too",
		"men cannot swim and neither can I":  "men can not swim and neither can I swim<swim",
		"men sing, so do boys, and so do we": "men sing so do boys sing<sing and so do we sing<sing",
	} {
		d := must(must(m.ComposeWith(discocat.CopyObject, text)).Diagram())
		var words []string
		for _, w := range d.Words {
			if words = append(words, w.Text); w.Original > 0 {
				words[len(words)-1] += "<" + d.Words[w.Original-1].Text
			}
		}
		if got := strings.Join(words, " "); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestAnAuxiliaryWithItsOwnVerbIsNoEllipsis(t *testing.T) {
	m := englishModel(t)
	for _, text := range []string{
		"men drink beer and women do the cooking too", "the soup is hot and the tea is too cold", "men swim but women do not and will not swim",
		"the war is over, and so is it true that we won", "he told me what he did", "men swim, don't they?",
	} {
		if _, copies := steps(must(m.Parse(text)).Phrase); copies > 0 {
			t.Errorf("%s has a copy", text)
		}
	}
	if d := must(m.Parse("women do too")); len(d.Fallbacks) != 1 || !strings.Contains(d.Fallbacks[0], "no earlier verb phrase") {
		t.Errorf("with nothing to copy, the fallbacks are %q", d.Fallbacks)
	}
}
