package kindcheck

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"
	configv1 "k8s.io/kube-scheduler/config/v1"

	"github.com/schedlab/schedlab/backend/internal/builtin"
	"github.com/schedlab/schedlab/backend/manifest/action"
	"github.com/schedlab/schedlab/backend/manifest/schedulerconfig"
)

var (
	storageVersions  = []string{"storage.k8s.io/v1"}
	deviceVersions   = []string{"resource.k8s.io/v1", "resource.k8s.io/v1beta2", "resource.k8s.io/v1beta1"}
	podGroupVersions = []string{"scheduling.k8s.io/v1beta1", "scheduling.k8s.io/v1alpha3"}
)

// schedulingKinds are the kinds whose absence can change where pods go.
// Each has the apiVersions that a sandbox can serve, the preferred one first.
var schedulingKinds = map[string][]string{
	"Pod":                   {"v1"},
	"Node":                  {"v1"},
	"Namespace":             {"v1"},
	"Service":               {"v1"},
	"ReplicationController": {"v1"},
	"LimitRange":            {"v1"},
	"ResourceQuota":         {"v1"},
	"PersistentVolume":      {"v1"},
	"PersistentVolumeClaim": {"v1"},
	"Deployment":            {"apps/v1"},
	"ReplicaSet":            {"apps/v1"},
	"StatefulSet":           {"apps/v1"},
	"DaemonSet":             {"apps/v1"},
	"Job":                   {"batch/v1"},
	"CronJob":               {"batch/v1"},
	"PodDisruptionBudget":   {"policy/v1"},
	"PriorityClass":         {"scheduling.k8s.io/v1"},
	"RuntimeClass":          {"node.k8s.io/v1"},
	"StorageClass":          storageVersions,
	"CSIDriver":             storageVersions,
	"CSINode":               storageVersions,
	"CSIStorageCapacity":    storageVersions,
	"VolumeAttachment":      storageVersions,
	"DeviceClass":           deviceVersions,
	"ResourceSlice":         deviceVersions,
	"ResourceClaim":         deviceVersions,
	"ResourceClaimTemplate": deviceVersions,
	"DeviceTaintRule":       {"resource.k8s.io/v1", "resource.k8s.io/v1beta2", "resource.k8s.io/v1alpha3"},
	"Workload":              podGroupVersions,
	"PodGroup":              podGroupVersions,
	"CompositePodGroup":     {"scheduling.k8s.io/v1alpha3"},
}

// removedKinds are the kinds that built-in groups once had, and that nothing replaces. Old charts still hold them.
var removedKinds = []string{
	"PodSecurityPolicy", "ThirdPartyResource", "InitializerConfiguration", "ClusterCIDR",
	"PodScheduling", "PodSchedulingContext", "ResourceClass", "ResourceClassParameters", "ResourceClaimParameters",
}

// builtInKinds returns the group versions, past and present, of each kind that is not a custom resource.
// The preferred one comes first.
var builtInKinds = sync.OnceValue(func() map[string][]schema.GroupVersion {
	kinds := map[string][]schema.GroupVersion{
		"List":                     {{Version: "v1"}},
		"CustomResourceDefinition": {{Group: "apiextensions.k8s.io", Version: "v1"}},
		"APIService":               {{Group: "apiregistration.k8s.io", Version: "v1"}},
		schedulerconfig.Kind:       {configv1.SchemeGroupVersion},
	}
	for gvk, goType := range builtin.Scheme().AllKnownTypes() {
		// Lists and options are not objects, and a Scale in a file is the action.
		isObject := reflect.PointerTo(goType).Implements(reflect.TypeFor[metav1.Object]())
		if isObject && gvk.Kind != string(action.Scale) {
			kinds[gvk.Kind] = append(kinds[gvk.Kind], gvk.GroupVersion())
		}
	}
	for _, verb := range action.Names() {
		kinds[verb] = append(kinds[verb], schema.GroupVersion{Group: action.Group, Version: "v1"})
	}
	for _, versions := range kinds {
		slices.SortFunc(versions, preferredFirst)
	}
	return kinds
})

func preferredFirst(a, b schema.GroupVersion) int {
	return cmp.Or(version.CompareKubeAwareVersionStrings(b.Version, a.Version), strings.Compare(a.Group, b.Group))
}

// kindsByGroup returns the sorted kinds of each built-in group.
var kindsByGroup = sync.OnceValue(func() map[string][]string {
	groups := map[string][]string{}
	for _, kind := range builtInKindNames() {
		for _, served := range builtInKinds()[kind] {
			groups[served.Group] = slices.Compact(append(groups[served.Group], kind))
		}
	}
	return groups
})

func builtInKindNames() []string {
	return slices.Sorted(maps.Keys(builtInKinds()))
}

func preferredAPIVersion(builtInKind string) string {
	return builtInKinds()[builtInKind][0].String()
}
