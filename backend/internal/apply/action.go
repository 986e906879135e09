package apply

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	v1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/manifest"
)

// verbs holds each action's past tense, and the kinds that it takes. None stands for any.
var verbs = map[manifest.Verb]struct {
	done  string
	kinds []string
}{
	manifest.Delete:   {"deleted", nil},
	manifest.Scale:    {"scaled", []string{"Deployment", "ReplicaSet", "StatefulSet", "ReplicationController"}},
	manifest.Drain:    {"drained", []string{"Node"}},
	manifest.Cordon:   {"cordoned", []string{"Node"}},
	manifest.Uncordon: {"uncordoned", []string{"Node"}},
	manifest.Fail:     {"failed", []string{"Node", "Pod", "Job"}},
	manifest.Recover:  {"recovered", []string{"Node"}},
	manifest.Finish:   {"finished", []string{"Job", "Pod"}},
	manifest.Taint:    {"tainted", []string{"Node"}},
	manifest.Label:    {"labelled", nil},
	manifest.Ungate:   {"ungated", []string{"Pod"}},
	manifest.Skip:     {"skipped", []string{"Node", "Pod"}},
	manifest.Pause:    {"paused", nil},
	manifest.Advance:  {"stepped", nil},
	manifest.Resume:   {"resumed", nil},
}

// target is the objects that an action is about, as the cluster has them now.
type target struct {
	resource  *resource
	namespace string
	objects   []unstructured.Unstructured
}

func (r *run) target(ctx context.Context, a manifest.Action) (t target, err error) {
	resource, kinds, err := r.catalog.byName(a.Type)
	if err != nil {
		return t, err
	}
	if resource == nil {
		return t, manifest.Problems{a.At("target", "the cluster has no kind %q%s", a.Type, manifest.DidYouMean(a.Type, kinds))}
	}
	if takes := verbs[a.Verb].kinds; takes != nil && !slices.Contains(takes, resource.kind) {
		return t, manifest.Problems{a.At("target", "%s takes a %s, not a %s", a.Verb, strings.Join(takes, " or "), resource.kind)}
	}
	t = target{resource: resource, namespace: resource.id(cmp.Or(a.Namespace, metav1.NamespaceDefault), "").namespace}
	options := metav1.ListOptions{LabelSelector: a.Selector}
	if a.Name != "" {
		options.FieldSelector = fields.OneTermEqualSelector("metadata.name", a.Name).String()
	}
	if faults := rest.IsValidPathSegmentName(t.namespace); len(faults) > 0 {
		return t, manifest.Problems{a.At("namespace", "the namespace %q %s", t.namespace, faults[0])}
	}
	list, err := r.client(resource, t.namespace).List(ctx, options)
	if err != nil {
		return t, refusal(a.Source, string(a.Verb), err)
	}
	t.objects = list.Items
	return t, nil
}

// checkAction refuses an action that would find nothing, in the cluster or among the step's objects.
func (r *run) checkAction(ctx context.Context, a manifest.Action) error {
	if paces[a.Verb] != "" {
		return nil
	}
	t, err := r.target(ctx, a)
	if err != nil || len(t.objects) > 0 {
		return err
	}
	selector, _ := labels.Parse(a.Selector) // the reader has checked it
	for key, it := range r.byID {
		if key == t.resource.id(t.namespace, cmp.Or(a.Name, key.name)) && selector.Matches(labels.Set(it.GetLabels())) {
			return nil
		}
		if t.resource.kind == "Pod" && a.Selector != "" && it.tier() == tierPods {
			return nil // the step's workloads may make such pods
		}
	}
	if a.Name == "" {
		return manifest.Problems{a.At("selector", "no %s matches %s", t.resource.kind, a.Selector)}
	}
	return r.missing(ctx, a.Source, "target", t.resource, t.namespace, a.Name)
}

