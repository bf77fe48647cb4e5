package lab

import (
	"encoding/json"
	"fmt"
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

// writeNotebook writes a notebook whose cells are the given code.
func writeNotebook(t *testing.T, folder, name string, sources ...string) string {
	t.Helper()
	var cells []object
	for _, source := range sources {
		cells = append(cells, codeCell(source))
	}
	return writeCells(t, folder, name, cells...)
}

type object = map[string]any

// codeCell returns a cell with some HTML outputs.
func codeCell(source string, fragments ...string) object {
	outputs := []object{}
	for _, fragment := range fragments {
		outputs = append(outputs, object{"output_type": "display_data", "metadata": object{}, "data": object{"text/html": fragment}})
	}
	return object{"cell_type": "code", "source": source, "metadata": object{}, "outputs": outputs, "execution_count": nil}
}

func writeCells(t *testing.T, folder, name string, cells ...object) string {
	t.Helper()
	metadata := object{"kernelspec": object{"name": "gonb", "display_name": "Go"}}
	content, err := json.Marshal(object{"nbformat": 4, "nbformat_minor": 4, "metadata": metadata, "cells": cells})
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
		charts := strings.Count(string(executed), `class=\"discocat-chart `)
		if charts == 0 {
			t.Errorf("%s drew no chart", name)
		}
		b.visit("file://" + filepath.Join(output, name+".html"))
		b.await(drawn(charts))
		b.await(`!!document.querySelector("mjx-container") && !document.querySelector("[data-mjx-error]")`)
		for _, width := range widths {
			b.resize(width, 1000)
			b.checkReadable(name)
		}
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
	b.await(`[...document.querySelectorAll(".discocat-chart > div")].every(plot => {
		echarts.getInstanceByDom(plot).dispatchAction({type: "showTip", seriesIndex: 0, dataIndex: 0});
		return plot.lastElementChild != plot.firstElementChild && plot.lastElementChild.textContent.includes("onerror") })`)
	b.await(`!document.querySelector("img")`)
	b.checkQuiet("page")
}

// VS Code sets an output's HTML, and then appends a copy of each script to it.
func TestChartsDrawAsVSCodeRunsThem(t *testing.T) {
	realLab(t)
	path := filepath.Join(t.TempDir(), "empty.html")
	ok(t, viz.SavePage(path, "outputs"))
	fragment, err := viz.HTML(viz.Law("snake", "1 η; ε 1 = 1"))
	ok(t, err)
	b := newBrowser(t)
	b.visit("file://" + path)
	b.await(`!!window.echarts && document.readyState == "complete"`)
	for range 2 {
		b.do(`const output = document.body.appendChild(document.createElement("div"));
			output.innerHTML = ` + literal(fragment) + `;
			for (const script of [...output.querySelectorAll("script")]) {
				const copy = Object.assign(document.createElement("script"), {text: script.text, type: script.type});
				output.appendChild(copy).remove();
			}`)
	}
	b.await(drawn(2))
	b.checkQuiet("outputs")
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
