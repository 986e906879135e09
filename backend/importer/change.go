package importer

import (
	"time"

	"github.com/schedlab/schedlab/backend/internal/kinds"
)

// The events that a change can be. A recording calls them by these words.
const (
	eventAdd    = "Add"
	eventUpdate = "Update"
	eventDelete = "Delete"
)

// Change is the creation, update or deletion of one object in the source cluster.
type Change struct {
	// Time is when the change happened in the source.
	Time  time.Time
	event string
	// object is the new state. It has no value if it was deleted.
	object importedObject
}

// String describes the change like "Add Pod shop/web-1".
func (c Change) String() string {
	return c.event + " " + c.object.String()
}

// AddsPendingPod reports whether the change brings a pod for the scheduler to place.
func (c Change) AddsPendingPod() bool {
	return c.event == eventAdd && c.object.isPendingPod()
}

// AffectsPlacement reports whether the change may alter where a pod would be placed. It is false for a change that only
// brings a pod to place.
func (c Change) AffectsPlacement() bool {
	switch {
	case c.object.kind == kinds.Event || c.object.kind.Has(kinds.OfKarpenter) || c.AddsPendingPod():
		return false
	case c.object.kind == kinds.Pod && c.event == eventUpdate:
		return c.object.finished
	default:
		return true
	}
}
