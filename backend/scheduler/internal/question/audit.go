package question

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"time"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/scheduler/internal/audit"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

func init() {
	handlers[whatif.TopicAudit] = handler{answer: answerAudit, nominatedFirst: true}
}

// A search for a fix costs more in a larger cluster. So the searches times the pods stay within auditFixEffort, as far
// as the bounds allow.
const (
	auditFixEffort               = 100_000
	minAuditFixes, maxAuditFixes = 5, 60
)

// publishInterval is the least time between two reports of the findings so far, during the trials.
const publishInterval = 2 * time.Second

// clusterAudit is an audit that is being answered.
type clusterAudit struct {
	*request
	workloads []*audit.Workload
	zones     []string
	// mu guards the findings, and when they were last published, while trials run on several cores.
	mu        sync.Mutex
	findings  []*audit.Finding
	published time.Time
	// auditors has the auditor of each simulator.
	auditors sync.Map
}

// answerAudit runs every check on every workload, and looks for fixes for the worst findings.
func answerAudit(r *request) (whatif.Result, error) {
	pods := r.sim.Pods()
	searches := min(max(auditFixEffort/max(len(pods), 1), minAuditFixes), maxAuditFixes)
	if namespace := r.task.Namespace; namespace != "" {
		pods = sim.Filter(pods, func(pod *v1.Pod) bool { return pod.Namespace == namespace })
		if len(pods) == 0 && r.sim.Namespace(namespace) == nil && !r.task.Audit.IsBaseline {
			return whatif.Result{}, problem.Invalid("there is no namespace %s", namespace)
		}
	}
	c := &clusterAudit{request: r, workloads: audit.WorkloadsOf(r.sim, pods)}
	auditor := c.auditorOn(r)
	c.zones = auditor.Zones()
	c.checkAll(auditor, audit.Placements)
	c.progress("Looking for stranded room", 0, 0)
	c.publish()
	if r.task.Namespace == "" {
		c.findings = append(c.findings, auditor.CheckCluster()...)
	}
	if err := c.runTrials(); err != nil {
		return whatif.Result{}, err
	}
	result, shown := c.result()
	result.Notes = append(result.Notes, auditor.Notes(c.workloads)...)
	if r.autoscales() {
		result.Notes = append(result.Notes,
			"The cluster autoscales, so each result is that once the pools have grown.")
	}
	if !r.task.Audit.IsBaseline {
		c.progress("Testing fixes", 0, 0)
		c.publish()
		if err := c.findFixes(shown[:min(len(shown), searches)]); err != nil {
			return whatif.Result{}, err
		}
		if len(shown) > searches {
			result.Notes = append(result.Notes, fmt.Sprintf(
				"Fixes were looked for only for the first %d findings. Audit one namespace to get others.", searches))
		}
	}
	c.keepRecords(shown)
	result.Findings = plainFindings(shown)
	return whatif.Result{Answer: whatif.Answer{Audit: result}}, nil
}

func plainFindings(findings []*audit.Finding) []whatif.Finding {
	return lists.Map(findings, func(f *audit.Finding) whatif.Finding { return f.Finding })
}

// newAuditor returns an auditor for the request's simulator as it is now.
func (r *request) newAuditor(seed int) *audit.Auditor {
	auditor := audit.New(r.sim, audit.Words{
		Outcome:     r.outcome,
		Impact:      r.workloadImpact,
		Fault:       r.findingOf,
		Refusal:     r.whyRefused,
		LimitedPool: r.limitedPool,
	}, seed)
	if r.growing != nil {
		auditor.Autoscaler = r.growing
	}
	auditor.HasNewConfig = r.task.Change.Config != nil
	return auditor
}

func (c *clusterAudit) auditorOn(on *request) *audit.Auditor {
	auditor, isKnown := c.auditors.Load(on.sim)
	if !isKnown {
		auditor = on.newAuditor(c.task.Seed)
		c.auditors.Store(on.sim, auditor)
	}
	return auditor.(*audit.Auditor)
}

func (c *clusterAudit) checkAll(auditor *audit.Auditor, stage audit.Stage) {
	for _, w := range c.workloads {
		c.findings = append(c.findings, auditor.CheckWorkload(stage, w)...)
	}
}

