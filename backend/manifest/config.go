package manifest

import (
	"encoding/json"
	"fmt"
	"reflect"

	"k8s.io/apimachinery/pkg/runtime"
	configv1 "k8s.io/kube-scheduler/config/v1"

	"github.com/schedlab/schedlab/backend/internal/wire"
)

const configKind = "KubeSchedulerConfiguration"

// SchedulerConfig is a KubeSchedulerConfiguration whose fields exist and have the right types.
// Whether their values make sense is for the scheduler to say.
type SchedulerConfig struct {
	JSON   []byte
	source Source
}

// ReadSchedulerConfig reads one KubeSchedulerConfiguration.
func ReadSchedulerConfig(file string, data []byte) (*SchedulerConfig, error) {
	var r report
	doc, ok := r.only(file, data)
	if !ok {
		return nil, r.problems.Err()
	}
	fields, _ := doc.value.(map[string]any)
	for _, want := range [][2]string{{"kind", configKind}, {"apiVersion", configv1.SchemeGroupVersion.String()}} {
		if fields[want[0]] != want[1] {
			return nil, Problems{doc.At(want[0], "a scheduler configuration needs `%s: %s`", want[0], want[1])}
		}
	}
	var config configv1.KubeSchedulerConfiguration
	if r.decode(doc, &config) {
		r.checkPluginArgs(doc.Source, config)
	}
	if len(r.problems) > 0 {
		return nil, r.problems.Err()
	}
	text, err := json.Marshal(doc.value)
	return &SchedulerConfig{JSON: text, source: doc.Source}, err
}

// checkPluginArgs checks the arguments of in-tree plugins, whose type is the plugin's name with "Args".
func (r *report) checkPluginArgs(at Source, config configv1.KubeSchedulerConfiguration) {
	types := runtime.NewScheme()
	if err := configv1.AddToScheme(types); err != nil {
		panic(err) // registering fixed types fails only if the program is wrong
	}
	for i, profile := range config.Profiles {
		for j, plugin := range profile.PluginConfig {
			var args any
			if typed, err := types.New(configv1.SchemeGroupVersion.WithKind(plugin.Name + "Args")); err == nil && json.Unmarshal(plugin.Args.Raw, &args) == nil {
				r.check(at, fmt.Sprintf("profiles[%d].pluginConfig[%d].args", i, j), args, reflect.TypeOf(typed))
			}
		}
	}
}

// Problems puts the scheduler's faults at their lines. The configuration may be nil, for faults in
// flags or in a configuration that was stored.
func (c *SchedulerConfig) Problems(faults []wire.Fault) Problems {
	var problems Problems
	for _, fault := range faults {
		message := WithSpelling(fault.Message) + DidYouMean(fault.Got, fault.Choices)
		switch {
		case fault.Flag != "":
			problems = append(problems, Problem{Message: fault.Flag + ": " + message})
		case c == nil:
			problems = append(problems, Problem{Message: "the scheduler configuration: " + message})
		default:
			problems = append(problems, c.source.At(fault.Path, "%s", message))
		}
	}
	return problems
}
