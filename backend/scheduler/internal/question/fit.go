package question

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/scheduler/internal/lab"
	"github.com/schedlab/schedlab/backend/view"
	"github.com/schedlab/schedlab/backend/whatif"
)

// maxFirst is how many of the replicas get a decision.
const maxFirst = 5

// model is what to have more of.
type model struct {
	// pod has been admitted. Workload is nil for a bare one.
	pod      *v1.Pod
	workload *cluster.Workload
	// existing is the workload as the cluster has it, or nil.
	existing *cluster.Workload
}

func (a *asking) fit() (*whatif.Fitted, error) {
	read := a.modelNamed
	if a.task.Like == "" {
		read = a.modelWritten
	}
	m, err := read()
	if err != nil {
		return nil, err
	}
	name, stem, number := "Pod "+m.pod.Name, m.pod.Name+"-new", 1
	if m.workload != nil {
		name, stem = m.workload.Kind+" "+m.workload.GetName(), m.workload.GetName()+"-new"
		if m.workload.Kind == "StatefulSet" {
			stem, number = m.workload.GetName(), 0
		}
	}
	f := &whatif.Fitted{Capped: true}
	nodes, zones, quotas, most := map[string]int{}, map[string]int{}, a.Quotas(m.pod.Namespace), cmp.Or(a.task.Most, whatif.DefaultMost)
	a.Peaceful = true
	for ; f.Fits < most; f.Fits++ {
		a.report("Placing replicas", f.Fits, 0)
		var pod *v1.Pod
		if pod, number = a.CreateNext(m.pod, stem, number); f.Fits == 0 && a.task.Like == "" {
			if err := a.Objection(pod); err != nil {
				return nil, manifest.Invalid("the API server would refuse a pod of %s: %v", name, err)
			}
		}
		if f.Next = a.placeOne(pod, quotas, f.Fits < maxFirst); f.Next != nil {
			f.Capped = false
			break
		}
		fate := a.fateOf(pod)
		if nodes[fate.To]++; f.Fits < maxFirst {
			f.First = append(f.First, fate)
		}
		zones[a.zoneOf(fate.To)]++
	}
	delete(zones, "")
	f.Nodes, f.Zones, f.Title, f.Manifest = sharesOf(nodes), sharesOf(zones), "How many more of "+name+" fit", a.scaled(m, f.Fits)
	f.Notes = []string{fmt.Sprintf("Replicas with %s were added one by one, and preempted nothing. Cleverer packing might fit more.", explain.Requests(m.pod))}
	switch fits := fmt.Sprintf("%d more %s", f.Fits, phrase.Agree(f.Fits, "fits", "fit")); {
	case f.Capped:
		f.Headline = "At least " + fits + ". Counting stopped there."
	case f.Fits == 0:
		f.Headline = "Not one more fits."
	default:
		f.Headline = fmt.Sprintf("%s, on %s.", fits, phrase.Count(len(nodes), "node"))
	}
	return f, nil
}

// placeOne returns nil if the pod has got a node.
func (a *asking) placeOne(pod *v1.Pod, quotas lab.Quotas, traced bool) *whatif.Fate {
	if err := quotas.Charge(pod); err != nil {
		return &whatif.Fate{Pod: lab.Key(pod), Workload: a.OwnerOf(pod), Why: fmt.Sprintf("A ResourceQuota refuses it: %v.", err)}
	}
	for _, a.Tracing = range slices.Compact([]bool{traced, true}) {
		if placed, _ := a.Place(pod); placed {
			return nil
		}
	}
	return new(a.fateOf(pod))
}

func sharesOf(counts map[string]int) (shares []view.Share) {
	for _, name := range slices.SortedFunc(maps.Keys(counts), phrase.Naturally()) {
		shares = append(shares, view.Share{Name: name, Pods: counts[name]})
	}
	slices.SortStableFunc(shares, func(x, y view.Share) int { return y.Pods - x.Pods })
	return shares
}

// workloadNamed takes a kind as kubectl does. It may return nil.
func (a *asking) workloadNamed(namespace, kind, name string) *cluster.Workload {
	kind = cmp.Or(map[string]string{"deploy": "deployment", "sts": "statefulset", "rs": "replicaset", "rc": "replicationcontroller", "ds": "daemonset"}[kind], kind)
	for _, w := range a.Workloads() {
		if w.GetNamespace() == namespace && w.GetName() == name && strings.EqualFold(w.Kind, strings.TrimSuffix(kind, "s")) {
			return w
		}
	}
	return nil
}

