package lab

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
)

// Trust signs those of the notebooks whose outputs are only text, tables and still
// pictures, as the course's are. Jupyter trusts a file only if it trusts every output,
// so without this a notebook that was run in part would reopen with its charts blank.
func (l *Lab) Trust(ctx context.Context, notebooks []string) error {
	harmless := slices.DeleteFunc(slices.Clone(notebooks), func(path string) bool {
		content, err := os.ReadFile(path)
		return err != nil || !inert(content)
	})
	if len(harmless) == 0 {
		return nil
	}
	if _, err := run(l.jupyter(ctx, "trust", append([]string{"--"}, harmless...)...)); err != nil {
		return fmt.Errorf("cannot sign the notebooks: %w", err)
	}
	return nil
}

// inertTag matches the tags that package viz writes, but for scripts.
var inertTag = regexp.MustCompile(`</?(?:div|p|b|h2|small|table|thead|tbody|tr|th|td|img)` +
	`(?: (?:class|alt|width)="[^"<>]*"| style="[\w :;.%-]*"| src="data:image/svg\+xml;base64,[\w+/=]*")*>`)

// inert reports whether no output of a notebook could run or fetch anything if it were trusted.
func inert(content []byte) bool {
	// Maps, because a struct would also take "Outputs" for "outputs", which Jupyter does not.
	type object = map[string]json.RawMessage
	var notebook object
	var cells []object
	if json.Unmarshal(content, &notebook) != nil || string(notebook["nbformat"]) != "4" || json.Unmarshal(notebook["cells"], &cells) != nil {
		return false
	}
	for _, cell := range cells {
		var outputs []object
		if raw, ok := cell["outputs"]; ok && json.Unmarshal(raw, &outputs) != nil {
			return false
		}
		for _, output := range outputs {
			var data map[string]multiline
			if raw, ok := output["data"]; ok && json.Unmarshal(raw, &data) != nil {
				return false
			}
			for kind, text := range data {
				if kind != "text/html" || strings.Contains(inertTag.ReplaceAllString(string(text), ""), "<") {
					return false
				}
			}
		}
	}
	return true
}

// A multiline is text that a notebook may store whole or as a list of lines.
type multiline string

func (m *multiline) UnmarshalJSON(content []byte) error {
	var lines []string
	if json.Unmarshal(content, &lines) != nil {
		return json.Unmarshal(content, (*string)(m))
	}
	*m = multiline(strings.Join(lines, ""))
	return nil
}
