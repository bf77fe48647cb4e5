// These are the names that a fragment of the manual may use without declaring them.
// The test supplies the imports.
package main

var (
	ctx  context.Context
	err  error
	text string

	counts *corpus.Counts
	m      *discocat.Model
	a, b   discocat.Meaning
	mine   discocat.Composer

	datasets []*eval.Dataset

	alice, bob, loves *discocat.Tensor
)
