package apply

import (
	"context"
	"errors"

	"k8s.io/client-go/rest"

	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/problem"
)

// validate checks the whole step, and plans its objects and actions.
// If it refuses the step, it leaves the cluster as it was. If not, it has created the step's
// CustomResourceDefinitions, without which their objects cannot be checked.
func (r *stepRun) validate(ctx context.Context, step *manifest.Step) error {
	objects, err := r.withPoolNodes(ctx, step)
	if err != nil {
		return err
	}
	objects, err = r.withoutFinished(ctx, objects)
	if err != nil {
		return err
	}
	unserved, err := r.plan(ctx, objects)
	if err != nil {
		return err
	}
	unserved, err = r.planPoolDefinitions(ctx, unserved)
	if err != nil {
		return err
	}
	if len(r.problems) > 0 {
		return r.problems.ByLine().Err()
	}
	unserved, err = r.validateWithCRDs(ctx, unserved, step.Actions)
	if err != nil {
		return errors.Join(err, r.deleteCreatedCRDs(ctx))
	}
	return r.warnOfUnserved(unserved)
}

// validateWithCRDs creates the step's CustomResourceDefinitions, and then checks their objects and the actions.
// It returns the objects whose kind is still not served.
func (r *stepRun) validateWithCRDs(
	ctx context.Context, unserved []manifest.Object, actions []manifest.Action,
) ([]manifest.Object, error) {
	crds := r.inStage(stageCRDs)
	if len(crds) > 0 && !r.previewing {
		err := r.createCRDs(ctx, crds, unserved)
		if err != nil {
			return nil, err
		}
		unserved, err = r.plan(ctx, unserved)
		if err != nil {
			return nil, err
		}
	}
	for _, object := range unserved {
		if !r.hasCRDFor(object) {
			r.refuse(object.CheckUnserved()...)
		}
	}
	if err := r.planActions(ctx, actions); err != nil {
		return nil, err
	}
	return unserved, r.problems.ByLine().Err()
}

// planActions checks that each action has a target. One that is marked IfPresent is skipped if it has none.
func (r *stepRun) planActions(ctx context.Context, actions []manifest.Action) error {
	for _, a := range actions {
		err := r.checkAction(ctx, a)
		problems, isBadInput := errors.AsType[problem.Problems](err)
		if isBadInput && a.IfPresent {
			r.skippedActions = append(r.skippedActions, problems...)
			continue
		}
		r.actions = append(r.actions, a)
		if err := r.collectBadInput(err); err != nil {
			return err
		}
	}
	return nil
}

// noOperator returns what a step says of a custom resource that would have pods in a real cluster.
func noOperator(object manifest.Object) string {
	return "no operator runs here for the kind " + object.GetKind() + ". " +
		"Any pods that the operator would create or change are missing from the result. " +
		"To include them, apply the Deployments, StatefulSets or pods that the operator makes."
}

// warnOfMissingOperator warns if the object is a custom resource that would have pods in a real cluster.
func (r *stepRun) warnOfMissingOperator(object manifest.Object) {
	if object.IsOperatorWorkload() {
		r.warnings.add(object, "kind", "it has no effect, since "+noOperator(object))
	}
}

func (r *stepRun) warnOfUnserved(objects []manifest.Object) error {
	for _, object := range objects {
		if r.previewing && r.hasCRDFor(object) {
			r.warnings.add(object, "kind", "it cannot be previewed before its CustomResourceDefinition is applied")
			r.warnOfMissingOperator(object)
			continue
		}
		if object.IsOperatorWorkload() {
			r.warnings.add(object, "kind", "skipped, since "+noOperator(object))
			continue
		}
		if why := whyPoolIsSkipped(object); why != "" {
			r.warnings.add(object, "apiVersion", "skipped, since "+why)
			continue
		}
		why, err := r.catalog.whySkipped(object)
		if err != nil {
			return err
		}
		r.warnings.add(object, "kind", why)
	}
	return nil
}

// plan adds the objects whose kind is served to the step's plan, with what they need, and checks them by a dry run.
// It returns the other objects.
func (r *stepRun) plan(ctx context.Context, objects []manifest.Object) (unserved []manifest.Object, _ error) {
	firstNew := len(r.objects)
	for _, object := range objects {
		resource, err := r.catalog.byKind(object.GroupVersionKind())
		if err != nil {
			return nil, err
		}
		if resource == nil {
			unserved = append(unserved, object)
			continue
		}
		if _, err := r.addToPlan(object, resource); err != nil {
			return nil, err
		}
		r.warnOfMissingOperator(object)
	}
	for _, p := range r.objects[firstNew:] {
		if err := r.addPrerequisites(ctx, p); err != nil {
			return nil, err
		}
	}
	added := r.objects[firstNew:]
	err := forEach(ctx, added, workersFor(added), func(ctx context.Context, p *plannedObject) error {
		refused := r.dryRun(ctx, p)
		return r.collectBadInput(asBadInput(p.Source, p.String(), refused))
	})
	return unserved, err
}

// addToPlan adds one object. It refuses one whose names cannot even be sent to the API server, and then returns nil.
func (r *stepRun) addToPlan(object manifest.Object, resource *apiResource) (*plannedObject, error) {
	p, err := r.newPlannedObject(object, resource)
	if err != nil {
		return nil, err
	}
	if mistake := p.checkNames(); mistake != nil {
		r.refuse(*mistake)
		return nil, nil
	}
	key := resource.key(p.GetNamespace(), p.GetName())
	earlier := r.objectsByKey[key]
	if earlier != nil && key.name != "" {
		r.warnings.add(p.Object, "", "it is in the step twice; as with kubectl, this later one wins")
		*earlier = *p
		return earlier, nil
	}
	r.objectsByKey[key] = p
	r.objects = append(r.objects, p)
	return p, nil
}

// checkNames returns the problem of a name that is missing or cannot be part of a request's path, or nil.
func (p *plannedObject) checkNames() *problem.Problem {
	if p.GetName() == "" && p.GetGenerateName() == "" {
		return new(p.At("metadata", "%s has no metadata.name", p))
	}
	for _, field := range []struct{ path, name string }{
		{"metadata.name", p.GetName()},
		{"metadata.namespace", p.GetNamespace()},
		{"spec", p.serviceAccount()},
	} {
		if mistakes := rest.IsValidPathSegmentName(field.name); len(mistakes) > 0 {
			return new(p.At(field.path, "%s: the name %q %s", p, field.name, mistakes[0]))
		}
	}
	return nil
}
