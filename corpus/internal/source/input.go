// Package source turns files, folders and archives into streams of UTF-8, and
// streams into blocks. It knows nothing of what the text says.
package source

import (
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/discocat-go/discocat/internal/files"
	"github.com/discocat-go/discocat/internal/store"
)

// An Input is a file of text, or an archive of them.
type Input struct {
	Path     string // as the user would write it; "-" for standard input
	Identity string // absolute, without links
	Size     int64
	Regular  bool   // it can be read twice
	Root     string // the path that the user gave: this one, or a folder above it
}

// Name is what messages call the input.
func (in *Input) Name() string {
	if in.Path == "-" {
		return "standard input"
	}
	return in.Path
}

// CountsFormat is that of the files that hold counts, in its newest version.
var CountsFormat = store.Format{Name: "discocat-counts", Version: 2}

// An Omission is a file that was left out, wholly or in part.
type Omission struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// A Set is what some paths hold.
type Set struct {
	Texts      []*Input
	Counts     []string
	LeftOut    []Omission
	onlyCounts bool
	seen       map[string]*Input // by identity
}

// Find lists the texts and counts that paths hold.
func Find(paths []string, onlyCounts bool) (*Set, error) {
	set := &Set{onlyCounts: onlyCounts, seen: map[string]*Input{}}
	for _, path := range paths {
		if err := set.add(path); err != nil {
			return nil, err
		}
	}
	return set, nil
}

func (s *Set) add(path string) error {
	if path == "-" && !s.onlyCounts {
		s.addText(&Input{Path: path, Identity: path, Root: path})
		return nil
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return s.addFolder(path)
	case s.onlyCounts, info.Mode().IsRegular() && holdsArrays(path):
		s.Counts = append(s.Counts, path)
	default:
		s.addText(newInput(path, info, path))
	}
	return nil
}

func newInput(path string, info fs.FileInfo, root string) *Input {
	identity, err := filepath.EvalSymlinks(path)
	if err != nil {
		identity = path
	}
	if absolute, err := filepath.Abs(identity); err == nil {
		identity = absolute
	}
	return &Input{path, identity, info.Size(), info.Mode().IsRegular(), root}
}

func (s *Set) addText(in *Input) {
	switch first := s.seen[in.Identity]; {
	case first == nil:
		s.seen[in.Identity], s.Texts = in, append(s.Texts, in)
	case first.Root != first.Path && in.Root == in.Path:
		first.Root = first.Path // now the user has named it
	default:
		s.leaveOut(in.Name(), "it is the same file as "+first.Name())
	}
}

func (s *Set) leaveOut(path, reason string) { s.LeftOut = append(s.LeftOut, Omission{path, reason}) }

// addFolder adds the text in a folder or, if there is none, its counts files.
// Counts that lie beside text were probably made from it.
func (s *Set) addFolder(folder string) error {
	var counts []string
	hasText := false
	err := files.Walk(folder, func(path string, info fs.FileInfo) error {
		switch {
		case info == nil:
			s.leaveOut(path, "it is a link to nothing")
		case info.Size() == 0 && !s.onlyCounts: // such as the file to which the shell sends our output
		case isPaperwork(info.Name()):
			s.leaveOut(path, paperwork)
		case !s.onlyCounts && (info.Size() < leastArchive || !holdsArrays(path)):
			s.addText(newInput(path, info, folder))
			hasText = true
		case isOtherKind(path):
			s.leaveOut(path, "it is neither text nor counts that can be used here")
		default:
			counts = append(counts, path)
		}
		return nil
	})
	for _, path := range counts {
		if hasText {
			s.leaveOut(path, "counts in a folder of text are read only if they are named")
		} else {
			s.Counts = append(s.Counts, path)
		}
	}
	return err
}

const paperwork = "it describes the corpus, or lists the words of vectors"

// isPaperwork recognises the files that come with a corpus but are not part of it.
func isPaperwork(name string) bool {
	stem, _, _ := strings.Cut(name, ".")
	return strings.EqualFold(stem, "README") || stem == "LICENSE" || stem == "LICENCE" || stem == "COPYING" || stem == "CONTRIBUTING" ||
		strings.HasSuffix(name, ".words.txt")
}

// PlainName returns a file's name in lower case, without its folder or the ending of its compression.
func PlainName(path string) string {
	name := strings.ToLower(filepath.Base(path))
	for _, compressed := range []string{".gz", ".bz2", ".zst"} {
		name = strings.TrimSuffix(name, compressed)
	}
	return name
}

// leastArchive is less than the size of any counts or model, so smaller files need not be opened.
const leastArchive = 1 << 10

const zipMagic = "PK\x03\x04"

// holdsArrays reports whether a file starts as counts and models do: as a zip
// archive whose first member is a NumPy array.
func holdsArrays(path string) bool {
	const nameLength, name = 26, 30 // offsets in a member's header
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	head := make([]byte, 128)
	if n, _ := io.ReadFull(f, head); n < name || string(head[:4]) != zipMagic {
		return false
	}
	end := name + int(binary.LittleEndian.Uint16(head[nameLength:]))
	return end <= len(head) && strings.HasSuffix(string(head[:end]), ".npy")
}

func isOtherKind(path string) bool {
	file, err := store.Open(path, CountsFormat)
	if err == nil {
		file.Close()
	}
	return errors.Is(err, store.ErrFormat)
}
