package format

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/discocat-go/discocat/corpus/internal/source"
)

// A conlluScanner reads the sentences of one block of CoNLL-U
// (https://universaldependencies.org/format.html) without allocating.
type conlluScanner struct {
	lines
	tree
	columns  columns // of the line in hand
	comments []string
	finished bool      // the sentence was handed out
	span     wordRange // the last multiword token
}

// A wordRange is a multiword token, such as "1-2 don't".
type wordRange struct {
	last, line int
	glued      bool // no space follows it
}

// next returns the next sentence, valid until the next call, or io.EOF. After a
// *ParseError it carries on without the bad line.
func (s *conlluScanner) next() (Sentence, error) {
	if s.finished {
		s.reset()
		s.comments, s.finished = s.comments[:0], false
	}
	for s.rest != "" {
		if s.started() && s.rest[0] != '#' && s.atBoundary() {
			break
		}
		switch line := s.lines.next(); {
		case isBlank(line):
		case line[0] == '#':
			s.comments = append(s.comments[:min(len(s.comments), MaxTokens)], strings.TrimSpace(line[1:]))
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
		return s.next()
	}
	return nil, io.EOF
}

// atBoundary reports whether the sentence ends before the next line. The
// numbering decides, so that missing and extra blank lines do no harm.
func (s *conlluScanner) atBoundary() bool {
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

func (s *conlluScanner) addLine(line string) error {
	c := &s.columns
	if n := c.split(line, len(s.rest)); n < len(c) || n > len(c) && !isBlank(line[c[9]:]) {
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
	t.NoSpaceAfter = glued || id < s.span.last || id == s.span.last && s.span.glued
	return nil
}

// addOther takes a line that is not a word: a multiword token or an empty node.
func (s *conlluScanner) addOther(id string, glued bool) error {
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

// cutCoNLLU returns the start of the last sentence, with its comments.
func cutCoNLLU(text string) int {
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

// A Reader reads the sentences of a stream of CoNLL-U, one at a time.
type Reader struct {
	Blocks  source.Splitter
	scanner conlluScanner
}

// NewReader returns a Reader that reads from r.
func NewReader(r io.Reader) *Reader {
	return &Reader{Blocks: source.Splitter{From: r, Size: 64 << 10, Cut: cutCoNLLU}}
}

// Read returns the next sentence and its comments, which are valid until the
// next call, or io.EOF. Errors call the stream name.
func (r *Reader) Read(name string) (_ Sentence, comments []string, _ error) {
	for r.Blocks.File = name; ; {
		s, err := r.scanner.next()
		if !errors.Is(err, io.EOF) {
			return s, r.scanner.comments, err
		}
		b, err := r.Blocks.Next(nil)
		if err != nil {
			return nil, nil, err
		}
		r.scanner.lines = linesOf(b)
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
		for _, column := range [...]string{t.Form, t.Lemma, t.UPOS, t.XPOS, ""} {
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
