package manifest

import (
	"reflect"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/schedlab/schedlab/backend/internal/builtin"
	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/internal/overflow"
	"github.com/schedlab/schedlab/backend/manifest/action"
	"github.com/schedlab/schedlab/backend/manifest/internal/kindcheck"
	"github.com/schedlab/schedlab/backend/manifest/schedulerconfig"
	"github.com/schedlab/schedlab/backend/manifest/simexport"
	"github.com/schedlab/schedlab/backend/manifest/yamldoc"
	"github.com/schedlab/schedlab/backend/problem"
)

const (
	kustomizeGroup = "kustomize.config.k8s.io"
	// definitionsGroup is that of CustomResourceDefinitions, which only the API server checks.
	definitionsGroup = "apiextensions.k8s.io"
)

// stepReader builds one step from its documents, and collects the problems in them.
type stepReader struct {
	yamldoc.Reader
	step   Step
	totals totals
}

func newStepReader(name string) *stepReader {
	return &stepReader{step: Step{Name: name}}
}

// finish returns the step, or all the problems that were found in it.
func (r *stepReader) finish() (*Step, error) {
	step := &r.step
	if len(step.Objects) > maxObjects {
		r.Refuse(step.Objects[maxObjects].At("", "the step has more than the limit of %d objects", maxObjects))
	}
	if len(r.Problems) > 0 {
		return nil, r.Problems.ByLine().Err()
	}
	isEmpty := step.Config == nil && len(step.Objects)+len(step.Pools)+len(step.Actions) == 0
	if isEmpty && len(r.Warnings) == 0 {
		r.Warn(problem.Problem{File: step.Name, Message: "there is nothing to apply in it"})
	}
	step.Warnings = r.Warnings
	step.Pods = r.totals.pods
	return step, nil
}

func (r *stepReader) addFile(file string, data []byte) {
	for _, doc := range r.Parse(file, data) {
		r.add(doc)
	}
}

// add takes one document: an object, a list, an action, a scheduler configuration or an export of the simulator.
func (r *stepReader) add(doc yamldoc.Document) {
	fields, isMap := doc.Value.(map[string]any)
	if !isMap {
		r.Refuse(doc.At("", "expected an object with apiVersion and kind, found %s", yamldoc.Describe(doc.Value)))
		return
	}
	if simexport.IsExport(fields) {
		r.addExport(doc)
		return
	}
	object := Object{Unstructured: &unstructured.Unstructured{Object: fields}, Source: doc.Source}
	_, hasItems := fields["items"]
	if hasItems && strings.HasSuffix(object.GetKind(), "List") {
		r.addList(object)
		return
	}
	if !r.checkType(doc, fields) {
		return
	}
	gvk := object.GroupVersionKind()
	ofKarpenter := kinds.KarpenterForGVK(gvk)
	switch {
	case gvk.Group == action.Group:
		r.addActionDocument(doc, action.Verb(gvk.Kind))
	case gvk.Kind == schedulerconfig.Kind:
		r.addConfig(doc)
	case gvk.Group == kustomizeGroup:
		r.Refuse(doc.At("kind", "a %s is built together with its files: "+
			"name the folder that has it as kustomization.yaml", gvk.Kind))
	case builtin.Scheme().Recognizes(gvk):
		r.checkBuiltIn(object)
		r.step.Objects = append(r.step.Objects, object)
	case ofKarpenter == kinds.NodePool:
		r.checkNodePool(object)
		r.step.Objects = append(r.step.Objects, object)
	case slices.Contains(kinds.NodeClasses, ofKarpenter):
		r.checkNodeClass(ofKarpenter, object)
		r.step.Objects = append(r.step.Objects, object)
	default:
		// Only the cluster knows whether this is a custom resource.
		r.Check(doc.Source, "metadata", fields["metadata"], reflect.TypeFor[metav1.ObjectMeta]())
		r.step.Objects = append(r.step.Objects, object)
	}
}

// checkType refuses an object whose apiVersion or kind is missing or misspelt. It reports whether both are fine.
func (r *stepReader) checkType(doc yamldoc.Document, fields map[string]any) bool {
	for _, name := range []string{"apiVersion", "kind"} {
		if doc.Field(name) == "" {
			r.Refuse(missingField(doc.Source, fields, name))
			return false
		}
	}
	if mistake := kindcheck.Offline(doc.Field("apiVersion"), doc.Field("kind")); mistake != nil {
		r.Refuse(mistake.At(doc.Source))
		return false
	}
	return true
}

// missingField returns the problem of a required field that is absent, or points to its misspelling.
func missingField(at yamldoc.Source, fields map[string]any, name string) problem.Problem {
	for written := range fields {
		if written != name && problem.Nearest(written, []string{name}) != "" {
			return at.At(written, "unknown field %q; did you mean %q?", written, name)
		}
	}
	return at.At(name, "the object has no %s", name)
}

// addList takes the items of a List. Those of a typed list, such as a PodList, may leave out their kind.
func (r *stepReader) addList(list Object) {
	items, isList := list.Object["items"].([]any)
	if !isList {
		r.Check(list.Source, "items", list.Object["items"], reflect.TypeFor[[]any]())
	}
	for i, item := range items {
		if item == nil {
			continue
		}
		fields, isMap := item.(map[string]any)
		if isMap && fields["kind"] == nil && list.GetKind() != "List" {
			fields["apiVersion"] = list.GetAPIVersion()
			fields["kind"] = strings.TrimSuffix(list.GetKind(), "List")
		}
		r.add(yamldoc.Document{Source: list.ListItem("items", i), Value: item})
	}
}

func (r *stepReader) addConfig(doc yamldoc.Document) {
	if r.step.Config != nil {
		r.refuseSecondConfig(doc.Source, "kind")
		return
	}
	r.step.Config = schedulerconfig.FromDocument(&r.Reader, doc)
	if r.step.Config != nil {
		r.Warnings = append(r.Warnings, r.step.Config.Notes...)
	}
}

func (r *stepReader) refuseSecondConfig(at yamldoc.Source, path string) {
	r.Refuse(at.At(path, "a step can hold only one %s", schedulerconfig.Kind))
}

// checkBuiltIn checks an object of one of Kubernetes' own kinds against its Go type and the limits of a step.
func (r *stepReader) checkBuiltIn(object Object) {
	doc := yamldoc.Document{Source: object.Source, Value: object.Object}
	goType := builtin.Scheme().AllKnownTypes()[object.GroupVersionKind()]
	typed := reflect.New(goType).Interface()
	if r.Decode(doc, typed) {
		r.refuseOverflows(object.Source, overflow.Find(typed))
	}
	r.countObject(object, typed)
	for _, entry := range schedulerconfig.InConfigMaps(doc) {
		r.Warn(entry.Problem("%s holds a scheduler configuration, which a step only stores; "+
			"to run it, use --config or the Scheduler page", object))
	}
}

func (r *stepReader) refuseOverflows(at yamldoc.Source, fields []overflow.Field) {
	for _, field := range fields {
		r.Refuse(at.At(field.Path, "%s", field.Message))
	}
}
