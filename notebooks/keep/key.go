package keep

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/discocat-go/discocat/internal/files"
	"github.com/discocat-go/discocat/internal/lab/cache"
	"github.com/discocat-go/discocat/internal/store"
)

// settled is how long after a change a file's times are sure to show the next one.
const settled = 2 * time.Second

// key returns a hash of everything that the job's result depends on.
func (j job) key(root string) (string, error) {
	code, err := codePaths()
	if err != nil {
		return "", err
	}
	parts := []any{j.name, j.settings}
	for _, paths := range [][]string{code, j.inputs} {
		sum, err := fingerprint(root, paths)
		if err != nil {
			return "", err
		}
		parts = append(parts, sum)
	}
	content, err := json.Marshal(parts)
	return shortSum(content), err
}

// codePaths returns the library's source in the lab, and elsewhere the running program.
func codePaths() ([]string, error) {
	source := os.Getenv(cache.SourceVariable)
	if source == "" {
		program, err := os.Executable()
		return []string{program}, err
	}
	var paths []string
	for _, name := range []string{"go.mod", "corpus", "discocat", "eval", "internal", "notebooks/keep"} {
		paths = append(paths, filepath.Join(source, name))
	}
	return paths, nil
}

// fingerprint returns a hash of the names and contents of files and folders. As git
// does, it reads them only if their sizes or times differ from those it last saw.
func fingerprint(root string, paths []string) (string, error) {
	var list listing
	for _, path := range paths {
		if err := list.add(path); err != nil {
			return "", err
		}
	}
	memo := filepath.Join(root, shortSum(list.stamps)+".sum")
	if sum, err := os.ReadFile(memo); err == nil {
		touch(memo)
		return string(sum), nil
	}
	var contents []byte
	for _, f := range list.files {
		sum, err := files.Sum(context.Background(), f.path)
		if err != nil {
			return "", err
		}
		contents = fmt.Appendf(contents, "%q %s", f.name, sum)
	}
	sum := shortSum(contents)
	if time.Since(list.changed) < settled {
		return sum, nil
	}
	return sum, store.WriteBytes(memo, []byte(sum))
}

// A listing is the files under some paths.
type listing struct {
	files   []listed
	stamps  []byte    // the place, size and times of each
	changed time.Time // the latest change to any
}

type listed struct{ path, name string }

// add lists a file, or the files of a folder that a corpus would.
func (l *listing) add(root string) error {
	if info, err := os.Stat(root); err != nil {
		// Not wrapped: a mistyped input must fail its cell, not be skipped as a missing dataset.
		return errors.New(strings.TrimPrefix(err.Error(), "stat "))
	} else if !info.IsDir() && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file or a folder", root)
	}
	return files.Walk(root, func(path string, info fs.FileInfo) error {
		if info == nil {
			return nil
		}
		absolute, err := filepath.Abs(path)
		below, _ := filepath.Rel(root, path) // path was made from root
		changed := changeTime(path, info)
		if changed.After(l.changed) {
			l.changed = changed
		}
		l.files = append(l.files, listed{path, filepath.Join(filepath.Base(root), below)})
		l.stamps = fmt.Appendf(l.stamps, "%q %d %d %d\n", absolute, info.Size(), info.ModTime().UnixNano(), changed.UnixNano())
		return err
	})
}

func shortSum(content []byte) string {
	sum := sha256.Sum256(content)
	return fmt.Sprintf("%x", sum[:16])
}