func (r *run) act(ctx context.Context, a manifest.Action) error {
	if paces[a.Verb] != "" {
		return r.pace(ctx, a)
	}
	t, err := r.target(ctx, a)
	if err != nil {
		return err
	}
	// All are cordoned before any is drained, so that pods do not move to a node that is next.
	for i := range t.objects {
		if a.Verb == manifest.Drain && err == nil {
			err = r.patch(ctx, t.resource, &t.objects[i], `{"spec":{"unschedulable":true}}`)
		}
	}
	for i := 0; i < len(t.objects) && err == nil; i++ {
		object := manifest.Object{Unstructured: &t.objects[i], Source: a.Source}
		change := Change{Verb: verbs[a.Verb].done, Kind: t.resource.kind, Namespace: t.namespace, Name: object.GetName()}
		if len(a.Add) == 0 && len(a.Remove) > 0 && a.Verb != manifest.Ungate {
			change.Verb = "un" + change.Verb
		}
		if change.Note, err = r.actOn(ctx, a, t.resource, object); err == nil {
			r.record(change)
		} else if apierrors.IsNotFound(err) {
			err = nil // it went with its owner
		}
	}
	return refusal(a.Source, string(a.Verb), err)
}

func (r *run) actOn(ctx context.Context, a manifest.Action, resource *resource, object manifest.Object) (note string, _ error) {
	patch := func(body string, subresource ...string) error {
		return r.patch(ctx, resource, object, body, subresource...)
	}
	switch {
	case a.Verb == manifest.Delete:
		return "", r.client(resource, object.GetNamespace()).Delete(ctx, object.GetName(), metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)})
	case a.Verb == manifest.Scale:
		return fmt.Sprintf("to %d", a.Replicas), patch(fmt.Sprintf(`{"spec":{"replicas":%d}}`, a.Replicas))
	case a.Verb == manifest.Drain:
		return r.drain(ctx, object)
	case a.Verb == manifest.Cordon, a.Verb == manifest.Uncordon:
		return "", patch(fmt.Sprintf(`{"spec":{"unschedulable":%t}}`, a.Verb == manifest.Cordon))
	case a.Verb == manifest.Taint:
		return "", r.taint(ctx, a, object)
	case a.Verb == manifest.Label:
		return "", r.label(ctx, a, resource, object)
	case a.Verb == manifest.Ungate:
		return "", r.ungate(ctx, a, object)
	case a.Verb == manifest.Skip:
		return r.skip(ctx, object)
	case a.Verb == manifest.Recover:
		return "", patch(readiness(v1.ConditionTrue, "KubeletReady"), "status")
	case resource.kind == "Node":
		return "", patch(readiness(v1.ConditionFalse, "KubeletNotReady"), "status")
	case a.Verb == manifest.Fail:
		return r.finish(ctx, resource, object, "failed")
	default:
		return r.finish(ctx, resource, object, "succeeded")
	}
}

func (r *run) patch(ctx context.Context, resource *resource, object metav1.Object, body string, subresource ...string) error {
	// A status's conditions are merged by type. Custom resources take only the plain kind of patch.
	kind := types.MergePatchType
	if len(subresource) > 0 {
		kind = types.StrategicMergePatchType
	}
	_, err := r.client(resource, object.GetNamespace()).Patch(ctx, object.GetName(), kind, []byte(body), metav1.PatchOptions{}, subresource...)
	return err
}

func readiness(status v1.ConditionStatus, reason string) string {
	now := time.Now().UTC().Format(time.RFC3339)
	return fmt.Sprintf(`{"status":{"conditions":[{"type":"Ready","status":%q,"reason":%q,"lastHeartbeatTime":%q,"lastTransitionTime":%[3]q}]}}`, status, reason, now)
}

// finish ends a pod, or the pods that a Job is running now. The Job controller decides what follows.
func (r *run) finish(ctx context.Context, resource *resource, object manifest.Object, how string) (note string, _ error) {
	list, err := r.typed.CoreV1().Pods(object.GetNamespace()).List(ctx, metav1.ListOptions{})
	if err != nil {
		return "", err
	}
	ended := 0
	for i := range list.Items {
		pod := &list.Items[i]
		stuck := pod.Status.Phase == v1.PodPending && len(pod.Status.ContainerStatuses) > 0 // as is an imported pod that cannot pull its image
		if (pod.UID != object.GetUID() && !metav1.IsControlledBy(pod, object)) || pod.Spec.NodeName == "" || stuck || cluster.Finished(pod) {
			continue
		}
		if err := r.patch(ctx, pods, pod, fmt.Sprintf(`{"metadata":{"annotations":{%q:%q}}}`, wire.FinishAnnotation, how)); err != nil {
			return "", err
		}
		ended++
	}
	if ended == 0 {
		r.warnings.add(object, "target", "no pod of it is running, so none was ended")
	}
	if resource.kind == "Job" {
		note = phrase.Count(ended, "running pod") + " " + how
	}
	return note, nil
}
