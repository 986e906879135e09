package enginetest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	v1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/component-helpers/storage/volume"
	daemonutil "k8s.io/kubernetes/pkg/controller/daemon/util"
	"sigs.k8s.io/yaml"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/manifest/writer"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

// fixture is one YAML file: a cluster at rest, and what to ask about it. No controller runs in these tests, so a
// fixture says where each pod is, and gives the status of objects such as PodDisruptionBudgets.
type fixture struct {
	// Config holds the fields of a KubeSchedulerConfiguration. FeatureGates are the names of gates to turn on.
	Config       map[string]any `json:"config"`
	FeatureGates []string       `json:"featureGates"`

	// Nodes, Pods and Claims are short forms. Objects are any other Kubernetes objects, written in full.
	Nodes   []nodeEntry       `json:"nodes"`
	Pods    []podEntry        `json:"pods"`
	Claims  []claimEntry      `json:"claims"`
	Objects []json.RawMessage `json:"objects"`

	// Autoscaling has the cluster's pools and prices.
	Autoscaling autoscaling.Setup `json:"autoscaling"`

	// Imported, if it is set, is when the cluster was imported. Admission is then learned from its pods.
	Imported time.Time `json:"imported"`

	// Explain puts the scheduler's decision on each Pending pod into the golden file.
	Explain bool `json:"explain"`
	// Questions are asked in order, on one simulator.
	Questions []whatif.Question `json:"questions"`
}

// nodeEntry is a node. It has 4 CPU, 8Gi of memory and room for 110 pods, unless Resources says otherwise.
type nodeEntry struct {
	Name      string              `json:"name"`
	Zone      string              `json:"zone"`
	Labels    map[string]string   `json:"labels"`
	Resources v1.ResourceList     `json:"resources"`
	Taints    []v1.Taint          `json:"taints"`
	Cordoned  bool                `json:"cordoned"`
	Images    []v1.ContainerImage `json:"images"`
	// Down makes it a node that has been NotReady for a while, with the taints of one.
	Down        bool              `json:"down"`
	Annotations map[string]string `json:"annotations"`
	// Pool and Type make it an on-demand node of that NodePool, with that instance type. Type also gives it that size.
	Pool string `json:"pool"`
	Type string `json:"type"`
	// Count, if it is set, makes that many nodes, named NAME-0 and so on.
	Count int `json:"count"`
}

// podEntry is one bare pod, or a workload with its pods. The pods have the label app=NAME, and are created in the
// order of the file.
type podEntry struct {
	Name string `json:"name"`
	// Kind is the kind of the workload. It is empty for a bare pod. Any unknown kind stands for a custom controller.
	Kind string `json:"kind"`
	// CPU is the request of the one container, if Spec lists no containers.
	CPU string `json:"cpu"`

	// Node is where a bare pod runs. Without it, the pod is Pending.
	Node string `json:"node"`
	// Nodes has the node of each running pod of a workload, and Pending counts its other pods.
	Nodes   []string `json:"nodes"`
	Pending int      `json:"pending"`
	// PendingOn has the node of each Pending pod of a DaemonSet.
	PendingOn []string `json:"pendingOn"`
	// OldNodes has the node of each running pod of a Deployment's previous revision.
	OldNodes []string `json:"oldNodes"`

	// Metadata, Spec and Status are those of each pod.
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     v1.PodSpec        `json:"spec"`
	Status   v1.PodStatus      `json:"status"`
	// Sidecar is the CPU request of a container that the workload's pods have, and its template lacks.
	Sidecar string `json:"sidecar"`
	// PodsHave is merged into each pod of a workload, which then differs from the template.
	PodsHave json.RawMessage `json:"podsHave"`
	// Workload is merged into the workload, as in {spec: {replicas: 3}}.
	Workload json.RawMessage `json:"workload"`
}

// claimEntry is a PersistentVolumeClaim of 1Gi. If Volume is set, the claim is bound to a volume of the same name,
// into which Volume is merged.
type claimEntry struct {
	Name       string                        `json:"name"`
	Class      string                        `json:"class"`
	AccessMode v1.PersistentVolumeAccessMode `json:"accessMode"`
	Volume     json.RawMessage               `json:"volume"`
}

func readFixture(t *testing.T, path string) fixture {
	t.Helper()
	text, err := os.ReadFile(path)
	check(t, err)
	var f fixture
	check(t, yaml.UnmarshalStrict(text, &f))
	return f
}

var builtInTypes = autoscaling.NewCatalog(autoscaling.PriceList{}, nil)

// clusterBuilder expands the short forms of a fixture into objects.
type clusterBuilder struct {
	t       *testing.T
	objects sim.Objects
}

