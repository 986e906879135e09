package sim

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/klog/v2"
	"k8s.io/kubernetes/pkg/controller/daemon"
	daemonutil "k8s.io/kubernetes/pkg/controller/daemon/util"

	"github.com/schedlab/schedlab/backend/internal/cluster"
)

// RunDaemonSets creates and places the DaemonSet pods that the nodes lack. It returns them as they were created.
func (s *Simulator) RunDaemonSets(nodes []string, options PlaceOptions) []*v1.Pod {
	var created []*v1.Pod
	for _, set := range s.DaemonSets() {
		created = append(created, s.createDaemonPods(set, nodes)...)
	}
	s.ScheduleAll(created, options)
	return created
}

// createDaemonPods creates the pods that the DaemonSet's controller would, for those of the nodes that have none.
func (s *Simulator) createDaemonPods(set *appsv1.DaemonSet, nodes []string) []*v1.Pod {
	served := sets.New[string]()
	for _, pod := range s.podsByWorkload[set.UID] {
		served.Insert(TargetNodeOf(pod))
	}
	var created []*v1.Pod
	for _, node := range nodes {
		shouldRun, _ := daemon.NodeShouldRunDaemonPod(klog.FromContext(s.ctx), s.nodes[node], set)
		if !shouldRun || served.Has(node) || s.hasTerminatingPodOf(set, node) {
			continue
		}
		pod, err := s.daemonPodFor(set, node)
		if err == nil {
			pod, err = s.createPod(pod, set.Name+"-"+node)
		}
		// The controller could not create a pod that is refused either.
		if err == nil {
			created = append(created, pod)
		}
	}
	return created
}

func (s *Simulator) hasTerminatingPodOf(set *appsv1.DaemonSet, node string) bool {
	return slices.ContainsFunc(s.TerminatingOn(node), func(pod *v1.Pod) bool { return metav1.IsControlledBy(pod, set) })
}

// mayStayOn reports whether the DaemonSet's controller leaves its pod on the node of that name.
func (s *Simulator) mayStayOn(set *appsv1.DaemonSet, node string) bool {
	if s.nodes[node] == nil {
		return false
	}
	_, mayStay := daemon.NodeShouldRunDaemonPod(klog.FromContext(s.ctx), s.nodes[node], set)
	return mayStay
}

// daemonPodFor returns the admitted pod that a DaemonSet would create for one node.
func (s *Simulator) daemonPodFor(set *appsv1.DaemonSet, node string) (*v1.Pod, error) {
	pod := podOf(cluster.WorkloadOf(set), &set.Spec.Template)
	if revision := s.daemonRevisions[set.UID]; revision != "" {
		metav1.SetMetaDataLabel(&pod.ObjectMeta, appsv1.ControllerRevisionHashLabelKey, revision)
	}
	daemonutil.AddOrUpdateDaemonPodTolerations(&pod.Spec)
	pod.Spec.Affinity = daemonutil.ReplaceDaemonSetPodNodeNameNodeAffinity(pod.Spec.Affinity, node)
	return s.Admit(pod)
}

// TargetNodeOf returns the node that a DaemonSet's pod is on, or is meant for.
func TargetNodeOf(pod *v1.Pod) string {
	node, _ := daemonutil.GetTargetNodeName(pod) // it fails for a pod that is meant for no node
	return node
}
