package lab

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	source "github.com/discocat-go/discocat"
	"github.com/discocat-go/discocat/internal/files"
	"github.com/discocat-go/discocat/internal/lab/picture"
	"github.com/discocat-go/discocat/internal/store"
)

// isolate gives a test an empty cache, and a PATH that holds only the given shell scripts.
func isolate(t *testing.T, scripts map[string]string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the lab does not run on Windows")
	}
	bin := t.TempDir()
	for name, body := range scripts {
		ok(t, os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\nPATH=/usr/bin:/bin\n"+body), 0o777))
	}
	t.Setenv("PATH", bin)
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want an error with %q", err, part)
		}
	}
}

func TestPrepareSaysWhatIsMissing(t *testing.T) {
	isolate(t, nil)
	_, err := Prepare(t.Context(), io.Discard)
	wantError(t, err, "Go", "not on PATH")

	isolate(t, map[string]string{"go": ""})
	_, err = Prepare(t.Context(), io.Discard)
	wantError(t, err, "micromamba", "conda", "python3")

	isolate(t, map[string]string{"go": "", "conda": "echo no route >&2; exit 1", "python3": "echo no ensurepip; exit 1"})
	_, err = Prepare(t.Context(), io.Discard)
	wantError(t, err, "no route", "no ensurepip")
}

func TestJupyterComesFromTheNextInstaller(t *testing.T) {
	isolate(t, map[string]string{
		"micromamba": "exit 1",
		"python3":    `mkdir -p "$3/bin" && printf '#!/bin/sh\necho "$@" > "$0.args"' > "$3/bin/pip" && chmod +x "$3/bin/pip"`,
	})
	folder, err := installJupyter(t.Context(), io.Discard)
	ok(t, err)
	if args, _ := os.ReadFile(filepath.Join(folder, "bin", "pip.args")); !strings.Contains(string(args), "jupyterlab=="+jupyterLabVersion) {
		t.Errorf("pip was given %q", args)
	}
}

func TestAFailedInstallIsNotTrusted(t *testing.T) {
	isolate(t, nil)
	attempts := 0
	fill := func(folder string) error {
		if attempts++; attempts == 1 {
			return errors.Join(store.WriteBytes(filepath.Join(folder, "half"), nil), errors.New("cut off"))
		}
		return os.Mkdir(folder, 0o777)
	}
	_, err := install(t.Context(), "thing", fill)
	wantError(t, err, "cut off")
	for range 2 {
		folder, err := install(t.Context(), "thing", fill)
		if err != nil || attempts != 2 || files.Exists(filepath.Join(folder, "half")) {
			t.Errorf("after %d attempts: %v", attempts, err)
		}
	}
}

func TestScriptsAreOptionalAndChecked(t *testing.T) {
	for want, scripts := range map[string]map[string]string{
		"not found":      nil,
		"wrong checksum": {"npm": "echo other > echarts-5.4.3.tgz"},
	} {
		isolate(t, scripts)
		var log strings.Builder
		if paths := installScripts(t.Context(), &log); len(paths) > 0 || !strings.Contains(log.String(), want) {
			t.Errorf("got %q and %q, want %q", paths, &log, want)
		}
	}
}

func TestSourceIsUnpackedOutsideACheckout(t *testing.T) {
	isolate(t, nil)
	folder, err := findSource(t.Context())
	ok(t, err)
	for _, name := range []string{"go.mod", "go.sum", "internal/lab/picture/draw.js", "notebooks/00-tour.ipynb"} {
		if !files.Exists(filepath.Join(folder, name)) {
			t.Errorf("%s is missing", name)
		}
	}
}

func TestJupyterIgnoresTheUsersOwn(t *testing.T) {
	t.Setenv("JUPYTER_CONFIG_DIR", "theirs")
	t.Setenv("JUPYTERLAB_DIR", "theirs")
	t.Setenv("PYTHONPATH", "theirs")
	env := (&Lab{state: "ours"}).jupyter(t.Context(), "lab").Env
	if i := slices.IndexFunc(env, func(variable string) bool { return strings.HasSuffix(variable, "=theirs") }); i >= 0 {
		t.Errorf("Jupyter is given %s", env[i])
	}
}

