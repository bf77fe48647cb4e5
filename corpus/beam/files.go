package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/internal/option"
	"github.com/discocat-go/discocat/internal/store"
)

func isLocal(name string) bool { return !strings.Contains(name, "://") }

// batches lists the files, and groups those that are too small for a task of their own.
func (j job) batches(ctx context.Context) ([]batch, error) {
	var batches []batch
	var all []string
	seen, bytes := map[string]bool{}, j.batchBytes
	for _, pattern := range j.patterns {
		err := list(ctx, pattern, func(fs filesystem.Interface, file string) error {
			size, err := fs.Size(ctx, file)
			switch {
			case err != nil:
				return err
			case seen[file]:
				return fmt.Errorf("the same input would be counted twice: %s", file)
			case bytes >= j.batchBytes:
				batches, bytes = append(batches, batch{Number: len(batches)}), 0
			}
			last := &batches[len(batches)-1]
			seen[file], bytes, last.Files, all = true, bytes+size, append(last.Files, file), append(all, file)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	if isLocal(j.output) {
		return batches, store.Output{Path: j.output, Kind: store.ArchiveKind("discocat-counts"), Force: j.force}.Check(all...)
	}
	if seen[j.output] {
		return nil, fmt.Errorf("the output %s is also an input", j.output)
	}
	return batches, nil
}

var errNoMatch = errors.New("no file matches")

// list visits the files that match a pattern.
func list(ctx context.Context, pattern string, visit func(fs filesystem.Interface, file string) error) error {
	fs, err := filesystem.New(ctx, pattern)
	if err != nil {
		return err
	}
	defer fs.Close()
	files, err := fs.List(ctx, pattern)
	if err == nil && len(files) == 0 {
		return fmt.Errorf("%w %s", errNoMatch, pattern)
	}
	for _, file := range files {
		if info, err := os.Stat(file); err == nil && info.IsDir() {
			return fmt.Errorf("%s is a folder: name its files with a pattern, such as %s", file, filepath.Join(file, "*"))
		}
		if err := visit(fs, file); err != nil {
			return err
		}
	}
	return err
}

// scratchBeside returns a start for the names of one job's shards.
func scratchBeside(output string) string { return output + ".shard-" + rand.Text()[:8] + "-" }

func removeAll(ctx context.Context, prefix string) error {
	err := list(ctx, prefix+"*", func(fs filesystem.Interface, file string) error {
		if remover, ok := fs.(filesystem.Remover); ok {
			return remover.Remove(ctx, file)
		}
		return fmt.Errorf("cannot remove the work file %s", file)
	})
	if errors.Is(err, errNoMatch) {
		return nil
	}
	return err
}

// copies are files on this worker. Each keeps its name, which counts record.
type copies struct {
	dir     string
	folders []string // one for each copy, so that whether a table of triples counts does not depend on its batch
	names   []string // each copy, then its original
}

func download(ctx context.Context, files []string) (c copies, err error) {
	if c.dir, err = os.MkdirTemp("", "discocat-beam-"); err != nil {
		return c, err
	}
	for i, file := range files {
		local := filepath.Join(c.dir, strconv.Itoa(i), path.Base(filepath.ToSlash(file)))
		if err := copyFile(ctx, local, file); err != nil {
			return c, err
		}
		c.folders, c.names = append(c.folders, filepath.Dir(local)), append(c.names, local, file)
	}
	return c, nil
}

// rename makes a message speak of the originals, and of flags.
func (c copies) rename(message string) string {
	return option.AsFlags(strings.NewReplacer(c.names...).Replace(message))
}

func (c copies) remove() { os.RemoveAll(c.dir) }

// upload saves counts atomically: an object store shows a file only once it is closed.
func upload(ctx context.Context, counts *corpus.Counts, output string) error {
	if isLocal(output) {
		return counts.Save(output)
	}
	local, err := download(ctx, nil)
	defer local.remove()
	if err != nil {
		return err
	}
	file := filepath.Join(local.dir, "counts")
	if err := counts.Save(file); err != nil {
		return err
	}
	return copyFile(ctx, output, file)
}

// copyFile copies between any two of Beam's file systems.
func copyFile(ctx context.Context, to, from string) error {
	source, err := filesystem.New(ctx, from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := filesystem.New(ctx, to)
	if err != nil {
		return err
	}
	defer target.Close()
	r, err := source.OpenRead(ctx, from)
	if err != nil {
		return err
	}
	defer r.Close()
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	w, err := target.OpenWrite(ctx, to)
	if err != nil {
		return err
	}
	if _, err = io.Copy(w, r); err != nil {
		abandon() // so that closing does not commit a part
	}
	return errors.Join(err, w.Close())
}
