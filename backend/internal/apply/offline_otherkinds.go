package apply

import (
	"cmp"
	"path"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/manifest/schedulerconfig"
	"github.com/schedlab/schedlab/backend/manifest/yamldoc"
)

// steeringGroups end the API groups whose objects make no pods, but change pods, replicas or nodes.
var steeringGroups = []string{
	"karpenter.sh", "kyverno.io", "gatekeeper.sh", "autoscaling.k8s.io", "keda.sh", "kueue.x-k8s.io",
	"scheduling.volcano.sh",
}

// judgeOtherKind is for an object of a kind that the engine does not read. Most have no bearing on scheduling. One that
// may have gets a finding, unless it is known to be unchanged.
func (p *planner) judgeOtherKind(object manifest.Object) error {
	if mistakes := object.CheckUnserved(); len(mistakes) > 0 {
		return mistakes
	}
	why := whyNotJudged(object)
	if why == "" {
		// Custom resources have a dot in their group, and Kubernetes' own such groups end in k8s.io.
		if group := object.GroupVersionKind().Group; strings.Contains(group, ".") && !strings.HasSuffix(group, "k8s.io") {
			p.ignoredKinds.Insert(object.GetKind())
		}
		return nil
	}
	known, err := p.lastKnownVersionOf(object)
	if err != nil {
		return err
	}
	switch {
	case known == nil:
		p.addNotJudged(object, why+" If it has not changed, name the previous version with --base.")
	case contentOf(known) != contentOf(object.Unstructured):
		p.addNotJudged(object, why)
	}
	return nil
}

// whyNotJudged says how an object that the engine does not read may bear on scheduling. It is empty if it does not.
func whyNotJudged(object manifest.Object) string {
	group := object.GroupVersionKind().Group
	isOf := func(ending string) bool { return strings.HasSuffix(group, ending) }
	switch {
	case object.IsOperatorWorkload():
		return "Its operator makes its pods, and Schedlab does not run that operator."
	case whyPoolIsSkipped(object) != "":
		return whyPoolIsSkipped(object) + "."
	case slices.ContainsFunc(steeringGroups, isOf):
		return "Its controller may change pods, replicas or nodes, and Schedlab does not run that controller."
	case group == admissionv1.GroupName && matchesPods(object.Object):
		return "It may change or refuse new pods, and a check does not run it."
	case len(schedulerconfig.InConfigMaps(yamldoc.Document{Source: object.Source, Value: object.Object})) > 0:
		return "It holds a scheduler configuration. To check that, give the configuration in a file of its own."
	default:
		return ""
	}
}

// matchesPods reports whether any rule in a webhook's configuration or in an admission policy is about pods.
func matchesPods(value any) bool {
	switch value := value.(type) {
	case []any:
		return slices.ContainsFunc(value, matchesPods)
	case map[string]any:
		groups, _ := value["apiGroups"].([]any)
		resources, _ := value["resources"].([]any)
		if hasAny(groups, "", "*") && hasAny(resources, "pods", "*", "*/*") {
			return true
		}
		for _, field := range value {
			if matchesPods(field) {
				return true
			}
		}
	}
	return false
}

func hasAny(items []any, wanted ...any) bool {
	return slices.ContainsFunc(items, func(item any) bool { return slices.Contains(wanted, item) })
}

// lastKnownVersionOf returns the object as the previous version has it, or else as a step has stored it. It returns nil
// if there is neither. An import has no such objects.
func (p *planner) lastKnownVersionOf(object manifest.Object) (*unstructured.Unstructured, error) {
	if previous, found := p.previous.byName[nameOf(object.Unstructured)]; found {
		return previous.Unstructured, nil
	}
	resource, _ := meta.UnsafeGuessKindToResource(object.GroupVersionKind())
	if resource.Group == admissionv1.GroupName {
		resource.Group = ""
	}
	for _, namespace := range []string{cmp.Or(object.GetNamespace(), metav1.NamespaceDefault), ""} {
		key := path.Join(kinds.EtcdRoot, resource.Group, resource.Resource, namespace, object.GetName())
		if stored, err := p.cluster.get(key); stored != nil || err != nil {
			return lastAppliedOf(stored), err
		}
	}
	return nil, nil
}

// lastAppliedOf returns the manifest that a stored object was last given, or else the object itself. That may be nil.
func lastAppliedOf(stored *unstructured.Unstructured) *unstructured.Unstructured {
	if stored == nil {
		return nil
	}
	applied := &unstructured.Unstructured{}
	if applied.UnmarshalJSON([]byte(stored.GetAnnotations()[v1.LastAppliedConfigAnnotation])) != nil {
		return stored
	}
	return applied
}

// contentOf returns the JSON of an object's fields, apart from its metadata and its status.
func contentOf(object *unstructured.Unstructured) string {
	content := object.DeepCopy()
	delete(content.Object, "metadata")
	delete(content.Object, "status")
	return string(asJSON(content))
}
