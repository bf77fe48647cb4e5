// Package fetch downloads datasets, corpora and the treebank into the data folder.
//
// Every file comes from an address pinned to a commit and is checked against its
// SHA-256 before it gets its name, so a download that stalls, breaks off or
// brings other bytes leaves nothing that is later trusted.
//
// DISCOCAT_DATA names the data folder; if that is read-only, files go to the
// user's cache, where package eval also looks. DISCOCAT_OFFLINE=1 forbids
// downloads. DISCOCAT_MIRROR replaces https://raw.githubusercontent.com.
package fetch

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/discocat-go/discocat/eval/internal/catalogue"
	"github.com/discocat-go/discocat/internal/files"
	"github.com/discocat-go/discocat/internal/suggest"
)

const connections = 4

// ErrOffline is the cause of an error where a download is needed but forbidden.
var ErrOffline = errors.New("DISCOCAT_OFFLINE forbids downloads")

// Offline reports whether DISCOCAT_OFFLINE forbids downloads.
func Offline() bool {
	value := os.Getenv("DISCOCAT_OFFLINE")
	return value != "" && value != "0"
}

// A Result says where something is, now that it has been fetched.
type Result struct {
	Name       string `json:"name"`
	Path       string `json:"path"`       // a file, or a folder of files
	Downloaded int    `json:"downloaded"` // files; 0 if all were there already
}

// Get makes sure that the data folder has a sound copy of one of the [Names].
// If progress is not nil, it is called after each file is downloaded.
func Get(ctx context.Context, name string, progress func(done, total int)) (Result, error) {
	name = strings.ToLower(name)
	if name == "wordnet" {
		return WordNet(ctx)
	}
	r, ok := find(name)
	if !ok {
		return Result{}, fmt.Errorf("there is nothing called %q to fetch%s", name, suggest.Hint(suggest.Closest(name, slices.Values(Names()), 3)))
	}
	result, err := r.get(ctx, newDownloader(), progress)
	if err != nil {
		return Result{}, fmt.Errorf("fetching %s: %w", name, err)
	}
	result.Name = name
	return result, nil
}

func (r resource) get(ctx context.Context, d downloader, progress func(done, total int)) (Result, error) {
	path := catalogue.Path(r.path)
	missing := r.missing(path)
	if len(missing) == 0 {
		return Result{Path: path}, nil
	}
	if Offline() {
		return Result{}, fmt.Errorf("%s is missing or damaged, and %w", filepath.Join(path, missing[0].name), ErrOffline)
	}
	if !files.Exists(path) {
		path = writablePath(r.path)
	}
	// A folder gets its name only when it is whole, so that no model is built from half a corpus.
	target := path
	if len(r.files) > 1 && !files.Exists(path) {
		target = path + ".partial"
		missing = r.missing(target)
	}

	var mutex sync.Mutex
	done := 0
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(connections)
	for _, f := range missing {
		group.Go(func() error {
			if err := d.download(groupCtx, f, filepath.Join(target, f.name)); err != nil {
				return err
			}
			mutex.Lock()
			defer mutex.Unlock()
			if done++; progress != nil {
				progress(done, len(missing))
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return Result{}, err
	}
	if target != path {
		if err := os.Rename(target, path); err != nil {
			return Result{}, err
		}
	}
	return Result{Path: path, Downloaded: done}, nil
}

// missing returns the files of which path has no sound copy.
func (r resource) missing(path string) []file {
	return slices.DeleteFunc(slices.Clone(r.files), func(f file) bool {
		sum, err := files.Sum(context.Background(), filepath.Join(path, f.name))
		return err == nil && sum == f.sha256
	})
}

var errChecksum = errors.New("not the expected file: its SHA-256 differs")

// maxFileSize is several times the size of the largest file.
const maxFileSize = 64 << 20

func copyChecked(w io.Writer, r io.Reader, want string) error {
	hash := sha256.New()
	if _, err := io.Copy(io.MultiWriter(w, hash), io.LimitReader(r, maxFileSize)); err != nil {
		return err
	}
	if fmt.Sprintf("%x", hash.Sum(nil)) != want {
		return errChecksum
	}
	return nil
}

// writablePath returns a file's place in the data folder or, if that is read-only, in the cache.
func writablePath(file string) string {
	path := filepath.Join(catalogue.DataDir(), file)
	dir := filepath.Dir(path)
	for !files.Exists(dir) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	// The mode is checked too, because the superuser can write in spite of it.
	if info, err := os.Stat(dir); err == nil && info.Mode()&0o222 != 0 {
		if probe, err := os.MkdirTemp(dir, ".probe"); err == nil {
			os.Remove(probe)
			return path
		}
	}
	return filepath.Join(catalogue.CacheDir(), file)
}
