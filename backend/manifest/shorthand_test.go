package manifest_test

import (
	"fmt"
	"testing"

	"github.com/schedlab/schedlab/backend/manifest"
)

func TestShorthand(t *testing.T) {
	for arg, want := range map[string]string{
		"taint:a:example.com/gpu=yes:NoSchedule,old-": "Taint node a [{example.com/gpu yes NoSchedule}] [{old  }]",
		"taint:a:gpu:NoExecute-":                      "Taint node a [] [{gpu  NoExecute}]",
		"label:shop/pod/web:tier=":                    "Label pod web [{tier  }] []",
		"ungate:web:example.com/review":               "Ungate pod web [] [{example.com/review  }]",
		"delete:clusterrole/system:viewer":            "Delete clusterrole system:viewer [] []",
		"step:scheduler":                              "Step scheduler  [] []",
	} {
		step, err := manifest.ReadStep(arg, nil)
		if err != nil {
			t.Errorf("%s: %v", arg, err)
		} else if a := step.Actions[0]; fmt.Sprintf("%s %s %s %v %v", a.Verb, a.Type, a.Name, a.Add, a.Remove) != want {
			t.Errorf("%s is %+v, want %s", arg, a, want)
		}
	}
	for arg, want := range map[string]string{
		"taint:a:gpu=yes":            "write a taint as KEY=VALUE:EFFECT",
		"taint:a:gpu:NoShedule":      `did you mean "NoSchedule"?`,
		"taint:a":                    "needs something to add or remove",
		"label:a:disk":               "write a label as KEY=VALUE",
		"label:a:disk=very fast":     "a valid label must be",
		"cordon:a:b":                 "only Taint and Label add",
		"pause:node-a":               "as in pause:scheduler",
		"add-nodes:larg=2":           `did you mean "large"?`,
		"add-nodes:small=many":       "a count from 1 to 10000",
		"add-nodes:small=10001":      "a count from 1 to 10000",
		"add-nodes:small=2:east,,b!": "cannot name a zone",
		"add-node:small":             `did you mean "add-nodes"?`,
	} {
		_, err := manifest.ReadStep(arg, nil)
		wantBadInput(t, err, want)
	}
}

func TestEveryPresetReads(t *testing.T) {
	for _, name := range manifest.Presets {
		if _, err := manifest.ReadPreset(name); err != nil {
			t.Error(err)
		}
	}
	_, err := manifest.ReadPreset("binpacking")
	wantBadInput(t, err, `did you mean "bin-packing"?`)
}
