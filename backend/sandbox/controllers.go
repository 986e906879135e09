package sandbox

import (
	"fmt"
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/internal/wire"
)

// usualControllers are those that make, remove or account for pods and what pods depend on.
var usualControllers = []string{
	"deployment-controller", "replicaset-controller", "replicationcontroller-controller", "statefulset-controller",
	"daemonset-controller", "job-controller",
	"garbage-collector-controller", "pod-garbage-collector-controller", "namespace-controller", "serviceaccount-controller",
	"node-lifecycle-controller", "taint-eviction-controller", "disruption-controller", "resourcequota-controller",
	"persistentvolume-binder-controller", "persistentvolumeclaim-protection-controller", "persistentvolume-protection-controller",
	"volumeattributesclass-protection-controller", "ephemeral-volume-controller", wire.VolumeProvisioner,
	"resourceclaim-controller", "device-taint-eviction-controller", "podgroup-protection-controller",
}

// optionalControllers act by the clock, so a session with them does not stay as it was left.
var optionalControllers = []string{"cronjob-controller", "ttl-after-finished-controller"}

// CheckControllers returns a fault for each entry of Options.Controllers that names no controller.
func CheckControllers(entries []string) []wire.Fault {
	known := slices.Concat(usualControllers, optionalControllers)
	var faults []wire.Fault
	for _, entry := range entries {
		if name := strings.TrimPrefix(entry, "-"); entry != "*" && !slices.Contains(known, name) && !slices.Contains(known, name+"-controller") {
			if !strings.HasSuffix(name, "-controller") && !strings.HasPrefix(name, "volume-") {
				name += "-controller"
			}
			faults = append(faults, wire.Fault{Flag: "--controllers", Message: fmt.Sprintf("the sandbox has no controller %q", entry), Got: name, Choices: known})
		}
	}
	return faults
}

// chosenControllers starts from the usual ones unless the entries name some and lack "*".
func chosenControllers(entries []string) []string {
	listed := func(prefix, name string) bool {
		return slices.Contains(entries, prefix+name) || slices.Contains(entries, prefix+strings.TrimSuffix(name, "-controller"))
	}
	usual := slices.Contains(entries, "*") || !slices.ContainsFunc(entries, func(e string) bool { return !strings.HasPrefix(e, "-") })
	return slices.DeleteFunc(slices.Concat(usualControllers, optionalControllers), func(name string) bool {
		wanted := listed("", name) || usual && slices.Contains(usualControllers, name)
		return !wanted || listed("-", name)
	})
}

// running names the controllers to run. In a sandbox that follows another cluster, they would fight its own.
func (o Options) running() []string {
	if o.Mode != wire.ModeLive {
		return nil
	}
	return chosenControllers(o.Controllers)
}
