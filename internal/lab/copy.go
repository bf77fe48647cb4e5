package lab

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/discocat-go/discocat/internal/store"
)

// originalsFile records what each notebook was when it was copied.
const originalsFile = ".discocat-originals.json"

// Notebooks returns the paths of the course's notebooks, in order.
func (l *Lab) Notebooks() ([]string, error) {
	folder := filepath.Join(l.source, "notebooks")
	names, err := fs.Glob(os.DirFS(folder), "*.ipynb")
	if err == nil && names == nil {
		return nil, fmt.Errorf("there are no notebooks in %s", folder)
	}
	for i, name := range names {
		names[i] = filepath.Join(folder, name)
	}
	return names, err
}

// Copy puts notebooks into folder. One that is already there is replaced only if it
// is still exactly as an earlier Copy wrote it. Copy returns the names of the
// user's versions that it kept although the original has changed since.
func Copy(notebooks []string, folder string) (kept []string, err error) {
	record := filepath.Join(folder, originalsFile)
	var originals map[string]string
	if content, err := os.ReadFile(record); err != nil || json.Unmarshal(content, &originals) != nil || originals == nil {
		originals = map[string]string{} // with no record, every file counts as the user's
	}
	for _, notebook := range notebooks {
		ours, err := os.ReadFile(notebook)
		if err != nil {
			return nil, err
		}
		name := filepath.Base(notebook)
		target := filepath.Join(folder, name)
		theirs, err := os.ReadFile(target)
		switch {
		case err == nil && bytes.Equal(theirs, ours):
		case errors.Is(err, fs.ErrNotExist), err == nil && digest(theirs) == originals[name]:
			if err := store.WriteBytes(target, ours); err != nil {
				return nil, err
			}
		case err != nil:
			return nil, err
		case digest(ours) != originals[name]:
			kept = append(kept, name)
			continue
		}
		originals[name] = digest(ours)
	}
	content, err := json.MarshalIndent(originals, "", "  ")
	if err != nil {
		return nil, err
	}
	return kept, store.WriteBytes(record, content)
}
