package apply_test

import (
	"testing"

	"github.com/schedlab/schedlab/backend/internal/sandboxtest"
	"github.com/schedlab/schedlab/backend/manifest/sample"
	"github.com/schedlab/schedlab/backend/sandbox"
)

// part is a test that runs in a sandbox which it shares with others. It has nodes and names of its own.
type part struct {
	name string
	run  func(*testing.T, *sandboxtest.Cluster)
}

// runInOneSandbox runs the parts one after another. A sandbox takes seconds to start, so there are only three.
// They run side by side, since most of their time is spent waiting for controllers.
func runInOneSandbox(t *testing.T, parts []part) {
	t.Parallel()
	c := sandboxtest.Start(t, sandbox.Options{})
	c.Apply(t, sample.Node("a", "east", "")+sample.Node("b", "west", ""))
	for _, p := range parts {
		t.Run(p.name, func(t *testing.T) { p.run(t, c) })
	}
}

func TestObjectsAndTheScheduler(t *testing.T) {
	runInOneSandbox(t, []part{
		{"a refused step changes nothing", testRefusedSteps},
		{"objects come in any order, and what they need is supplied", testAnyOrder},
		{"a pod is replaced only if it has to be", testPodReplacement},
		{"a node follows its manifest in size and in taints", testNodeManifests},
		{"another cluster's dump is taken", testDumpedPod},
		{"a pod that names a missing node is warned about", testMissingNode},
		{"a step that fails midway says how far it got", testPartlyAppliedStep},
		{"new nodes take free names and the emptiest zones", testPools},
		{"a NodePool needs no definition", testNodePools},
		{"a node that states nothing gets a hostname", testHostnames},
		{"a step takes the head of the queue, also across a change of scheduler", testSteppingTheScheduler},
		{"a refused configuration leaves the old scheduler running", testRefusedConfig},
		{"a written step leaves the scheduler as it found it", testOwnPauses},
		{"a drain goes as far as budgets allow", testDrainWithBudgets},
		// This leaves Pending pods behind, so it comes after the parts that look at the queue.
		{"bare pods are named before and after they are lost", testLostPods},
		{"a list shows numbers as kubectl does, by any name of the kind", testListCells},
		{"a list is paged and searched past the API server's chunks", testListPages},
		// This changes the scheduler's profiles, so it comes last.
		{"a configuration's surprises are told", testSurprisingConfigs},
	})
}

func TestEditsAndActions(t *testing.T) {
	runInOneSandbox(t, []part{
		{"an edit removes what it lacks, and its preview removes nothing", testEditRemovesFields},
		{"an edited node keeps the taint and the cordon that it got meanwhile", testEditKeepsOtherChanges},
		{"a draft can be applied again, and changed back", testRepeatedDraft},
		{"a field that both sides have changed is a conflict", testEditConflict},
		{"a renamed draft is a copy, and a deleted object stays deleted", testDraftIdentity},
		{"an object that was to be new changes no other", testCreateOnly},
		{"a replaced Job or pod keeps its owner", testReplacementKeepsOwner},
		{"a field that cannot change is refused in words", testImmutableFields},
		{"a volume keeps the redacted values of its source", testRedactedVolume},
		{"a taint is replaced by key and effect, and removed by key", testTaints},
		{"only the named gate is removed, and only the named pod's wait is skipped", testUngateAndSkip},
		{"a pod that never started is not waited for", testFinishOfUnstartedPod},
		{"an action with nothing to do changes nothing", testIdleActions},
		{"a drain that leaves pods is not drained", testBlockedDrains},
		{"an object that finalizers keep is not deleted", testHeldDeletions},
		{"a Job with work left has not finished", testUnfinishedJobs},
		{"what has finished in kubectl's output stays finished", testFinishedObjects},
		{"a uid keeps an action from a later object of the same name", testActionWithUID},
		{"ifPending spares a pod that has a node", testDeleteIfPending},
		{"a kind that is not served is skipped only if that is harmless", testUnservedKinds},
		{"admission's defaults cannot overflow a pod's requests", testOverflowingDefaults},
		// This comes last, when many kinds have an object.
		{"every kind can be browsed", testEveryKind},
	})
}

func TestWhatSurroundsTheScheduler(t *testing.T) {
	runInOneSandbox(t, []part{
		{"an operator replaces each evicted pod once", testOperatorPods},
		{"a replacement that a quota refuses is created later", testRefusedReplacement},
		{"a pod is not replaced if it has finished, or its owner or its node is gone", testUnreplacedPods},
		{"a workload that was not imported adopts its pods once it is applied", testAdoption},
		{"a Rollout is scaled through its ReplicaSets", testScaleByOwner},
		{"a Job replaces an evicted pod at once, unless that fails it", testEvictedJob},
		{"a dead node keeps its pods until it is out of service", testDeadNode},
		{"a full quota holds up no replacement for longer than it must", testFullQuota},
		{"a small zone that is mostly down evicts nothing", testMostlyDownZone},
		{"a disk is on one node at a time, and is detached after its pod", testDisks},
	})
}
