// Package source turns files, folders and archives into streams of UTF-8, and
// streams into blocks. It knows nothing of what the text says.
package source

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/discocat-go/discocat/corpus/internal/cheap"
	"github.com/discocat-go/discocat/internal/files"
	"github.com/discocat-go/discocat/internal/store"
	"github.com/discocat-go/discocat/internal/textio"
)

// An Input is a file of text, or an archive of them.
type Input struct {
	Path     string // as the user would write it; "-" for standard input
	Identity string // absolute, without links
	Size     int64
	Regular  bool // it can be read twice
	inFolder bool // the user did not name it, so it may be a stray
}

// Name is what messages call the input.
func (in *Input) Name() string {
	if in.Path == "-" {
		return "standard input"
	}
	return in.Path
}

// CountsFormat is that of the files that hold counts.
var CountsFormat = store.Format{Name: "discocat-counts", Version: 1}

// A Set is what some paths hold.
type Set struct {
	Texts      []*Input
	Counts     []string
	notify     func(format string, args ...any)
	onlyCounts bool
	seen       map[string]string // paths by identity
}

// Find lists the texts and counts that paths hold, and tells notify what it leaves out.
func Find(paths []string, onlyCounts bool, notify func(format string, args ...any)) (*Set, error) {
	set := &Set{notify: notify, onlyCounts: onlyCounts, seen: map[string]string{}}
	for _, path := range paths {
		if err := set.add(path); err != nil {
			return nil, err
		}
	}
	return set, set.refuseCopies()
}

func (s *Set) add(path string) error {
	if path == "-" && !s.onlyCounts {
		return s.addText(&Input{Path: path, Identity: path})
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return s.addFolder(path)
	case s.onlyCounts, info.Mode().IsRegular() && holdsArrays(path):
		s.Counts = append(s.Counts, path)
		return nil
	}
	return s.addText(newInput(path, info, false))
}

func newInput(path string, info fs.FileInfo, inFolder bool) *Input {
	identity, err := filepath.EvalSymlinks(path)
	if err != nil {
		identity = path
	}
	if absolute, err := filepath.Abs(identity); err == nil {
		identity = absolute
	}
	return &Input{path, identity, info.Size(), info.Mode().IsRegular(), inFolder}
}

func (s *Set) addText(in *Input) error {
	if first, ok := s.seen[in.Identity]; ok {
		return fmt.Errorf("the same input would be counted twice: %s and %s", first, in.Name())
	}
	s.seen[in.Identity], s.Texts = in.Name(), append(s.Texts, in)
	return nil
}

// addFolder adds the text in a folder or, if there is none, its counts files.
// Counts that lie beside text were probably made from it.
func (s *Set) addFolder(folder string) error {
	var counts []string
	before := len(s.Texts)
	err := files.Walk(folder, func(path string, info fs.FileInfo) error {
		switch {
		case info == nil:
			s.notify("ignored %s: it is a link to nothing", path)
		case isPaperwork(info.Name()):
			s.notify("ignored %s: it describes the corpus", path)
		case !s.onlyCounts && !holdsArrays(path):
			return s.addText(newInput(path, info, true))
		case isOtherKind(path):
			s.notify("ignored %s: it is neither text nor counts that can be used here", path)
		default:
			counts = append(counts, path)
		}
		return nil
	})
	if len(s.Texts) == before {
		s.Counts = append(s.Counts, counts...)
	} else if len(counts) > 0 {
		s.notify("ignored %s: counts in a folder of text are read only if they are named", strings.Join(counts, ", "))
	}
	return err
}

// isPaperwork recognises the files that come with a corpus but are not part of it.
func isPaperwork(name string) bool {
	stem, _, _ := strings.Cut(name, ".")
	return strings.EqualFold(stem, "README") || stem == "LICENSE" || stem == "LICENCE" || stem == "COPYING" || stem == "CONTRIBUTING"
}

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

// SmallFile is the size below which two documents of a corpus may be alike by
// chance. Larger files with the same contents are one input given twice.
const SmallFile = 64 << 10

// refuseCopies finds, before any long work, two inputs with the same contents.
func (s *Set) refuseCopies() error {
	bySize := map[int64]int{}
	for _, in := range s.Texts {
		bySize[in.Size]++
	}
	bySum := map[string]string{}
	for _, in := range s.Texts {
		if !in.Regular || in.Size < SmallFile || bySize[in.Size] == 1 || in.inFolder && in.isStray() {
			continue
		}
		sum, err := files.Sum(context.Background(), in.Path)
		if err != nil {
			return err
		}
		if first, ok := bySum[sum]; ok {
			return fmt.Errorf("the same input would be counted twice: %s has the contents of %s", in.Path, first)
		}
		bySum[sum] = in.Path
	}
	return nil
}

func (in *Input) isStray() bool {
	f, err := Open(in.Path, math.MaxInt64)
	if err != nil {
		return false
	}
	defer f.Close()
	head, _ := fill(textio.NewReader(f), nil, sampleSize)
	return isBinary(cheap.String(head)) && !isZip(in.Path, cheap.String(head), true) && !isTar(cheap.String(head))
}
