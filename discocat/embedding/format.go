package embedding

import (
	"fmt"
	"path/filepath"
	"strings"
)

// A Format is a layout in which vectors are written.
type Format string

// The formats.
const (
	Word2Vec Format = "word2vec"
	Binary   Format = "word2vec-binary"
	FastText Format = "fasttext" // the same layout as Word2Vec
	GloVe    Format = "glove"
	NPY      Format = "npy"
)

// FormatFor returns the given format if there is one, and otherwise that of a file's
// ending: .txt, .bin, .vec, .glove or .npy, perhaps before .gz, .zst or .zip.
func FormatFor(name string, given Format) (Format, error) {
	const choices = "word2vec, word2vec-binary, fasttext, glove and npy"
	switch given {
	case Word2Vec, Binary, FastText, GloVe, NPY:
		return given, nil
	case "":
	default:
		return "", fmt.Errorf("unknown format %q; the formats are %s", given, choices)
	}
	plain, _ := cutCompression(name)
	switch strings.ToLower(filepath.Ext(plain)) {
	case ".txt":
		return Word2Vec, nil
	case ".bin":
		return Binary, nil
	case ".vec":
		return FastText, nil
	case ".glove":
		return GloVe, nil
	case ".npy":
		return NPY, nil
	}
	return "", fmt.Errorf("%s does not end in .txt, .bin, .vec, .glove or .npy, so choose with an embedding.Format among %s", name, choices)
}

// cutCompression splits off the ending of a compressed file, in lower case.
func cutCompression(name string) (plain, ending string) {
	switch ending := strings.ToLower(filepath.Ext(name)); ending {
	case ".gz", ".zst", ".zip", ".bz2", ".xz":
		return name[:len(name)-len(ending)], ending
	}
	return name, ""
}
