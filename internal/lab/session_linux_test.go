package lab

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/discocat-go/discocat/internal/store"
)

// A session is "discocat lab", started as from a terminal, and a browser to use it with.
type session struct {
	*browser
	command      *exec.Cmd
	cache        string
	folder       string
	root, signIn string // the server's address, and the one that the command printed
	visits       int
}

// newSession starts the lab on a folder. It shares this machine's caches, but not Jupyter's state.
func newSession(t *testing.T, folder string) *session {
	t.Helper()
	s := &session{cache: t.TempDir(), folder: folder}
	shared, err := os.UserCacheDir()
	ok(t, err)
	for _, level := range []string{".", "discocat", "discocat/lab"} {
		entries, err := os.ReadDir(filepath.Join(shared, level))
		ok(t, err)
		ok(t, os.MkdirAll(filepath.Join(s.cache, level), 0o777))
		for _, e := range entries {
			if name := e.Name(); !slices.Contains([]string{"discocat", "lab", "state"}, name) && !strings.HasPrefix(name, "profile@") {
				ok(t, os.Symlink(filepath.Join(shared, level, name), filepath.Join(s.cache, level, name)))
			}
		}
	}
	ok(t, store.WriteBytes(filepath.Join(s.cache, "discocat/lab/state/config/jupyter_lab_config.json"), []byte(`{"LabApp": {"expose_app_in_browser": true}}`)))
	program := filepath.Join(t.TempDir(), "not-on-path")
	_, err = run(exec.Command("go", "build", "-o", program, "../../cmd/discocat"))
	ok(t, err)

	port, err := freePort("127.0.0.1", 0)
	ok(t, err)
	s.command = exec.Command(program, "lab", "--json", "--no-browser", "--dir", folder, "--port", fmt.Sprint(port))
	s.command.Env, s.command.Stderr = append(os.Environ(), "XDG_CACHE_HOME="+s.cache, sessionVariable+"="+s.cache), t.Output()
	s.command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGTERM}
	printed, err := s.command.StdoutPipe()
	ok(t, err)
	ok(t, s.command.Start())
	t.Cleanup(func() {
		_ = s.command.Process.Signal(syscall.SIGTERM)
		_ = s.command.Wait()
	})
	var ready struct{ URL string }
	ok(t, json.NewDecoder(printed).Decode(&ready))
	s.signIn = ready.URL
	s.root, _, _ = strings.Cut(ready.URL, "/lab/")
	s.browser = newBrowser(t)
	return s
}

// step runs a subtest with the session's browser.
func (s *session) step(name string, test func(t *testing.T, s *session)) {
	parent := s.t
	defer func() { s.t = parent }()
	parent.Run(name, func(t *testing.T) {
		s.t = t
		s.resize(1400, 3000)
		test(t, s)
		s.checkQuiet(name)
	})
}

const panel = "jupyterapp.shell.currentWidget"

// load loads JupyterLab afresh, showing a notebook.
func (s *session) load(name string) {
	s.t.Helper()
	s.visits++
	_, token, _ := strings.Cut(s.signIn, "?")
	s.visit(fmt.Sprintf("%s/lab/workspaces/w%d/tree/%s?%s", s.root, s.visits, name, token))
	s.awaitKernel(name)
	s.do(`await jupyterapp.restored; jupyterapp.shell.collapseLeft()`)
}

// open shows a notebook in place of any other document.
func (s *session) open(name string) {
	s.t.Helper()
	if s.do("return !window.jupyterapp") == true {
		s.load(name)
		return
	}
	s.do(`for (const w of [...jupyterapp.shell.widgets("main")]) w.dispose();
		await jupyterapp.commands.execute("docmanager:open", {path: ` + literal(name) + `})`)
	s.awaitKernel(name)
}

func (s *session) awaitKernel(name string) {
	s.t.Helper()
	s.await(panel + `.context.path == ` + literal(name) + ` && ` + panel + `.sessionContext.session.kernel.connectionStatus == "connected"`)
	s.do(`await ` + panel + `.sessionContext.session.kernel.info`)
}

// runCell runs the first code cell that holds some text, after putting a replacement
// for that text, and returns what the cell then shows.
func (s *session) runCell(text, replacement string) string {
	s.t.Helper()
	return s.do(`const notebook = ` + panel + `.content, text = ` + literal(text) + `;
		const cell = notebook.widgets.find(c => c.model.type == "code" && c.model.sharedModel.source.includes(text));
		cell.model.sharedModel.source = cell.model.sharedModel.source.replace(text, ` + literal(replacement) + `);
		notebook.activeCellIndex = notebook.widgets.indexOf(cell);
		await notebook.scrollToCell(cell);
		await jupyterapp.commands.execute("notebook:run-cell");
		cell.model.sharedModel.source = cell.model.sharedModel.source.replace(` + literal(replacement) + `, text);
		return JSON.stringify(cell.model.outputs.toJSON())`).(string)
}

func (s *session) run(text string) string { s.t.Helper(); return s.runCell(text, text) }

// export does File → Save and Export Notebook As → HTML → Ok, and opens the download.
func (s *session) export(name string) {
	s.t.Helper()
	downloads := s.t.TempDir()
	s.call("Browser.setDownloadBehavior", object{"behavior": "allow", "downloadPath": downloads}, nil)
	s.do(`jupyterapp.commands.execute("notebook:export-to-format", {format: "html"})`)
	s.await(`document.querySelector(".jp-Dialog input[type=checkbox]").checked`)
	s.do(`document.querySelector(".jp-Dialog .jp-mod-accept").click()`)
	page := filepath.Join(downloads, strings.TrimSuffix(name, ".ipynb")+".html")
	if !eventually(func() bool { _, err := os.Stat(page); return err == nil }) {
		s.t.Fatal("nothing was downloaded")
	}
	s.visit("file://" + page)
}

// sessionVariable marks the environment of a session's processes.
const sessionVariable = "DISCOCAT_TEST_SESSION"

// processes returns the command lines of all that the session has started, however indirectly.
func (s *session) processes() (lines []string) {
	folders, _ := filepath.Glob("/proc/[0-9]*")
	for _, folder := range folders {
		if environment, _ := os.ReadFile(folder + "/environ"); strings.Contains(string(environment), sessionVariable+"="+s.cache+"\x00") {
			line, _ := os.ReadFile(folder + "/cmdline")
			lines = append(lines, strings.ReplaceAll(string(line), "\x00", " "))
		}
	}
	return lines
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("no %q in %.1500s", part, got)
		}
	}
}
