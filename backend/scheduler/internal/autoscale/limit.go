package autoscale

import (
	"maps"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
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
	return a.raiseLimits(pool, []int64{wholeRise}, succeeds)
}

// RaiseLimitsSparingly is RaiseLimits for a trial that has pods which other NodePools could take too. Without its
// limits the pool may get those as well, so this first tries an eighth, a quarter and half of the rise.
func (a *Scaler) RaiseLimitsSparingly(pool string, succeeds func(*Scaler) bool) *Raise {
	if len(a.Pools) < 2 {
		return a.RaiseLimits(pool, succeeds)
	}
	return a.raiseLimits(pool, []int64{8, 4, 2, wholeRise}, succeeds)
}

// wholeRise is the divisor that leaves a limit's rise as it is.
const wholeRise = 1

// raiseLimits tries a NodePool's rise divided by each of the divisors in turn.
func (a *Scaler) raiseLimits(pool string, divisors []int64, succeeds func(*Scaler) bool) *Raise {
	before := a.Pool(pool)
	unlimited := a.With(func(s *Settings) {
		if before != nil {
			s.SetPool(before.withLimits(nil))
		} else {
			s.Group(pool).Max = maxNodes
		}
	})
	if !succeeds(unlimited) {
		return nil
	}
	if before == nil {
		size := a.SizeOf(pool)
		raise := &Raise{
			Pool:   pool,
			Limits: v1.ResourceList{NodesResource: *resource.NewQuantity(int64(size), resource.DecimalSI)},
			Scaler: a.With(func(s *Settings) { s.Group(pool).Max = size }),
		}
		if !succeeds(raise.Scaler) {
			return nil
		}
		return raise
	}

	used := unlimited.startedKarpenter().whole.state.NodePoolResourcesFor(pool)
	var tried v1.ResourceList
	for _, divisor := range divisors {
		limits := raisedLimits(v1.ResourceList(before.Spec.Limits), used, divisor)
		if len(limits) == 0 || equality.Semantic.DeepEqual(limits, tried) {
			continue
		}
		tried = limits
		if raise := a.raiseNodePool(before, limits); raise != nil && succeeds(raise.Scaler) {
			return raise
		}
	}
	return nil
}

// raisedLimits returns each limit that is below what is used, raised by the difference divided by the divisor. A part
// of that difference is rounded up to a size that nodes come in.
func raisedLimits(limits, used v1.ResourceList, divisor int64) v1.ResourceList {
	const gibibyte = 1 << 30
	steps := map[v1.ResourceName]int64{v1.ResourceCPU: 4, v1.ResourceMemory: 16 * gibibyte}
	roundUp := func(value, step int64) int64 { return (value + step - 1) / step * step }
	raised := v1.ResourceList{}
	for name, limit := range limits {
		whole := used[name]
		if whole.Cmp(limit) <= 0 {
			continue
		}
		if name == v1.ResourceMemory {
			whole = *resource.NewQuantity(roundUp(whole.Value(), gibibyte), resource.BinarySI)
		}
		rise := roundUp(whole.Value()-limit.Value(), divisor) / divisor
		raised[name] = whole
		if part := roundUp(limit.Value()+rise, max(steps[name], 1)); part < whole.Value() {
			raised[name] = *resource.NewQuantity(part, whole.Format)
		}
	}
	return raised
}

// raiseNodePool returns the raise that gives a NodePool those limits, or nil if the pool would not be valid.
func (a *Scaler) raiseNodePool(before *NodePool, limits v1.ResourceList) *Raise {
	raise := &Raise{Pool: before.Name, Limits: limits, Before: before, After: before}
	for _, name := range slices.Sorted(maps.Keys(limits)) {
		limit := limits[name]
		var err error
		if raise.After, err = raise.After.Edited(limit.String(), "limits", string(name)); err != nil {
			return nil
		}
	}
	raise.Scaler = a.With(func(s *Settings) { s.SetPool(raise.After) })
	return raise
}
