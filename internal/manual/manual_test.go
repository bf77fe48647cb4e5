package manual

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	source "github.com/discocat-go/discocat"
)

const root = "../.."

// A block is the code between two fences, and the place of its first line.
type block struct {
	file string
	line int
	code string
}

var fence = regexp.MustCompile("(?ms)^[ \t]*```go\\b[^\n]*\n(.*?)^[ \t]*```")

func blocks(file, page string) (found []block) {
	for _, at := range fence.FindAllStringSubmatchIndex(page, -1) {
		found = append(found, block{file, 1 + strings.Count(page[:at[2]], "\n"), page[at[2]:at[3]]})
	}
	return found
}

// A compiler type-checks blocks against this module as it is on disk.
type compiler struct {
	files    *token.FileSet
	importer types.Importer
	imports  string // of every package that a fragment may name
	prelude  string
}

func newCompiler(t *testing.T) compiler {
	t.Helper()
	packages := strings.Fields("bytes cmp context encoding/json errors fmt io log maps math math/rand/v2 os slices strings time")
	// Reading the embedded tree also makes any change to a library run this test again.
	sources, err := fs.Glob(source.Files, "*/*.go")
	deeper, _ := fs.Glob(source.Files, "*/*/*.go")
	for _, name := range slices.Concat(sources, deeper) {
		content, _ := source.Files.ReadFile(name)
		if !strings.Contains(name, "internal/") && !strings.HasSuffix(name, "_test.go") && !packageMain.Match(content) {
			packages = append(packages, path.Join(source.Module, path.Dir(name)))
		}
	}
	packages = slices.Compact(slices.Sorted(slices.Values(packages)))
	prelude, readErr := os.ReadFile("testdata/prelude.go")
	if err := cmp.Or(err, readErr); err != nil {
		t.Fatal(err)
	}

	exports := map[string]string{}
	list := func(packages ...string) error {
		cmd := exec.Command("go", append([]string{"list", "-export", "-f", "{{.ImportPath}}\t{{.Export}}", "--"}, packages...)...)
		cmd.Stderr = t.Output()
		output, err := cmd.Output()
		for line := range strings.Lines(string(output)) {
			name, export, _ := strings.Cut(strings.TrimSpace(line), "\t")
			exports[name] = export
		}
		return err
	}
	if err := list(packages...); err != nil {
		t.Fatal(err)
	}
	c := compiler{files: token.NewFileSet(), imports: `import ("` + strings.Join(packages, `";"`) + `")`}
	c.prelude = "//line internal/manual/testdata/prelude.go:1\n" + packageMain.ReplaceAllString(string(prelude), "package main;"+c.imports)
	c.importer = importer.ForCompiler(c.files, "gc", func(name string) (io.ReadCloser, error) {
		if exports[name] == "" {
			if err := list(name); err != nil {
				return nil, err
			}
		}
		return os.Open(exports[name])
	})
	return c
}

var (
	packageMain   = regexp.MustCompile(`(?m)^package main$`)
	packageClause = regexp.MustCompile(`(?m)^package \w+`)
	importClause  = regexp.MustCompile(`(?m)^import\b`)
	mainLine      = regexp.MustCompile(`(?m)^%%.*`)
	specialLine   = regexp.MustCompile(`(?m)^[%!].*`)
	declaration   = regexp.MustCompile(`(?m)^func (\w|\(\w+ [*\w]+\) \w+\()`)
)

// check returns a block's faults, each with its file and line.
func (c compiler) check(b block) (faults []string) {
	alone := packageClause.MatchString(b.code) || importClause.MatchString(b.code)
	head, code, tail := "package main\n", b.code, ""
	if !alone {
		head += c.imports + "\n"
	}
	switch {
	case packageClause.MatchString(code):
		head = ""
	case mainLine.MatchString(code):
		code, tail = mainLine.ReplaceAllString(code, "func main() {"), "}"
	case !alone && !declaration.MatchString(code):
		head, tail = head+"func main() {\n", "}"
	}
	texts := []string{fmt.Sprintf("%s//line %s:%d\n%s%s", head, b.file, b.line, specialLine.ReplaceAllString(code, ""), tail)}
	if !alone {
		texts = append(texts, c.prelude)
	}
	var files []*ast.File
	for _, text := range texts {
		file, err := parser.ParseFile(c.files, "", text, parser.SkipObjectResolution)
		if err != nil {
			return []string{err.Error()}
		}
		files = append(files, file)
	}
	config := types.Config{Importer: c.importer, Error: func(err error) {
		unused := strings.Contains(err.Error(), "and not used")
		if alone || !unused {
			faults = append(faults, err.Error())
		}
	}}
	if !alone {
		files[1].Decls = withoutThoseOf(files[0], files[1].Decls)
	}
	_, _ = config.Check("main", c.files, files, nil) // the faults have been collected
	return faults
}

// withoutThoseOf blanks the prelude's names that a block declares for itself.
func withoutThoseOf(block *ast.File, prelude []ast.Decl) []ast.Decl {
	own := map[string]bool{}
	for _, name := range variables(block.Decls) {
		own[name.Name] = true
	}
	for _, d := range block.Decls {
		if f, ok := d.(*ast.FuncDecl); ok && f.Recv == nil {
			own[f.Name.Name] = true
		}
	}
	for _, name := range variables(prelude) {
		if own[name.Name] {
			name.Name = "_"
		}
	}
	return prelude
}

func variables(declarations []ast.Decl) (names []*ast.Ident) {
	for _, d := range declarations {
		if group, ok := d.(*ast.GenDecl); ok {
			for _, spec := range group.Specs {
				if values, ok := spec.(*ast.ValueSpec); ok {
					names = append(names, values.Names...)
				}
			}
		}
	}
	return names
}

func TestEveryGoBlockCompiles(t *testing.T) {
	pages, err := fs.Glob(os.DirFS(root), "docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	c, checked := newCompiler(t), 0
	for _, name := range append(pages, "README.md") {
		page, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			t.Fatal(err)
		}
		for _, b := range blocks(name, string(page)) {
			checked++
			for _, fault := range c.check(b) {
				t.Error(fault)
			}
		}
	}
	if checked == 0 {
		t.Error("no Go block was found")
	}
}

func TestFaultsHaveTheirFileAndLine(t *testing.T) {
	c := newCompiler(t)
	for code, want := range map[string]string{
		"v, err := m.Vector(text)":                       "",
		"var m = 1\nfunc twice() int { return 2 * m }":   "",
		"var n = m.Dim()\n%%\nfmt.Println(n)":            "",
		"package main\nfunc main() {}":                   "",
		"x := 1\nm := must(builtin.Best())":              "page.md:5: undefined: must",
		"m.Compose(1)":                                   "page.md:4: cannot use 1",
		"x := 1\nif {":                                   "page.md:5: ",
		"%noautoget\nimport \"fmt\"\n%%\nfmt.Println(m)": "page.md:7: undefined: m",
		"import \"fmt\"\n%%\nx := 1\nfmt.Println()":      "page.md:6: declared and not used",
	} {
		faults := strings.Join(c.check(blocks("page.md", "Text.\n\n```go\n"+code+"\n```\n")[0]), "\n")
		if !strings.HasPrefix(faults, want) || want == "" && faults != "" {
			t.Errorf("%q: got %q, want %q", code, faults, want)
		}
	}
}
