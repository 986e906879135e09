package sandbox

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// detached keeps Ctrl-C from reaching the children, so that the parent can stop them in order. It also gives them no console window.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}
