package fix

import (
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	v1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/schedlab/schedlab/backend/manifest/action"
	"github.com/schedlab/schedlab/backend/manifest/writer"
	"github.com/schedlab/schedlab/backend/scheduler/internal/fixdraft"
)

// change is what one remedy does at one level. There is an implementation for each sort of object that a fix changes.
type change interface {
	// describe returns the change in words.
	describe() description
	// apply makes the change in a trial, before the workload is rolled out.
	apply(t *trial)
	// render writes the change down, as a part of a step, as kubectl commands and as diffs.
	render(d *draft)
}

// description is a change in words. Each implementation of change embeds it.
type description struct {
	// title begins in lower case, as in "tolerate the taint gpu:NoSchedule".
	title string
	// effect is a sentence on what else the change does. It may be empty.
	effect string
}

func (d description) describe() description { return d }

// podChange is a change to the spec of the pods. All the podChanges of a plan reach the pods together, by one route.
type podChange struct {
	description
	// edit makes the change, in a pod or in a template.
	edit func(*v1.PodSpec)
	// allowedInPlace means that the API server allows the edit in an existing pod.
	allowedInPlace bool
	// removesGates means that the edit removes scheduling gates, which is always done in the existing pods.
	removesGates bool
	// needs, if it is set, is a change to another object that the edit depends on.
	needs change
}

// apply makes only the change that is needed first, because finder.simulate makes all edits to the pods at once.
func (c podChange) apply(t *trial) {
	if c.needs != nil {
		c.needs.apply(t)
	}
}

// render writes only the change that is needed first, because finder.render writes all edits to the pods at once.
func (c podChange) render(d *draft) {
	if c.needs != nil {
		c.needs.render(d)
	}
}

// priorityClassChange creates a PriorityClass.
type priorityClassChange struct {
	description
	class *schedulingv1.PriorityClass
}

// apply does nothing, because the edit of the pods sets their priority.
func (priorityClassChange) apply(*trial) {}

func (c priorityClassChange) render(d *draft) {
	d.create(c.class)
	d.AddKubectl("create", "priorityclass", c.class.Name, fmt.Sprint("--value=", c.class.Value))
}

// podChanges are the changes of one plan to the spec of the pods.
type podChanges []podChange

func podChangesIn(changes []change) podChanges {
	var found podChanges
	for _, c := range changes {
		if c, ok := c.(podChange); ok {
			found = append(found, c)
		}
	}
	return found
}

// edit makes all of the changes.
func (changes podChanges) edit(spec *v1.PodSpec) {
	for _, c := range changes {
		c.edit(spec)
	}
}

// appliedTo returns a copy of the pod with all of the changes.
func (changes podChanges) appliedTo(pod *v1.Pod) *v1.Pod {
	edited := pod.DeepCopy()
	changes.edit(&edited.Spec)
	return edited
}

// all reports whether every change matches.
func (changes podChanges) all(matches func(podChange) bool) bool {
	return !slices.ContainsFunc(changes, func(c podChange) bool { return !matches(c) })
}

// maxUnavailableChange sets maxUnavailable in the strategy of the pod's Deployment.
type maxUnavailableChange struct {
	description
	maxUnavailable int32
}

func (c maxUnavailableChange) apply(t *trial) {
	deployment := t.rollout.Workload.(*appsv1.Deployment)
	deployment.Spec.Strategy.RollingUpdate.MaxUnavailable = new(intstr.FromInt32(c.maxUnavailable))
}

func (maxUnavailableChange) render(d *draft) { d.workloadChanged = true }

// nodeChange is one edit that is made to each of some nodes.
type nodeChange struct {
	description
	nodes []*v1.Node
	edit  func(*v1.Node)
	// action, if it is set, is the action of a step that makes the change. Otherwise the step edits the nodes, and so
	// notices if a value has changed in the meantime.
	action action.Verb
	// argsBefore and argsAfter are kubectl's arguments on either side of the nodes' names.
	argsBefore, argsAfter []string
}

func namesOf(nodes []*v1.Node) []string {
	var names []string
	for _, node := range nodes {
		names = append(names, node.Name)
	}
	return names
}

func (c nodeChange) apply(t *trial) {
	names := namesOf(c.nodes)
	// Another change of the plan may have deleted a node.
	names = slices.DeleteFunc(names, func(name string) bool { return t.sim.Node(name) == nil })
	for _, name := range names {
		t.sim.UpdateNode(name, c.edit)
	}
	t.sim.RunDaemonSets(names, t.options)
	t.rollout.NodesWithRoom = append(t.rollout.NodesWithRoom, names...)
}

func (c nodeChange) render(d *draft) {
	for _, node := range c.nodes {
		edited := node.DeepCopy()
		c.edit(edited)
		if c.action != "" {
			d.Script.Act(c.action, writer.Fields{"target": "node/" + node.Name})
		} else {
			d.editNode(node, c.edit)
		}
		d.AddDiff("configured", fixdraft.Editable(node), fixdraft.Editable(edited))
	}
	d.AddKubectl(slices.Concat(c.argsBefore, namesOf(c.nodes), c.argsAfter)...)
}

// addNodesChange adds nodes. They are copies of the originals, which take turns.
type addNodesChange struct {
	description
	originals []*v1.Node
	count     int
	// isResized means that the nodes are larger than their instance type, whose price they therefore do not have.
	isResized bool
}

func (c addNodesChange) apply(t *trial) {
	for i, original := range c.originals {
		copies := c.count / len(c.originals)
		if i < c.count%len(c.originals) {
			copies++
		}
		if copies == 0 {
			return
		}
		added := t.sim.AddNodes(original, copies, t.options)
		t.addedNodes = append(t.addedNodes, added)
		t.rollout.NodesWithRoom = append(t.rollout.NodesWithRoom, added.Names...)
	}
}

func (c addNodesChange) render(d *draft) {
	var nodes []*v1.Node
	for _, added := range d.trial.addedNodes {
		nodes = append(nodes, added.Nodes()...)
		for _, object := range added.Objects {
			d.create(object)
		}
	}
	if cost := d.trial.sim.Catalog().CostIfTyped(nodes, nil); cost != nil && !c.isResized {
		d.cost = cost
		d.addRemark(cost.Message + " " + cost.Source)
	}
	if overhead := d.trial.addedNodes[0].DaemonOverhead(); overhead != "" {
		d.addRemark("Each new node also runs " + overhead + ", which is counted.")
	}
	oneLine := strings.Join(strings.Fields(c.title), " ")
	d.Commands = append(d.Commands, fmt.Sprintf("# With your provider's tool or your autoscaler: %s.", oneLine))
}
