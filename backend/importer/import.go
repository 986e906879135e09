package importer

import (
	"encoding/json"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/internal/redaction"
	"github.com/schedlab/schedlab/backend/manifest/schedulerconfig"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/store"
)

// importedKinds are the kinds that an import reads, in the order in which they are shown to users.
var importedKinds = slices.Concat(kinds.With(kinds.Imported), kinds.Karpenter)

// Import is a cluster that has been read and redacted, together with the record of how it was read.
type Import struct {
	model.ImportRecord
	// Config is the scheduler's configuration. It is nil unless the source has one, as an export of
	// kube-scheduler-simulator does.
	Config *schedulerconfig.Config
	// keyID names the key that the placeholders were made with. It is empty if that is not known.
	keyID string
	// objects are sorted by key.
	objects []importedObject
}

// StoredObjects returns the keys and values that a session stores for the import: the Kubernetes objects, the import's
// record, and what the source said about its pods. Events are not stored as objects, but with the pod they are about.
func (i *Import) StoredObjects() ([]store.Object, error) {
	stored, err := i.karpenterDefinitions()
	if err != nil {
		return nil, err
	}
	for _, o := range i.objects {
		if o.kind != kinds.Event {
			stored = append(stored, store.Object{Key: o.key(), Value: o.value})
		}
	}
	sourcePods, err := i.sourcePods()
	if err != nil {
		return nil, err
	}
	documents := map[string]any{model.ImportRecordKey: i.ImportRecord}
	if i.keyID != "" {
		documents[redaction.KeyIDDocument] = i.keyID
	}
	for uid, sourcePod := range sourcePods {
		documents[sourcePodKey(uid)] = sourcePod
	}
	for key, document := range documents {
		value, err := json.Marshal(document)
		if err != nil {
			return nil, err
		}
		stored = append(stored, store.Object{Key: key, Value: value})
	}
	return stored, nil
}

// sourcePods returns what the source said about each imported pod that is Pending or has events, by the pod's UID.
func (i *Import) sourcePods() (map[types.UID]*model.SourcePod, error) {
	podUIDs := sets.New[types.UID]()
	sourcePods := map[types.UID]*model.SourcePod{}
	for _, o := range i.objects {
		if o.kind == kinds.Pod {
			podUIDs.Insert(o.uid)
		}
		if o.kind != kinds.Event && !o.isPendingPod() {
			continue
		}
		object, err := decodeStored(o.value)
		if err != nil {
			return nil, err
		}
		uid := podUIDOf(object)
		if sourcePods[uid] == nil {
			sourcePods[uid] = &model.SourcePod{}
		}
		observe(sourcePods[uid], object)
	}
	// An event may outlive its pod.
	maps.DeleteFunc(sourcePods, func(uid types.UID, _ *model.SourcePod) bool { return !podUIDs.Has(uid) })
	return sourcePods, nil
}

// HasPendingPods reports whether any imported pod is waiting for a node.
func (i *Import) HasPendingPods() bool {
	return slices.ContainsFunc(i.objects, importedObject.isPendingPod)
}

// HasPodGroups reports whether the import has any PodGroup.
func (i *Import) HasPodGroups() bool {
	return slices.ContainsFunc(i.objects, func(o importedObject) bool { return o.kind == kinds.PodGroup })
}

// SchedulerNames returns the sorted scheduler names that unfinished pods ask for, in the import or in the later
// changes.
func (i *Import) SchedulerNames(later []Change) []string {
	names := sets.New[string]()
	for _, o := range i.objects {
		names.Insert(o.schedulerName)
	}
	for _, change := range later {
		names.Insert(change.object.schedulerName)
	}
	names.Delete("")
	return slices.Sorted(maps.Keys(names))
}
