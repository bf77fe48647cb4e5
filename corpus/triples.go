package corpus

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/discocat-go/discocat/corpus/internal/format"
)

// A Triple is a verb with its subject and object, and how often they occurred.
type Triple struct {
	Subject string `json:"subject"`
	Verb    string `json:"verb"`
	Object  string `json:"object"`
	Count   uint64 `json:"count"`
}

// Triples returns the sum of [Transitive] or [Implied] relations, with the
// commonest first and then by subject, verb and object. It holds them in memory.
func (c *Counts) Triples(relations ...Relation) ([]Triple, error) {
	all := []Triple{}
	for _, r := range relations {
		if r != Transitive && r != Implied {
			return nil, fmt.Errorf("the relation %v does not hold subjects and objects", r)
		}
		for t, err := range c.Tuples(r) {
			if err != nil {
				return nil, err
			}
			all = append(all, Triple{c.Word(t.Words[1]), c.Word(t.Words[0]), c.Word(t.Words[2]), uint64(t.Count)})
		}
	}
	slices.SortFunc(all, func(a, b Triple) int {
		if a.Subject != b.Subject {
			return strings.Compare(a.Subject, b.Subject)
		}
		return cmp.Or(strings.Compare(a.Verb, b.Verb), strings.Compare(a.Object, b.Object))
	})
	distinct := all[:0]
	for _, t := range all {
		if n := len(distinct) - 1; n >= 0 && t.Subject == distinct[n].Subject && t.Verb == distinct[n].Verb && t.Object == distinct[n].Object {
			distinct[n].Count += t.Count
		} else {
			distinct = append(distinct, t)
		}
	}
	slices.SortStableFunc(distinct, func(a, b Triple) int { return cmp.Compare(b.Count, a.Count) })
	return distinct, nil
}

// WriteTriples writes triples in the [Triples] format, separated by tabs. A word
// that a spreadsheet would take for a formula gets an apostrophe, which reading removes.
func WriteTriples(w io.Writer, triples []Triple) error {
	table := csv.NewWriter(w)
	table.Comma = '\t'
	for _, t := range triples {
		row := []string{t.Subject, t.Verb, t.Object, strconv.FormatUint(t.Count, 10)}
		for i, word := range row {
			if format.IsFormula(word) {
				row[i] = "'" + word
			}
		}
		if err := table.Write(row); err != nil {
			return err
		}
	}
	table.Flush()
	return table.Error()
}
