package apply

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/schedlab/schedlab/backend/internal/phrase"
)

// undefaultedPodFields are the fields of a pod's spec that bear on scheduling or start a rollout, and have no default.
var undefaultedPodFields = []string{
	"nodeSelector", "affinity", "tolerations", "topologySpreadConstraints", "priorityClassName", "runtimeClassName",
	"schedulingGates", "resourceClaims", "resources", "hostNetwork", "initContainers", "containers", "volumes",
}

// namedList describes a list whose items a patch merges one by one.
type namedList struct {
	// key is the field that tells the items apart, and undefaulted is like undefaultedPodFields for an item.
	key         string
	undefaulted []string
}

var containerList = namedList{"name", []string{
	"resources", "env", "envFrom", "command", "args", "ports", "volumeMounts", "restartPolicy", "lifecycle",
	"livenessProbe", "readinessProbe", "startupProbe",
}}

var namedLists = map[string]namedList{
	"containers":     containerList,
	"initContainers": containerList,
	"env":            {"name", []string{"value", "valueFrom"}},
	"ports":          {"containerPort", []string{"hostPort"}},
	"volumeMounts":   {key: "mountPath"},
	"volumes":        {key: "name"},
}

// wholeFields are compared only as a whole, because the API server fills in defaults inside them.
var wholeFields = []string{"lifecycle", "livenessProbe", "readinessProbe", "startupProbe", "valueFrom"}

// warnOfUnstatedFields warns if an imported workload's pods have fields that its manifest lacks, and the import does
// not say whether an earlier manifest stated them. They stay, as with kubectl, but Helm might remove them.
func (r *stepRun) warnOfUnstatedFields(p *plannedObject, current *unstructured.Unstructured) {
	path := podSpecPaths[p.resource.name()]
	if path == nil || current.GetAnnotations()[v1.LastAppliedConfigAnnotation] != "" {
		return
	}
	stored, _, _ := unstructured.NestedMap(current.Object, path...)
	written, _, _ := unstructured.NestedMap(p.Object.Object, path...)
	if written == nil {
		return
	}
	unstated := unstatedFields(stored, written, "", undefaultedPodFields)
	unstated = append(unstated, unstatedTemplateMetadata(current, p.Unstructured, path)...)
	if len(unstated) == 0 {
		return
	}
	r.warnings.add(p.Object, "spec", fmt.Sprintf("its pod template keeps %s, which the manifest lacks. ",
		phrase.List(unstated))+adviceOnUnstatedFields)
}

const adviceOnUnstatedFields = "The import does not say whether an earlier manifest stated that, " +
	"in which case deploying would remove it. To remove a field here, set it to null."

// unstatedTemplateMetadata returns the labels and the annotations of a stored pod template that the written one lacks.
// It leaves out those that Kubernetes and kubectl add, such as restartedAt.
func unstatedTemplateMetadata(current, written *unstructured.Unstructured, specPath []string) []string {
	var paths []string
	for _, field := range []string{"labels", "annotations"} {
		path := slices.Concat(specPath[:len(specPath)-1], []string{"metadata", field})
		stored, _, _ := unstructured.NestedMap(current.Object, path...)
		stated, _, _ := unstructured.NestedMap(written.Object, path...)
		keys := slices.DeleteFunc(slices.Sorted(maps.Keys(stored)), isAddedByKubernetes)
		paths = append(paths, unstatedFields(stored, stated, field+".", keys)...)
	}
	return paths
}

func isAddedByKubernetes(key string) bool {
	domain, _, _ := strings.Cut(key, "/")
	return slices.Contains([]string{"kubectl.kubernetes.io", "batch.kubernetes.io", "controller-uid", "job-name"}, domain)
}

// unstatedFields returns the paths of what a patch leaves in the named fields, because the written mapping lacks it.
func unstatedFields(stored, written map[string]any, prefix string, names []string) []string {
	var paths []string
	for _, name := range names {
		value, isStated := written[name]
		storedFields, isMapping := stored[name].(map[string]any)
		switch {
		case stored[name] == nil || isMapping && len(storedFields) == 0:
		case !isStated:
			paths = append(paths, prefix+name)
		case value == nil, slices.Contains(wholeFields, name):
		case isMapping:
			fields, _ := value.(map[string]any)
			inner := slices.Sorted(maps.Keys(storedFields))
			paths = append(paths, unstatedFields(storedFields, fields, prefix+name+".", inner)...)
		case namedLists[name].key != "":
			paths = append(paths, namedLists[name].unstatedItems(stored[name], value, prefix+name)...)
		}
	}
	return paths
}

// unstatedItems is unstatedFields for the items of a list.
func (l namedList) unstatedItems(stored, written any, path string) []string {
	var paths []string
	storedItems, writtenItems := l.itemsByKey(stored), l.itemsByKey(written)
	for _, name := range slices.Sorted(maps.Keys(storedItems)) {
		itemPath := path + "[" + name + "]"
		if item := writtenItems[name]; item == nil {
			paths = append(paths, itemPath)
		} else {
			paths = append(paths, unstatedFields(storedItems[name], item, itemPath+".", l.undefaulted)...)
		}
	}
	return paths
}

func (l namedList) itemsByKey(list any) map[string]map[string]any {
	items, _ := list.([]any)
	byName := map[string]map[string]any{}
	for _, item := range items {
		fields, _ := item.(map[string]any)
		byName[fmt.Sprint(fields[l.key])] = fields
	}
	return byName
}
