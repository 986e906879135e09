package question

import (
	"slices"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/scheduler/internal/audit"
	"github.com/schedlab/schedlab/backend/scheduler/internal/autoscale"
	"github.com/schedlab/schedlab/backend/whatif"
)

// zoneLoss is what the loss of one zone does, on today's nodes and once the pools have grown.
type zoneLoss struct {
	zone         string
	today, grown []audit.Loss
	// launches are the sentences on the new nodes.
	launches string
}

// loseZone loses a zone with an auditor of the request's simulator. If some replicas do not come back and the cluster
// autoscales, it loses the zone again while the pools grow.
func (r *request) loseZone(auditor *audit.Auditor, zone string, seed int) zoneLoss {
	loss := zoneLoss{zone: zone, today: auditor.LoseZone(zone)}
	loss.grown = loss.today
	if !r.autoscales() || !slices.ContainsFunc(loss.today, func(l audit.Loss) bool { return l.After < l.Replicas }) {
		return loss
	}
	defer r.sim.Rollback(r.sim.Savepoint())
	g := r.growingWith(losing(zone))
	loss.grown = g.newAuditor(seed).LoseZone(zone)
	loss.launches = launchSentences(g.growing.Latest())
	for i, grown := range loss.grown {
		isSame := func(l audit.Loss) bool { return l.Key() == grown.Key() }
		if j := slices.IndexFunc(loss.today, isSame); j >= 0 && loss.today[j].Impact != grown.Impact {
			loss.grown[i].OnTodaysNodes = loss.today[j].Impact
		}
	}
	return loss
}

// noteLosses gives the workloads what the loss of each zone does to them on today's nodes.
func noteLosses(workloads []*audit.Workload, losses []zoneLoss) {
	audit.NoteLosses(workloads, slices.Concat(lists.Map(losses, func(l zoneLoss) []audit.Loss { return l.today })...))
}

// growFindings checks each finding again that is about a pod with no node, while the pools grow. It gives the workloads
// their losses with new nodes, and leaves the simulator as it was.
func (r *request) growFindings(findings []*audit.Finding, workloads []*audit.Workload, losses []zoneLoss, seed int) {
	if !r.autoscales() {
		return
	}
	audit.NoteLosses(workloads, slices.Concat(lists.Map(losses, func(l zoneLoss) []audit.Loss { return l.grown })...))
	lacking := audit.LackingNodes(findings)
	if len(lacking) == 0 {
		return
	}
	defer r.sim.RestoreNodeOrder()
	defer r.sim.Rollback(r.sim.Savepoint())
	g := r.growingWith(nil)
	auditor := g.newAuditor(seed)
	for i, finding := range lacking {
		r.progress("Letting the pools grow", i, len(lacking))
		g.growing.ForgetLatest()
		auditor.CheckAgain(finding, func(zone string) string {
			if j := slices.IndexFunc(losses, func(l zoneLoss) bool { return l.zone == zone }); j >= 0 {
				return losses[j].launches
			}
			return launchSentences(g.growing.Latest())
		})
	}
}

// limitFixFor returns the higher limit with which a finding is gone, or nil. It leaves the simulator as it was.
func (r *request) limitFixFor(finding *audit.Finding, seed int) (*whatif.Fix, error) {
	if !r.autoscales() || finding.LimitedPool == "" {
		return nil, nil
	}
	defer r.sim.RestoreNodeOrder()
	defer r.sim.Rollback(r.sim.Savepoint())
	g := r.growingWith(nil)
	start := r.sim.Savepoint()
	raise := g.growing.RaiseLimits(finding.LimitedPool, func(scaler *autoscale.Scaler) bool {
		r.sim.Rollback(start)
		r.sim.RestoreNodeOrder()
		trial := *g
		trial.growing = scaler
		return trial.newAuditor(seed).IsGone(finding)
	})
	if raise == nil {
		return nil, nil
	}
	return r.raiseFix(raise, raise.Scaler.Launches(), nil)
}
