package whatif

import (
	"fmt"

	"github.com/schedlab/schedlab/backend/internal/wire"
)

// Result is the engine's reply to a task. Its field names are part of the protocol with custom scheduler binaries.
type Result struct {
	// Answer is set for every topic but compare.
	Answer
	// Placing is set for compare, of which one engine runs only one side.
	Placing *CompareSide
	// Invalid, for check, has the objects of the change that the API server would refuse as not valid.
	Invalid []InvalidObject
	// Model is the engine's ModelVersion.
	Model int
}

// ModelVersion rises when the engine's model of a cluster changes so that its answers differ. A custom scheduler binary
// has the model of the release that it was built with.
const ModelVersion = 1

// CompareSide is what one side of a comparison has done with the pods. Its field names are part of the protocol too.
type CompareSide struct {
	// Rounds has the figures for each seed.
	Rounds []Side
	// Fates says where each movable pod goes with the first seed.
	Fates []PodOutcome
	// Noise counts the pods that go to another node with the second seed.
	Noise int
	Notes []string
}

// Answers returns an error unless the result answers a question of that topic.
func (r *Result) Answers(topic Topic) error {
	spec, err := topic.spec()
	if err != nil {
		return err
	}
	_, answered := spec.resultIn(&r.Answer)
	if topic == TopicCompare {
		answered = r.Placing != nil
	}
	if !answered {
		return fmt.Errorf("the engine gave no answer to the question %q", topic)
	}
	return nil
}

// AddNotes adds notes to the answer, or to the side of a comparison.
func (r *Result) AddNotes(notes ...string) {
	if r.Placing != nil {
		r.Placing.Notes = append(r.Placing.Notes, notes...)
		return
	}
	summary := r.Summary()
	summary.Notes = append(summary.Notes, notes...)
}

// Progress says how far the engine has got with a question.
type Progress = wire.Progress

// Trials are the pods whose scheduling attempts were recorded for an answer, by NAMESPACE/NAME.
type Trials map[string]wire.Trial

// Outcome is all that the engine returns for one task: the result, and the recorded attempts behind it.
type Outcome struct {
	Result
	Trials Trials
	// GrownTrials are the attempts behind the result with new nodes, if the question was played again for that.
	GrownTrials Trials
}
