package english

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/discocat-go/discocat/corpus/english/internal/lexicon"
)

// Recognises reports whether sample may be English: it is too short to tell, or
// has English function words, or most of its longer words are known. A few lines
// may just have rare words, so they must also show signs of another language.
func (p *Parser) Recognises(sample string) bool {
	const (
		mostBytes    = 24 << 10
		enoughBytes  = 20
		longWord     = 4
		markerEvery  = 150  // bytes
		knownAtLeast = 0.65 // of the bytes of long words without a capital
		fewLines     = 250  // such bytes
		enoughSigns  = 2    // its function words, and letters beyond ASCII
	)
	l := &p.weights.Lexicon
	var markers, size, known, signs int
	length := min(len(sample), mostBytes)
	for start := skipSpace(sample, 0); start < length; {
		var form string
		form, start, _ = scan(sample, start)
		first, _ := utf8.DecodeRuneInString(form)
		if !unicode.IsLetter(first) || strings.ContainsAny(form, "/@") {
			continue
		}
		switch fold(form).String() {
		case "the", "and", "that", "with", "this", "which", "from", "you", "of", "it", "she", "they", "his", "are", "were", "have", "not":
			if markers++; markers*markerEvery >= length {
				return true
			}
		case "der", "die", "das", "den", "dem", "und", "ist", "ein", "eine", "nicht", "het", "een", "van", "och", "og", "att", "ja", "se", "na", "nie",
			"le", "la", "les", "des", "du", "et", "est", "un", "une", "de", "en", "el", "los", "las", "que", "por", "il", "di", "che", "da", "um", "yang", "dan":
			signs++
		}
		if len(form) >= longWord && !unicode.IsUpper(first) {
			size += len(form)
			if id := l.Lookup(form); id != lexicon.Unknown && !l.IsName(id) {
				known += len(form)
			}
			for _, r := range form {
				if r >= utf8.RuneSelf && unicode.IsLetter(r) {
					signs++
				}
			}
		}
	}
	return size < enoughBytes || size < fewLines && signs < enoughSigns || float64(known) >= knownAtLeast*float64(size)
}
