package apply

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/manifest/action"
	"github.com/schedlab/schedlab/backend/problem"
)

// finalizerReasons say what the finalizers of Kubernetes' own controllers wait for.
var finalizerReasons = map[string]string{
	"kubernetes.io/pvc-protection": "no pod uses it",
	"kubernetes.io/pv-protection":  "no claim is bound to it",
}

// delete asks for an object's deletion, with its dependents. Whether it has gone is for confirmDeletions to say.
func (r *stepRun) delete(
	ctx context.Context, a manifest.Action, resource *apiResource, object manifest.Object,
) (effect, error) {
	if a.Force {
		return effect{}, r.forceDelete(ctx, resource, object)
	}
	lost, err := r.podsLostTo(ctx, a, object, nil)
	if err != nil {
		return effect{}, err
	}
	if len(object.GetFinalizers()) > 0 {
		lost = nil // the node stays for now, and so do its pods
	}
	options := metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)}
	err = r.client(resource, object.GetNamespace()).Delete(ctx, object.GetName(), options)
	if resource.name() == nodePools.name() {
		return effect{note: "its nodes stay here, but Karpenter would drain and delete them"}, err
	}
	return effect{lostPods: lost}, err
}

// forceDelete removes a Terminating object at once. Its UID keeps both requests from a replacement of the same name.
func (r *stepRun) forceDelete(ctx context.Context, resource *apiResource, object manifest.Object) error {
	client := r.client(resource, object.GetNamespace())
	options := metav1.NewPreconditionDeleteOptions(string(object.GetUID()))
	options.GracePeriodSeconds = new(int64(0))
	if err := client.Delete(ctx, object.GetName(), *options); err != nil || len(object.GetFinalizers()) == 0 {
		return err
	}
	patch := fmt.Appendf(nil, `{"metadata":{"uid":%q,"finalizers":null}}`, object.GetUID())
	_, err := client.Patch(ctx, object.GetName(), types.MergePatchType, patch, metav1.PatchOptions{})
	return err
}

// confirmDeletions corrects the Change of each deleted object that is still there. It runs at the end of the step,
// since a later deletion may release an earlier one, as that of a pod releases its claim.
func (r *stepRun) confirmDeletions(ctx context.Context) error {
	isDeletion := func(c Change) bool { return c.Verb == pastTense[action.Delete] }
	if !slices.ContainsFunc(r.changes, isDeletion) {
		return nil
	}
	unfinished, _, err := r.findTerminating(ctx, r.actions)
	if err != nil || len(unfinished) == 0 {
		return err
	}
	if err := r.awaitEffects(ctx); err != nil {
		return err
	}
	_, terminating, err := r.findTerminating(ctx, unfinished)
	if err != nil {
		return err
	}
	for _, object := range terminating {
		i := slices.IndexFunc(r.changes, func(c Change) bool { return isDeletion(c) && isAbout(c, object) })
		if i < 0 {
			continue
		}
		node, _, _ := unstructured.NestedString(object.Object, "spec", "nodeName")
		down, err := r.isDown(ctx, node)
		if err != nil {
			return err
		}
		r.changes[i].Verb = markedForDeletion
		r.warnings.add(object, "target", whyTerminating(object, object.GetKind(), down))
	}
	return nil
}

func isAbout(c Change, object manifest.Object) bool {
	return c.Kind == object.GetKind() && c.Namespace == object.GetNamespace() && c.Name == object.GetName()
}

// findTerminating returns the deletions among the actions that have a target still Terminating, and those targets.
func (r *stepRun) findTerminating(
	ctx context.Context, actions []manifest.Action,
) (deletions []manifest.Action, objects []manifest.Object, _ error) {
	for _, a := range actions {
		if a.Verb != action.Delete {
			continue
		}
		t, err := r.findTargets(ctx, a)
		if problem.IsBadInput(err) {
			continue // its kind has gone, with a CustomResourceDefinition
		}
		if err != nil {
			return nil, nil, err
		}
		terminating := slices.DeleteFunc(t.objects, func(o manifest.Object) bool {
			return o.GetDeletionTimestamp() == nil
		})
		if len(terminating) > 0 {
			deletions = append(deletions, a)
			objects = append(objects, terminating...)
		}
	}
	return deletions, objects, nil
}

// whyTerminating says what a deleted object waits for. NodeIsDown is about the node of a pod.
func whyTerminating(object metav1.Object, kind string, nodeIsDown bool) string {
	switch {
	case kind == pods.kind && nodeIsDown && ptr.Deref(object.GetDeletionGracePeriodSeconds(), 0) > 0:
		return "it is Terminating until its node recovers, is deleted, or gets the taint " + v1.TaintNodeOutOfService
	case object.GetAnnotations()[wire.StuckAnnotation] == wire.StuckOverdue:
		return "it was stuck Terminating in the import; to let it go, remove its annotation " + wire.StuckAnnotation
	case len(object.GetFinalizers()) > 0:
		return explainFinalizers(object.GetFinalizers())
	case kind == namespaces.kind:
		return "it is Terminating until all that is in it has gone"
	default:
		return "it is still Terminating"
	}
}

// explainFinalizers says what a deleted object with these finalizers waits for.
func explainFinalizers(finalizers []string) string {
	var conditions []string
	for _, finalizer := range finalizers {
		conditions = append(conditions, cmp.Or(finalizerReasons[finalizer], "the finalizer "+finalizer+" is removed"))
	}
	return "it is Terminating until " + phrase.Every(conditions)
}
