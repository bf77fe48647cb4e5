package grammar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/discocat/pregroup"
)

// MaxDiagramWords is the most words that a diagram is made for.
const MaxDiagramWords = 1000

// A Wiring is how a rule draws its word.
type Wiring struct {
	Shape  Shape
	Copied int    // for [Copying]
	Tensor string // the kind of the word's box: "" for its context vector
	Bare   bool   // the word has no box

	Mark     string // written on the box
	Rescaled bool   // the rule also multiplies by numbers that it measures, such as lengths
	Source   any    // comes back in the box's [Origin]
}

// A Shape is a way of joining a word's box, arguments and result.
type Shape uint8

// The shapes.
const (
	Merging Shape = iota // all meet at one spider
	Copying              // the box has a leg for each argument, and the result copies one of them
	Opaque               // the box has a leg for each argument and one for the result
	Pairing              // the box has a leg for each of two arguments, and the result copies both

	// These use each argument twice, which no linear map does. So the clause is drawn twice,
	// copying its subject and then its object, and the two are merged or paired.
	TwiceMerged
	TwicePaired
)

// An Origin is the Source of an [Opaque] box. The box is its word's step followed by any
// appositions, each of which takes one more argument: the phrase that it follows.
type Origin struct {
	Sources []any
	Axes    []int // for each leg its argument, or −1 for the result
}

// ClosedForm returns the papers' wiring of a step. Where the grammar leaves it open, a verb
// copies the given role, or with [Free] is a plain tensor.
func ClosedForm(s Step, copied Role) Wiring {
	row := s.Construction.Row()
	switch w := (Wiring{Shape: Copying, Copied: s.Copied, Tensor: row.Relation.String()}); {
	case !s.Construction.Counted() || s.Word.Class == Function && row.Arity == 1:
		return Wiring{Bare: s.Word.Class == Function}
	case row.Arity == 1:
		return Wiring{Tensor: w.Tensor}
	case s.Copied != Chosen:
		return w
	case copied == Free:
		return Wiring{Shape: Opaque, Tensor: w.Tensor}
	default:
		w.Copied = int(copied - Subject)
		return w
	}
}

// Diagram draws the papers' closed forms, in which a verb with a subject and an object
// copies the wire of the given role. It leaves out the unknown words.
func (d *Derivation) Diagram(copied Role) (*pregroup.Diagram, error) {
	if copied > Object {
		return nil, fmt.Errorf("a composer copies the subject or the object, not role %d", copied)
	}
	known, err := Prune(d.Phrase, func(s Step) bool { return s.Word.Class == Unknown })
	if err != nil {
		return nil, err
	}
	return Draw(known, func(s Step) Wiring { return ClosedForm(s, copied) })
}

// Draw gives each word of a phrase its pregroup type and its wiring, and joins them by cups.
// The words stand as they were typed. A tree built by hand gets a plain order, with "that"
// before each relative clause.
func Draw(p Phrase, wiring func(Step) Wiring) (*pregroup.Diagram, error) {
	var l layout
	root, err := Fold(p, func(s Step, args [3]*node) *node { return l.step(s, wiring(s), args[:s.Construction.Row().Arity]) })
	switch {
	case err != nil:
		return nil, err
	case len(l.nodes) > MaxDiagramWords:
		return nil, fmt.Errorf("the phrase is past the limit of %d words for a diagram", MaxDiagramWords)
	case l.byHand:
		root.spell(new(int32), map[*node]bool{})
	}
	slices.SortStableFunc(l.nodes, func(a, b *node) int { return slices.Compare(a.at, b.at) })
	return route(l.nodes, root)
}

// A node is a word of a diagram.
type node struct {
	Step
	Wiring
	sources []any
	at      []int32 // orders the words; a copy extends the place of the word that it follows
	atom    string  // of the result
	args    []*node // its step's, then one for each apposition
	wires           // set by route
}

type layout struct {
	nodes  []*node
	byHand bool
}

func (l *layout) step(s Step, w Wiring, args []*node) *node {
	if s.Construction == Apposition { // it has no word, so its second part takes the first
		n := args[1]
		if w.Shape == Opaque && n.Shape != Opaque {
			n.Shape, n.Bare, n.Mark, n.Tensor = Opaque, false, w.Mark, w.Tensor
		}
		n.args, n.sources, n.atom = append(n.args, args[0]), append(n.sources, w.Source), args[0].atom
		n.Rescaled = n.Rescaled || w.Rescaled
		return n
	}
	n := &node{Step: s, Wiring: w, sources: []any{w.Source}, at: []int32{s.Word.At}, atom: "n", args: slices.Clone(args)}
	l.nodes, l.byHand = append(l.nodes, n), l.byHand || s.Word.At == 0
	if s.Sentence {
		n.atom = "s"
	}
	switch {
	case s.Construction == Copula && args[0].Construction == Preposition && args[0].args[0].Word.At < s.Word.At:
		args[0].atom = "s" // "ships are in port"
	case w.Shape >= TwiceMerged:
		n.Shape, n.Wiring.Copied = Copying, 0
		second := l.clone(n, n.last())
		second.Wiring.Copied, second.args, second.pairs = 1, append(second.args, n), w.Shape == TwicePaired
		return second
	case s.Construction.IsVerb() && s.Copied != Chosen && s.Word.At == 0:
		return l.step(Step{Word: functionWord("that"), Construction: RelativePronoun}, Wiring{Bare: true}, []*node{n})
	}
	n.pairs = w.Shape == Pairing
	return n
}

// clone copies the words under n to just after a place, until there are too many to draw.
func (l *layout) clone(n *node, after []int32) *node {
	twin := *n
	twin.at, twin.args, twin.sources = slices.Concat(after, n.at), nil, slices.Clone(n.sources)
	if l.nodes = append(l.nodes, &twin); len(l.nodes) <= MaxDiagramWords {
		for _, arg := range n.args {
			twin.args = append(twin.args, l.clone(arg, after))
		}
	}
	return &twin
}

// last returns the place of the last word under n.
func (n *node) last() []int32 {
	last := n.at
	for _, arg := range n.args {
		if at := arg.last(); slices.Compare(at, last) > 0 {
			last = at
		}
	}
	return last
}

// spell numbers the words under n in the order that their usual types ask for.
func (n *node) spell(count *int32, done map[*node]bool) {
	if done[n] {
		return
	}
	done[n] = true
	row := n.Construction.Row()
	first := slices.Clone(n.args[row.Arity:])
	slices.Reverse(first)
	switch clause := n.args; {
	case n.Construction == RelativePronoun && clause[0].Step.Copied != Chosen:
		first = append(first, clause[0].args[clause[0].Step.Copied])
	case n.Construction == Possessive:
		first = append(first, n.args[1])
	case strings.Contains(row.Type, ".r"):
		first = append(first, n.args[0])
	}
	for _, arg := range first {
		arg.spell(count, done)
	}
	*count++
	n.at = []int32{*count}
	for _, arg := range slices.Backward(n.args) {
		arg.spell(count, done)
	}
}
