// Package pregroup implements Lambek's pregroup grammars and their string
// diagrams. It holds no numbers.
//
// A [Type] is a product of atoms and their iterated adjoints, written
// "n.r s n.l". Two neighbours cancel by the rules
//
//	x.l x → 1        x x.r → 1
//
// and a phrase is grammatical if its words' types reduce to a target such as s.
// [Reduce] and [Lexicon.Parse] find every reduction in cubic time and pack them
// in a [Chart].
//
// One reduction is a [Diagram]: a triangle for each word and a cup for each
// cancellation. A word may show its [Inside], a smaller tensor whose wires are
// copied, merged or discarded by the spiders of a Frobenius algebra. Connected
// spiders fuse, and [Diagram.Simplify] gives the [Network] that remains. Both
// draw themselves as text, SVG and TikZ, and [Diagram.Lambeq] writes JSON for lambeq.
package pregroup
