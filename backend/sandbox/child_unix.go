//go:build unix

package sandbox

import "syscall"

// detached keeps Ctrl-C from reaching the children, so that the parent can stop them in order.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// lowerPriority takes the child's group, since on Linux a process is only its first thread.
func lowerPriority(pid int) error { return syscall.Setpriority(syscall.PRIO_PGRP, pid, 10) }
