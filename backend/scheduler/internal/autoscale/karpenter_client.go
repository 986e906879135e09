package autoscale

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	storagev1 "k8s.io/api/storage/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	karpv1 "sigs.k8s.io/karpenter/pkg/apis/v1"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
)

// reader is the client that Karpenter gets. It reads the simulator's objects, and has no connection to anything.
type reader struct {
	// The interface is nil. Karpenter writes only from controllers that do not run here.
	client.Client
	sim   *sim.Simulator
	zones zoneOrder
	// pools are those that Karpenter sees.
	pools []*NodePool
	// tracked, unless it is nil, takes the place of the pods on a node.
	tracked []v1.Pod
}

func (r *reader) Get(_ context.Context, key client.ObjectKey, object client.Object, _ ...client.GetOption) error {
	switch into := object.(type) {
	case *v1.Node:
		return copyInto(into, r.sim.Node(key.Name), "nodes", key)
	case *storagev1.CSINode:
		return copyInto(into, r.sim.CSINode(key.Name), "csinodes", key)
	case *v1.PersistentVolume:
		return copyInto(into, r.sim.Volume(key.Name), "persistentvolumes", key)
	case *v1.PersistentVolumeClaim:
		if r.zones.isNameOfOrder(key.Name) {
			*into = r.zones.claim(key.Name)
			return nil
		}
		return copyInto(into, r.sim.Claim(key.Namespace, key.Name), "persistentvolumeclaims", key)
	case *storagev1.StorageClass:
		if r.zones.isNameOfOrder(key.Name) {
			*into = r.zones.class(key.Name)
			return nil
		}
		return copyInto(into, r.sim.StorageClass(key.Name), "storageclasses", key)
	default:
		return fmt.Errorf("a %T is not among what Schedlab gives Karpenter", object)
	}
}

// copyInto makes a shallow copy of an object that may be nil. Karpenter changes none of those that it gets this way.
func copyInto[T any](into, found *T, resource string, key client.ObjectKey) error {
	if found == nil {
		return apierrors.NewNotFound(schema.GroupResource{Resource: resource}, key.Name)
	}
	*into = *found
	return nil
}

func valueOf[T any](object *T) T { return *object }

func (r *reader) List(_ context.Context, list client.ObjectList, options ...client.ListOption) error {
	asked := (&client.ListOptions{}).ApplyOptions(options)
	switch into := list.(type) {
	case *v1.PodList:
		into.Items = r.pods(asked)
	case *karpv1.NodePoolList:
		into.Items = lists.Map(r.pools, func(pool *NodePool) karpv1.NodePool { return *pool.NodePool })
	case *policyv1.PodDisruptionBudgetList:
		into.Items = lists.Map(r.sim.Budgets(), valueOf)
	case *appsv1.DaemonSetList:
		into.Items = lists.Map(r.sim.DaemonSets(), r.admittedDaemonSet)
	case *v1.NamespaceList:
		into.Items = lists.Map(lists.Filter(r.sim.Namespaces(), func(namespace *v1.Namespace) bool {
			return asked.LabelSelector.Matches(labels.Set(namespace.Labels))
		}), valueOf)
	default:
		return fmt.Errorf("a %T is not among what Schedlab gives Karpenter", list)
	}
	return nil
}

// pods returns the pods on one node, or the bound pods that a rule of another pod selects. Karpenter finds no Pending
// pod by itself. It is given those that it is to plan for.
func (r *reader) pods(asked *client.ListOptions) []v1.Pod {
	if asked.FieldSelector == nil {
		return lists.Map(r.sim.BoundPodsSelectedBy(asked.Namespace, asked.LabelSelector), valueOf)
	}
	node, _ := asked.FieldSelector.RequiresExactMatch("spec.nodeName")
	switch {
	case node == "":
		return nil
	case r.tracked != nil:
		return r.tracked
	default:
		return lists.Map(r.sim.PodsOn(node), func(pod *v1.Pod) v1.Pod { return *r.zones.addTo(ownCopy(pod)) })
	}
}

// ownCopy returns a copy of a pod that shares none of the fields which Karpenter changes when it schedules a pod.
func ownCopy(pod *v1.Pod) *v1.Pod {
	copied := *pod
	copied.Spec.Affinity = pod.Spec.Affinity.DeepCopy()
	copied.Spec.TopologySpreadConstraints = nil
	for _, constraint := range pod.Spec.TopologySpreadConstraints {
		copied.Spec.TopologySpreadConstraints = append(copied.Spec.TopologySpreadConstraints, *constraint.DeepCopy())
	}
	return &copied
}

// admittedDaemonSet returns a DaemonSet whose template has what admission adds. The real Karpenter learns that from
// one of the DaemonSet's pods.
func (r *reader) admittedDaemonSet(set *appsv1.DaemonSet) appsv1.DaemonSet {
	admitted := *set
	admitted.Spec.Template.Spec = *set.Spec.Template.Spec.DeepCopy()
	if pod, err := r.sim.PodFromTemplate(cluster.WorkloadOf(set)); err == nil {
		admitted.Spec.Template.Spec = *pod.Spec.DeepCopy()
	}
	return admitted
}
