// Package custom holds the out-of-tree plugins of this process, which like its feature gates are the same for every scheduler in it.
package custom

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	fwk "k8s.io/kube-scheduler/framework"
	frameworkruntime "k8s.io/kubernetes/pkg/scheduler/framework/runtime"
)

var (
	// Registry is complete before any scheduler is built.
	Registry = frameworkruntime.Registry{}

	mu sync.Mutex
	// instances are those of the scheduler that was built last, by profile and name.
	instances = map[string]map[string]fwk.Plugin{}

	notebook atomic.Pointer[func(pod *v1.Pod, key, text string)]
)

// Register keeps hold of what the factory makes, since the framework hands out no plugin that lacks queueing hints. The plugin is not wrapped.
func Register(name string, factory frameworkruntime.PluginFactory) error {
	return Registry.Register(name, func(ctx context.Context, args runtime.Object, handle fwk.Handle) (fwk.Plugin, error) {
		plugin, err := factory(ctx, args, handle)
		if err != nil {
			return nil, err
		}
		mu.Lock()
		defer mu.Unlock()
		if instances[handle.ProfileName()] == nil {
			instances[handle.ProfileName()] = map[string]fwk.Plugin{}
		}
		instances[handle.ProfileName()][name] = plugin
		return plugin, nil
	})
}

// Names are in order.
func Names() []string { return slices.Sorted(maps.Keys(Registry)) }

// Instances returns the plugins that the profile runs, by name.
func Instances(profile string) map[string]fwk.Plugin {
	mu.Lock()
	defer mu.Unlock()
	return maps.Clone(instances[profile])
}

// TakeNotes says where notes go from now on.
func TakeNotes(take func(pod *v1.Pod, key, text string)) { notebook.Store(&take) }

// Note does nothing if nobody takes notes.
func Note(pod *v1.Pod, key, text string) {
	if take := notebook.Load(); take != nil && pod != nil {
		(*take)(pod, key, text)
	}
}
