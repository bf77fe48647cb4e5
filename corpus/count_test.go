package corpus

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/discocat-go/discocat/corpus/internal/extract"
	"github.com/discocat-go/discocat/corpus/internal/format"
	"github.com/discocat-go/discocat/corpus/internal/shard"
	"github.com/discocat-go/discocat/corpus/internal/source"
	"github.com/discocat-go/discocat/corpus/internal/window"
	"github.com/discocat-go/discocat/internal/store"
	"github.com/discocat-go/discocat/internal/testenv"
)

// tiny makes a few sentences enough to spill and to need several parts.
func tiny(t tester) {
	set(t, &format.ParsedBlock, 2000)
	set(t, &shard.MaxPile, 30_000)
	set(t, &window.MaxSlots, 900)
}

func words(s Sentence) (all []string) {
	for _, token := range s {
		if word := Normalise(token.Lemma); word != "" {
			all = append(all, word)
		}
	}
	return all
}

func TestCountsEqualPlainCounting(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		if rapid.Bool().Draw(t, "tiny") {
			tiny(t)
		}
		sentences := randomSentences(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(20, 150).Draw(t, "sentences"))
		c := countText(t, Options{}, conllu(sentences...))
		checkWords(t, c, sentences)
		checkTuples(t, c, sentences)
		checkSentences(t, c, sentences)
		checkWindows(t, c, sentences, Window{
			Size:     rapid.IntRange(1, 7).Draw(t, "size"),
			Targets:  rapid.IntRange(0, c.Len()).Draw(t, "targets"),
			Contexts: rapid.Permutation(firstIDs(c.Len())).Draw(t, "contexts")[:rapid.IntRange(1, c.Len()).Draw(t, "basis")],
		})
	})
}

func checkWords(t *rapid.T, c *Counts, sentences []Sentence) {
	frequency := map[string]uint64{}
	for _, s := range sentences {
		for _, word := range words(s) {
			frequency[word]++
		}
	}
	ranked := slices.SortedFunc(maps.Keys(frequency), func(a, b string) int {
		return cmp.Or(cmp.Compare(frequency[b], frequency[a]), cmp.Compare(a, b))
	})
	for rank, word := range ranked {
		if id, ok := c.ID(word); !ok || int(id) != rank || c.Word(id) != word || c.Frequency(id) != frequency[word] {
			t.Fatalf("%q has ID %d and frequency %d, want %d and %d", word, id, c.Frequency(id), rank, frequency[word])
		}
	}
	if c.Summary().Lemmas != len(ranked) {
		t.Fatalf("got %d lemmas, want %d", c.Summary().Lemmas, len(ranked))
	}
}

