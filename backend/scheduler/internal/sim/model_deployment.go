package sim

import (
	"cmp"
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	deploymentutil "k8s.io/kubernetes/pkg/controller/deployment/util"
	"k8s.io/utils/ptr"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/standin"
)

const revisionAnnotation = "deployment.kubernetes.io/revision"

// currentReplicaSet returns the ReplicaSet of the Deployment's present template, or nil if it has none.
func (s *Simulator) currentReplicaSet(deployment *appsv1.Deployment) *cluster.Workload {
	var found *cluster.Workload
	for _, set := range s.replicaSetsOf(deployment) {
		if isCurrentSet(set, deployment) && (found == nil || set.GetName() < found.GetName()) {
			found = set
		}
	}
	return found
}

// isCurrentSet reports whether a ReplicaSet of the Deployment has its present template. A Deployment has no revision
// if its dump has lost the annotations, or if it has got a new template in the simulator.
func isCurrentSet(set *cluster.Workload, deployment *appsv1.Deployment) bool {
	if revision := deployment.Annotations[revisionAnnotation]; revision != "" {
		return set.GetAnnotations()[revisionAnnotation] == revision
	}
	return deploymentutil.EqualIgnoreHash(set.Template, &deployment.Spec.Template)
}

// replicaSetsOf returns the ReplicaSets that the Deployment controls, in no particular order.
func (s *Simulator) replicaSetsOf(deployment *appsv1.Deployment) []*cluster.Workload {
	lister := s.informers.Apps().V1().ReplicaSets().Lister().ReplicaSets(deployment.Namespace)
	inNamespace, _ := lister.List(labels.Everything()) // a lister cannot fail
	var controlled []*cluster.Workload
	for _, set := range inNamespace {
		if workload := s.workloads[set.UID]; workload != nil && metav1.IsControlledBy(workload, deployment) {
			controlled = append(controlled, workload)
		}
	}
	return controlled
}

// addReplicaSet adds a ReplicaSet for the Deployment's template.
func (s *Simulator) addReplicaSet(deployment *appsv1.Deployment) *cluster.Workload {
	workload := cluster.WorkloadOf(s.newReplicaSet(deployment))
	s.addWorkload(workload)
	return workload
}

func (s *Simulator) newReplicaSet(deployment *appsv1.Deployment) *appsv1.ReplicaSet {
	const hashLabel = appsv1.DefaultDeploymentUniqueLabelKey
	hash := "new"
	for number := 2; s.workloads[deployment.UID+types.UID(hash)] != nil; number++ {
		hash = "new" + strconv.Itoa(number)
	}
	selector := cmp.Or(deployment.Spec.Selector, &metav1.LabelSelector{}).DeepCopy()
	set := &appsv1.ReplicaSet{
		ObjectMeta: metav1.ObjectMeta{
			Namespace:       deployment.Namespace,
			Name:            deployment.Name + "-" + hash,
			UID:             deployment.UID + types.UID(hash),
			OwnerReferences: ownedByWorkload(cluster.WorkloadOf(deployment)),
		},
		Spec: appsv1.ReplicaSetSpec{
			Replicas: deployment.Spec.Replicas,
			Selector: metav1.AddLabelToSelector(selector, hashLabel, hash),
			Template: *deployment.Spec.Template.DeepCopy(),
		},
	}
	metav1.SetMetaDataLabel(&set.Spec.Template.ObjectMeta, hashLabel, hash)
	// A manifest from kubectl's output has a revision, which must then be that of the new ReplicaSet.
	if revision := deployment.Annotations[revisionAnnotation]; revision != "" {
		set.Annotations = map[string]string{revisionAnnotation: revision}
	}
	return set
}

// moveToReplicaSet makes a pod one of the ReplicaSet's. It also updates the selectors that matchLabelKeys has narrowed
// to the pod's revision.
func moveToReplicaSet(pod *v1.Pod, set *cluster.Workload) {
	const hashLabel = appsv1.DefaultDeploymentUniqueLabelKey
	oldHash, newHash := pod.Labels[hashLabel], set.Template.Labels[hashLabel]
	pod.OwnerReferences = ownedByWorkload(set)
	metav1.SetMetaDataLabel(&pod.ObjectMeta, hashLabel, newHash)
	for _, selector := range podSelectorsOf(&pod.Spec) {
		if selector == nil {
			continue
		}
		for i, expression := range selector.MatchExpressions {
			if expression.Key == hashLabel && slices.Equal(expression.Values, []string{oldHash}) {
				selector.MatchExpressions[i].Values = []string{newHash}
			}
		}
	}
}

// podSelectorsOf returns the selectors of a pod's spread constraints and pod affinity terms. Some may be nil.
func podSelectorsOf(spec *v1.PodSpec) []*metav1.LabelSelector {
	var selectors []*metav1.LabelSelector
	for _, constraint := range spec.TopologySpreadConstraints {
		selectors = append(selectors, constraint.LabelSelector)
	}
	for _, term := range standin.PodAffinityTerms(spec) {
		selectors = append(selectors, term.LabelSelector)
	}
	return selectors
}

