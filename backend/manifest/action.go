package manifest

import (
	"cmp"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
)

// actionGroup is the API group of actions, written as "apiVersion: schedlab/v1".
const actionGroup = "schedlab"

// Verb is what an action does. It is the action's kind in YAML.
type Verb string

// The actions.
const (
	Delete   Verb = "Delete"
	Scale    Verb = "Scale"
	Drain    Verb = "Drain"
	Cordon   Verb = "Cordon"
	Uncordon Verb = "Uncordon"
	Fail     Verb = "Fail"
	Recover  Verb = "Recover"
	Finish   Verb = "Finish"
)

// defaultTypes holds what each verb acts on when the target is a bare name.
var defaultTypes = map[Verb]string{
	Delete: "", Scale: "deployment", Finish: "job",
	Drain: "node", Cordon: "node", Uncordon: "node", Fail: "node", Recover: "node",
}

func verbs() []string {
	var names []string
	for verb := range defaultTypes {
		names = append(names, string(verb))
	}
	slices.Sort(names)
	return names
}

// Action is something done to objects that exist.
type Action struct {
	Source
	Verb Verb
	// Type is a resource as kubectl takes it, such as "deploy" or "jobs.batch".
	Type, Namespace string
	// Either Name or Selector picks the objects.
	Name, Selector string
	Replicas       int32
	// IfPresent makes a missing target a warning, since applying the same file may have skipped it.
	IfPresent bool
}

// writtenAction is an action's form in YAML.
type writtenAction struct {
	APIVersion string `json:"apiVersion"`
	Kind       Verb   `json:"kind"`
	Target     string `json:"target"`
	Namespace  string `json:"namespace"`
	Selector   string `json:"selector"`
	Replicas   *int32 `json:"replicas"`
}

func (r *reader) addAction(doc document, kind string) {
	var written writtenAction
	if _, known := defaultTypes[Verb(kind)]; !known {
		r.refuse(doc.At("kind", "there is no action %q%s", kind, DidYouMean(kind, verbs())))
	} else if r.decode(doc, &written) {
		r.addWritten(doc.Source, written)
	}
}

func (r *reader) addWritten(at Source, w writtenAction) {
	a := Action{Source: at, Verb: w.Kind, Type: defaultTypes[w.Kind], Namespace: w.Namespace, Selector: w.Selector}
	parts := strings.Split(w.Target, "/")
	switch {
	case w.Selector != "":
		a.Type = cmp.Or(w.Target, a.Type)
	case len(parts) == 3:
		a.Namespace, a.Type, a.Name = parts[0], parts[1], parts[2]
	case len(parts) == 2:
		a.Type, a.Name = parts[0], parts[1]
	case len(parts) == 1:
		a.Name = parts[0]
	}
	_, selectorErr := labels.Parse(w.Selector)
	switch {
	case selectorErr != nil:
		r.refuse(at.At("selector", "invalid selector: %v", selectorErr))
	case a.Type == "" || strings.Contains(a.Type, "/") || a.Name+strings.TrimSpace(a.Selector) == "":
		r.refuse(at.At("target", "%s needs a target such as %s/NAME, or a kind and a selector", w.Kind, cmp.Or(defaultTypes[w.Kind], "pod")))
	case w.Kind != Scale && w.Replicas != nil:
		r.refuse(at.At("replicas", "only Scale takes replicas"))
	case w.Kind == Scale && (w.Replicas == nil || *w.Replicas < 0 || *w.Replicas > maxReplicas):
		r.refuse(at.At("replicas", "Scale needs a number of replicas from 0 to %d, as in scale:deployment/web=5", maxReplicas))
	default:
		if w.Replicas != nil {
			a.Replicas = *w.Replicas
		}
		r.Actions = append(r.Actions, a)
	}
}

// shorthand reads an action in its command-line form, VERB:TARGET.
func shorthand(arg, verb, target string, stdin io.Reader) (*Step, error) {
	r, at := reader{Step: Step{Name: arg}}, Source{File: arg}
	written := writtenAction{Kind: Verb(Nearest(verb, verbs())), Target: target}
	if !strings.EqualFold(verb, string(written.Kind)) {
		return nil, Problems{at.At("", "there is no such file, and no action %q; did you mean %q?", verb, strings.ToLower(string(written.Kind)))}
	}
	if _, err := os.Stat(target); written.Kind == Delete && (err == nil || target == "-") {
		listed, err := ReadStep(target, stdin)
		if err != nil {
			return nil, err
		}
		for _, o := range listed.Objects {
			kind := o.GroupVersionKind()
			if o.GetName() == "" {
				r.warn(o.At("metadata", "%s is not deleted: it has no name of its own", o))
				continue
			}
			r.Actions = append(r.Actions, Action{
				Source: o.Source, Verb: Delete, Type: strings.TrimSuffix(kind.Kind+"."+kind.Group, "."), Namespace: o.GetNamespace(), Name: o.GetName(), IfPresent: true,
			})
		}
		return r.finish()
	}
	if name, count, ok := strings.Cut(target, "="); ok {
		written.Target = name
		if n, err := strconv.ParseInt(count, 10, 32); err == nil {
			written.Replicas = new(int32(n))
		} else if written.Kind != Scale {
			written.Target = ""
		}
	}
	r.addWritten(at, written)
	return r.finish()
}
