//go:build unix

package importer_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schedlab/schedlab/backend/importer"
	"github.com/schedlab/schedlab/backend/internal/kinds"
)

func TestTheManualHasEveryImportedKind(t *testing.T) {
	manual, err := os.ReadFile("../../docs/import.md")
	check(t, err)
	if command := importer.DumpCommand("prod.json"); !strings.Contains(string(manual), command+"\n") {
		t.Errorf("docs/import.md lacks this command:\n%s", command)
	}
	_, table, _ := strings.Cut(string(manual), "## What is read")
	table, _, _ = strings.Cut(table, "\n## ")
	for _, kind := range append(kinds.With(kinds.Imported), kinds.Karpenter...) {
		if !strings.Contains(table, " "+kind.Name) {
			t.Errorf("docs/import.md does not say that %s is read", kind.Name)
		}
	}
}

func TestTheDumpCommandAsksOnlyForWhatIsServed(t *testing.T) {
	// This kubectl's cluster has no alpha kinds, a broken API service, and look-alikes of imported kinds.
	const kubectl = `#!/bin/sh
if [ "$1" = api-resources ]; then
  printf '%s\n' nodes pods podtemplates secrets deployments.apps pods.metrics.k8s.io workloads.kueue.x-k8s.io
  exit 1
fi
echo "$@"
`
	folder := t.TempDir()
	check(t, os.WriteFile(filepath.Join(folder, "kubectl"), []byte(kubectl), 0o700))
	shell := exec.CommandContext(t.Context(), "sh", "-c", importer.DumpCommand("asked")+"; cat asked")
	shell.Dir = folder
	shell.Env = []string{"PATH=" + folder + ":" + os.Getenv("PATH")}
	asked, err := shell.CombinedOutput()
	check(t, err)
	if want := "get nodes,pods,deployments.apps -A -o json --show-managed-fields\n"; string(asked) != want {
		t.Errorf("kubectl was given %q, want %q", asked, want)
	}
}
