package format

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/discocat-go/discocat/corpus/internal/source"
)

// A Scanner reads the sentences of one block of CoNLL-U
// (https://universaldependencies.org/format.html) without allocating.
type Scanner struct {
	lines
	tree
	Plus     []string  // the columns, from [PlusColumns]
	columns  columns   // of the line in hand
	Comments []string  // of the sentence last returned
	finished bool      // the sentence was handed out
	span     wordRange // the last multiword token
}

// A wordRange is a multiword token, such as "1-2 don't".
type wordRange struct {
	last, line int
	glued      bool // no space follows it
}

// Start goes on to another block.
func (s *Scanner) Start(b source.Block) { s.lines = linesOf(b) }

// Next returns the next sentence, valid until the next call, or io.EOF. After a
// *ParseError it carries on without the bad line.
func (s *Scanner) Next() (Sentence, error) {
	if s.finished {
		s.reset()
		s.Comments, s.finished = s.Comments[:0], false
	}
	for s.rest != "" {
		if s.started() && s.rest[0] != '#' && s.atBoundary() {
			break
		}
		switch line := s.next(); {
		case isBlank(line):
		case line[0] == '#' && strings.HasPrefix(line, plusComment):
			if err := s.checkColumns(line); err != nil {
				return nil, s.bad(err)
			}
		case line[0] == '#':
			s.Comments = append(s.Comments[:min(len(s.Comments), MaxTokens)], strings.TrimSpace(line[1:]))
		default:
			if err := s.addLine(line); err != nil {
				s.badLines++
				return nil, s.bad(err)
			}
		}
	}
	if span := s.span; span.last > len(s.sentence)+s.badLines {
		s.span = wordRange{}
		return nil, &ParseError{s.file, span.line, fmt.Errorf("the range lacks its word %d", span.last)}
	}
	if line, err := s.checkHeads(); err != nil {
		return nil, &ParseError{s.file, line, err}
	}
	s.finished, s.span = true, wordRange{}
	switch {
	case len(s.sentence) > 0:
		return s.sentence, nil
	case s.rest != "":
		return s.Next()
	}
	return nil, io.EOF
}

// atBoundary reports whether the sentence ends before the next line. The
// numbering decides, so that missing and extra blank lines do no harm.
func (s *Scanner) atBoundary() bool {
	if rest := s.rest; len(rest) > 1 && rest[0] > ' ' && rest[0] != source.ByteOrderMark[0] {
		return rest[0] == '1' && (rest[1] == '\t' || rest[1] == '-') && len(s.sentence) > 0
	}
	ahead, line, blanks := s.lines, "", -1
	for ; isBlank(line) && ahead.rest != ""; blanks++ {
		s.lines = ahead // blank lines are passed once, however many
		line = ahead.next()
	}
	id, suffix := leadingNumber(strings.TrimLeft(line, " "))
	if blanks == 0 {
		return id == 1 && !strings.HasPrefix(suffix, ".") && len(s.sentence) > 0
	}
	if strings.HasPrefix(suffix, ".") {
		id++
	}
	return id != len(s.sentence)+1
}

func (s *Scanner) addLine(line string) (err error) {
	c, spare := &s.columns, len(s.rest)
	if s.Plus != nil {
		if line, err = s.standardise(line); err != nil {
			return err
		}
		spare = 0
	}
	if n := c.split(line, spare); n < len(c) || n > len(c) && !isBlank(line[c[9]:]) {
		return fmt.Errorf("CoNLL-U has 10 columns separated by tabs, but %s has %d", excerpt(line), n)
	}
	if s.misencoded(line) {
		return errEncoding
	}
	misc := c.at(line, 9)
	glued := len(misc) > 1 && strings.Contains(misc, "SpaceAfter=No")
	id, suffix := leadingNumber(line[:c[0]])
	if id < 0 || suffix != "" {
		return s.addOther(line[:c[0]], glued)
	}
	head, rest := leadingNumber(c.at(line, 6))
	if head < 0 && rest != "_" || head >= 0 && rest != "" {
		return fmt.Errorf("the head %s is not a number", excerpt(c.at(line, 6)))
	}
	t, err := s.add(id, max(head, 0), s.number)
	if err != nil {
		if id <= s.span.last+1 && s.span.last > len(s.sentence) {
			return fmt.Errorf("%w: the range on line %d lacks its words", err, s.span.line)
		}
		return err
	}
	t.Form, t.Lemma = c.at(line, 1), optional(c.at(line, 2))
	t.UPOS, t.XPOS, t.Rel = optional(c.at(line, 3)), optional(c.at(line, 4)), optional(c.at(line, 7))
	t.Feats = optional(c.at(line, 5))
	t.NoSpaceAfter = glued || id < s.span.last || id == s.span.last && s.span.glued
	return nil
}

