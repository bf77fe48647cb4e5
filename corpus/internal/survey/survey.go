// Package survey finds, before any long work, the streams that would make a text
// count twice: its copies, however they are packed, and what was made from it. It
// also tells the language of the rest.
package survey

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/discocat-go/discocat/corpus/internal/format"
	"github.com/discocat-go/discocat/corpus/internal/source"
)

const (
	// short is the size below which two documents may be alike by chance. They are
	// then copies only if they have the same name too.
	short = 1 << 10
	// opening is how many bytes of letters identify a text, parsed or not.
	opening = 512
)

type sum = [sha256.Size]byte

// A document is what is known of one stream.
type document struct {
	source.Place
	name   string
	chosen bool
	layout *format.Layout
	key    sum // of its start, or of all of it once another has the same start
	stray  bool
	hint   format.Hint
}

// A Survey is the documents of some inputs, in order.
type Survey struct {
	Skip    map[source.Place]string // why some streams are left out
	Layouts map[source.Place]*format.Layout

	pass      source.Pass
	options   *format.Options
	documents []*document
	texts     map[sum]string       // the names of raw texts, by their openings
	samples   map[*document]string // the starts of CoNLL-U
}

// Take reads the start of each file and member, and more only of those in doubt.
// Pipes are passed over.
func Take(ctx context.Context, inputs []*source.Input, pass source.Pass, o *format.Options) (*Survey, error) {
	pass.Skim, pass.Ignore = true, func(source.Omission) error { return nil }
	s := &Survey{pass: pass, options: o, texts: map[sum]string{}, samples: map[*document]string{}, Skip: map[source.Place]string{}}
	s.Layouts = map[source.Place]*format.Layout{}
	if err := s.read(ctx, inputs, s.list); err != nil {
		return nil, err
	}
	if err := s.examine(ctx); err != nil {
		return nil, err
	}
	s.skipProducts()
	first := map[sum]string{}
	for _, d := range s.documents {
		if s.Skip[d.Place] != "" || d.stray {
			continue
		}
		if original, ok := first[d.key]; ok {
			s.Skip[d.Place] = "it has the text of " + original
		} else {
			first[d.key] = d.name
		}
	}
	return s, nil
}

// Language returns that of the greater part of the documents, by size, or "" if none tells.
func (s *Survey) Language() string {
	members, size := map[*source.Input]float64{}, map[string]float64{}
	for _, d := range s.documents {
		members[d.Input]++
	}
	for _, d := range s.documents {
		if s.Skip[d.Place] == "" && !d.stray {
			size[d.hint.Code] += float64(d.Input.Size) / members[d.Input]
		}
	}
	switch {
	case size[format.Undetermined] > size[format.English]:
		return format.Undetermined
	case size[format.English] > 0:
		return format.English
	}
	return ""
}

// Keep leaves out the documents that are not in a language. It is an error if the user named one.
func (s *Survey) Keep(language format.Language) error {
	for _, d := range s.documents {
		switch err := language.Admit(d.hint); {
		case err == nil || s.Skip[d.Place] != "" || d.stray:
		case d.chosen:
			return source.Named(d.name, err)
		default:
			s.Skip[d.Place] = err.Error()
		}
	}
	return nil
}

func (s *Survey) read(ctx context.Context, inputs []*source.Input, visit func(source.Stream) error) error {
	s.pass.Visit = func(stream source.Stream) error { return cmp.Or(ctx.Err(), visit(stream)) }
	for _, in := range inputs {
		if !in.Regular {
			continue
		}
		if _, err := s.pass.Read(in); err != nil {
			return err
		}
	}
	return nil
}

func (s *Survey) list(stream source.Stream) error {
	layout, err := format.Detect(stream.Name, stream.Head, s.options)
	if err != nil {
		return err
	}
	s.Layouts[stream.Place] = layout
	identity := stream.Head
	if len(identity) < short {
		identity += "\x00" + source.PlainName(stream.Name)
	}
	s.documents = append(s.documents, &document{
		Place: stream.Place, name: stream.Name, chosen: stream.Chosen, layout: layout,
		key: sha256.Sum256([]byte(identity)), hint: format.TellLanguage(stream.Head, layout, s.options),
	})
	return nil
}

