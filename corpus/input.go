package corpus

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/discocat-go/discocat/internal/files"
	"github.com/discocat-go/discocat/internal/store"
	"github.com/discocat-go/discocat/internal/textio"
)

// An input is a file of text, or an archive of them.
type input struct {
	path     string // as the user would write it; "-" for standard input
	identity string // absolute, without links
	size     int64
	regular  bool // it can be read twice
	inFolder bool // the user did not name it, so it may be a stray
}

func (in *input) name() string {
	if in.path == "-" {
		return "standard input"
	}
	return in.path
}

// An inputSet is what some paths hold.
type inputSet struct {
	texts      []*input
	counts     []string
	options    *Options
	onlyCounts bool
	seen       map[string]string // paths by identity
}

func findInputs(paths []string, o *Options, onlyCounts bool) (*inputSet, error) {
	if len(paths) == 0 {
		return nil, fmt.Errorf("%w: there is no input", ErrEmpty)
	}
	set := &inputSet{options: o, onlyCounts: onlyCounts, seen: map[string]string{}}
	for _, path := range paths {
		if err := set.add(path); err != nil {
			return nil, err
		}
	}
	return set, set.refuseCopies()
}

func (s *inputSet) add(path string) error {
	if path == "-" && !s.onlyCounts {
		return s.addText(&input{path: path, identity: path})
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return s.addFolder(path)
	case s.onlyCounts, info.Mode().IsRegular() && holdsArrays(path):
		s.counts = append(s.counts, path)
		return nil
	}
	return s.addText(newInput(path, info, false))
}

func newInput(path string, info fs.FileInfo, inFolder bool) *input {
	identity, err := filepath.EvalSymlinks(path)
	if err != nil {
		identity = path
	}
	if absolute, err := filepath.Abs(identity); err == nil {
		identity = absolute
	}
	return &input{path, identity, info.Size(), info.Mode().IsRegular(), inFolder}
}

func (s *inputSet) addText(in *input) error {
	if first, ok := s.seen[in.identity]; ok {
		return fmt.Errorf("the same input would be counted twice: %s and %s", first, in.name())
	}
	s.seen[in.identity], s.texts = in.name(), append(s.texts, in)
	return nil
}

// addFolder adds the text in a folder or, if there is none, its counts files.
// Counts that lie beside text were probably made from it.
func (s *inputSet) addFolder(folder string) error {
	var counts []string
	before := len(s.texts)
	err := files.Walk(folder, func(path string, info fs.FileInfo) error {
		switch {
		case info == nil:
			s.options.notify("ignored %s: it is a link to nothing", path)
		case isPaperwork(info.Name()):
			s.options.notify("ignored %s: it describes the corpus", path)
		case !s.onlyCounts && !holdsArrays(path):
			return s.addText(newInput(path, info, true))
		case isOtherKind(path):
			s.options.notify("ignored %s: it is neither text nor counts that can be used here", path)
		default:
			counts = append(counts, path)
		}
		return nil
	})
	if len(s.texts) == before {
		s.counts = append(s.counts, counts...)
	} else if len(counts) > 0 {
		s.options.notify("ignored %s: counts in a folder of text are read only if they are named", strings.Join(counts, ", "))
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
	file, err := store.Open(path, countsFormat)
	if err == nil {
		file.Close()
	}
	return errors.Is(err, store.ErrFormat)
}

// refuseCopies finds, before any long work, two inputs with the same contents.
func (s *inputSet) refuseCopies() error {
	bySize := map[int64]int{}
	for _, in := range s.texts {
		bySize[in.size]++
	}
	bySum := map[string]string{}
	for _, in := range s.texts {
		if !in.regular || in.size < smallFile || bySize[in.size] == 1 || in.inFolder && in.isStray() {
			continue
		}
		sum, err := files.Sum(context.Background(), in.path)
		if err != nil {
			return err
		}
		if first, ok := bySum[sum]; ok {
			return fmt.Errorf("the same input would be counted twice: %s has the contents of %s", in.path, first)
		}
		bySum[sum] = in.path
	}
	return nil
}

func (in *input) isStray() bool {
	f, err := Open(in.path)
	if err != nil {
		return false
	}
	defer f.Close()
	head, _ := fill(textio.NewReader(f), nil, sampleSize)
	return isBinary(view(head)) && !isZip(in.path, view(head), true) && !isTar(view(head))
}