// startDeploymentEdit is startEdit for a Deployment.
func (r *rolloutRun) startDeploymentEdit(deployment *appsv1.Deployment) {
	if !r.sim.TemplateReaches(r.sample) {
		return
	}
	template, err := r.podInPlaceOf(r.sample)
	if err != nil {
		return
	}
	if r.edit != nil {
		if r.sim.chargeQuotas(r.sim.newReplicaSet(deployment)) != nil {
			return
		}
		moveToReplicaSet(template, r.sim.addReplicaSet(deployment))
	}
	setUID := metav1.GetControllerOfNoCopy(template).UID
	r.sync = func() bool { return r.syncDeployment(deployment, setUID, template) }
}

// startDeployment does what the Deployment controller does first about a new spec, and has the run do the rest.
func (r *rolloutRun) startDeployment(deployment *appsv1.Deployment) {
	r.scaleOnlyActiveSet(deployment)
	set := r.sim.currentReplicaSet(deployment)
	if set == nil {
		r.refusal = r.sim.chargeQuotas(r.sim.newReplicaSet(deployment))
		if r.refusal != nil {
			return
		}
		set = r.sim.addReplicaSet(deployment)
	}
	// A ReplicaSet whose pods are refused gets none, and the controller still takes old pods down for them.
	template, _ := r.admitted(r.sim.PodFromTemplate(set))
	r.sync = func() bool { return r.syncDeployment(deployment, set.GetUID(), template) }
}

// scaleOnlyActiveSet is for a Deployment that has got a new template and another number of replicas at once. The
// controller scales the old ReplicaSet before it begins to roll.
func (r *rolloutRun) scaleOnlyActiveSet(deployment *appsv1.Deployment) {
	pods := r.pods()
	if len(pods) == 0 || !r.sim.IsOutdated(pods[0]) || !deploymentutil.IsRollingUpdate(deployment) {
		return
	}
	set := r.sim.controllerOf(pods[0])
	if slices.ContainsFunc(pods, func(pod *v1.Pod) bool { return !metav1.IsControlledBy(pod, set) }) {
		return
	}
	replicas := int(ptr.Deref(deployment.Spec.Replicas, 1))
	if replicas == set.Desired {
		return
	}
	r.deleteSurplus(pods, len(pods)-replicas)
	if template, err := r.sim.PodFromTemplate(set); err == nil {
		r.createReplicas(template, deployment.Name+"-old", replicas-len(pods))
	}
}

// syncDeployment follows the Deployment controller's arithmetic of maxSurge and maxUnavailable. The new pods are copies
// of the template, which is nil if admission refuses them, and belong to the ReplicaSet with that UID.
func (r *rolloutRun) syncDeployment(deployment *appsv1.Deployment, setUID types.UID, template *v1.Pod) bool {
	isNew := func(pod *v1.Pod) bool { return metav1.GetControllerOfNoCopy(pod).UID == setUID }
	pods := r.pods()
	newPods := Filter(pods, isNew)
	oldPods := slices.DeleteFunc(slices.Clone(pods), isNew)
	replicas := int(ptr.Deref(deployment.Spec.Replicas, 1))
	if r.deleteSurplus(newPods, len(newPods)-replicas) {
		return true
	}
	if !deploymentutil.IsRollingUpdate(deployment) {
		// The strategy Recreate waits until the old pods are gone.
		if r.deleteSurplus(oldPods, len(oldPods)) {
			return true
		}
		return len(r.leaving) == 0 && r.createReplicas(template, deployment.Name+"-new", replicas-len(newPods)) > 0
	}

	maxPods := replicas + int(deploymentutil.MaxSurge(*deployment))
	if r.createReplicas(template, deployment.Name+"-new", min(maxPods-len(pods), replicas-len(newPods))) > 0 {
		return true
	}
	if deployment.Spec.Paused {
		return false
	}
	minAvailable := replicas - int(deploymentutil.MaxUnavailable(*deployment))
	maxUnready := len(oldPods) + len(Filter(newPods, IsReady)) - minAvailable
	maxReady := len(Filter(pods, IsReady)) - minAvailable
	return maxUnready > 0 && r.scaleDown(oldPods, maxUnready, maxReady)
}

// scaleDown deletes up to maxUnready old pods that are not Ready, and up to maxReady that are. It reports whether it
// deleted any.
func (r *rolloutRun) scaleDown(oldPods []*v1.Pod, maxUnready, maxReady int) bool {
	deletedUnready := r.deleteSurplus(slices.DeleteFunc(slices.Clone(oldPods), IsReady), maxUnready)
	return r.deleteSurplus(Filter(oldPods, IsReady), maxReady) || deletedUnready
}
