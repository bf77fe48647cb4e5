package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus/internal/source"
)

// parsedColumns is the width of PukWaC and WaCkypedia: word, lemma, tag, number,
// head and relation. ukWaC has word, tag and lemma.
const parsedColumns = 6

// A verticalLayout describes a file with one token on each line.
type verticalLayout struct {
	columns int
	lemma   int  // its column; 0 if there is none
	marked  bool // sentences are <s> elements; if not, a blank line or the tag SENT ends one
}

func isTag(line string) bool {
	return len(line) > 2 && line[0] == '<' && line[len(line)-1] == '>' && !strings.Contains(line, "\t")
}

func isSentenceTag(line string) bool {
	return line == "<s>" || line == sentenceEnd || strings.HasPrefix(line, "<s ")
}

func isVerticalLine(line string) bool { return strings.Contains(line, "\t") || isSentenceTag(line) }

// hasTagIn returns a test for a part of speech, such as NN1, in a column.
func hasTagIn(column int) func(string) bool {
	return func(line string) bool {
		fields := strings.Split(line, "\t")
		return column < len(fields) && fields[column] != "" && isUpper(fields[column][0]) && fields[column] == strings.ToUpper(fields[column])
	}
}

func looksVertical(sample []string) bool {
	tokens := slices.DeleteFunc(slices.Clone(sample), isTag)
	if slices.ContainsFunc(sample, func(line string) bool { return isTag(line) && isSentenceTag(line) }) {
		return most(tokens, func(line string) bool { return isVerticalLine(line) || !strings.Contains(line, " ") })
	}
	short := most(tokens, func(line string) bool { return !strings.Contains(line, " ") })
	return short && !most(tokens, hasTagIn(0)) && (most(tokens, hasTagIn(1)) || most(tokens, hasTagIn(2)))
}

func detectVertical(sample []string) verticalLayout {
	tokens := slices.DeleteFunc(slices.Clone(sample), isTag)
	v := verticalLayout{columns: 3, lemma: 2, marked: slices.ContainsFunc(sample, isSentenceTag)}
	for _, n := range []int{1, 2, parsedColumns} {
		if most(tokens, func(line string) bool { return strings.Count(line, "\t") == n-1 }) {
			v.columns, v.lemma = n, 0
		}
	}
	if v.columns == parsedColumns || v.columns == 3 && most(tokens, hasTagIn(2)) && !most(tokens, hasTagIn(1)) {
		v.lemma = 1
	}
	return v
}

func (v verticalLayout) cut(text string) int {
	for end := source.CutAfter("\n")(text); end > 0; {
		start := lineStart(text, end-1)
		if v.endsSentence(strings.TrimRight(text[start:end], " \t\r\n")) {
			return end
		}
		end = start
	}
	return 0
}

func (v verticalLayout) endsSentence(line string) bool {
	if v.marked {
		return isSentenceTag(line) && isTag(line)
	}
	return isBlank(line) || v.columns != parsedColumns && (strings.Contains(line, "\tSENT\t") || strings.HasSuffix(line, "\tSENT"))
}

func (d *Decoder) decodeVertical(in lines, v verticalLayout) error {
	d.tree.reset()
	for in.rest != "" {
		line := strings.TrimRight(in.next(), " \t")
		if !isBlank(line) && !isTag(line) {
			if err := d.addVerticalToken(line, &in, v); err != nil {
				d.tree.badLines++
				if err := d.reject(in.bad(err)); err != nil {
					return err
				}
			}
		}
		if v.endsSentence(line) || in.rest == "" {
			if err := d.endVerticalSentence(in.file, v); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *Decoder) addVerticalToken(line string, in *lines, v verticalLayout) error {
	var c columns
	if n := c.split(line, len(in.rest)); n != v.columns {
		return fmt.Errorf("this vertical file should have %d columns separated by tabs, but %s has %d", v.columns, excerpt(line), n)
	}
	if in.misencoded(line) {
		return errEncoding
	}
	token := Token{Form: line[:c[0]]}
	if v.lemma > 0 {
		token.Lemma = treeTaggerLemma(token.Form, c.at(line, v.lemma))
	}
	if token.Lemma == "are" && strings.Contains(line, "\tVB") { // a slip of TreeTagger's
		token.Lemma = "be"
	}
	if v.columns != parsedColumns {
		return d.tree.push(token, in.number)
	}
	id, afterID := leadingNumber(c.at(line, 3))
	head, afterHead := leadingNumber(c.at(line, 4))
	if id < 0 || head < 0 || afterID+afterHead != "" {
		return fmt.Errorf("the fourth and fifth columns of %s should be the numbers of the word and of its head", excerpt(line))
	}
	added, err := d.tree.add(id, head, in.number)
	if err == nil {
		token.XPOS, token.Rel, token.Head = c.at(line, 2), c.at(line, 5), added.Head
		*added = token
	}
	return err
}

// treeTaggerLemma undoes TreeTagger's "<unknown>", "@card@" and "saw|see".
func treeTaggerLemma(form, lemma string) string {
	switch lemma {
	case "<unknown>":
		return ""
	case "@card@", "@ord@":
		return form
	}
	first, _, _ := strings.Cut(lemma, "|")
	return first
}

func (d *Decoder) endVerticalSentence(file string, v verticalLayout) error {
	if v.columns != parsedColumns {
		d.annotate()
		return nil
	}
	for {
		line, err := d.tree.checkHeads()
		if err == nil {
			break
		}
		if err := d.reject(&ParseError{file, line, err}); err != nil {
			return err
		}
	}
	if s := d.tree.sentence; len(s) > 0 {
		convertMalt(s)
		d.line = d.tree.firstLine
		d.Sink.Add(s)
	}
	d.tree.reset()
	return nil
}
