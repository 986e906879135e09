package apply

import (
	"context"
	"encoding/json"
	"errors"

	v1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/schedlab/schedlab/backend/manifest"
)

const (
	created    = "created"
	unchanged  = "unchanged"
	configured = "configured"
	replaced   = "replaced"
)

// current returns the object as the cluster has it, or nil.
func (r *run) current(ctx context.Context, it *item) (*unstructured.Unstructured, error) {
	if it.GetName() == "" {
		return nil, nil
	}
	current, err := r.client(it.resource, it.GetNamespace()).Get(ctx, it.GetName(), metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	return current, err
}

func (r *run) write(ctx context.Context, it *item) error {
	change := Change{Kind: it.resource.kind, Namespace: it.GetNamespace(), Name: it.GetName(), Note: it.note}
	current, err := r.current(ctx, it)
	switch {
	case err != nil:
	case current != nil && it.implied:
		return nil // a controller has made it meanwhile
	case current == nil:
		change.Verb = created
		change.Name, err = r.create(ctx, it)
	case it.replace:
		change.Verb, change.Note = replaced, it.whyReplaced("was")
		if err = r.deleteNow(ctx, it, current); err == nil {
			_, err = r.create(ctx, it)
		}
	default:
		var result *unstructured.Unstructured
		result, err = r.update(r.listening(ctx, it.Object), it, current, nil)
		if change.Verb = configured; err == nil && result.GetResourceVersion() == current.GetResourceVersion() {
			change.Verb = unchanged
		}
	}
	if it.implied && apierrors.IsAlreadyExists(err) {
		return nil
	} else if err != nil {
		return refusal(it.Source, it.String(), err)
	}
	r.record(change)
	return nil
}

func (r *run) create(ctx context.Context, it *item) (name string, _ error) {
	made, err := r.client(it.resource, it.GetNamespace()).Create(r.listening(ctx, it.Object), it.Unstructured, metav1.CreateOptions{FieldManager: fieldManager})
	if err != nil {
		return "", err
	}
	return made.GetName(), nil
}

// fieldManager is kubectl's own, so that a later `kubectl apply --server-side` takes the fields over without conflict.
const fieldManager = "kubectl-client-side-apply"

// deleteNow makes way for a replacement, and lets quota notice that it has gone.
func (r *run) deleteNow(ctx context.Context, it *item, current *unstructured.Unstructured) error {
	client := r.client(it.resource, it.GetNamespace())
	if len(current.GetFinalizers()) > 0 {
		if _, err := client.Patch(ctx, it.GetName(), types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`), metav1.PatchOptions{}); err != nil {
			return err
		}
	}
	if err := client.Delete(ctx, it.GetName(), metav1.DeleteOptions{GracePeriodSeconds: new(int64(0)), PropagationPolicy: new(metav1.DeletePropagationBackground)}); err != nil && !apierrors.IsNotFound(err) {
		return err
	}
	return r.settle(ctx)
}

// update patches as kubectl apply does: what the last manifest had and this one lacks is removed,
// and what controllers have added stays. An edit removes all that it lacks.
func (r *run) update(ctx context.Context, it *item, current *unstructured.Unstructured, dryRun []string) (*unstructured.Unstructured, error) {
	original, wanted := []byte(current.GetAnnotations()[v1.LastAppliedConfigAnnotation]), it.Unstructured
	if it.edits(current) {
		var err error
		if original, err = json.Marshal(manifest.Editable(current)); err != nil {
			return nil, err
		}
		wanted = manifest.Editable(it.written)
	} else if it.is("pods") && len(original) > 0 && string(original) == it.GetAnnotations()[v1.LastAppliedConfigAnnotation] {
		return current, nil // admission rewrites lists in a pod, which a patch would try to put back
	}
	patchType, patch, err := threeWay(original, wanted, current, it.edits(current))
	if err != nil {
		return nil, apierrors.NewBadRequest(err.Error())
	}
	if string(patch) == "{}" {
		return current, nil
	}
	client, options := r.client(it.resource, it.GetNamespace()), metav1.PatchOptions{DryRun: dryRun, FieldManager: fieldManager, FieldValidation: metav1.FieldValidationStrict}
	result, err := client.Patch(ctx, it.GetName(), patchType, patch, options)
	if err != nil || !it.is("nodes") || wanted.Object["status"] == nil {
		return result, err
	}
	// No kubelet reports a node's size here, so the manifest's status is the only source of it.
	resized, err := client.Patch(ctx, it.GetName(), patchType, patch, options, "status")
	if err == nil {
		resized.Object["spec"] = result.Object["spec"] // a dry run has not seen the first patch
	}
	return resized, err
}

// threeWay replaces lists whole if the object is: merging by key would mix up two spread constraints that share theirs.
func threeWay(original []byte, wanted, current *unstructured.Unstructured, whole bool) (types.PatchType, []byte, error) {
	wantedJSON, wantedErr := json.Marshal(wanted.Object)
	currentJSON, currentErr := json.Marshal(current.Object)
	if err := errors.Join(wantedErr, currentErr); err != nil {
		return "", nil, err
	}
	typed, err := scheme.Scheme.New(wanted.GroupVersionKind())
	if err != nil || whole {
		patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(original, wantedJSON, currentJSON)
		return types.MergePatchType, patch, err
	}
	strategy, err := strategicpatch.NewPatchMetaFromStruct(typed)
	if err != nil {
		return "", nil, err
	}
	patch, err := strategicpatch.CreateThreeWayMergePatch(original, wantedJSON, currentJSON, strategy, true)
	return types.StrategicMergePatchType, patch, err
}
