package corpus

import (
	"bytes"
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/discocat-go/discocat/corpus/internal/format"
)

// A tester is a test or one case of a property test.
type tester interface {
	Helper()
	Fatal(...any)
	Cleanup(func())
	Context() context.Context
}

// sentence reads words in the form lemma/UPOS/head/relation, with an optional /XPOS.
func sentence(words string) Sentence {
	var s Sentence
	for word := range strings.FieldsSeq(words) {
		f := strings.Split(word+"/", "/")
		head, _ := strconv.Atoi(f[2])
		s = append(s, Token{Form: f[0], Lemma: f[0], UPOS: f[1], Head: head, Rel: f[3], XPOS: f[4]})
	}
	return s
}

func conllu(sentences ...Sentence) string {
	var text []byte
	for _, s := range sentences {
		text = format.AppendCoNLLU(text, s.internal())
	}
	return string(text)
}

// randomSentences returns trees of any shape, cycles included, over a long-tailed vocabulary.
func randomSentences(seed uint64, n int) []Sentence {
	r := rand.New(rand.NewPCG(seed, 0))
	zipf := rand.NewZipf(r, 1.2, 2, 5000)
	tags := strings.Fields("NOUN NOUN NOUN PROPN VERB VERB ADJ ADV ADP AUX PRON")
	labels := strings.Fields("nsubj nsubj obj obj dobj iobj nsubj:pass agent conj xcomp ccomp acl relcl amod compound advmod case obl prep pobj poss prt acomp")
	all := make([]Sentence, n)
	for i := range all {
		all[i] = make(Sentence, 1+r.IntN(14))
		for j := range all[i] {
			word := []string{"w", "W", "é", "a-rather-long-word-", ""}[r.IntN(5)] + strconv.FormatUint(zipf.Uint64(), 10)
			head := r.IntN(min(len(all[i]), 4) + 1)
			if head == j+1 {
				head = 0
			}
			all[i][j] = Token{Form: word, Lemma: word, UPOS: tags[r.IntN(len(tags))], XPOS: "VBN", Head: head, Rel: labels[r.IntN(len(labels))]}
		}
	}
	return all
}

// toyParser ends a sentence at a full stop or a blank line, and takes its first
// three words for subject, verb and object.
type toyParser string

func (p toyParser) Sentences(text string) iter.Seq[Sentence] {
	return func(yield func(Sentence) bool) {
		for part := range strings.SplitSeq(strings.ReplaceAll(text, "\n\n", "."), ".") {
			var s Sentence
			for word := range strings.FieldsSeq(part) {
				s = append(s, Token{Form: word})
			}
			if p.Annotate(s); len(s) > 0 && !yield(s) {
				return
			}
		}
	}
}

func (toyParser) Annotate(s Sentence) {
	roles := sentence("s/NOUN/2/nsubj v/VERB/0/root o/NOUN/2/obj x/X/2/dep")
	for i := range s {
		role := roles[min(i, 3)]
		if s[i].UPOS, s[i].Rel = role.UPOS, role.Rel; len(s) > 1 {
			s[i].Head = role.Head
		}
		if s[i].Lemma == "" {
			s[i].Lemma = strings.TrimSuffix(s[i].Form, "s")
		}
	}
}

func (toyParser) Recognises(sample string) bool { return !strings.Contains(sample, " und ") }
func (p toyParser) Fingerprint() string         { return string(p) }

var toy = Options{Parser: toyParser("toy")}

func writeFile(t tester, dir, name, contents string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(contents), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func mustCount(t tester, o Options, inputs ...string) *Counts {
	t.Helper()
	c, err := Count(t.Context(), inputs, o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { c.Close() })
	return c
}

func countText(t tester, o Options, text string) *Counts {
	t.Helper()
	o.Stdin = strings.NewReader(text)
	return mustCount(t, o, "-")
}

func saved(t tester, c *Counts, path string) string {
	t.Helper()
	if err := c.Save(path); err != nil {
		t.Fatal(err)
	}
	return path
}

func firstIDs(n int) []uint32 {
	ids := make([]uint32, n)
	for i := range ids {
		ids[i] = uint32(i)
	}
	return ids
}

// cells returns the co-occurrences by target ID and column.
func cells(t tester, c *Counts, w Window) map[[2]int]uint32 {
	t.Helper()
	all, next := map[[2]int]uint32{}, 0
	for rows, err := range c.Cooccurrences(t.Context(), w) {
		if err != nil || rows.First != next {
			t.Fatal("rows from", rows.First, "came after row", next, err)
		}
		for i := range rows.Len() {
			for k := rows.Offsets[i]; k < rows.Offsets[i+1]; k++ {
				if k > rows.Offsets[i] && rows.Columns[k] <= rows.Columns[k-1] {
					t.Fatal("the columns do not ascend in row", next)
				}
				all[[2]int{next, int(rows.Columns[k])}] = rows.Counts[k]
			}
			next++
		}
	}
	if next != w.Targets && (w.Targets != 0 || next != c.Summary().Lemmas) {
		t.Fatal("the rows end at", next)
	}
	return all
}

// describe prints all that a model can learn from counts, apart from their sources.
func describe(t tester, c *Counts) string {
	t.Helper()
	var out bytes.Buffer
	s := c.Summary()
	fmt.Fprintln(&out, s.Sentences, s.Words, s.Lemmas, s.Triples)
	for _, id := range firstIDs(c.Len()) {
		fmt.Fprintln(&out, c.Word(id), c.Frequency(id), c.Uses(id))
	}
	for _, r := range Relations() {
		for tuple, err := range c.Tuples(r) {
			if err != nil {
				t.Fatal(err)
			}
			fmt.Fprintln(&out, r, tuple)
		}
	}
	fmt.Fprintln(&out, cells(t, c, Window{Size: 2, Contexts: firstIDs(min(c.Len(), 8))}))
	return out.String()
}

func wantSame(t tester, got, want *Counts) {
	t.Helper()
	g, w := strings.Split(describe(t, got), "\n"), strings.Split(describe(t, want), "\n")
	for i := range min(len(g), len(w)) {
		if g[i] != w[i] {
			t.Fatal(fmt.Sprintf("the counts differ in line %d: got %.200s, want %.200s", i, g[i], w[i]))
		}
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}

// set changes a tuning variable for one test.
func set[T any](t tester, variable *T, value T) {
	old := *variable
	*variable = value
	t.Cleanup(func() { *variable = old })
}
