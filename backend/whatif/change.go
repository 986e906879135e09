package whatif

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/schedlab/schedlab/backend/autoscaling"
)

// Change is what a check applies, in the form that the engine gets. Its field names are part of the protocol with
// custom scheduler binaries.
type Change struct {
	// Stages happen one after the other, and the cluster settles after each.
	Stages []Stage
	// Config is where the change has a scheduler configuration, or nil. The engine runs with that already.
	Config *Place
	// Pools is nil unless the change writes or deletes a NodePool or a node class.
	Pools *PoolChange
	// NotJudged are findings about the parts of the change that the engine does not get.
	NotJudged []Finding
}

// PoolChange has all of Karpenter's NodePools and node classes as they are after a change.
type PoolChange struct {
	// NodePools are as in an autoscaling.Setup.
	NodePools   []json.RawMessage
	NodeClasses []autoscaling.NodeClass
	// Places has, by the name of a NodePool, where the change writes or deletes that pool or its node class.
	Places map[string]Place
}

// Stage is a part of a change whose operations happen at once.
type Stage struct {
	Operations []Operation
	// Finishes means that the stage's pods end before the next stage begins, as those of a Helm hook do.
	Finishes bool
}

// Place is a line of a file. Line is 0 if it is not known.
type Place struct {
	File string
	Line int
}

// Verb says what an operation does.
type Verb string

// The verbs.
const (
	// VerbWrite creates or updates the operation's Object.
	VerbWrite Verb = "write"
	// VerbKeep is for an Object that the change names, and leaves as it is.
	VerbKeep Verb = "keep"
	// VerbDelete deletes the Object.
	VerbDelete Verb = "delete"
	// VerbDrain drains the operation's Nodes, and VerbFail has them fail.
	VerbDrain Verb = "drain"
	VerbFail  Verb = "fail"
)

// Operation is one thing that a change does.
type Operation struct {
	Place
	// ID tells the operations of one change apart.
	ID   int
	Verb Verb
	// Object is the whole object as JSON, with its UID. For VerbWrite, it is what the change makes of the cluster's.
	Object json.RawMessage `json:",omitempty"`
	// Replacement, if it is set, is created in place of the cluster's object if that cannot be updated.
	Replacement json.RawMessage `json:",omitempty"`
	// MayBeUnchanged means that values of the Object which an import has redacted could not be compared.
	MayBeUnchanged bool     `json:",omitempty"`
	Nodes          []string `json:",omitempty"`
}

// InvalidObject is the API server's refusal of the object of one operation.
type InvalidObject struct {
	OperationID int
	Status      metav1.Status
}
