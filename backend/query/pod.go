package query

import (
	"context"
	"strings"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/view"
	"github.com/schedlab/schedlab/backend/whatif"
)

// PodHistory returns one pod with its attempts, also if the pod has been deleted. An unknown name is bad input.
func (s *Service) PodHistory(namespace, name string) (*explain.PodHistory, error) {
	return s.Present().Explainer.PodHistory(namespace, name)
}

// PodDetail returns what the decision panel shows of a pod, with what its source cluster said about it.
func (s *Service) PodDetail(selected view.Selection) (view.PodDetail, error) {
	detail, err := s.Views().Pod(selected)
	if err != nil {
		return detail, err
	}
	addFitsCaveat(s.Present(), &detail.Decision)
	detail.Source, err = s.SourceOutcome(detail.Decision.UID)
	return detail, err
}

// ExplainRequest asks why one pod is where it is, or is Pending.
type ExplainRequest struct {
	Namespace string
	Name      string
	// Node, if it is not empty, also asks why the pod is not on that node. It may lack its DNS suffix.
	Node string
	// Fixes asks for tested fixes if the pod is Pending.
	Fixes bool
	// NoAutoscale leaves out what the cluster's autoscalers would do for it.
	NoAutoscale bool
}

// Explanation is all that is known about one pod's place. Its JSON is what `schedlab explain` prints.
type Explanation struct {
	explain.Decision
	// Source is what the source cluster said about an imported pod.
	Source *model.SourceOutcome `json:"source,omitempty"`
	Fixes  []whatif.Fix         `json:"fixes"`
	// FixesNote says how the search for fixes went.
	FixesNote string `json:"fixesNote,omitempty"`
	// FixesResult is the whole result of that search. It is empty if there was none.
	FixesResult *whatif.FixesResult `json:"-"`
}

// Explain returns a pod's decision with every attempt, and whatever else the request asks for.
func (s *Service) Explain(ctx context.Context, request ExplainRequest) (*Explanation, error) {
	history, err := s.PodHistory(request.Namespace, request.Name)
	if err != nil {
		return nil, err
	}
	decision, err := history.WithAllAttempts()
	if err != nil {
		return nil, err
	}
	addFitsCaveat(s.Present(), &decision)
	if request.Node != "" {
		node, err := s.FindNode(request.Node)
		if err != nil {
			return nil, err
		}
		whyNot, err := history.WhyNot(0, node)
		if err != nil {
			return nil, err
		}
		decision.WhyNot = &whyNot
	}
	source, err := s.SourceOutcome(decision.UID)
	if err != nil {
		return nil, err
	}
	fixes := &whatif.FixesResult{Fixes: []whatif.Fix{}}
	if request.Fixes {
		fixes, err = s.Fixes(ctx, request.Namespace, request.Name, request.NoAutoscale)
		if err != nil {
			return nil, err
		}
		if joined := fixes.PodHeadline; joined != nil {
			details := strings.TrimSpace(strings.TrimPrefix(decision.Verdict, decision.Headline))
			decision.Headline = joined.Headline
			decision.Verdict = phrase.Sentences(joined.Headline, joined.Rest, details)
		}
	}
	return &Explanation{
		Decision:    decision,
		Source:      source,
		Fixes:       fixes.Fixes,
		FixesNote:   strings.Join(append([]string{fixes.Headline}, fixes.Notes...), " "),
		FixesResult: fixes,
	}, nil
}

// Timings measures how long each plugin takes for one pod, in a re-run.
func (s *Service) Timings(ctx context.Context, namespace, name string) (*Answered, error) {
	if _, err := s.PodHistory(namespace, name); err != nil {
		return nil, err
	}
	return s.Ask(ctx, AskRequest{Question: whatif.Question{Topic: whatif.TopicTimings, Like: namespace + "/" + name}})
}
