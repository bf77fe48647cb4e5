package store

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// abandonedAfter is how long a partial file lies untouched before it is taken for
// the remains of a killed process.
const abandonedAfter = time.Hour

// WriteFile gives path the bytes that write produces. Whatever happens, path holds
// either its old contents or all of the new ones.
func WriteFile(path string, write func(io.Writer) error) error {
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	old, err := os.Stat(target)
	if err == nil && !old.Mode().IsRegular() { // a device or pipe must not be replaced
		file, err := os.OpenFile(target, os.O_WRONLY, 0)
		if err != nil {
			return cannotWrite(path, err)
		}
		return errors.Join(write(file), file.Close())
	}

	folder, prefix := filepath.Dir(target), "."+filepath.Base(target)+".partial-"
	removeAbandoned(folder, prefix)
	file, err := os.OpenFile(filepath.Join(folder, prefix+rand.Text()[:10]), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}

	buffered := bufio.NewWriterSize(file, 256<<10)
	written := write(buffered)
	if err := buffered.Flush(); err != nil {
		return cannotWrite(path, err)
	}
	if written != nil {
		return written
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return cannotWrite(path, err)
	}
	return cannotWrite(path, os.Rename(file.Name(), target))
}

// WriteBytes is [WriteFile] for contents that are at hand. It makes the folders above path.
func WriteBytes(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return WriteFile(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// cannotWrite reports err under the name that the user gave, not the partial file's.
func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

func removeAbandoned(folder, prefix string) {
	entries, _ := os.ReadDir(folder)
	for _, e := range entries {
		if !strings.HasPrefix(e.Name(), prefix) {
			continue
		}
		if info, err := e.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			os.Remove(filepath.Join(folder, e.Name()))
		}
	}
}

// CheckOutput refuses, before any long work, an output that is one of the inputs,
// is an existing file inside an input folder, or cannot be made.
func CheckOutput(output string, inputs ...string) error {
	if output == "" {
		return errors.New("the output path is empty")
	}
	existing, err := os.Stat(output)
	if err != nil {
		probe, err := os.CreateTemp(filepath.Dir(output), ".probe-")
		if err != nil {
			return cannotWrite(output, err)
		}
		return errors.Join(probe.Close(), os.Remove(probe.Name()))
	}
	if existing.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder", output)
	}
	if !existing.Mode().IsRegular() {
		return nil
	}
	for _, input := range inputs {
		info, err := os.Stat(input)
		if input == "-" {
			info, err = os.Stdin.Stat()
		}
		if err == nil && within(output, info) {
			return fmt.Errorf("the output %s is also an input (%s); choose another path", output, input)
		}
	}
	return nil
}

// within reports whether path is the given file, or lies below the given folder.
func within(path string, input fs.FileInfo) bool {
	path, _ = filepath.EvalSymlinks(path)
	path, _ = filepath.Abs(path)
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, input) {
			return true
		}
	}
	return false
}
