package lab

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"strings"

	source "github.com/discocat-go/discocat"
)

// findSource returns the folder that cells are compiled against: the checkout
// around the working directory, so that edits to the library reach the next cell,
// or else the program's own copy, unpacked into the cache.
func findSource(ctx context.Context) (string, error) {
	cmd := command(ctx, "go", "list", "-m", "-f", "{{.Path}} {{.Dir}}")
	cmd.Env = append(os.Environ(), "GOWORK=off", "GOTOOLCHAIN=local")
	if module, err := run(cmd); err == nil {
		if folder, ok := strings.CutPrefix(module, source.Module+" "); ok && !strings.Contains(folder, ",") {
			return folder, nil
		}
	}
	name, err := treeDigest(source.Files)
	if err != nil {
		return "", err
	}
	return install(ctx, "source@"+name, func(folder string) error { return os.CopyFS(folder, source.Files) })
}

func treeDigest(tree fs.FS) (string, error) {
	hash := sha256.New()
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(tree, name)
		fmt.Fprintln(hash, name, digest(content))
		return err
	})
	return digest(hash.Sum(nil)), err
}

// compileLibraries fills Go's caches, so that the first cell is as quick as the rest.
func compileLibraries(ctx context.Context, folder, flags string) error {
	cmd := command(ctx, "go", "build", "./notebooks/...", "./discocat/...")
	cmd.Dir = folder
	cmd.Env = append(os.Environ(), "GOWORK=off", "GOFLAGS="+flags)
	if _, err := run(cmd); err != nil {
		return fmt.Errorf("cannot compile the libraries in %s: %w", folder, err)
	}
	return nil
}
