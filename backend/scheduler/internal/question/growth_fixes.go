package question

import (
	"errors"
	"slices"
	"strings"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/internal/printable"
	"github.com/schedlab/schedlab/backend/manifest/writer"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/scheduler/internal/autoscale"
	"github.com/schedlab/schedlab/backend/scheduler/internal/fixdraft"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

// This file has the fixes that an autoscaler makes: a new node, or a higher limit and then a new node.

// poolFix is a fix by which the pools get a Pending pod a node, with a sentence for the pod's headline.
type poolFix struct {
	*whatif.Fix
	sentence    string
	raisesLimit bool
}

// autoscalerFix returns nil if the pod needs no node, or gets none. It leaves the simulator in another state.
func (r *request) autoscalerFix(key string) (*poolFix, error) {
	pod := r.sim.Pod(key)
	if pod == nil || !r.pools.NeedsNode(pod) {
		return nil, nil
	}
	replicas := sim.Filter(r.sim.Siblings(pod), sim.IsUnbound)
	scaler := r.newScaler(nil)
	scaler.GrowFor(replicas, sim.PlaceOptions{Seed: r.task.Seed})
	// A limit that leaves any of the replicas over is what the user has to act on.
	if left := sim.Filter(replicas, scaler.NeedsNode); len(left) > 0 {
		if refusals := scaler.WhyNot(left[0]); len(refusals) > 0 && refusals[0].Cause == autoscale.AtLimit {
			start := r.sim.Savepoint()
			launched := scaler.Launches()
			if raise := r.raiseLimitFor(scaler, refusals[0].Pool, left); raise != nil {
				fix, err := r.raiseFix(raise, slices.Concat(launched, raise.Scaler.Launches()), replicas)
				return &poolFix{Fix: fix, sentence: raiseSentence(refusals[0], raise), raisesLimit: true}, err
			}
			r.sim.Rollback(start)
		}
	}
	launches := lists.Filter(scaler.Launches(), func(l autoscale.Launch) bool {
		isOnIt := func(pod *v1.Pod) bool { return operation.ResultOf(r.sim, pod).Node == l.Node.Name }
		return slices.ContainsFunc(replicas, isOnIt)
	})
	if len(launches) == 0 || !operation.ResultOf(r.sim, pod).Runs() {
		return nil, nil
	}
	sentence := launchSentences(launches)
	fix := whatif.Fix{Title: strings.TrimSuffix(sentence, ".")}
	fix.Effects = []string{"That needs no change. If no node comes in a few minutes, the pod's events say why."}
	return &poolFix{Fix: r.withLaunches(fix, &fixdraft.Draft{}, launches, replicas), sentence: sentence}, nil
}

// raiseLimitFor returns the limits with which a pool has nodes for as many of the Pending pods as it would with none,
// or nil. It leaves the simulator with those nodes.
func (r *request) raiseLimitFor(scaler *autoscale.Scaler, pool string, pods []*v1.Pod) *autoscale.Raise {
	start := r.sim.Savepoint()
	most := 0
	return scaler.RaiseLimits(pool, func(trial *autoscale.Scaler) bool {
		r.sim.Rollback(start)
		trial.Grow(pods, sim.PlaceOptions{Seed: r.task.Seed})
		placed := operation.CountPlaced(r.sim, pods)
		most = max(most, placed)
		return placed > 0 && placed == most
	})
}

// raiseFix writes higher limits down as a fix that also adds the new nodes. The simulator must be as the last trial has
// left it.
func (r *request) raiseFix(raise *autoscale.Raise, launches []autoscale.Launch, pods []*v1.Pod) (*whatif.Fix, error) {
	fix, d := draftRaise(raise)
	fix.Effects = []string{launchSentences(launches)}
	return r.withLaunches(fix, d, launches, pods), d.Err
}

// draftRaise begins a fix that raises a pool's limits.
func draftRaise(raise *autoscale.Raise) (whatif.Fix, *fixdraft.Draft) {
	fix := whatif.Fix{
		Title: "Raise the " + phrase.Agree(len(raise.Limits), "limit", "limits") + " of pool " + raise.Pool + " to " +
			describeLimits(raise.Limits),
		Risk: model.RiskLow,
	}
	d := &fixdraft.Draft{}
	if raise.Before == nil {
		d.Commands = append(d.Commands, "# With your provider's tool, and then in the pool file: "+fix.Title+".")
	} else {
		draftPoolEdit(d, raise.Before, raise.After)
	}
	return fix, d
}

// draftPoolEdit writes an edit of a NodePool as a step, a diff and a command.
func draftPoolEdit(d *fixdraft.Draft, before, after *autoscale.NodePool) {
	old, edited := writer.Editable(before.Written), writer.Editable(after.Written)
	d.Script.Edit(old, edited)
	d.AddDiff("configured", old, edited)
	oldText, oldErr := old.MarshalJSON()
	editedText, editedErr := edited.MarshalJSON()
	patch, err := jsonpatch.CreateMergePatch(oldText, editedText)
	d.Err = errors.Join(d.Err, oldErr, editedErr, err)
	d.AddKubectl("patch", "nodepool", before.Name, "--type", "merge", "-p", string(printable.JSON(patch)))
}

// withLaunches completes a fix by which some Pending pods have got new nodes. Its step adds those, since no autoscaler
// runs in a sandbox.
func (r *request) withLaunches(
	fix whatif.Fix, d *fixdraft.Draft, launches []autoscale.Launch, pods []*v1.Pod,
) *whatif.Fix {
	for _, object := range objectsOf(launches) {
		written := writer.AsWritten(writer.ToUnstructured(object))
		d.Script.Create(written)
		d.AddDiff("created", nil, written)
	}
	r.notePlaces(&fix, pods)
	nodes := phrase.Agree(len(launches), "a new node", phrase.Count(len(launches), "new node"))
	fix.Where = nodes + " in " + namePools(launches)
	fix.Cost = r.sim.Catalog().CostIfTyped(autoscale.NodesOf(launches), nil)
	if fix.Cost != nil {
		fix.Effects = append(fix.Effects, fix.Cost.Message, fix.Cost.Source)
	}
	fix.Risk = model.RiskLow
	return finishFix(fix, d)
}

// notePlaces gives a fix the count and the nodes of those of the pods that run now.
func (r *request) notePlaces(fix *whatif.Fix, pods []*v1.Pod) {
	for _, pod := range pods {
		if result := operation.ResultOf(r.sim, pod); result.Runs() {
			fix.Places++
			if !slices.Contains(fix.Nodes, result.Node) {
				fix.Nodes = append(fix.Nodes, result.Node)
			}
		}
	}
	fix.Of = len(pods)
}

// finishFix returns a tested fix with what its draft has.
func finishFix(fix whatif.Fix, d *fixdraft.Draft) *whatif.Fix {
	fix.Tested = true
	fix.Changes = d.Diffs
	fix.MoreChanges = d.OmittedDiffs
	fix.Manifest = d.Script.WithSchedulerPaused().String()
	fix.Commands = strings.Join(d.Commands, "\n")
	return &fix
}

// objectsOf returns the new nodes, each with its CSINode and the like.
func objectsOf(launches []autoscale.Launch) []runtime.Object {
	var objects []runtime.Object
	for _, l := range launches {
		objects = append(objects, l.Added.Objects...)
	}
	return objects
}

// onlyAddsNodes reports whether a fix does by hand what an autoscaler does.
func onlyAddsNodes(fix whatif.Fix) bool {
	isOther := func(change model.Change) bool { return change.Verb != "created" }
	return len(fix.Changes) > 0 && fix.Changes[0].Kind == "Node" && !slices.ContainsFunc(fix.Changes, isOther)
}
