package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	v1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/internal/builtin"
	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/internal/standin"
	"github.com/schedlab/schedlab/backend/store"
)

// PrepareForLive returns the changes that a stored import needs before controllers run on it. Without them, the
// controllers would delete and recreate objects of a cluster that was at rest. It also returns a sentence for each sort
// of change. Age is how long ago the source was read.
func PrepareForLive(file *store.Store, age time.Duration) ([]store.Object, []string, error) {
	p := &livePreparation{
		age:        age,
		keys:       sets.New[string](),
		uids:       sets.New[types.UID](),
		nodes:      map[string]*v1.Node{},
		ownerUIDs:  sets.New[types.UID](),
		revisions:  newRevisionIndex(),
		noteCounts: map[liveNote]int{},
	}
	if err := file.Objects(p.index); err != nil {
		return nil, nil, err
	}
	if err := file.Objects(p.prepare); err != nil {
		return nil, nil, err
	}
	return p.changes, p.sentences(), nil
}

// livePreparation is the state of PrepareForLive, which first indexes all objects and then prepares each one.
type livePreparation struct {
	age  time.Duration
	keys sets.Set[string]
	uids sets.Set[types.UID]
	// ownerUIDs are the UIDs of the objects that control another object.
	ownerUIDs sets.Set[types.UID]
	// nodes holds each node by name, with only its conditions.
	nodes     map[string]*v1.Node
	revisions revisionIndex
	// These tell a class that was not imported from one that the source has deleted.
	priorityClasses   []*schedulingv1.PriorityClass
	hasRuntimeClasses bool

	changes []store.Object
	// noteCounts counts the objects that each note is about.
	noteCounts map[liveNote]int
}

// liveNote tells the user of one sort of change. Its sentence is a number, the noun, and then the text.
type liveNote struct {
	noun string
	text string
}

var (
	lostOwner       = liveNote{"object", "lost an owner that was not imported, to be spared by the garbage collector."}
	lostFinalizers  = liveNote{"object", "lost finalizers that no controller here would ever remove."}
	movedDeadline   = liveNote{"Job", "got back the time that had passed toward activeDeadlineSeconds since the import."}
	keptReplaceable = liveNote{"pod", "whose controller was not imported will be replaced by a copy, if evicted."}
	keptTerminating = liveNote{"pod", "will stay Terminating, as in the source."}
	pausedRollout   = liveNote{
		"Deployment", "paused for lack of ReplicaSets, or all pods would have been made a second time.",
	}
)

func (p *livePreparation) sentences() []string {
	notes := slices.SortedFunc(maps.Keys(p.noteCounts), func(a, b liveNote) int {
		return cmp.Or(strings.Compare(a.noun, b.noun), strings.Compare(a.text, b.text))
	})
	var sentences []string
	for _, note := range notes {
		sentences = append(sentences, "On going live: "+phrase.Count(p.noteCounts[note], note.noun)+" "+note.text)
	}
	return sentences
}

// decodeIfImported decodes a stored object. It returns nil for an Event, and for a kind that is not imported.
func decodeIfImported(stored store.Object) (apiObject, error) {
	kind := kinds.ForKey(stored.Key)
	if !kind.Has(kinds.Imported) || kind == kinds.Event {
		return nil, nil
	}
	object, err := decodeStored(stored.Value)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", stored.Key, err)
	}
	return object, nil
}

// index notes that an object exists, and which object controls it.
func (p *livePreparation) index(stored store.Object) error {
	p.keys.Insert(stored.Key)
	object, err := decodeIfImported(stored)
	if err != nil || object == nil {
		return err
	}
	p.uids.Insert(object.GetUID())
	p.revisions.add(object)
	switch class := object.(type) {
	case *schedulingv1.PriorityClass:
		p.priorityClasses = append(p.priorityClasses, class)
	case *nodev1.RuntimeClass:
		p.hasRuntimeClasses = true
	}
	if node, ok := object.(*v1.Node); ok {
		p.nodes[node.Name] = &v1.Node{Status: v1.NodeStatus{Conditions: node.Status.Conditions}}
	}
	if owner := metav1.GetControllerOfNoCopy(object); owner != nil {
		p.ownerUIDs.Insert(owner.UID)
	}
	return nil
}

