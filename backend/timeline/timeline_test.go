package timeline_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedlab/schedlab/backend/timeline"
)

// life creates an object, makes each change to it in turn, deletes it, and returns all the entries.
func life[T interface {
	metav1.Object
	DeepCopy() T
}](object T, changes ...func(T)) (told []string) {
	entries := timeline.Of(nil, object)
	for _, change := range changes {
		before := object.DeepCopy()
		change(object)
		entries = append(entries, timeline.Of(before, object)...)
	}
	for _, e := range append(entries, timeline.Of(object, nil)...) {
		told = append(told, fmt.Sprint(e.Event, ": ", e.Text))
	}
	return told
}

func TestAPodLeavesOnce(t *testing.T) {
	const created, bound = "created: Created with no workload behind it.", "bound: Bound to a."
	bind := func(p *v1.Pod) { p.Spec.NodeName = "a" }
	terminate := func(p *v1.Pod) { p.DeletionTimestamp = &metav1.Time{} }
	fail := func(p *v1.Pod) { p.Status.Phase = v1.PodFailed }
	disrupt := func(p *v1.Pod) {
		p.Status.Conditions = []v1.PodCondition{{Type: v1.DisruptionTarget, Status: v1.ConditionTrue, Message: "Drained."}}
	}
	got := [][]string{life(&v1.Pod{}), life(&v1.Pod{}, bind, terminate, fail), life(&v1.Pod{}, bind, disrupt, terminate), life(&v1.Pod{}, bind, fail)}
	want := [][]string{
		{created, "deleted: Deleted."},
		{created, bound, "deleted: Deleted."},
		{created, bound, "evicted: Drained."},
		{created, bound, "finished: Failed, and holds no resources now.", "deleted: Deleted."},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestANodesStartAndMirroredTaintsAreNoNews(t *testing.T) {
	ready := func(status v1.ConditionStatus) func(*v1.Node) {
		return func(n *v1.Node) { n.Status.Conditions = []v1.NodeCondition{{Type: v1.NodeReady, Status: status}} }
	}
	cordon := func(n *v1.Node) {
		n.Spec = v1.NodeSpec{Unschedulable: true, Taints: []v1.Taint{{Key: v1.TaintNodeUnschedulable, Effect: v1.TaintEffectNoSchedule}}}
	}
	got := life(&v1.Node{}, ready(v1.ConditionTrue), cordon, ready(v1.ConditionFalse), ready(v1.ConditionTrue))[1:]
	if diff := cmp.Diff([]string{"changed: Cordoned.", "changed: Became NotReady.", "changed: Became Ready again.", "deleted: Deleted."}, got); diff != "" {
		t.Error(diff)
	}
}
