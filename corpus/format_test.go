package corpus

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/discocat-go/discocat/corpus/internal/extract"
	"github.com/discocat-go/discocat/corpus/internal/format"
	"github.com/discocat-go/discocat/corpus/internal/source"
	"github.com/discocat-go/discocat/internal/testenv"
)

// Each of these holds the same two sentences.
const (
	cleanText = "Dogs chase cats.\n\nCafés serve R&D.\n"
	cleanJSON = `{"id": 1, "text": "Dogs chase cats."}` + "\n" + `{"text": "Caf\u00e9s serve R&D.", "more": {"text": 1}}` + "\n"
	cleanWiki = `<doc id="1" url="https://example.org/wiki?curid=1" title="Dogs &amp; cats">` + "\nDogs &amp; cats\n\nDogs chase cats\nCafés serve R&amp;D.\n\n</doc>\n"
	wikiJSON  = `{"id": "1", "revid": "7", "url": "https://example.org/wiki?curid=1", "title": "Dogs", "text": "Dogs\n\nDogs chase cats\nCafés serve R&amp;D."}` + "\n"
	cleanBNC  = `<?xml version="1.0"?><bncDoc xml:id="X00"><teiHeader><title>Not these words</title></teiHeader><wtext><!-- <w>nor these</w> -->` + "\n" +
		`<s n="1"><w c5="NN2" hw="dog" pos="SUBST">Dogs </w><mw c5="VVB"><w c5="VVD" hw="chase" pos="VERB">chased </w></mw><pause/><w hw="cat" c5="NN2">cats</w><c c5="PUN">.</c></s>` + "\n" +
		`<s n="2"><hi><w c5="NN2" hw="caf&#233;">Cafés </w></hi><w c5="VVD" hw="serve">served </w><w c5="UNC" hw="um"></w><w c5="NN1" hw="r&amp;d">R&amp;D</w></s></wtext></bncDoc>` + "\n"
	cleanUKWaC = "<text id=\"ukwac:x\">\n<s>\nDogs\tNNS\tdog\nchased\tVVD\tchase|chaser\ncats\tNNS\tcat\n7\tCD\t@card@\n</s>\n<s>\nCafés\tNNS\t<unknown>\nserved\tVVD\tserve\nR&D\tNP\tR&D\n</text>\n</s>\n"
	cleanWacky = "<text id=\"wikipedia:x\">\n<s>\nDogs\tdog\tNNS\t1\t2\tSBJ\nchased\tchase\tVVD\t2\t0\tROOT\ncats\tcat\tNNS\t3\t2\tOBJ\n</s>\n" +
		"<s>\nCafés\tcafé\tNNS\t1\t2\tSBJ\nserve\tserve\tVVP\t2\t0\tROOT\nR&D\tR&D\tNP\t3\t2\tOBJ\n</s>\n</text>\n"
	cleanTriples = "dog\tchase\tcat\t1\ncafé\tserve\tr&d\t1\n"
)

var samples = map[string]string{
	"text": cleanText, "JSON Lines": cleanJSON, "wiki": cleanWiki, "wiki JSON": wikiJSON,
	"BNC": cleanBNC, "ukWaC": cleanUKWaC, "WaCkypedia": cleanWacky, "triples": cleanTriples,
	"CSV":                "id,text,stars\n1,Dogs chase cats.,5\n2,\"Cafés serve R&D.\",4\n",
	"TSV":                "user\tlabel\tText\nu1\tgood\tDogs chase cats\nu2\tbad\tCafés serve R&D\n",
	"cells of two lines": "text;note\n\"Dogs chase\ncats.\n\nCafés serve R&D.\";\"a \"\"b\"\";\nc\"\n",
	"wiki with links": `<doc id="1" url="?curid=1" title="Dogs">` + "\nDogs\n\n" + `&lt;a href="Dog%20days"&gt;Dog&lt;/a&gt;s chase &lt;b&gt;cats&lt;/b&gt;` +
		"\n" + `&lt;templatestyles src="a/b.css" /&gt;` + "\n<h2>Cafés serve R&amp;D</h2>\nCafés serve R&amp;D.\n</doc>\n",
	"TreeTagger":            "Dogs\tNNS\tdog\nchase\tVVP\tchase\ncats\tNNS\tcat\n.\tSENT\t.\nCafés\tNNS\tcafé\nserve\tVVP\tserve\nR&D\tNP\tR&D\n",
	"triples with no count": "dog\tchase\tcat\ncafé\tserve\tr&d\n",
	"counts as decimals":    "dog,chase,cat,1.0\ncafé,serve,r&d,1.0E+00\n",
	"spreadsheet":           "My triples\n\nVerb;Object;Subject;Count;Note\nchase;cat;dog;1;x\n;;;;\n\"serve\";R&D; café ;1\n",
}

