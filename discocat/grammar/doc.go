// Package grammar says how words combine. It knows no language, and holds no numbers.
//
// A [Phrase] is a small tree that keeps every word: "men who love books" is
// love(*man, book), a clause whose subject wire is copied. [FromTree] makes one of a
// Universal Dependencies tree, with a [Lexicon] to say what each word is.
//
// Each node of the tree is one [Construction], a row of one table. [Fold] takes a phrase
// through a rule for each, from its words upwards, and that is all that a semantics is.
// With vectors as the carrier it composes a meaning. [Draw] folds with wires, and gives
// the pregroup diagram of the same computation.
package grammar
