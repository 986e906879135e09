package timeline

// Event is the sort of thing that happened.
type Event string

// The events.
const (
	Created Event = "created"
	// Attempted is an attempt that neither bound the pod nor preempted for it.
	Attempted  Event = "attempted"
	Preempting Event = "preempting"
	Bound      Event = "bound"
	// Evicted is a removal by Kubernetes: preemption, a NoExecute taint, a drain or the loss of the node.
	Evicted  Event = "evicted"
	Finished Event = "finished"
	Deleted  Event = "deleted"
	Changed  Event = "changed"
)