// modelNamed copies the workload's newest pod, which has what webhooks have added, unless that is of an old template.
func (a *asking) modelNamed() (m model, err error) {
	parts := strings.Split(a.task.Like, "/")
	if len(parts) == 2 {
		parts = slices.Insert(parts, 0, v1.NamespaceDefault)
	} else if len(parts) != 3 {
		return m, manifest.Invalid("name what to have more of as [NAMESPACE/]KIND/NAME, such as deployment/web, and not as %q", a.task.Like)
	}
	if pod := a.Pod(parts[0] + "/" + parts[2]); pod != nil && strings.EqualFold(strings.TrimSuffix(parts[1], "s"), "pod") {
		m.pod, m.workload = pod, a.WorkloadOf(pod)
	} else if m.workload = a.workloadNamed(parts[0], parts[1], parts[2]); m.workload == nil {
		return m, manifest.Invalid("there is no %s %s in namespace %s", parts[1], parts[2], parts[0])
	}
	if m.existing = m.workload; m.workload == nil {
		return m, nil
	}
	for _, pod := range a.Members(m.workload.GetUID()) {
		if a.CanRevise(pod) && (m.pod == nil || pod.CreationTimestamp.After(m.pod.CreationTimestamp.Time)) && parts[2] == m.workload.GetName() {
			m.pod = pod
		}
	}
	return m, a.complete(&m)
}

func (a *asking) modelWritten() (m model, _ error) {
	for _, text := range a.task.Objects {
		object, err := lab.Decode(text)
		if err != nil {
			return m, manifest.Invalid("the manifest cannot be read: %v", err)
		}
		object.SetNamespace(cmp.Or(object.GetNamespace(), metav1.NamespaceDefault))
		object.SetName(cmp.Or(object.GetName(), strings.TrimRight(object.GetGenerateName(), "-"), "pod"))
		object.SetUID(types.UID("written-" + object.GetName()))
		object.SetOwnerReferences(nil)
		switch o := object.(type) {
		case *v1.PersistentVolumeClaim:
			a.AddClaim(o)
		case *v1.Pod:
			m.pod = o
		default:
			m.workload = cluster.WorkloadOf(object)
		}
	}
	if m.workload != nil {
		m.existing = a.workloadNamed(m.workload.GetNamespace(), m.workload.Kind, m.workload.GetName())
		return m, a.complete(&m)
	} else if m.pod == nil {
		return m, manifest.Invalid("the manifest's workload is not of a built-in kind")
	} else if m.pod.Spec.NodeName != "" {
		return m, manifest.Invalid("Pod %s names its node, so the scheduler has no say; remove spec.nodeName", m.pod.Name)
	}
	admitted, err := a.Admit(m.pod)
	if m.pod = admitted; err != nil {
		return m, manifest.Invalid("the API server would refuse the pod: %v", err)
	}
	return m, nil
}

// complete makes a pod of the workload's template if there is none to copy.
func (a *asking) complete(m *model) (err error) {
	name := m.workload.Kind + " " + m.workload.GetName()
	switch {
	case m.workload.Kind == "DaemonSet":
		return manifest.Invalid("%s has one pod on each node, and no number of replicas", name)
	case m.workload.Template == nil:
		return manifest.Invalid("%s has no pod template", name)
	case m.workload.Template.Spec.NodeName != "":
		return manifest.Invalid("%s names its node, so the scheduler has no say", name)
	case m.pod != nil:
		return nil
	}
	if m.pod, err = a.Stamp(m.workload); err != nil {
		return manifest.Invalid("the API server would refuse a pod of %s: %v", name, err)
	}
	return nil
}

// scaled returns the step that adds the replicas. There is none for a pod or a Job, nor for a manifest that would also change a workload.
func (a *asking) scaled(m model, more int) string {
	var script manifest.Script
	switch {
	case more == 0 || m.workload == nil || !m.workload.Scalable():
	case m.workload == m.existing:
		script.Act(manifest.Scale, manifest.Fields{"target": lab.Target(m.workload.Kind, m.workload), "replicas": m.workload.Desired + more})
	case m.existing == nil:
		for i, text := range a.task.Objects {
			written := &unstructured.Unstructured{}
			if _ = written.UnmarshalJSON(text); i == 0 { // it has been decoded once
				_ = unstructured.SetNestedField(written.Object, int64(more), "spec", "replicas") // it has a spec
			}
			script.Add(written)
		}
	}
	return script.String()
}