func checkSentences(t *rapid.T, c *Counts, sentences []Sentence) {
	var got, want []string
	for _, s := range sentences {
		if words := words(s); len(words) > 0 {
			want = append(append(want, words...), ".")
		}
	}
	for ids, err := range c.Sentences() {
		if err != nil {
			t.Fatal(err)
		}
		for _, id := range ids {
			got = append(got, c.Word(id))
		}
		got = append(got, ".")
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func checkTuples(t *rapid.T, c *Counts, sentences []Sentence) {
	got, want := map[string]uint32{}, map[string]uint32{}
	for _, s := range sentences {
		for _, o := range Extract(s) {
			want[fmt.Sprint(o.Relation, o.Words)]++
		}
	}
	for _, r := range Relations() {
		var previous []string
		for tuple, err := range c.Tuples(r) {
			var words []string
			for _, id := range tuple.Words[:r.Arity()] {
				words = append(words, c.Word(id))
			}
			if err != nil || slices.Compare(previous, words) >= 0 {
				t.Fatalf("%v came after %v: %v", words, previous, err)
			}
			got[fmt.Sprint(r, words)], previous = tuple.Count, words
		}
	}
	if !maps.Equal(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func checkWindows(t *rapid.T, c *Counts, sentences []Sentence, w Window) {
	want := map[[2]int]uint32{}
	for _, s := range sentences {
		words := words(s)
		for i := range words {
			for j := max(0, i-w.Size); j < min(len(words), i+w.Size+1); j++ {
				target, _ := c.ID(words[i])
				context, _ := c.ID(words[j])
				if column := slices.Index(w.Contexts, context); i != j && column >= 0 && (w.Targets == 0 || int(target) < w.Targets) {
					want[[2]int{int(target), column}]++
				}
			}
		}
	}
	if got := cells(t, c, w); !maps.Equal(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestListedTriplesEqualRepeatedSentences(t *testing.T) {
	tiny(t)
	var table, text strings.Builder
	for i := range 400 {
		fmt.Fprintf(&table, "n%d\tv%d\tn%d\t%d\n", i%31, i%7, i%11, 1+i%3)
		text.WriteString(strings.Repeat(fmt.Sprintf("n%d v%d n%d. ", i%31, i%7, i%11), 1+i%3))
	}
	dir := t.TempDir()
	other := writeFile(t, dir, "other", conllu(randomSentences(1, 50)...))
	wantSame(t, mustCount(t, toy, other, writeFile(t, dir, "table", table.String())), mustCount(t, toy, other, writeFile(t, dir, "text", text.String())))
}

func TestBadWindowsAreRefused(t *testing.T) {
	c := countText(t, Options{}, cleanCoNLLU)
	for want, w := range map[string]Window{
		"from 1 to 1000": {Contexts: []uint32{0}},
		"no contexts":    {Size: 1},
		"has ID 99":      {Size: 1, Contexts: []uint32{99}},
		"the same word":  {Size: 1, Contexts: []uint32{1, 1}},
		"99 targets":     {Size: 1, Contexts: []uint32{0}, Targets: 99},
		"at least 128":   {Size: 1, Contexts: []uint32{0}, MemoryLimit: 1000},
	} {
		var last error
		for _, last = range c.Cooccurrences(t.Context(), w) {
			continue
		}
		wantError(t, last, want)
	}
}

// parts writes n files of different sentences.
func parts(t *testing.T, n int) (paths []string) {
	dir := t.TempDir()
	for i := range n {
		paths = append(paths, writeFile(t, dir, fmt.Sprint("part", i), conllu(randomSentences(uint64(i), 100)...)))
	}
	return paths
}

func TestTheFileDependsOnNeitherCoresNorMemory(t *testing.T) {
	inputs := parts(t, 30)
	file := func(o Options) []byte {
		data, err := os.ReadFile(saved(t, mustCount(t, o, inputs...), filepath.Join(t.TempDir(), "counts")))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := file(Options{})
	runtime.GOMAXPROCS(5)
	tiny(t)
	if !bytes.Equal(file(Options{MemoryLimit: MinMemoryLimit}), want) { // which merges in two rounds
		t.Error("the files differ")
	}
}

func TestMergeEqualsOneCount(t *testing.T) {
	inputs := parts(t, 6)
	want := mustCount(t, Options{}, inputs...)
	for size := 1; size <= 4; size++ {
		rand.New(rand.NewPCG(1, uint64(size))).Shuffle(len(inputs), reflect.Swapper(inputs))
		dir := t.TempDir()
		var shards []*Counts
		for group := range slices.Chunk(inputs, size) {
			shards = append(shards, mustCount(t, Options{}, group...))
			saved(t, shards[len(shards)-1], filepath.Join(dir, fmt.Sprint(len(shards))))
		}
		merged, err := Merge(t.Context(), shards, Options{})
		fromFiles, filesErr := MergeFiles(t.Context(), []string{dir}, Options{})
		if err := errors.Join(err, filesErr); err != nil {
			t.Fatal(err)
		}
		for _, got := range []*Counts{merged, fromFiles} {
			if wantSame(t, got, want); !reflect.DeepEqual(got.Summary(), want.Summary()) {
				t.Errorf("got %+v, want %+v", got.Summary(), want.Summary())
			}
			got.Close()
		}
	}
}

func TestMergeRefusals(t *testing.T) {
	inputs := parts(t, 3)
	first, text := mustCount(t, Options{}, inputs[:2]...), countText(t, toy, cleanText)
	for _, c := range []struct {
		a, b *Counts
		want string
	}{
		{first, first, "counted twice"},
		{first, mustCount(t, Options{}, inputs[1:]...), "part1"},
		{text, mustCount(t, toy, writeFile(t, t.TempDir(), "renamed", cleanText)), "counted twice"},
		{text, countText(t, Options{Parser: toyParser("other")}, "Cats eat fish."), "different settings"},
	} {
		_, err := Merge(t.Context(), []*Counts{c.a, c.b}, Options{})
		wantError(t, err, c.want)
	}
	_, err := MergeFiles(t.Context(), inputs, Options{})
	wantError(t, err, "not a discocat-counts file")
}

// interrupt counts inputs, with a checkpoint after each, until it reaches the last.
func interrupt(t *testing.T, o Options, inputs []string) {
	set(t, &checkpointAfter, 0)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o.Progress = func(p Progress) {
		if p.File == inputs[len(inputs)-1] {
			cancel()
		}
	}
	if _, err := Count(ctx, inputs, o); !errors.Is(err, context.Canceled) {
		t.Fatal("the count was not interrupted:", err)
	}
}

func TestResuming(t *testing.T) {
	for name, c := range map[string]struct {
		change func(inputs []string, o *Options) []string
		reread string
	}{
		"unchanged": {func(inputs []string, _ *Options) []string { return inputs }, "c"},
		"skipping":  {func(inputs []string, o *Options) []string { o.SkipBadLines = true; return inputs }, "c"},
		"dropped":   {func(inputs []string, _ *Options) []string { return inputs[1:] }, "c"},
		"parser":    {func(inputs []string, o *Options) []string { o.Parser = toyParser("new"); return inputs }, "b c"},
		"settings":  {func(inputs []string, o *Options) []string { o.TextField = "body"; return inputs }, "a b c"},
		"edited, with the same size and time": {func(inputs []string, _ *Options) []string {
			info, _ := os.Stat(inputs[0])
			writeFile(t, "", inputs[0], strings.ReplaceAll(cleanCoNLLU, "dog", "fox"))
			_ = os.Chtimes(inputs[0], info.ModTime(), info.ModTime())
			return inputs
		}, "a c"},
		"damaged shards": {func(inputs []string, o *Options) []string {
			shards, _ := filepath.Glob(filepath.Join(o.WorkDir, "*.tmp"))
			for _, path := range shards {
				data, _ := os.ReadFile(path)
				data[150]++
				writeFile(t, "", path, string(data))
			}
			return inputs
		}, "a b c"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			inputs := []string{writeFile(t, dir, "a", cleanCoNLLU), writeFile(t, dir, "b", cleanText), writeFile(t, dir, "c", cleanTriples)}
			o := Options{Parser: toy.Parser, WorkDir: filepath.Join(dir, "work")}
			interrupt(t, o, inputs)
			inputs = c.change(inputs, &o)

			var read []string
			o.Progress = func(p Progress) { read = slices.Compact(append(read, filepath.Base(p.File))) }
			got, want := mustCount(t, o, inputs...), mustCount(t, Options{Parser: o.Parser}, inputs...)
			if wantSame(t, got, want); strings.Join(read, " ") != c.reread || !reflect.DeepEqual(got.Summary(), want.Summary()) {
				t.Errorf("read %v for %+v, want %s for %+v", read, got.Summary(), c.reread, want.Summary())
			}
			got.Close()
			if left, err := os.ReadDir(o.WorkDir); err == nil {
				t.Errorf("the work folder is left, with %v", left)
			}
		})
	}
}

func TestKeptWorkIsResumedAndOtherFilesStay(t *testing.T) {
	set(t, &checkpointAfter, 0)
	inputs, o := parts(t, 2), Options{WorkDir: t.TempDir()}
	notes := writeFile(t, o.WorkDir, "notes.json", "{}")
	first := mustCount(t, o, inputs...)
	wantSame(t, mustCount(t, o, inputs...), first) // a second job while the folder is taken
	first.KeepWork()
	first.Close()

	o.Progress = func(p Progress) {
		if p.File != "" || p.Resumed != p.Total {
			t.Errorf("an input was read again: %+v", p)
		}
	}
	mustCount(t, o, inputs...).Close()
	if left, _ := filepath.Glob(filepath.Join(o.WorkDir, "*")); !slices.Equal(left, []string{notes}) {
		t.Errorf("the work folder holds %v", left)
	}
}

func TestCancellingDoesNotWaitForInput(t *testing.T) {
	silent, w := io.Pipe()
	defer w.Close()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = io.WriteString(w, cleanCoNLLU) // it returns once the count has read it
		cancel()
	}()
	if _, err := Count(ctx, []string{"-"}, Options{Stdin: silent}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

// Every later version must open this file, and find in it what version 1 wrote.
func TestVersion1FileOpens(t *testing.T) {
	c, err := OpenCounts("testdata/version1.counts")
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	triples, err := c.Triples(Transitive)
	want := []Triple{{"dog", "chase", "cat", 3}, {"new york", "like", "café", 1}}
	if s := c.Summary(); err != nil || !reflect.DeepEqual(triples, want) || s.Words != 12 || s.Sentences != 4 || len(s.Sources) != 2 {
		t.Errorf("got %v and %+v: %v", triples, s, err)
	}
	if got := cells(t, c, Window{Size: 1, Contexts: []uint32{1}}); c.Word(1) != "chase" || c.Uses(1) != [4]uint32{0, 3} ||
		!maps.Equal(got, map[[2]int]uint32{{0, 0}: 3, {2, 0}: 3}) {
		t.Errorf("the neighbours of %q are %v", c.Word(1), got)
	}
}

// use reads all of a counts file, and returns the first error.
func use(t *testing.T, path string) error {
	c, err := OpenCounts(path)
	if err != nil {
		return err
	}
	defer c.Close()
	_, err = c.Triples(Transitive, Implied)
	for _, rowsErr := range c.Cooccurrences(t.Context(), Window{Size: 2, Contexts: firstIDs(c.Len())}) {
		err = cmp.Or(err, rowsErr)
	}
	merged, mergeErr := Merge(t.Context(), []*Counts{c}, Options{})
	if mergeErr == nil {
		merged.Close()
	}
	return cmp.Or(err, mergeErr)
}

func TestDamageIsReported(t *testing.T) {
	path := saved(t, mustCount(t, Options{}, parts(t, 10)...), filepath.Join(t.TempDir(), "counts"))
	data, _ := os.ReadFile(path)
	for at := 200; at < len(data)*9/10; at += len(data) / 10 {
		flipped := slices.Clone(data)
		flipped[at] ^= 1
		for _, damaged := range [][]byte{data[:at], flipped} {
			if err := use(t, writeFile(t, "", path, string(damaged))); !errors.Is(err, store.ErrDamaged) {
				t.Errorf("damage at byte %d of %d gave %v", at, len(damaged), err)
			}
		}
	}
}

// FuzzCountsFile gives the readers arrays that pass their checksums.
func FuzzCountsFile(f *testing.F) {
	f.Add([]byte("\x01a\x02\x02\x00\x00\x00\x01b\x01\x00\x01\x00\x00"), []byte{0, 1}, []byte{1, 2, 1, 0}, []byte{1, 0, 0, 1}, 2, int64(3))
	widen := func(small []byte) (wide []uint32) {
		for _, b := range small {
			wide = append(wide, uint32(b))
		}
		return wide
	}
	f.Fuzz(func(t *testing.T, vocabulary, ids, stream, table []byte, lemmas int, words int64) {
		var file bytes.Buffer
		w := store.NewWriter(&file)
		store.Put(w, "vocabulary", vocabulary)
		store.Put(w, "ids", widen(ids))
		store.Put(w, "stream", stream)
		for r := range extract.NumRelations {
			store.Put(w, r.String(), widen(table[:len(table)/r.Width()*r.Width()]))
		}
		if err := w.Close(source.CountsFormat, map[string]any{"lemmas": lemmas, "words": words, "sentences": words / 3, "rules": 1}); err != nil {
			t.Fatal(err)
		}
		if err := use(t, writeFile(t, t.TempDir(), "counts", file.String())); err != nil && len(ids) > 0 && !errors.Is(err, store.ErrDamaged) {
			t.Error(err)
		}
	})
}
