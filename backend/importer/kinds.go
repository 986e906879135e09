// Package importer reads a real cluster, a dump of one or a recording of one, and turns it into what a
// session stores. It cannot write to a cluster, and hands on nothing that it has not redacted.
package importer

import (
	"cmp"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// kind is one that an import brings.
type kind struct {
	name, group, resource string
	// versions are those that the sandbox can decode, the best first.
	versions   []string
	namespaced bool
	// without says how verdicts suffer if the kind is missing. It is empty if they do not.
	without string
}

const (
	spreading = "replicas are not spread over nodes and zones by default"
	volumes   = "pods that use volumes may be refused here, or placed where they cannot run"
	attaching = "limits on attached volumes are not checked"
	devices   = "pods that claim devices may be refused here"
	gangs     = "pods of a group are judged one by one"
)

var (
	stable      = []string{"v1"}
	dynamic     = []string{"v1", "v1beta2", "v1beta1"}
	podGrouping = []string{"v1beta1", "v1alpha3"}
)

// kinds begin with the pods, whose list takes longest.
var kinds = []*kind{
	{"Pod", "", "pods", stable, true, "every node looks empty"},
	{"Node", "", "nodes", stable, false, "no pod fits anywhere, and going live deletes the pods that are placed"},
	{"Namespace", "", "namespaces", stable, false, "a namespaceSelector sees no label but the namespace's name"},
	{"PriorityClass", "scheduling.k8s.io", "priorityclasses", stable, false, ""},
	{"RuntimeClass", "node.k8s.io", "runtimeclasses", stable, false, ""},
	{"LimitRange", "", "limitranges", stable, true, ""},
	{"ResourceQuota", "", "resourcequotas", stable, true, ""},
	{"PodDisruptionBudget", "policy", "poddisruptionbudgets", stable, true, "preemption may choose other victims"},
	{"Service", "", "services", stable, true, spreading},
	{"Deployment", "apps", "deployments", stable, true, ""},
	{"ReplicaSet", "apps", "replicasets", stable, true, spreading},
	{"StatefulSet", "apps", "statefulsets", stable, true, spreading},
	{"DaemonSet", "apps", "daemonsets", stable, true, ""},
	{"ControllerRevision", "apps", "controllerrevisions", stable, true, ""},
	{"ReplicationController", "", "replicationcontrollers", stable, true, spreading},
	{"Job", "batch", "jobs", stable, true, ""},
	{"CronJob", "batch", "cronjobs", stable, true, ""},
	{"PersistentVolumeClaim", "", "persistentvolumeclaims", stable, true, volumes},
	{"PersistentVolume", "", "persistentvolumes", stable, false, volumes},
	{"StorageClass", "storage.k8s.io", "storageclasses", stable, false, volumes},
	{"CSIDriver", "storage.k8s.io", "csidrivers", stable, false, volumes},
	{"CSIStorageCapacity", "storage.k8s.io", "csistoragecapacities", stable, true, volumes},
	{"CSINode", "storage.k8s.io", "csinodes", stable, false, attaching},
	{"VolumeAttachment", "storage.k8s.io", "volumeattachments", stable, false, attaching},
	{"DeviceClass", "resource.k8s.io", "deviceclasses", dynamic, false, devices},
	{"ResourceSlice", "resource.k8s.io", "resourceslices", dynamic, false, devices},
	{"ResourceClaim", "resource.k8s.io", "resourceclaims", dynamic, true, devices},
	{"ResourceClaimTemplate", "resource.k8s.io", "resourceclaimtemplates", dynamic, true, ""},
	{"DeviceTaintRule", "resource.k8s.io", "devicetaintrules", []string{"v1", "v1beta2", "v1alpha3"}, false, "tainted devices look usable"},
	{"Workload", "scheduling.k8s.io", "workloads", podGrouping, true, ""},
	{"PodGroup", "scheduling.k8s.io", "podgroups", podGrouping, true, gangs},
	{"CompositePodGroup", "scheduling.k8s.io", "compositepodgroups", []string{"v1alpha3"}, true, gangs},
	{"Event", "", "events", stable, true, ""},
}

var (
	podKind, nodeKind, namespaceKind, eventKind = kindNamed("Pod"), kindNamed("Node"), kindNamed("Namespace"), kindNamed("Event")

	// directories holds the kinds that etcd does not keep under the name of their resource.
	directories = map[string]string{"nodes": "minions", "replicationcontrollers": "controllers", "services": "services/specs"}
)

// kindNamed returns nil for a kind that is not imported.
func kindNamed(name string) *kind {
	if i := slices.IndexFunc(kinds, func(k *kind) bool { return k.name == name }); i >= 0 {
		return kinds[i]
	}
	return nil
}

// kindOf returns nil also for a namesake in another group, and for a version that cannot be decoded.
func kindOf(gvk schema.GroupVersionKind) *kind {
	if k := kindNamed(gvk.Kind); k != nil && k.group == gvk.Group && slices.Contains(k.versions, gvk.Version) {
		return k
	}
	return nil
}

func (k *kind) in(version string) schema.GroupVersionKind {
	return schema.GroupVersionKind{Group: k.group, Version: version, Kind: k.name}
}

// key is where etcd keeps an object of the kind.
func (k *kind) key(namespace, name string) string {
	return path.Join("/registry", cmp.Or(directories[k.resource], k.resource), namespace, name)
}

// root is the path at which a server describes the kind's group.
func (k *kind) root(version string) string {
	if k.group == "" {
		return "/api/" + version
	}
	return "/apis/" + k.group + "/" + version
}

// list is the path at which a server lists the kind. The empty namespace means all.
func (k *kind) list(version, namespace string) string {
	if namespace == "" {
		return k.root(version) + "/" + k.resource
	}
	return k.root(version) + "/namespaces/" + namespace + "/" + k.resource
}