func TestEveryFormatGivesTheSameCounts(t *testing.T) {
	want := countText(t, Options{}, conllu(
		sentence("dog/NOUN/2/nsubj chase/VERB/0/root cat/NOUN/2/obj"), sentence("café/NOUN/2/nsubj serve/VERB/0/root r&d/NOUN/2/obj")))
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String
	for name, text := range samples {
		wide, _ := utf16(text)
		for variant, text := range map[string]string{
			"clean":      text,
			"CRLF":       strings.ReplaceAll(text, "\n", "\r\n"),
			"CR CR LF":   strings.ReplaceAll(text, "\n", "\r\r\n"),
			"CR":         strings.ReplaceAll(text, "\n", "\r"),
			"padded":     strings.ReplaceAll(text, "\n", "  \n"),
			"no end":     strings.TrimSpace(text),
			"blank ends": "\n" + text + "\n\n",
			"marked":     source.ByteOrderMark + text,
			"UTF-16":     wide,
			"decomposed": strings.ReplaceAll(text, "é", "e\u0301"),
		} {
			t.Run(name+"/"+variant, func(t *testing.T) { wantSame(t, countText(t, toy, text), want) })
		}
		t.Run(name+"/Latin-1", func(t *testing.T) {
			latin, _ := charmap.ISO8859_1.NewEncoder().String(text)
			wantSame(t, countText(t, Options{Parser: toy.Parser, Encoding: charmap.ISO8859_1}, latin), want)
			if _, err := Count(t.Context(), []string{"-"}, Options{Parser: toy.Parser, Stdin: strings.NewReader(latin)}); latin != text {
				wantError(t, err, "Options.Encoding")
			}
		})
	}
}

func TestBlocksAreCutBetweenRecords(t *testing.T) {
	const copies = 300
	set(t, &format.ParsedBlock, 700)
	set(t, &format.RawBlock, 700)
	for name, text := range samples {
		if name == "TreeTagger" || name == "spreadsheet" {
			continue // these do not repeat
		}
		s := countText(t, toy, strings.Repeat(text, copies)).Summary()
		if s.Sentences != 2*copies || s.Words != 6*copies || s.Triples != 2*copies {
			t.Errorf("%s: got %+v", name, s)
		}
	}
	for text, words := range map[string]int64{
		strings.Repeat("Dogs chase kittens. ", copies): 3 * copies,
		strings.Repeat("no stop at all ", copies):      4 * copies,
	} {
		if s := countText(t, toy, text).Summary(); s.Words != words || s.Lemmas > 4 {
			t.Errorf("one long line: got %+v, want %d words", s, words)
		}
	}
	countText(t, toy, "x"+strings.Repeat("é", 2000)) // never inside a character
}

