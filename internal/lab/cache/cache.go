// Package cache holds the places and names on which the lab and its cells agree.
// It is apart from package lab so that cells can import it cheaply.
package cache

import (
	"fmt"
	"os"
	"path/filepath"
)

const (
	// ECharts is the chart library, at the version that go-echarts expects.
	ECharts = "echarts@5.4.3/echarts.min.js"

	// SourceVariable is the environment variable in which a cell finds the
	// folder of the source code that it was compiled against.
	SourceVariable = "DISCOCAT_SOURCE"

	// CorpusVariable lists, as PATH does, the inputs that replace the notebooks' corpus.
	CorpusVariable = "DISCOCAT_CORPUS"

	// CellVariable names the cell that is running, if the notebook's editor says.
	CellVariable = "DISCOCAT_CELL"

	// SkippedKey marks, in an output's metadata, a cell that lacked a dataset.
	SkippedKey = "discocat/skipped"
)

// Path returns the place of a slash-separated name in the notebooks' cache.
func Path(name string) (string, error) {
	root, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no cache folder: %w", err)
	}
	return filepath.Join(root, "discocat", "lab", filepath.FromSlash(name)), nil
}
