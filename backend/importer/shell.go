package importer

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/schedlab/schedlab/backend/manifest"
)

// shellTimeout bounds the wait for a shell whose start-up files hang.
const shellTimeout = 5 * time.Second

// usualFolders are where cloud tools get installed, in case the shell does not tell.
var usualFolders = []string{
	"/opt/homebrew/bin", "/usr/local/bin", "/snap/bin", "/home/linuxbrew/.linuxbrew/bin",
	"~/.local/bin", "~/bin", "~/.krew/bin", "~/google-cloud-sdk/bin", "~/.azure-kubelogin",
}

// shellEnvironment is what a terminal would have. Both -l and -i are needed: zsh reads .zshrc only for the one, and
// bash reads .profile only for the other. It is empty on Windows, which has no SHELL and gives every program the same.
var shellEnvironment = sync.OnceValue(func() map[string]string {
	const marker = "schedlab-environment\n"
	ctx, cancel := context.WithTimeout(context.Background(), shellTimeout)
	defer cancel()
	command := exec.CommandContext(ctx, os.Getenv("SHELL"), "-l", "-i", "-c", "echo "+strings.TrimSpace(marker)+"; /usr/bin/env -0")
	command.SysProcAttr, command.WaitDelay = withoutTerminal(), 100*time.Millisecond
	output, _ := command.Output() // a shell that fails may have printed it all the same
	_, listing, _ := strings.Cut(string(output), marker)
	variables := map[string]string{}
	entries := strings.Split(listing, "\x00")
	for _, entry := range entries[:len(entries)-1] {
		if name, value, ok := strings.Cut(entry, "="); ok {
			variables[name] = value
		}
	}
	return variables
})

// findProgram returns a command's path, or "", and the environment to run it in. A program that was started
// from a shell has the environment that its user meant, and asks the shell only for a command that it cannot find.
func findProgram(command string, desktop bool) (path string, environment []string) {
	if path, err := exec.LookPath(command); err == nil && !desktop {
		return path, os.Environ()
	}
	for name, value := range shellEnvironment() {
		environment = append(environment, name+"="+value)
	}
	folders := slices.Concat(filepath.SplitList(shellEnvironment()["PATH"]), filepath.SplitList(os.Getenv("PATH")))
	for _, folder := range usualFolders {
		folders = append(folders, manifest.FromHome(folder))
	}
	folders = slices.DeleteFunc(folders, func(folder string) bool { return !filepath.IsAbs(folder) })
	// A plugin runs other programs in turn, so it needs the PATH even if it was found without.
	environment = slices.Concat(environment, os.Environ(), []string{"PATH=" + strings.Join(folders, string(os.PathListSeparator))})
	if filepath.Base(command) != command {
		folders = []string{""}
	}
	for _, folder := range folders {
		if path, err := exec.LookPath(filepath.Join(folder, command)); err == nil {
			return path, environment
		}
	}
	return "", nil
}
