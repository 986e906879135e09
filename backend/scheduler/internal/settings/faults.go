package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins"

	"github.com/schedlab/schedlab/backend/internal/wire"
)

// writtenProfile is a profile as the user wrote it. Defaulting reorders the lists, so only
// this form gives paths that lead to a line of the file.
type writtenProfile struct {
	Plugins      map[string]map[string][]named
	PluginConfig []named
}

type named struct{ Name string }

type mention struct{ path, plugin string }

func mentions(profiles []writtenProfile) []mention {
	var all []mention
	for i, p := range profiles {
		for _, point := range slices.Sorted(maps.Keys(p.Plugins)) {
			for _, list := range []string{"enabled", "disabled"} {
				for j, plugin := range p.Plugins[point][list] {
					if plugin.Name != "*" || list == "enabled" {
						all = append(all, mention{fmt.Sprintf("profiles[%d].plugins.%s.%s[%d].name", i, point, list, j), plugin.Name})
					}
				}
			}
		}
		for j, plugin := range p.PluginConfig {
			all = append(all, mention{fmt.Sprintf("profiles[%d].pluginConfig[%d].name", i, j), plugin.Name})
		}
	}
	return all
}

// unknownPlugins is stricter than kube-scheduler, which silently ignores a misspelt name under
// disabled or pluginConfig: the user would take the default behaviour for their own.
func unknownPlugins(profiles []writtenProfile) []wire.Fault {
	known := slices.Sorted(maps.Keys(plugins.NewInTreeRegistry()))
	var faults []wire.Fault
	for _, m := range mentions(profiles) {
		if !slices.Contains(known, m.plugin) {
			faults = append(faults, wire.Fault{Path: m.path, Message: fmt.Sprintf("unknown plugin %q", m.plugin), Got: m.plugin, Choices: known})
		}
	}
	return faults
}

func faultsOf(errs utilerrors.Aggregate) []wire.Fault {
	if errs == nil {
		return nil
	}
	var faults []wire.Fault
	for _, err := range utilerrors.Flatten(errs).Errors() {
		fault := wire.Fault{Message: err.Error()}
		if fieldErr, ok := errors.AsType[*field.Error](err); ok {
			fault.Path = fieldErr.Field
		}
		faults = append(faults, fault)
	}
	return faults
}

// BuildFault locates an error of scheduler.New, which names a plugin but no path, at the last
// place where the configuration mentions that plugin.
func BuildFault(config []byte, err error) wire.Fault {
	fault := wire.Fault{Message: strings.TrimPrefix(err.Error(), "initializing profiles: ")}
	var written struct{ Profiles []writtenProfile }
	if json.Unmarshal(config, &written) != nil {
		return fault
	}
	for _, m := range mentions(written.Profiles) {
		if strings.Contains(err.Error(), strconv.Quote(m.plugin)) {
			fault.Path = m.path
		}
	}
	return fault
}
