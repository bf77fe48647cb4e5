package density

import (
	"context"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/corpus/english"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/internal/sheet"
)

// Pairs counts how often each hyponym was found with a hypernym.
type Pairs map[[2]string]int

// All yields each hyponym with its hypernym, for [discocat.Model.WithHyponyms].
func (p Pairs) All() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for pair := range p {
			if !yield(pair[0], pair[1]) {
				return
			}
		}
	}
}

// ReadList reads a sheet with a hyponym and its hypernym on each line, or in columns of those names, as a
// model's words. What follows by transitivity is added: if a dog is an animal, so is a poodle that is a dog.
func ReadList(r io.Reader, m *discocat.Model) (Pairs, error) {
	lines, err := sheet.Lines(r)
	if err != nil {
		return nil, err
	}
	first := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" })
	if first < 0 {
		return nil, errors.New("it is empty")
	}
	separators := []rune("\t;, ")
	separator := separators[max(0, slices.IndexFunc(separators, func(c rune) bool { return len(sheet.Cells(lines[first], c)) > 1 }))]
	column := func(name string) int {
		return slices.IndexFunc(sheet.Cells(lines[first], separator), func(cell string) bool { return strings.TrimSuffix(sheet.Key(cell), "s") == name })
	}
	below, above, width := column("hyponym"), column("hypernym"), len(sheet.Cells(lines[first], separator))
	if first++; below < 0 || above < 0 {
		below, above, width, first = 0, 1, 2, first-1
	}
	parents := map[string][]string{}
	for row, err := range sheet.Rows(lines, first, separator) {
		hyponym, hypernym := corpus.Normalise(row.Cell(below)), corpus.Normalise(row.Cell(above))
		if err != nil {
			return nil, err
		} else if hyponym == "" || hypernym == "" || len(row.Cells) > width {
			return nil, row.Errorf("expected a hyponym and its hypernym, not %q", row.Cells)
		}
		hyponym = m.Lemma(hyponym, "")
		parents[hyponym] = append(parents[hyponym], m.Lemma(hypernym, ""))
	}
	return closure(parents)
}

// maxPairs bounds a list with all that follows from it.
const maxPairs = 5_000_000

func closure(parents map[string][]string) (Pairs, error) {
	pairs := Pairs{}
	for word, direct := range parents {
		for waiting := slices.Clone(direct); len(waiting) > 0; waiting = waiting[1:] {
			if pair := [2]string{word, waiting[0]}; pairs[pair] == 0 {
				pairs[pair], waiting = 1, append(waiting, parents[waiting[0]]...)
			}
		}
		if len(pairs) > maxPairs {
			return nil, errors.New("more than the limit of 5 million pairs follow from it; has it long cycles?")
		}
	}
	return pairs, nil
}

// Find gathers pairs from English text by Hearst's (1992) patterns: "X such as Y", "X, including Y", "Y and
// other X", "Y is an X". It leaves out a pair that is found as often the other way round.
func Find(ctx context.Context, inputs []string, o corpus.Options) (Pairs, error) {
	if o.Parser == nil {
		o.Parser = english.Default()
	}
	found, kept := Pairs{}, Pairs{}
	for pairs, err := range corpus.MapSentences(ctx, inputs, o, func(batch []corpus.Excerpt) (pairs [][2]string) {
		for _, e := range batch {
			for hyponym, hypernym := range patterns(e.Tree) {
				pairs = append(pairs, [2]string{strings.Clone(corpus.Normalise(hyponym.Lemma)), strings.Clone(corpus.Normalise(hypernym.Lemma))})
			}
		}
		return pairs
	}) {
		if err != nil {
			return nil, err
		}
		for _, pair := range pairs {
			found[pair]++
		}
	}
	for pair, count := range found {
		if count > found[[2]string{pair[1], pair[0]}] {
			kept[pair] = count
		}
	}
	return kept, nil
}

func isNoun(t corpus.Token) bool { return t.UPOS == "NOUN" || t.UPOS == "PROPN" }

func isOneOf(t corpus.Token, forms ...string) bool {
	return slices.ContainsFunc(forms, func(form string) bool { return strings.EqualFold(t.Form, form) })
}

// patterns goes by the words' order and tags, which the parser gets right more often than a list's tree.
func patterns(s corpus.Sentence) iter.Seq2[corpus.Token, corpus.Token] {
	return func(yield func(hyponym, hypernym corpus.Token) bool) {
		for i := 1; i+2 < len(s); i++ {
			var hyponyms, hypernyms []corpus.Token
			switch {
			case isOneOf(s[i], "such") && isOneOf(s[i+1], "as"):
				hyponyms, hypernyms = nounsFrom(s[i+2:]), nounsUpTo(s[:i])
			case isOneOf(s[i], "including", "especially"):
				hyponyms, hypernyms = nounsFrom(s[i+1:]), nounsUpTo(s[:i])
			case isOneOf(s[i], "and", "or") && isOneOf(s[i+1], "other"):
				hyponyms, hypernyms = nounsUpTo(s[:i]), nounsFrom(s[i+2:])
			case isOneOf(s[i], "is") && isOneOf(s[i+1], "a", "an") && isNoun(s[i-1]) && s[i-1].Rel == "nsubj":
				if hyponyms, hypernyms = s[i-1:i], nounsFrom(s[i+2:]); i+4 < len(s) && isOneOf(s[i+2], "kind", "type", "sort", "form", "species") && isOneOf(s[i+3], "of") {
					hypernyms = nounsFrom(s[i+4:])
				}
			}
			for j := 0; j < len(hyponyms) && len(hypernyms) > 0; j++ {
				if !yield(hyponyms[j], hypernyms[0]) {
					return
				}
			}
		}
	}
}

func inNounPhrase(t corpus.Token) bool {
	return isNoun(t) || t.UPOS == "ADJ" || t.UPOS == "DET" || isOneOf(t, "-")
}

// nounsFrom returns the head of each noun phrase in the list that some words start with.
func nounsFrom(s corpus.Sentence) (heads []corpus.Token) {
	last := false
	for i, t := range s {
		if !inNounPhrase(t) && (last || !isOneOf(t, ",", "and", "or")) {
			break
		} else if isNoun(t) && (i+1 == len(s) || !inNounPhrase(s[i+1])) {
			heads = append(heads, t)
		}
		last = last || isOneOf(t, "and", "or")
	}
	return heads
}

// nounsUpTo is nounsFrom for the list that some words end with, the nearest first.
func nounsUpTo(s corpus.Sentence) (heads []corpus.Token) {
	for i := len(s) - 1; i >= 0 && (inNounPhrase(s[i]) || isOneOf(s[i], ",")); i-- {
		if isNoun(s[i]) && (i+1 == len(s) || !inNounPhrase(s[i+1])) {
			heads = append(heads, s[i])
		}
	}
	return heads
}