func TestCopyNeverOverwritesEdits(t *testing.T) {
	ours, theirs := t.TempDir(), filepath.Join(t.TempDir(), "new folder")
	names := []string{"untouched", "edited", "deleted"}
	release := func(content string) []string {
		var paths []string
		for _, name := range names {
			paths = append(paths, filepath.Join(ours, name))
			ok(t, store.WriteBytes(filepath.Join(ours, name), []byte(content)))
		}
		kept, err := Copy(paths, theirs)
		ok(t, err)
		return kept
	}
	expect := func(contents ...string) {
		t.Helper()
		for i, name := range names {
			if got, _ := os.ReadFile(filepath.Join(theirs, name)); string(got) != contents[i] {
				t.Errorf("%s holds %q, want %q", name, got, contents[i])
			}
		}
	}
	release("one")
	ok(t, store.WriteBytes(filepath.Join(theirs, "edited"), []byte("mine")))
	ok(t, os.Remove(filepath.Join(theirs, "deleted")))
	if kept := release("one"); kept != nil {
		t.Errorf("told of %q, though nothing is new", kept)
	}
	if kept := release("two"); !slices.Equal(kept, []string{"edited"}) {
		t.Errorf("kept %q", kept)
	}
	expect("two", "mine", "two")

	ok(t, store.WriteBytes(filepath.Join(theirs, originalsFile), []byte("damaged")))
	release("three")
	expect("two", "mine", "two")
}

func TestCheckRefusesToOverwrite(t *testing.T) {
	originals, work := t.TempDir(), t.TempDir()
	notebook := writeNotebook(t, originals, "a.ipynb")
	_, err := Copy([]string{notebook}, work)
	ok(t, err)
	for _, output := range []string{originals, work} {
		_, err := new(Lab).Check(t.Context(), []string{notebook}, output)
		wantError(t, err, filepath.Join(output, "a.ipynb"))
	}
	_, err = new(Lab).Check(t.Context(), []string{notebook, filepath.Join(work, "a.ipynb")}, t.TempDir())
	wantError(t, err, "both")
}

func TestCommittedNotebooksHoldStillPictures(t *testing.T) {
	names, err := fs.Glob(source.Files, "notebooks/*.ipynb")
	if err != nil || len(names) == 0 {
		t.Fatalf("no notebooks: %v", err)
	}
	for _, name := range names {
		content, err := source.Files.ReadFile(name)
		ok(t, err)
		var n notebook
		ok(t, json.Unmarshal(content, &n))
		if r := n.result(name); !r.Passed(true) {
			t.Errorf("%+v", r)
		}
		text := string(content)
		if !strings.Contains(text, "data:image/svg+xml") || !inert(content) || len(text) > 600<<10 {
			t.Errorf("%s (%d bytes) is not as internal/lab/publish writes it", name, len(text))
		}
	}
}

func TestOnlyInertOutputsAreSigned(t *testing.T) {
	for html, want := range map[string]bool{
		`<p style="margin:0"><b>a &lt; b</b></p>`:  true,
		picture.Image("<svg></svg>", hostile):      true,
		`<script>go()</script>`:                    false,
		`<img src="http://example.invalid/a.png">`: false,
		`<img alt="" onerror="go()">`:              false,
		`<p style="background:url(a.png)">`:        false,
		`<scr<b>ipt>`:                              false,
	} {
		content, err := os.ReadFile(writeCells(t, t.TempDir(), "a.ipynb", codeCell("", html)))
		ok(t, err)
		if inert(content) != want {
			t.Errorf("%s: inert is %v", html, !want)
		}
	}
	for _, cell := range []string{
		`{"outputs": [{"data": {"application/javascript": "go()"}}]}`,
		`{"outputs": [{"data": {"text/html": ["<", "script>"]}}], "Outputs": []}`,
	} {
		if inert([]byte(`{"nbformat": 4, "cells": [` + cell + `]}`)) {
			t.Errorf("%s is taken for inert", cell)
		}
	}
}
