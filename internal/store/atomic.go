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
// either its old contents or all of the new ones. A stream is added to instead.
func WriteFile(path string, write func(io.Writer) error) error {
	if isStdout(path) {
		return write(os.Stdout)
	}
	if IsStream(path) {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return cannotWrite(path, err)
		}
		return errors.Join(write(file), file.Close())
	}
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	folder, prefix := filepath.Dir(target), "."+filepath.Base(target)+".partial-"
	removeAbandoned(folder, prefix)
	file, err := os.OpenFile(filepath.Join(folder, prefix+rand.Text()[:10]), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if old, err := os.Stat(target); err == nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}

	buffered := bufio.NewWriterSize(file, 256<<10)
	written := write(partial{buffered, file})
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

// partial is a file on its way to its path. A header can be filled in once the rest is known.
type partial struct {
	*bufio.Writer
	file *os.File
}

func (p partial) WriteAt(data []byte, offset int64) (int, error) {
	if err := p.Flush(); err != nil {
		return 0, err
	}
	return p.file.WriteAt(data, offset)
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
