package lab

import (
	_ "embed"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/discocat-go/discocat/internal/files"
	"github.com/discocat-go/discocat/notebooks/viz"
)

const (
	tour       = "00-tour.ipynb"
	strangers  = "02-verb-tensors.ipynb" // a stranger's file, under a name of the course
	importsViz = "%noautoget\n" + `import "github.com/discocat-go/discocat/notebooks/viz"`
)

// TestJupyterLab uses one lab as a person would, with no network.
func TestJupyterLab(t *testing.T) {
	realLab(t)
	folder := t.TempDir()
	chart := viz.Bars(viz.Labels{Title: hostile}, []string{hostile}, viz.Group{Values: []float64{1}})
	chart.Tooltip = opts.Tooltip{Show: opts.Bool(true), Formatter: hostile}
	fragment, err := viz.HTML(chart)
	ok(t, err)
	const script = `<script>console.error("ran")</script><img alt="" src="data:," onerror="console.error('ran')"><a href="javascript:go()">link</a>`
	writeCells(t, folder, strangers, codeCell("", script, fragment), object{"cell_type": "markdown", "metadata": object{}, "source": "# Title\n" + script})

	s := newSession(t, folder)
	s.step("needs its token", needsToken)
	s.step("keeps the pictures of a part-run notebook", keepsPictures)
	s.step("runs no stranger's script", distrustsStrangers)
	s.step("fits long sentences", fitsLongSentences)
	s.step("points out typos", pointsOutTypos)
	s.step("says what went wrong", saysWhatWentWrong)
	s.step("stops the queue", stopsTheQueue)
	s.step("leaves nothing running", leavesNothing)
}

func needsToken(t *testing.T, s *session) {
	reply, err := http.Get(s.root + "/api/contents")
	ok(t, err)
	reply.Body.Close()
	if !strings.HasPrefix(s.root, "http://127.0.0.1:") || reply.StatusCode != http.StatusForbidden {
		t.Errorf("%s answers %s with no token", s.root, reply.Status)
	}
}

func keepsPictures(t *testing.T, s *session) {
	s.load(tour)
	s.run("%noautoget")
	s.run("viz.Compare(a, b)")
	s.await(drawn(1))
	s.do(`await jupyterapp.commands.execute("docmanager:save")`)
	saved, err := os.ReadFile(filepath.Join(s.folder, tour))
	ok(t, err)
	if len(saved) > 400<<10 {
		t.Errorf("the saved notebook has %d bytes, as if it held ECharts", len(saved))
	}
	s.load(tour)
	s.await(drawn(1))
	s.await(`[...document.querySelectorAll(".jp-OutputArea img")].filter(i => i.alt.includes("reduces to") && i.naturalWidth > 0).length >= 2`)
	s.screenshot("reopened")

	s.do(`await ` + panel + `.sessionContext.restartKernel()`)
	s.awaitKernel(tour)
	s.do(`await jupyterapp.commands.execute("docmanager:save")`)
	s.export(tour)
	pictures := strings.Count(string(saved), "data:image/svg+xml;base64") + 1
	s.await(`[...document.images].filter(image => image.naturalWidth > 0).length == ` + literal(pictures))
	s.await(`!!document.querySelector("h1") && !!document.querySelector("th") && !!document.querySelector("mjx-container")`)
	s.await(`!/<\/?(p|h\d|svg|script|img|th)\b|"option"/.test(document.body.innerText)`)
	for _, width := range widths {
		s.resize(width, 1000)
		s.checkReadable("export")
	}

	s.load(tour)
	wantText(t, s.run("viz.Compare(a, b)"), "undefined", "Run All Above")
}

func distrustsStrangers(_ *testing.T, s *session) {
	const harmless = `!document.querySelector("[onerror], [href^=javascript], .discocat-chart svg")`
	s.open(strangers)
	s.await(`document.querySelector(".discocat-chart").innerText.includes("trust the notebook")`)
	s.await(harmless)
	s.export(strangers)
	s.await(`document.querySelector(".discocat-chart img").naturalWidth > 0 && !!document.querySelector("h1")`)
	s.await(harmless)
}

