package main

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	_ "github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem/memfs"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/corpus/english"
)

func TestMain(m *testing.M) {
	beam.Init()
	m.Run()
}

// needIsolation stops a test where Prism, which listens on every interface, could be reached.
func needIsolation(t *testing.T) {
	interfaces, err := net.Interfaces()
	if err != nil {
		t.Fatal(err)
	}
	for _, i := range interfaces {
		if i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0 {
			t.Skip("run ./test.sh, which makes a network namespace that has only loopback")
		}
	}
}

// newJob writes files, and returns a job with a task for each and merges of two.
func newJob(t *testing.T, files ...string) job {
	needIsolation(t)
	dir := t.TempDir()
	for i, text := range files {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprint("part", i)), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return job{Settings{Format: "auto", FanIn: 2}, []string{filepath.Join(dir, "*")}, filepath.Join(t.TempDir(), "counts"), false, 1}
}

// contents returns all that a model is built from.
func contents(t *testing.T, c *corpus.Counts) []any {
	all := []any{c.Summary()}
	var contexts []uint32
	for id := range uint32(c.Len()) {
		all, contexts = append(all, c.Word(id), c.Frequency(id), c.Uses(id)), append(contexts, id)
	}
	for _, r := range corpus.Relations() {
		for tuple, err := range c.Tuples(r) {
			all = append(all, r, tuple, err)
		}
	}
	for rows, err := range c.Cooccurrences(t.Context(), corpus.Window{Size: 5, Contexts: contexts}) {
		all = append(all, fmt.Sprint(rows), err)
	}
	return all
}

func TestPipelineEqualsLocalCount(t *testing.T) {
	j := newJob(t,
		"The dogs chased the cats. The old farmer gave up his land.",
		`{"text": "The mouse was eaten by an owl in the barn."}`+"\nnot JSON\n",
		"1\tHunde\tHund\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tjagen\tjagen\tVERB\t_\t_\t0\troot\t_\t_\n",
		"dog\tchase\tcat\t3\n",
		"\x00\x01\x02\x03",
		"Banks buy and sell shares.")
	j.SkipBadLines = true
	dir := filepath.Dir(j.patterns[0]) // beside text, the table of triples must be named
	want, err := corpus.Count(t.Context(), []string{dir, filepath.Join(dir, "part3")}, corpus.Options{Parser: english.Default(), SkipBadLines: true})
	if err != nil {
		t.Fatal(err)
	}
	defer want.Close()

	local := j.output
	for _, j.output = range []string{local, "memfs://bucket/counts"} {
		if err := j.run(t.Context()); err != nil {
			t.Fatal(err)
		}
		result := filepath.Join(t.TempDir(), "result")
		if err := copyFile(t.Context(), result, j.output); err != nil {
			t.Fatal(err)
		}
		got, err := corpus.OpenCounts(result)
		if err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(contents(t, got), contents(t, want)) || got.Summary().Triples < 5 {
			t.Errorf("%s: got %+v, want %+v", j.output, got.Summary(), want.Summary())
		}
		got.Close()
	}
	if left, _ := os.ReadDir(filepath.Dir(local)); len(left) != 1 {
		t.Errorf("the output's folder holds %v", left)
	}
}

func TestFailuresAreExplained(t *testing.T) {
	bad := newJob(t, "Dogs chase cats.", "{\"text\": \"Cats eat fish.\"}\nnot JSON\n")
	twice := newJob(t, "Dogs chase cats.")
	twice.patterns = append(twice.patterns, twice.patterns...)
	for want, j := range map[string]job{
		filepath.Join(filepath.Dir(bad.patterns[0]), "part1:2"): bad,
		"counted twice":   twice,
		"corpus is empty": newJob(t, "\x00\x01"),
		"no file matches": newJob(t),
	} {
		if err := j.run(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if left, _ := os.ReadDir(filepath.Dir(j.output)); len(left) != 0 {
			t.Errorf("%s: the output's folder holds %v", want, left)
		}
	}
}
