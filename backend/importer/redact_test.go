package importer

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/internal/builtin"
	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/internal/redaction"
)

// filler puts a unique word into every string of an object, so that a test can see which strings survive redaction.
// It shares no code with the redactor's walk.
type filler struct {
	// fields holds the STRUCT.FIELD of each word, and types holds the name of its Go type.
	fields map[string]string
	types  map[string]string
	// enclosing are the structs that are being filled. It ends the recursion in structs that contain themselves.
	enclosing sets.Set[reflect.Type]
}

var fillerWord = regexp.MustCompile(`filled\d+x`)

func newFiller() *filler {
	return &filler{fields: map[string]string{}, types: map[string]string{}, enclosing: sets.New[reflect.Type]()}
}

func (f *filler) word(field, typeName string) string {
	word := fmt.Sprintf("filled%dx", len(f.fields))
	f.fields[word] = field
	f.types[word] = typeName
	return word
}

func (f *filler) fill(v reflect.Value, field string) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(f.word(field, v.Type().Name()))
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(v.Elem(), field)
	case reflect.Slice:
		if v.Type().Elem().Kind() == reflect.Uint8 {
			v.SetBytes(fmt.Appendf(nil, `{"key": %q}`, f.word(field, "bytes")))
			return
		}
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		f.fill(v.Index(0), field)
	case reflect.Map:
		value := reflect.New(v.Type().Elem()).Elem()
		f.fill(value, field)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(reflect.ValueOf("key").Convert(v.Type().Key()), value)
	case reflect.Struct:
		if f.enclosing.Has(v.Type()) {
			return
		}
		f.enclosing.Insert(v.Type())
		for member, value := range v.Fields() {
			if member.IsExported() {
				f.fill(value, v.Type().Name()+"."+member.Name)
			}
		}
		f.enclosing.Delete(v.Type())
	}
}

// everyKind returns an object of each version of each imported kind, with a word in every string.
func (f *filler) everyKind(t *testing.T) []runtime.Object {
	var objects []runtime.Object
	for _, kind := range kinds.With(kinds.Imported) {
		for _, version := range kind.Versions {
			object, err := builtin.Scheme().New(kind.GVK(version))
			if err != nil {
				t.Fatal(err)
			}
			f.fill(reflect.ValueOf(object).Elem(), "")
			objects = append(objects, object)
		}
	}
	// A ControllerRevision holds a pod template as JSON.
	revision := &appsv1.ControllerRevision{}
	template := &v1.PodTemplateSpec{}
	f.fill(reflect.ValueOf(template).Elem(), "")
	revision.Data.Raw = []byte(`{"spec": {"template": ` + asJSON(t, template) + `}}`)
	return append(objects, revision)
}

func asJSON(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestOnlyListedFieldsKeepTheirText(t *testing.T) {
	listed := sets.New[string]()
	for structName, fields := range keptFields {
		for _, field := range fields {
			listed.Insert(structName + "." + field)
		}
	}
	f := newFiller()
	unused := listed.Clone()
	for _, object := range f.everyKind(t) {
		newRedactor([]byte("key")).redact(object)
		for _, word := range fillerWord.FindAllString(asJSON(t, object), -1) {
			unused.Delete(f.fields[word])
			if !listed.Has(f.fields[word]) && !keptTypes.Has(f.types[word]) {
				t.Errorf("%s of a %T keeps its text", f.fields[word], object)
			}
		}
		again := object.DeepCopyObject()
		newRedactor([]byte("another key")).redact(again)
		if diff := cmp.Diff(asJSON(t, object), asJSON(t, again)); diff != "" {
			t.Errorf("redacting a %T again changed it: %s", object, diff)
		}
	}
	if unused.Len() > 0 {
		t.Errorf("these are listed, but no imported kind keeps them: %v", sets.List(unused))
	}
}

// A new kind, or a new version of Kubernetes, fails this test for each text field that it adds. If the scheduler, a
// controller or admission reads the field, or the API server checks its form, list it in redact_fields.go.
// If not, add it to testdata/redacted-fields.txt.
func TestEveryRedactedFieldHasBeenLookedAt(t *testing.T) {
	f := newFiller()
	redacted := sets.New[string]()
	for _, object := range f.everyKind(t) {
		before := sets.New(fillerWord.FindAllString(asJSON(t, object), -1)...)
		newRedactor(nil).redact(object)
		for word := range before.Delete(fillerWord.FindAllString(asJSON(t, object), -1)...) {
			redacted.Insert(f.fields[word])
		}
	}
	want, err := os.ReadFile("testdata/redacted-fields.txt")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.Fields(string(want)), sets.List(redacted)); diff != "" {
		t.Errorf("testdata/redacted-fields.txt: %s", diff)
	}
}

