// Package keep does a notebook's long work once, and keeps the result on disk.
//
// Every GoNB cell is a new process, so a cell cannot hand a model to the next.
// Instead each cell asks for what it needs:
//
//	counts := must(keep.Counts("my-texts"))
//	m := must(keep.Model(settings, "my-texts"))
//
// The first call does the work under a progress bar, and later ones open its result.
// A result is filed under a hash of the contents of its inputs, its settings and the
// library's source code, so it is never stale. The stop button ends the work and
// leaves nothing half written. Results unused for a month are removed.
package keep

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/discocat-go/discocat/internal/files"
	"github.com/discocat-go/discocat/internal/lab/cache"
	"github.com/discocat-go/discocat/notebooks/viz"
)

const unusedLimit = 30 * 24 * time.Hour

// ErrStopped is the error of work that the stop button ended.
var ErrStopped = errors.New("stopped: run the cell again to do the work")

// A job makes one file from some inputs.
type job struct {
	name     string // of the file
	label    string // beside the progress bar
	inputs   []string
	settings any // whatever else the result depends on, as JSON

	// work writes the file at path.
	work func(ctx context.Context, path string, bar *viz.Progress) error
}

// result returns the path of the job's file, which it makes unless it is kept.
func (j job) result() (string, error) {
	root, err := cache.Path("kept")
	if err != nil {
		return "", err
	}
	key, err := j.key(root)
	if err != nil {
		return "", err
	}
	folder := filepath.Join(root, key)
	path := filepath.Join(folder, j.name)
	if files.Exists(path) {
		touch(folder)
		return path, nil
	}
	removeUnused(root)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	bar := viz.NewProgress(j.label)
	// Another notebook may be doing the same work now.
	if err := files.MakeOnce(ctx, path, filepath.Join(folder, "lock"), func() error { return j.run(ctx, root, key, path, bar) }); err != nil {
		bar.Done("not finished")
		if ctx.Err() != nil {
			return "", ErrStopped
		}
		return "", err
	}
	bar.Done("done, and kept for next time")
	return path, nil
}

func (j job) run(ctx context.Context, root, key, path string, bar *viz.Progress) error {
	// The file gets its name only once the inputs are known not to have changed under it.
	unchecked := path + ".unchecked"
	defer os.Remove(unchecked)
	if err := j.work(ctx, unchecked, bar); err != nil {
		return err
	}
	if after, err := j.key(root); err != nil || after != key {
		return errors.Join(errors.New("an input or the library changed during the work: run the cell again"), err)
	}
	return os.Rename(unchecked, path)
}

// touch records a use. A cache that cannot be written is still worth reading.
func touch(path string) { _ = os.Chtimes(path, time.Time{}, time.Now()) }

func removeUnused(root string) {
	entries, _ := os.ReadDir(root)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > unusedLimit {
			_ = os.RemoveAll(filepath.Join(root, entry.Name())) // it can be tried again next time
		}
	}
}
