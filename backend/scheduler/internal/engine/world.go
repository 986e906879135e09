package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	schedulingv1beta1 "k8s.io/api/scheduling/v1beta1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	_ "k8s.io/kubernetes/pkg/apis/apps/install" // each of these brings a group's defaults and conversions
	_ "k8s.io/kubernetes/pkg/apis/batch/install"
	_ "k8s.io/kubernetes/pkg/apis/core/install"
	_ "k8s.io/kubernetes/pkg/apis/node/install"
	_ "k8s.io/kubernetes/pkg/apis/policy/install"
	_ "k8s.io/kubernetes/pkg/apis/resource/install"
	_ "k8s.io/kubernetes/pkg/apis/scheduling/install"
	_ "k8s.io/kubernetes/pkg/apis/storage/install"

	"github.com/schedlab/schedlab/backend/internal/cluster"
)

// world is the cluster that the engine was given. Its objects are never changed once a question has been asked.
type world struct {
	nodes []*v1.Node
	// pods leaves out the finished ones, which the scheduler never sees.
	pods   []*v1.Pod
	others []runtime.Object
}

// add takes etcd values, and treats them as the API server does when it reads one.
func (w *world) add(values [][]byte) error {
	for _, value := range values {
		object, err := asServed(value)
		if err != nil {
			return fmt.Errorf("the engine cannot read an object: %w", err)
		}
		switch o := object.(type) {
		case *v1.Node:
			w.nodes = append(w.nodes, o)
		case *v1.Pod:
			if !cluster.Finished(o) {
				w.pods = append(w.pods, o)
			}
		default:
			w.others = append(w.others, o)
		}
	}
	return nil
}

// asServed returns the object with its defaults, in the version that the scheduler reads.
func asServed(value []byte) (runtime.Object, error) {
	object, kind, err := legacyscheme.Codecs.UniversalDeserializer().Decode(value, nil, nil)
	if err != nil {
		return nil, err
	}
	legacyscheme.Scheme.Default(object)
	wanted := kind.GroupVersion()
	switch {
	case kind.Group == resourcev1.GroupName:
		wanted = resourcev1.SchemeGroupVersion
	case kind.GroupKind() == schema.GroupKind{Group: schedulingv1beta1.GroupName, Kind: "PodGroup"}:
		wanted = schedulingv1beta1.SchemeGroupVersion
	}
	if wanted != kind.GroupVersion() {
		if object, err = legacyscheme.Scheme.ConvertToVersion(object, runtime.InternalGroupVersioner); err == nil {
			object, err = legacyscheme.Scheme.ConvertToVersion(object, wanted)
		}
		if err != nil {
			return nil, err
		}
	}
	meta, ok := object.(metav1.Object)
	if !ok {
		return nil, fmt.Errorf("a %s is no stored object", kind.Kind)
	}
	meta.SetManagedFields(nil)
	meta.SetResourceVersion("1") // the assume caches refuse an object that has none
	return object, nil
}

func byName[T metav1.Object](a, b T) int {
	return cmp.Or(strings.Compare(a.GetNamespace(), b.GetNamespace()), strings.Compare(a.GetName(), b.GetName()))
}

// order removes what chance there is in the cluster. Preemption's last tie-break is by start time, and
// past that by the order of a map, so no two pods keep the same one.
func (w *world) order() {
	slices.SortFunc(w.nodes, byName)
	slices.SortFunc(w.pods, byName)
	for i, pod := range w.pods {
		if pod.Spec.NodeName != "" {
			began := cmp.Or(pod.Status.StartTime, &pod.CreationTimestamp).Truncate(time.Second)
			pod.Status.StartTime = &metav1.Time{Time: began.Add(time.Duration(i))}
		}
	}
}
