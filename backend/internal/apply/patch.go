package apply

import (
	"context"
	"encoding/json"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/schedlab/schedlab/backend/internal/builtin"
	"github.com/schedlab/schedlab/backend/manifest/writer"
)

// patch is the request that makes the cluster's object match a manifest.
type patch struct {
	patchType types.PatchType
	data      []byte
	// hasStatus is set if the manifest states a status.
	hasStatus bool
}

func (p patch) isEmpty() bool {
	return p.data == nil || string(p.data) == "{}"
}

// appliedTo returns what the API server would make of the current object with the patch, before any default.
func (p patch) appliedTo(current *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	if p.isEmpty() {
		return current, nil
	}
	text, err := current.MarshalJSON()
	if err != nil {
		return nil, err
	}
	if p.patchType == types.MergePatchType {
		text, err = jsonpatch.MergePatch(text, p.data)
	} else {
		typed, _ := builtin.Scheme().New(current.GroupVersionKind()) // only a built-in kind gets such a patch
		text, err = strategicpatch.StrategicMergePatch(text, p.data, typed)
	}
	if err != nil {
		return nil, err
	}
	patched := &unstructured.Unstructured{}
	return patched, patched.UnmarshalJSON(text)
}

// patchFor works out the patch as `kubectl apply` does: what the last manifest had and this one lacks is removed,
// and what controllers have added stays. An object with the current one's UID removes all that it lacks.
func (p *plannedObject) patchFor(current *unstructured.Unstructured) (patch, error) {
	if p.overwrites(current) {
		original, err := json.Marshal(writer.Editable(current))
		if err != nil {
			return patch{}, err
		}
		// Lists are replaced whole: merging by key would mix up two spread constraints that share their key.
		return threeWayPatch(original, writer.Editable(p.withUID), current, nil)
	}
	lastApplied := current.GetAnnotations()[v1.LastAppliedConfigAnnotation]
	if p.is(pods) && lastApplied != "" && lastApplied == p.GetAnnotations()[v1.LastAppliedConfigAnnotation] {
		return patch{}, nil // admission rewrites lists in a pod, which a patch would try to put back
	}
	typed, _ := builtin.Scheme().New(p.GroupVersionKind()) // nil for a custom resource
	return threeWayPatch([]byte(lastApplied), p.Unstructured, current, typed)
}

// threeWayPatch returns a strategic merge patch by the Go type of typed, or a JSON merge patch if that is nil.
func threeWayPatch(original []byte, wanted, current *unstructured.Unstructured, typed runtime.Object) (patch, error) {
	wantedJSON, err := json.Marshal(wanted.Object)
	if err != nil {
		return patch{}, err
	}
	currentJSON, err := json.Marshal(current.Object)
	if err != nil {
		return patch{}, err
	}
	hasStatus := wanted.Object["status"] != nil
	if typed == nil {
		data, err := jsonmergepatch.CreateThreeWayJSONMergePatch(original, wantedJSON, currentJSON)
		return patch{patchType: types.MergePatchType, data: data, hasStatus: hasStatus}, err
	}
	strategy, err := strategicpatch.NewPatchMetaFromStruct(typed)
	if err != nil {
		return patch{}, err
	}
	const overwrite = true
	data, err := strategicpatch.CreateThreeWayMergePatch(original, wantedJSON, currentJSON, strategy, overwrite)
	return patch{patchType: types.StrategicMergePatchType, data: data, hasStatus: hasStatus}, err
}

// mergePatch sends a JSON merge patch, which custom resources take too.
func (r *stepRun) mergePatch(ctx context.Context, resource *apiResource, object metav1.Object, body string) error {
	client := r.client(resource, object.GetNamespace())
	_, err := client.Patch(ctx, object.GetName(), types.MergePatchType, []byte(body), metav1.PatchOptions{})
	return err
}
