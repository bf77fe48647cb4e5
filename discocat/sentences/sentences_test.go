package sentences_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/builtin"
	"github.com/discocat-go/discocat/discocat/embedding"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/sentences"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return value
}

func write(t *testing.T, name, text string) []string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return []string{path}
}

func ExampleSearch() {
	var o sentences.Options
	o.Stdin = strings.NewReader("The baker sold bread.\n\nA storm sank the vessel. Taxes rose.")
	hits, err := sentences.Search(context.Background(), must(builtin.Best()), "a ship was wrecked", []string{"-"}, 1, o)
	fmt.Println(hits[0].Source, hits[0].Text, err)
	// Output: standard input:3 A storm sank the vessel. <nil>
}

// lines has more than one batch, with a line that cannot be composed first.
func lines() (all []string) {
	nouns := strings.Fields("dog cat farmer sailor king teacher river horse doctor child city army ship bird wolf queen judge poet baker thief xyzzy")
	all = []string{"?!"}
	for _, subject := range nouns {
		for _, object := range nouns {
			for _, verb := range strings.Fields("saw met found left feared followed helped loved hit heard passed watched joined lost took called led kept sold won") {
				all = append(all, fmt.Sprintf("The %s %s a %s.", subject, verb, object))
			}
		}
	}
	return all
}

func TestAStreamEqualsItsSentencesOneByOne(t *testing.T) {
	m, texts, n := must(builtin.Best()), lines(), 0
	o := sentences.Options{Lines: true, Summary: &sentences.Summary{}}
	for s, err := range sentences.All(t.Context(), m, write(t, "lines.txt", strings.Join(texts, "\r\n")), o) {
		if err != nil || s.Text != texts[n] || s.Line != n+1 || (s.Err != nil) != (n == 0) {
			t.Fatalf("sentence %d is %+v, %v", n+1, s, err)
		}
		if n++; n%97 == 0 && must(discocat.Similarity(s.Meaning, must(m.Compose(s.Text)))) < 0.99999 {
			t.Errorf("%q has another meaning alone", s.Text)
		}
	}
	notices := strings.Join(o.Summary.Notices("were left out"), "\n")
	if n != len(texts) || strings.Count(notices, "\n") != 2 || !strings.Contains(notices, "lines.txt:1: ") || !strings.Contains(notices, `820 of 8821 sentences have words that the model lacks, such as ["xyzzy"]`) {
		t.Errorf("%d sentences, and the notices\n%s", n, notices)
	}
}

func TestAnExportIsSearchedAsItsTextIs(t *testing.T) {
	m, o := must(builtin.Best()), sentences.Options{Lines: true}
	text, exported := write(t, "lines.txt", strings.Join(lines(), "\n")), filepath.Join(t.TempDir(), "lines.npy")
	shape, _, err := sentences.Export(t.Context(), m, text, o, false).Save(t.Context(), exported, embedding.NPY)
	if err != nil || !slices.Equal(shape, []int{len(lines()), m.Dim()}) {
		t.Fatal(shape, err)
	}
	const query = "A hound followed the kitten."
	direct, stored := must(sentences.Search(t.Context(), m, query, text, 5, o)), must(sentences.Search(t.Context(), m, query, []string{exported}, 5, o))
	line := func(h sentences.Hit) string { return h.Source[strings.LastIndex(h.Source, ":"):] }
	if direct[0].Text != "The dog followed a cat." || !slices.EqualFunc(direct, stored, func(a, b sentences.Hit) bool {
		return a.Text == b.Text && line(a) == line(b) && math.Abs(a.Similarity-b.Similarity) < 1e-5
	}) {
		t.Errorf("the text gave %v, and its export %v", direct, stored)
	}
	o.Composer = discocat.CopyObject
	if _, err := sentences.Search(t.Context(), m, query, []string{exported}, 5, o); err == nil || !strings.Contains(err.Error(), "another model or composer") {
		t.Errorf("got %v", err)
	}
}

func TestATreebanksTreeIsUsedAsItIs(t *testing.T) {
	const backwards = "1\tdogs\tdog\tNOUN\t_\t_\t2\tobj\t_\t_\n2\tchase\tchase\tVERB\t_\t_\t0\troot\t_\t_\n3\tcats\tcat\tNOUN\t_\t_\t2\tnsubj\t_\t_\n\n"
	m, n := must(builtin.Best()), 0
	want := must(m.Evaluate(nil, grammar.Triple("cat", "chase", "dog")))
	for _, lines := range []bool{false, true} {
		for s, err := range sentences.All(t.Context(), m, write(t, "tree.conllu", backwards), sentences.Options{Lines: lines}) {
			if n++; err != nil || must(discocat.Similarity(s.Meaning, want)) < 0.99999 {
				t.Errorf("got %+v, %v", s, err)
			}
		}
	}
	if n != 2 {
		t.Errorf("%d sentences", n)
	}
}
