//go:build !linux

package lab

import "syscall"

// apart leaves a child in the terminal's process group, since nothing here would end it
// if this process were killed. Kernels that Jupyter abandons end themselves.
func apart() *syscall.SysProcAttr { return nil }
