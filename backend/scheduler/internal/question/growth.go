package question

import (
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/scheduler/internal/autoscale"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/whatif"
)

// This file has what every question needs to be played again while the pools grow.

// findPools gives the request the pools of its simulator, which must have just been reset.
func (r *request) findPools() {
	var refused []error
	r.pools, refused = autoscale.New(r.sim, r.task.Autoscaling)
	r.poolNotes = lists.Map(refused, poolNote)
	r.scalers = &[]*autoscale.Scaler{}
}

func poolNote(refusal error) string { return fmt.Sprintf("%v. It is left out.", refusal) }

// newScaler returns a scaler for the cluster's pools. The edit of its settings may be nil.
func (r *request) newScaler(edit func(*autoscale.Settings)) *autoscale.Scaler {
	if edit == nil {
		edit = func(*autoscale.Settings) {}
	}
	scaler := r.pools.With(edit)
	*r.scalers = append(*r.scalers, scaler)
	return scaler
}

func (r *request) scalerErrors() error {
	return errors.Join(lists.Map(*r.scalers, (*autoscale.Scaler).Err)...)
}

// mayGrow reports whether the question is also to be answered with the pools growing.
func (r *request) mayGrow() bool { return !r.task.NoAutoscale && r.pools.HasPools() }

// autoscales reports whether that answer is the one to expect.
func (r *request) autoscales() bool { return r.mayGrow() && r.pools.IsKnown() }

// growingWith returns the request as it is while the pools grow, with a scaler of its own. The pods that are Pending
// now have got their nodes first. The edit may be nil.
func (r *request) growingWith(edit func(*autoscale.Settings)) *request {
	return r.growingBy(r.newScaler(edit))
}

// growingBy is growingWith for a scaler that has been made already, and has launched nothing.
func (r *request) growingBy(scaler *autoscale.Scaler) *request {
	g := *r
	g.growing = scaler
	g.hasSettled = g.growing.Settle(r.task.Seed)
	return &g
}

// losing returns the edit of a scaler's settings for the loss of some zones.
func losing(zones ...string) func(*autoscale.Settings) {
	return func(s *autoscale.Settings) {
		s.LostZones = sets.List(sets.New(s.LostZones...).Insert(zones...))
	}
}

// zonesLostWith returns the zones that are lost if the nodes fail. That takes all nodes of some zones and no others.
// They must be selected by their zone, or be several nodes of one zone that are named one by one. The loss of one node,
// of a pool or of all spot nodes is that of no zone.
func (r *request) zonesLostWith(nodes []string, selector string) []string {
	zones := sets.New[string]()
	for _, node := range nodes {
		if r.sim.Node(node) != nil {
			zones.Insert(r.sim.ZoneOf(node))
		}
	}
	inZones := 0
	for _, node := range r.sim.Nodes() {
		if zones.Has(r.sim.ZoneOf(node.Name)) {
			inZones++
		}
	}
	requirements, _ := labels.ParseToRequirements(selector) // the question's selector is valid
	namesZone := slices.ContainsFunc(requirements, func(q labels.Requirement) bool { return cluster.IsZoneLabel(q.Key()) })
	namesItsNodes := selector == "" && zones.Len() == 1 && inZones > 1 && inZones < r.sim.NodeCount()
	if zones.Has("") || inZones != len(nodes) || !namesZone && !namesItsNodes {
		return nil
	}
	return sets.List(zones)
}

// grown sums up the growth so far. The outcome is the question's own sentences, and today is what they are without new
// nodes. It returns nil if no pod has needed a node, or if no pool would grow in a cluster that may not autoscale.
func (r *request) grown(outcome, today string, pods []operation.PodResult) *whatif.Grown {
	launches := r.growing.Launches()
	if !r.growing.WasAsked() && !r.hasSettled && !r.fixesNeedNodes || len(launches) == 0 && !r.growing.IsKnown() {
		return nil
	}
	grown := &whatif.Grown{
		Leads:    r.growing.IsKnown(),
		Launches: r.listLaunches(launches),
		Cost:     r.sim.Catalog().CostOf(autoscale.NodesOf(launches)),
		Unhelped: r.unhelped(pods),
		Notes:    r.growthNotes(r.growing, launches),
	}
	if today != "" {
		grown.Today = "On today's nodes alone, " + today + "."
	}
	grown.Disagreements = r.disagreements(r.growing, grown.Unhelped)
	nodes := phrase.Sentences(launchSentences(launches), r.costSentence(launches))
	switch {
	case len(launches) > 0:
	case len(grown.Unhelped) > 0:
		nodes = "No pool can add a node that helps."
	case r.hasSettled:
		nodes = "No node is launched beyond those for the pods that are Pending now."
	}
	grown.Headline = phrase.Sentences(outcome, nodes)
	if !grown.Leads {
		with := phrase.Agree(len(launches), "With that node: ", "With those nodes: ")
		grown.Headline = phrase.Sentences(nodes, with+outcome)
	}
	if r.hasSettled && len(launches) > 0 {
		grown.Notes = append(grown.Notes, "The nodes for the pods that are Pending now come first, and are not counted.")
	}
	return grown
}

// todaysStepComment begins the step of an answer whose result with new nodes leads.
const todaysStepComment = "# No autoscaler runs in a session, so this step gives the result on today's nodes.\n" +
	"# To add the new nodes too, run the what-if autoscale afterwards, and apply its step.\n"

// addGrown gives an outcome its result with new nodes, and the attempts behind that. The simulator must be at the end
// of that result's play.
func (r *request) addGrown(outcome *whatif.Outcome, grown *whatif.Grown) (err error) {
	for i, pod := range grown.Unhelped {
		grown.Unhelped[i].Tried = r.sim.Records()[pod.Pod] != nil
	}
	summary := outcome.Summary()
	summary.Grown = grown
	if grown.Leads && summary.Manifest != "" {
		summary.Manifest = todaysStepComment + summary.Manifest
	}
	outcome.GrownTrials, err = trialsOf(r.sim)
	return err
}
