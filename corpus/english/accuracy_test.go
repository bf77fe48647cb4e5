package english_test

import (
	"bytes"
	"flag"
	"os/exec"
	"strings"
	"testing"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/corpus/english"
	"github.com/discocat-go/discocat/corpus/english/internal/score"
	"github.com/discocat-go/discocat/internal/testenv"
)

func treebank(tb testing.TB, name string) Treebank {
	tb.Helper()
	bank, err := ReadTreebank(testenv.Data(tb, "ud/"+name+".conllu.zst"))
	if err != nil {
		tb.Fatal(err)
	}
	return bank
}

func TestAccuracy(t *testing.T) {
	for _, want := range []struct {
		treebank                   string
		fromWords, fromText, lemma float64
	}{
		{"en_ewt-ud-dev", 87, 84, 97},
		{"en_ewt-ud-test", 87, 84, 97},
		{"en_gum-ud-dev", 84, 84, 97},
	} {
		t.Run(want.treebank, func(t *testing.T) {
			bank := treebank(t, want.treebank)
			words, err := score.FromWords(bank.Sentences, english.Default().Annotate)
			if err != nil {
				t.Fatal(err)
			}
			text, err := bank.FromText(english.Default())
			if err != nil {
				t.Fatal(err)
			}
			t.Logf("\nfrom words: %v\nfrom text:  %v", words, text)
			if words.LAS < want.fromWords || text.LAS < want.fromText || words.Lemmas < want.lemma {
				t.Errorf("want at least %+v", want)
			}
		})
	}
}

var python = flag.String("python", "", "an interpreter with spaCy and en_core_web_sm, to compare triples with")

func TestTriplesBesideSpacy(t *testing.T) {
	if *python == "" {
		t.Skip("needs -python")
	}
	for _, name := range []string{"en_ewt-ud-test", "en_gum-ud-dev"} {
		bank := treebank(t, name)
		command := exec.Command(*python, "testdata/spacy_parse.py")
		command.Stdin = strings.NewReader(bank.Text)
		output, err := command.Output()
		if err != nil {
			t.Fatal(err)
		}
		parsed, err := corpus.NewReader(bytes.NewReader(output)).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		theirs, err := score.Compare(bank.Sentences, parsed)
		if err != nil {
			t.Fatal(err)
		}
		ours, err := bank.FromText(english.Default())
		if err != nil {
			t.Fatal(err)
		}
		if t.Logf("%s: ours %.1f, spaCy's %.1f", name, ours.Triples, theirs.Triples); ours.Triples < theirs.Triples {
			t.Errorf("%s: behind spaCy", name)
		}
	}
}

func BenchmarkSentences(b *testing.B) {
	text, tokens := treebank(b, "en_gum-ud-dev").Text, 0
	b.ReportAllocs()
	for b.Loop() {
		for s := range english.Default().Sentences(text) {
			tokens += len(s)
		}
	}
	b.ReportMetric(float64(tokens)/b.Elapsed().Seconds(), "tokens/s")
}
