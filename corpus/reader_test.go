package corpus

import (
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/discocat-go/discocat/corpus/internal/source"
	"github.com/discocat-go/discocat/internal/testenv"
)

const (
	firstSentence = "# text = Dogs chase cats\n" +
		"1\tDogs\tdog\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n" +
		"2\tchase\tchase\tVERB\tVBP\t_\t0\troot\t_\t_\n" +
		"3\tcats\tcat\tNOUN\tNNS\t_\t2\tobj\t_\t_\n"
	secondSentence = "1\tNew York\tNew York\tPROPN\tNNP\t_\t2\tnsubj\t_\t_\n" +
		"2\tlikes\tlike\tVERB\tVBZ\t_\t0\troot\t_\t_\n" +
		"3\t#\t#\tSYM\t_\t_\t4\tdep\t_\tSpaceAfter=No\n" +
		"4\tcafés\tcafé\tNOUN\tNNS\tNumber=Plur|Long=ThisColumnTakesTheLinePastSixtyFourBytes\t2\tobj\t_\t_\n"
	cleanCoNLLU = firstSentence + "\n" + secondSentence + "\n"
)

func readAll(t tester, text string) []Sentence {
	t.Helper()
	all, err := NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func replace(old, with string) string { return strings.Replace(cleanCoNLLU, old, with, 1) }

func TestReaderTakesOrdinaryQuirks(t *testing.T) {
	want := readAll(t, cleanCoNLLU)
	if len(want) != 2 || want[1].Text() != "New York likes #cafés" || want[0][2] != (Token{"cats", "cat", "NOUN", "NNS", "", "obj", 2, false}) {
		t.Fatalf("read %v", want)
	}
	for name, text := range map[string]string{
		"extra blank lines":    "\n\n" + firstSentence + "\n \n\t\n" + secondSentence + "\n\n",
		"double spaced":        strings.ReplaceAll(cleanCoNLLU, "\n", "\n\n"),
		"no end":               strings.TrimSpace(cleanCoNLLU),
		"no blank line":        firstSentence + secondSentence,
		"CRLF":                 strings.ReplaceAll(cleanCoNLLU, "\n", "\r\n"),
		"CR CR LF":             strings.ReplaceAll(cleanCoNLLU, "\n", "\r\r\n"),
		"joined files":         source.ByteOrderMark + firstSentence + source.ByteOrderMark + secondSentence,
		"trailing tabs":        strings.ReplaceAll(cleanCoNLLU, "\n", "\t\n"),
		"range of one":         replace("2\tchase", "2-2\tchase\t_\t_\t_\t_\t_\t_\t_\t_\n2\tchase"),
		"empty node":           replace("3\tcats", "2.1\tchase\tchase\tVERB\t_\t_\t_\t_\t2:conj\t_\n3\tcats"),
		"root is its own head": replace("\t0\troot", "\t2\troot"),
		"comment at the end":   cleanCoNLLU + "# the end\n",
	} {
		t.Run(name, func(t *testing.T) {
			if got := readAll(t, text); !reflect.DeepEqual(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
			wantSame(t, countText(t, Options{}, text), countText(t, Options{}, cleanCoNLLU))
		})
	}
}

func TestReaderNamesBadLines(t *testing.T) {
	const wordRange = "\tx\t_\t_\t_\t_\t_\t_\t_\t_\n"
	for _, c := range []struct {
		text  string
		line  int
		cause string
	}{
		{replace("\tVBP\t_", "\tVBP"), 3, "has 9"},
		{strings.ReplaceAll(cleanCoNLLU, "\t", " "), 2, "separated by tabs"},
		{replace("2\tchase", "two\tchase"), 3, `the ID "two"`},
		{replace("2\tchase", "2-\tchase"), 3, `the ID "2-"`},
		{replace("3\tcats", "4\tcats"), 4, "word 4 stands where word 3 should"},
		{replace("\t2\tobj", "\t-2\tobj"), 4, `the head "-2"`},
		{replace("\t2\tobj", "\t7\tobj"), 4, "the head is word 7"},
		{replace("cafés", "caf\xe9s"), 9, "not UTF-8"},
		{firstSentence + "4-5" + wordRange, 5, "the range lacks its word"},
		{"1-2" + wordRange + "3" + wordRange, 2, "the range on line 1 lacks its words"},
		{strings.Repeat(cleanCoNLLU, 5000) + "oops\n", 50001, `"oops" has 1`},
	} {
		r := NewReader(strings.NewReader(c.text))
		r.Name = "a.conllu"
		_, err := r.ReadAll()
		if bad, ok := errors.AsType[*ParseError](err); !ok || bad.File != "a.conllu" || bad.Line != c.line {
			t.Errorf("got %v, want an error in line %d", err, c.line)
		}
		wantError(t, err, c.cause)
	}
}

func TestMultiwordTokensKeepTheText(t *testing.T) {
	const rest = "\t_\t_\t_\t_\t_\t_\t_\t"
	r := NewReader(strings.NewReader("# id = 1\n1\tI" + rest + "_\n2-3\tdon't" + rest + "SpaceAfter=No\n2\tdo" + rest + "_\n3\tn't" + rest + "_\n4\t." + rest + "_\n"))
	if s, err := r.Read(); err != nil || s.Text() != "I don't." || s[0].Lemma != "" || !reflect.DeepEqual(r.Comments(), []string{"id = 1"}) {
		t.Errorf("got %q, %q, %v", s.Text(), r.Comments(), err)
	}
}

func TestWrittenSentencesReadBack(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		want := randomSentences(rapid.Uint64().Draw(t, "seed"), 20)
		var text strings.Builder
		w := NewWriter(&text)
		for _, s := range want {
			if err := errors.Join(w.Write(s, "a comment\non two lines"), w.Flush()); err != nil {
				t.Fatal(err)
			}
		}
		r := NewReader(iotest.HalfReader(strings.NewReader(text.String())))
		r.blocks.Size = rapid.IntRange(1, 2000).Draw(t, "block")
		if got, err := r.ReadAll(); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, %v, want %v", got, err, want)
		}
	})
}

func TestEndlessSentenceIsRefused(t *testing.T) {
	set(t, &source.MaxRecord, 1<<20)
	_, err := NewReader(io.MultiReader(strings.NewReader(cleanCoNLLU), endless{})).ReadAll()
	wantError(t, err, "line 6", "limit of 1 MB")
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, strings.Repeat("x", len(p))), nil }

func TestReadFileOnATreebank(t *testing.T) {
	all, err := ReadFile(testenv.Data(t, "ud/en_ewt-ud-test.conllu.zst"))
	if err != nil || len(all) != 2077 {
		t.Errorf("read %d sentences, want 2077: %v", len(all), err)
	}
}

func FuzzReader(f *testing.F) {
	f.Add(cleanCoNLLU)
	f.Add(replace("2\tchase", "2-3\tx\t_\t_\t_\t_\t_\t_\t_\t_\n\n2.1\tchase"))
	f.Add(conllu(randomSentences(1, 3)...))
	f.Fuzz(func(t *testing.T, text string) {
		r := NewReader(strings.NewReader(text))
		for range 3*len(text) + 1 {
			s, err := r.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			for _, token := range s {
				if token.Head < 0 || token.Head > len(s) {
					t.Fatalf("a head lies outside %v", s)
				}
			}
			Extract(s)
		}
		t.Fatal("the reader does not end")
	})
}
