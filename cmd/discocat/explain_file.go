package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/pregroup"
)

// An explained phrase is one of a file. It has an explanation, unless that is for lambeq, or an error.
type explained struct {
	Source string `json:"source"`
	Text   string `json:"text"`
	Error  string `json:"error,omitempty"`
	*explanation
	diagram *pregroup.Diagram
}

// explainFile explains each line of a file, or each sentence of CoNLL-U, and goes on past those that fail.
func (x *explainer) explainFile(cmd *cobra.Command, file string) error {
	const shown = 3
	work := func(batch []corpus.Excerpt) []explained {
		all := make([]explained, len(batch))
		for i, phrase := range batch {
			e, err := &all[i], error(nil)
			e.Source, e.Text = fmt.Sprintf("%s:%d", phrase.File, phrase.Line), phrase.Text
			if e.explanation, e.diagram, err = x.explain(phrase); err != nil {
				e.Error = err.Error()
			}
		}
		return all
	}
	var total, failed int
	var list *jsonList // nil unless the output is one
	if asJSON, _ := cmd.Flags().GetBool("json"); asJSON && x.format != lambeq {
		list = &jsonList{}
	}
	notify := (&progress{to: cmd.ErrOrStderr()}).notify
	for batch, err := range corpus.MapLines(cmd.Context(), []string{file}, corpus.Options{Stdin: cmd.InOrStdin(), SkipBadLines: x.skipBadLines, Notify: notify}, work) {
		if err = cmp.Or(err, x.model.Err()); err != nil {
			return err
		}
		for _, e := range batch {
			if e.Error != "" {
				if failed++; failed <= shown {
					notify(e.Source + ": " + e.Error)
				}
			}
			if _, err := io.WriteString(cmd.OutOrStdout(), x.entry(e, list)); err != nil {
				return err
			}
			total++
		}
	}
	if total == 0 {
		return fmt.Errorf("%s holds no phrases", file)
	}
	if failed > 0 {
		notify(fmt.Sprintf("%d of %d phrases have no diagram", failed, total))
	}
	if list != nil {
		_, err := io.WriteString(cmd.OutOrStdout(), list.end())
		return err
	}
	return nil
}

// entry returns what is printed for one phrase of a file.
func (x *explainer) entry(e explained, list *jsonList) string {
	switch {
	case list != nil:
		text, _ := json.MarshalIndent(e, "  ", "  ") // its numbers are finite
		return list.next(text)
	case x.format == "text" && e.Error != "":
		return fmt.Sprintf("%s: %s\n%s\n\n", e.Source, e.Text, e.Error)
	case x.format == "text":
		return fmt.Sprintf("%s: %s\n%s\n", e.Source, e.Text, e.explanation)
	case x.format == lambeq && e.Error != "":
		return "null\n"
	case x.format == lambeq:
		return e.diagram.Lambeq() // not on the workers, as it is far larger than the diagram
	case e.Error != "":
		return ""
	}
	return e.Diagram
}
