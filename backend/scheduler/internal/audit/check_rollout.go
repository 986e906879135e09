package audit

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	v1 "k8s.io/api/core/v1"
	daemonutil "k8s.io/kubernetes/pkg/controller/daemon/util"
	deploymentutil "k8s.io/kubernetes/pkg/controller/deployment/util"

	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

func init() {
	register(check{
		code: whatif.CodeRolloutDeadlock, stage: Trials, ofWorkload: findDeadlock, fix: fixDeadlock,
		waits: "The next rollout of %s waits for a new node.",
	})
}

// findDeadlock finds a workload whose next rollout would stop, even with the template that it has.
func findDeadlock(a *Auditor, w *Workload) *Finding {
	if !w.canRollOut() || len(w.ready) == 0 || !a.mayDeadlock(w) {
		return nil
	}
	restarted := edited(w, restartTemplate(w))
	var fault *operation.Fault
	for _, seed := range slices.Backward(a.seeds()) {
		fault = a.faultOf(w, restarted, seed, seed == a.seed)
		if fault == nil || fault.Code != whatif.CodeStuckRollout || len(fault.Pods) == 0 && fault.Refusal == nil {
			return nil
		}
	}
	after := fault.Rollout.After
	f := newFinding(whatif.SeverityHigh, "The next rollout of %s would stop with %d of %s updated.",
		w.Name, after.Updated, phrase.Count(after.Wanted, "pod"))
	if !a.showFault(f, *fault) {
		return nil
	}
	// Room and cordons come and go.
	if len(w.ready) == 1 || isForLackOfRoom(f.Cause) || a.rollsOutWithoutCordons(w) {
		f.Severity = whatif.SeverityMedium
	}
	return f
}

// rollsOutWithoutCordons reports whether some nodes are cordoned, and the rollout would finish if they were not.
func (a *Auditor) rollsOutWithoutCordons(w *Workload) bool {
	cordoned := slices.DeleteFunc(slices.Clone(a.nodes), func(node *v1.Node) bool { return !node.Spec.Unschedulable })
	if len(cordoned) == 0 {
		return false
	}
	a.restart(a.seed)
	for _, node := range cordoned {
		a.sim.UpdateNode(node.Name, sim.Uncordon)
	}
	uncordoned := New(a.sim, a.words, a.seed)
	uncordoned.Autoscaler = a.Autoscaler
	return uncordoned.faultOf(w, edited(w, restartTemplate(w)), a.seed, false) == nil
}

// mayDeadlock tells cheaply whether a rollout is worth playing. One that may take an old pod down first stops only if
// that pod cannot come back, which is another check's finding.
func (a *Auditor) mayDeadlock(w *Workload) bool {
	switch object := w.object.Object.(type) {
	case *appsv1.DaemonSet:
		return daemonutil.AllowsSurge(object) && len(w.ready) == len(w.pods)
	case *appsv1.Deployment:
		isUnderWay := slices.ContainsFunc(w.pods, a.sim.IsOutdated)
		missing := w.object.Desired - len(w.ready)
		mustSurge := deploymentutil.IsRollingUpdate(object) && int(deploymentutil.MaxUnavailable(*object)) <= missing
		if isUnderWay || !mustSurge || slices.ContainsFunc(w.pods, sim.IsUnbound) {
			return false
		}
		return hasRequiredSpread(&object.Spec.Template.Spec) || !a.surgePodFits(w)
	default:
		return false
	}
}

func hasRequiredSpread(spec *v1.PodSpec) bool {
	return slices.ContainsFunc(spec.TopologySpreadConstraints, func(c v1.TopologySpreadConstraint) bool {
		return c.WhenUnsatisfiable == v1.DoNotSchedule
	})
}

// surgePodFits reports whether the first pod of a Deployment's next revision is created, and gets a node.
func (a *Auditor) surgePodFits(w *Workload) bool {
	if a.sim.Write(edited(w, restartTemplate(w))) != nil {
		return false
	}
	next := a.sim.Workload(w.object.GetUID())
	template, err := a.sim.PodFromTemplate(next)
	if err != nil {
		return false
	}
	pod, _, err := a.sim.CreateReplica(template, next.GetName()+"-new", 1)
	if err != nil {
		return false
	}
	placed, _ := a.sim.Place(pod, sim.PlaceOptions{Seed: a.seed, MinimalScoring: true, NoPreemption: true})
	return placed && sim.HasPlaceToRun(a.sim.Pod(sim.Key(pod))) && !a.hasQuotaOnReplicaSets(w.Namespace)
}

func (a *Auditor) hasQuotaOnReplicaSets(namespace string) bool {
	return slices.ContainsFunc(a.sim.QuotasOf(namespace), func(quota v1.ResourceQuota) bool {
		_, isLimited := quota.Spec.Hard["count/replicasets.apps"]
		return isLimited
	})
}

func fixDeadlock(a *Auditor, f *Finding) (*whatif.Fix, error) {
	return a.fixChange(f.about, edited(f.about, restartTemplate(f.about)))
}
