package corpus

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

const picture = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00"

func packed[W io.Closer](t *testing.T, open func(io.Writer) W, fill func(W) error) string {
	var data bytes.Buffer
	w := open(&data)
	if err := fill(w); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return data.String()
}

func gzipped(t *testing.T, text string) string {
	return packed(t, gzip.NewWriter, func(w *gzip.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

func TestCompressedFilesAndArchives(t *testing.T) {
	encoder, _ := zstd.NewWriter(nil)
	bzipped, err := os.ReadFile("testdata/two-sentences.conllu.bz2")
	if err != nil {
		t.Fatal(err)
	}
	members := fstest.MapFS{
		"a/1.conllu": {Data: []byte(firstSentence)}, "a/2.conllu.gz": {Data: []byte(gzipped(t, secondSentence))},
		"a/cover.png": {Data: []byte(picture)}, "README.md": {Data: []byte("About.")}, "__MACOSX/a/._1": {Data: []byte("x")},
	}
	want := countText(t, Options{}, cleanCoNLLU)
	for name, data := range map[string]string{
		"gzip":   gzipped(t, firstSentence) + gzipped(t, secondSentence),
		"bzip2":  string(bzipped),
		"zstd":   string(encoder.EncodeAll([]byte(cleanCoNLLU), nil)),
		"zip":    packed(t, zip.NewWriter, func(w *zip.Writer) error { return w.AddFS(members) }),
		"tar.gz": gzipped(t, packed(t, tar.NewWriter, func(w *tar.Writer) error { return w.AddFS(members) })),
	} {
		t.Run(name, func(t *testing.T) {
			var last Progress
			c := mustCount(t, Options{Progress: func(p Progress) { last = p }}, writeFile(t, t.TempDir(), "corpus", data))
			wantSame(t, c, want)
			sum := sha256.Sum256([]byte(data))
			if got := c.Summary().Sources; len(got) != 1 || got[0] != (Source{Name: "corpus", Bytes: int64(len(data)), SHA256: hex.EncodeToString(sum[:])}) {
				t.Errorf("the sources are %v", got)
			}
			if last.Done != int64(len(data)) || last.Total != last.Done || !last.Ended {
				t.Errorf("progress ended at %+v", last)
			}
			_, err := Count(t.Context(), []string{writeFile(t, t.TempDir(), "cut", data[:len(data)-6])}, Options{SkipBadLines: true})
			wantError(t, err, "cut", "truncated")
		})
	}
}

func TestFoldersLeaveOutStrays(t *testing.T) {
	dir := t.TempDir()
	for name, contents := range map[string]string{
		"a.txt": "Dogs chase cats.", "deep/er/b.jsonl": `{"text": "Cafés serve R&D."}`, "empty.txt": "",
		"cover.png": picture, "report.docx": "PK\x03\x04" + picture, "stats.xml": "<?xml version='1.0'?><a/>", "de.txt": "Hunde und Katzen.",
		"README.md": "About this corpus.", ".git/config": "Hidden words here.", WorkDirFor("x") + "/y": "Work in progress.",
	} {
		writeFile(t, dir, name, contents)
	}
	want := countText(t, toy, cleanText)
	saved(t, want, filepath.Join(dir, "old.counts"))
	_ = os.Symlink(dir, filepath.Join(dir, "deep", "loop")) // where the system has links

	var notices []string
	c := mustCount(t, Options{Parser: toy.Parser, Notify: func(m string) { notices = append(notices, m) }}, dir)
	if wantSame(t, c, want); len(c.Summary().Sources) != 2 {
		t.Errorf("the sources are %v", c.Summary().Sources)
	}
	for _, name := range []string{"cover.png", "report.docx", "stats.xml", "de.txt", "README.md", "old.counts"} {
		if !strings.Contains(fmt.Sprint(notices), name) {
			t.Errorf("no notice names %s: %q", name, notices)
		}
	}
}

func TestEmptyFolders(t *testing.T) {
	dir := t.TempDir()
	_, err := Count(t.Context(), []string{dir}, toy)
	wantError(t, err, ErrEmpty.Error())
	writeFile(t, dir, "de.txt", "Hunde und Katzen.")
	_, err = Count(t.Context(), []string{dir}, toy)
	wantError(t, err, ErrEmpty.Error(), "de.txt", "CoNLL-U")
}

// counted counts a folder of files, and returns its triples and the names of what was left out.
func counted(t *testing.T, o Options, files map[string]string) (triples string, leftOut []string) {
	t.Helper()
	dir := t.TempDir()
	for name, contents := range files {
		writeFile(t, dir, name, contents)
	}
	c := mustCount(t, o, dir)
	for _, omission := range c.LeftOut() {
		leftOut = append(leftOut, filepath.Base(omission.File))
	}
	return triplesOf(t, c), leftOut
}

func triplesOf(t *testing.T, c *Counts) string {
	t.Helper()
	triples, err := c.Triples(Transitive, Implied)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Trim(fmt.Sprint(triples), "[]")
}

func TestATextCountsOnce(t *testing.T) {
	for _, copies := range []int{1, 5000} {
		text := strings.Repeat("Owls hunt mice.\n\n", copies)
		var parsed strings.Builder
		if _, err := Parse(t.Context(), &parsed, []string{"-"}, Options{Parser: toy.Parser, Stdin: strings.NewReader(text + "Bees make honey.")}); err != nil {
			t.Fatal(err)
		}
		members := fstest.MapFS{"x/a.txt": {Data: []byte(text)}}
		for name, contents := range map[string]string{
			"a.txt.gz":    gzipped(t, text),
			"z.zip":       packed(t, zip.NewWriter, func(w *zip.Writer) error { return w.AddFS(members) }),
			"z.tar.gz":    gzipped(t, packed(t, tar.NewWriter, func(w *tar.Writer) error { return w.AddFS(members) })),
			"0.conllu":    parsed.String(),
			"triples.tsv": "owl\thunt\tmice\t1\n",
			"w.vec":       "2 3\nowl 0.5 -1 2e-05\nmice 0 0.25 1\n",
			"glove.txt":   "owl 0.5 -1 2e-05\nmice 0 0.25 1\n",
			"w.words.txt": "owl\nhunt\nmice\n",
		} {
			got, leftOut := counted(t, toy, map[string]string{"a.txt": text, "b.txt": "Bees make honey.", name: contents})
			if want := fmt.Sprintf("{owl hunt mice %d}", copies); !strings.Contains(got, want) || strings.Count(got, "{") != 2 || len(leftOut) != 1 {
				t.Errorf("%d sentences beside %s gave %s, without %v", copies, name, got, leftOut)
			}
		}
	}
}

func TestWhatOnlyStartsAlikeIsNoCopy(t *testing.T) {
	start := strings.Repeat("Owls hunt mice. ", 5000)
	for want, files := range map[string]map[string]string{
		"{owl hunt mice 10000} {bee make honey 1}": {"a": start, "b": start + "Bees make honey."},
		"{owl hunt mice 2}":                        {"a": "Owls hunt mice.", "b": "Owls hunt mice."}, // short documents do repeat
		"{dog chase cat 2} {new york like café 1}": {"a": "Dogs chase cats.", "b": cleanCoNLLU},
	} {
		if got, leftOut := counted(t, toy, files); got != want || leftOut != nil {
			t.Errorf("got %s without %v, want %s", got, leftOut, want)
		}
	}
	german := conllu(sentence("Hunde/NOUN/2/nsubj jagen/VERB/0/root Katzen/NOUN/2/obj und/CCONJ/5/cc bellen/VERB/2/conj"))
	if got, leftOut := counted(t, toy, map[string]string{"de.txt": "Hunde jagen Katzen und bellen", "de.conllu": german}); got != "{hunde jagen katzen 1}" {
		t.Errorf("the parse of a text that is not read gave %s without %v", got, leftOut)
	}
}

func TestAnInputGivenTwice(t *testing.T) {
	dir, large := t.TempDir(), strings.Repeat(cleanCoNLLU, 300)
	file, table := writeFile(t, dir, "s/1", large), writeFile(t, dir, "t/2", cleanTriples)
	for _, inputs := range [][]string{{file, file}, {filepath.Dir(file), file}, {"-", "-"}, {file, writeFile(t, dir, "copy", large)}} {
		if s := mustCount(t, Options{Stdin: strings.NewReader(large)}, inputs...).Summary(); s.Sentences != 600 {
			t.Errorf("%v gave %+v", inputs, s)
		}
	}
	if s := mustCount(t, Options{}, dir, table).Summary(); s.Sentences != 602 {
		t.Errorf("a table that is named gave %+v", s)
	}
	// Neither a pipe nor counts can be taken out once they are known to be copies.
	for _, inputs := range [][]string{{file, "-"}, {saved(t, mustCount(t, Options{}, file), filepath.Join(dir, "counts")), file}} {
		_, err := Count(t.Context(), inputs, Options{Stdin: strings.NewReader(large)})
		wantError(t, err, "counted twice")
	}
}

func TestWhatIsNotProseIsNamedAndLeftOut(t *testing.T) {
	for name, contents := range map[string]string{
		"film.srt":   "1\n00:00:01,000 --> 00:00:02,500\nFoxes steal hens.\n",
		"film.vtt":   "WEBVTT\n\n00:01.000 --> 00:02.500\nFoxes steal hens.\n",
		"letter.rtf": `{\rtf1\ansi Foxes steal hens.\par}`,
		"page.txt":   `<div class="a"><p>Foxes steal hens.</p></div>`,
		"page.html":  "Foxes steal <b>hens</b>.",
		"meta.json":  "{\n  \"title\": \"Foxes steal hens\"\n}\n",
		"one.json":   `{"title": "Foxes steal hens"}`,
		"list.json":  `["Foxes steal hens"]`,
		"books.csv":  "path,writer,kind\nx.txt,Eliot,novel\ny.txt,Hardy,poem\n",
		"years.tsv":  "title\twriter\tkind\tyear\nRomola\tEliot\tnovel\t1863\nTess\tHardy\tnovel\t1891\n",
		"kinds.csv":  "path,kind\nx.txt,text\ny.png,image\n",
		"said.tsv":   "who\tmood\treview\nann\tgood\tFoxes steal hens\nbo\tbad\tHens fear foxes\n",
	} {
		if got, leftOut := counted(t, toy, map[string]string{"a.txt": "Owls hunt mice.", name: contents}); got != "{owl hunt mice 1}" || !slices.Equal(leftOut, []string{name}) {
			t.Errorf("%s gave %s, without %v", name, got, leftOut)
		}
		path := writeFile(t, t.TempDir(), name, contents)
		_, err := Count(t.Context(), []string{path}, toy)
		wantError(t, err, name)
		mustCount(t, Options{Parser: toy.Parser, Format: Text}, path)
	}
}

func TestADanglingLinkIsLeftOut(t *testing.T) {
	dir := filepath.Dir(writeFile(t, t.TempDir(), "a", cleanCoNLLU))
	if err := os.Symlink("gone", filepath.Join(dir, "b")); err != nil {
		t.Skip(err)
	}
	if got := mustCount(t, Options{}, dir).LeftOut(); len(got) != 1 || !strings.Contains(got[0].Reason, "link") {
		t.Errorf("left out %v", got)
	}
}

func TestResumingRemembersWhatWasLeftOut(t *testing.T) {
	dir := t.TempDir()
	members := fstest.MapFS{"1": {Data: []byte(cleanText)}, "cover.png": {Data: []byte(picture)}}
	inputs := []string{
		writeFile(t, dir, "a.zip", packed(t, zip.NewWriter, func(w *zip.Writer) error { return w.AddFS(members) })),
		writeFile(t, dir, "b", cleanCoNLLU), writeFile(t, dir, "1.gz", gzipped(t, cleanText)),
	}
	o := Options{Parser: toy.Parser, WorkDir: filepath.Join(dir, "work")}
	interrupt(t, o, inputs)
	var resumed int64
	o.Progress = func(p Progress) { resumed = p.Resumed }
	got, want := mustCount(t, o, inputs...), mustCount(t, toy, inputs...)
	if wantSame(t, got, want); resumed == 0 || len(got.LeftOut()) != 2 || !slices.Equal(got.LeftOut(), want.LeftOut()) {
		t.Errorf("after %d bytes, left out %v, want %v", resumed, got.LeftOut(), want.LeftOut())
	}
}
