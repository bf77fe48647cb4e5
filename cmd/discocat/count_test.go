package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/internal/option"
)

// pipe runs a command on some standard input, and returns what it prints.
func pipe(t *testing.T, input string, args ...string) (string, error) {
	var out strings.Builder
	root := newRootCommand()
	root.SetArgs(args)
	root.SetIn(strings.NewReader(input))
	root.SetOut(&out)
	root.SetErr(t.Output())
	if err := root.ExecuteContext(t.Context()); err != nil {
		return out.String(), fmt.Errorf("%s%.0w", option.AsFlags(err.Error()), err) // as main prints it
	}
	return out.String(), nil
}

func mustPipe(t *testing.T, input string, args ...string) string {
	t.Helper()
	out, err := pipe(t, input, args...)
	if err != nil {
		t.Fatalf("%v: %v", args, err)
	}
	return out
}

func TestParseThenTriples(t *testing.T) {
	const text = "The dogs chased the cats. The mouse was eaten by an owl."
	parsed := mustPipe(t, text, "parse")
	if again := mustPipe(t, parsed, "parse", "--keep-tokens"); again != parsed {
		t.Errorf("parsed as\n%sand again as\n%s", parsed, again)
	}
	const paper, full = "dog\tchase\tcat\t1\n", "dog\tchase\tcat\t1\nowl\teat\tmouse\t1\n"
	for _, c := range []struct{ input, rule, want string }{
		{text, "paper", paper}, {parsed, "paper", paper}, {text, "full", full}, {full, "paper", full},
	} {
		if got := mustPipe(t, c.input, "triples", "--relations", c.rule, "-"); got != c.want {
			t.Errorf("%s triples of %q: got %q, want %q", c.rule, c.input, got, c.want)
		}
	}
}

func TestCountAndMerge(t *testing.T) {
	dir := t.TempDir()
	a, b, all := filepath.Join(dir, "a"), filepath.Join(dir, "b"), filepath.Join(dir, "all")
	mustPipe(t, "The dogs chased the cats.", "count", "-", "-o", a)
	mustPipe(t, "The owl ate a mouse.\n\xff\n", "count", "-", "-o", b, "--skip-bad-lines", "--memory", "0.5GiB")
	var s corpus.Summary
	if err := json.Unmarshal([]byte(mustPipe(t, "", "merge", a, b, "-o", all, "--json")), &s); err != nil || s.Words != 10 || s.Triples != 2 || s.Skipped != 1 {
		t.Errorf("got %+v: %v", s, err)
	}
	for want, args := range map[string][]string{
		"counted twice":    {"merge", a, all, "-o", filepath.Join(dir, "twice")},
		"also an input":    {"merge", a, b, "-o", a},
		"corpus is empty":  {"count", "-", "-o", a},
		"not a size":       {"count", "-", "-o", a, "--memory", "lots"},
		"at least 128 MB":  {"count", "-", "-o", a, "--memory", "512"},
		"unknown format":   {"count", "-", "-o", a, "--format", "pdf"},
		"unknown encoding": {"count", "-", "-o", a, "--encoding", "morse"},
		"paper or full":    {"triples", a, "--relations", "some"},
	} {
		if _, err := pipe(t, "", args...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", args, err, want)
		}
	}
	if left, _ := os.ReadDir(dir); len(left) != 3 || mustPipe(t, "", "triples", a) != "dog\tchase\tcat\t1\n" {
		t.Errorf("the folder holds %v", left)
	}
}

func TestOtherLanguagesArePointedToCoNLLU(t *testing.T) {
	_, err := pipe(t, strings.Repeat("Die Hunde jagen die Katzen durch den großen Garten, weil sie nichts anderes zu tun haben. ", 3), "triples", "-")
	if err == nil || !strings.Contains(err.Error(), "CoNLL-U") {
		t.Error(err)
	}
}

func TestErrorsNameFlags(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct{ input, command, flag string }{
		{"Caf\xe9s serve tea.", "triples -", "--encoding"},
		{"Caf\xe9s serve tea.", "triples -", "--skip-bad-lines"},
		{`{"body": "Dogs bark."}`, "triples -", "--text-field"},
		{"<html><p>Dogs bark.</p></html>", "triples -", "--format text"},
		{"1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n", "parse", "--keep-tokens"},
		{"3 2\ndog 1 2\n", "import - -o m", "--skip-bad-lines"},
	} {
		_, err := pipe(t, c.input, strings.Fields(c.command)...)
		if err == nil || !strings.Contains(err.Error(), c.flag) || strings.Contains(err.Error(), "Options.") {
			t.Errorf("%q: got %v, want %s", c.input, err, c.flag)
		}
	}
}
