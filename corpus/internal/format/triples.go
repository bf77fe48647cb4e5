package format

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/discocat-go/discocat/internal/sheet"
)

// IsFormula reports whether a spreadsheet would take word for a formula.
func IsFormula(word string) bool {
	word = strings.TrimLeft(word, "'")
	return word != "" && strings.ContainsRune("=+-@#", rune(word[0]))
}

// A triplesLayout describes a table of triples.
type triplesLayout struct {
	separator rune
	header    int    // its line; 0 if there is none
	width     int    // of the header
	counted   bool   // every row has a count
	order     [4]int // the columns of subject, verb, object and count
}

// detectTriples reports whether head starts a table of three or more short
// columns, and if so whether they are surely triples.
func detectTriples(head string, sample []string) (_ triplesLayout, isTable, sure bool) {
	for _, separator := range "\t,;" {
		l, in := triplesLayout{separator: separator, order: [4]int{0, 1, 2, 3}}, lines{rest: head}
		separated := most(sample, func(line string) bool { return strings.ContainsRune(line, separator) })
		for separated && in.rest != "" && in.number < headerWithin {
			if l.readHeader(in.next()) {
				l.header = in.number
				return l, true, true
			}
		}
		if most(sample, l.looksLikeRow) {
			l.counted = most(sample, func(line string) bool { return len(l.fields(line)) > 3 })
			return l, true, (!l.counted || l.isTriple(sample[0])) && most(sample, l.isTriple)
		}
	}
	return triplesLayout{separator: '\t', order: [4]int{0, 1, 2, 3}}, false, false
}

// isTriple tells a row of a table without a header from one of other tables: it has
// a count, or else three single words of which the second is in lower case.
func (l triplesLayout) isTriple(line string) bool {
	fields := l.fields(line)
	if l.counted {
		return len(fields) == 4 && isNumber(fields[3])
	}
	return len(fields) == 3 && fields[1] == strings.ToLower(fields[1]) &&
		!slices.ContainsFunc(fields, func(f string) bool { return isNumber(f) || strings.ContainsAny(f, " ./") })
}

func (l *triplesLayout) readHeader(line string) bool {
	if len(line) > 256 {
		return false
	}
	names := l.fields(strings.ToLower(line))
	var order [4]int
	for i, synonyms := range [...][]string{{"subject", "subj"}, {"verb"}, {"object", "obj"}, {"count", "frequency", "freq", "n"}} {
		order[i] = slices.IndexFunc(names, func(name string) bool { return slices.Contains(synonyms, name) })
	}
	if slices.Contains(order[:3], -1) || slices.ContainsFunc(names, isNumber) {
		return false
	}
	l.order, l.width, l.counted = order, len(names), order[3] >= 0
	return true
}

func isNumber(s string) bool {
	return s != "" && s[0]-'0' <= 9 && strings.Trim(s, "0123456789.,eE+") == ""
}

func (l triplesLayout) looksLikeRow(line string) bool {
	if len(line) > 256 || strings.HasSuffix(line, ".") {
		return false
	}
	fields := l.fields(line)
	if len(fields) < 3 || slices.ContainsFunc(fields[:3], func(f string) bool { return strings.Count(f, " ") > 2 }) {
		return false
	}
	return l.separator == '\t' || len(fields) == 3 && !strings.Contains(line, " ") || len(fields) == 4 && isNumber(fields[3])
}

// fields splits a line. A quote that is not closed is part of a word.
func (l triplesLayout) fields(line string) []string {
	fields, _, _ := sheet.Cut(line, l.separator)
	return fields
}

func (d *Decoder) decodeTriples(in lines, l triplesLayout) error {
	return d.eachRecord(&in, (*lines).next, func(line string, _ int) error {
		if fields := l.fields(line); in.number > l.header && len(fields) > 0 && line[0] != '#' {
			return d.addRow(fields, l)
		}
		return nil
	})
}

func (d *Decoder) addRow(fields []string, l triplesLayout) error {
	if len(fields) <= slices.Max(l.order[:3]) || len(fields) > max(l.width, 4) {
		return fmt.Errorf("a row has a subject, a verb, an object and perhaps a count, but %s has %d columns",
			excerpt(strings.Join(fields, string(l.separator))), len(fields))
	}
	var words [3]string
	for i, role := range [...]string{"subject", "verb", "object"} {
		if words[i] = fields[l.order[i]]; IsFormula(words[i]) {
			words[i] = strings.TrimPrefix(words[i], "'")
		}
		if !strings.ContainsFunc(words[i], unicode.IsLetter) {
			return fmt.Errorf("the %s %s has no letter", role, excerpt(words[i]))
		}
	}
	count, err := uint32(1), error(nil)
	if column := l.order[3]; column >= 0 && column < len(fields) {
		count, err = parseCount(fields[column])
	} else if l.counted {
		err = errors.New("the count is missing")
	}
	if err == nil && count > 0 {
		d.Sink.AddTriple(words[0], words[1], words[2], count)
	}
	return err
}

// parseCount takes 12, 12.0 and 1.2E+01, but not 12.000, which may be thousands.
func parseCount(text string) (uint32, error) {
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || !(n >= 0 && n <= math.MaxUint32) || n != math.Trunc(n) || strings.HasSuffix(text, ".000") {
		return 0, fmt.Errorf("the count %s is not a whole number below 2³², without separators", excerpt(text))
	}
	return uint32(n), nil
}
