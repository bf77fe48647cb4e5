package format

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/discocat-go/discocat/corpus/internal/cheap"
	"github.com/discocat-go/discocat/corpus/internal/source"
)

// A ParseError reports a line that does not follow its format.
type ParseError struct {
	File string // empty if the input has no name
	Line int    // from 1
	Err  error  // the cause
}

func (e *ParseError) Error() string {
	if e.File == "" {
		return fmt.Sprintf("line %d: %v", e.Line, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err)
}

func (e *ParseError) Unwrap() error { return e.Err }

// Options.Encoding applies to all inputs, and would garble those that are UTF-8.
var errEncoding = errors.New("the line is not UTF-8: save this file as UTF-8, or count it on its own with Options.Encoding and merge the counts")

// excerpt quotes the start of s for an error message.
func excerpt(s string) string {
	if len(s) > 40*utf8.UTFMax || utf8.RuneCountInString(s) > 40 {
		return fmt.Sprintf("%.40q...", s)
	}
	return fmt.Sprintf("%q", s)
}

// lines reads a block line by line.
type lines struct {
	rest    string
	file    string
	number  int  // of the line last read
	suspect bool // some line of the block is not UTF-8
}

func linesOf(b source.Block) lines {
	return lines{cheap.String(b.Data), b.File, b.Line - 1, !utf8.Valid(b.Data)}
}

// next returns the next line without its ending.
func (l *lines) next() string {
	line := l.rest
	if end := strings.IndexByte(line, '\n'); end >= 0 {
		line, l.rest = line[:end], line[end+1:]
	} else {
		l.rest = ""
	}
	l.number++
	for line != "" && line[len(line)-1] == '\r' {
		line = line[:len(line)-1]
	}
	if line != "" && line[0] == source.ByteOrderMark[0] { // joined files keep their byte-order marks
		line = strings.TrimPrefix(line, source.ByteOrderMark)
	}
	return line
}

// misencoded reports whether line, of this block, is not UTF-8.
func (l *lines) misencoded(line string) bool {
	return l.suspect && !utf8.ValidString(line)
}

// bad returns an error about the line last read.
func (l *lines) bad(cause error) error {
	return &ParseError{l.file, l.number, cause}
}

func isBlank(line string) bool {
	return line == "" || line[0] <= ' ' && strings.TrimSpace(line) == ""
}

// lineStart returns the start of the line that holds text[i].
func lineStart(text string, i int) int {
	return strings.LastIndexByte(text[:i], '\n') + 1
}