func TestBadLinesAreNamedOrSkipped(t *testing.T) {
	for _, c := range []struct {
		clean, after, bad string
		line              int
	}{
		{cleanCoNLLU, "\t_\t_\n", "rubbish\n", 3},
		{cleanText, "\n", "caf\xe9\n", 2},
		{cleanJSON, "\n", `{"text": "cut` + "\n", 2},
		{cleanJSON, "\n", `{"body": "elsewhere"}` + "\n", 2},
		{cleanJSON, "\n", `{"text": 7}` + "\n", 2},
		{samples["CSV"], "5\n", "3,Owls hunt, mice run.,2\n", 3},
		{samples["CSV"], "5\n", "3,\"Owls hunt mice.,2\n", 3},
		{samples["cells of two lines"] + ";x\n;y\n", "c\"\n", "a;b;c\n", 7},
		{cleanWiki, "</doc>\n", "stray words\n", 8},
		{cleanBNC, "</s>\n", `<w hw="x">open` + "\n", 3},
		{cleanUKWaC, "dog\n", "two\tcolumns\n", 4},
		{cleanWacky, "SBJ\n", "a\tb\tNN\tx\t1\tOBJ\n", 4},
		{cleanTriples + cleanTriples, "\n", "dog\tchase\n", 2},
		{cleanTriples + cleanTriples, "\n", "dog\tchase\tcat\t\n", 2},
		{cleanTriples + cleanTriples, "\n", "dog\tchase\tcat\t1.000\n", 2},
		{cleanTriples + cleanTriples, "\n", "dog\tchase\tcat\t1.5\n", 2},
	} {
		path := writeFile(t, t.TempDir(), "corpus", strings.Replace(c.clean, c.after, c.after+c.bad, 1))
		_, err := Count(t.Context(), []string{path}, toy)
		if bad, ok := errors.AsType[*ParseError](err); !ok || bad.File != path || bad.Line != c.line {
			t.Errorf("%q: got %v, want an error in line %d", c.bad, err, c.line)
		}
		wantError(t, err, "Options.SkipBadLines")

		var notices []string
		got := mustCount(t, Options{Parser: toy.Parser, SkipBadLines: true, Notify: func(m string) { notices = append(notices, m) }}, path)
		if wantSame(t, got, countText(t, toy, c.clean)); got.Summary().Skipped != 1 || len(notices) != 1 {
			t.Errorf("%q: %d lines were skipped, with notices %q", c.bad, got.Summary().Skipped, notices)
		}
	}
}

func TestLongSentencesAreRefused(t *testing.T) {
	set(t, &format.MaxTokens, 2)
	for _, text := range []string{cleanCoNLLU, cleanBNC, cleanUKWaC, cleanWacky} {
		_, err := Count(t.Context(), []string{"-"}, Options{Parser: toy.Parser, Stdin: strings.NewReader(text)})
		wantError(t, err, "limit of 2 tokens")
	}
}

func TestASkippedWordLeavesTheTreeWhole(t *testing.T) {
	s := countText(t, Options{SkipBadLines: true}, replace("3\t#\t#", "3\t#")).Summary()
	if s.Skipped != 1 || s.Triples != 2 {
		t.Errorf("got %+v", s)
	}
}

func TestWordsWithoutLemmasCountAsWritten(t *testing.T) {
	c := countText(t, Options{}, replace("\tdog\t", "\t_\t"))
	if _, ok := c.ID("dogs"); !ok || c.Summary().Unlemmatised != 1 {
		t.Errorf("got %+v", c.Summary())
	}
}

func TestTextField(t *testing.T) {
	o := Options{Parser: toy.Parser, TextField: "body"}
	wantSame(t, countText(t, o, strings.ReplaceAll(cleanJSON, `"text"`, `"body"`)), countText(t, toy, cleanText))
}

func TestUnusableInputIsExplained(t *testing.T) {
	for text, want := range map[string]string{
		"":                                          "the corpus is empty",
		"12 34.\n":                                  "the corpus is empty",
		"Hunde und Katzen.":                         "CoNLL-U",
		`{"text": "Hunde und Katzen."}`:             "CoNLL-U",
		"\x89PNG\r\n\x1a\n\x00\x00\x00":             "not text",
		"<!DOCTYPE html><p>Dogs chase cats</p>":     "HTML",
		"[\n {\n  \"text\": \"Dogs.\"\n }\n]":       "one whole object on each line",
		strings.Split(cleanBNC, "</s>")[0]:          "ends inside a sentence",
		strings.ReplaceAll(cleanCoNLLU, "\t", "  "): "separated by tabs",
	} {
		_, err := Count(t.Context(), []string{"-"}, Options{Parser: toy.Parser, Stdin: strings.NewReader(text)})
		wantError(t, err, want)
	}
	_, err := Count(t.Context(), []string{"-"}, Options{Stdin: strings.NewReader(cleanText)})
	wantError(t, err, "Options.Parser")
}

