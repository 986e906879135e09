package question

import (
	"cmp"
	"fmt"
	"slices"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/scheduler/internal/autoscale"
	"github.com/schedlab/schedlab/backend/scheduler/internal/changefix"
	"github.com/schedlab/schedlab/backend/scheduler/internal/operation"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/whatif"
)

func init() {
	handlers[whatif.TopicCheck] = handler{answer: answerCheck, nominatedFirst: true}
}

// maxCheckFixes is how many of a check's findings get a search for a fix.
const maxCheckFixes = 12

// changeCheck is a check that is being answered.
type changeCheck struct {
	*request
	seeds []int
	// baseline is the cluster at rest without the change, and pendingBefore are its Pending pods.
	baseline      sim.Savepoint
	pendingBefore []*v1.Pod
	// faults are those of all seeds so far, in the order in which they were found.
	faults []*seenFault
}

// seenFault is a fault with the seeds under which it shows. The fault and its finding are from the last of them.
type seenFault struct {
	operation.Fault
	finding whatif.Finding
	seeds   []int
	// limitedPool is the pool whose limit keeps one of its pods Pending, or "".
	limitedPool string
}

// answerCheck plays a change under several seeds, and says what it makes worse. In a cluster that autoscales, a pod
// that only waits for a new node makes nothing worse.
func answerCheck(r *request) (whatif.Result, error) {
	present := r.pools
	r, err := r.withChangedPools()
	if err != nil {
		return whatif.Result{}, err
	}
	c := r.newChangeCheck()
	check := &whatif.ChangeCheck{PendingBefore: len(c.pendingBefore), Seeds: len(c.seeds)}
	answer := whatif.Answer{Check: check}
	worst, invalid, err := c.playSeeds()
	if err != nil || len(invalid) > 0 {
		return whatif.Result{Answer: answer, Invalid: invalid}, err
	}
	check.Notes = c.driftNotes(present)
	var onTodaysNodes []*seenFault
	switch {
	case c.lacksNodes() && r.autoscales():
		onTodaysNodes = c.faults
		c = c.whileGrowing()
		worst, _, err = c.playSeeds()
	case c.lacksNodes() && r.mayGrow():
		g := c.whileGrowing()
		var result operation.ChangeResult
		result, err = g.play(worst, false)
		check.Grown = g.grownCheck(result)
	}
	if err != nil {
		return whatif.Result{}, err
	}
	return whatif.Result{Answer: answer}, c.conclude(check, worst, onTodaysNodes, present)
}

// playSeeds plays the change under each seed, and returns the one with the most faults, which the answer shows.
func (c *changeCheck) playSeeds() (worst int, _ []whatif.InvalidObject, _ error) {
	mostFaults := 0
	// The question's own seed comes last, as it mostly is that one.
	for i, seed := range slices.Backward(c.seeds) {
		c.progress("Playing the change", len(c.seeds)-1-i, len(c.seeds))
		result, err := c.play(seed, false)
		if err != nil || len(result.Invalid) > 0 {
			return 0, result.Invalid, err
		}
		if count := c.noteFaults(result, seed); count >= mostFaults {
			worst = seed
			mostFaults = count
		}
	}
	return worst, nil, nil
}

// conclude looks for fixes and for new risks, and then plays the change once more for the answer. OnTodaysNodes are the
// faults with no new nodes, if the pools grow in this check. Present has the pools from before the change.
func (c *changeCheck) conclude(
	check *whatif.ChangeCheck, worst int, onTodaysNodes []*seenFault, present *autoscale.Scaler,
) error {
	fixes, err := c.findFixes()
	if err != nil {
		return err
	}
	warnings, err := c.warnings()
	if err != nil {
		return err
	}
	stranded, err := c.strandedFindings(present)
	if err != nil {
		return err
	}
	result, err := c.play(worst, true)
	if err != nil {
		return err
	}
	c.noteFaults(result, worst)
	check.Findings = slices.Concat(c.findings(fixes, worst), stranded, notJudgedFindings(result), c.task.Change.NotJudged,
		warnings, c.waitingFindings(onTodaysNodes))
	check.Workloads = c.workloads(result)
	check.Room = c.room(result)
	check.Nodes = nodeUses(result)
	check.Title = "Check a change"
	check.Notes = append(check.Notes, unfinishedNotes(result)...)
	if len(c.faults) > maxCheckFixes {
		check.Notes = append(check.Notes, fmt.Sprintf("Fixes were looked for only for the first %d findings.", maxCheckFixes))
	}
	if c.growing != nil {
		check.Grown = c.grownCheck(result)
	}
	check.Cost = c.costOfNodes(result)
	check.Judge(whatif.CheckCodes())
	return nil
}

