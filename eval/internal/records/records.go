// Package records turns files that have a record to a line, and no header, into tables.
package records

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/internal/sheet"
)

// Table returns the header and rows of JSON Lines, or of texts after their labels. For any other
// file the header is nil.
func Table(lines []string) (header []string, rows []sheet.Row, err error) {
	var filled []sheet.Row
	labelled := 0
	for i, line := range lines {
		if line = strings.TrimSpace(line); line != "" {
			filled = append(filled, sheet.Row{Line: i + 1, Cells: []string{line}})
			if labelFirst.MatchString(line) {
				labelled++
			}
		}
	}
	switch {
	case len(filled) > 0 && objectStart.MatchString(filled[0].Cells[0]):
		return fromJSON(filled)
	case 2*labelled > len(filled) && labelFirst.MatchString(filled[0].Cells[0]):
		return fromLabelled(filled)
	}
	return nil, nil, nil
}

var (
	objectStart = regexp.MustCompile(`^\{\s*"`)

	// labelFirst matches a line of SST-2, MC and RP (0 or 1), or of TREC (CLASS:subclass).
	labelFirst = regexp.MustCompile(`^(?:([01])|([A-Z]+):[a-z]+)(?:\s+([^\t]+))?$`)

	treebankEscapes = strings.NewReplacer("-lrb-", "(", "-rrb-", ")", `\/`, "/", `\*`, "*", "``", `"`, "''", `"`)

	// tags has our spelling of the tags of MC and RP.
	tags = map[string]string{"N": "/n", "V": "/v", "TV": "/v", "ADJ": "/adj", "RPRON": ""}
)

func fromLabelled(rows []sheet.Row) ([]string, []sheet.Row, error) {
	for i, row := range rows {
		match := labelFirst.FindStringSubmatch(row.Cells[0])
		if match == nil {
			return nil, nil, row.Errorf("not a label and a text, as the other lines are")
		}
		words := strings.Fields(treebankEscapes.Replace(match[3]))
		for j, word := range words {
			stem, tag, _ := strings.Cut(word, "_")
			if ours, ok := tags[tag]; ok {
				words[j] = stem + ours
			}
		}
		rows[i].Cells = []string{strings.Join(words, " "), match[1] + match[2]}
	}
	return []string{"text", "label"}, rows, nil
}

func fromJSON(rows []sheet.Row) (header []string, _ []sheet.Row, err error) {
	columns := map[string]int{}
	for i, row := range rows {
		cells, err := object(row.Cells[0])
		if err != nil {
			return nil, nil, row.Errorf("%w", err)
		}
		for _, name := range slices.Sorted(maps.Keys(cells)) {
			if _, seen := columns[name]; !seen {
				columns[name], header = len(header), append(header, name)
			}
		}
		if len(header) > maxFields {
			return nil, nil, row.Errorf("more than the limit of %d different fields", maxFields)
		}
		rows[i].Cells = make([]string, len(header))
		for name, cell := range cells {
			rows[i].Cells[columns[name]] = strings.Join(strings.Fields(cell), " ")
		}
	}
	return header, rows, nil
}

const maxFields = 100

// object returns the strings, numbers and truth values of a line of JSON. SemAntoNeg's
// choice among sentences becomes a text, its paraphrase and the foils.
func object(line string) (map[string]string, error) {
	var fields map[string]any
	if err := json.Unmarshal([]byte(line), new(json.RawMessage)); err != nil {
		return nil, fmt.Errorf("not one object of JSON: %w", err)
	}
	decoder := json.NewDecoder(strings.NewReader(line))
	decoder.UseNumber()
	if err := decoder.Decode(&fields); err != nil {
		return nil, errors.New("not one object of JSON")
	}
	if choices, ok := fields["sentences"].([]any); ok && fields["input"] != nil {
		label, _ := fields["label"].(json.Number)
		right, err := label.Int64()
		if err != nil || right < 0 || right >= int64(len(choices)) {
			return nil, fmt.Errorf("the label is not the place, from 0, of one of the %d sentences", len(choices))
		}
		fields = map[string]any{"text": fields["input"], "paraphrase": choices[right]}
		for i, foil := range slices.Delete(choices, int(right), int(right)+1) {
			fields[fmt.Sprint("foil", i+1)] = foil
		}
	}
	cells := map[string]string{}
	for name, value := range fields {
		switch value.(type) {
		case string, json.Number, bool:
			cells[name] = fmt.Sprint(value)
		default:
			cells[name] = ""
		}
	}
	return cells, nil
}