// runTrials loses each zone and tries each workload, on all cores.
func (c *clusterAudit) runTrials() error {
	lost := c.zones
	if len(lost) < 2 {
		lost = nil
	}
	losses := make([]zoneLoss, len(lost))
	// The loss of a zone counts for as much as its share of the workloads.
	zoneSteps := len(c.workloads) / max(len(lost), 1)
	c.progress("Trying zone losses, restarts, rollouts and drains", 0, len(c.workloads)+zoneSteps*len(lost))
	c.publish()
	err := c.parallel(len(lost)+len(c.workloads), func(on *request, i int) {
		if i < len(lost) {
			losses[i] = on.loseZone(c.auditorOn(on), lost[i], c.task.Seed)
			c.advance(zoneSteps)
			return
		}
		c.addFindings(c.auditorOn(on).CheckWorkload(audit.Trials, c.workloads[i-len(lost)]))
		c.advance(1)
	})
	if err != nil {
		return err
	}
	noteLosses(c.workloads, losses)
	c.checkAll(c.auditorOn(c.request), audit.ZoneLosses)
	// The order in which the trials have ended must not decide which findings are checked again.
	audit.Sort(c.findings)
	c.growFindings(c.findings, c.workloads, losses, c.task.Seed)
	return nil
}

// findFixes runs on the request's own simulator, since a copy of a large cluster costs more than a few searches.
func (c *clusterAudit) findFixes(findings []*audit.Finding) error {
	c.reset()
	auditor := c.newAuditor(c.task.Seed)
	for i, finding := range findings {
		c.progress("Testing fixes", i, len(findings))
		var err error
		if finding.Fix, err = c.limitFixFor(finding, c.task.Seed); finding.Fix == nil && err == nil {
			err = auditor.FindFix(finding)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// result returns the audit so far, and the findings that it has.
func (c *clusterAudit) result() (*whatif.AuditResult, []*audit.Finding) {
	result := &whatif.AuditResult{Zones: c.zones, ZoneLosses: c.zoneLosses(), Workloads: len(c.workloads)}
	result.Title = "Audit of the cluster"
	if c.task.Namespace != "" {
		result.Title = "Audit of namespace " + c.task.Namespace
	}
	ranked := audit.Ranked(c.findings)
	result.Notes = c.task.Audit.UnusedRules(plainFindings(c.findings), c.task.Namespace)
	wasKnown := whatif.AmongFindings(c.task.Audit.Known)
	shown := slices.DeleteFunc(ranked, func(f *audit.Finding) bool {
		switch {
		case c.task.Audit.Ignores(f.Finding):
			result.Ignored++
		case wasKnown(f.Finding):
			result.Known++
		default:
			return false
		}
		return true
	})
	result.Findings = plainFindings(shown)
	result.SumUp(c.task.Audit.Since)
	return result, shown
}

// addFindings adds what a trial has found, and publishes it unless that has just been done.
func (c *clusterAudit) addFindings(found []*audit.Finding) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.findings = append(c.findings, found...)
	if len(found) > 0 && time.Since(c.published) > publishInterval {
		c.publish()
	}
}

// publish sends the parent the findings so far.
func (c *clusterAudit) publish() {
	c.published = time.Now()
	result, _ := c.result()
	result.Notes = nil
	partial, _ := json.Marshal(result) // it holds only plain data
	c.sendPartial(partial)
}

// zoneLosses returns the workloads that the loss of any zone affects, those that fare worst first.
func (c *clusterAudit) zoneLosses() []whatif.ZoneLossesOf {
	var rows []whatif.ZoneLossesOf
	for _, w := range c.workloads {
		if len(w.Losses) == 0 {
			continue
		}
		losses := lists.Map(w.Losses, func(loss audit.Loss) whatif.ZoneLoss {
			return whatif.ZoneLoss{
				Zone: loss.Zone, Impact: loss.Impact, Surviving: loss.Surviving, After: loss.After,
				OnTodaysNodes: loss.OnTodaysNodes,
			}
		})
		row := whatif.ZoneLossesOf{Namespace: w.Namespace, Workload: w.Name, Replicas: w.Losses[0].Replicas, Losses: losses}
		rows = append(rows, row)
	}
	worst := func(row whatif.ZoneLossesOf) int {
		return slices.Min(lists.Map(row.Losses, func(loss whatif.ZoneLoss) int { return loss.Impact.Rank() }))
	}
	slices.SortStableFunc(rows, func(a, b whatif.ZoneLossesOf) int {
		return cmp.Or(worst(a)-worst(b), b.Replicas-a.Replicas)
	})
	return rows
}

// keepRecords leaves the simulator with the attempts of the findings' evidence. A pod has one record, which is that of
// its most urgent finding.
func (c *clusterAudit) keepRecords(findings []*audit.Finding) {
	c.reset()
	records := c.sim.Records()
	for _, finding := range findings {
		for i, outcome := range finding.Evidence.Pods {
			if !outcome.Tried || records[outcome.Pod] != nil {
				finding.Evidence.Pods[i].Tried = false
				continue
			}
			records[outcome.Pod] = finding.Records[outcome.Pod]
			// The attempt is that of the pod's replacement, which has no node.
			if pod := c.sim.Pod(outcome.Pod); pod != nil && !sim.IsUnbound(pod) {
				c.sim.Unbind(pod)
			}
		}
	}
}