// newChangeCheck lets the cluster come to rest, so that what would happen anyway is not blamed on the change.
func (r *request) newChangeCheck() *changeCheck {
	c := &changeCheck{request: r}
	for i := range cmp.Or(r.task.Seeds, whatif.DefaultCheckSeeds) {
		c.seeds = append(c.seeds, r.task.Seed+i)
	}
	// The engine runs with the change's configuration already, and what that lets a pod preempt is its doing.
	options := sim.PlaceOptions{Seed: r.task.Seed, NoPreemption: r.task.Change.Config != nil}
	r.sim.ScheduleAll(r.sim.PendingPods(), options)
	c.baseline = r.sim.Savepoint()
	c.pendingBefore = r.sim.PendingPods()
	return c
}

// restart returns to the cluster without the change, and returns the options to play the change with.
func (c *changeCheck) restart(seed int) sim.PlaceOptions {
	if c.sim.Savepoint() > c.baseline {
		c.sim.Rollback(c.baseline)
		c.sim.RestoreNodeOrder()
	}
	c.sim.ClearRecords()
	options := sim.PlaceOptions{Seed: seed, OtherPending: c.pendingBefore}
	if c.growing != nil {
		options.Autoscaler = c.growing
	}
	return options
}

// play plays the change, and traces the pods that fail or preempt. For the play that is shown, it traces others too.
func (c *changeCheck) play(seed int, isShown bool) (operation.ChangeResult, error) {
	options := c.restart(seed)
	options.Trace = true
	options.TraceLimit = 1
	if isShown {
		options.TraceLimit = c.task.TraceLimit
		options.AlwaysTraced = c.task.AlwaysTraced
	}
	return operation.PlayChange(c.sim, operation.Play{Change: c.task.Change}, options)
}

// noteFaults puts the faults of the play that has just ended into words, and returns how many there are.
func (c *changeCheck) noteFaults(result operation.ChangeResult, seed int) int {
	faults := result.Faults(c.sim)
	for _, fault := range faults {
		i := slices.IndexFunc(c.faults, func(seen *seenFault) bool { return seen.FaultKey == fault.FaultKey })
		isNew := i < 0
		if isNew {
			i = len(c.faults)
			c.faults = append(c.faults, &seenFault{})
		}
		seen := c.faults[i]
		seen.Fault = fault
		seen.finding = c.findingOf(fault)
		for _, pod := range fault.Pods {
			seen.limitedPool = cmp.Or(seen.limitedPool, c.limitedPool(pod))
		}
		seen.seeds = append(slices.DeleteFunc(seen.seeds, func(other int) bool { return other == seed }), seed)
		// A fault on today's nodes may turn out to be none.
		if isNew && (c.growing != nil) == c.autoscales() {
			c.found(seen.finding.Message)
		}
	}
	return len(faults)
}

// findFixes returns the fixes that it finds for the first faults.
func (c *changeCheck) findFixes() (map[operation.FaultKey]*whatif.Fix, error) {
	check := changefix.Check{
		Change: c.task.Change,
		Seeds:  c.seeds,
		Faults: lists.Map(c.faults, func(seen *seenFault) operation.FaultKey { return seen.FaultKey }),
		Reset:  c.restart,
	}
	fixes := map[operation.FaultKey]*whatif.Fix{}
	first := c.faults[:min(len(c.faults), maxCheckFixes)]
	for i, seen := range first {
		c.progress("Testing fixes", i, len(first))
		if seen.finding.Code == whatif.CodeNotJudged {
			continue
		}
		fix, err := c.limitFix(seen)
		if fix == nil && err == nil {
			fix, err = changefix.Find(c.sim, check, seen.Fault, seen.seeds[len(seen.seeds)-1])
		}
		if err != nil {
			return nil, err
		}
		fixes[seen.FaultKey] = fix
	}
	return fixes, nil
}

// findings returns a finding for each fault. The simulator has the records of the play under the shown seed.
func (c *changeCheck) findings(fixes map[operation.FaultKey]*whatif.Fix, shownSeed int) []whatif.Finding {
	return lists.Map(c.faults, func(seen *seenFault) whatif.Finding {
		finding := seen.finding
		finding.Fix = fixes[seen.FaultKey]
		finding.DependsOnTies = len(seen.seeds) < len(c.seeds)
		if seen.Operation != nil && seen.Operation.MayBeUnchanged {
			finding.Why += " Its redacted values could not be compared, so the change may start no rollout."
		}
		if finding.DependsOnTies {
			finding.Why += fmt.Sprintf(" This depends on ties between nodes: it happened in %d of %d tries.",
				len(seen.seeds), len(c.seeds))
		}
		if !slices.Contains(seen.seeds, shownSeed) {
			for i := range finding.Evidence.Pods {
				finding.Evidence.Pods[i].Tried = false
			}
		}
		return finding
	})
}
