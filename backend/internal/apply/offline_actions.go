package apply

import (
	"cmp"
	"context"
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/manifest/action"
	"github.com/schedlab/schedlab/backend/manifest/writer"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/whatif"
)

// evacuationVerbs has the operations of the actions that take the pods off nodes.
var evacuationVerbs = map[action.Verb]whatif.Verb{action.Drain: whatif.VerbDrain, action.Fail: whatif.VerbFail}

// planStepActions adds a stage for each action. Deletions in a row share one, as those of a whole file do with kubectl.
func (p *planner) planStepActions(ctx context.Context, actions []manifest.Action) error {
	var stage whatif.Stage
	for i, a := range actions {
		// Nothing is held up in a check, and a failed node's pods are evicted without a wait.
		if isSchedulerAction(a) || a.Verb == action.Skip {
			continue
		}
		if a.Verb != action.Delete || i > 0 && actions[i-1].Verb != action.Delete {
			p.addStage(stage)
			stage = whatif.Stage{}
		}
		operations, err := p.planAction(ctx, a)
		if err := p.collectBadInput(err); err != nil {
			return err
		}
		stage.Operations = append(stage.Operations, operations...)
	}
	p.addStage(stage)
	return nil
}

func (p *planner) planAction(ctx context.Context, a manifest.Action) ([]whatif.Operation, error) {
	t, err := p.storedTargets(ctx, a)
	if err != nil || len(t.objects) == 0 {
		return nil, err
	}
	isOnNodes := t.resource.kind == nodes.kind
	if a.Verb == action.Finish || a.Verb == action.Recover || a.Verb == action.Fail && !isOnNodes {
		p.addNotJudged(asWarningSubject(a), "A check does not play this action. Apply it to a session with `schedlab run`.")
		return nil, nil
	}
	shares := shareReplicas(t.objects, a.Replicas)
	var operations []whatif.Operation
	var names []string
	for i, target := range t.objects {
		names = append(names, target.GetName())
		if t.owner != nil {
			a.Replicas = shares[i]
		}
		edited, err := p.edited(a, target)
		if err != nil {
			return nil, err
		}
		if poolKindOf(target.Unstructured) != nil {
			p.editPool(target, target.Unstructured, edited)
			continue
		}
		p.cluster.known[keyOf(target.Unstructured)] = edited
		switch {
		case edited == nil:
			operations = append(operations, p.newOperation(whatif.VerbDelete, target, target.Unstructured))
		case t.owner != nil && i > 0 && a.Replicas == replicasOf(target):
		case evacuationVerbs[a.Verb] == "":
			operations = append(operations, p.newOperation(whatif.VerbWrite, target, withoutLastApplied(edited)))
		}
	}
	if verb, emptiesNodes := evacuationVerbs[a.Verb]; emptiesNodes {
		evacuation := p.newOperation(verb, asWarningSubject(a), nil)
		evacuation.Nodes = names
		return []whatif.Operation{evacuation}, nil
	}
	return operations, nil
}

// edited returns what an action makes of one object. That is nil if it deletes the object.
func (p *planner) edited(a manifest.Action, target manifest.Object) (*unstructured.Unstructured, error) {
	object := target.DeepCopy()
	switch a.Verb {
	case action.Delete:
		return nil, nil
	case action.Scale:
		return withReplicas(object, a.Replicas), nil
	case action.Cordon, action.Drain, action.Uncordon:
		return object, unstructured.SetNestedField(object.Object, a.Verb != action.Uncordon, "spec", "unschedulable")
	case action.Label:
		labels := map[string]string{}
		maps.Copy(labels, object.GetLabels())
		for _, label := range a.Remove {
			delete(labels, label.Key)
		}
		for _, label := range a.Add {
			labels[label.Key] = label.Value
		}
		object.SetLabels(labels)
		return object, nil
	case action.Taint:
		var node v1.Node
		err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &node)
		node.Spec.Taints = p.changedTaints(a, target, node.Spec.Taints)
		return writer.ToUnstructured(&node), err
	case action.Ungate:
		var pod v1.Pod
		err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &pod)
		pod.Spec.SchedulingGates = withoutGates(pod.Spec.SchedulingGates, a)
		return writer.ToUnstructured(&pod), err
	default:
		return object, nil
	}
}

// storedTargets returns the objects that an action is about. It returns none for an action that may be skipped.
func (p *planner) storedTargets(ctx context.Context, a manifest.Action) (targets, error) {
	if a.Verb == action.Scale && !a.TypeOmitted && kinds.ForName(a.Type) == nil {
		if owned, err := p.findOwnedReplicaSets(ctx, a); err != nil || owned.owner != nil {
			return owned, err
		}
	}
	kind := cmp.Or(kinds.ForName(a.Type), kinds.KarpenterForName(a.Type))
	if kind == nil || kind == kinds.NodeClaim {
		// The deletion of a whole file names kinds that have no bearing on scheduling.
		if !a.IfPresent {
			p.addNotJudged(asWarningSubject(a), "A check does not know the kind "+a.Type+".")
		}
		return targets{}, nil
	}
	if err := checkTargetKind(a, kind.Name); err != nil {
		return targets{}, err
	}
	t := targets{resource: resourceOf(kind)}
	t.namespace = t.resource.scope(cmp.Or(a.Namespace, metav1.NamespaceDefault))
	candidates, err := p.list(ctx, t.resource, t.namespace, a.Selector)
	if err != nil {
		return targets{}, err
	}
	names := sets.New[string]()
	for i := range candidates {
		names.Insert(candidates[i].GetName())
		if picks(a, &candidates[i]) {
			t.objects = append(t.objects, manifest.Object{Unstructured: &candidates[i], Source: a.Source})
		}
	}
	switch {
	case len(t.objects) > 0 || a.IfPresent:
		return t, nil
	case a.Name == "":
		return t, problem.Problems{a.At("selector", "no %s matches %s", kind.Name, a.Selector)}
	default:
		return t, noSuchObject(a.Source, "target", t.resource, t.namespace, a.Name, names)
	}
}

// picks reports whether an action is about an object of the right kind that has the right labels.
func picks(a manifest.Action, object *unstructured.Unstructured) bool {
	node, _, _ := unstructured.NestedString(object.Object, "spec", "nodeName")
	conditions := []bool{
		a.Name == "" || a.Name == object.GetName(),
		a.UID == "" || a.UID == object.GetUID(),
		!a.IfPending || node == "",
		!a.Force || object.GetDeletionTimestamp() != nil,
	}
	return !slices.Contains(conditions, false)
}
