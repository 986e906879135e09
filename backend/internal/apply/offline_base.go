package apply

import (
	"cmp"
	"slices"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/internal/redaction"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/manifest/writer"
	"github.com/schedlab/schedlab/backend/whatif"
)

// previousVersion is the manifests that a change takes the place of.
type previousVersion struct {
	objects []manifest.Object
	byName  map[objectKey]manifest.Object
	// kept has the names of the objects that the change has too.
	kept sets.Set[objectKey]
}

// nameOf identifies an object as it is written, whichever version of its kind it has.
func nameOf(object *unstructured.Unstructured) objectKey {
	gvk := object.GroupVersionKind()
	name := objectKey{gvk.GroupKind().String(), cmp.Or(object.GetNamespace(), metav1.NamespaceDefault), object.GetName()}
	if kind := plannedKindOf(object); kind != nil && !kind.Namespaced {
		name.namespace = ""
	}
	return name
}

func (p *planner) readPreviousVersion(base []*manifest.Step) error {
	p.previous = previousVersion{byName: map[objectKey]manifest.Object{}, kept: sets.New[objectKey]()}
	for _, step := range base {
		for _, object := range step.Objects {
			if kind := plannedKindOf(object.Unstructured); kind != nil {
				planned, err := p.newPlannedObject(object, resourceOf(kind))
				if err != nil {
					return err
				}
				object = planned.Object
			}
			p.previous.objects = append(p.previous.objects, object)
			p.previous.byName[nameOf(object.Unstructured)] = object
		}
	}
	return nil
}

func (v previousVersion) noteKept(object manifest.Object) { v.kept.Insert(nameOf(object.Unstructured)) }

// asLastApplied returns the cluster's object with its previous manifest as the one that was applied last. A field that
// the change has dropped is then removed. The object may be nil.
func (v previousVersion) asLastApplied(current *unstructured.Unstructured) *unstructured.Unstructured {
	if current == nil {
		return nil
	}
	previous, found := v.byName[nameOf(current)]
	if !found {
		return current
	}
	annotated := current.DeepCopy()
	writer.Annotate(annotated, v1.LastAppliedConfigAnnotation, previous.GetAnnotations()[v1.LastAppliedConfigAnnotation])
	return annotated
}

// matchByPreviousVersion is the planner's matchWithoutKey. A value that the previous version has too is unchanged. With
// no previous version, all are taken to have changed, so that a rollout that would get stuck does not pass unseen.
func (p *planner) matchByPreviousVersion(planned *plannedObject, stored redaction.Stored, written map[string]any) {
	if previous, found := p.previous.byName[nameOf(planned.Unstructured)]; found {
		stored.Only(redaction.NewStored(previous.Object), written).Keep(written)
		return
	}
	planned.mayBeUnchanged = true
	p.warnings.add(planned.Object, "", "its redacted values, such as env and commands, cannot be compared, because the "+
		"import was made with another redaction.key. They are taken to have changed. To know, use that key or --base.")
}

// planDropped deletes the objects that only the previous version has. As with Helm, hooks stay, and so does an object
// whose resource policy says so.
func (p *planner) planDropped() error {
	var deletions []whatif.Operation
	for _, object := range p.previous.objects {
		stays := hookOf(object) != noHook || object.GetAnnotations()["helm.sh/resource-policy"] == "keep"
		if stays || p.previous.kept.Has(nameOf(object.Unstructured)) {
			continue
		}
		p.previous.noteKept(object) // it may be listed twice
		kind := plannedKindOf(object.Unstructured)
		if !kind.Has(kinds.Imported) {
			if why := whyNotJudged(object); why != "" {
				p.addNotJudged(object, "The change deletes it. "+why)
			}
			continue
		}
		current, err := p.cluster.get(keyOf(object.Unstructured))
		if err != nil {
			return err
		}
		switch {
		case current == nil:
		case kind.Has(kinds.OfKarpenter):
			p.editPool(object, current, nil)
		default:
			deletions = append(deletions, p.newOperation(whatif.VerbDelete, object, current))
		}
	}
	// The deletions do not wait for the rollouts.
	stages := p.plan.Change.Stages
	for i, stage := range slices.Backward(stages) {
		if !stage.Finishes {
			stages[i].Operations = append(stage.Operations, deletions...)
			return nil
		}
	}
	p.addStage(whatif.Stage{Operations: deletions})
	return nil
}
