package grammar

import "github.com/discocat-go/discocat/corpus"

// A Lexicon is usually a model. It knows a language's words.
type Lexicon interface {
	// Entry says what token i of a sentence is.
	Entry(s corpus.Sentence, i int) Entry

	// Usage reports how a lemma is used, and whether it is known at all.
	Usage(lemma string) (Usage, bool)
}

// An Entry is what a tree's labels do not say about a word.
type Entry struct {
	Lemma string
	Class Class

	// Use is [Negation], [Quantifier], [RelativePronoun] or [Copula] for such a word, and
	// otherwise zero.
	Use Construction
}

// Usage counts the occurrences of a lemma.
type Usage struct {
	Total                         int
	Noun, Verb, Adjective, Adverb int
	Transitive                    int // as a verb with a subject and an object
}
