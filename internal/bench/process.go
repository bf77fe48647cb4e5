package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	source "github.com/discocat-go/discocat"
	"github.com/discocat-go/discocat/internal/store"
)

// process prepares a program to run on the cores that we have. OpenBLAS is left to
// choose its own kernels.
func (b *bench) process(argv ...string) *exec.Cmd {
	cmd := exec.CommandContext(b.ctx, argv[0], argv[1:]...)
	cmd.Stderr = os.Stderr
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "OPENBLAS_") })
	cmd.Env = append(cmd.Env, fmt.Sprint("OMP_NUM_THREADS=", runtime.GOMAXPROCS(0)))
	return cmd
}

// program builds the discocat command, with or without assembly, and returns its path.
func (b *bench) program(tags string) string {
	path := b.path("discocat" + tags + ".exe")
	if _, err := os.Stat(path); err != nil {
		check(b.process("go", "build", "-tags", tags, "-o", path, source.Module+"/cmd/discocat").Run())
	}
	return path
}

// timedProcess returns the median time of a whole process, whose output is discarded.
func (b *bench) timedProcess(argv ...string) float64 {
	return timed(func() { check(b.process(argv...).Run()) })
}

// watchedProcess also returns the peak of resident memory, which only Linux tells. It asks
// while the process runs, since a child's final account includes its parent's memory.
func (b *bench) watchedProcess(argv ...string) (seconds float64, peak int64) {
	seconds = timed(func() {
		var notices strings.Builder
		cmd, done := b.process(argv...), make(chan error)
		cmd.Stderr = &notices
		check(cmd.Start())
		go func() { done <- cmd.Wait() }()
		for tick := time.Tick(20 * time.Millisecond); ; {
			select {
			case err := <-done:
				if err != nil {
					check(fmt.Errorf("%w: %s", err, &notices))
				}
				return
			case <-tick:
				status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
				_, after, _ := bytes.Cut(status, []byte("VmHWM:"))
				var kilobytes int64
				_, _ = fmt.Sscan(string(after), &kilobytes)
				peak = max(peak, kilobytes<<10)
			}
		}
	})
	return seconds, peak
}

// A task is a peer's input, with our answers for it to check. Slices of float32 and
// uint32 become NumPy arrays, and anything else JSON.
type task map[string]any

// peer runs a script of the peers folder, and returns the times that it prints, in seconds.
func (b *bench) peer(script string, t task) (seconds map[string]float64) {
	path, meta := b.path("task.npz"), task{"cores": runtime.GOMAXPROCS(0), "budget": budget.Seconds()}
	check(store.WriteFile(path, func(file io.Writer) error {
		w := store.NewWriter(file)
		for name, value := range t {
			switch value := value.(type) {
			case []float32:
				store.Put(w, name, value)
			case []uint32:
				store.Put(w, name, value)
			default:
				meta[name] = value
			}
		}
		return w.Close(store.Format{Name: "benchmark task"}, meta)
	}))
	check(json.Unmarshal(must(b.process(b.python, b.path("peers/"+script), path).Output()), &seconds))
	return seconds
}
