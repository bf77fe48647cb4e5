package corpus

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/discocat-go/discocat/internal/files"
	"github.com/discocat-go/discocat/internal/store"
)

// Only files with this prefix are ever removed from a work folder.
const (
	workPrefix    = files.WorkPrefix
	lockName      = workPrefix + "lock"
	journalSuffix = ".json"
)

// WorkDirFor returns a [Options.WorkDir] for the job that writes output: a folder
// beside it, which is never taken for part of a corpus.
func WorkDirFor(output string) string {
	return filepath.Join(filepath.Dir(output), workPrefix+filepath.Base(output))
}

// A workspace owns the shards of one job.
type workspace struct {
	dir    string       // "" for the system's temporary folder
	lock   *flock.Flock // nil if nothing can be resumed
	memory budget
	shards []*shard
	keep   bool // closing leaves the checkpoints
}

func openWorkspace(o Options) (*workspace, error) {
	memory, err := newBudget(o.MemoryLimit)
	if err != nil || o.WorkDir == "" {
		return &workspace{memory: memory}, err
	}
	if err := os.MkdirAll(o.WorkDir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the work folder: %w", err)
	}
	lock := flock.New(filepath.Join(o.WorkDir, lockName))
	locked, _ := lock.TryLock()
	if marker, _ := os.Stat(lock.Path()); marker == nil || !locked {
		// Another job has the folder and may remove it at any time, or has just done so.
		lock.Close()
		return &workspace{dir: filepath.Dir(filepath.Clean(o.WorkDir)), memory: memory}, nil
	}
	return &workspace{dir: o.WorkDir, lock: lock, memory: memory}, nil
}

// write makes a shard that lasts until the workspace closes.
func (w *workspace) write(put func(*store.Writer) (Summary, error)) (*shard, error) {
	file, err := os.CreateTemp(w.dir, workPrefix+"*.tmp")
	if err != nil {
		return nil, err
	}
	var s *shard
	if err = writeShard(file, put); err == nil {
		s, err = openShard(file.Name())
	}
	if err != nil || w.lock == nil {
		os.Remove(file.Name()) // where an open file can be removed, a kill then leaves nothing
	}
	if err != nil {
		return nil, err
	}
	s.temporary, w.shards = true, append(w.shards, s)
	return s, nil
}

func newSpool[T store.Number](w *workspace) *store.Spool[T] {
	return &store.Spool[T]{Dir: w.dir, Limit: 512 << 10}
}

// release closes shards before the workspace does.
func (w *workspace) release(shards []*shard) {
	for _, s := range shards {
		if i := slices.Index(w.shards, s); i >= 0 {
			w.shards = slices.Delete(w.shards, i, i+1)
			s.close()
		}
	}
}

// finish hands the workspace over to the counts of s or, if the job failed,
// closes it and leaves its checkpoints.
func (w *workspace) finish(s *shard, err error, o *Options) (*Counts, error) {
	var c *Counts
	if err == nil {
		w.release(slices.DeleteFunc(slices.Clone(w.shards), func(other *shard) bool { return other == s }))
		if size := s.vocabularyBytes(); size > w.memory.limit/2 {
			o.notify("the memory limit may be exceeded: the vocabulary alone needs %d MB", size>>20)
		}
		c, err = load(s)
	}
	if err != nil {
		w.keep = true
		w.close()
		return nil, err
	}
	c.work = w
	return c, nil
}

func (w *workspace) close() error {
	w.release(slices.Clone(w.shards))
	if w.lock == nil {
		return nil
	}
	if !w.keep {
		w.sweep(nil)
	}
	os.Remove(w.lock.Path()) // while it is held, where the system allows that
	err := w.lock.Unlock()
	if runtime.GOOS == "windows" {
		os.Remove(w.lock.Path())
	}
	os.Remove(w.dir) // only if empty
	w.lock = nil
	return err
}

// sweep removes the work files that are not wanted.
func (w *workspace) sweep(wanted map[string]bool) {
	for _, name := range w.files() {
		if !wanted[name] && name != lockName {
			os.Remove(filepath.Join(w.dir, name))
		}
	}
}

func (w *workspace) files() (names []string) {
	entries, _ := os.ReadDir(w.dir)
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), workPrefix) {
			names = append(names, e.Name())
		}
	}
	return names
}

// A checkpoint records that some shards hold exactly the counts of some inputs.
type checkpoint struct {
	Settings string            `json:"settings"`
	Inputs   map[string]string `json:"inputs"` // SHA-256 by absolute path
	Shards   []string          `json:"shards"`
}

// commit makes shards outlast a failure.
func (w *workspace) commit(c checkpoint, shards []*shard) error {
	for _, s := range shards {
		c.Shards = append(c.Shards, filepath.Base(s.file.Name()))
	}
	err := store.WriteFile(shards[0].file.Name()+journalSuffix, func(to io.Writer) error { return json.NewEncoder(to).Encode(c) })
	for _, s := range shards {
		s.temporary = err != nil
	}
	return err
}

// resume returns the shards of the checkpoints that still hold, and the inputs
// that remain. It removes all other work files.
func (w *workspace) resume(ctx context.Context, settings string, inputs []*input, reusable func(Summary) bool) (shards []*shard, remaining []*input) {
	if w.lock == nil {
		return nil, inputs
	}
	pending, wanted := map[string]*input{}, map[string]bool{}
	for _, in := range inputs {
		pending[in.identity] = in
	}
	for _, name := range w.files() {
		var c checkpoint
		if !strings.HasSuffix(name, journalSuffix) || c.read(filepath.Join(w.dir, name)) != nil || !c.holds(ctx, settings, pending) {
			continue
		}
		restored, err := w.restore(c)
		if err != nil || slices.ContainsFunc(restored, func(s *shard) bool { return !reusable(s.meta.Summary) }) {
			w.release(restored)
			continue
		}
		shards, wanted[name] = append(shards, restored...), true
		for _, name := range c.Shards {
			wanted[name] = true
		}
		for identity := range c.Inputs {
			delete(pending, identity)
		}
	}
	w.sweep(wanted)
	return shards, slices.DeleteFunc(slices.Clone(inputs), func(in *input) bool { return pending[in.identity] == nil })
}

func (c *checkpoint) read(path string) error {
	data, err := os.ReadFile(path)
	return errors.Join(err, json.Unmarshal(data, c))
}

// holds reports whether the checkpoint's inputs are all pending and unchanged.
func (c *checkpoint) holds(ctx context.Context, settings string, pending map[string]*input) bool {
	if c.Settings != settings || len(c.Inputs) == 0 {
		return false
	}
	for identity, sum := range c.Inputs {
		in := pending[identity]
		if in == nil || !in.regular {
			return false
		}
		if now, err := files.Sum(ctx, in.path); err != nil || now != sum {
			return false
		}
	}
	return true
}

func (w *workspace) restore(c checkpoint) (shards []*shard, _ error) {
	for _, name := range c.Shards {
		s, err := openShard(filepath.Join(w.dir, filepath.Base(name)))
		if err != nil {
			return shards, err
		}
		shards, w.shards = append(shards, s), append(w.shards, s)
		if _, err := s.file.WriteTo(io.Discard); err != nil {
			return shards, err
		}
	}
	return shards, nil
}