// objects returns the fixture's cluster as the engine would get it from a session.
func (f fixture) objects(t *testing.T) sim.Objects {
	b := clusterBuilder{t: t, objects: sim.Objects{}}
	for _, text := range f.Objects {
		b.addJSON(text)
	}
	if !b.hasDefaultNamespace() {
		b.add(&v1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: metav1.NamespaceDefault}})
	}
	for _, entry := range f.Nodes {
		if entry.Count == 0 {
			b.addNode(entry.Name, entry)
		}
		for i := range entry.Count {
			b.addNode(fmt.Sprint(entry.Name, "-", i), entry)
		}
	}
	for _, entry := range f.Claims {
		b.addClaim(entry)
	}
	for _, entry := range f.Pods {
		b.addPods(entry)
	}
	return b.objects
}

func (b clusterBuilder) hasDefaultNamespace() bool {
	for _, object := range b.objects {
		if namespace, ok := object.(*v1.Namespace); ok && namespace.Name == metav1.NamespaceDefault {
			return true
		}
	}
	return false
}

func (b clusterBuilder) addJSON(text []byte) {
	_, err := b.objects.Load(wire.Object{Key: strconv.Itoa(len(b.objects)), Value: text})
	check(b.t, err)
}

func (b clusterBuilder) add(object runtime.Object) {
	text, err := writer.ToUnstructured(object).MarshalJSON()
	check(b.t, err)
	b.addJSON(text)
}

// merge sets the fields that the fixture has written on an object.
func (b clusterBuilder) merge(fields json.RawMessage, object any) {
	if fields != nil {
		check(b.t, yaml.UnmarshalStrict(fields, object))
	}
}

func (b clusterBuilder) addNode(name string, entry nodeEntry) {
	resources := v1.ResourceList{
		v1.ResourceCPU:    resource.MustParse("4"),
		v1.ResourceMemory: resource.MustParse("8Gi"),
		v1.ResourcePods:   resource.MustParse("110"),
	}
	if known, isKnown := builtInTypes.Type(entry.Type); isKnown {
		resources = maps.Clone(known.Capacity)
	}
	maps.Copy(resources, entry.Resources)
	node := &v1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, UID: types.UID(name), Labels: maps.Clone(entry.Labels)},
		Spec:       v1.NodeSpec{Taints: entry.Taints},
		Status: v1.NodeStatus{
			Capacity:    resources,
			Allocatable: resources,
			Images:      entry.Images,
			Conditions:  []v1.NodeCondition{{Type: v1.NodeReady, Status: v1.ConditionTrue}},
		},
	}
	metav1.SetMetaDataLabel(&node.ObjectMeta, v1.LabelHostname, name)
	if entry.Zone != "" {
		node.Labels[v1.LabelTopologyZone] = entry.Zone
	}
	if entry.Type != "" {
		node.Labels[v1.LabelInstanceTypeStable] = entry.Type
	}
	if entry.Pool != "" {
		const capacityType = "karpenter.sh/capacity-type"
		node.Labels[cluster.KarpenterPoolLabel] = entry.Pool
		node.Labels[capacityType] = cmp.Or(node.Labels[capacityType], autoscaling.OnDemand)
	}
	if entry.Cordoned {
		sim.Cordon(node)
	}
	node.Annotations = entry.Annotations
	if entry.Down {
		node.Status.Conditions[0].Status = v1.ConditionUnknown
		sim.AddTaint(node, v1.Taint{Key: v1.TaintNodeUnreachable, Effect: v1.TaintEffectNoSchedule})
		sim.AddTaint(node, v1.Taint{Key: v1.TaintNodeUnreachable, Effect: v1.TaintEffectNoExecute})
	}
	b.add(node)
}

func (b clusterBuilder) addClaim(entry claimEntry) {
	size := v1.ResourceList{v1.ResourceStorage: resource.MustParse("1Gi")}
	modes := []v1.PersistentVolumeAccessMode{cmp.Or(entry.AccessMode, v1.ReadWriteOnce)}
	claim := &v1.PersistentVolumeClaim{
		ObjectMeta: metadata(entry.Name),
		Spec: v1.PersistentVolumeClaimSpec{
			StorageClassName: &entry.Class,
			AccessModes:      modes,
			Resources:        v1.VolumeResourceRequirements{Requests: size},
		},
	}
	if entry.Volume != nil {
		bound := &v1.PersistentVolume{
			ObjectMeta: metav1.ObjectMeta{Name: entry.Name},
			Spec: v1.PersistentVolumeSpec{
				StorageClassName: entry.Class,
				AccessModes:      modes,
				Capacity:         size,
				ClaimRef:         &v1.ObjectReference{Namespace: claim.Namespace, Name: claim.Name, UID: claim.UID},
			},
			Status: v1.PersistentVolumeStatus{Phase: v1.VolumeBound},
		}
		b.merge(entry.Volume, bound)
		b.add(bound)
		claim.Spec.VolumeName = bound.Name
		claim.Status.Phase = v1.ClaimBound
		metav1.SetMetaDataAnnotation(&claim.ObjectMeta, volume.AnnBindCompleted, "yes")
	}
	b.add(claim)
}

