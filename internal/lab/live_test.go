package lab

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/discocat-go/discocat/internal/files"
	"github.com/discocat-go/discocat/internal/store"
	"github.com/discocat-go/discocat/notebooks/viz"
)

// These tests use the real Jupyter, kernel and Chromium. They run if DISCOCAT_LAB_OUTPUT
// names the folder that "discocat lab --check --strict --output" wrote.
func realLab(t *testing.T) (l *Lab, output string) {
	t.Helper()
	if output = os.Getenv("DISCOCAT_LAB_OUTPUT"); output == "" {
		t.Skip("DISCOCAT_LAB_OUTPUT is not set")
	}
	l, err := Prepare(t.Context(), t.Output())
	ok(t, err)
	return l, output
}

// drawn is JavaScript that is true when the page has n charts, and ECharts has drawn each.
func drawn(n int) string {
	return fmt.Sprintf(`(charts => charts.length == %d && charts.every(c => c.querySelector("svg path") && c.querySelector("svg text")))(
		[...document.querySelectorAll(".discocat-chart")])`, n)
}

const hostile = `</script><img src=x onerror="console.error('ran')">`

// chartCells are the cells of a notebook that draws two charts.
var chartCells = []string{"%noautoget", `import "github.com/discocat-go/discocat/notebooks/viz"
%%
word := ` + "`" + hostile + "`" + `
viz.Show(viz.Bars(viz.Labels{Title: word}, []string{word}, viz.Group{Values: []float64{1}}), viz.Text(word), viz.Law("snake", "1 η; ε 1 = 1"))`}

func writeNotebook(t *testing.T, folder, name string, sources ...string) string {
	t.Helper()
	var cells []map[string]any
	for _, source := range sources {
		cells = append(cells, map[string]any{"cell_type": "code", "source": source, "metadata": struct{}{}, "outputs": []any{}, "execution_count": nil})
	}
	metadata := map[string]any{"kernelspec": map[string]string{"name": "gonb", "display_name": "Go"}}
	content, err := json.Marshal(map[string]any{"nbformat": 4, "nbformat_minor": 4, "metadata": metadata, "cells": cells})
	ok(t, err)
	ok(t, store.WriteBytes(filepath.Join(folder, name), content))
	return filepath.Join(folder, name)
}

func TestExportsDrawEveryChartOffline(t *testing.T) {
	l, output := realLab(t)
	notebooks, err := l.Notebooks()
	ok(t, err)
	b := newBrowser(t)
	for _, notebook := range notebooks {
		name := strings.TrimSuffix(filepath.Base(notebook), ".ipynb")
		executed, err := os.ReadFile(filepath.Join(output, name+".ipynb"))
		ok(t, err)
		charts := strings.Count(string(executed), `class=\"discocat-chart\"`)
		if charts == 0 {
			t.Errorf("%s drew no chart", name)
		}
		b.visit("file://" + filepath.Join(output, name+".html"))
		b.await(drawn(charts))
		b.await(`!!document.querySelector("mjx-container") && !document.querySelector("[data-mjx-error]")`)
		b.checkQuiet(name)
	}
}

func TestPageKeepsWordsAsText(t *testing.T) {
	realLab(t)
	path := filepath.Join(t.TempDir(), "page.html")
	ok(t, viz.SavePage(path, hostile,
		viz.Heatmap(viz.Labels{Title: hostile}, []string{hostile}, []string{hostile}, func(int, int) float64 { return 1 }),
		viz.Bars(viz.Labels{}, []string{hostile}, viz.Group{Name: hostile, Values: []float64{1}}, viz.Group{Values: []float64{2}}),
		viz.Table{Title: hostile, Columns: []string{hostile}, Rows: [][]any{{hostile}}}))
	b := newBrowser(t)
	b.visit("file://" + path)
	b.await(drawn(2))
	b.await(`[...document.querySelectorAll(".discocat-chart")].every(box => {
		echarts.getInstanceByDom(box).dispatchAction({type: "showTip", seriesIndex: 0, dataIndex: 0});
		return box.lastElementChild != box.firstElementChild && box.lastElementChild.textContent.includes("onerror") })`)
	b.await(`!document.querySelector("img")`)
	b.checkQuiet("page")
}