// addOther takes a line that is not a word: a multiword token or an empty node.
func (s *Scanner) addOther(id string, glued bool) error {
	if first, suffix := leadingNumber(id); first >= 0 {
		switch last, rest := leadingNumber(suffix[1:]); {
		case last < 0 || rest != "":
		case suffix[0] == '.':
			return nil
		case suffix[0] == '-' && last >= first:
			s.span = wordRange{last, s.number, glued}
			return nil
		}
	}
	return fmt.Errorf("the ID %s is not a number, a range such as 3-4 or a decimal such as 5.1", excerpt(id))
}

func optional(column string) string {
	if column == "_" {
		return ""
	}
	return column
}

// CutCoNLLU returns the start of the last sentence, with its comments.
func CutCoNLLU(text string) int {
	end := strings.LastIndex(text, "\n1\t") + 1
	for at := end; at > 0; {
		start := lineStart(text, at-1)
		switch line := strings.TrimPrefix(text[start:at], source.ByteOrderMark); {
		case isBlank(line):
		case line[0] == '#', strings.HasPrefix(line, "1-"), strings.HasPrefix(line, "0."):
			end = start
		default:
			return end
		}
		at = start
	}
	return end
}

func (d *Decoder) decodeCoNLLU(b source.Block, l *Layout) error {
	d.CoNLLU.Plus = l.plus
	for d.CoNLLU.Start(b); ; {
		switch s, err := d.CoNLLU.Next(); {
		case err == nil:
			if l.malt {
				convertMalt(s)
			}
			d.line = d.CoNLLU.firstLine
			d.Sink.Add(s)
		case errors.Is(err, io.EOF):
			return nil
		case d.reject(err) != nil:
			d.CoNLLU = Scanner{}
			return d.reject(err)
		}
	}
}

// AppendCoNLLU appends a sentence, after its comments.
func AppendCoNLLU(out []byte, s Sentence, comments ...string) []byte {
	if len(s) == 0 {
		return out
	}
	for _, comment := range comments {
		out = appendColumn(append(out, "# "...), comment, '\n')
	}
	for i := range s {
		t := &s[i]
		out = append(strconv.AppendInt(out, int64(i+1), 10), '\t')
		for _, column := range [...]string{t.Form, t.Lemma, t.UPOS, t.XPOS, t.Feats} {
			out = appendColumn(out, column, '\t')
		}
		out = append(strconv.AppendInt(out, int64(t.Head), 10), '\t')
		out = appendColumn(out, t.Rel, '\t')
		if t.NoSpaceAfter {
			out = append(out, "_\tSpaceAfter=No\n"...)
		} else {
			out = append(out, "_\t_\n"...)
		}
	}
	return append(out, '\n')
}

// appendColumn appends text and end, with spaces for the format's separators.
func appendColumn(out []byte, text string, end byte) []byte {
	if text == "" {
		text = "_"
	}
	start := len(out)
	out = append(out, text...)
	for i, c := range out[start:] {
		if c == '\t' || c == '\n' || c == '\r' {
			out[start+i] = ' '
		}
	}
	return append(out, end)
}
