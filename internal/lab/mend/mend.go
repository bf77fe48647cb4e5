//go:build unix

// Package mend holds what the lab adds to the GoNB kernel. It is compiled into the
// kernel, and so imports only the standard library.
package mend

import (
	"os"
	"strings"
	"sync"
	"syscall"
	"time"
)

var queue = struct {
	sync.Mutex
	waiting map[string]bool
}{waiting: map[string]bool{}}

// Queue records that a request to run a cell has arrived.
func Queue(request string) {
	queue.Lock()
	defer queue.Unlock()
	queue.waiting[request] = true
}

// Drop cancels every request that is still waiting.
func Drop() {
	queue.Lock()
	defer queue.Unlock()
	clear(queue.waiting)
}

// Begin reports whether a request is still to be run and, if so, tells its process which cell it is.
func Begin(request string, metadata map[string]any) bool {
	queue.Lock()
	defer queue.Unlock()
	defer delete(queue.waiting, request)
	cell, _ := metadata["cellId"].(string)
	_ = os.Setenv("DISCOCAT_CELL", cell) // cache.CellVariable; no cell is named if this fails
	return queue.waiting[request]
}

// Advice returns what to add to the compiler's complaint, if anything.
func Advice(complaint string) string {
	if !strings.Contains(complaint, "undefined: ") {
		return ""
	}
	return "If a cell above declares this name, run that cell first: after a restart the kernel knows none of them.\n" +
		"Run → Run All Above Selected Cell does it.\n"
}

// FollowParent asks the kernel to stop once the program that started it has gone, and then insists.
func FollowParent() {
	for parent := os.Getppid(); os.Getppid() == parent; {
		time.Sleep(200 * time.Millisecond)
	}
	_ = syscall.Kill(os.Getpid(), syscall.SIGTERM)
	time.Sleep(5 * time.Second)
	EndGroup()
}

// EndGroup kills the process group that Jupyter made for the kernel: itself, gopls, and any cell or compiler.
func EndGroup() { _ = syscall.Kill(-os.Getpid(), syscall.SIGKILL) }