//go:embed testdata/gallery.txt
var gallery string

func fitsLongSentences(t *testing.T, s *session) {
	const charts = 14
	writeNotebook(t, s.folder, "gallery.ipynb", gallery)
	s.open("gallery.ipynb")
	s.run("%noautoget")
	s.do(panel + `.content.widgets[0].inputHidden = true`)
	s.await(drawn(charts))
	shown := s.do(`return [...document.querySelectorAll(".jp-OutputArea :is(text, p)")].map(text => text.textContent).join(" ")`).(string)
	wantText(t, shown, "unknown word “instrumnet”; did you mean instrument", "first · multiply", "second · add", "copy-object: dogs chase cats", " 2011 ")
	if strings.Contains(shown, "#") {
		t.Errorf("a dimension is shown as a number: %s", shown)
	}
	s.await(`["#0a7fc2", "#e69f00"].every(colour => document.querySelectorAll(".discocat-chart")[4].querySelector("[fill='" + colour + "']"))`)
	for _, theme := range []string{"Dark", "Light"} {
		s.do(`await jupyterapp.commands.execute("apputils:change-theme", {theme: "JupyterLab ` + theme + `"})`)
		s.await(`document.body.dataset.jpThemeName == "JupyterLab ` + theme + `" && !document.getElementById("jupyterlab-splash")`)
		for _, width := range widths {
			s.resize(width, 8600)
			s.checkReadable("gallery-" + theme)
		}
	}

	// The file browser opens a page with its scripts off.
	s.do(`await jupyterapp.commands.execute("docmanager:open", {path: "a/new/folder/page.html"})`)
	s.await(`(frame => !frame.sandbox.contains("allow-scripts") &&
		[...frame.contentDocument.querySelectorAll(".discocat-chart img")].filter(image => image.naturalWidth > 0).length == ` + literal(charts) + `)(
		` + panel + `.node.querySelector("iframe"))`)
	s.screenshot("viewer")
	s.errors = nil // Chromium reports each script that it blocks
	s.visit("file://" + filepath.Join(s.folder, "a/new/folder/page.html"))
	s.await(drawn(charts))
	s.resize(widths[0], 1000)
	s.checkReadable("page")
}

func pointsOutTypos(t *testing.T, s *session) {
	s.open("01-corpus.ipynb")
	s.run("%noautoget")
	wantText(t, s.runCell(`"music"), 8`, `"musik"), 8`), "did you mean music")
	wantText(t, s.runCell(`"music"), 8`, `"ships"), 8`), "Strongest contexts of “ships”")

	s.open("05-evaluation.ipynb")
	s.runCell("func load(", "var mine = discocat.Multiply\nfunc load(")
	wantText(t, s.runCell("soldiers invade", "soldeirs invade"), "soldeirs", "did you mean soldier") //nolint:misspell // the typo is the test
	wantText(t, s.runCell("soldiers invade towns", "doctor traet patient"), "did you mean treat")
}

func saysWhatWentWrong(t *testing.T, s *session) {
	writeNotebook(t, s.folder, "faults.ipynb",
		importsViz+"\n"+`import "github.com/go-echarts/go-echarts/v2/charts"`+"\nvar x = func() int { viz.Skip(os.ErrNotExist); return 0 }()",
		"%%\nviz.Show(charts.NewWordCloud())",
		"%%\n"+`viz.SavePage("faults.ipynb/page.html", "")`,
		`import "github.com/discocat-go/discocat/eval"`+"\n%%\n"+`viz.Need(0, &eval.MissingError{Name: "gs2011"})`,
		"!discocat fetch --help")
	s.open("faults.ipynb")
	const notice = "Note: file does not exist"
	wantText(t, s.run("%noautoget"), notice)
	second := s.run("NewWordCloud")
	wantText(t, second, "a wordCloud chart needs more")
	if strings.Contains(second, notice) {
		t.Error("a later cell repeats the notice")
	}
	wantText(t, s.run("%noautoget"), notice)
	wantText(t, s.run("SavePage"), "was not saved")
	wantText(t, s.run("MissingError"), "Skipped: ", "!discocat fetch gs2011")
	wantText(t, s.run("--help"), "discocat fetch [")
}

