package sim

import (
	"cmp"
	"maps"

	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"
	corev1helpers "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/klog/v2"

	"github.com/schedlab/schedlab/backend/internal/standin"
)

// podIndex files pods under a value, such as the name of their node, and then by key.
type podIndex[V comparable] map[V]map[string]*v1.Pod

func (index podIndex[V]) add(value V, key string, pod *v1.Pod) {
	if index[value] == nil {
		index[value] = map[string]*v1.Pod{}
	}
	index[value][key] = pod
}

func (index podIndex[V]) remove(value V, key string) { delete(index[value], key) }

// replacePod replaces one pod by another, in a way that can be rolled back. Either may be nil.
func (s *Simulator) replacePod(before, after *v1.Pod) {
	s.storePod(before, after)
	s.journal.addPodChange(before, after, func() { s.storePod(after, before) })
	s.updateBudgets(before, -1)
	s.updateBudgets(after, 1)
}

// storePod replaces one pod by another in every index and cache, and leaves the journal alone. Either may be nil.
func (s *Simulator) storePod(before, after *v1.Pod) {
	if before != nil {
		s.unindexPod(before)
	}
	if after != nil {
		s.indexPod(after)
	}
}

func (s *Simulator) indexPod(pod *v1.Pod) {
	s.addToSchedulerCache(pod)
	must(s.podIndexer.Add(pod))
	s.addToIndexes(pod)
}

// addToSchedulerCache touches nothing that addToIndexes does, so the two can run at once.
func (s *Simulator) addToSchedulerCache(pod *v1.Pod) {
	if IsUnbound(pod) {
		s.sched.Cache.AddPodGroupMember(pod)
	} else {
		must(s.sched.Cache.AddPod(klog.FromContext(s.ctx), pod))
	}
}

func (s *Simulator) addToIndexes(pod *v1.Pod) {
	key := Key(pod)
	s.pods[key] = pod
	s.podsByNode.add(pod.Spec.NodeName, key, pod)
	s.podsByWorkload.add(s.WorkloadUID(pod), key, pod)
	if IsUnbound(pod) {
		return
	}
	s.addToNode(pod)
}

func (s *Simulator) unindexPod(pod *v1.Pod) {
	key := Key(pod)
	delete(s.pods, key)
	s.podsByNode.remove(pod.Spec.NodeName, key)
	s.podsByWorkload.remove(s.WorkloadUID(pod), key)
	must(s.podIndexer.Delete(pod))
	if IsUnbound(pod) {
		s.sched.Cache.RemovePodGroupMember(pod)
		return
	}
	s.removeFromNode(pod)
}

func (s *Simulator) indexTerminating(pod *v1.Pod) {
	s.terminating.add(pod.Spec.NodeName, string(pod.UID), pod)
	s.addToSchedulerCache(pod)
	s.addToNode(pod)
}

func (s *Simulator) unindexTerminating(pod *v1.Pod) {
	s.terminating.remove(pod.Spec.NodeName, string(pod.UID))
	s.removeFromNode(pod)
}

// addToNode files a pod in the indexes of those that are on a node.
func (s *Simulator) addToNode(pod *v1.Pod) {
	s.priorities[corev1helpers.PodPriority(pod)]++
	s.nodeVersions[pod.Spec.NodeName]++
	s.labels.add(pod)
	for _, claim := range standin.ClaimNames(pod) {
		s.podsByClaim.add(pod.Namespace+"/"+claim, string(pod.UID), pod)
	}
}

func (s *Simulator) removeFromNode(pod *v1.Pod) {
	must(s.sched.Cache.RemovePod(klog.FromContext(s.ctx), pod))
	s.priorities[corev1helpers.PodPriority(pod)]--
	s.nodeVersions[pod.Spec.NodeName]++
	s.labels.remove(pod)
	s.reorderedNodes.Insert(pod.Spec.NodeName)
	for _, claim := range standin.ClaimNames(pod) {
		s.podsByClaim.remove(pod.Namespace+"/"+claim, string(pod.UID))
	}
}

// replaceNode replaces one node by another, in a way that can be rolled back. One of them may be nil.
func (s *Simulator) replaceNode(before, after *v1.Node) {
	s.storeNode(before, after)
	s.journal.addFreeing(func() {
		s.storeNode(after, before)
		if after == nil {
			s.restoredNodes.Insert(before.Name)
		}
	})
}

// storeNode replaces one node by another in every cache, and leaves the journal alone. One of them may be nil.
func (s *Simulator) storeNode(before, after *v1.Node) {
	logger := klog.FromContext(s.ctx)
	indexer := s.informers.Core().V1().Nodes().Informer().GetIndexer()
	s.nodeVersions[cmp.Or(before, after).Name]++
	if before == nil || after == nil || !maps.Equal(before.Labels, after.Labels) {
		s.nodeSnapshot = nil
	}
	if before == nil || after == nil {
		s.imageCountsChanged = s.imageCountsChanged || len(cmp.Or(before, after).Status.Images) > 0
	}
	if before != nil {
		s.health.Count(before, -1)
	}
	if after == nil {
		delete(s.nodes, before.Name)
		must(indexer.Delete(before))
		must(s.sched.Cache.RemoveNode(logger, before))
		return
	}
	if before == nil {
		s.sched.Cache.AddNode(logger, after)
	} else {
		s.sched.Cache.UpdateNode(logger, before, after)
	}
	s.nodes[after.Name] = after
	s.health.Count(after, 1)
	must(indexer.Add(after))
}

// refreshImageCounts has the scheduler's snapshot count again on how many nodes each image is, which ImageLocality
// scores by. The snapshot does that only for the nodes that have changed, so a score would otherwise depend on earlier
// questions.
func (s *Simulator) refreshImageCounts() {
	if !s.imageCountsChanged {
		return
	}
	s.imageCountsChanged = false
	for _, node := range s.nodes {
		if len(node.Status.Images) > 0 {
			s.sched.Cache.UpdateNode(klog.FromContext(s.ctx), node, node)
		}
	}
}

// putObject adds or replaces an object that is neither a node nor a pod, in a way that can be rolled back.
func (s *Simulator) putObject(informer cache.SharedIndexInformer, object metav1.Object) {
	key := cache.MetaObjectToName(object).String()
	object.SetResourceVersion("1")
	before := storeObject(informer, key, object)
	undo := func() { storeObject(informer, key, before) }
	switch object.(type) {
	case *policyv1.PodDisruptionBudget, *v1.ResourceQuota: // these change with every pod, and no filter reads them
		s.journal.add(undo)
	default:
		s.journal.addFreeing(undo)
	}
}

// deleteObject deletes an object that is neither a node nor a pod, in a way that can be rolled back.
func (s *Simulator) deleteObject(informer cache.SharedIndexInformer, key string) {
	before := storeObject(informer, key, nil)
	s.journal.addFreeing(func() { storeObject(informer, key, before) })
}
