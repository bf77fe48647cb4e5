package grammar_test

import (
	"fmt"
	"log"

	"github.com/discocat-go/discocat/discocat/grammar"
)

func ExampleFold() {
	p := grammar.Modified{Kind: grammar.Adverb, Modifier: grammar.NewWord("often"), Head: grammar.Triple("dog", "chase", "cat")}
	depth, err := grammar.Fold(p, func(s grammar.Step, depths [3]int) int {
		fmt.Println(s.Word, "is", s.Construction)
		return 1 + max(depths[0], depths[1], depths[2])
	})
	fmt.Println(depth, err)
	// Output:
	// dog is noun
	// cat is noun
	// chase is transitive
	// often is adverb
	// 3 <nil>
}

func ExampleDerivation_Diagram() {
	books := grammar.Modified{Modifier: grammar.NewWord("old"), Head: grammar.NewWord("books")}
	d, err := grammar.FromPhrase(grammar.Clause{Subject: grammar.NewWord("men"), Verb: grammar.NewWord("love"), Object: books, Copied: grammar.Subject})
	if err != nil {
		log.Fatal(err)
	}
	diagram, err := d.Diagram(grammar.Object)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v\n%v", d.Phrase, diagram)
	// Output:
	// love(*men, old(books))
	//  men           that              love          old      books
	//  ━┯━                           ━┯━━━━━┯━       ━┯━       ━┯━
	//   │       ╭───●───────╮         │     │         │         │
	//   │       │   │   ●   │       ╭─●─╮   │       ╭─●─╮       │
	//   n      n.r  n  s.l  n      n.r  s  n.l      n  n.l      n
	//   ╰───────╯   │   │   ╰───────╯   │   ╰───────╯   ╰───────╯
	//               │   ╰───────────────╯
}

func ExampleFromPhrase() {
	d, err := grammar.FromPhrase(grammar.Triple("dog", "chase", "cat"))
	if err != nil {
		log.Fatal(err)
	}
	diagram, err := d.Diagram(grammar.Subject)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("copy-subject:\n%v", diagram)
	// Output:
	// copy-subject:
	//  dog        chase        cat
	//  ━┯━       ━┯━━━━━┯━     ━┯━
	//   │       ╭─●─╮   │       │
	//   n      n.r  s  n.l      n
	//   ╰───────╯   │   ╰───────╯
}