// prepare adds the changes that one object needs: to the object itself, and to what it refers to.
func (p *livePreparation) prepare(stored store.Object) error {
	object, err := decodeIfImported(stored)
	if err != nil || object == nil {
		return err
	}
	changed := false
	repairs := []func(apiObject) bool{
		p.keepReplaceable, p.dropMissingOwners, p.hideCustomOwners, p.dropForeignFinalizers, p.revisions.labelPod,
		p.repairByKind,
	}
	for _, repair := range repairs {
		if repair(object) {
			changed = true
		}
	}
	if err := p.addMissingFor(object); err != nil {
		return err
	}
	if !changed {
		return nil
	}
	value, err := encodeStored(object)
	if err != nil {
		return err
	}
	p.changes = append(p.changes, store.Object{Key: stored.Key, Value: value})
	return nil
}

// dropMissingOwners removes the owner references for which the garbage collector would delete the object. It reports
// whether there were any.
func (p *livePreparation) dropMissingOwners(object apiObject) bool {
	owners := slices.DeleteFunc(slices.Clone(object.GetOwnerReferences()), p.isMissingOwner)
	if len(owners) == len(object.GetOwnerReferences()) {
		return false
	}
	object.SetOwnerReferences(owners)
	p.noteCounts[lostOwner]++
	return true
}

// notImportedGroupSuffix makes an API group one that the sandbox never serves.
const notImportedGroupSuffix = ".not-imported.schedlab"

// hideCustomOwners changes the API group in each reference to a custom resource, and reports whether there was any. An
// import lacks most custom resources. Once somebody applied their definition, the garbage collector would find the
// owners missing, and delete all that they own.
func (p *livePreparation) hideCustomOwners(object apiObject) (changed bool) {
	owners := object.GetOwnerReferences()
	for i, owner := range owners {
		version := schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind).GroupVersion()
		isHidden := strings.HasSuffix("."+version.Group, notImportedGroupSuffix)
		if p.uids.Has(owner.UID) || isHidden || version.Group == "" {
			continue
		}
		version.Group += notImportedGroupSuffix
		owners[i].APIVersion = version.String()
		changed = true
	}
	return changed
}

// isMissingOwner reports whether the garbage collector would look for the owner and not find it. It does not look for
// an owner of a kind that the sandbox does not serve.
func (p *livePreparation) isMissingOwner(owner metav1.OwnerReference) bool {
	if p.uids.Has(owner.UID) {
		return false
	}
	gvk := schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind)
	return builtin.Scheme().Recognizes(gvk) || gvk.Group == "apiextensions.k8s.io" || gvk.Group == "apiregistration.k8s.io"
}

// dropForeignFinalizers removes the finalizers that no controller of the sandbox would remove, and reports whether
// there were any. An object that is already being deleted keeps them, and so stays as the source had it.
func (p *livePreparation) dropForeignFinalizers(object apiObject) bool {
	finalizers := slices.DeleteFunc(slices.Clone(object.GetFinalizers()), standin.IsForeignFinalizer)
	if len(finalizers) == len(object.GetFinalizers()) || object.GetDeletionTimestamp() != nil {
		return false
	}
	object.SetFinalizers(finalizers)
	p.noteCounts[lostFinalizers]++
	return true
}

// repairByKind makes the change that a Pod, a Job or a Deployment may need, and reports whether it made one.
func (p *livePreparation) repairByKind(object apiObject) bool {
	switch o := object.(type) {
	case *v1.Pod:
		return p.prepareTermination(o)
	case *batchv1.Job:
		if o.Spec.ActiveDeadlineSeconds != nil && o.Status.StartTime != nil && o.Status.Active > 0 {
			o.Status.StartTime = &metav1.Time{Time: o.Status.StartTime.Add(p.age)}
			p.noteCounts[movedDeadline]++
			return true
		}
	case *appsv1.Deployment:
		if !o.Spec.Paused && o.Status.Replicas > 0 && !p.ownerUIDs.Has(o.UID) {
			o.Spec.Paused = true
			p.noteCounts[pausedRollout]++
			return true
		}
	}
	return false
}
