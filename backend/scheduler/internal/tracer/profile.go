package tracer

import (
	"maps"

	"k8s.io/apimachinery/pkg/util/sets"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/apis/config"
	"k8s.io/kubernetes/pkg/scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/defaultpreemption"

	"github.com/schedlab/schedlab/backend/scheduler/internal/custom"
	"github.com/schedlab/schedlab/backend/scheduler/internal/facts"
)

// profile is one profile's framework, decorated. Plugins hold the inner framework, so calls
// they make, such as preemption's dry runs, are not mistaken for the scheduler's own.
type profile struct {
	framework.Framework
	tracer *Tracer
	facts  *facts.Source

	plugins *config.Plugins
	filters []string
	weights map[string]int64
	// instances are the real plugins, by name.
	instances map[string]fwk.Plugin
	// preemption is nil if the profile has DefaultPreemption switched off.
	preemption  *defaultpreemption.DefaultPreemption
	fitStrategy string
	// memory belongs to the scheduling cycle.
	memory memory
}

func newProfile(t *Tracer, inner framework.Framework, settings config.KubeSchedulerProfile) *profile {
	p := &profile{
		Framework: inner,
		tracer:    t,
		plugins:   inner.ListPlugins(),
		weights:   map[string]int64{},
		instances: map[string]fwk.Plugin{},
	}
	p.filters = namesOf(p.plugins.Filter, nil)
	for _, plugin := range p.plugins.Score.Enabled {
		p.weights[plugin.Name] = int64(plugin.Weight)
	}
	// This list is the only exported way to the plugin objects. It has every filter that can requeue a pod.
	for _, plugin := range inner.EnqueueExtensions() {
		p.instances[plugin.Name()] = plugin
		if dp, ok := plugin.(*defaultpreemption.DefaultPreemption); ok {
			p.preemption = dp
			dp.Evaluator.Interface = &victimFinder{Interface: dp.Evaluator.Interface, tracer: t}
		}
	}
	maps.Copy(p.instances, custom.Instances(settings.SchedulerName))
	var affinity *config.NodeAffinityArgs
	for _, c := range settings.PluginConfig {
		switch args := c.Args.(type) {
		case *config.NodeResourcesFitArgs:
			p.fitStrategy = string(args.ScoringStrategy.Type)
		case *config.NodeAffinityArgs:
			affinity = args
		}
	}
	p.facts = facts.NewSource(inner, affinity)
	return p
}

// namesOf lists the plugins of an extension point, less the skipped ones.
func namesOf(set config.PluginSet, skipped sets.Set[string]) []string {
	var names []string
	for _, plugin := range set.Enabled {
		if !skipped.Has(plugin.Name) {
			names = append(names, plugin.Name)
		}
	}
	return names
}
