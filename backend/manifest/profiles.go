package manifest

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"

	"go.yaml.in/yaml/v3"
	v1 "k8s.io/api/core/v1"
)

// packers are schedulers that are known to be kube-scheduler with bin-packing.
var packers = []string{"gke.io/optimize-utilization-scheduler"}

type namedProfile struct {
	SchedulerName string `yaml:"schedulerName"`
	PluginConfig  []any  `yaml:"pluginConfig,omitempty"`
}

// Schedulers are the names that its profiles serve.
func (c *SchedulerConfig) Schedulers() (names []string) {
	var written struct{ Profiles []namedProfile }
	_ = json.Unmarshal(c.JSON, &written) // its fields have been checked
	for _, profile := range written.Profiles {
		names = append(names, cmp.Or(profile.SchedulerName, v1.DefaultSchedulerName))
	}
	if len(names) == 0 {
		return []string{v1.DefaultSchedulerName}
	}
	return names
}

// WithProfiles returns the configuration with a profile added to stand in for each of the schedulers.
func WithProfiles(config string, schedulers []string) (*SchedulerConfig, error) {
	return editProfiles(config, func(profiles *yaml.Node) error {
		for _, name := range schedulers {
			profile, node := namedProfile{SchedulerName: name}, &yaml.Node{}
			if slices.Contains(packers, name) {
				profile.PluginConfig = []any{map[string]any{"name": "NodeResourcesFit", "args": map[string]any{"scoringStrategy": map[string]string{"type": "MostAllocated"}}}}
			}
			if err := node.Encode(profile); err != nil {
				return err
			}
			node.HeadComment = "Approximate: kube-scheduler stands in for a scheduler of the source."
			profiles.Content = append(profiles.Content, node)
		}
		return nil
	})
}

// WithDefaultName returns the configuration with the profile of the default scheduler under another name.
func WithDefaultName(config, scheduler string) (*SchedulerConfig, error) {
	return editProfiles(config, func(profiles *yaml.Node) error {
		for _, profile := range profiles.Content {
			if _, name := childOf(profile, "schedulerName"); name != nil && name.Value == v1.DefaultSchedulerName {
				name.SetString(scheduler)
			}
		}
		return nil
	})
}

// editProfiles hands over a list with at least one, which has a name. The configuration's comments stay.
func editProfiles(config string, edit func(profiles *yaml.Node) error) (*SchedulerConfig, error) {
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(config), &root); err != nil || len(root.Content) == 0 {
		return nil, cmp.Or(err, errors.New("the scheduler configuration is empty"))
	}
	scalar := func(value string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: value} }
	_, profiles := childOf(root.Content[0], "profiles")
	if profiles == nil {
		profiles = &yaml.Node{}
		root.Content[0].Content = append(root.Content[0].Content, scalar("profiles"), profiles)
	}
	// Kubernetes supplies the default profile, and a profile's default name, only while there is no other.
	if len(profiles.Content) == 0 {
		*profiles = yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{{Kind: yaml.MappingNode}}}
	}
	if _, name := childOf(profiles.Content[0], "schedulerName"); name == nil {
		profiles.Content[0].Content = slices.Insert(profiles.Content[0].Content, 0, scalar("schedulerName"), scalar(v1.DefaultSchedulerName))
	}
	if err := edit(profiles); err != nil {
		return nil, err
	}
	text, err := textOf(&root)
	if err != nil {
		return nil, err
	}
	return ReadSchedulerConfig("configuration", []byte(text))
}
