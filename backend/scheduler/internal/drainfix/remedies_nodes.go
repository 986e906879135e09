package drainfix

import (
	"fmt"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/internal/standin"
	"github.com/schedlab/schedlab/backend/manifest/writer"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
)

// maxNewNodes is how many nodes a fix adds at most.
const maxNewNodes = 5

// addNodes makes room for the pods that a budget waits for and holds, on copies of the node that the first of them is
// on. It tries one copy, and then up to one for each pod.
func (f *finder) addNodes(o *obstacle) remedy {
	original := f.sim.Node(o.Pod.Spec.NodeName)
	_, zoneIsDown := f.sim.DownZones()[original.Labels[v1.LabelTopologyZone]]
	if len(o.Unplaced) == 0 || zoneIsDown || standin.IsDown(original) || sim.IsControlPlane(original) {
		return nil
	}
	effects := []string{"The pods that the budget waits for then get a node."}
	if !f.PoolsGrow {
		effects[0] += " An autoscaler may add one by itself."
	}
	if f.Selector != "" {
		effects = append(effects, "A new node may match "+f.Selector+" too, so drain the old nodes by name.")
	}
	var changes remedy
	most := min(len(o.Unplaced)+len(o.held), maxNewNodes)
	for _, count := range slices.Compact([]int{1, 2, most}) {
		title := fmt.Sprintf("add %s like %s", phrase.Count(count, "node"), original.Name)
		changes = append(changes, change{
			title:   title,
			risk:    model.RiskLow,
			effects: effects,
			object:  "new nodes",
			apply: func(t *trial) bool {
				added := t.sim.AddNodes(original, count, t.options)
				t.newNodes = added.Names
				t.newObjects = added.Objects
				// The pods that are Pending already take their room first.
				waiting := t.options
				waiting.NoPreemption = true
				t.sim.ScheduleAll(t.options.OtherPending, waiting)
				return true
			},
			write: func(d *draft) {
				for _, object := range d.trial.newObjects {
					d.Script.Create(writer.AsWritten(writer.ToUnstructured(object)))
				}
				d.Commands = append(d.Commands, "# With your provider's tool or your autoscaler: "+title+".")
			},
		})
	}
	return changes
}
