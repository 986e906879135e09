package apply

import (
	"context"
	"fmt"
	"slices"

	v1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"

	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/manifest"
)

// drain evicts a cordoned node's pods like `kubectl drain --ignore-daemonsets --force`. Where kubectl
// would retry for ever, it lets the cluster settle and tries again only while that helps.
func (r *run) drain(ctx context.Context, node manifest.Object) (note string, _ error) {
	residents, err := r.podsOn(ctx, node.GetName())
	if err != nil {
		return "", err
	}
	left := slices.DeleteFunc(residents, func(pod v1.Pod) bool {
		owner := metav1.GetControllerOfNoCopy(&pod)
		return pod.DeletionTimestamp != nil || pod.Annotations[v1.MirrorPodAnnotationKey] != "" || owner != nil && owner.Kind == "DaemonSet"
	})
	total, reasons := len(left), map[string]string{}
	for before := -1; len(left) > 0 && len(left) != before; {
		if err := r.settle(ctx); err != nil {
			return "", err
		}
		var blocked []v1.Pod
		for _, pod := range left {
			why, err := r.evict(ctx, &pod)
			if err != nil {
				return "", err
			}
			if why != "" {
				blocked, reasons[string(pod.UID)] = append(blocked, pod), why
			}
		}
		before, left = len(left), blocked
	}
	for _, pod := range left {
		r.warnings.add(node, "target", fmt.Sprintf("pod %s/%s stays: %s", pod.Namespace, pod.Name, reasons[string(pod.UID)]))
	}
	return fmt.Sprintf("%d of %s evicted", total-len(left), phrase.Count(total, "pod")), nil
}

func (r *run) podsOn(ctx context.Context, node string) ([]v1.Pod, error) {
	list, err := r.typed.CoreV1().Pods("").List(ctx, metav1.ListOptions{FieldSelector: fields.OneTermEqualSelector("spec.nodeName", node).String()})
	if err != nil {
		return nil, err
	}
	return list.Items, nil
}

// evict returns why the API server refused, or "".
func (r *run) evict(ctx context.Context, pod *v1.Pod) (why string, _ error) {
	eviction := &policyv1.Eviction{
		ObjectMeta:    metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name},
		DeleteOptions: metav1.NewPreconditionDeleteOptions(string(pod.UID)),
	}
	// The server asks for a retry in ten seconds, and the client would obey.
	err := r.typed.CoreV1().RESTClient().Post().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).SubResource("eviction").
		Body(eviction).MaxRetries(0).Do(ctx).Error()
	if cause, ok := apierrors.StatusCause(err, policyv1.DisruptionBudgetCause); ok {
		return cause.Message, nil
	}
	switch {
	case apierrors.IsNotFound(err), apierrors.IsConflict(err):
		return "", nil
	case apierrors.IsTooManyRequests(err), apierrors.IsInternalError(err), apierrors.IsForbidden(err):
		return err.Error(), nil
	default:
		return "", err
	}
}
