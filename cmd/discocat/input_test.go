package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func TestAnotherLanguageAfterEnglishIsLeftOut(t *testing.T) {
	t.Chdir(t.TempDir())
	english := strings.Repeat("The dogs chased the cats.\n", 900)
	german := strings.Repeat("Unsere Nachbarn pflanzen jedes Frühjahr neue Bäume, und die Kinder gießen sie.\nEr lacht.\n", 40)
	writeText(t, "a.txt", english+german+"Wir wünschen ihnen dafür viel Glück und schönes Wetter.\n"+english)
	summary := mustPipe(t, "", "count", "a.txt", "-o", "c", "--json")
	var got struct{ Words int }
	// A line of two words may stay, where the passage ends.
	if json.Unmarshal([]byte(summary), &got) != nil || got.Words < 9000 || got.Words > 9004 || !strings.Contains(summary, "line 901") {
		t.Errorf("got %s", summary)
	}
	if got := mustPipe(t, german, "parse", "--format", "text"); !strings.Contains(got, "Nachbarn") {
		t.Errorf("--format text gave %q", got)
	}
}

func TestAdviceOnOneFileInAnotherEncoding(t *testing.T) {
	t.Chdir(t.TempDir())
	writeText(t, "a.txt", "Cafés serve tea.")
	writeText(t, "b.txt", "Caf\xe9s serve tea.")
	if _, err := pipe(t, "", "triples", "."); err == nil || !strings.Contains(err.Error(), "b.txt:1") || !strings.Contains(err.Error(), "on its own") {
		t.Errorf("got %v", err)
	}
	mustPipe(t, "", "count", "b.txt", "--encoding", "latin1", "-o", "b.counts")
	if got := mustPipe(t, "", "triples", "a.txt", "b.counts"); got != "café\tserve\ttea\t2\n" {
		t.Errorf("the advice gives %q", got)
	}
}

func TestStopWordFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for content, want := range map[string][]string{
		"# words about dogs\nthe | an article\nc# a # both\n": {"the", "c#", "a"},
		"\"the\"\r\n\"of\"\r\n's":                             {"the", "of", "'s"},
		"['the', \"don't\"]":                                  {"the", "don't"},
	} {
		var got []string
		if err := (&wordFile{words: &got}).Set(writeText(t, "stop", content)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gave %q, %v", content, got, err)
		}
	}
	var notices strings.Builder
	root := newRootCommand()
	root.SetArgs([]string{"build", writeText(t, "farm.txt", farm), "-o", "m", "--preset", "paper", "--stop-words", writeText(t, "stop", "The zebra")})
	root.SetOut(t.Output())
	root.SetErr(&notices)
	if err := root.ExecuteContext(t.Context()); err != nil || !strings.Contains(notices.String(), "corpus: zebra\n") {
		t.Errorf("got %v and the notices %q", err, notices.String())
	}
}

func TestTurkishCapitalIIsFoundAsI(t *testing.T) {
	t.Chdir(t.TempDir())
	mustPipe(t, "İzmirli\tiç\tçay\t3\nçocuk\tiç\tsüt\t2\n", "build", "-", "-o", "m", "--preset", "paper")
	if got := mustPipe(t, "", "compare", "-m", "m", "izmirli", "İzmirli"); got != "1.0000\n" {
		t.Errorf("got %q", got)
	}
}
