// Package builtin has ready-made models of 81 million words of English, so that
// nothing needs downloading. README.md beside them gives their sources and licences.
//
// A program links only the models whose functions it calls. On first use a model is
// unpacked into the user's cache folder, or into memory if there is none.
package builtin

import (
	"bytes"
	_ "embed" // the models
	"io"
	"os"
	"path/filepath"
	"unsafe"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/internal/store"
)

var (
	//go:embed paper.packed
	paper string
	//go:embed best.packed
	best string
)

// Paper opens the model with the settings of [discocat.Paper], pruned to its commoner words.
func Paper() (*discocat.Model, error) { return open("paper", paper) }

// Best opens the model with the settings of [discocat.Best].
func Best() (*discocat.Model, error) { return open("best", best) }

func open(name, embedded string) (*discocat.Model, error) {
	packed, err := store.FromBytes("builtin:"+name, unsafe.Slice(unsafe.StringData(embedded), len(embedded)), store.PackedFormat)
	if err != nil {
		return nil, err
	}
	if m, err := openCached(name, packed); err == nil {
		return m, nil
	}
	content, err := unpack(packed)
	if err != nil {
		return nil, err
	}
	return discocat.FromBytes(packed.Name(), content)
}

func unpack(packed *store.File) ([]byte, error) {
	var file bytes.Buffer
	err := store.Unpack(&file, packed)
	return file.Bytes(), err
}

// openCached opens the unpacked copy, which is named by its contents, and makes it if
// it is missing, does not open, or proves damaged when it is read.
func openCached(name string, packed *store.File) (*discocat.Model, error) {
	var packing store.Packing
	if err := packed.Meta(&packing); err != nil {
		return nil, err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	path := filepath.Join(cache, "discocat", "builtin", name+"-"+packing.SHA256[:16]+".model")
	store.Mendable(path, func() ([]byte, error) { return unpack(packed) })
	if m, err := discocat.Open(path); err == nil {
		return m, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	if err := store.WriteFile(path, func(w io.Writer) error { return store.Unpack(w, packed) }); err != nil {
		return nil, err
	}
	return discocat.Open(path)
}
