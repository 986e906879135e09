package apply

import (
	"context"
	"reflect"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/schedlab/schedlab/backend/internal/builtin"
	"github.com/schedlab/schedlab/backend/internal/merge"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/manifest/writer"
	"github.com/schedlab/schedlab/backend/problem"
)

// An object remembers at most so many drafts, in so many bytes of its annotations.
const (
	maxDrafts     = 5
	maxDraftBytes = 48 << 10
)

// edit is an object of a step of which only the changes are applied.
type edit struct {
	// packed is its writer.EditAnnotation. It is unpacked only while in use, as it may grow a thousand times.
	packed string
	// isDraft means that a person may have written the changes. Otherwise Schedlab has, as it does for a fix.
	isDraft bool
	// edited is the object as the step has it, in canonical form.
	edited *unstructured.Unstructured
}

// editOf returns the edit that an object stands for, or nil if it is none.
// An edit that has been given another name is a copy, and so is no edit.
func editOf(object manifest.Object) (*edit, error) {
	packed, isEdit := object.GetAnnotations()[writer.EditAnnotation]
	if !isEdit {
		return nil, nil
	}
	isDraft := false
	if packed != writer.CreateOnly {
		edits, err := writer.UnpackEdits(packed)
		if err != nil {
			return nil, problem.Problems{object.At("metadata.annotations["+writer.EditAnnotation+"]",
				"%s: the annotation %s is damaged, so Schedlab cannot tell what was changed. %s",
				object, writer.EditAnnotation, adviceStartOver)}
		}
		original := &unstructured.Unstructured{Object: edits[0].Original}
		if !sameIdentity(original, object.Unstructured) {
			return nil, nil
		}
		isDraft = edits[0].Draft != ""
	}
	return &edit{packed: packed, isDraft: isDraft, edited: canonical(object.Unstructured)}, nil
}

func sameIdentity(a, b *unstructured.Unstructured) bool {
	return a.GroupVersionKind() == b.GroupVersionKind() &&
		a.GetNamespace() == b.GetNamespace() &&
		a.GetName() == b.GetName()
}

// canonical returns the editable fields as the API server spells them, so that "0.5" and "500m" are no difference.
// It leaves out the UID, since an edit also applies to an object that has been created again.
func canonical(object *unstructured.Unstructured) *unstructured.Unstructured {
	typed, err := builtin.Scheme().New(object.GroupVersionKind())
	if err == nil {
		err = runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, typed)
	}
	if err == nil {
		nameKindOfClaimTemplates(typed)
		object = writer.ToUnstructured(typed)
	}
	object = writer.Editable(object)
	object.SetUID("")
	return object
}

// nameKindOfClaimTemplates gives a StatefulSet's volumeClaimTemplates their kind. The API server serves them with it,
// and stores them without.
func nameKindOfClaimTemplates(object runtime.Object) {
	set, isSet := object.(*appsv1.StatefulSet)
	if !isSet {
		return
	}
	for i := range set.Spec.VolumeClaimTemplates {
		set.Spec.VolumeClaimTemplates[i].TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: volumeClaims.kind}
	}
}

// mergeEdit works out what the edit makes of the current object, which is nil if there is none.
// It sets p.merged to that, or returns the conflicts.
func (p *plannedObject) mergeEdit(current *unstructured.Unstructured) error {
	if p.edit.packed == writer.CreateOnly {
		return p.checkIsNew(current)
	}
	edits, err := writer.UnpackEdits(p.edit.packed)
	if err != nil {
		return err
	}
	if current == nil {
		return problem.Problems{p.At("metadata.name", "%s has been deleted since this was written. "+
			"To create it again, remove the annotation %s.", p, writer.EditAnnotation)}
	}
	base, otherDrafts := latestBase(edits[0], current)
	original := canonical(&unstructured.Unstructured{Object: base.Original})
	edited := p.edit.edited.DeepCopy()
	if edited.Object["status"] == nil {
		delete(original.Object, "status") // a node that states no size keeps the one that it has
	}
	merged, conflicts := merge.Objects(original.Object, edited.Object, current.DeepCopy().Object)
	if len(conflicts) > 0 {
		return p.explainConflicts(conflicts, base)
	}
	p.merged = &unstructured.Unstructured{Object: merged}
	if base.Draft == "" {
		return nil
	}
	if !reflect.DeepEqual(original, edited) {
		rememberDrafts(p.merged, append(otherDrafts, writer.Edit{Draft: base.Draft, Original: edited.Object}))
	} else if !reflect.DeepEqual(edited, canonical(current)) {
		p.note = "the text has no new change, and what has changed in the cluster is kept"
	}
	return nil
}

