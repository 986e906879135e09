package apply

import (
	"context"
	"fmt"
	"reflect"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/manifest/writer"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/whatif"
)

// write is one object of a change, with what the cluster has before and after it. Before is nil for a new object.
type write struct {
	*plannedObject
	before, after *unstructured.Unstructured
}

// planObjects adds the stages of objects that are applied together.
func (p *planner) planObjects(ctx context.Context, objects []manifest.Object) error {
	var writes []*write
	byKey := map[string]*write{}
	for _, object := range objects {
		w, err := p.planWrite(ctx, object)
		if err := p.collectBadInput(err); err != nil {
			return err
		}
		if w == nil {
			continue
		}
		p.cluster.known[keyOf(w.after)] = w.after
		if earlier := byKey[keyOf(w.after)]; earlier != nil {
			earlier.after = w.after
			continue
		}
		byKey[keyOf(w.after)] = w
		writes = append(writes, w)
	}
	writes, err := p.followAutoscalers(ctx, writes)
	if err != nil {
		return err
	}
	p.addStages(writes)
	return nil
}

// planWrite works out what one object does to the cluster. It returns nil for one that is no operation.
func (p *planner) planWrite(ctx context.Context, object manifest.Object) (*write, error) {
	p.previous.noteKept(object)
	if hookOf(object) == otherHook {
		return nil, nil
	}
	kind := plannedKindOf(object.Unstructured)
	if !kind.Has(kinds.Imported) || kind == kinds.Event {
		return nil, p.judgeOtherKind(object)
	}
	planned, err := p.newPlannedObject(object, resourceOf(kind))
	if err != nil {
		return nil, err
	}
	if mistake := planned.checkNames(); mistake != nil {
		return nil, problem.Problems{*mistake}
	}
	if planned.GetName() == "" {
		planned.SetName(fmt.Sprint(planned.GetGenerateName(), "new-", len(p.cluster.known)))
	}
	w := &write{plannedObject: planned}
	if w.before, err = p.cluster.get(keyOf(planned.Unstructured)); err != nil {
		return nil, err
	}
	if _, why := whyNotRunAgain(object); why != "" && w.before == nil {
		p.warnings.add(object, "status", "left out, since "+why)
		return nil, nil
	}
	if w.after, err = p.merge(ctx, planned, p.previous.asLastApplied(w.before)); err != nil {
		return nil, err
	}
	if kind.Has(kinds.OfKarpenter) {
		p.editPool(object, w.before, w.after)
		return nil, nil
	}
	if w.before == nil {
		return w, p.warnOfOtherNamespace(kind, planned)
	}
	return w, nil
}

// merge returns what an object makes of the current one, which is nil if there is none.
func (p *planner) merge(
	ctx context.Context, planned *plannedObject, current *unstructured.Unstructured,
) (*unstructured.Unstructured, error) {
	if err := p.adaptToImport(ctx, planned, current); err != nil {
		return nil, err
	}
	if planned.edit != nil {
		if err := planned.mergeEdit(current); err != nil {
			return nil, err
		}
	}
	switch {
	case current == nil:
		return p.withNewUID(planned.Unstructured), nil
	case planned.edit != nil:
		return planned.merged, nil
	}
	changes, err := planned.patchFor(current)
	if err == nil {
		current, err = changes.appliedTo(current)
	}
	if err != nil {
		return nil, problem.Problems{planned.At("", "%s: %v", planned, err)}
	}
	return current, nil
}

// withNewUID returns a copy of an object that is to be created.
func (p *planner) withNewUID(object *unstructured.Unstructured) *unstructured.Unstructured {
	created := object.DeepCopy()
	p.created++
	created.SetUID(types.UID(fmt.Sprintf("written-%d-uid", p.created)))
	return created
}

// warnOfOtherNamespace is for a new workload that may be meant as a change to one in another namespace.
func (p *planner) warnOfOtherNamespace(kind *kinds.Kind, planned *plannedObject) error {
	if planned.stage() != stagePods || planned.is(pods) || planned.GetNamespace() != metav1.NamespaceDefault {
		return nil
	}
	others, err := p.cluster.namespacesWith(kind, planned.GetName())
	if len(others) > 0 {
		p.warnings.add(planned.Object, "metadata", fmt.Sprintf("it is new in namespace default. "+
			"If you mean the one in %s, give its namespace, as with -n %s.", phrase.List(others), others[0]))
	}
	return err
}

func (p *planner) operationOf(w *write) whatif.Operation {
	if !w.changesAnything() {
		return p.newOperation(whatif.VerbKeep, w.Object, w.before)
	}
	operation := p.newOperation(whatif.VerbWrite, w.Object, withoutLastApplied(w.after))
	operation.MayBeUnchanged = w.mayBeUnchanged
	if w.before != nil && w.mayReplace(w.before) {
		if w.is(jobs) && !isSameTemplate(w.before, w.after) {
			p.warnings.add(w.Object, "spec.template", "a Job's template cannot change, so it is checked as a new Job. "+
				"kubectl apply and Helm refuse it until the old one is deleted.")
		}
		operation.Replacement = asJSON(withoutLastApplied(p.withNewUID(w.replacement(w.before))))
	}
	return operation
}

// changesAnything reports whether the object is new or has changed. Of a CronJob, only what decides its Jobs counts.
func (w *write) changesAnything() bool {
	if w.before == nil {
		return true
	}
	if w.GetKind() != "CronJob" {
		return !isSameObject(w.before, w.after)
	}
	before, _ := canonical(w.before).Object["spec"].(map[string]any)
	after, _ := canonical(w.after).Object["spec"].(map[string]any)
	return !reflect.DeepEqual(before["jobTemplate"], after["jobTemplate"]) || before["suspend"] != after["suspend"]
}

func isSameObject(a, b *unstructured.Unstructured) bool {
	return reflect.DeepEqual(canonical(a), canonical(b))
}

func isSameTemplate(a, b *unstructured.Unstructured) bool {
	before, _, _ := unstructured.NestedFieldNoCopy(canonical(a).Object, "spec", "template")
	after, _, _ := unstructured.NestedFieldNoCopy(canonical(b).Object, "spec", "template")
	return reflect.DeepEqual(before, after)
}

// withoutLastApplied returns a copy of an object without the annotation that repeats all of it.
func withoutLastApplied(object *unstructured.Unstructured) *unstructured.Unstructured {
	copied := object.DeepCopy()
	unstructured.RemoveNestedField(copied.Object, "metadata", "annotations", v1.LastAppliedConfigAnnotation)
	unstructured.RemoveNestedField(copied.Object, "metadata", "annotations", writer.AppliedEditsAnnotation)
	return copied
}
