package cluster_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	appsv1 "k8s.io/api/apps/v1"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes/scheme"
	resourcehelper "k8s.io/component-helpers/resource"
	"sigs.k8s.io/randfill"

	"github.com/schedlab/schedlab/backend/internal/cluster"
)

func stored(t *testing.T, object runtime.Object) []byte {
	kinds, _, _ := scheme.Scheme.ObjectKinds(object)
	object.GetObjectKind().SetGroupVersionKind(kinds[0])
	var value bytes.Buffer
	if err := protobuf.NewSerializer(scheme.Scheme, scheme.Scheme).Encode(object, &value); err != nil {
		t.Fatal(err)
	}
	return value.Bytes()
}

func set(t *testing.T, state *cluster.State, key string, value []byte) metav1.Object {
	_, after, err := state.Set("/registry/"+key, value)
	if err != nil {
		t.Fatal(err)
	}
	return after
}

func TestAnOutlineSaysWhatTheWholePodDoes(t *testing.T) {
	said := func(pod *v1.Pod) []any {
		return []any{
			pod.Namespace, pod.Name, pod.UID, pod.Labels, pod.OwnerReferences, pod.CreationTimestamp, pod.DeletionTimestamp, pod.Spec.NodeName, pod.Spec.Priority,
			pod.Spec.SchedulerName, pod.Spec.SchedulingGates, pod.Spec.Tolerations, pod.Status.Phase, pod.Status.NominatedNodeName,
			cluster.Condition(pod, v1.PodScheduled), cluster.Condition(pod, v1.PodReady), resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{}),
		}
	}
	var state cluster.State
	filler := randfill.NewWithSeed(1).NumElements(0, 3).Funcs(
		func(q *resource.Quantity, c randfill.Continue) { q.SetMilli(c.Int63n(5000)) },
		func(kind *v1.PodConditionType, c randfill.Continue) {
			*kind = []v1.PodConditionType{v1.PodScheduled, v1.PodReady, v1.PodInitialized}[c.Intn(3)]
		})
	for i := range 200 {
		pod := &v1.Pod{}
		filler.Fill(pod)
		// The second is a replica of the first, and so shares with it.
		for range 2 {
			pod.Name, pod.Spec.NodeName, pod.Status = pod.Name+"x", pod.Spec.NodeName+"y", v1.PodStatus{}
			filler.Fill(&pod.Status)
			value := stored(t, pod)
			whole, err := cluster.Decode(value)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(said(whole.(*v1.Pod)), said(set(t, &state, "pods/a/b", value).(*v1.Pod)), cmpopts.EquateEmpty()); diff != "" {
				t.Fatalf("pod %d: %s", i, diff)
			}
		}
	}
}

// content is all that can be asked of a snapshot of the objects below, but for deleted pods.
func content(s *cluster.Snapshot) (lines []string) {
	names := func(pods []*v1.Pod) (names []string) {
		for _, pod := range pods {
			names = append(names, fmt.Sprint(pod.Namespace, pod.Name, pod.UID, s.Owner(pod) != nil))
		}
		return names
	}
	scheduled, pending := s.Active()
	lines = append(lines, fmt.Sprint(scheduled, pending, len(s.Workloads), s.Namespaces(), names(s.Pods), names(s.PodsOn("")), s.NodeIndex().InOrder))
	for i := range 4 {
		name := fmt.Sprint("n", i)
		lines = append(lines, fmt.Sprint(s.Node(name) != nil, s.Requested(name), s.NamesOn(name), names(s.PodsOn(name)), names(s.PodsOf(types.UID(name)))))
	}
	return lines
}

func TestAPatchedSnapshotEqualsAFreshOneAndLeavesEarlierOnesAlone(t *testing.T) {
	random, values := rand.New(rand.NewPCG(5, 6)), map[string][]byte{}
	some := func() string { return fmt.Sprint("n", random.IntN(4)) }
	var state cluster.State
	earlier, was := state.Snapshot(), content(state.Snapshot())
	for round := range 300 {
		for i := range random.IntN(8) {
			meta := metav1.ObjectMeta{Namespace: some(), Name: some(), UID: types.UID(fmt.Sprint(round, "-", i))}
			meta.OwnerReferences = []metav1.OwnerReference{{UID: types.UID(some()), Controller: new(true)}}
			requests := v1.ResourceRequirements{Requests: v1.ResourceList{v1.ResourceCPU: *resource.NewQuantity(random.Int64N(9), resource.DecimalSI)}}
			key, object := "pods/"+meta.Namespace+"/"+meta.Name, runtime.Object(&v1.Pod{
				ObjectMeta: meta, Spec: v1.PodSpec{NodeName: []string{"", some(), some()}[random.IntN(3)], Containers: []v1.Container{{Resources: requests}}},
				Status: v1.PodStatus{Phase: []v1.PodPhase{v1.PodRunning, v1.PodRunning, v1.PodFailed}[random.IntN(3)]},
			})
			switch random.IntN(5) {
			case 0:
				key, object = "minions/"+meta.Name, &v1.Node{ObjectMeta: metav1.ObjectMeta{Name: meta.Name}}
			case 1:
				key, object = "replicasets/a/"+meta.Name, &appsv1.ReplicaSet{ObjectMeta: metav1.ObjectMeta{Name: meta.Name, UID: types.UID(meta.Name)}}
			}
			if values[key] = stored(t, object); random.IntN(3) == 0 {
				values[key] = nil
			}
			set(t, &state, key, values[key])
		}
		var fresh cluster.State
		for key, value := range values {
			set(t, &fresh, key, value)
		}
		now := state.Snapshot()
		if diff := cmp.Diff(content(fresh.Snapshot()), content(now)); diff != "" || !slices.Equal(was, content(earlier)) {
			t.Fatalf("round %d changed the snapshot before, or: %s", round, diff)
		}
		earlier, was = now, content(now)

		text := some()[:1+random.IntN(2)]
		named := slices.DeleteFunc(slices.Clone(now.Pods), func(pod *v1.Pod) bool { return !strings.Contains(pod.Name, text) })
		if got := now.PodsNamed(text, 3); !slices.Equal(got, named[:min(len(named), 3)]) {
			t.Fatalf("round %d finds other pods for %q than the first", round, text)
		}
	}
}