func metadata(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: name, UID: types.UID("uid-" + name)}
}

func controlledBy(apiVersion, kind string, owner metav1.ObjectMeta) []metav1.OwnerReference {
	return []metav1.OwnerReference{
		{APIVersion: apiVersion, Kind: kind, Name: owner.Name, UID: owner.UID, Controller: new(true)},
	}
}

func (entry podEntry) template() v1.PodTemplateSpec {
	template := v1.PodTemplateSpec{ObjectMeta: *entry.Metadata.DeepCopy(), Spec: *entry.Spec.DeepCopy()}
	if template.Labels["app"] == "" {
		metav1.SetMetaDataLabel(&template.ObjectMeta, "app", entry.Name)
	}
	if len(template.Spec.Containers) == 0 {
		container := v1.Container{Name: "main", Image: "app"}
		if entry.CPU != "" {
			container.Resources.Requests = v1.ResourceList{v1.ResourceCPU: resource.MustParse(entry.CPU)}
		}
		template.Spec.Containers = []v1.Container{container}
	}
	return template
}

// addPods adds the entry's workload, if it has one, and the pods that its controller would have made.
func (b clusterBuilder) addPods(entry podEntry) {
	template := entry.template()
	if entry.Kind == "" {
		b.addPod(entry.Name, template, entry.Node, entry.Status)
		return
	}
	nodes := slices.Concat(entry.Nodes, make([]string, entry.Pending))
	workload := b.addWorkload(entry, int32(len(nodes)))
	if workload != nil {
		template = *workload.Template.DeepCopy()
	}
	apiVersion := "apps/v1"
	if entry.Kind == "Job" {
		apiVersion = "batch/v1"
	}
	template.OwnerReferences = controlledBy(apiVersion, entry.Kind, metadata(entry.Name))
	switch entry.Kind {
	case "Deployment":
		old := b.addReplicaSet(entry.Name, "1", template)
		for i, node := range entry.OldNodes {
			b.addPod(fmt.Sprint(entry.Name, "-old-", i), old, node, entry.Status)
		}
		template = b.addReplicaSet(entry.Name, currentRevision, template)
	case "DaemonSet":
		for _, node := range entry.Nodes {
			b.addPod(entry.Name+"-"+node, daemonTemplate(template, node), node, entry.Status)
		}
		for _, node := range entry.PendingOn {
			b.addPod(entry.Name+"-"+node, daemonTemplate(template, node), "", entry.Status)
		}
		return
	}
	template = *template.DeepCopy()
	b.merge(entry.PodsHave, &template)
	if entry.Sidecar != "" {
		sidecar := v1.Container{Name: "istio-proxy", Image: "proxy"}
		sidecar.Resources.Requests = v1.ResourceList{v1.ResourceCPU: resource.MustParse(entry.Sidecar)}
		template.Spec.Containers = append(template.Spec.Containers, sidecar)
	}
	for i, node := range nodes {
		name := fmt.Sprint(entry.Name, "-", i)
		b.addPod(name, withStatefulSetClaims(template, workload, name), node, entry.Status)
	}
}

const (
	revisionAnnotation = "deployment.kubernetes.io/revision"
	currentRevision    = "2"
)

// addWorkload adds the entry's workload and returns it. For a custom controller it adds nothing and returns nil.
func (b clusterBuilder) addWorkload(entry podEntry, replicas int32) *cluster.Workload {
	meta := metadata(entry.Name)
	template := entry.template()
	selector := &metav1.LabelSelector{MatchLabels: map[string]string{"app": template.Labels["app"]}}
	var object metav1.Object
	switch entry.Kind {
	case "Deployment":
		meta.Annotations = map[string]string{revisionAnnotation: currentRevision}
		spec := appsv1.DeploymentSpec{Replicas: &replicas, Selector: selector, Template: template}
		object = &appsv1.Deployment{ObjectMeta: meta, Spec: spec}
	case "ReplicaSet":
		spec := appsv1.ReplicaSetSpec{Replicas: &replicas, Selector: selector, Template: template}
		object = &appsv1.ReplicaSet{ObjectMeta: meta, Spec: spec}
	case "StatefulSet":
		spec := appsv1.StatefulSetSpec{Replicas: &replicas, Selector: selector, Template: template}
		object = &appsv1.StatefulSet{ObjectMeta: meta, Spec: spec}
	case "DaemonSet":
		object = &appsv1.DaemonSet{ObjectMeta: meta, Spec: appsv1.DaemonSetSpec{Selector: selector, Template: template}}
	case "Job":
		template.Spec.RestartPolicy = v1.RestartPolicyNever
		object = &batchv1.Job{ObjectMeta: meta, Spec: batchv1.JobSpec{Parallelism: &replicas, Template: template}}
	default:
		return nil
	}
	b.merge(entry.Workload, object)
	b.add(object.(runtime.Object))
	return cluster.WorkloadOf(object)
}

