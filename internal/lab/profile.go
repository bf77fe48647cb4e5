package lab

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/internal/lab/cache"
	"github.com/discocat-go/discocat/internal/lab/picture"
	"github.com/discocat-go/discocat/internal/store"
)

// profileFiles is the fixed part of a profile: Jupyter's settings and the HTML export template.
//
//go:embed profile
var profileFiles embed.FS

// A kernel is Jupyter's description of how to start one.
type kernel struct {
	Argv          []string          `json:"argv"`
	Env           map[string]string `json:"env"`
	DisplayName   string            `json:"display_name"`
	Language      string            `json:"language"`
	InterruptMode string            `json:"interrupt_mode"`
}

// newKernel describes a GoNB whose cells are in a Go workspace with source.
func newKernel(ctx context.Context, source, tools string) (kernel, error) {
	if strings.Contains(source, ",") {
		return kernel{}, fmt.Errorf("GoNB cannot use a folder with a comma in its path: %s", source)
	}
	usual, err := run(command(ctx, "go", "env", "GOFLAGS"))
	// A workspace refuses -mod. Every cell is linked afresh, which is quicker without debugging tables.
	flags := slices.DeleteFunc(strings.Fields(usual), func(flag string) bool { return strings.HasPrefix(flag, "-mod=") })
	flags = append(flags, "-buildvcs=false", "-ldflags=-s")
	return kernel{
		Argv: []string{filepath.Join(tools, "gonb"), "-go_work", source, "-kernel", "{connection_file}"},
		Env: map[string]string{
			"PATH":               tools + string(os.PathListSeparator) + "${PATH}",
			"GOWORK":             "auto",
			"CGO_ENABLED":        "0", // nothing needs it, and it slows every link
			"GOFLAGS":            strings.Join(flags, " "),
			cache.SourceVariable: source,
		},
		DisplayName:   "Go (discocat)",
		Language:      "go",
		InterruptMode: "message",
	}, err
}

// writeProfile writes the folder in which Jupyter finds the kernel, its settings
// and the export template. Each script goes to two places: beside the kernel,
// from where the server hands it to live pages, and into the template.
func writeProfile(source string, k kernel, scripts []string) (string, error) {
	spec, err := json.MarshalIndent(k, "", "  ")
	if err != nil {
		return "", err
	}
	files := map[string][]byte{"kernels/gonb/kernel.json": spec, "nbconvert/templates/discocat/draw.js": []byte(picture.Script())}
	for _, script := range scripts {
		content, err := os.ReadFile(script)
		if err != nil {
			return "", err
		}
		name := filepath.Base(script)
		files["kernels/gonb/"+name] = content
		files["nbconvert/templates/discocat/"+name] = content
		files["nbconvert/templates/discocat/"+name+".j2"] = fmt.Appendf(nil, "{{ resources.include_js(%q) }}", name)
	}
	err = fs.WalkDir(profileFiles, "profile", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(name, "profile/")], err = profileFiles.ReadFile(name)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	folder, err := cache.Path("profile@" + digest([]byte(source)))
	if err != nil {
		return "", err
	}
	for name, content := range files {
		if err := store.WriteBytes(filepath.Join(folder, name), content); err != nil {
			return "", err
		}
	}
	return folder, nil
}
