package kwok

import (
	_ "embed"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kwok "sigs.k8s.io/kwok/pkg/apis/internalversion"

	"github.com/schedlab/schedlab/backend/internal/wire"
)

var (
	//go:embed node-start.tmpl
	nodeStart string
	//go:embed pod-start.tmpl
	podStart string
	//go:embed pod-finish.tmpl
	podFinish string
)

// terminationMilliseconds is how long a deleted pod stays Terminating: long enough to be seen.
const terminationMilliseconds = 1000

func when(key string, operator kwok.SelectorOperator, values ...string) kwok.MatchExpression {
	return kwok.MatchExpression{JQ: &kwok.SelectorJQ{Key: key, Operator: operator, Values: values}}
}

func patchStatus(template string) kwok.StageStep {
	return kwok.StageStep{Patch: &kwok.StagePatch{Subresource: "status", Root: "status", Template: template, Type: new(kwok.StagePatchTypeStrategicMergePatch)}}
}

func stage(name string, conditions []kwok.MatchExpression, steps ...kwok.StageStep) *kwok.Stage {
	return &kwok.Stage{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: kwok.StageSpec{Selector: &kwok.StageSelector{MatchExpressions: conditions}, Steps: steps}}
}

// stages differ from KWOK's samples in what they leave alone: no heartbeat rewrites a node's
// conditions, and no pod finishes unless it is told to. At most one matches any object. A pod reaches them only if it is due.
func stages() map[kwok.StageResourceRef][]*kwok.Stage {
	const wakeKey, finishKey = `.metadata.annotations["` + wakeAnnotation + `"]`, `.metadata.annotations["` + wire.FinishAnnotation + `"]`
	alive, asleep := when(".metadata.deletionTimestamp", kwok.SelectorOpDoesNotExist), when(wakeKey, kwok.SelectorOpDoesNotExist)
	// A real kubelet has reported on an imported pod that cannot pull its image, and that pod stays as it is.
	unreported := when(".status.containerStatuses", kwok.SelectorOpDoesNotExist)

	terminate := stage("pod-terminate",
		[]kwok.MatchExpression{when("(.metadata.deletionGracePeriodSeconds // 0) > 0 | tostring", kwok.SelectorOpIn, "true")},
		// A Job's finalizer may wait for the pod to have failed, which is what a kubelet would report.
		patchStatus(`{{ if .metadata.finalizers }}phase: Failed{{ else }}{}{{ end }}`), kwok.StageStep{Delete: true})
	terminate.Spec.Delay = &kwok.StageDelay{DurationMilliseconds: new(int64(terminationMilliseconds))}

	return map[kwok.StageResourceRef][]*kwok.Stage{
		{APIGroup: "v1", Kind: "Node"}: {
			stage("node-start", []kwok.MatchExpression{when(`.status.conditions[]? | select(.type == "Ready") | .type`, kwok.SelectorOpDoesNotExist)}, patchStatus(nodeStart)),
		},
		{APIGroup: "v1", Kind: "Pod"}: {
			stage("pod-start", []kwok.MatchExpression{alive, asleep, when(".status.phase", kwok.SelectorOpIn, "Pending"), unreported}, patchStatus(podStart)),
			stage("pod-wake", []kwok.MatchExpression{alive, when(wakeKey, kwok.SelectorOpExists)}, patchStatus(podStart),
				kwok.StageStep{Patch: &kwok.StagePatch{Root: "metadata", Template: `annotations: {"` + wakeAnnotation + `": null}`, Type: new(kwok.StagePatchTypeMergePatch)}}),
			stage("pod-finish", []kwok.MatchExpression{alive, asleep, when(".status.phase", kwok.SelectorOpIn, "Running"), when(finishKey, kwok.SelectorOpIn, "succeeded", "failed")},
				patchStatus(`{{ $failed := eq (index .metadata.annotations "`+wire.FinishAnnotation+`") "failed" }}`+podFinish)),
			terminate,
		},
	}
}
