package viz

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/protocol"

	"github.com/discocat-go/discocat/internal/lab/cache"
)

// Show puts figures under the current cell. If one cannot be drawn it fails the
// cell, saying why. Outside a notebook use [SavePage].
func Show(figures ...Figure) {
	if !gonbui.IsNotebook {
		fail(errors.New("viz.Show works in a notebook cell; elsewhere use viz.SavePage"))
	}
	for _, f := range figures {
		fragment, err := HTML(f)
		if err != nil {
			fail(err)
		}
		display(fragment, nil)
	}
}

// Must returns value, or fails the cell with err in one line.
func Must[T any](value T, err error) T {
	if err != nil {
		fail(err)
	}
	return value
}

// Need is [Must] for data that may be absent, such as a dataset that could not be
// downloaded: then it says so in one line and ends the cell without failing it,
// so that the rest of the notebook runs. "discocat lab --check --strict" fails.
func Need[T any](value T, err error) T {
	if errors.Is(err, fs.ErrNotExist) {
		notice("Skipped: ", err)
		os.Exit(0)
	}
	return Must(value, err)
}

// Skip says in one line why the cell is leaving something out, and lets it go on.
// Only the first cell of a session says so, since a variable's initialiser runs in them all.
func Skip(reason error) {
	if gonbui.IsNotebook {
		cell := os.Getenv(cache.CellVariable)
		record := filepath.Join(os.Getenv(protocol.GONB_TMP_DIR_ENV), fmt.Sprintf("said-%x", sha256.Sum256([]byte(reason.Error()))))
		if first, err := os.ReadFile(record); err == nil && (cell == "" || cell != string(first)) {
			return
		}
		_ = os.WriteFile(record, []byte(cell), 0o666) // at worst it is said again
	}
	notice("Note: ", reason)
}

// notice shows why something is missing, and marks the cell for "discocat lab --check".
func notice(prefix string, reason error) {
	if !gonbui.IsNotebook {
		fmt.Fprintln(os.Stderr, prefix+reason.Error())
		return
	}
	// The lab puts its own program on the cells' PATH, whether or not it is installed.
	advice := strings.ReplaceAll(reason.Error(), `run "discocat `, `run a cell that says "!discocat `)
	display(Text(prefix+advice).html(), map[string]any{cache.SkippedKey: reason.Error()})
}

// fail ends the cell, which is a process of its own.
func fail(err error) {
	fmt.Fprintln(os.Stderr, err)
	os.Exit(1)
}

func display(fragment string, metadata map[string]any) {
	gonbui.SendData(&protocol.DisplayData{Data: map[protocol.MIMEType]any{protocol.MIMETextHTML: fragment}, Metadata: metadata})
	gonbui.Sync() // the kernel drops what it has not read when the cell ends
}