// addReplicaSet adds one revision of a Deployment, and returns the template for its pods.
func (b clusterBuilder) addReplicaSet(deployment, revision string, template v1.PodTemplateSpec) v1.PodTemplateSpec {
	set := &appsv1.ReplicaSet{ObjectMeta: metadata(deployment + "-rev" + revision)}
	set.Annotations = map[string]string{revisionAnnotation: revision}
	set.OwnerReferences = controlledBy("apps/v1", "Deployment", metadata(deployment))
	template = *template.DeepCopy()
	template.Labels[appsv1.DefaultDeploymentUniqueLabelKey] = "rev" + revision
	template.OwnerReferences = controlledBy("apps/v1", "ReplicaSet", set.ObjectMeta)
	set.Spec = appsv1.ReplicaSetSpec{Selector: &metav1.LabelSelector{MatchLabels: template.Labels}, Template: template}
	b.add(set)
	return template
}

// daemonTemplate returns the template for a DaemonSet's pod on one node.
func daemonTemplate(template v1.PodTemplateSpec, node string) v1.PodTemplateSpec {
	template = *template.DeepCopy()
	daemonutil.AddOrUpdateDaemonPodTolerations(&template.Spec)
	template.Spec.Affinity = daemonutil.ReplaceDaemonSetPodNodeNameNodeAffinity(template.Spec.Affinity, node)
	return template
}

// withStatefulSetClaims adds the volumes that a StatefulSet gives one pod. Other workloads give none.
func withStatefulSetClaims(template v1.PodTemplateSpec, workload *cluster.Workload, pod string) v1.PodTemplateSpec {
	if workload == nil || workload.Kind != "StatefulSet" {
		return template
	}
	template = *template.DeepCopy()
	for _, claim := range workload.Object.(*appsv1.StatefulSet).Spec.VolumeClaimTemplates {
		claimed := v1.Volume{Name: claim.Name}
		claimed.PersistentVolumeClaim = &v1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name + "-" + pod}
		template.Spec.Volumes = append(template.Spec.Volumes, claimed)
	}
	return template
}

// addPod adds a pod that is Ready on the node, or Pending if the node is empty.
func (b clusterBuilder) addPod(name string, template v1.PodTemplateSpec, node string, status v1.PodStatus) {
	template = *template.DeepCopy()
	pod := &v1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec, Status: status}
	pod.Namespace = cmp.Or(pod.Namespace, metav1.NamespaceDefault)
	pod.Name = name
	pod.UID = types.UID("pod-" + name)
	pod.CreationTimestamp = metav1.Date(2026, time.January, 1, 0, 0, len(b.objects), 0, time.UTC)
	b.setPriority(pod)
	pod.Status.Phase = v1.PodPending
	if node != "" {
		pod.Spec.NodeName = node
		pod.Status.Phase = v1.PodRunning
		if pod.Status.Conditions == nil {
			pod.Status.Conditions = []v1.PodCondition{{Type: v1.PodReady, Status: v1.ConditionTrue}}
		}
	}
	b.add(pod)
}

// setPriority fills in the priority of the pod's class, as admission does. The class "deleted" has been removed since.
func (b clusterBuilder) setPriority(pod *v1.Pod) {
	pod.Spec.Priority = new(int32(0))
	if pod.Spec.PriorityClassName == "" || pod.Spec.PriorityClassName == "deleted" {
		return
	}
	for _, object := range b.objects {
		if class, ok := object.(*schedulingv1.PriorityClass); ok && class.Name == pod.Spec.PriorityClassName {
			pod.Spec.Priority = &class.Value
			pod.Spec.PreemptionPolicy = class.PreemptionPolicy
			return
		}
	}
	b.t.Fatalf("pod %s names the PriorityClass %s, which the fixture lacks", pod.Name, pod.Spec.PriorityClassName)
}
