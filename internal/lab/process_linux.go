package lab

import "syscall"

// apart keeps the terminal's Ctrl-C from a child, and ends the child if this process is killed.
// Jupyter shuts its kernels down in order on SIGTERM, but abandons them on SIGINT.
func apart() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGTERM}
}
