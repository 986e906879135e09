package autoscale

import (
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/schedlab/schedlab/backend/internal/lists"
)

// Raise is higher limits for one pool, with which a trial succeeds.
type Raise struct {
	Pool string
	// Limits are those that are raised. A group has only that on its nodes.
	Limits v1.ResourceList
	// Before and After are the NodePool without the change and with it. Both are nil for a group.
	Before, After *NodePool
	// Scaler has the raised limits, and has made the last trial.
	Scaler *Scaler
}

// RaiseLimits finds limits for a pool with which a trial succeeds, or returns nil. It makes the trial with no limits,
// and then again with the limits set to what the pool has come to. The trial must begin by rolling the simulator back.
func (a *Scaler) RaiseLimits(pool string, succeeds func(*Scaler) bool) *Raise {
	raise := &Raise{Pool: pool, Before: a.Pool(pool), Limits: v1.ResourceList{}}
	unlimited := a.With(func(s *Settings) {
		if raise.Before != nil {
			s.SetPool(raise.Before.withLimits(nil))
		} else {
			s.Group(pool).Max = maxNodes
		}
	})
	if !succeeds(unlimited) {
		return nil
	}
	if raise.Before == nil {
		size := a.SizeOf(pool)
		raise.Limits[NodesResource] = *resource.NewQuantity(int64(size), resource.DecimalSI)
		raise.Scaler = a.With(func(s *Settings) { s.Group(pool).Max = size })
	} else if !a.raiseNodePool(raise, unlimited.startedKarpenter().whole.state.NodePoolResourcesFor(pool)) {
		return nil
	}
	if !succeeds(raise.Scaler) {
		return nil
	}
	return raise
}

// raiseNodePool raises each limit that is below what is used. It reports false if there is none.
func (a *Scaler) raiseNodePool(raise *Raise, used v1.ResourceList) bool {
	raise.After = raise.Before
	exceeded := lists.Filter(slices.Sorted(maps.Keys(raise.Before.Spec.Limits)), func(name v1.ResourceName) bool {
		return used.Name(name, "").Cmp(raise.Before.Spec.Limits[name]) > 0
	})
	for _, name := range exceeded {
		limit := used[name]
		if name == v1.ResourceMemory {
			limit = *resource.NewQuantity((limit.Value()+1<<30-1)>>30<<30, resource.BinarySI)
		}
		raise.Limits[name] = limit
		var err error
		if raise.After, err = raise.After.Edited(limit.String(), "limits", string(name)); err != nil {
			return false
		}
	}
	raise.Scaler = a.With(func(s *Settings) { s.SetPool(raise.After) })
	return len(exceeded) > 0
}
