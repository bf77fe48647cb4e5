package discocat

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus"
)

// Info describes a model. Its summary is that of the whole corpus, even if the model
// keeps only the commoner words.
type Info struct {
	corpus.Summary
	Settings   Settings   `json:"settings"`
	Dim        int        `json:"dimensions"`
	Vocabulary int        `json:"vocabulary"`            // words that have a vector
	Pruned     bool       `json:"pruned"`                // some of the corpus's words were left out
	Space      string     `json:"space"`                 // the same for models that share a basis
	Own        []string   `json:"own_tensors,omitempty"` // the relations in which a user gave words their tensors
	Training   []Training `json:"training,omitempty"`
	Hierarchy  Hierarchy  `json:"hyponyms,omitzero"`

	Composers [2]string `json:"composers,omitzero"` // the defaults, by [Task]
	Version   int       `json:"format_version,omitempty"`
	Bytes     int64     `json:"bytes,omitempty"`
}

// Info describes the model.
func (m *Model) Info() Info {
	info := m.info
	info.Sources = slices.Clone(info.Sources)
	info.Settings.StopWords = slices.Clone(info.Settings.StopWords)
	info.Own = slices.Clone(info.Own)
	info.Training = slices.Clone(info.Training)
	return info
}

// header returns the description for a changed copy of the model.
func (m *Model) header() Info {
	info := m.Info()
	info.Composers, info.Version, info.Bytes = [2]string{}, 0, 0
	return info
}

// String sets the description out in lines.
func (i Info) String() string {
	var text strings.Builder
	line := func(label, format string, args ...any) {
		fmt.Fprintf(&text, "%-12s"+format+"\n", append([]any{label}, args...)...)
	}
	if i.Words > 0 {
		line("corpus", "%d sentences, %d words, %d lemmas, %d triples", i.Sentences, i.Words, i.Lemmas, i.Triples)
	}
	if i.Language != "" && i.Language != corpus.English {
		line("language", "%s: not English, so sentences must come as CoNLL-U", i.Language)
	}
	if i.Skipped > 0 {
		line("skipped", "%d bad lines", i.Skipped)
	}
	pruned := ""
	if i.Pruned {
		pruned = " (pruned)"
	}
	line("space", "%d words%s in %d dimensions", i.Vocabulary, pruned, i.Dim)
	line("settings", "%s", i.Settings)
	if len(i.Own) > 0 {
		line("own tensors", "%s", strings.Join(i.Own, ", "))
	}
	for _, run := range i.Training {
		var names []string
		for _, data := range run.Data {
			names = append(names, data.Name)
		}
		line("trained", "%s of %s, on %s: %d examples, %d epochs, seed %d", run.Parts, run.Composer, strings.Join(names, ", "), run.Examples, run.Epochs, run.Seed)
	}
	if labels := i.LastTraining().Labels; labels != nil {
		line("labels", "%.200s", strings.Join(labels, ", "))
	}
	if i.Hierarchy.Pairs > 0 {
		line("hyponyms", "%d pairs, from %s", i.Hierarchy.Pairs, i.Hierarchy.Source)
	}
	line("composers", "%s; for disambiguation, %s", i.Composers[General], i.Composers[Disambiguation])
	line("file", "%.1f MB, format version %d", float64(i.Bytes)/1e6, i.Version)
	const shown = 20
	for _, source := range i.Sources[:min(shown, len(i.Sources))] {
		line("source", "%s (SHA-256 %.12s…)", source.Name, source.SHA256)
	}
	if len(i.Sources) > shown {
		line("", "and %d more", len(i.Sources)-shown)
	}
	return text.String()
}

// String lists the settings that are set.
func (s Settings) String() string {
	text, _ := json.Marshal(s) // fails only for a NaN, which Check refuses
	return strings.NewReplacer(`"`, "", ":", "=", ",", " ").Replace(strings.TrimSuffix(strings.TrimPrefix(string(text), "{"), "}"))
}
