package format

import (
	"errors"
	"html"
	"regexp"
	"strings"
)

const wikiStart = "<doc id="

// A wikiDocument reads the output of WikiExtractor
// (https://github.com/attardi/wikiextractor), which has a paragraph on each line.
type wikiDocument struct {
	title         string // or a heading, until the next line, which may repeat it
	heading, open bool
}

func isWikiJSON(start string) bool {
	head := start[:min(len(start), 512)]
	first, _, _ := strings.Cut(start, "\n")
	return looksLikeJSON(head) && strings.Contains(head, `"id":`) && strings.Contains(first, "?curid=")
}

func (w *wikiDocument) appendLine(text []byte, line string) ([]byte, error) {
	switch line = strings.TrimSpace(line); {
	case strings.HasPrefix(line, wikiStart):
		_, title, _ := strings.Cut(line, ` title="`)
		*w = wikiDocument{title: html.UnescapeString(strings.TrimSuffix(title, `">`)), open: true}
	case line == "</doc>":
		w.open = false
	case w.open:
		text = w.appendParagraph(text, line)
	case line != "":
		return text, errors.New("the line is outside any <doc> element")
	}
	return text, nil
}

// htmlTag matches what --links and --html add. An item may end in "</<li>".
var htmlTag = regexp.MustCompile(`</?<?[a-zA-Z]\w*(\s+[\w-]+=("[^"]*"|[^\s<>]*))*\s*/?>`)

func (w *wikiDocument) appendParagraph(text []byte, line string) []byte {
	line = strings.TrimSpace(html.UnescapeString(line))
	isHeading := strings.HasPrefix(line, "<h")
	if strings.Contains(line, "<") {
		line = htmlTag.ReplaceAllString(strings.ReplaceAll(line, "<br", " <br"), "")
	}
	if line = strings.TrimSpace(html.UnescapeString(line)); line == "" { // --html escapes twice
		return text
	}
	if title := strings.TrimSpace(w.title); !strings.EqualFold(line, title) && (!w.heading || line != title+".") {
		text = append(append(text, line...), paragraphBreak...)
	}
	if w.title, w.heading = "", isHeading; isHeading {
		w.title = line
	}
	return text
}
