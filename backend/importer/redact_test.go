package importer

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/randfill"
)

// visit calls see with every struct field under v, by its TYPE.FIELD. It shares nothing with the redactor's own walk.
func visit(v reflect.Value, see func(name string, field reflect.Value)) {
	switch v.Kind() {
	case reflect.Pointer:
		visit(v.Elem(), see)
	case reflect.Slice:
		for i := range v.Len() {
			visit(v.Index(i), see)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.IsExported() {
				see(v.Type().Name()+"."+field.Name, v.Field(i))
				visit(v.Field(i), see)
			}
		}
	}
}

func TestEveryHiddenFieldOfEveryKindIsRedactedOnceAndForAll(t *testing.T) {
	filler := randfill.NewWithSeed(1).NilChance(0).NumElements(1, 1).MaxDepth(40).Funcs(
		func(s *string, c randfill.Continue) { *s = "hunter2 " + c.String(4) },
		func(m *map[string]string, _ randfill.Continue) { *m = map[string]string{"key": "hunter2 value"} },
		func(r *runtime.RawExtension, _ randfill.Continue) { r.Raw = []byte(`{"key": "hunter2"}`) },
	)
	unmet := sets.New(hidden...)
	for _, k := range kinds {
		for _, version := range k.versions {
			object, err := scheme.Scheme.New(k.in(version))
			if err != nil {
				t.Fatal(err)
			}
			filler.Fill(object)
			newRedactor([]byte("key")).redact(object)
			visit(reflect.ValueOf(object), func(name string, field reflect.Value) {
				if !sets.New(hidden...).Insert("ObjectMeta.Annotations", "ObjectMeta.ManagedFields", "ControllerRevision.Data").Has(name) {
					return
				}
				unmet.Delete(name)
				if text, err := json.Marshal(field.Interface()); err != nil || strings.Contains(string(text), "hunter2") {
					t.Errorf("%s of %s: %s, %v", name, k.in(version), text, err)
				}
			})
			again := object.DeepCopyObject()
			if newRedactor([]byte("another key")).redact(again); !reflect.DeepEqual(object, again) {
				t.Errorf("redacting a %s again changed it", k.name)
			}
		}
	}
	if unmet.Len() > 0 {
		t.Errorf("no imported kind has %v", sets.List(unmet))
	}
}

func TestDigestsKeepValuesApartAndDependOnTheKey(t *testing.T) {
	r := newRedactor([]byte("key"))
	if digests := sets.New(r.digest("a"), r.digest("b"), r.digest("a"), newRedactor([]byte("other")).digest("a")); digests.Len() != 3 {
		t.Errorf("digests: %v", sets.List(digests))
	}
}

func TestARevisionOfAnOlderKubernetesGetsTodaysBytes(t *testing.T) {
	revision := &appsv1.ControllerRevision{Data: runtime.RawExtension{Raw: []byte(
		`{"spec":{"template":{"$patch":"replace","metadata":{"creationTimestamp":null},"spec":{"containers":[{"args":["hunter2"],"name":"c","resources":{}}]}}}}`)}}
	r := newRedactor(nil)
	r.redact(revision)
	want := `{"spec":{"template":{"$patch":"replace","metadata":{},"spec":{"containers":[{"args":["` + r.digest("hunter2") + `"],"name":"c","resources":{}}]}}}}`
	if diff := cmp.Diff(want, string(revision.Data.Raw)); diff != "" {
		t.Error(diff)
	}
}
