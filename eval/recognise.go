package eval

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/discocat-go/discocat/internal/sheet"
)

const maxTitleLines = 100 // above the header or the first row

// A plan says where a layout's cells are in one file.
type plan struct {
	layout
	shape     string // identifies the layout of a file with no header
	separator rune
	first     int      // index of the first line of data
	header    []string // nil if there is none
	width     int      // the most cells that a row may have; 0 for any number

	names        []string // of the layout's columns
	cells        []int    // of the layout's columns; -1 for an absent one
	ratings      []int    // one column, or one for each judge
	ratingNames  []string // of those columns
	guessed      bool     // their names do not say that they are ratings
	judge, class int      // -1 if absent
	more         []int    // further definitions of the same term, or further foils
}

// recognise finds a file's separator and layout, from its header or else from
// the shape of its rows. Spaces are tried last, since any title has them.
func recognise(lines []string, layouts []layout) (*plan, error) {
	top := lines[:min(len(lines), maxTitleLines)]
	for _, separators := range []string{"\t;,|", " "} {
		var nearMiss error
		missWidth := 0
		for i, line := range top {
			for _, separator := range separators {
				cells := sheet.Cells(line, separator)
				if p := fromShape(cells); p != nil && p.rated() { // such as "left,right,2"
					continue
				}
				p, err := fromHeader(cells, layouts)
				if err != nil && nearMiss == nil {
					nearMiss, missWidth = sheet.Row{Line: i + 1}.Errorf("%w", err), len(cells)
				}
				if p != nil && !hasData(top[:i], separator) {
					p.separator, p.first = separator, i+1
					return p, nil
				}
			}
		}
		for _, separator := range separators {
			// A near miss that is too short to be the rows' header is a title.
			if p := fromRows(top, separator); p != nil && (nearMiss == nil || p.rated() && missWidth < len(p.cells)+1) {
				return p, nil
			}
		}
		if nearMiss != nil {
			return nil, nearMiss
		}
	}
	if strings.TrimSpace(strings.Join(top, "")) == "" {
		return nil, errors.New("the file is empty")
	}
	return nil, errUnknownLayout
}

var errUnknownLayout = errors.New(`not a known layout, or a column is missing: a file of your own needs a header such as ` +
	`"phrase1,phrase2,rating", "text,label", "premise,hypothesis,label", "text,paraphrase,foil" or "term,definition"`)

// hasData reports whether the lines have rated rows, so that a line below them
// which reads like a header is not the file's.
func hasData(lines []string, separator rune) bool {
	p := fromRows(lines, separator)
	return p != nil && p.rated() && len(lines)-p.first > 2
}

// fromHeader returns the plan for a header. If the cells are not one, it
// returns nil, and an error if they nearly are.
func fromHeader(header []string, layouts []layout) (*plan, error) {
	if len(header) < 2 {
		return nil, nil
	}
	keys := make([]string, len(header))
	for i, name := range header {
		keys[i] = sheet.Key(name)
	}
	// find returns the columns that have the first of the names to be present.
	find := func(names string) (columns []int) {
		for name := range strings.SplitSeq(names, "/") {
			name = sheet.Key(name)
			for i, key := range keys {
				if key == name {
					columns = append(columns, i)
				}
			}
			if columns != nil {
				break
			}
		}
		return columns
	}
	for _, l := range layouts {
		p := &plan{layout: l, header: header, width: len(header)}
		var problem error
		one := func(names string) int {
			columns := append(find(names), -1)
			if len(columns) > 2 {
				problem = fmt.Errorf("two columns are called %q", header[columns[0]])
			}
			return columns[0]
		}
		complete := true
		for names := range strings.FieldsSeq(l.columns) {
			name, _, _ := strings.Cut(strings.TrimSuffix(names, "?"), "/")
			p.names, p.cells = append(p.names, name), append(p.cells, one(names))
			complete = complete && (find(names) != nil || strings.HasSuffix(names, "?"))
		}
		if !complete {
			continue
		}
		p.judge, p.class = one(judgeNames), one(classNames)
		switch p.names[len(p.names)-1] {
		case "definition":
			p.more = numbered(keys, "def", "definition")
		case "foil":
			p.more = numbered(keys, "foil")
		}
		p.more = slices.DeleteFunc(p.more, func(i int) bool { return slices.Contains(p.cells, i) })
		if l.rated() {
			if err := p.findRatings(keys, one(ratingNames)); err != nil {
				return nil, err
			}
		}
		if problem != nil {
			return nil, problem
		}
		return p, nil
	}
	return nil, nil
}

// findRatings settles on the column that is named as the rating, or else on a column for each
// judge, or else on the only one left, if it follows the phrases.
func (p *plan) findRatings(keys []string, named int) error {
	var others, candidates []int
	for i, key := range keys {
		if key != "" && i != p.judge && i != p.class && !slices.Contains(p.cells, i) {
			others = append(others, i)
			if isOneOf(key, ratingNames) {
				candidates = append(candidates, i)
			}
		}
	}
	scores, judges := numbered(keys, "rating", "score"), numbered(keys, "r", "rater", "judge", "annotator", "participant")
	switch {
	case len(candidates) > 1:
		return fmt.Errorf("both %q and %q could be the rating: rename or remove one", p.header[candidates[0]], p.header[candidates[1]])
	case named >= 0:
		p.ratings = []int{named}
	case len(scores) > 0:
		p.ratings = scores
	case len(judges) > 1:
		p.ratings, p.guessed = judges, true
	case len(others) == 1 && others[0] > slices.Max(p.cells) && !isIdentifier(keys[others[0]]):
		p.ratings, p.guessed = others, true
	case p.graded:
		return errors.New(`the header has no column of labels or ratings: call it "label" or "rating"`)
	default:
		return errors.New(`the header has no column of ratings: call it "rating"`)
	}
	for _, column := range p.ratings {
		p.ratingNames = append(p.ratingNames, p.header[column])
	}
	return nil
}

