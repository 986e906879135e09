package importer

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// withoutTerminal keeps a console window from flashing up.
func withoutTerminal() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}
