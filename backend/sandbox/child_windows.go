package sandbox

import (
	"errors"
	"syscall"

	"golang.org/x/sys/windows"
)

// detached keeps Ctrl-C from reaching the children, so that the parent can stop them in order. It also gives them no console window.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}

func lowerPriority(pid int) error {
	process, err := windows.OpenProcess(windows.PROCESS_SET_INFORMATION, false, uint32(pid))
	if err != nil {
		return err
	}
	return errors.Join(windows.SetPriorityClass(process, windows.BELOW_NORMAL_PRIORITY_CLASS), windows.CloseHandle(process))
}