func TestRedactedTemplatesAreEqualOnlyIfTheyWere(t *testing.T) {
	f := newFiller()
	template := &v1.PodTemplateSpec{}
	f.fill(reflect.ValueOf(&template.Spec).Elem(), "")
	template.Spec.Volumes[0].Ephemeral.VolumeClaimTemplate.ManagedFields = nil // the API server refuses them there
	lastApplied := f.word("last-applied-configuration", "string")
	template.Annotations = map[string]string{v1.LastAppliedConfigAnnotation: lastApplied}
	redacted := func(text string) string {
		var template v1.PodTemplateSpec
		if err := json.Unmarshal([]byte(text), &template); err != nil {
			t.Fatal(err)
		}
		newRedactor([]byte("key")).redact(&template)
		return asJSON(t, template)
	}
	text := asJSON(t, template)
	want := redacted(text)
	if redacted(text) != want {
		t.Error("equal templates became different")
	}
	tried := sets.New[string]()
	for _, word := range fillerWord.FindAllString(text, -1) {
		field := f.fields[word]
		if tried.Has(field) {
			continue
		}
		tried.Insert(field)
		if redacted(strings.Replace(text, word, "other", 1)) == want {
			t.Errorf("templates that differ in %s became equal", field)
		}
	}
}

func TestOnlyAnnotationsThatAreReadKeepTheirValues(t *testing.T) {
	for key, kept := range map[string]bool{
		"karpenter.sh/do-not-disrupt":                        true,
		"cluster-autoscaler.kubernetes.io/safe-to-evict":     true,
		"scheduler.alpha.kubernetes.io/node-selector":        true,
		"container.apparmor.security.beta.kubernetes.io/app": true,
		"seccomp.security.alpha.kubernetes.io/pod":           true,
		"argocd.argoproj.io/tracking-id":                     true,
		"rollout.argoproj.io/revision":                       true,
		"sidecar.istio.io/inject":                            false,
		"sidecar.istio.io/proxyCPU":                          false,
		"db.example.com/pwd":                                 false,
		"pin":                                                false,
		"volume.beta.kubernetes.io/mount-options":            false,
		"deployment.kubernetes.io/dsn":                       false,
		"karpenter.sh/do-not-disrupt-token":                  false,
	} {
		for _, value := range []string{"1234", "a value of many words, with=signs"} {
			meta := &metav1.ObjectMeta{Annotations: map[string]string{key: value}}
			newRedactor(nil).redact(meta)
			if got := meta.Annotations[key]; (got == value) != kept || redaction.IsPlaceholder(got) == kept {
				t.Errorf("%s: %q became %q", key, value, got)
			}
		}
	}
}

func TestInjectionSwitchesKeepTheirValues(t *testing.T) {
	switches := map[string]string{
		"sidecar.istio.io/inject":             "false",
		"linkerd.io/inject":                   "ingress",
		"kuma.io/sidecar-injection":           "disabled",
		"vault.hashicorp.com/agent-inject":    "true",
		"consul.hashicorp.com/connect-inject": "True",
		"dapr.io/enabled":                     "true",
		"gke-gcsfuse/volumes":                 "true",
		"admission.datadoghq.com/enabled":     "false",
	}
	meta := &metav1.ObjectMeta{Annotations: maps.Clone(switches)}
	newRedactor(nil).redact(meta)
	if diff := cmp.Diff(switches, meta.Annotations); diff != "" {
		t.Error(diff)
	}
}

func TestDigestsKeepValuesApartAndDependOnTheKey(t *testing.T) {
	r := newRedactor([]byte("key"))
	other := newRedactor([]byte("other"))
	digests := sets.New(r.digest("a"), r.digest("b"), r.digest("a"), other.digest("a"))
	if digests.Len() != 3 {
		t.Errorf("digests: %v", sets.List(digests))
	}
}

func TestARevisionOfAnOlderKubernetesGetsTodaysBytes(t *testing.T) {
	const format = `{"spec":{"template":{"$patch":"replace","metadata":%s,` +
		`"spec":{"containers":[{"args":[%q],"name":"c","resources":{}}]}}}}`
	older := fmt.Appendf(nil, format, `{"creationTimestamp":null}`, "hunter2")
	revision := &appsv1.ControllerRevision{Data: runtime.RawExtension{Raw: older}}
	r := newRedactor(nil)
	r.redact(revision)
	want := fmt.Sprintf(format, "{}", r.digest("hunter2"))
	if diff := cmp.Diff(want, string(revision.Data.Raw)); diff != "" {
		t.Error(diff)
	}
}
