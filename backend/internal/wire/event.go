package wire

import (
	"fmt"

	"github.com/schedlab/schedlab/backend/trace"
)

// Event is a message from a child to the parent. Exactly one field is set.
type Event struct {
	// Checked is the first event of a scheduler or an engine. It is sent before the child waits for Go.
	Checked *Checked
	// Ready says that the child is serving.
	Ready bool
	// Reply answers the Request that is under way.
	Reply *Reply
	// Attempts are the scheduling attempts that have finished since the last such event.
	Attempts []Attempt
	// Progress and Trial are sent by an engine while it answers a what-if question.
	Progress *Progress
	Trial    *Trial
}

// Progress says how far an engine has got with a what-if question.
type Progress struct {
	// Doing describes the current stage in a few words.
	Doing string
	// Done and Total count the stage's steps. Total is 0 while it is not known.
	Done, Total int
	// SoFar sums up the results until now, in a sentence. Found has a sentence for each result that is certain already,
	// and only grows. Both may be empty.
	SoFar string
	Found []string
	// SecondsLeft is an estimate for the stage, which the parent adds. It is 0 while there is none.
	SecondsLeft int
	// Partial, if it is set, is the result so far as JSON. Such a report is never dropped.
	Partial []byte
}

// Trial holds the scheduling attempts that an engine made for one pod while it answered a what-if question.
type Trial struct {
	// Key is the pod's NAMESPACE/NAME.
	Key string
	// Node is the node that the pod has at the end of the question. It may be empty.
	Node string
	// Pod is the pod as protobuf.
	Pod []byte
	// Attempts are encoded trace.Attempts, oldest first. A pod beyond the task's TraceLimit has none, and no Pod.
	Attempts [][]byte
	// IsGrown means that the attempts were made while the pools grew, after the question was played on today's nodes.
	IsGrown bool
}

// Attempt is one scheduling attempt in encoded form, with the fields that the session file indexes.
type Attempt struct {
	PodUID, Namespace, Name string
	// Revision is the latest etcd revision that the scheduler had seen when it last took a pod from its queue.
	Revision int64
	// Outcome is a trace.Outcome.
	Outcome string
	// UnixNano is when the attempt began.
	UnixNano int64
	// Digest is a hash that is equal for attempts which differ only in their times.
	// The session file stores a run of such attempts as one row.
	Digest uint64
	// Blob is the encoded trace.Attempt.
	Blob []byte
	// RetriedEarly and Shared are copied from the trace.Attempt.
	RetriedEarly, Shared bool
}

// EncodeAttempt encodes a scheduling attempt for sending. The revision becomes Attempt.Revision.
func EncodeAttempt(attempt *trace.Attempt, revision int64) (Attempt, error) {
	pod := attempt.Pod
	blob, digest, err := trace.Encode(attempt)
	if err != nil {
		return Attempt{}, fmt.Errorf("cannot record the attempt of %s/%s: %w", pod.Namespace, pod.Name, err)
	}
	return Attempt{
		PodUID:       pod.UID,
		Namespace:    pod.Namespace,
		Name:         pod.Name,
		Revision:     revision,
		Outcome:      string(attempt.Outcome),
		UnixNano:     attempt.Clock.StartUnixNano,
		Digest:       digest,
		Blob:         blob,
		RetriedEarly: attempt.RetriedEarly,
		Shared:       attempt.Shared,
	}, nil
}
