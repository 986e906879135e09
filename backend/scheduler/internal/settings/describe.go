package settings

import (
	"cmp"
	"maps"
	"slices"

	utilfeature "k8s.io/apiserver/pkg/util/feature"
	"k8s.io/component-base/featuregate"
	"k8s.io/kubernetes/pkg/scheduler/apis/config"

	"github.com/schedlab/schedlab/backend/internal/wire"
)

// describe lists a profile's plugins, given the extension points that its framework has filled.
func describe(profile config.KubeSchedulerProfile, filled *config.Plugins) wire.Profile {
	described := wire.Profile{Name: profile.SchedulerName}
	for _, point := range []struct {
		name string
		set  config.PluginSet
	}{
		{"PreEnqueue", filled.PreEnqueue}, {"QueueSort", filled.QueueSort}, {"Filter", filled.Filter}, {"PostFilter", filled.PostFilter},
		{"Score", filled.Score}, {"Reserve", filled.Reserve}, {"Permit", filled.Permit}, {"PreBind", filled.PreBind}, {"Bind", filled.Bind},
	} {
		for _, plugin := range point.set.Enabled {
			i := slices.IndexFunc(described.Plugins, func(p wire.Plugin) bool { return p.Name == plugin.Name })
			if i < 0 {
				i, described.Plugins = len(described.Plugins), append(described.Plugins, wire.Plugin{Name: plugin.Name})
			}
			described.Plugins[i].Points = append(described.Plugins[i].Points, point.name)
			described.Plugins[i].Weight += plugin.Weight // only Score's entries have one
		}
	}
	for _, c := range profile.PluginConfig {
		if args, ok := c.Args.(*config.NodeResourcesFitArgs); ok {
			described.FitStrategy = string(args.ScoringStrategy.Type)
		}
	}
	return described
}

// gates lists the feature gates that can be set at the emulated version. setGates must have run.
func gates() (list []wire.Gate) {
	specs := utilfeature.DefaultMutableFeatureGate.GetAll()
	for _, name := range slices.Sorted(maps.Keys(specs)) {
		if spec := specs[name]; !spec.LockToDefault && spec.PreRelease != featuregate.PreAlpha && name != "AllAlpha" && name != "AllBeta" {
			list = append(list, wire.Gate{
				Name: string(name), Stage: cmp.Or(string(spec.PreRelease), "GA"), Default: spec.Default, Enabled: utilfeature.DefaultFeatureGate.Enabled(name),
			})
		}
	}
	return list
}
