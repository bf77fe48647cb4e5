package viz

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/internal/suggest"
)

// Known is [Must] for a meaning whose every word the model has. Use it where the meaning
// becomes a bare number, in which a typo would not show as it does in a picture.
func Known(a discocat.Meaning, err error) discocat.Meaning {
	if complaint := spelling(Must(a, err)); complaint != "" {
		fail(errors.New("in “" + text(a) + "”: " + complaint))
	}
	return a
}

// unknown returns the words of a meaning that its model lacks, whether or not the composer left them out.
func unknown(a discocat.Meaning) []string {
	d := a.Derivation()
	if d == nil || a.Model() == nil {
		return nil
	}
	words := slices.DeleteFunc(slices.Clone(d.Unknown), func(word string) bool { return !strings.ContainsFunc(word, unicode.IsLetter) })
	if d.Structured { // its words are not classed, so none is listed
		for w := range grammar.Words(d.Phrase) {
			if _, known := a.Model().Usage(w.Lemma); !known && !slices.Contains(words, w.Text) {
				words = append(words, w.Text)
			}
		}
	}
	return words
}

// mostNamed is how many unknown words a picture names.
const mostNamed = 3

// spelling has a line for each of the first few unknown words of some meanings, with suggestions.
func spelling(meanings ...discocat.Meaning) string {
	var lines []string
	seen := map[string]bool{}
	for _, a := range meanings {
		for _, word := range unknown(a) {
			if !seen[word] && len(lines) < mostNamed {
				lines = append(lines, fmt.Sprintf("unknown word “%s”%s", word, suggest.Hint(suggest.Closest(strings.ToLower(word), a.Model().Words(), 3))))
			}
			seen[word] = true
		}
	}
	if len(seen) > mostNamed {
		lines = append(lines, fmt.Sprintf("and %d more unknown words", len(seen)-mostNamed))
	}
	return strings.Join(lines, "\n")
}

// note joins the parts that are not empty, a line each.
func note(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}

func text(a discocat.Meaning) string {
	if d := a.Derivation(); d != nil {
		return d.Text
	}
	return "a phrase"
}

// caveat says which telling words the composer left out, and which others are unknown.
func caveat(a discocat.Meaning) string {
	var parts []string
	ignored := a.Ignored()
	if len(ignored) > 0 {
		parts = append(parts, "ignoring "+strings.Join(ignored, ", "))
	}
	if guessed := slices.DeleteFunc(unknown(a), func(word string) bool { return slices.Contains(ignored, word) }); len(guessed) > 0 {
		parts = append(parts, "unknown: "+strings.Join(guessed, ", "))
	}
	if parts == nil {
		return ""
	}
	return " (" + strings.Join(parts, "; ") + ")"
}

func quote(a discocat.Meaning) string { return "“" + text(a) + "”" + caveat(a) }

// captions names meanings for an axis or a legend, with their composers if those differ.
func captions(meanings ...discocat.Meaning) []string {
	composer := func(a discocat.Meaning) string {
		if a.Composer() == nil {
			return "no composer"
		}
		return a.Composer().Name()
	}
	mixed := slices.ContainsFunc(meanings, func(a discocat.Meaning) bool { return composer(a) != composer(meanings[0]) })
	names := make([]string, len(meanings))
	for i, a := range meanings {
		if names[i] = text(a) + caveat(a); mixed {
			names[i] = composer(a) + ": " + names[i]
		}
	}
	return names
}

// An end is a dimension of N, taken towards its positive or its negative side.
type end struct {
	dimension int
	negative  bool
}

// leadersNote explains the names that [nameEnds] gives to dimensions that have none.
const leadersNote = "each dimension is named by the common words that lead it"

// nameEnds returns each dimension's context word. In a reduced or imported space it has none,
// and is named by the common words whose unit vectors lie furthest along it; then led is set.
func nameEnds(m *discocat.Model, ends []end) (names []string, led bool, err error) {
	const commonest, leaders = 5000, 3
	basis := m.Basis()
	for _, e := range ends {
		names = append(names, basis[e.dimension])
	}
	if basis[0] != "#0" {
		return names, false, nil
	}
	common := m.ExportWords(commonest)
	along := make([]discocat.Vector, len(ends))
	for row, err := range common.Rows {
		if err != nil {
			return nil, false, err
		}
		unit := discocat.Vector(row).Unit()
		for i, e := range ends {
			x := unit[e.dimension]
			if e.negative {
				x = -x
			}
			along[i] = append(along[i], x)
		}
	}
	for i := range ends {
		var words []string
		for _, rank := range largest(along[i], leaders) {
			words = append(words, common.Words[rank])
		}
		names[i] = strings.Join(words, ", ")
	}
	return names, true, nil
}

// when returns text if the condition holds.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
