package importer

import "syscall"

// withoutTerminal keeps a console window from flashing up.
func withoutTerminal() *syscall.SysProcAttr { return &syscall.SysProcAttr{HideWindow: true} }
