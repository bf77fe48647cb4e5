package shard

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

	"github.com/discocat-go/discocat/corpus/internal/source"
	"github.com/discocat-go/discocat/internal/files"
	"github.com/discocat-go/discocat/internal/store"
)

// Only files with [files.WorkPrefix] are ever removed from a work folder.
const (
	lockName      = files.WorkPrefix + "lock"
	journalSuffix = ".json"
)

// A Workspace owns the shards of one job.
type Workspace struct {
	Dir    string       // "" for the system's temporary folder
	lock   *flock.Flock // nil if nothing can be resumed
	Memory Budget
	shards []*Shard
	Keep   bool // closing leaves the checkpoints
}

// OpenWorkspace makes dir the job's own, if it is given and no other job has it.
func OpenWorkspace(dir string, memoryLimit int64) (*Workspace, error) {
	memory, err := NewBudget(memoryLimit)
	if err != nil || dir == "" {
		return &Workspace{Memory: memory}, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the work folder: %w", err)
	}
	lock := flock.New(filepath.Join(dir, lockName))
	locked, _ := lock.TryLock()
	if marker, _ := os.Stat(lock.Path()); marker == nil || !locked {
		// Another job has the folder and may remove it at any time, or has just done so.
		lock.Close()
		return &Workspace{Dir: filepath.Dir(filepath.Clean(dir)), Memory: memory}, nil
	}
	return &Workspace{Dir: dir, lock: lock, Memory: memory}, nil
}

// Resumable reports whether checkpoints can be kept.
func (w *Workspace) Resumable() bool { return w.lock != nil }

// Open opens a shard until the workspace closes.
func (w *Workspace) Open(path string) (*Shard, error) {
	s, err := Open(path)
	if err == nil {
		w.shards = append(w.shards, s)
	}
	return s, err
}

// Write makes a shard that lasts until the workspace closes.
func (w *Workspace) Write(put func(*store.Writer) (Summary, error)) (*Shard, error) {
	file, err := os.CreateTemp(w.Dir, files.WorkPrefix+"*.tmp")
	if err != nil {
		return nil, err
	}
	var s *Shard
	if err = writeShard(file, put); err == nil {
		s, err = w.Open(file.Name())
	}
	if err != nil || w.lock == nil {
		os.Remove(file.Name()) // where an open file can be removed, a kill then leaves nothing
	}
	if err != nil {
		return nil, err
	}
	s.temporary = true
	return s, nil
}

func newSpool[T store.Number](w *Workspace) *store.Spool[T] {
	return &store.Spool[T]{Dir: w.Dir, Limit: 512 << 10}
}

// release closes shards before the workspace does.
func (w *Workspace) release(shards []*Shard) {
	for _, s := range shards {
		if i := slices.Index(w.shards, s); i >= 0 {
			w.shards = slices.Delete(w.shards, i, i+1)
			s.Close()
		}
	}
}

// KeepOnly closes all shards but s.
func (w *Workspace) KeepOnly(s *Shard) {
	w.release(slices.DeleteFunc(slices.Clone(w.shards), func(other *Shard) bool { return other == s }))
}

// Close closes the shards, and removes the work files unless they are to be kept.
func (w *Workspace) Close() error {
	w.release(slices.Clone(w.shards))
	if w.lock == nil {
		return nil
	}
	if !w.Keep {
		w.sweep(nil)
	}
	os.Remove(w.lock.Path()) // while it is held, where the system allows that
	err := w.lock.Unlock()
	if runtime.GOOS == "windows" {
		os.Remove(w.lock.Path())
	}
	os.Remove(w.Dir) // only if empty
	w.lock = nil
	return err
}

// sweep removes the work files that are not wanted.
func (w *Workspace) sweep(wanted map[string]bool) {
	for _, name := range w.files() {
		if !wanted[name] && name != lockName {
			os.Remove(filepath.Join(w.Dir, name))
		}
	}
}

func (w *Workspace) files() (names []string) {
	entries, _ := os.ReadDir(w.Dir)
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), files.WorkPrefix) {
			names = append(names, e.Name())
		}
	}
	return names
}

