package fix

import (
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/manifest/action"
	"github.com/schedlab/schedlab/backend/manifest/writer"
	"github.com/schedlab/schedlab/backend/scheduler/internal/fixdraft"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

// maxNamed is how many workloads of its victims a fix names.
const maxNamed = 5

// render writes a tested plan down as a fix. Its effects come in order of harm.
func (f *finder) render(tested testedPlan) (whatif.Fix, error) {
	d := &draft{trial: tested.trial, owner: f.owner, editedNodes: map[string]*editedNode{}}
	d.addEffect(f.describeVictims(tested.victims))
	for _, job := range tested.failedJobs {
		d.addEffect(job + " then fails for good, and all of its pods are deleted.")
	}
	if f.inManifest {
		// The fix goes out with the change, so it restarts and deletes nothing of its own.
		tested.trial.rolledOut = sim.RolloutResult{}
		tested.risk = higherRisk(tested.plan.risk(), f.measuredRisk(tested.trialResult))
	}
	if f.measuredRisk(tested.trialResult).Rank() > tested.plan.risk().Rank() {
		d.addEffect(f.describeRestarts(tested.trial))
	}
	changes := tested.plan.changes()
	for _, c := range slices.Backward(changes) {
		d.addEffect(c.describe().effect)
	}
	d.addEffect(f.describeRestarts(tested.trial))

	for _, c := range changes {
		c.render(d)
	}
	f.renderPodChanges(d, podChangesIn(changes))
	if d.workloadChanged {
		f.renderWorkload(d, podChangesIn(changes))
	}
	f.renderDeletions(d)
	if n := tested.othersPlaced; n > 0 {
		d.addEffect("It also makes room for " + phrase.Count(n, "other Pending pod") + ", which may take " +
			phrase.Agree(n, "its", "their") + " share first.")
	}
	return whatif.Fix{
		Title:       f.titleOf(tested),
		Risk:        tested.risk,
		Tested:      true,
		Places:      tested.placed,
		Of:          f.unplaced(f.replicas),
		Nodes:       tested.nodes,
		Where:       f.describeNodes(tested.nodes),
		Effects:     slices.Concat(d.effects, d.remarks),
		Cost:        d.cost,
		Deletes:     d.Deletes,
		Changes:     d.Diffs,
		MoreChanges: d.OmittedDiffs,
		Manifest:    d.Script.WithSchedulerPaused().String(),
		Commands:    strings.Join(d.Commands, "\n"),
	}, d.Err
}

// titleOf returns a title that makes sense alone: it says where an operator's pod is changed, and counts the victims.
func (f *finder) titleOf(tested testedPlan) string {
	changes := tested.plan.changes()
	title := phrase.Every(lists.Map(changes, func(c change) string { return c.describe().title }))
	throughOwner := tested.trial.route == byOwner || tested.trial.route == byTemplate && !f.workloadIs("Job")
	if f.owner != nil && throughOwner && len(podChangesIn(changes)) == len(changes) {
		title += ", in " + f.owner.String()
	}
	if n := len(tested.victims); n > 0 {
		title += ", which evicts " + phrase.Count(n, "pod")
	}
	return phrase.Capital(title)
}

// fieldsChangedBy names the fields of the pod's spec that the changes edit.
func (f *finder) fieldsChangedBy(changes podChanges) []string {
	return changedFields(&f.pod.Spec, &changes.appliedTo(f.pod).Spec)
}

// renderPodChanges writes the changes to the pod spec, by the route that they took in the trial.
func (f *finder) renderPodChanges(d *draft, changes podChanges) {
	switch d.trial.route {
	case inPlace:
		f.renderInPlace(d, changes)
	case byRecreating:
		if f.inManifest {
			d.Edit("replaced", f.pod, changes.appliedTo(f.pod))
			return
		}
		d.Deletes = []string{sim.Key(f.pod)}
		d.addRemark("This part of a pod's spec cannot change, so the fix makes a new pod.")
		d.recreate(f.pod, changes.appliedTo(f.pod))
	case byOwner:
		for _, pod := range f.pendingReplicas() {
			d.Deletes = append(d.Deletes, sim.Key(pod))
			d.Edit("replaced", pod, changes.appliedTo(pod))
		}
		d.setInOwner(f.fieldsChangedBy(changes)...)
		d.addRemark("If the operator does not replace a Pending pod by itself, delete that pod.")
	case byTemplate:
		if !f.workloadIs("Job") || f.inManifest {
			d.workloadChanged = true
			return
		}
		d.addEffect("A Job's template cannot change, so the Job is deleted and starts from the beginning.")
		d.recreate(f.workload.Object, d.trial.rollout.Workload)
	}
}

func (f *finder) renderInPlace(d *draft, changes podChanges) {
	onlyGates := changes.all(func(c podChange) bool { return c.removesGates })
	for _, pod := range f.podsToEditInPlace() {
		edited := changes.appliedTo(pod)
		d.AddPatchCommand(pod, edited)
		if onlyGates {
			d.AddDiff("configured", fixdraft.Editable(pod), fixdraft.Editable(edited))
			d.Script.Act(action.Ungate, writer.Fields{"target": podTarget(pod.Namespace, pod.Name)})
		} else {
			d.Edit("configured", pod, edited)
		}
	}
	if f.owner != nil && !onlyGates {
		d.addRemark(fmt.Sprintf("Make the change in %s too, so that later pods get it.",
			f.owner.placeOf(f.fieldsChangedBy(changes))))
	}
}

// podTarget names a pod in an action.
func podTarget(namespace, name string) string { return namespace + "/pod/" + name }

// renderWorkload writes all changes to the workload. The session runs no operator, so its step edits the workload even
// where the commands edit the workload's owner.
func (f *finder) renderWorkload(d *draft, changes podChanges) {
	before, after := f.workload.Object, d.trial.rollout.Workload
	d.Edit("configured", before, after)
	if f.inManifest {
		return
	}
	if f.owner != nil {
		if len(d.Commands) == 0 || len(changes) > 0 {
			d.setInOwner(f.fieldsChangedBy(changes)...)
		}
		return
	}
	// A change of the volumeClaimTemplates has a command of its own.
	if set := f.statefulSet(); set != nil {
		replaced := set.DeepCopy()
		replaced.Spec.VolumeClaimTemplates = after.(*appsv1.StatefulSet).Spec.VolumeClaimTemplates
		before = replaced
	}
	d.AddPatchCommand(before, after)
	if lacksPartition(before) && !lacksPartition(after) {
		d.addRemark("The fix also sets partition to 0. With none, a deleted pod may be made again from the old template.")
	}
	d.warnOfManager(f.workload.Kind, before)
}

// renderDeletions deletes the pods that the workload's controller would leave Pending.
func (f *finder) renderDeletions(d *draft) {
	if f.workload == nil || len(d.trial.rolledOut.DeletedByHand) == 0 {
		return
	}
	d.Deletes = d.trial.rolledOut.DeletedByHand
	names := lists.Map(d.Deletes, func(key string) string { return strings.TrimPrefix(key, f.pod.Namespace+"/") })
	d.deletePending(f.workload.Object, names)
	// In a real cluster, the owner of a ReplicaSet makes a new one for the change.
	if f.workload.CustomOwner() != nil && d.trial.route == byTemplate {
		return
	}
	d.AddKubectl(append([]string{"-n", f.pod.Namespace, "delete", "pod"}, names...)...)
	if d.trial.route == noPodChange && !f.workloadIs("StatefulSet") {
		d.addRemark(fmt.Sprintf("The change reaches only new pods, so %s must be deleted.", phrase.List(names)))
		return
	}
	d.addRemark(fmt.Sprintf("The %s does not replace a Pending pod by itself, so %s must be deleted.",
		f.workload.Kind, phrase.List(names)))
}

// deletePending writes the actions that delete a workload's Pending pods. They spare a pod that has a node by the time
// that the fix is applied, and they also work in a cluster that was built again from the same manifests.
func (d *draft) deletePending(workload metav1.Object, names []string) {
	namespace := workload.GetNamespace()
	if selector := randomlyNamedPods(workload); selector != "" {
		fields := writer.Fields{"target": "pod", "namespace": namespace, "selector": selector, "ifPending": true}
		d.Script.Act(action.Delete, fields)
		return
	}
	for _, name := range names {
		d.Script.Act(action.Delete, writer.Fields{"target": podTarget(namespace, name), "ifPending": true})
	}
}

// randomlyNamedPods returns the label selector of a workload whose pods have random names. It is empty for any other,
// such as a StatefulSet.
func randomlyNamedPods(workload metav1.Object) string {
	var selector *metav1.LabelSelector
	switch workload := workload.(type) {
	case *appsv1.Deployment:
		selector = workload.Spec.Selector
	case *batchv1.Job:
		selector = workload.Spec.Selector
	case *appsv1.ReplicaSet:
		selector = workload.Spec.Selector
	case *appsv1.DaemonSet:
		selector = workload.Spec.Selector
	case *v1.ReplicationController:
		selector = metav1.SetAsLabelSelector(workload.Spec.Selector)
	}
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	if err != nil {
		return ""
	}
	return parsed.String()
}
