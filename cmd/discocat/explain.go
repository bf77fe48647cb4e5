package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/pregroup"
)

type explanation struct {
	Type       pregroup.Type        `json:"type"`
	Words      []typedWord          `json:"words"`
	Phrase     string               `json:"phrase"`
	Composer   string               `json:"composer"`
	Identity   []string             `json:"identity"`
	Ignored    []string             `json:"ignored"`
	Unknown    []string             `json:"unknown"`
	Fallbacks  []string             `json:"fallbacks"`
	Contexts   []discocat.Context   `json:"contexts"`
	Neighbours []discocat.Neighbour `json:"neighbours,omitempty"` // if the dimensions are not words
	NoVector   string               `json:"no_vector,omitempty"`  // why there are no contexts
	Diagram    string               `json:"diagram"`
}

type typedWord struct {
	Text string        `json:"text"`
	Type pregroup.Type `json:"type"`
}

type drawing interface {
	Text() string
	SVG() string
	TikZ() string
}

func newExplainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain PHRASE",
		Short: "Show a phrase's pregroup types, string diagram and strongest contexts",
		Long: `Show a phrase's pregroup types, string diagram and strongest contexts, with the
words that were unknown, ignored or treated as the identity. The diagram is what
the composer computes. Where the dimensions are
not words, as in a reduced space, it lists the nearest words instead. A tag
forces a word's part of speech: /n, /v, /adj, /adv or /prep.

With --format svg or tikz, the output is the diagram alone.`,
		Example: `  discocat explain "men who love old books"
  discocat explain "show/v business" --composer copy-subject --format svg > phrase.svg`,
		Args: cobra.ExactArgs(1),
	}
	open, chosen := modelFlag(cmd), composerFlag(cmd)
	format := cmd.Flags().String("format", "text", "the diagram's format: text, svg or tikz")
	simplify := cmd.Flags().Bool("simplify", false, "draw the diagram after its spiders have fused")
	count := cmd.Flags().IntP("count", "n", 10, "how many contexts to list")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		draw := map[string]func(drawing) string{"text": drawing.Text, "svg": drawing.SVG, "tikz": drawing.TikZ}[*format]
		if draw == nil {
			return fmt.Errorf("unknown format %q; the formats are text, svg and tikz", *format)
		}
		composer, err := chosen()
		if err != nil {
			return err
		}
		m, err := open()
		if err != nil {
			return err
		}
		defer m.Close()
		e, diagram, err := explain(m, composer, args[0], *count)
		if err != nil {
			return err
		}
		if e.Diagram = draw(diagram); *simplify {
			e.Diagram = draw(diagram.Simplify())
		}
		if *format != "text" {
			return report(cmd, e, e.Diagram)
		}
		return report(cmd, e, e.String())
	}
	return cmd
}

// explain still shows the grammar of a phrase of known words that has no vector.
func explain(m *discocat.Model, c discocat.Composer, text string, contexts int) (*explanation, *pregroup.Diagram, error) {
	meaning, noVector := m.ComposeWith(c, text)
	d := meaning.Derivation()
	if _, unknown := errors.AsType[*discocat.UnknownWordError](noVector); unknown || d == nil || noVector != nil && !discocat.NotCovered(noVector) {
		return nil, nil, noVector
	}
	diagram, err := meaning.Diagram()
	if err != nil {
		return nil, nil, err
	}
	e := &explanation{
		Type: diagram.Type(), Phrase: fmt.Sprint(d.Phrase), Composer: meaning.Composer().Name(), Contexts: []discocat.Context{},
		Identity:  append([]string{}, meaning.Identity()...),
		Ignored:   append([]string{}, meaning.Ignored()...),
		Unknown:   append([]string{}, d.Unknown...),
		Fallbacks: append([]string{}, slices.Concat(d.Fallbacks, meaning.Fallbacks())...),
	}
	for _, w := range diagram.Words {
		e.Words = append(e.Words, typedWord{w.Text, w.Type})
	}
	if noVector != nil {
		e.NoVector = noVector.Error()
	} else if meaning.Vector() != nil {
		e.Contexts, err = m.Contexts(meaning, contexts)
	}
	if len(e.Contexts) > 0 && !strings.ContainsFunc(e.Contexts[0].Word, unicode.IsLetter) {
		e.Neighbours, err = m.Neighbours(meaning, contexts)
	}
	return e, diagram, err
}

func (e *explanation) String() string {
	var text strings.Builder
	text.WriteString(e.Diagram + "\n")
	line := func(label string, values ...string) {
		if value := strings.Join(values, ", "); value != "" {
			fmt.Fprintf(&text, "%-10s %s\n", label, value)
		}
	}
	line("type", e.Type.String())
	line("phrase", e.Phrase)
	line("composer", e.Composer)
	line("identity", e.Identity...)
	line("ignored", e.Ignored...)
	line("unknown", e.Unknown...)
	for _, fallback := range e.Fallbacks {
		line("fallback", fallback)
	}
	line("no vector", e.NoVector)
	var contexts, neighbours []string
	for _, c := range e.Contexts {
		contexts = append(contexts, fmt.Sprintf("%s %.3g", c.Word, c.Weight))
	}
	for _, n := range e.Neighbours {
		neighbours = append(neighbours, fmt.Sprintf("%s %.3g", n.Word, n.Similarity))
	}
	if line("neighbours", neighbours...); len(neighbours) == 0 {
		line("contexts", contexts...)
	}
	return text.String()
}