func TestMaltTreesGiveTheFullerRelations(t *testing.T) {
	text := strings.ReplaceAll(`<s>
old old JJ 1 2 NMOD
cats cat NNS 2 3 SBJ
have have VHP 3 0 ROOT
been be VBN 4 3 VC
chased chase VVN 5 4 VC
by by IN 6 5 LGS
dogs dog NNS 7 6 PMOD
that that WDT 8 9 SBJ
guard guard VVP 9 7 NMOD
farms farm NNS 10 9 OBJ
</s>
`, " ", "\t")
	got, err := countText(t, Options{}, text).Triples(Transitive, Implied)
	if want := []Triple{{"dog", "chase", "cat", 1}, {"dog", "guard", "farm", 1}}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v, want %v", got, err, want)
	}
}

func TestTriplesReadBack(t *testing.T) {
	want := []Triple{{"dog", "give_up", "new york", 4_000_000_000}, {"'=x", "'em", `"cat`, 3}, {"#tag", "=sum(a)", "@b", 2}, {"subject", "verb", "object", 1}}
	var table bytes.Buffer
	if err := WriteTriples(&table, want); err != nil || strings.Contains(table.String(), "\t=") {
		t.Fatal(table.String(), err)
	}
	if got, err := countText(t, Options{}, table.String()).Triples(Transitive); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v, want %v", got, err, want)
	}
	_, err := Count(t.Context(), []string{"-"}, Options{Stdin: strings.NewReader(table.String() + table.String())})
	wantError(t, err, "limit")
}

func TestParse(t *testing.T) {
	parse := func(with func(o Options, w *strings.Builder) (int64, error), text string) (string, error) {
		var out strings.Builder
		_, err := with(Options{Parser: toy.Parser, Stdin: strings.NewReader(text)}, &out)
		return out.String(), err
	}
	fresh := func(o Options, w *strings.Builder) (int64, error) { return Parse(t.Context(), w, []string{"-"}, o) }
	again := func(o Options, w *strings.Builder) (int64, error) { return Reparse(t.Context(), w, []string{"-"}, o) }

	parsed, err := parse(fresh, cleanText)
	if err != nil || !strings.HasPrefix(parsed, "# text = Dogs chase cats\n1\tDogs\tDog\tNOUN\t_\t_\t2\tnsubj\t_\t_\n") {
		t.Fatal(parsed, err)
	}
	wantSame(t, countText(t, Options{}, parsed), countText(t, toy, cleanText))
	if got, err := parse(again, strings.ReplaceAll(parsed, "\tDog\tNOUN", "\tx\tX")); err != nil || got != parsed {
		t.Errorf("parsed again:\n%s%v", got, err)
	}
	_, err = parse(fresh, parsed)
	wantError(t, err, "Reparse")
}

func TestRealFiles(t *testing.T) {
	german := mustCount(t, Options{}, testenv.Data(t, "ud/de_gsd-ud-dev.conllu.zst"))
	if s := german.Summary(); german.Word(0) != "der" || s.Sentences != 799 || s.Triples < 100 {
		t.Errorf("German: got %+v", s)
	}
	wiki := mustCount(t, Options{Parser: lenient{toyParser("toy")}}, testenv.Data(t, "downloads/AA_wiki_00"))
	if _, markup := wiki.ID("<doc"); markup || wiki.Word(0) != "the" || wiki.Summary().Words < 150_000 {
		t.Errorf("WikiExtractor: got %+v", wiki.Summary())
	}
}

type lenient struct{ toyParser }

func (lenient) Recognises(string) bool { return true }

// FuzzFormats covers detection and every reader, with and without skipping.
func FuzzFormats(f *testing.F) {
	for _, text := range samples {
		f.Add(text, uint8(Auto))
	}
	for name, text := range map[Format]string{CoNLLU: cleanCoNLLU, Text: cleanText, JSONLines: cleanJSON, Wiki: cleanWiki, BNC: cleanBNC, Vertical: cleanWacky, Triples: cleanTriples} {
		f.Add(text, uint8(name))
	}
	f.Fuzz(func(t *testing.T, text string, given uint8) {
		o := (&Options{Parser: toy.Parser, Format: Format(given) % (Table + 1)}).forFormat()
		l, err := format.Detect("", text, o)
		if err != nil {
			return
		}
		if end := l.Split(source.Stream{}).Cut(text); end < 0 || end > len(text) {
			t.Fatalf("cut at %d of %d", end, len(text))
		}
		b, d := source.Block{Data: []byte(text), Line: 1}, format.Decoder{Options: o, Sink: extract.NewTally()}
		strict := d.Decode(b, l)
		o.SkipBadLines = true
		if err := d.Decode(b, l); err != nil || (strict != nil) != (d.Skipped > 0) {
			t.Fatalf("without skipping: %v; with it: %v after %d lines", strict, err, d.Skipped)
		}
	})
}

