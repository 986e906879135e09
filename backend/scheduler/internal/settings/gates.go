package settings

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apiserver/pkg/util/compatibility"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
	basecompatibility "k8s.io/component-base/compatibility"
	"k8s.io/component-base/featuregate"

	"github.com/schedlab/schedlab/backend/internal/wire"
)

// setGates sets this process's feature gates and emulated version, as kube-scheduler's flags of
// those names would. It must precede load, because the default plugins depend on the gates.
func setGates(gates, emulatedVersion string) []wire.Fault {
	registry := compatibility.DefaultComponentGlobalsRegistry
	registry.ComponentGlobalsOrRegister(basecompatibility.DefaultKubeComponent,
		compatibility.DefaultBuildEffectiveVersion(), utilfeature.DefaultMutableFeatureGate)
	if faults := unknownGates(gates); len(faults) > 0 {
		return faults
	}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	registry.AddFlags(flags)
	// The version goes first and alone, so that a refusal can be laid at the right flag.
	for _, setting := range [][2]string{{"emulated-version", emulatedVersion}, {"feature-gates", gates}} {
		name, value := setting[0], setting[1]
		var err error
		if value != "" {
			err = flags.Set(name, value)
		}
		if err == nil {
			err = registry.Set()
		}
		if err == nil {
			err = utilerrors.NewAggregate(registry.Validate())
		}
		if err != nil {
			return []wire.Fault{{Flag: "--" + name, Message: err.Error()}}
		}
	}
	return nil
}

func unknownGates(gates string) []wire.Fault {
	known := utilfeature.DefaultMutableFeatureGate.GetAllVersioned()
	var choices []string
	for name := range known {
		choices = append(choices, string(name))
	}
	var faults []wire.Fault
	for setting := range strings.SplitSeq(gates, ",") {
		name, _, _ := strings.Cut(strings.TrimSpace(setting), "=")
		name = strings.TrimPrefix(name, basecompatibility.DefaultKubeComponent+":")
		if _, ok := known[featuregate.Feature(name)]; !ok && name != "" {
			faults = append(faults, wire.Fault{
				Flag: "--feature-gates", Message: fmt.Sprintf("unknown feature gate %q", name), Got: name, Choices: choices,
			})
		}
	}
	return faults
}
