package autoscale

import (
	"context"
	"errors"
	"slices"

	"github.com/go-logr/logr"
	v1 "k8s.io/api/core/v1"
	"k8s.io/utils/clock"
	fixedclock "k8s.io/utils/clock/testing"
	karpv1 "sigs.k8s.io/karpenter/pkg/apis/v1"
	"sigs.k8s.io/karpenter/pkg/controllers/disruption"
	"sigs.k8s.io/karpenter/pkg/controllers/provisioning"
	karpscheduling "sigs.k8s.io/karpenter/pkg/controllers/provisioning/scheduling"
	"sigs.k8s.io/karpenter/pkg/controllers/state"
	"sigs.k8s.io/karpenter/pkg/events"
	"sigs.k8s.io/karpenter/pkg/operator/options"

	"github.com/schedlab/schedlab/backend/internal/lists"
)

// karpenter is the real Karpenter, in memory. None of its controllers runs: it decides only when it is called.
type karpenter struct {
	*Scaler
	ctx      context.Context
	clock    clock.Clock
	cloud    *cloud
	reader   *reader
	recorder *recorder
	queue    *disruption.Queue
	// whole has all nodes, and near those that matter to the latest decision.
	whole, near *mirror
	// wholeOffers are the offers of a cloud that has lost nothing. They are nil until they are needed.
	wholeOffers map[string]*offer
	// view is nil until consolidation needs it, and after each change to the state.
	view *disruptionView
}

// recorder keeps the messages of Karpenter's events on why a node cannot be consolidated.
type recorder struct{ unconsolidatable string }

func (r *recorder) Publish(published ...events.Event) {
	for _, event := range published {
		if event.Reason == events.Unconsolidatable {
			r.unconsolidatable = event.Message
		}
	}
}

// startedKarpenter returns Karpenter, with the cluster as it is now.
func (a *Scaler) startedKarpenter() *karpenter {
	if a.karpenter == nil {
		a.karpenter = newKarpenter(a)
	}
	if a.karpenter.update(a.karpenter.whole, a.sim.Nodes()) {
		a.karpenter.view = nil
	}
	return a.karpenter
}

func newKarpenter(a *Scaler) *karpenter {
	// These are Karpenter's defaults. Its own way to get them would read the environment.
	settings := &options.Options{
		PreferencePolicy:  options.PreferencePolicyRespect,
		MinValuesPolicy:   options.MinValuesPolicyStrict,
		IgnoreDRARequests: true,
		FeatureGates:      options.DefaultFeatureGates(),
	}
	settings.FeatureGates.SpotToSpotConsolidation = a.SpotToSpot
	k := &karpenter{
		Scaler:   a,
		ctx:      settings.ToContext(logr.NewContext(context.Background(), logr.Discard())),
		clock:    fixedclock.NewFakeClock(a.now),
		cloud:    newCloud(a),
		reader:   &reader{sim: a.sim, zones: a.newZoneOrder()},
		recorder: &recorder{},
	}
	k.reader.pools = lists.Map(a.Pools, func(pool *NodePool) *NodePool {
		if pool.IsUnready {
			return pool.withLimits(noNodes)
		}
		return pool
	})
	k.whole, k.near = k.newMirror(), k.newMirror()
	k.queue = disruption.NewQueue(k.reader, k.recorder, k.whole.state, k.clock, k.whole.provisioner)
	return k
}

// hasBalancedPool reports whether some pool weighs each saving against the disruption of the whole pool.
func (s Settings) hasBalancedPool() bool {
	return slices.ContainsFunc(s.Pools, func(pool *NodePool) bool {
		return pool.Spec.Disruption.ConsolidationPolicy == karpv1.ConsolidationPolicyBalanced
	})
}

// solve has Karpenter's scheduler place pods on the nodes, or on new ones. These are the steps of its provisioner,
// without the limit of one minute, which would make the answer depend on the machine.
func (k *karpenter) solve(m *mirror, pods []*v1.Pod, nodes state.StateNodes) karpscheduling.Results {
	scheduler, err := m.provisioner.NewScheduler(k.ctx, pods, nodes, nil,
		karpscheduling.DisableReservedCapacityFallback, karpscheduling.MinValuesPolicy(options.MinValuesPolicyStrict))
	if err != nil {
		if !errors.Is(err, provisioning.ErrNodePoolsNotFound) {
			k.noteError(err)
		}
		return karpscheduling.Results{}
	}
	results, err := scheduler.Solve(k.ctx, pods)
	k.noteError(err)
	return results.TruncateInstanceTypes(k.ctx, karpscheduling.MaxInstanceTypes)
}

// plan returns Karpenter's decision on some Pending pods.
func (k *karpenter) plan(pending []*v1.Pod) karpscheduling.Results {
	var pods []*v1.Pod
	for _, pod := range pending {
		if copied := ownCopy(pod); k.whole.provisioner.Validate(k.ctx, copied) == nil {
			pods = append(pods, k.reader.zones.addTo(copied))
		}
	}
	if len(pods) == 0 {
		return karpscheduling.Results{}
	}
	m, restore := k.focusOn(pending)
	defer restore()
	return k.solve(m, pods, m.state.DeepCopyNodes().Active())
}

// hasClaim reports whether one of the NodeClaims is for the pod.
func hasClaim(claims []*karpscheduling.NodeClaim, pod *v1.Pod) bool {
	return slices.ContainsFunc(claims, func(claim *karpscheduling.NodeClaim) bool {
		return slices.ContainsFunc(claim.Pods, func(other *v1.Pod) bool { return other.UID == pod.UID })
	})
}