// latestBase returns the state that an edit's changes are counted from, and the other drafts that the object remembers.
// A draft that was applied before counts its changes from then.
func latestBase(written writer.Edit, current *unstructured.Unstructured) (base writer.Edit, others []writer.Edit) {
	// A damaged annotation is as good as none.
	applied, _ := writer.UnpackEdits(current.GetAnnotations()[writer.AppliedEditsAnnotation])
	i := slices.IndexFunc(applied, func(e writer.Edit) bool { return e.Draft == written.Draft })
	if i < 0 {
		return written, applied
	}
	base = applied[i]
	return base, slices.Delete(applied, i, i+1)
}

// checkIsNew refuses a new object whose name is taken, unless the current one has all that the new one states.
func (p *plannedObject) checkIsNew(current *unstructured.Unstructured) error {
	if current == nil {
		return nil
	}
	merged, conflicts := merge.Objects(nil, p.edit.edited.Object, current.Object)
	if len(conflicts) > 0 || !reflect.DeepEqual(merged, current.Object) {
		return problem.Problems{
			p.At("metadata.name", "%s was to be new, but a different one has that name now. %s", p, adviceAskAgain),
		}
	}
	p.merged = current
	return nil
}

// rememberDrafts keeps as many of the latest drafts as fit.
// They are kept in the object, so they last through a restart and go away with an undo.
func rememberDrafts(object *unstructured.Unstructured, drafts []writer.Edit) {
	for first := max(len(drafts)-maxDrafts, 0); first < len(drafts); first++ {
		packed := writer.PackEdits(drafts[first:]...)
		if len(packed) <= maxDraftBytes {
			writer.Annotate(object, writer.AppliedEditsAnnotation, packed)
			return
		}
	}
	unstructured.RemoveNestedField(object.Object, "metadata", "annotations", writer.AppliedEditsAnnotation)
}

// writeMerged stores p.merged. The API server answers with a conflict if the object is no longer the current one.
func (r *stepRun) writeMerged(
	ctx context.Context, p *plannedObject, current *unstructured.Unstructured, dryRun []string,
) (*unstructured.Unstructured, error) {
	if reflect.DeepEqual(p.merged, current) {
		return current, nil
	}
	client := r.client(p.resource, p.GetNamespace())
	options := metav1.UpdateOptions{
		DryRun:          dryRun,
		FieldManager:    fieldManager,
		FieldValidation: metav1.FieldValidationStrict,
	}
	merged := p.merged.DeepCopy()
	if !p.is(nodes) {
		return client.Update(ctx, merged, options)
	}

	// A node's size goes first, since the other write records the draft as applied.
	resized := current.DeepCopy()
	if !reflect.DeepEqual(merged.Object["status"], current.Object["status"]) {
		resized.Object["status"] = merged.Object["status"]
		var err error
		resized, err = client.UpdateStatus(ctx, resized, options)
		if err != nil {
			return nil, err
		}
		merged.SetResourceVersion(resized.GetResourceVersion())
	}
	updated, err := client.Update(ctx, merged, options)
	if err != nil {
		return nil, err
	}
	updated.Object["status"] = resized.Object["status"] // a dry run has not seen the first write
	return updated, nil
}
