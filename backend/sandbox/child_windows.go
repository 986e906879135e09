package sandbox

import "syscall"

// detached keeps Ctrl-C from reaching the children, so that the parent can stop them in order.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP, HideWindow: true}
}