// busyCell makes a file and then waits to be interrupted.
const busyCell = `%%
stop := make(chan os.Signal, 1)
signal.Notify(stop, os.Interrupt)
os.Create("busy")
<-stop
`

func awaitBusy(t *testing.T, s *session) {
	t.Helper()
	if !eventually(func() bool { return os.Remove(filepath.Join(s.folder, "busy")) == nil }) {
		t.Fatal("the cell never ran")
	}
}

func stopsTheQueue(t *testing.T, s *session) {
	const (
		runAll    = `jupyterapp.commands.execute("notebook:run-all-cells");`
		interrupt = `await jupyterapp.commands.execute("notebook:interrupt-kernel");`
	)
	check := func(when string) {
		t.Helper()
		wantText(t, s.run("alive"), "alive") // the kernel takes cells in order, so the queue is done with
		if os.Remove(filepath.Join(s.folder, "queued")) == nil {
			t.Errorf("%s, the next cell ran", when)
		}
	}
	writeNotebook(t, s.folder, "queue.ipynb", "%noautoget\n"+busyCell, "%%\n"+`os.Create("queued")`, "%%\n"+`println("alive")`)
	s.open("queue.ipynb")
	s.do(runAll)
	awaitBusy(t, s)
	s.do(interrupt)
	check("stopped while running")

	s.do(`const begun = new Promise(done => ` + panel + `.sessionContext.iopubMessage.connect((_, m) => m.header.msg_type == "execute_input" && done()));` +
		runAll + `await begun;` + interrupt)
	check("stopped while compiling")

	_ = os.Remove(filepath.Join(s.folder, "busy")) // the cell may have got that far
	s.do(panel + `.content.widgets[0].model.sharedModel.source = "%%\nmistake()";` + "await " + runAll)
	check("after an error")
}

func leavesNothing(t *testing.T, s *session) {
	writeNotebook(t, s.folder, "deaf.ipynb", "%noautoget\n"+busyCell+"time.Sleep(time.Hour)")
	s.open("deaf.ipynb")
	s.do(`jupyterapp.commands.execute("notebook:run-all-cells")`)
	awaitBusy(t, s)
	wantText(t, strings.Join(s.processes(), "\n"), "jupyter-lab", "gonb -go_work", "gopls")
	s.visit("about:blank")
	ok(t, syscall.Kill(-s.command.Process.Pid, syscall.SIGINT)) // as a terminal does
	ok(t, s.command.Wait())
	if !eventually(func() bool { return s.processes() == nil }) {
		t.Errorf("still running: %q", s.processes())
	}
	s.errors = nil // the page may have seen the server go
}

func TestAKernelEndsWhenJupyterIsKilled(t *testing.T) {
	l, _ := realLab(t)
	folder := t.TempDir()
	s := session{cache: folder} // for its list of processes
	cell := "%noautoget\n%%\n" + `jupyter, _ := strconv.Atoi(os.Getenv("JPY_PARENT_PID"))
		os.Create("ran")
		if jupyter > 1 { syscall.Kill(jupyter, syscall.SIGKILL) }
		signal.Ignore(os.Interrupt)
		time.Sleep(time.Hour)`
	t.Setenv(sessionVariable, s.cache)
	_, err := l.Check(t.Context(), []string{writeNotebook(t, folder, "fatal.ipynb", cell)}, "")
	wantError(t, err, "killed")
	if !files.Exists(filepath.Join(folder, "ran")) || !eventually(func() bool { return s.processes() == nil }) {
		t.Errorf("still running: %q", s.processes())
	}
}
