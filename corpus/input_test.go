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

func TestAnInputIsNotCountedTwice(t *testing.T) {
	dir, large := t.TempDir(), strings.Repeat(cleanCoNLLU, 300)
	small, twin := writeFile(t, dir, "s/1", cleanCoNLLU), writeFile(t, dir, "s/2", cleanCoNLLU)
	for _, inputs := range [][]string{
		{small, small}, {filepath.Dir(small), small}, {"-", "-"},
		{writeFile(t, dir, "large", large), writeFile(t, dir, "copy", large)},
		{filepath.Join(dir, "large"), "-"},
		{saved(t, mustCount(t, Options{}, small), filepath.Join(dir, "counts")), small},
	} {
		_, err := Count(t.Context(), inputs, Options{Stdin: strings.NewReader(large)})
		wantError(t, err, "counted twice")
	}
	if s := mustCount(t, Options{}, small, twin).Summary(); s.Sentences != 4 {
		t.Errorf("two short documents that are alike gave %+v", s)
	}
}
