// Package npm gets the files of a package through the user's own npm, and runs
// none of its code.
package npm

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha512"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A Package is one version of a package, with known contents.
type Package struct {
	Name      string // name@version
	Integrity string // its SHA-512, as npm writes it
}

// Files returns, by their paths in the package, the files whose paths start with
// one of the prefixes. Without npm, the error is an [exec.ErrNotFound].
func (p Package) Files(ctx context.Context, prefixes ...string) (map[string][]byte, error) {
	folder, err := os.MkdirTemp("", "discocat-npm-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	pack := exec.CommandContext(ctx, "npm", "pack", "--loglevel=error", "--ignore-scripts", "--prefer-offline", "--fetch-retries=0", p.Name)
	pack.Dir = folder
	if output, err := pack.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("npm pack %s: %w\n%s", p.Name, err, bytes.TrimSpace(output))
	}
	archive, err := os.ReadFile(filepath.Join(folder, strings.Replace(p.Name, "@", "-", 1)+".tgz"))
	if err != nil {
		return nil, err
	}
	return p.unpack(archive, prefixes)
}

func (p Package) unpack(archive []byte, prefixes []string) (map[string][]byte, error) {
	if sum := sha512.Sum512(archive); base64.StdEncoding.EncodeToString(sum[:]) != p.Integrity {
		return nil, errors.New("npm gave a package with the wrong checksum")
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(archive))
	files := map[string][]byte{}
	for members := tar.NewReader(unzipped); err == nil; {
		var member *tar.Header
		if member, err = members.Next(); errors.Is(err, io.EOF) {
			return files, nil
		}
		for _, prefix := range prefixes {
			if err == nil && member.Typeflag == tar.TypeReg && strings.HasPrefix(member.Name, "package/"+prefix) {
				files[strings.TrimPrefix(member.Name, "package/")], err = io.ReadAll(members)
			}
		}
	}
	return nil, err
}
