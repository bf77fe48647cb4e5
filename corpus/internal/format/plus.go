package format

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus/internal/source"
)

// CoNLL-U Plus (https://universaldependencies.org/ext-format.html) names its columns in its first line.
const plusComment = "# global.columns"

var standardColumns = strings.Fields("ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC")

// PlusColumns returns the columns that the first line of text names, or nil if
// it names none or the standard ones.
func PlusColumns(text string) []string {
	line, _, _ := strings.Cut(strings.TrimLeft(text, source.ByteOrderMark+" \t\r\n"), "\n")
	names, ok := strings.CutPrefix(line, plusComment)
	if !ok {
		return nil
	}
	if columns := strings.Fields(strings.Clone(strings.TrimLeft(names, " ="))); !slices.Equal(columns, standardColumns) {
		return columns
	}
	return nil
}

// checkColumns takes a comment that names columns.
func (s *Scanner) checkColumns(line string) error {
	switch {
	case !slices.Equal(PlusColumns(line), s.Plus):
		return errors.New("the columns differ from those at the start of the file: give each part as a file of its own")
	case s.Plus != nil && (slices.Index(s.Plus, "ID") != 0 || !slices.Contains(s.Plus, "FORM")):
		return errors.New("the columns must start with ID, and include FORM")
	}
	return nil
}

// standardise rewrites a line of CoNLL-U Plus with the ten standard columns.
func (s *Scanner) standardise(line string) (string, error) {
	given := strings.Split(strings.TrimRight(line, " \t"), "\t")
	if len(given) != len(s.Plus) {
		return "", fmt.Errorf("the first line names %d columns, but %s has %d separated by tabs", len(s.Plus), excerpt(line), len(given))
	}
	standard := slices.Repeat([]string{"_"}, len(standardColumns))
	for i, name := range s.Plus {
		if j := slices.Index(standardColumns, name); j >= 0 {
			standard[j] = given[i]
		}
	}
	return strings.Join(standard, "\t"), nil
}
