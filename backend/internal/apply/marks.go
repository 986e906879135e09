package apply

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"

	"github.com/schedlab/schedlab/backend/manifest"
)

func (r *run) label(ctx context.Context, a manifest.Action, resource *resource, object manifest.Object) error {
	labels := map[string]*string{}
	for _, mark := range a.Remove {
		if _, has := object.GetLabels()[mark.Key]; !has {
			r.warnings.add(object, "remove", "it has no label "+mark.Key)
		}
		labels[mark.Key] = nil
	}
	for _, mark := range a.Add {
		labels[mark.Key] = &mark.Value
	}
	text, err := json.Marshal(labels)
	if err != nil {
		return err
	}
	return r.patch(ctx, resource, object, fmt.Sprintf(`{"metadata":{"labels":%s}}`, text))
}

// taint replaces a taint that has the same key and effect, like `kubectl taint --overwrite`.
func (r *run) taint(ctx context.Context, a manifest.Action, object manifest.Object) error {
	// The list can only be written whole, and the node controller writes it too.
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		node, err := r.typed.CoreV1().Nodes().Get(ctx, object.GetName(), metav1.GetOptions{})
		if err != nil {
			return err
		}
		for i, mark := range slices.Concat(a.Remove, a.Add) {
			before := len(node.Spec.Taints)
			node.Spec.Taints = slices.DeleteFunc(node.Spec.Taints, func(t v1.Taint) bool {
				return t.Key == mark.Key && (mark.Effect == "" || t.Effect == mark.Effect)
			})
			if i >= len(a.Remove) {
				node.Spec.Taints = append(node.Spec.Taints, mark.Taint())
			} else if len(node.Spec.Taints) == before {
				r.warnings.add(object, "remove", "it has no taint "+strings.TrimSuffix(mark.Key+":"+string(mark.Effect), ":"))
			}
		}
		_, err = r.typed.CoreV1().Nodes().Update(ctx, node, metav1.UpdateOptions{})
		return err
	})
}

// ungate removes the named scheduling gates, or all of them.
func (r *run) ungate(ctx context.Context, a manifest.Action, object manifest.Object) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		client := r.typed.CoreV1().Pods(object.GetNamespace())
		pod, err := client.Get(ctx, object.GetName(), metav1.GetOptions{})
		if err != nil {
			return err
		}
		before := len(pod.Spec.SchedulingGates)
		pod.Spec.SchedulingGates = slices.DeleteFunc(pod.Spec.SchedulingGates, func(gate v1.PodSchedulingGate) bool {
			return len(a.Remove) == 0 || slices.Contains(a.Remove, manifest.Mark{Key: gate.Name})
		})
		if len(pod.Spec.SchedulingGates) == before {
			r.warnings.add(object, "target", "it has no such scheduling gate")
		}
		_, err = client.Update(ctx, pod, metav1.UpdateOptions{})
		return err
	})
}
