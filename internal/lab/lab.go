// Package lab sets up and runs the notebooks.
//
// [Prepare] installs, once, a private JupyterLab, the GoNB kernel with the Go
// tools that it calls, the scripts that draw charts and formulas, and the data. All
// of it goes into the user's cache, and Jupyter is run with its configuration and data
// folders pointed there too, so a Jupyter that the user already has is neither
// read nor changed.
package lab

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/discocat-go/discocat/internal/lab/cache"
)

// A Lab is a Jupyter with a Go kernel whose cells can import this module.
type Lab struct {
	// Corpus, if set, replaces the text that the notebooks build their models from.
	Corpus []string

	kernel  kernel
	source  string // the module's folder
	python  string // the folder of the private Python environment
	profile string // the kernel specification, configuration and export template
	state   string // what Jupyter remembers: settings, workspaces, trusted notebooks
}

// Prepare installs whatever is not yet in the cache, and tells log about the slow steps.
func Prepare(ctx context.Context, log io.Writer) (*Lab, error) {
	if runtime.GOOS == "windows" {
		return nil, errors.New("the GoNB kernel does not run on Windows: use WSL, or the Docker image")
	}
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("the notebooks compile their cells with Go, which is not on PATH: install it from https://go.dev/dl")
	}
	var l Lab
	var err error
	if l.state, err = cache.Path("state"); err != nil {
		return nil, err
	}
	if l.python, err = installJupyter(ctx, log); err != nil {
		return nil, err
	}
	tools, err := installTools(ctx, log)
	if err != nil {
		return nil, err
	}
	if l.source, err = findSource(ctx); err != nil {
		return nil, err
	}
	if l.kernel, err = newKernel(ctx, l.source, tools); err != nil {
		return nil, err
	}
	if l.profile, err = writeProfile(l.source, l.kernel, installScripts(ctx, log)); err != nil {
		return nil, err
	}
	fetchData(ctx, log)
	return &l, compileLibraries(ctx, l.source, l.kernel.Env["GOFLAGS"])
}

// Inputs checks that paths exist and makes them absolute, as [Lab.Corpus] needs them.
func Inputs(paths []string) ([]string, error) {
	inputs := make([]string, len(paths))
	for i, path := range paths {
		_, err := os.Stat(path)
		if err == nil {
			inputs[i], err = filepath.Abs(path)
		}
		if err != nil {
			return nil, err
		}
		if strings.ContainsRune(inputs[i], os.PathListSeparator) {
			return nil, fmt.Errorf("cannot pass %s to the notebooks: its path holds %q", path, os.PathListSeparator)
		}
	}
	return inputs, nil
}

// jupyter returns a Jupyter subcommand that sees nothing of the user's own Jupyter.
func (l *Lab) jupyter(ctx context.Context, subcommand string, args ...string) *exec.Cmd {
	cmd := command(ctx, filepath.Join(l.python, "bin", "jupyter-"+subcommand), args...)
	cmd.SysProcAttr = apart()
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "JUPYTER") || strings.HasPrefix(variable, "PYTHON")
	})
	cmd.Env = append(cmd.Env,
		"PYTHONNOUSERSITE=1",
		"IPYTHONDIR="+filepath.Join(l.state, "ipython"),
		"JUPYTER_DATA_DIR="+filepath.Join(l.state, "data"),
		"JUPYTER_CONFIG_DIR="+filepath.Join(l.state, "config"),
		"JUPYTER_PATH="+l.profile,
		"JUPYTER_CONFIG_PATH="+l.profile,
	)
	if len(l.Corpus) > 0 {
		cmd.Env = append(cmd.Env, cache.CorpusVariable+"="+strings.Join(l.Corpus, string(os.PathListSeparator)))
	}
	// Cells run in the notebook's folder, where a relative path means something else.
	if data := os.Getenv("DISCOCAT_DATA"); data != "" {
		if absolute, err := filepath.Abs(data); err == nil {
			cmd.Env = append(cmd.Env, "DISCOCAT_DATA="+absolute)
		}
	}
	return cmd
}

// command returns a command that is given time to stop its own children when ctx ends.
func command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 15 * time.Second
	return cmd
}

// run returns a command's standard output. Its error ends with the command's last words.
func run(cmd *exec.Cmd) (string, error) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("%s: %w%s", filepath.Base(cmd.Path), err, lastLines(stdout.String()+stderr.String()))
	}
	return strings.TrimSpace(stdout.String()), nil
}

// lastLines returns the end of a program's output, indented to follow an error.
func lastLines(output string) string {
	lines := strings.FieldsFunc(output, func(r rune) bool { return r == '\n' })
	if len(lines) == 0 {
		return ""
	}
	return "\n    " + strings.Join(lines[max(0, len(lines)-12):], "\n    ")
}
