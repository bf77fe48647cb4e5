package main

import (
	"encoding/json"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/discocat-go/discocat/discocat"
)

func TestExplain(t *testing.T) {
	m, err := discocat.Define(discocat.Definition{
		Basis:   []string{"fur", "tail", "sky"},
		Words:   map[string]discocat.Vector{"dog": {1, 1, 0}, "cat": {2, 1, 0}, "cloud": {0, 0, 1}},
		Triples: [][3]string{{"dog", "chase", "cat"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "toy.model")
	if err := m.Save(path); err != nil {
		t.Fatal(err)
	}
	run := func(args ...string) (string, error) {
		return pipe(t, "", append([]string{"explain", "-m", path, "--composer", "copy-object"}, args...)...)
	}

	out, err := run("The dogs chased the xyzzy cats.", "--json")
	var got struct {
		Type              string
		Words             []struct{ Text, Type string }
		Identity, Unknown []string
		Contexts          []struct{ Word string }
	}
	if err != nil || json.Unmarshal([]byte(out), &got) != nil {
		t.Fatalf("%v: %s", err, out)
	}
	want := got
	want.Type, want.Identity, want.Unknown = "s", []string{"The", "the"}, []string{"xyzzy"}
	want.Words = []struct{ Text, Type string }{{"The", "n n.l"}, {"dogs", "n"}, {"chased", "n.r s n.l"}, {"the", "n n.l"}, {"cats", "n"}}
	want.Contexts = []struct{ Word string }{{"fur"}, {"tail"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}

	for _, c := range []struct {
		args []string
		want string
	}{
		{[]string{"dog chase cat"}, "n.r  s  n.l"},
		{[]string{"dog chase cat", "--format", "svg"}, "<svg"},
		{[]string{"dog chase cat", "--format", "tikz", "--simplify"}, `\begin{tikzpicture}`},
		{[]string{"dog chase cloud"}, "zero vector"},
	} {
		if out, err := run(c.args...); err != nil || !strings.Contains(out, c.want) {
			t.Errorf("%q: got %s, %v", c.args, out, err)
		}
	}
	if out := mustPipe(t, "", "explain", "large strong fire"); !strings.Contains(out, "neighbours fire") {
		t.Errorf("in a reduced space, got %s", out)
	}
	for want, args := range map[string][]string{
		`unknown word "cta"`: {"dog chase cta"}, "no words": {""}, "unknown format": {"dog", "--format", "png"},
	} {
		if _, err := run(args...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", args, err, want)
		}
	}
}

// lambeqWords returns the words of each line of JSON for lambeq.
func lambeqWords(t *testing.T, lines string) (all []string) {
	for line := range strings.Lines(lines) {
		var words []string
		for _, layer := range decode[struct {
			Layers []struct{ Box struct{ Entity, Name string } }
		}](t, line).Layers {
			if layer.Box.Entity == "Word" {
				words = append(words, layer.Box.Name)
			}
		}
		all = append(all, strings.Join(words, " "))
	}
	return all
}

func TestExplainForLambeq(t *testing.T) {
	phrases := []string{"The old dogs do not chase xyzzy cats", "dog chase qqzx", "qqzx", "the qqzx of the xqzz", "books that men love"}
	for _, composer := range []string{"default", "frobenius-outer", "verb"} {
		out := mustPipe(t, strings.Join(phrases, "\r\n")+"\n\n...\n", "explain", "--phrases", "-", "--format", "lambeq", "--composer", composer)
		if got := lambeqWords(t, out); !reflect.DeepEqual(got, append(phrases, "")) || !strings.HasSuffix(out, "\nnull\n") {
			t.Errorf("%s: got %q", composer, got)
		}
		if one := mustPipe(t, "", "explain", phrases[0], "--format", "lambeq"); !strings.HasPrefix(out, one) {
			t.Errorf("%s: a phrase alone differs from one in a file", composer)
		}
	}
}

func TestExplainUsesTreesAsTheyAre(t *testing.T) {
	const trees = "1\tCats\tcat\tNOUN\t_\t_\t3\tdobj\t_\t_\n2\tdogs\tdog\tNOUN\t_\t_\t3\tnsubj\t_\t_\n3\tchase\tchase\tVERB\t_\t_\t0\tROOT\t_\t_\n\n" +
		"1\tloops\tloop\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tloop\tloop\tVERB\t_\t_\t1\tacl\t_\t_\n"
	got := decode[[]struct {
		Source, Phrase, Error string
		Cups                  [][2]int
	}](t, mustPipe(t, trees, "explain", "--phrases", "-", "--json"))
	if len(got) != 2 || got[0].Phrase != "chase(dog, cat)" || !reflect.DeepEqual(got[0].Cups, [][2]int{{0, 3}, {1, 2}}) ||
		got[1].Source != "standard input:5" || !strings.Contains(got[1].Error, "cycle") {
		t.Errorf("got %+v", got)
	}
	if out := mustPipe(t, trees, "explain", "--phrases", "-"); !strings.Contains(out, "standard input:1: Cats dogs chase\n") || !strings.Contains(out, "cycle") {
		t.Errorf("got %s", out)
	}
}