// A Checkpoint records that some shards hold exactly the counts of some inputs.
type Checkpoint struct {
	Settings string            `json:"settings"`
	Inputs   map[string]string `json:"inputs"` // SHA-256 by absolute path
	LeftOut  []source.Omission `json:"left_out"`
	Shards   []string          `json:"shards"`
}

// Commit makes shards outlast a failure.
func (w *Workspace) Commit(c Checkpoint, shards []*Shard) error {
	for _, s := range shards {
		c.Shards = append(c.Shards, filepath.Base(s.File.Name()))
	}
	err := store.WriteFile(shards[0].File.Name()+journalSuffix, func(to io.Writer) error { return json.NewEncoder(to).Encode(c) })
	for _, s := range shards {
		s.temporary = err != nil
	}
	return err
}

// Resume returns the shards and omissions of the checkpoints that still hold, and
// the inputs that remain. It removes all other work files.
func (w *Workspace) Resume(ctx context.Context, settings string, inputs []*source.Input, reusable func(Summary) bool) (shards []*Shard, leftOut []source.Omission, remaining []*source.Input) {
	if w.lock == nil {
		return nil, nil, inputs
	}
	pending, wanted := map[string]*source.Input{}, map[string]bool{}
	for _, in := range inputs {
		pending[in.Identity] = in
	}
	for _, name := range w.files() {
		var c Checkpoint
		if !strings.HasSuffix(name, journalSuffix) || c.read(filepath.Join(w.Dir, name)) != nil || !c.holds(ctx, settings, pending) {
			continue
		}
		restored, err := w.restore(c)
		if err != nil || slices.ContainsFunc(restored, func(s *Shard) bool { return !reusable(s.Meta.Summary) }) {
			w.release(restored)
			continue
		}
		shards, leftOut, wanted[name] = append(shards, restored...), append(leftOut, c.LeftOut...), true
		for _, name := range c.Shards {
			wanted[name] = true
		}
		for identity := range c.Inputs {
			delete(pending, identity)
		}
	}
	w.sweep(wanted)
	return shards, leftOut, slices.DeleteFunc(slices.Clone(inputs), func(in *source.Input) bool { return pending[in.Identity] == nil })
}

func (c *Checkpoint) read(path string) error {
	data, err := os.ReadFile(path)
	return errors.Join(err, json.Unmarshal(data, c))
}

// holds reports whether the checkpoint's inputs are all pending and unchanged.
func (c *Checkpoint) holds(ctx context.Context, settings string, pending map[string]*source.Input) bool {
	if c.Settings != settings || len(c.Inputs) == 0 {
		return false
	}
	for identity, sum := range c.Inputs {
		in := pending[identity]
		if in == nil || !in.Regular {
			return false
		}
		if now, err := files.Sum(ctx, in.Path); err != nil || now != sum {
			return false
		}
	}
	return true
}

func (w *Workspace) restore(c Checkpoint) (shards []*Shard, _ error) {
	for _, name := range c.Shards {
		s, err := w.Open(filepath.Join(w.Dir, filepath.Base(name)))
		if err != nil {
			return shards, err
		}
		shards = append(shards, s)
		if _, err := s.File.WriteTo(io.Discard); err != nil {
			return shards, err
		}
	}
	return shards, nil
}

// Bounds of a memory limit.
const (
	DefaultMemoryLimit = 2 << 30
	MinMemoryLimit     = 128 << 20
)

// MaxPile is where a larger pile stops being faster.
var MaxPile = 256 << 20

// A Budget shares out the memory limit.
type Budget struct {
	Limit   int64
	Workers int
	Pile    int // bytes of counts to hold before writing a shard
}

// NewBudget shares out limit, or the default if that is 0.
func NewBudget(limit int64) (Budget, error) {
	if limit == 0 {
		limit = DefaultMemoryLimit
	}
	if limit < MinMemoryLimit {
		return Budget{}, fmt.Errorf("the memory limit must be at least %d MB", MinMemoryLimit>>20)
	}
	// Sorting doubles a pile, garbage doubles that, and blocks, the decompressor
	// and the parser need the rest.
	return Budget{limit, min(runtime.GOMAXPROCS(0), int(limit>>25)), min(int(limit/8), MaxPile)}, nil
}
