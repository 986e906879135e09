//go:build unix

package importer

import "syscall"

// withoutTerminal keeps an interactive shell from taking over the terminal that Schedlab was started in.
func withoutTerminal() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
