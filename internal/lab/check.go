package lab

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/discocat-go/discocat/internal/files"
	"github.com/discocat-go/discocat/internal/lab/cache"
	"github.com/discocat-go/discocat/internal/store"
)

// A Result is the outcome of running a notebook.
type Result struct {
	Notebook string   `json:"notebook"`
	Cells    int      `json:"cells"`
	Skipped  []string `json:"skipped,omitempty"` // why each skipped cell was skipped
	Failure  string   `json:"failure,omitempty"` // what the first failing cell said
}

// Passed reports whether every cell succeeded and, if strict, none was skipped.
func (r Result) Passed(strict bool) bool { return r.Failure == "" && (!strict || len(r.Skipped) == 0) }

// Check runs notebooks headless, several at a time, and leaves their files as they are.
// If output names a folder, each is saved there with its outputs, and as an HTML page.
// A failing cell is reported in its Result, not as an error.
func (l *Lab) Check(ctx context.Context, notebooks []string, output string) ([]Result, error) {
	if output != "" {
		if err := checkOutputs(notebooks, output); err != nil {
			return nil, err
		}
	}
	results := make([]Result, len(notebooks))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), 4))
	for i, path := range notebooks {
		group.Go(func() error {
			executed, content, err := l.execute(ctx, path)
			if err != nil {
				return err
			}
			results[i] = executed.result(filepath.Base(path))
			if output == "" {
				return nil
			}
			return l.save(ctx, filepath.Join(output, filepath.Base(path)), content)
		})
	}
	return results, group.Wait()
}

func checkOutputs(notebooks []string, folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for i, path := range notebooks {
		name := filepath.Base(path)
		if slices.ContainsFunc(notebooks[:i], func(other string) bool { return filepath.Base(other) == name }) {
			return fmt.Errorf("two notebooks would both be saved as %s", name)
		}
		target := filepath.Join(folder, name)
		if err := store.CheckOutput(target, notebooks...); err != nil {
			return err
		}
		if files.Exists(target) && files.Exists(filepath.Join(folder, originalsFile)) {
			return fmt.Errorf("%s is your working copy: save the run to another folder", target)
		}
	}
	return nil
}

// execute runs every cell of a notebook, in its folder, and returns it parsed and as written.
func (l *Lab) execute(ctx context.Context, path string) (notebook, []byte, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return notebook{}, nil, err
	}
	input, err := os.Open(path)
	if err != nil {
		return notebook{}, nil, err
	}
	defer input.Close()
	cmd := l.jupyter(ctx, "nbconvert", "--stdin", "--stdout", "--to=notebook", "--execute", "--allow-errors",
		"--ExecutePreprocessor.kernel_name=gonb", "--ExecutePreprocessor.extra_arguments=-raw_error",
		"--ExecutePreprocessor.record_timing=False", "--ExecutePreprocessor.coalesce_streams=True") // the same run gives the same file
	cmd.Stdin, cmd.Dir = input, filepath.Dir(path)
	content, err := run(cmd)
	var executed notebook
	if err == nil {
		err = json.Unmarshal([]byte(content), &executed)
	}
	if err != nil {
		return notebook{}, nil, fmt.Errorf("cannot run %s: %w", path, err)
	}
	return executed, []byte(content + "\n"), nil
}

// save writes an executed notebook, and its HTML export beside it.
func (l *Lab) save(ctx context.Context, path string, content []byte) error {
	if err := store.WriteBytes(path, content); err != nil {
		return err
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	page, err := run(l.jupyter(ctx, "nbconvert", "--stdout", "--to=html", path))
	if err != nil {
		return fmt.Errorf("cannot export %s: %w", path, err)
	}
	return store.WriteBytes(strings.TrimSuffix(path, ".ipynb")+".html", []byte(page))
}

// A notebook is the part of an executed .ipynb file that says how its cells fared.
type notebook struct {
	Cells []struct {
		Type    string `json:"cell_type"`
		Outputs []struct {
			Type     string `json:"output_type"`
			Name     string
			Text     []string
			Value    string `json:"evalue"`
			Metadata map[string]any
		}
	}
}

func (n notebook) result(name string) Result {
	r := Result{Notebook: name}
	for _, c := range n.Cells {
		if c.Type != "code" {
			continue
		}
		r.Cells++
		var stderr strings.Builder
		for _, o := range c.Outputs {
			if reason, ok := o.Metadata[cache.SkippedKey].(string); ok && !slices.Contains(r.Skipped, reason) {
				r.Skipped = append(r.Skipped, reason)
			}
			if o.Name == "stderr" {
				stderr.WriteString(strings.Join(o.Text, ""))
			}
			if o.Type == "error" && r.Failure == "" {
				r.Failure = fmt.Sprintf("cell %d failed:%s", r.Cells, lastLines(stderr.String()+o.Value))
			}
		}
	}
	return r
}
