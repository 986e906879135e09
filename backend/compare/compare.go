// Package compare says what changed between two states of a session: which objects changed, and which pods moved.
package compare

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/internal/builtin"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/manifest/writer"
	"github.com/schedlab/schedlab/backend/model"
)

// maxDiffs is how many of a comparison's changes have their diff.
const maxDiffs = 200

// State is one of the two states of a session that are compared.
type State struct {
	// Objects holds the etcd values by key.
	Objects map[string][]byte
	// Settings are the scheduler's settings, as text.
	Settings string
}

// States compares two states of a session. It leaves out changes of status alone, and changes to objects that only
// follow from others, such as the ReplicaSets of a Deployment.
func States(from, to State) (model.Comparison, error) {
	changes, err := changesBetween(from, to)
	if err != nil {
		return model.Comparison{}, err
	}
	before, err := snapshotOf(from)
	if err != nil {
		return model.Comparison{}, err
	}
	after, err := snapshotOf(to)
	if err != nil {
		return model.Comparison{}, err
	}
	moves := movesBetween(before, after)
	headline := summarizeMoves(moves) + ", " + phrase.Count(len(changes), "object") + " changed"
	omitted := max(len(changes)-maxDiffs, 0)
	return model.Comparison{Headline: headline, Changes: changes, DiffsOmitted: omitted, Moves: moves}, nil
}

// changesBetween returns the changes to the settings and to the objects, sorted by verb and then by etcd key.
func changesBetween(from, to State) ([]model.Change, error) {
	changes := []model.Change{}
	if from.Settings != to.Settings {
		diff := writer.Diff(from.Settings, to.Settings)
		changes = append(changes, model.Change{Verb: "changed", Kind: "Scheduler", Diff: diff})
	}
	keys := sets.KeySet(from.Objects).Union(sets.KeySet(to.Objects))
	for _, key := range sets.List(keys) {
		before, after := from.Objects[key], to.Objects[key]
		if bytes.Equal(before, after) || kinds.IsSystemKey(key) {
			continue
		}
		change, err := changeOf(before, after)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
		if change.Diff == "" {
			continue
		}
		if len(changes) >= maxDiffs {
			change.Diff = ""
		}
		changes = append(changes, change)
	}
	slices.SortStableFunc(changes, func(a, b model.Change) int { return strings.Compare(a.Verb, b.Verb) })
	return changes, nil
}

// changeOf describes the change between two etcd values of one object, of which one may be nil. The result has no diff
// if the change is not worth showing.
func changeOf(before, after []byte) (model.Change, error) {
	oldObject, err := decode(before)
	if err != nil || isDerived(oldObject) {
		return model.Change{}, err
	}
	newObject, err := decode(after)
	if err != nil || isDerived(newObject) {
		return model.Change{}, err
	}
	oldText, err := comparableYAML(oldObject)
	if err != nil {
		return model.Change{}, err
	}
	newText, err := comparableYAML(newObject)
	if err != nil {
		return model.Change{}, err
	}
	verb := "changed"
	if before == nil {
		verb = "created"
	} else if after == nil {
		verb = "deleted"
	}
	object := cmp.Or(newObject, oldObject)
	return model.Change{
		Verb:      verb,
		Kind:      object.GetKind(),
		Namespace: object.GetNamespace(),
		Name:      object.GetName(),
		Diff:      writer.Diff(oldText, newText),
	}, nil
}

// decode reads an etcd value of any kind. It returns nil for a nil value.
func decode(value []byte) (*unstructured.Unstructured, error) {
	if value == nil {
		return nil, nil
	}
	return cluster.Unstructured(value)
}

// comparableYAML returns the fields of an object that a user sets, or "" for nil. It changes the object.
func comparableYAML(object *unstructured.Unstructured) (string, error) {
	if object == nil {
		return "", nil
	}
	object.SetUID("")
	// A pod's node is shown among the moves.
	if object.GetKind() == kinds.Pod.Name {
		unstructured.RemoveNestedField(object.Object, "spec", "nodeName")
	}
	return writer.EditableYAML(object)
}

// isDerived reports whether a change to the object is shown in another place: as a change to its owner, or among the
// moves for a pod that has an owner. That is not so for what a custom resource owns, which its operator may change on
// its own. It is false for nil.
func isDerived(object *unstructured.Unstructured) bool {
	if object == nil {
		return false
	}
	return slices.ContainsFunc(object.GetOwnerReferences(), func(owner metav1.OwnerReference) bool {
		isBuiltIn := builtin.Scheme().Recognizes(schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind))
		return isBuiltIn || object.GetKind() == kinds.Pod.Name
	})
}

func snapshotOf(state State) (*cluster.Snapshot, error) {
	var decoded cluster.State
	for key, value := range state.Objects {
		if _, _, err := decoded.Set(key, value); err != nil {
			return nil, err
		}
	}
	return decoded.Snapshot(), nil
}
