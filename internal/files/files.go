// Package files has the few things that many packages ask of the file system.
package files

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// Exists reports whether path leads to anything.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// MakeOnce calls work unless path exists, or comes to while another process holds lock.
func MakeOnce(ctx context.Context, path, lock string, work func() error) error {
	if Exists(path) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(lock), 0o777); err != nil {
		return err
	}
	held := flock.New(lock)
	defer held.Close()
	if _, err := held.TryLockContext(ctx, 100*time.Millisecond); err != nil || Exists(path) {
		return err
	}
	return work()
}

// Sum returns the SHA-256 of a file, in hexadecimal. It gives up when ctx ends.
func Sum(ctx context.Context, path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	defer context.AfterFunc(ctx, func() { file.Close() })()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}

// WorkPrefix starts the name of each work file and work folder.
const WorkPrefix = "discocat-work-"

// Hidden reports whether a name in a folder or an archive is the system's or
// ours, and not the user's.
func Hidden(name string) bool {
	return strings.HasPrefix(name, ".") && name != "." && name != ".." || name == "__MACOSX" || strings.HasPrefix(name, WorkPrefix)
}

// Walk visits, in order, root or the regular files below it that are not
// [Hidden]. It follows links; for one that leads nowhere, info is nil.
func Walk(root string, visit func(path string, info fs.FileInfo) error) error {
	return walk(root, nil, visit)
}

func walk(path string, above []fs.FileInfo, visit func(string, fs.FileInfo) error) error {
	info, err := os.Stat(path)
	if err != nil {
		if _, notLink := os.Readlink(path); notLink != nil || above == nil {
			return err
		}
		return visit(path, nil)
	}
	if info.Mode().IsRegular() {
		return visit(path, info)
	}
	if !info.IsDir() || slices.ContainsFunc(above, func(folder fs.FileInfo) bool { return os.SameFile(folder, info) }) {
		return nil
	}
	entries, err := os.ReadDir(path)
	for _, e := range entries {
		if err == nil && !Hidden(e.Name()) {
			err = walk(filepath.Join(path, e.Name()), append(above, info), visit)
		}
	}
	return err
}
