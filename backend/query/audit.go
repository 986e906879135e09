package query

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/launch"
	"github.com/schedlab/schedlab/backend/store"
	"github.com/schedlab/schedlab/backend/whatif"
	"github.com/schedlab/schedlab/backend/whatif/runner"
)

// audit runs an audit on its own engine. If the request names a snapshot, it audits that one first.
func (s *Service) audit(ctx context.Context, request AskRequest, run runner.Request) (*Answered, error) {
	if request.Since != "" {
		earlier, err := s.onSnapshot(run, request.Since)
		if err != nil {
			return nil, err
		}
		if run.Task.Audit.Known, err = s.baselineFindings(ctx, earlier); err != nil {
			return nil, err
		}
	}
	run.Task.Audit.Since = request.Since
	run.Task.Audit.Ignore = request.Ignore
	nodes := s.file.State().Nodes()
	run.Progress = func(progress whatif.Progress) {
		partial := whatif.Answer{Audit: &whatif.AuditResult{}}
		if request.OnPartial != nil && json.Unmarshal(progress.Partial, partial.Audit) == nil {
			partial.ShortenNodeNames(nodes)
			partial.Finish()
			request.OnPartial(partial.Audit)
		}
		progress.Partial = nil
		request.Progress(progress)
	}
	return answerOn(ctx, s.engines.Audits, run)
}

// baselineFindings audits the cluster and the configuration of a request, to compare later findings with.
func (s *Service) baselineFindings(ctx context.Context, run runner.Request) ([]whatif.Finding, error) {
	run.Task.Topic = whatif.TopicAudit
	run.Task.Change = whatif.Change{}
	run.Task.Audit = whatif.AuditOptions{IsBaseline: true}
	answered, err := answerOn(ctx, s.engines.Audits, run)
	if err != nil {
		return nil, err
	}
	return answered.Audit.Findings, nil
}

// onSnapshot returns the request with the objects and the NodePools that a snapshot has.
func (s *Service) onSnapshot(run runner.Request, name string) (runner.Request, error) {
	contents, err := s.file.ContentsOf(name)
	if err != nil {
		return run, err
	}
	var objects []store.Object
	var forSetup []*unstructured.Unstructured
	for _, key := range slices.Sorted(maps.Keys(contents.Objects)) {
		kind := kinds.ForKey(key)
		if kind.Has(kinds.ReadByEngine) {
			objects = append(objects, store.Object{Key: key, Value: contents.Objects[key]})
		}
		if kind == kinds.Node || kinds.KarpenterForKey(key) != nil {
			object, err := cluster.Unstructured(contents.Objects[key])
			if err != nil {
				return run, store.Damaged(key + ": " + err.Error())
			}
			forSetup = append(forSetup, object)
		}
	}
	then, setup := autoscaling.SetupOf(forSetup), &run.Task.Autoscaling
	setup.NodePools, setup.NodeClaims, setup.NodeClasses = then.NodePools, then.NodeClaims, then.NodeClasses
	run.Objects = launch.ObjectsIn(objects)
	run.Generation = 0
	return run, nil
}
