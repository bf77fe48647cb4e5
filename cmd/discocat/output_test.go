package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func contentsOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// inFarm moves to a folder with a text, its counts and its model.
func inFarm(t *testing.T) {
	t.Chdir(t.TempDir())
	writeText(t, "farm.txt", farm)
	mustPipe(t, "", "count", "farm.txt", "-o", "farm.counts")
	mustPipe(t, "", "build", "farm.counts", "-o", "farm.model", "--preset", "paper")
}

func TestOutputsReplaceOnlyTheirOwnKind(t *testing.T) {
	inFarm(t)
	const ratings = "phrase1,phrase2,rating\ndog,cat,3\ndog,fish,1\ncat,fish,2\n"
	writeText(t, "b.csv", ratings)
	writeText(t, "w.vec", "dog 1 0\ncat 0 1\n")
	for command, output := range map[string]string{
		"build farm.txt --preset paper -o":        "out",
		"count farm.txt -o":                       "out",
		"merge farm.counts -o":                    "out",
		"import w.vec -o":                         "out",
		"export -m farm.model -o":                 "out.txt",
		"export -m farm.model --max-words 3 -o":   "out.bin.gz",
		"export -m farm.model --verbs chase -o":   "out.npy",
		"eval -m farm.model -c add b.csv --items": "out.csv",
	} {
		args := append(strings.Fields(command), output)
		for _, precious := range []string{"It was a dark night.\n", ratings, "dog cat 3\ndog fish 1\n"} {
			writeText(t, output, precious)
			if _, err := pipe(t, "", args...); err == nil || !strings.Contains(err.Error(), "--force") || contentsOf(t, output) != precious {
				t.Errorf("%s over %q gave %v", command, precious, err)
			}
		}
		mustPipe(t, "", append(args, "--force")...)
		mustPipe(t, "", args...)
		if err := os.Chmod(output, 0o444); err != nil {
			t.Fatal(err)
		}
		if _, err := pipe(t, "", args...); err == nil || !strings.Contains(err.Error(), "read-only") {
			t.Errorf("%s over a read-only file gave %v", command, err)
		}
		os.Remove(output)
	}
	writeText(t, "stop.txt", "the")
	writeText(t, "v.words.txt", "my own list")
	for command, want := range map[string]string{
		"build farm.txt -o farm.counts":                            "is not a discocat model",
		"count farm.txt -o farm.model":                             "is not a discocat-counts",
		"build farm.txt --stop-words stop.txt -o stop.txt --force": "also an input",
		"merge . -o farm.counts":                                   "also an input",
		"export -m farm.model -o v.npy":                            "v.words.txt exists",
		"reproduce -o farm.txt":                                    "is not a report",
	} {
		if _, err := pipe(t, "", strings.Fields(command)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", command, err, want)
		}
	}
}

func TestStandardOutputIsAddedTo(t *testing.T) {
	inFarm(t)
	outputs := []string{"-"}
	if runtime.GOOS == "linux" {
		outputs = append(outputs, "log") // the file that /dev/stdout leads to
	}
	for _, output := range outputs {
		log, err := os.OpenFile(writeText(t, "log", "earlier\n"), os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			t.Fatal(err)
		}
		stdout := os.Stdout
		os.Stdout = log
		report, err := pipe(t, "", "count", "farm.txt", "-o", output)
		os.Stdout = stdout
		log.Close()
		if _, noDash := os.Stat("-"); err != nil || report != "" || noDash == nil || contentsOf(t, "log") != "earlier\n"+contentsOf(t, "farm.counts") {
			t.Errorf("-o %s gave %q, %v and the log %.20q", output, report, err, contentsOf(t, "log"))
		}
	}
}

func TestBuildingInsideTheCorpusTwice(t *testing.T) {
	inFarm(t)
	for _, command := range []string{"build . -o farm.model --preset paper --json", "count . -o farm.counts --json"} {
		var summary struct {
			Sentences int
			leftOut
		}
		err := json.Unmarshal([]byte(mustPipe(t, "", strings.Fields(command)...)), &summary)
		if err != nil || summary.Sentences != 4 || len(summary.LeftOut) != 2 || filepath.Ext(summary.LeftOut[0].File) != ".model" {
			t.Errorf("%s gave %+v, %v", command, summary, err)
		}
	}
}