func TestJupyterLabOffline(t *testing.T) {
	l, _ := realLab(t)
	l.state = t.TempDir()
	ok(t, store.WriteBytes(filepath.Join(l.state, "config", "jupyter_lab_config.json"), []byte(`{"LabApp": {"expose_app_in_browser": true}}`)))
	folder := t.TempDir()
	notebooks, err := l.Notebooks()
	ok(t, err)
	_, err = Copy(notebooks, folder)
	ok(t, err)
	saved := writeNotebook(t, folder, "mine.ipynb", chartCells...)

	ctx, stop := context.WithCancel(t.Context())
	addresses, stopped := make(chan string, 1), make(chan error, 1)
	go func() {
		stopped <- l.Serve(ctx, Server{Folder: folder, Open: "mine.ipynb"}, func(address string) { addresses <- address })
		close(addresses)
	}()
	defer func() { stop(); ok(t, <-stopped) }()
	address := <-addresses
	root, _, _ := strings.Cut(address, "/lab/")
	reply, err := http.Get(root + "/api/contents")
	ok(t, err)
	reply.Body.Close()
	if !strings.HasPrefix(root, "http://127.0.0.1:") || reply.StatusCode != http.StatusForbidden {
		t.Errorf("%s answers %s with no token", root, reply.Status)
	}

	b := newBrowser(t)
	b.visit(address)
	b.await(`window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.connectionStatus == "connected"`)
	b.await(`jupyterapp.commands.execute("notebook:run-all-cells").then(() => true)`)
	b.await(drawn(2))
	b.await(`jupyterapp.commands.execute("docmanager:save").then(() => true)`)
	b.checkQuiet("running")
	if info, err := os.Stat(saved); err != nil || info.Size() > 100<<10 {
		t.Errorf("the saved notebook should be small: %v, %v", info, err)
	}

	b.visit(address)
	b.await(drawn(2))
	b.checkQuiet("reopening")

	b.visit(strings.Replace(address, "/lab/tree/", "/nbconvert/html/", 1))
	b.await(drawn(2))
	b.checkQuiet("exporting")

	b.visit(root + "/lab/workspaces/other/tree/" + filepath.Base(notebooks[0]))
	b.await(`[...document.querySelectorAll(".jp-OutputArea img")].some(image => image.naturalWidth > 0)`)
	b.checkQuiet("opening the untrusted tour")
}

func TestCheckReportsSkipsAndFailures(t *testing.T) {
	l, _ := realLab(t)
	folder := t.TempDir()
	const setup = "%noautoget\n" + `import "github.com/discocat-go/discocat/notebooks/viz"`
	results, err := l.Check(t.Context(), []string{
		writeNotebook(t, folder, "skips.ipynb", setup, "%%\nviz.Need(os.Open(\"absent\"))\npanic(1)", "%%\nprintln()"),
		writeNotebook(t, folder, "mistyped.ipynb", setup, "%%\nprintln(mistake)"),
		writeNotebook(t, folder, "nan.ipynb", setup, "%%\nviz.Show(viz.Scores(viz.Labels{}, viz.Score{Value: math.NaN()}))"),
	}, "")
	ok(t, err)
	if r := results[0]; !r.Passed(false) || r.Passed(true) || r.Cells != 3 {
		t.Errorf("a skip should fail only a strict check: %+v", r)
	}
	for i, cause := range []string{"undefined: mistake", "NaN"} {
		if r := results[i+1]; r.Passed(false) || !strings.HasPrefix(r.Failure, "cell 2") || !strings.Contains(r.Failure, cause) {
			t.Errorf("want cell 2 to fail with %q: %+v", cause, r)
		}
	}
}

func TestTimeCellsRunsThem(t *testing.T) {
	l, _ := realLab(t)
	trace := filepath.Join(t.TempDir(), "trace")
	times, err := l.TimeCells(t.Context(), "%noautoget", fmt.Sprintf("%%%%\nos.Create(%q)", trace))
	if err != nil || len(times) != 2 || !files.Exists(trace) {
		t.Errorf("got %v, %v", times, err)
	}
	if _, err := l.TimeCells(t.Context(), "%%\nmistake()"); err == nil {
		t.Error("a cell that does not compile was timed")
	}
}
