package embedding

import (
	"archive/zip"
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/internal/files"
)

// Open reads a file of vectors in any of the formats, which may be in gzip, bzip2, zstd
// or zip. The words of an npy matrix are in the file that [WordListFor] names.
func Open(ctx context.Context, name string, o Options) (*Vectors, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder, not a file of vectors", name)
	}
	file, err := corpus.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	summing, stop := context.WithCancel(ctx)
	defer stop()
	var source corpus.Source
	described := make(chan error, 1)
	go func() { described <- describe(summing, name, &source) }()

	var v *Vectors
	in := bufio.NewReader(file)
	if magic, _ := in.Peek(4); string(magic) == "PK\x03\x04" {
		v, err = readZip(ctx, name, o)
	} else {
		v, err = read(ctx, in, o, func() ([]string, error) { return openWordList(name, o) })
	}
	if err == nil && !o.probe {
		err = <-described
		v.Source = source
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return v, nil
}

// Holds reports whether a file starts as one of vectors or matrices does.
func Holds(name string) bool {
	v, err := Open(context.Background(), name, Options{MaxWords: 100, probe: true})
	if err != nil {
		return errors.Is(err, errProbedNPY)
	}
	// A table of ratings or of triples reads as phrases, or as one dimension.
	return len(v.Rows[0]) > 1 && !slices.ContainsFunc(v.Words, func(word string) bool { return strings.ContainsAny(word, blanks) })
}

var errProbedNPY = errors.New("it is an npy file")

// WordListFor names the list of words that goes with an npy file: for x.npy, x.words.txt.
func WordListFor(name string) string {
	name, _ = cutCompression(name)
	return strings.TrimSuffix(name, filepath.Ext(name)) + ".words.txt"
}

func openWordList(matrix string, o Options) ([]string, error) {
	name := o.WordList
	if name == "" {
		name = WordListFor(matrix)
	}
	file, err := corpus.Open(name)
	if errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("an npy matrix needs a list of its words: put one in %s, or name it with Options.WordList (%w)", name, os.ErrNotExist)
	}
	return wordsOf(name, file, err)
}

func wordsOf(name string, file io.ReadCloser, err error) ([]string, error) {
	if err != nil {
		return nil, err
	}
	defer file.Close()
	words, err := readWordList(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return words, nil
}

func readZip(ctx context.Context, name string, o Options) (*Vectors, error) {
	archive, err := zip.OpenReader(name)
	if err != nil {
		return nil, fmt.Errorf("the zip is truncated or damaged (%w)", err)
	}
	defer archive.Close()
	if slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == "checksums.npy" }) {
		return nil, errors.New("it is a discocat model or counts, not a file of vectors")
	}
	vectors, lists := sortMembers(archive.File, o.Member)
	if len(vectors) != 1 {
		var names []string
		for _, f := range archive.File[:min(len(archive.File), 20)] {
			names = append(names, f.Name)
		}
		return nil, fmt.Errorf("choose one of the zip's files with Options.Member: %q", names)
	}
	member, err := vectors[0].Open()
	if err != nil {
		return nil, err
	}
	defer member.Close()
	in := bufio.NewReader(member)
	v, err := read(ctx, in, o, func() ([]string, error) {
		if o.WordList != "" || len(lists) != 1 {
			return openWordList(name, o)
		}
		list, err := lists[0].Open()
		return wordsOf(lists[0].Name, list, err)
	})
	if err == nil && o.MaxWords == 0 {
		_, err = io.Copy(io.Discard, in) // its end is where the checksum is tested
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", vectors[0].Name, err)
	}
	return v, nil
}

// sortMembers picks out, by their names, the files that may be vectors or lists of words.
func sortMembers(files []*zip.File, wanted string) (vectors, lists []*zip.File) {
	for _, f := range files {
		base := strings.ToLower(path.Base(f.Name))
		parts := strings.Split(base, ".")
		has := func(names ...string) bool {
			return slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(names, part) })
		}
		switch {
		case f.FileInfo().IsDir() || parts[0] == "":
		case wanted == f.Name || wanted == path.Base(f.Name):
			vectors = append(vectors, f)
		case has("words", "vocab", "vocabulary"):
			lists = append(lists, f)
		case wanted == "" && !has("readme", "license", "licence", "json", "md"):
			vectors = append(vectors, f)
		}
	}
	if len(vectors) == 0 && wanted == "" {
		return lists, nil
	}
	return vectors, lists
}

// describe sums a file for a model's record. A pipe cannot be read twice, so it has only a name.
func describe(ctx context.Context, name string, source *corpus.Source) error {
	source.Name = filepath.Base(name)
	info, err := os.Stat(name)
	if err == nil && info.Mode().IsRegular() {
		source.Bytes = info.Size()
		source.SHA256, err = files.Sum(ctx, name)
	}
	return err
}
