package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const typedVectors = "4 2\ndog 1 2\ncat 3 0.5\nchase -1 4\nmouse 0.25 1e-09\n"

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestExportGivesBackWhatWasImported(t *testing.T) {
	t.Chdir(t.TempDir())
	mustPipe(t, "The dogs chased the cats.", "count", "-", "-o", "counts")
	mustPipe(t, typedVectors, "import", "-", "counts", "-o", "0.model")
	for _, file := range []string{"v.bin", "v.vec.gz", "v.glove.zst", "v.npy", "v.npy.zip", "v.txt"} {
		mustPipe(t, "", "export", "-m", "0.model", "-o", file)
		mustPipe(t, "", "import", file, "-o", "1.model")
		mustPipe(t, "", "export", "-m", "1.model", "-o", "back", "--format", "word2vec")
		if got := readText(t, "back"); got != typedVectors {
			t.Errorf("through %s: got\n%s", file, got)
		}
	}
}

func TestImportGivesAModelTheVerbsThatWereExported(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"a": "The dogs chased the cats.", "b": "The cats chased the mice."} {
		mustPipe(t, text, "count", "-", "-o", name+".counts")
		mustPipe(t, typedVectors, "import", "-", name+".counts", "-o", name)
	}
	mustPipe(t, "", "export", "-m", "a", "--verbs", "chase", "-o", "a.npy")
	mustPipe(t, "", "import", "--verbs", "a.npy", "-m", "b", "-o", "c")
	mustPipe(t, "", "export", "-m", "c", "--verbs", "chase", "-o", "c.npy")
	mustPipe(t, "", "export", "-m", "b", "--verbs", "chase", "-o", "b.npy")
	if got := readText(t, "c.npy"); got != readText(t, "a.npy") || got == readText(t, "b.npy") {
		t.Error("the model does not have the matrix that it was given")
	}
}

func TestExportSaysWhenAMatrixIsBorrowed(t *testing.T) {
	out, err := process("export", "--verbs", "banana,chase", "-o", filepath.Join(t.TempDir(), "v.npy")).CombinedOutput()
	if err != nil || !strings.Contains(string(out), `"banana" has no matrix of its own`) || strings.Contains(string(out), `"chase"`) {
		t.Errorf("got %s, %v", out, err)
	}
}

func TestASecondModelIsRefused(t *testing.T) {
	if _, err := pipe(t, "", "compare", "a", "b", "-m", "builtin", "-m", "builtin:paper"); err == nil || !strings.Contains(err.Error(), "one model") {
		t.Errorf("got %v", err)
	}
}

func TestExportPhrasesAndVerbs(t *testing.T) {
	t.Chdir(t.TempDir())
	mustPipe(t, "The dogs chased the cats.", "count", "-", "-o", "counts")
	mustPipe(t, typedVectors, "import", "-", "counts", "-o", "m")

	// cat ⊙ (Vᵀ dog), where V = dog ⊗ cat, is ⟨dog, dog⟩ cat ⊙ cat.
	mustPipe(t, "dogs chase cats\r\n\r\nunicorn\r\n", "export", "-m", "m", "--phrases", "-", "--composer", "copy-object", "--skip-uncovered", "-o", "p.glove")
	if got := readText(t, "p.glove"); got != "dogs_chase_cats 45 1.25\n" {
		t.Errorf("got %q", got)
	}
	out := mustPipe(t, "", "export", "-m", "m", "--verbs", "chased", "-o", "verbs.npy")
	if !strings.Contains(out, "[1 2 2]") || readText(t, "verbs.words.txt") != "chased\n" {
		t.Errorf("got %q", out)
	}

	if err := os.WriteFile("p.words.txt", []byte("dog\nunicorn\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for want, args := range map[string][]string{
		"m is also an input":           {"export", "-m", "m", "-o", "m", "--format", "glove"},
		"p.words.txt is also an input": {"export", "-m", "m", "--phrases", "p.words.txt", "-o", "p.npy"},
		"never seen":                   {"export", "-m", "m", "--verbs", "dog", "-o", "q.npy"},
		"matrices need npy":            {"export", "-m", "m", "--verbs", "chase", "-o", "q.txt"},
		"choose with --format":         {"export", "-m", "m", "-o", "q"},
		"p.glove is also an input":     {"import", "p.glove", "-o", "p.glove"},
		"verbs.words.txt is also an":   {"import", "verbs.npy", "-o", "verbs.words.txt"},
		"need a corpus":                {"import", "p.glove", "-o", "q", "--tensors", "ridge"},
		"no word of the corpus":        {"import", "p.glove", "counts", "-o", "q"},
	} {
		if _, err := pipe(t, "", args...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", args, err, want)
		}
	}
	if left, _ := filepath.Glob("*q*"); len(left) > 0 {
		t.Errorf("failures left %v", left)
	}
}
