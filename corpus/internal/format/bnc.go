package format

import (
	"errors"
	"fmt"
	"html"
	"strings"
)

const sentenceEnd = "</s>"

// decodeBNC reads the XML edition of the British National Corpus: sentences <s>
// of words <w hw="lemma"> and punctuation <c>, in any other markup. It scans the
// tags itself, because a block is not a whole document.
func (d *Decoder) decodeBNC(in lines) error {
	d.tree.reset()
	text, counted := in.rest, 0
	in.number++
	goTo := func(at int) { in.number, counted = in.number+strings.Count(text[counted:at], "\n"), at }
	for at := 0; ; {
		next := strings.IndexByte(text[at:], '<')
		if next < 0 {
			break
		}
		at += next
		goTo(at)
		length, err := d.addElement(text[at:], &in)
		if err != nil {
			if err := d.reject(in.bad(err)); err != nil {
				return err
			}
		}
		at += length
	}
	if len(d.tree.sentence) > 0 {
		goTo(len(text))
		return d.reject(in.bad(errors.New("the file ends inside a sentence")))
	}
	return nil
}

// addElement takes the tag, comment or word that starts text, and returns its length.
func (d *Decoder) addElement(text string, in *lines) (length int, _ error) {
	closer := ">"
	if strings.HasPrefix(text, "<!--") {
		closer = "-->"
	}
	tag, rest, closed := strings.Cut(text[1:], closer)
	if !closed {
		return len(text), fmt.Errorf("the tag %s is not closed", excerpt(text))
	}
	name, length := tag, len(text)-len(rest)
	if end := strings.IndexAny(tag, " \t\r\n"); end >= 0 {
		name = tag[:end]
	}
	if name == "/s" || name == "s" {
		d.annotate()
	}
	if name != "w" && name != "c" || strings.HasSuffix(tag, "/") {
		return length, nil
	}
	end := strings.IndexByte(rest, '<')
	if end < 0 || !strings.HasPrefix(rest[end:], "</"+name+">") {
		return length, fmt.Errorf("the element %s is not closed", excerpt(text))
	}
	if in.misencoded(text[:length+end]) {
		return length, errEncoding
	}
	form, length := strings.TrimSpace(rest[:end]), length+end+len("</w>")
	if form == "" {
		return length, nil
	}
	return length, d.tree.push(Token{
		Form:         html.UnescapeString(form),
		Lemma:        html.UnescapeString(attribute(tag, "hw=")),
		NoSpaceAfter: strings.HasSuffix(rest[:end], form),
	}, in.number)
}

// attribute returns the value after key in a tag, or "".
func attribute(tag, key string) string {
	_, rest, _ := strings.Cut(tag, key)
	if rest == "" {
		return ""
	}
	value, _, _ := strings.Cut(rest[1:], rest[:1])
	return value
}
