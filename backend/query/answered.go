package query

import (
	"context"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/view"
	"github.com/schedlab/schedlab/backend/whatif"
)

// maxFindingRows is how many rows of each table a kept answer has.
const maxFindingRows = 200

// Answered is the answer to a what-if, with the attempts of the pods that the engine tried for it.
type Answered struct {
	whatif.Answer
	// trials are those of the question, or of side A of a comparison. Side B has trialsOfB.
	trials    whatif.Trials
	trialsOfB whatif.Trials
	// grownTrials are those of the result with new nodes.
	grownTrials whatif.Trials
	// retracer is nil if the engine has traced every pod that it tried.
	retracer *retracer
	// invalid has the objects of a check that the API server would refuse.
	invalid []whatif.InvalidObject
	// asked is when the question read the cluster.
	asked time.Time
}

// LayoutToKeep returns the answer as a session keeps it for reports, with a note of when it was asked.
func (a *Answered) LayoutToKeep() whatif.AnswerLayout {
	finding := a.Layout(maxFindingRows)
	asked := a.asked.UTC().Format("2006-01-02 at 15:04")
	finding.Notes = append(slices.Clip(finding.Notes), "This is of the cluster as it was on "+asked+" UTC.")
	return finding
}

// SimulatedPod names a pod that the engine tried for an answer.
type SimulatedPod struct {
	Namespace string
	Name      string
	// Side is "b" for side B of a comparison, "grown" for the result with new nodes, and empty for the result that
	// leads. Any other text means side A, or the result on today's nodes.
	Side string
}

// trialsOn returns the attempts of one side of the answer.
func (a *Answered) trialsOn(side string) whatif.Trials {
	// A check has only one result.
	grown := a.Summary().Grown
	grownLeads := grown != nil && grown.Leads && a.Check == nil
	switch {
	case side == "b":
		return a.trialsOfB
	case side == "grown", side == "" && grownLeads:
		return a.grownTrials
	default:
		return a.trials
	}
}

// SimulatedViews returns views that know only one pod, as that pod fared in the answer.
func (s *Service) SimulatedViews(ctx context.Context, answered *Answered, pod SimulatedPod) (view.Views, error) {
	snapshot := s.file.State().Cluster()
	explainer, err := s.simulatedExplainer(ctx, snapshot, answered, pod)
	if err != nil {
		return view.Views{}, err
	}
	return view.New(snapshot, explainer, s.file.Store()), nil
}

// SimulatedDecision explains how one pod fared in the answer, with every attempt.
func (s *Service) SimulatedDecision(
	ctx context.Context, answered *Answered, pod SimulatedPod,
) (explain.Decision, error) {
	explainer, err := s.simulatedExplainer(ctx, s.file.State().Cluster(), answered, pod)
	if err != nil {
		return explain.Decision{}, err
	}
	history, err := explainer.PodHistory(pod.Namespace, pod.Name)
	if err != nil {
		return explain.Decision{}, err
	}
	return history.WithAllAttempts()
}

func (s *Service) simulatedExplainer(
	ctx context.Context, snapshot *cluster.Snapshot, answered *Answered, wanted SimulatedPod,
) (*explain.Explainer, error) {
	key := wanted.Namespace + "/" + wanted.Name
	trial, found := answered.trialsOn(wanted.Side)[key]
	if !found {
		return nil, problem.Invalid("the scheduler did not try pod %s in this what-if", key)
	}
	if len(trial.Attempts) == 0 {
		var err error
		trial, err = answered.retracer.trialOf(ctx, trial)
		if err != nil {
			return nil, err
		}
	}
	pod := &v1.Pod{}
	if err := pod.Unmarshal(trial.Pod); err != nil {
		return nil, err
	}
	pod.APIVersion = "v1"
	pod.Kind = "Pod"
	admission, err := s.file.Admission()
	if err != nil {
		return nil, err
	}
	return explain.ForSimulatedPod(snapshot, pod, trial.Attempts, admission.AddedContainers(nil, pod)...), nil
}
