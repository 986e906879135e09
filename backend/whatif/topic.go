package whatif

import (
	"maps"
	"reflect"
	"slices"

	"github.com/schedlab/schedlab/backend/problem"
)

// topicSpec is one row of the table of topics.
type topicSpec struct {
	// validate checks the topic's own parameters. It may be nil.
	validate func(Question) error
	// subjectKinds is set for a topic that reads the question's Manifest. That must have exactly one object of these
	// kinds, and may have any number of extraKinds.
	subjectKinds, extraKinds []string
	// hasManySubjects lets the Manifest have several objects of the subjectKinds.
	hasManySubjects bool
	// aboutOnePod is set for a topic that is asked from a pod's panel.
	aboutOnePod bool
	// result returns the topic's field of an answer, which is a nil pointer in the answers to other topics.
	result func(*Answer) topicResult
}

// topicResult is the result of any topic. Each gets summary by embedding AnswerSummary.
type topicResult interface {
	summary() *AnswerSummary
	// tables lays the result out for people. Tables that have no rows are not shown.
	tables() []Table
}

func (s *AnswerSummary) summary() *AnswerSummary { return s }

// resultIn returns the topic's result, if the answer has it.
func (spec topicSpec) resultIn(a *Answer) (topicResult, bool) {
	result := spec.result(a)
	return result, !reflect.ValueOf(result).IsNil()
}

// Topics returns all topics, in order of name.
func Topics() []Topic { return slices.Sorted(maps.Keys(topics)) }

// IsAboutOnePod reports whether the topic is asked from a pod's panel. Such a question should not have to wait for a
// long one about the whole cluster.
func (t Topic) IsAboutOnePod() bool { return topics[t].aboutOnePod }

func (t Topic) spec() (topicSpec, error) {
	spec, known := topics[t]
	if !known {
		return spec, problem.Invalid("there is no question %q", t)
	}
	return spec, nil
}
