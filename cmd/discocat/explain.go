package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/pregroup"
)

type explanation struct {
	Type       pregroup.Type        `json:"type"`
	Words      []typedWord          `json:"words"`
	Cups       [][2]int             `json:"cups"` // the simple types that cancel, numbered from 0 along the words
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

// lambeq is the format that shows the grammar alone.
const lambeq = "lambeq"

var drawings = map[string]func(drawing) string{"text": drawing.Text, "svg": drawing.SVG, "tikz": drawing.TikZ}

// An explainer is the command's model and flags.
type explainer struct {
	model    *discocat.Model
	composer discocat.Composer
	format   string
	simplify bool
	contexts int

	skipBadLines bool
}

func newExplainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain {PHRASE | --phrases FILE}",
		Short: "Show a phrase's pregroup types, string diagram and strongest contexts",
		Long: `Show a phrase's pregroup types, string diagram and strongest contexts, with the
words that were unknown, ignored or treated as the identity. The diagram is what
the composer computes. Where the dimensions are
not words, as in a reduced space, it lists the nearest words instead. A tag
forces a word's part of speech: /n, /v, /adj, /adv or /prep.

With --format svg or tikz, the output is the diagram alone. With --format lambeq it
is a line of JSON for lambeq's Diagram.from_json: every word once, known or not,
with its type and the cups, whatever the composer.

--phrases takes a phrase on each line that is not blank, or CoNLL-U, whose trees are
used as they are. A phrase that fails does not end the file: its line for lambeq is null.`,
		Example: `  discocat explain "men who love old books"
  discocat explain "show/v business" --composer copy-subject --format svg > phrase.svg
  discocat explain --phrases sentences.txt --format lambeq > diagrams.jsonl`,
		Args: cobra.MaximumNArgs(1),
	}
	var x explainer
	open, chosen, flags := modelFlag(cmd), composerFlag(cmd), cmd.Flags()
	file := flags.String("phrases", "", "explain this file's lines, or its sentences if it is CoNLL-U; - is standard input")
	flags.BoolVar(&x.skipBadLines, "skip-bad-lines", false, "leave out the file's malformed lines, and count them")
	flags.StringVar(&x.format, "format", "text", "the diagram's format: text, svg, tikz or lambeq")
	flags.BoolVar(&x.simplify, "simplify", false, "draw the diagram after its spiders have fused")
	flags.IntVarP(&x.contexts, "count", "n", 10, "how many contexts to list")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		switch {
		case (len(args) == 1) == (*file != ""):
			return errors.New("explain takes either a phrase or --phrases FILE")
		case x.format == lambeq && x.simplify:
			return errors.New("--format lambeq has no spiders for --simplify to fuse")
		case x.format != lambeq && drawings[x.format] == nil:
			return fmt.Errorf("unknown format %q; the formats are text, svg, tikz and lambeq", x.format)
		}
		if x.composer, err = chosen(); err != nil {
			return err
		}
		if x.model, err = open(); err != nil {
			return err
		}
		defer x.model.Close()
		if *file != "" {
			return x.explainFile(cmd, *file)
		}
		switch e, diagram, err := x.explain(corpus.Excerpt{Text: args[0]}); {
		case err != nil:
			return err
		case x.format == lambeq:
			_, err = fmt.Fprint(cmd.OutOrStdout(), diagram.Lambeq())
			return err
		case x.format != "text":
			return report(cmd, e, e.Diagram)
		default:
			return report(cmd, e, e.String())
		}
	}
	return cmd
}

// explain returns the plain diagram of a phrase for lambeq, and otherwise its explanation.
func (x *explainer) explain(phrase corpus.Excerpt) (e *explanation, plain *pregroup.Diagram, err error) {
	var d *grammar.Derivation
	switch {
	case x.format == lambeq && phrase.Tree != nil:
		plain, err = x.model.ReduceTree(phrase.Tree)
	case x.format == lambeq:
		plain, err = x.model.Reduce(phrase.Text)
	case phrase.Tree != nil:
		d, err = grammar.FromTree(phrase.Tree, x.model)
	default:
		d, err = x.model.Parse(phrase.Text)
	}
	if d != nil {
		e, err = x.describe(d)
	}
	return e, plain, err
}

// describe still shows the grammar of a phrase of known words that has no vector.
func (x *explainer) describe(d *grammar.Derivation) (*explanation, error) {
	meaning, noVector := x.model.Evaluate(x.composer, d.Phrase)
	if _, unknown := errors.AsType[*discocat.UnknownWordError](noVector); unknown || noVector != nil && !discocat.NotCovered(noVector) {
		return nil, noVector
	}
	diagram, err := meaning.Diagram()
	if err != nil {
		return nil, err
	}
	e := &explanation{
		Type: diagram.Type(), Phrase: fmt.Sprint(d.Phrase), Composer: meaning.Composer().Name(), Cups: [][2]int{}, Contexts: []discocat.Context{},
		Identity:  append([]string{}, meaning.Identity()...),
		Ignored:   append([]string{}, meaning.Ignored()...),
		Unknown:   append([]string{}, d.Unknown...),
		Fallbacks: append([]string{}, slices.Concat(d.Fallbacks, meaning.Fallbacks())...),
	}
	for _, w := range diagram.Words {
		e.Words = append(e.Words, typedWord{w.Text, w.Type})
	}
	for _, c := range diagram.Cups {
		e.Cups = append(e.Cups, [2]int{c.Left, c.Right})
	}
	if x.simplify {
		e.Diagram = drawings[x.format](diagram.Simplify())
	} else {
		e.Diagram = drawings[x.format](diagram)
	}
	if noVector != nil {
		e.NoVector = noVector.Error()
	} else if meaning.Vector() != nil {
		e.Contexts, err = x.model.Contexts(meaning, x.contexts)
	}
	if len(e.Contexts) > 0 && !strings.ContainsFunc(e.Contexts[0].Word, unicode.IsLetter) {
		e.Neighbours, err = x.model.Neighbours(meaning, x.contexts)
	}
	return e, err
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
