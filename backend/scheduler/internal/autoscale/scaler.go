// Package autoscale grows and shrinks the pools of a simulator's cluster. The real Karpenter decides for its NodePools,
// in memory. Other pools grow by copies of their nodes, as a model of Cluster Autoscaler. The simulator's scheduler
// confirms every plan. The package returns data, and its sentences are written in package question.
//
// The files named karpenter_*.go give Karpenter its view of the cluster and of the cloud, and call it.
package autoscale

import (
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
)

// Settings are the pools that a Scaler has, and what the cloud can supply.
type Settings struct {
	// Pools are Karpenter's, and Groups all others. Both are in order of name.
	Pools   []*NodePool
	Groups  []Group
	Classes []autoscaling.NodeClass
	// GrowsAssumed lets the groups grow that no autoscaler is known to manage.
	GrowsAssumed bool
	// LostZones supply no node. With NoSpot, no zone supplies a spot node.
	LostZones []string
	NoSpot    bool
	// SpotToSpot is Karpenter's feature gate SpotToSpotConsolidation.
	SpotToSpot bool
	// NoShortcuts shows Karpenter every pod by itself. That is slower, and changes no decision.
	NoShortcuts bool
}

// Scaler launches and removes nodes in one simulator. What it remembers is rolled back with the simulator.
type Scaler struct {
	Settings
	sim *sim.Simulator
	// nodes and claims are those that the cluster had at first, and now is the time at which it had them.
	nodes  []*v1.Node
	claims []autoscaling.NodeClaim
	now    time.Time
	// aliasesInUse is nil until zoneAliasesInUse has been called.
	aliasesInUse *[]string

	// karpenter is nil until it is first needed.
	karpenter *karpenter
	launches  []Launch
	// settled are the launches for the pods that were Pending before the question.
	settled []Launch
	// expected has the node that Karpenter last planned for a pod, by the pod's key.
	expected map[string]string
	// repacked are the pods that have needed another node than the one that Karpenter launched for them.
	repacked []*v1.Pod
	// unhelped has the pods that got no node, by their equivalence, with the size of the cluster then.
	unhelped map[string]clusterSize

	// refusals has the results of WhyNot, by the pod's equivalence.
	refusals map[string]knownRefusals

	// No rollback changes these. latest is the list of launches just after the last one.
	wasAsked bool
	lookups  int
	latest   []Launch
	err      error
}

// New returns a scaler for the simulator's cluster as it is now. The errors are those of NodePools that it leaves out.
func New(s *sim.Simulator, setup autoscaling.Setup) (*Scaler, []error) {
	pools, unread := ParseNodePools(setup.NodePools)
	a := &Scaler{sim: s, nodes: s.Nodes(), claims: setup.NodeClaims, now: s.SourceTime()}
	a.Pools = pools
	a.Classes = setup.NodeClasses
	a.Groups = a.groupsOf(setup)
	for zone, health := range s.DownZones() {
		if health.Total > 1 {
			a.LostZones = append(a.LostZones, zone)
		}
	}
	slices.Sort(a.LostZones)
	a.GrowsAssumed = !a.IsKnown()
	return a.With(func(*Settings) {}), unread
}

// With returns a scaler that has edited settings, and has launched nothing.
func (a *Scaler) With(edit func(*Settings)) *Scaler {
	settings := a.Settings
	settings.Pools = slices.Clone(a.Pools)
	settings.Groups = slices.Clone(a.Groups)
	settings.LostZones = slices.Clone(a.LostZones)
	edit(&settings)
	return &Scaler{
		Settings: settings,
		sim:      a.sim,
		nodes:    a.nodes,
		claims:   a.claims,
		now:      a.now,
		expected: map[string]string{},
		unhelped: map[string]clusterSize{},
		refusals: map[string]knownRefusals{},
	}
}

// WithPools returns a scaler that has other NodePools and node classes. A group gives way to a NodePool of its name.
func (a *Scaler) WithPools(pools []*NodePool, classes []autoscaling.NodeClass) *Scaler {
	return a.With(func(s *Settings) {
		s.Pools = pools
		s.Classes = classes
		s.Groups = slices.DeleteFunc(s.Groups, func(g Group) bool { return g.LacksNodePool && s.Pool(g.Name) != nil })
		s.GrowsAssumed = !a.IsKnown() && !s.IsKnown()
	})
}

// HasPools reports whether there is any pool that could grow.
func (s Settings) HasPools() bool { return len(s.Pools)+len(s.Groups) > 0 }

// IsKnown reports whether the cluster is known to autoscale.
func (s Settings) IsKnown() bool {
	return len(s.Pools) > 0 || slices.ContainsFunc(s.Groups, func(g Group) bool { return g.IsKnown })
}

// Pool returns the NodePool of that name, or nil.
func (s Settings) Pool(name string) *NodePool {
	if i := slices.IndexFunc(s.Pools, func(pool *NodePool) bool { return pool.Name == name }); i >= 0 {
		return s.Pools[i]
	}
	return nil
}

// PoolOf returns the NodePool that a node belongs to, or nil.
func (s Settings) PoolOf(node *v1.Node) *NodePool {
	return s.Pool(node.Labels[cluster.KarpenterPoolLabel])
}

// SetPool adds a NodePool, or replaces the one of its name.
func (s *Settings) SetPool(pool *NodePool) {
	s.Pools = slices.DeleteFunc(s.Pools, func(other *NodePool) bool { return other.Name == pool.Name })
	s.Pools = append(s.Pools, pool)
	slices.SortFunc(s.Pools, cluster.ByName)
}

// Time returns the time at which schedules and durations are judged.
func (a *Scaler) Time() time.Time { return a.now }

// Err returns the first error that Karpenter has had. The scaler's results are not to be trusted after one.
func (a *Scaler) Err() error { return a.err }

func (a *Scaler) noteError(err error) {
	if a.err == nil {
		a.err = err
	}
}

// set changes a field of the scaler until the simulator is rolled back.
func set[T any](a *Scaler, field *T, value T) {
	before := *field
	*field = value
	a.sim.OnRollback(func() { *field = before })
}

// setEntry is like set, for an entry of one of the scaler's maps.
func setEntry[V any](a *Scaler, entries map[string]V, key string, value V) {
	before, existed := entries[key]
	entries[key] = value
	a.sim.OnRollback(func() {
		delete(entries, key)
		if existed {
			entries[key] = before
		}
	})
}
