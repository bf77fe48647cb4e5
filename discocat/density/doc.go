// Package density replaces each vector by a positive operator, and keeps the grammar as it is. Operators
// have an order, which vectors lack: A ⊑ B if B − A is positive. So a poodle can be a dog, and a dog not
// a poodle. A mixed state can also hold several senses, and its entropy says how many.
//
//	s, err := density.NewSpace(m, 0)
//	score, err := s.Entails("no animals sleep", "no cats sleep")
//
// A [Space] makes operators of a model's words, [KE] and [KBA] grade the order, and a [Composer] takes a
// phrase through [Product], [Fuzz], [Phaser] or rules of your own.
//
// The theory is that of Piedeleu, Kartsaklis, Coecke and Sadrzadeh (2015); Bankova, Coecke, Lewis and
// Marsden (2019); Lewis (2019); and Coecke and Meichanetzidis (2020). docs/entailment.md has worked examples.
package density
