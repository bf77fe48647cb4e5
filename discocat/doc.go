// Package discocat composes the meanings of phrases from those of their words, in the
// categorical model of Kartsaklis, Sadrzadeh and Pulman (2012).
//
// # One space
//
// A word is a [Vector] in the noun space N. A transitive verb is a [Matrix]: the sum of
// s ⊗ o over its subjects and objects in a corpus. Its grammatical type asks for a tensor
// in N ⊗ S ⊗ N. Take S = N, and the Frobenius map [Sigma] supplies one by copying a wire
// of the matrix ([EmbedSubject], [EmbedObject]). Contracting that [Tensor3] with a subject
// and an object then has a closed form:
//
//	copy-subject   s ⊙ (V o)
//	copy-object    o ⊙ (Vᵀ s)
//
// The result is in N again. So phrases nest, and a sentence can be compared with a word.
//
// # Using a model
//
// A [Model] comes from [Open], from package builtin, from a corpus through [Build], from
// another tool's vectors through [Import], or by hand through [Define].
//
//	a, err := m.Compose("dogs chase cats")
//	b, err := m.Compose("a hound that pursues a kitten")
//	similarity, err := discocat.Similarity(a, b)
//	nearest, err := m.Neighbours(a, 10)
//
// A [Composer] says how meanings combine. The default of a signed space is [Blend], which package
// train can fit to a task. [Composers] lists the built-in ones,
// [WithRules] replaces any of their rules, and [Model.WithTensors] any word's tensor.
// [Model.ComposeWith] takes text, and
// [Model.Evaluate] a tree of lemmas; each has a batch form.
//
// # The algebra
//
// [Sigma], [Mu], [Iota], [Zeta], [Epsilon] and [Eta] act on an explicit [Tensor], and
// [Contract] evaluates a whole string diagram, such as a [Meaning.Diagram].
// They are for small spaces: the composers
// never build a tensor of rank 3.
package discocat
