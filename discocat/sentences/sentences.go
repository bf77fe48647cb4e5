// Package sentences treats a text's sentences as data: it composes them as a stream, in constant
// memory, and searches them. One sentence that cannot be composed never ends the stream.
package sentences

import (
	"context"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/corpus/english"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/internal/parallel"
)

// Options say how to read and compose. The zero value works.
type Options struct {
	corpus.Options                   // the English parser is the default
	Composer       discocat.Composer // by default the model's

	// Lines takes each line of plain text as one phrase. Otherwise inputs are read as a corpus is, and
	// cut into sentences. Either way CoNLL-U keeps its trees.
	Lines bool

	// Pairs, with Lines, takes each line as two phrases with a tab between them, and yields both.
	Pairs bool

	// Summary, if set, gathers what there is to say about the sentences.
	Summary *Summary
}

// A Sentence is one of an input, with its meaning.
type Sentence struct {
	Text    string
	File    string
	Line    int
	Meaning discocat.Meaning
	Err     error // why it has no meaning; see [discocat.Unreadable]
}

// Source returns "file:line".
func (s Sentence) Source() string { return fmt.Sprintf("%s:%d", s.File, s.Line) }

// batchSize is how many sentences are composed together, so that they share the products of their verbs.
// Learned matrices are too small to share, and need only work for every core.
func batchSize(m *discocat.Model) int {
	if m.Info().Settings.Tensors == discocat.Learned {
		return 256 * runtime.GOMAXPROCS(0)
	}
	return 1 << 13
}

// All yields the sentences of some inputs in order. An error in reading them comes last.
func All(ctx context.Context, m *discocat.Model, inputs []string, o Options) iter.Seq2[*Sentence, error] {
	if o.Parser == nil {
		o.Parser = english.Default()
	}
	stream := corpus.MapSentences[[]corpus.Excerpt]
	if o.Lines {
		stream = corpus.MapLines
	}
	return func(yield func(*Sentence, error) bool) {
		var waiting []corpus.Excerpt
		enough := batchSize(m)
		flush := func() bool {
			batch, err := compose(ctx, m, o.Composer, waiting)
			if err != nil {
				yield(nil, err)
				return false
			}
			for i := range batch {
				if o.Summary.add(&batch[i]); !yield(&batch[i], nil) {
					return false
				}
			}
			waiting = waiting[:0]
			return true
		}
		for excerpts, err := range stream(ctx, inputs, o.Options, func(batch []corpus.Excerpt) []corpus.Excerpt { return batch }) {
			if err == nil && o.Pairs {
				excerpts, err = halves(excerpts)
			}
			waiting = append(waiting, excerpts...)
			if err != nil {
				if flush() {
					yield(nil, err)
				}
				return
			}
			if len(waiting) >= enough && !flush() {
				return
			}
		}
		flush()
	}
}

// halves cuts each line at its tab, up to one that has none.
func halves(lines []corpus.Excerpt) (cut []corpus.Excerpt, _ error) {
	for _, e := range lines {
		first, second, paired := strings.Cut(e.Text, "\t")
		if !paired {
			return cut, fmt.Errorf("%s:%d: each line needs two texts, with a tab between them", e.File, e.Line)
		}
		cut = append(cut, corpus.Excerpt{File: e.File, Line: e.Line, Text: first}, corpus.Excerpt{File: e.File, Line: e.Line, Text: second})
	}
	return cut, nil
}

func compose(ctx context.Context, m *discocat.Model, c discocat.Composer, excerpts []corpus.Excerpt) ([]Sentence, error) {
	batch, derivations := make([]Sentence, len(excerpts)), make([]*grammar.Derivation, len(excerpts))
	err := parallel.ForErr(ctx, len(excerpts), func(i int) error {
		e, s := &excerpts[i], &batch[i]
		if *s = (Sentence{Text: e.Text, File: e.File, Line: e.Line}); e.Tree == nil {
			derivations[i], s.Err = m.Parse(e.Text)
		} else {
			derivations[i], s.Err = grammar.FromParse(e.Text, e.Tree, m)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	meanings, errs := m.ComposeDerived(c, derivations)
	for i := range batch {
		if s := &batch[i]; s.Err == nil {
			if s.Meaning, s.Err = meanings[i], errs[i]; s.Err != nil && !discocat.Unreadable(s.Err) {
				return nil, fmt.Errorf("%s: %w", s.Source(), s.Err)
			}
		}
	}
	return batch, m.Err()
}

// A Summary counts the sentences of a stream, and those about which there is something to say.
type Summary struct {
	Sentences int   `json:"sentences"`
	Failed    Tally `json:"failed"`       // that have no meaning
	Unknown   Tally `json:"with_unknown"` // that have a word which the model lacks
	Ignoring  Tally `json:"ignoring"`     // in which the composer ignored a negation, quantifier, number or unknown word
}

// A Tally is a number of sentences, and something of the first few.
type Tally struct {
	Count int      `json:"count"`
	First []string `json:"first,omitempty"`
}

const shown = 5

func (t *Tally) add(examples []string) {
	t.Count += min(1, len(examples))
	for _, example := range examples {
		if len(t.First) < shown && !slices.Contains(t.First, example) {
			t.First = append(t.First, strings.Clone(example))
		}
	}
}

func (sum *Summary) add(s *Sentence) {
	if sum == nil {
		return
	}
	if sum.Sentences++; s.Err == nil {
		sum.Unknown.add(s.Meaning.Derivation().Unknown)
		sum.Ignoring.add(s.Meaning.Ignored())
	} else if sum.Failed.Count++; len(sum.Failed.First) < shown {
		sum.Failed.First = append(sum.Failed.First, fmt.Sprintf("%s: %v", s.Source(), s.Err))
	}
}

// Notices words the summary in a few lines. fate says what became of the sentences that failed.
func (sum *Summary) Notices(fate string) (lines []string) {
	if t := sum.Failed; t.Count > 0 {
		lines = append(slices.Clone(t.First), fmt.Sprintf("%d of %d sentences could not be composed, and %s", t.Count, sum.Sentences, fate))
	}
	if t := sum.Unknown; t.Count > 0 {
		lines = append(lines, fmt.Sprintf("%d of %d sentences have words that the model lacks, such as %q", t.Count, sum.Sentences, t.First))
	}
	if t := sum.Ignoring; t.Count > 0 {
		lines = append(lines, fmt.Sprintf("in %d of %d sentences the composer ignores words, such as %q", t.Count, sum.Sentences, t.First))
	}
	return lines
}
