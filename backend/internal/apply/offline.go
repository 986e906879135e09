package apply

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/manifest/schedulerconfig"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/whatif"
)

// Plan is what some steps would do to a stored cluster.
type Plan struct {
	Change whatif.Change
	// Config is the last scheduler configuration of the steps, or nil.
	Config   *schedulerconfig.Config
	Warnings []problem.Problem
	// subjects has the object of each operation, as it was written, by the operation's ID.
	subjects []manifest.Object
}

// planner works out a Plan. Its stepRun has no API server, and reads the cluster in memory.
type planner struct {
	*stepRun
	cluster *storedCluster
	plan    Plan
	// previous has the objects of the version before the change.
	previous previousVersion
	// ignoredKinds are those of the custom resources that seem to have no bearing on scheduling.
	ignoredKinds sets.Set[string]
	// poolEdits has the NodePools and node classes that the change writes or deletes, by etcd key.
	poolEdits map[string]poolEdit
	// created counts the new objects.
	created int
}

// PlanChange works out what the steps would do to a stored cluster, which stays as it is. Base is the previous version
// of the steps, and may be empty. What it has and they lack is deleted. Bad input is a problem.Problems.
func PlanChange(ctx context.Context, stored Stored, steps, base []*manifest.Step) (*Plan, error) {
	cluster := newStoredCluster(stored)
	p := &planner{stepRun: &stepRun{list: cluster.list}, cluster: cluster, ignoredKinds: sets.New[string]()}
	p.poolEdits = map[string]poolEdit{}
	p.matchWithoutKey = p.matchByPreviousVersion
	if err := p.readPreviousVersion(base); err != nil {
		return nil, err
	}
	// Files that follow each other are applied together, as kubectl would apply them.
	var batch []manifest.Object
	for _, step := range steps {
		p.plan.Warnings = append(p.plan.Warnings, step.Warnings...)
		if step.Config != nil {
			p.plan.Config = step.Config
			p.plan.Change.Config = new(placeOf(manifest.Object{Source: step.Config.Source}))
		}
		together := manifest.Step{Objects: slices.Concat(batch, step.Objects), Pools: step.Pools}
		var err error
		if batch, err = p.withPoolNodes(ctx, &together); err != nil {
			return nil, err
		}
		if len(step.Actions) == 0 {
			continue
		}
		if err := p.planObjects(ctx, batch); err != nil {
			return nil, err
		}
		batch = nil
		if err := p.planStepActions(ctx, step.Actions); err != nil {
			return nil, err
		}
	}
	if err := p.planObjects(ctx, batch); err != nil {
		return nil, err
	}
	if err := p.planDropped(); err != nil {
		return nil, err
	}
	if err := p.planPools(ctx); err != nil {
		return nil, err
	}
	p.plan.Warnings = append(p.plan.Warnings, p.warnings.list()...)
	if len(p.ignoredKinds) > 0 {
		ignored := phrase.Every(sets.List(p.ignoredKinds))
		message := "Custom resources of these kinds are taken to make no pods: " + ignored + "."
		p.plan.Warnings = append(p.plan.Warnings, problem.Problem{Message: message})
	}
	return &p.plan, p.problems.ByLine().Err()
}

// Problems returns the engine's refusals as bad input, at the lines of the refused fields. It returns nil for none.
func (p *Plan) Problems(invalid []whatif.InvalidObject) error {
	var problems []error
	for _, refused := range invalid {
		subject := p.subjects[refused.OperationID]
		status := &apierrors.StatusError{ErrStatus: refused.Status}
		problems = append(problems, asBadInput(subject.Source, subject.String(), status))
	}
	return errors.Join(problems...)
}

func placeOf(object manifest.Object) whatif.Place {
	at := object.At("", "")
	return whatif.Place{File: at.File, Line: at.Line}
}

// newOperation returns an operation that has an ID, and the place of its subject. The object may be nil.
func (p *planner) newOperation(
	verb whatif.Verb, subject manifest.Object, object *unstructured.Unstructured,
) whatif.Operation {
	operation := whatif.Operation{Place: placeOf(subject), ID: len(p.plan.subjects), Verb: verb, Object: asJSON(object)}
	p.plan.subjects = append(p.plan.subjects, subject)
	return operation
}

func asJSON(object *unstructured.Unstructured) json.RawMessage {
	if object == nil {
		return nil
	}
	text, _ := json.Marshal(object.Object) // it holds only what JSON can
	return text
}

func (p *planner) addStage(stage whatif.Stage) {
	if len(stage.Operations) > 0 {
		p.plan.Change.Stages = append(p.plan.Change.Stages, stage)
	}
}

// addNotJudged adds the finding that a part of the change is left out.
func (p *planner) addNotJudged(subject manifest.Object, why string) {
	place := placeOf(subject)
	p.plan.Change.NotJudged = append(p.plan.Change.NotJudged, whatif.Finding{
		Code:      whatif.CodeNotJudged,
		Severity:  whatif.SeverityMedium,
		Namespace: subject.GetNamespace(),
		Workload:  subject.String(),
		Message:   subject.String() + " could not be judged.",
		Why:       why,
		File:      place.File,
		Line:      place.Line,
	})
}