func isOneOf(key, names string) bool { return slices.Contains(strings.Split(names, "/"), key) }

// isIdentifier reports whether a column's name says that it tells rows or people apart.
func isIdentifier(key string) bool {
	key = strings.TrimRight(key, "0123456789")
	return strings.HasSuffix(key, "id") || strings.HasSuffix(key, "number") || isOneOf(key, judgeNames+"/"+identifierNames)
}

// numbered returns the columns called by one of the names and a number.
func numbered(keys []string, names ...string) (columns []int) {
	for i, key := range keys {
		if name := strings.TrimRight(key, "0123456789"); name != key && slices.Contains(names, name) {
			columns = append(columns, i)
		}
	}
	return columns
}

// fromRows returns the plan that fits most of the rows, or nil. It starts at
// the first line that is not plainly a title, so that a damaged row is reported.
func fromRows(lines []string, separator rune) *plan {
	rows := make([][]string, len(lines)+1)
	var best *plan
	filled, votes := 0, map[string]int{}
	for i, line := range lines {
		if rows[i] = sheet.Cells(line, separator); len(rows[i]) > 0 && !isComment(rows[i]) {
			filled++
		}
		if p := fromShape(rows[i]); p != nil && (p.task != Definition || separator == '\t') {
			if votes[p.shape]++; best == nil || votes[p.shape] > votes[best.shape] {
				best = p
			}
		}
	}
	if best == nil || 2*votes[best.shape] < filled {
		return nil
	}
	best.separator = separator
	for i, row := range rows[:len(lines)] { // an open quote starts a cell of several lines
		if best.first = i; len(row) > 1 && !isComment(row) || strings.HasPrefix(lines[i], `"`) && strings.Count(lines[i], `"`)%2 == 1 {
			break
		}
	}
	for i := best.first; len(rows[i]) > 0; i++ {
		if p := fromShape(rows[i]); p != nil && p.shape == best.shape {
			break
		}
		if len(rows[i+1]) == 0 { // a title, set off by an empty line
			best.first = i + 1
		}
	}
	for len(rows[best.first]) == 0 && best.first < len(lines) {
		best.first++
	}
	if best.rated() {
		best.ratingNames = []string{fmt.Sprint(best.ratings[0] + 1)}
		if name := (sheet.Row{Cells: rows[best.first]}).Cell(best.ratings[0]); isColumnName(name) {
			best.first++ // a header in other words than ours
			best.ratingNames, best.guessed = []string{name}, !isOneOf(sheet.Key(name), ratingNames)
		}
	}
	return best
}

func isComment(row []string) bool { return row[0] == "#" || strings.HasPrefix(row[0], "# ") }

// isColumnName tells a name from a rating that is missing or mistyped.
func isColumnName(cell string) bool {
	key := sheet.Key(cell)
	return len(key) > 4 && !strings.ContainsFunc(key, unicode.IsDigit) && cell[0] != '#' && key != "missing" && key != "unknown" && key != "infinity"
}

// fromShape returns the plan for the headerless file that has this row, or nil.
func fromShape(c []string) *plan {
	p := &plan{judge: -1, class: -1}
	number := func(i int) bool { return i < len(c) && sheet.IsNumber(c[i]) }
	pair := len(c) >= 3 && !number(0) && !number(1)
	switch {
	case len(c) == 6 && strings.EqualFold(c[3], "that") && strings.HasSuffix(c[1], ":"):
		p.shape = "RELPRON"
		p.layout, p.width = layout{task: Retrieval, item: relpronItem, rowIsItem: true}, 6
		p.names, p.cells = strings.Fields("role term head pronoun word1 word2"), []int{0, 1, 2, 3, 4, 5}
	case len(c) >= 7 && pair && number(3) && number(4) && !number(5):
		p.shape = "STS"
		p.layout, p.ratings = layout{item: textItem}, []int{4}
		p.names, p.cells = strings.Fields("file year id sentence1 sentence2"), []int{1, 2, 3, 5, 6}
	case len(c) <= 5 && pair && number(3) && strings.EqualFold(c[2], "V"):
		p.shape = "SimVerb"
		p.layout, p.ratings, p.width = layout{item: wordsItem}, []int{3}, 5
		p.names, p.cells = []string{"word1", "word2"}, []int{0, 1}
	case len(c) == 3 && number(2) && hasMENSuffix(c[0]) && hasMENSuffix(c[1]):
		p.shape = "MEN"
		p.layout, p.ratings, p.width = layout{item: menItem}, []int{2}, 3
		p.names, p.cells = []string{"word1", "word2"}, []int{0, 1}
	case len(c) == 3 && pair && number(2):
		p.shape = "pairs"
		p.layout, p.ratings, p.width = pairLayout, []int{2}, 3
		p.names, p.cells = []string{"phrase1", "phrase2"}, []int{0, 1}
	case len(c) == 2 && !number(0) && !number(1):
		p.shape = "definitions"
		p.layout, p.width = definitionLayout, 2
		p.names, p.cells = []string{"term", "pos", "definition"}, []int{0, -1, 1}
	default:
		return nil
	}
	return p
}
