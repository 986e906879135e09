package manifest

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/runtime"
	configv1 "k8s.io/kube-scheduler/config/v1"

	"github.com/schedlab/schedlab/backend/internal/wire"
)

const configKind = "KubeSchedulerConfiguration"

// SchedulerConfig is a KubeSchedulerConfiguration whose fields exist and have the right types.
// Whether their values make sense is for the scheduler to say.
type SchedulerConfig struct {
	JSON []byte
	// Text is its YAML, with the author's comments.
	Text   string
	source Source
}

// ReadSchedulerConfig reads one KubeSchedulerConfiguration.
func ReadSchedulerConfig(file string, data []byte) (*SchedulerConfig, error) {
	var r report
	doc, ok := r.only(file, data)
	if !ok {
		return nil, r.problems.Err()
	}
	config := r.config(doc)
	if config == nil {
		return nil, r.problems.Err()
	}
	text, err := Text(data) // as it was laid out, since it has the file to itself
	config.Text = strings.ReplaceAll(text, "\r\n", "\n")
	return config, err
}

// config returns nil if it refuses the document.
func (r *report) config(doc document) *SchedulerConfig {
	fields, _ := doc.value.(map[string]any)
	for _, want := range [][2]string{{"kind", configKind}, {"apiVersion", configv1.SchemeGroupVersion.String()}} {
		if fields[want[0]] != want[1] {
			r.refuse(doc.At(want[0], "a scheduler configuration needs `%s: %s`", want[0], want[1]))
			return nil
		}
	}
	var config configv1.KubeSchedulerConfiguration
	before := len(r.problems)
	if r.decode(doc, &config) {
		r.checkPluginArgs(doc.Source, config)
	}
	text, textErr := textOf(doc.node)
	data, err := json.Marshal(doc.value)
	if err = errors.Join(textErr, err); err != nil {
		r.refuse(doc.At("", "%v", err))
	}
	if len(r.problems) > before {
		return nil
	}
	return &SchedulerConfig{JSON: data, Text: text, source: doc.Source}
}

// textOf writes a document with its comments.
func textOf(node *yaml.Node) (string, error) {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(node), encoder.Close())
	return text.String(), err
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