// examine reads again the documents that start alike and, if raw text lies beside
// what may have been made from it, the first block of each.
func (s *Survey) examine(ctx context.Context) error {
	alike, raw := map[sum]int{}, 0
	for _, d := range s.documents {
		if alike[d.key]++; d.layout.NeedsParser() {
			raw++
		}
	}
	mixed := 0 < raw && raw < len(s.documents)
	var inputs []*source.Input
	wanted := map[source.Place]*document{}
	for _, d := range s.documents {
		if mixed || alike[d.key] > 1 {
			wanted[d.Place], inputs = d, append(inputs, d.Input)
		}
	}
	return s.read(ctx, slices.Compact(inputs), func(stream source.Stream) error {
		d, hash := wanted[stream.Place], sha256.New()
		if d == nil {
			return nil
		}
		hash.Write(d.key[:])
		if stream.Reader = io.TeeReader(stream.Reader, hash); mixed {
			s.sample(d, stream)
		}
		var err error
		for ; alike[d.key] > 1 && err == nil; err = cmp.Or(err, ctx.Err()) {
			_, err = io.CopyN(io.Discard, stream, 1<<20)
		}
		if errors.Is(err, io.EOF) {
			d.key, err = sum(hash.Sum(nil)), nil
		}
		if err != nil {
			return source.Named(d.name, err)
		}
		return nil
	})
}

// sample notes how a document starts. What is wrong with it is reported when it is counted.
func (s *Survey) sample(d *document, stream source.Stream) {
	var text string
	b, err := d.layout.Split(stream).Next(nil)
	if err == nil {
		text, err = format.Sample(b, d.layout, s.options)
	}
	switch text = text[:min(len(text), 16*opening)]; {
	case err != nil:
		d.stray = true
	case d.layout.NeedsParser():
		start := key(letters(text))
		s.texts[start] = cmp.Or(s.texts[start], d.name)
	case d.layout.Format == format.CoNLLU:
		s.samples[d] = strings.Clone(text)
	}
}

// skipProducts leaves out the parses of raw texts, and the tables of triples that
// lie beside sentences: nothing says what those were made from.
func (s *Survey) skipProducts() {
	hasSentences := map[string]bool{} // by root
	for _, d := range s.documents {
		if d.layout.Format != format.Triples && !d.stray {
			hasSentences[d.Input.Root] = true
		}
	}
	for _, d := range s.documents {
		if text := s.parsedFrom(s.samples[d]); text != "" {
			s.Skip[d.Place] = "it is a parse of " + text + "; to use its trees, give it without that text"
		} else if d.layout.Format == format.Triples && !d.chosen && hasSentences[d.Input.Root] {
			s.Skip[d.Place] = "a table of triples beside text is read only if it is named"
		}
	}
}

// parsedFrom returns the raw text with whose words some sentences start, or "".
// After a text shorter than an opening, they must go on with another.
func (s *Survey) parsedFrom(sentences string) (first string) {
	matched, pending := 0, ""
	for sentence := range strings.Lines(sentences) {
		pending += letters(sentence)
		if name := s.texts[key(pending)]; name != "" && pending != "" {
			first, matched, pending = cmp.Or(first, name), matched+len(pending), ""
		}
		if matched >= opening || len(pending) >= opening {
			break
		}
	}
	if pending != "" {
		return ""
	}
	return first
}

// letters returns what no tokeniser changes.
func letters(text string) string {
	return strings.Join(strings.FieldsFunc(norm.NFC.String(text), func(r rune) bool { return !unicode.IsLetter(r) }), "")
}

func key(letters string) sum { return sha256.Sum256([]byte(letters[:min(len(letters), opening)])) }
