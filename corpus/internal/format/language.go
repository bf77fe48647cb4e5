package format

import (
	"cmp"
	"fmt"
	"strings"
	"sync"
	"unicode"

	"github.com/discocat-go/discocat/corpus/internal/source"
)

// The languages that are told without being named, by their ISO 639 codes.
const (
	English      = "en"
	Undetermined = "und" // any other
)

// IsForeign reports whether a language is settled, and is not English.
func IsForeign(code string) bool { return code != "" && code != English }

// LanguageName names a language in a message.
func LanguageName(code string) string {
	switch code {
	case English:
		return "English"
	case Undetermined:
		return "a language other than English"
	}
	return fmt.Sprintf("the language %q", code)
}

// Unite returns the more exact of two languages, and whether they may be one. Either may be "".
func Unite(a, b string) (string, bool) {
	switch {
	case a == "" || b == "":
		return cmp.Or(a, b), true
	case a == Undetermined && b != English:
		return b, true
	}
	return a, a == b || b == Undetermined && a != English
}

// A Language is that of a corpus.
type Language struct {
	Code  string
	Named bool // by the user, who is believed about parsed input
}

// A Hint is what the start of a file says of its language.
type Hint struct {
	Code      string // "" if nothing tells
	sure, raw bool
}

// Admit returns a [source.StrayError] for a file that is surely in another language.
func (l Language) Admit(h Hint) error {
	switch _, same := Unite(l.Code, h.Code); {
	case same || !h.sure || l.Named && !h.raw:
		return nil
	case h.raw:
		return source.StrayError("raw text is read as English, and the corpus is in " + LanguageName(l.Code) + "; parse it with UDPipe or Stanza, and give the CoNLL-U")
	}
	return source.StrayError(fmt.Sprintf("it is in %s, and the rest of the corpus in %s; Options.Language names one language for all parsed input",
		LanguageName(h.Code), LanguageName(l.Code)))
}

// TellLanguage looks at the start of a file. Tags say which words are function words, and a
// few of those tell a language, with no parser. Only where there are none is the parser asked.
func TellLanguage(head string, l *Layout, o *Options) Hint {
	const sureAfter, glance = 20, 3 << 10 // function words; bytes
	if l.NeedsParser() {
		return Hint{English, true, true}
	} else if l.Format != CoNLLU && l.Format != Vertical {
		return Hint{}
	}
	var words functionWords
	d := Decoder{Options: &Options{SkipBadLines: true}, Sink: &words}
	for rest := head; rest != "" && (words.english < sureAfter || words.other > words.english); { // a glance shows most English
		size := min(len(rest), glance)
		end := cmp.Or(l.cut(rest[:size]), len(rest))
		_ = d.Decode(source.Block{Data: []byte(rest[:end])}, l) // bad lines are its only errors
		rest = rest[end:]
	}
	switch n := words.english + words.other; {
	case words.other > words.english:
		return Hint{Code: Undetermined, sure: n >= sureAfter}
	case n > 0:
		return Hint{Code: English, sure: n >= sureAfter}
	case o.Parser != nil && !o.Parser.Recognises(words.text.String()):
		return Hint{Code: Undetermined}
	}
	return Hint{}
}

// functionWords is a sink that counts them, and keeps the text until it meets one.
type functionWords struct {
	sampler
	english, other int
}

func (f *functionWords) Add(s Sentence) {
	for i := range s {
		switch t := &s[i]; t.UPOS {
		case "DET", "ADP", "AUX", "PRON", "CCONJ", "SCONJ":
			if englishFunctionWords()[strings.ToLower(t.Form)] {
				f.english++
			} else if !strings.ContainsFunc(t.Form, unicode.IsDigit) {
				f.other++
			}
		}
	}
	if f.english+f.other == 0 {
		f.sampler.Add(s)
	}
}

var englishFunctionWords = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`
		the a an this that these those some any no all every each both either neither another
		i me my you your he him his she her it its we us our they them their there who whom whose which what
		myself yourself himself herself itself ourselves themselves
		someone something somebody anyone anything everyone everything everybody nothing nobody
		be am is are was were been being have has had do does did get got will would shall should can could may might must
		's 'm 're 've 'll 'd ’s ’m ’re ’ve ’ll ’d ca wo
		and or but nor if because while when where although though whether unless than as since until
		of in to for with on at by from about into onto over under above below beneath up down out off upon
		after before during between among through across along around against behind beside beyond near
		inside outside within without towards toward past like per via despite`) {
		set[word] = true
	}
	return set
})