func TestTablesAreReadByColumn(t *testing.T) {
	for contents, field := range map[string]string{
		"text\nOwls hunt mice , mostly.\n":                     "",
		"Our reviews\n\n,Review text\n0,Owls hunt mice.\n1,\n": "review_text",
		"id,text\n1,\"Owls hunt mice , mostly.\"\n":            "",
	} {
		if got, _ := counted(t, Options{Parser: toy.Parser, TextField: field}, map[string]string{"a.csv": contents}); got != "{owl hunt mice 1}" {
			t.Errorf("%q gave %s", contents, got)
		}
	}
	if s := countText(t, toy, "Sound, text, and pictures fill books.\nOwls hunt mice.\nBees make honey.\n").Summary(); s.Words != 12 {
		t.Errorf("prose that names a column gave %+v", s)
	}
}

func TestOtherToolsTrees(t *testing.T) {
	const owl = "{owl hunt mouse 1}"
	for name, c := range map[string]struct{ text, want string }{
		"an eleventh column": {plusHeader + "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC X:Y\n" + tabs("1 Owls owl NOUN _ _ 2 nsubj _ _ *", "2 hunt hunt VERB _ _ 0 root _ _ *", "3 mice mouse NOUN _ _ 2 obj _ _ *"), owl},
		"fewer columns":      {plusHeader + "ID DEPREL HEAD UPOS LEMMA FORM\n" + tabs("1 nsubj 2 NOUN owl Owls", "2 root 0 VERB hunt hunt", "3 obj 2 NOUN mouse mice"), owl},
		"Penn tags alone":    {tabs("1 Owls owl _ NNS _ 2 nsubj _ _", "2 hunt hunt _ VBP _ 0 root _ _", "3 mice mouse _ NNS _ 2 obj _ _"), owl},
		"CoNLL-X":            {tabs("1 Owls owl N NNS _ 2 nsubj _ _", "2 hunt hunt V VBP _ 0 null _ _", "3 mice mouse N NNS _ 2 dobj _ _"), owl},
		"CoNLL 2007":         {tabs("1 Owls owl NN NNS _ 2 SBJ _ _", "2 have have VB VBP _ 0 ROOT _ _", "3 hunted hunt VB VBN _ 2 VC _ _", "4 mice mouse NN NNS _ 3 OBJ _ _"), owl},
		"a subtype of obj":   {conllu(sentence("owl/NOUN/2/nsubj hunt/VERB/0/root mouse/NOUN/2/obj:lvc")), owl},
		"PukWaC's are":       {"<s>\n" + tabs("Owls owl NNS 1 2 SBJ", "are are VBP 2 0 ROOT", "fed feed VVN 3 2 VC", "mice mouse NNS 4 3 OBJ") + "</s>\n", ""},
	} {
		if got := triplesOf(t, countText(t, Options{}, c.text)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
		if strings.HasPrefix(c.text, plusHeader) && readAll(t, c.text)[0][2].Lemma != "mouse" {
			t.Errorf("%s: a Reader gives %v", name, readAll(t, c.text))
		}
	}
	_, err := Count(t.Context(), []string{"-"}, Options{Stdin: strings.NewReader(cleanCoNLLU + plusHeader + "ID LEMMA FORM\n")})
	wantError(t, err, ":11:", "columns differ")
}

const plusHeader = "# global.columns = "

func tabs(lines ...string) string {
	return strings.ReplaceAll(strings.Join(lines, "\n"), " ", "\t") + "\n"
}

func TestTreesWithoutRelationsAreNamed(t *testing.T) {
	var notices []string
	o := Options{Notify: func(m string) { notices = append(notices, m) }}
	counted(t, o, map[string]string{"good": cleanCoNLLU, "odd": conllu(sentence("owl/NOUN/2/k1 hunt/VERB/0/main mouse/NOUN/2/k2"))})
	if len(notices) != 1 || !strings.Contains(notices[0], "odd yields no relation") {
		t.Errorf("got the notices %q", notices)
	}
}
