package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/sentences"
	"github.com/discocat-go/discocat/discocat/train"
	"github.com/discocat-go/discocat/internal/sheet"
)

func newSearchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "search QUERY INPUT...",
		Short: "Find the sentences that are nearest to a phrase",
		Long: "Find the sentences that are nearest to a phrase, each with its file and line. To search one\n" +
			"text many times, write its vectors with export --phrases, and give the npy file as INPUT.\n\n" + inputHelp,
		Example: `  discocat search "the government raised taxes" speeches/ -n 5
  discocat export --phrases lines.txt -o lines.npy && discocat search "a ship sank" lines.npy`,
		Args: cobra.MinimumNArgs(2),
	}
	compose, options := phraseFlags(cmd), inputFlags(cmd)
	count := cmd.Flags().IntP("count", "n", 10, "how many sentences to list")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		reading, err := options("")
		if err != nil {
			return err
		}
		m, query, err := compose(args[0])
		if err != nil {
			return err
		}
		defer m.Close()
		o := streamOptions(reading)
		hits, err := sentences.SearchFor(cmd.Context(), query[0], args[1:], *count, o)
		if err != nil {
			return err
		}
		printNotices(cmd, o.Summary.Notices("were not searched"))
		var text strings.Builder
		for _, hit := range hits {
			fmt.Fprintf(&text, "%.4f\t%s\t%s\n", hit.Similarity, sheet.AsText(hit.Source), cell(hit.Text))
		}
		return report(cmd, hits, text.String())
	}
	return cmd
}

// cell makes a text one cell of tab-separated output.
func cell(text string) string { return sheet.AsText(strings.ReplaceAll(text, "\t", " ")) }

func printNotices(cmd *cobra.Command, notices []string) {
	for _, notice := range notices {
		cmd.PrintErrln("discocat:", notice)
	}
}

// lineOptions read each line of a file as a phrase, or each sentence of CoNLL-U.
func lineOptions(cmd *cobra.Command, c discocat.Composer) sentences.Options {
	o := streamOptions(corpus.Options{Stdin: cmd.InOrStdin(), Notify: (&progress{to: cmd.ErrOrStderr()}).notify})
	o.Composer, o.Lines = c, true
	return o
}

// streamOptions prepare for a stream of sentences. Most of its heap is the model's numbers, which
// are never garbage, so the collector need not wait for the heap to double.
func streamOptions(reading corpus.Options) sentences.Options {
	debug.SetGCPercent(50)
	return sentences.Options{Options: reading, Summary: &sentences.Summary{}}
}

func newClassifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "classify [INPUT] -m MODEL",
		Short: "Label each line of a text with a trained model",
		Long: `Print a label, its probability and the text, for each line of INPUT or of standard input, or
for each sentence of CoNLL-U. For a model that was trained on pairs, a line has two texts with a
tab between them. A line that the model cannot read gets no label.`,
		Example: `  echo "a tedious film" | discocat classify -m reviews.model`,
		Args:    cobra.MaximumNArgs(1),
	}
	open := modelFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		m, err := open()
		if err != nil {
			return err
		}
		defer m.Close()
		classifier, err := train.NewClassifier(m, nil)
		if err != nil {
			return fmt.Errorf(`%w; "discocat train" makes one, for -m`, err)
		}
		o, out := lineOptions(cmd, classifier.Composer), newLabelWriter(cmd)
		o.Pairs = classifier.Pairs
		var line []*sentences.Sentence
		for s, err := range sentences.All(cmd.Context(), m, append(args, "-")[:1], o) {
			if line = append(line, s); err == nil && (!o.Pairs || len(line) == 2) {
				err, line = out.label(classifier, line), line[:0]
			}
			if err != nil {
				return cmp.Or(out.Flush(), err)
			}
		}
		err = out.close()
		printNotices(cmd, o.Summary.Notices("left their lines without a label"))
		return err
	}
	return cmd
}

// A jsonList gives the punctuation of a list that is printed as its items come.
type jsonList struct{ begun bool }

func (l *jsonList) next(item []byte) string {
	if l.begun {
		return ",\n  " + string(item)
	}
	l.begun = true
	return "[\n  " + string(item)
}

func (l *jsonList) end() string {
	if l.begun {
		return "\n]\n"
	}
	return "[]\n"
}

// A labelWriter prints labels as they come, as lines or as a JSON list.
type labelWriter struct {
	*bufio.Writer // which keeps the first error for Flush
	asJSON        bool
	list          jsonList
}

func newLabelWriter(cmd *cobra.Command) *labelWriter {
	asJSON, _ := cmd.Flags().GetBool("json")
	return &labelWriter{Writer: bufio.NewWriter(cmd.OutOrStdout()), asJSON: asJSON}
}

// label writes the label of a line's texts, which is empty unless each has a meaning.
func (w *labelWriter) label(c *train.Classifier, line []*sentences.Sentence) (err error) {
	var (
		texts    []string
		meanings []discocat.Meaning
		p        train.Prediction
	)
	for _, s := range line {
		if texts = append(texts, s.Text); s.Err == nil {
			meanings = append(meanings, s.Meaning)
		}
	}
	if len(meanings) == len(line) {
		if p, err = c.Predict(meanings...); err != nil {
			return err
		}
	}
	w.write(strings.Join(texts, "\t"), p)
	return nil
}

func (w *labelWriter) write(text string, p train.Prediction) {
	if !w.asJSON {
		fmt.Fprintf(w, "%s\t%.4f\t%s\n", cell(p.Label), p.Probability, cell(text))
		return
	}
	object, _ := json.Marshal(struct { // a probability is finite
		Text string `json:"text"`
		train.Prediction
	}{text, p})
	fmt.Fprint(w, w.list.next(object))
}

func (w *labelWriter) close() error {
	if w.asJSON {
		fmt.Fprint(w, w.list.end())
	}
	return w.Flush()
}
