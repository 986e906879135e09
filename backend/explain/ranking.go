package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/trace"
)

// contest compares the chosen node with one other, plugin by plugin.
type contest struct {
	attempt       *trace.Attempt
	winner, loser string
	total, margin int64
	// pro are the plugins that favour the winner and contra those that favour the loser, strongest first.
	pro, contra []lead
	// tied are the other nodes with the winner's total.
	tied []string
}

type lead struct {
	plugin string
	points int64
}

// rank compares the chosen node with its runner-up. It returns nil if there was no scoring.
func rank(a *trace.Attempt) *contest {
	if a.Scoring == nil || a.Node == "" {
		return nil
	}
	return against(a, a.Scoring.RunnerUp(a.Node))
}

// against compares the chosen node with the scored node of that index.
func against(a *trace.Attempt, loser int) *contest {
	winner := slices.Index(a.Scoring.Nodes, a.Node)
	if winner < 0 || loser < 0 {
		return nil
	}
	totals := a.Scoring.Totals()
	c := &contest{attempt: a, winner: a.Node, loser: a.Scoring.Nodes[loser], total: totals[winner], margin: totals[winner] - totals[loser]}
	for i, total := range totals {
		if total == c.total && i != winner {
			c.tied = append(c.tied, a.Scoring.Nodes[i])
		}
	}
	slices.Sort(c.tied)
	for _, column := range a.Scoring.Columns {
		if points := (column.Normalized[winner] - column.Normalized[loser]) * column.Weight; points > 0 {
			c.pro = append(c.pro, lead{column.Plugin, points})
		} else if points < 0 {
			c.contra = append(c.contra, lead{column.Plugin, -points})
		}
	}
	strongest := func(x, y lead) int { return cmp.Compare(y.points, x.points) }
	slices.SortStableFunc(c.pro, strongest)
	slices.SortStableFunc(c.contra, strongest)
	return c
}

// deciders are the fewest plugins that outweigh all that favour the loser. A tie has none.
func (c *contest) deciders() []lead {
	var balance int64
	for _, l := range c.contra {
		balance -= l.points
	}
	for i, l := range c.pro {
		if balance += l.points; balance > 0 {
			return c.pro[:i+1]
		}
	}
	return nil
}

func (c *contest) sentences() string {
	if c.margin == 0 {
		return placement(c.attempt) + fmt.Sprintf("%s in a tie with %s at %d points: no plugin decided it, and another run may pick another.", c.winner, phrase.List(c.tied), c.total)
	}
	return phrase.Sentences(placement(c.attempt)+fmt.Sprintf("%s, %s ahead of %s.", c.winner, phrase.Count(int(c.margin), "point"), c.loser), c.reasoning())
}

func (c *contest) reasoning() string {
	deciders := c.deciders()
	if len(deciders) == 0 {
		return ""
	}
	// Points that go against the winner are worth a mention if they stand for something the user asked for.
	asked := []string{nodeAffinity, interPodAffinity, podTopologySpread, taintToleration}
	overruled := slices.IndexFunc(c.contra, func(l lead) bool { return slices.Contains(asked, l.plugin) })
	if len(deciders) == 1 && overruled < 0 {
		if why := c.reason(deciders[0].plugin, c.winner, c.loser); why != "" {
			return fmt.Sprintf("%s decided it: %s.", deciders[0].plugin, why)
		}
		if strings.Contains(deciders[0].plugin, "://") {
			return "The extender " + deciders[0].plugin + " decided it."
		}
		return deciders[0].plugin + " decided it."
	}
	var winners []string
	for _, l := range deciders {
		winners = append(winners, c.describe(l, c.winner, c.loser))
	}
	return fmt.Sprintf("%s %s %s.", phrase.List(winners), phrase.Agree(len(winners), "outvoted", "together outvoted"), c.describe(c.contra[max(overruled, 0)], c.loser, c.winner))
}

func (c *contest) describe(l lead, favoured, other string) string {
	return fmt.Sprintf("%s (%s)", l.plugin, strings.TrimSuffix(fmt.Sprintf("+%d: %s", l.points, c.reason(l.plugin, favoured, other)), ": "))
}

// reason says why an in-tree plugin likes one node better. It is empty for any other plugin.
func (c *contest) reason(plugin, favoured, other string) string {
	a := c.attempt
	switch plugin {
	case nodeResourcesFit:
		return c.fitReason(favoured, other)
	case "NodeResourcesBalancedAllocation":
		return "the pod does more to even out CPU and memory on " + favoured
	case podTopologySpread:
		if len(remarked(a, a.Node, trace.DefaultSpread)) > 0 {
			return "built-in replica spreading favours " + favoured + ", which has fewer of this workload's pods around it"
		}
		return favoured + " has fewer matching pods in its domain"
	case taintToleration:
		if taints := remarked(a, other, trace.SoftTaint); len(taints) > 0 {
			return other + " has the taint " + subjectsOf(taints)
		}
		return other + " has more PreferNoSchedule taints"
	case nodeAffinity:
		for _, f := range remarked(a, favoured, trace.Preferred) {
			// Only the winner and the runner-up have remarks.
			if len(remarked(a, other, trace.Room)) > 0 && !slices.ContainsFunc(remarked(a, other, trace.Preferred), func(o trace.Fact) bool { return o.Want == f.Want }) {
				return fmt.Sprintf("%s has room and matches the weight-%d preference %s", favoured, f.Total, f.Want)
			}
		}
		return favoured + " matches more of the preferred node affinity"
	case interPodAffinity:
		return "the pods around " + favoured + " suit the preferred pod affinity and anti-affinity better"
	case "ImageLocality":
		return favoured + " already has more of the pod's images"
	case "VolumeBinding":
		return "the storage on " + favoured + " suits the pod's claims better"
	case "DynamicResources":
		return favoured + " offers devices that come earlier in the pod's list of choices"
	default:
		return ""
	}
}

func (c *contest) fitReason(favoured, other string) string {
	var text string
	var direction float64
	switch c.attempt.FitStrategy {
	case "LeastAllocated":
		text, direction = favoured+" has the larger share of its resources free", 1
	case "MostAllocated":
		text, direction = "MostAllocated packs pods, and "+favoured+" is fuller", -1
	default:
		return favoured + " is closer to the utilisation that the profile asks for"
	}
	// Quote the resource that shows it best. There is none if pods without requests made the difference.
	var numbers string
	var widest float64
	ours, theirs := remarked(c.attempt, favoured, trace.Room), remarked(c.attempt, other, trace.Room)
	for i := range min(len(ours), len(theirs)) {
		x, y := ours[i], theirs[i]
		if gap := direction * (float64(x.Free)/float64(x.Total) - float64(y.Free)/float64(y.Total)); gap > widest {
			widest = gap
			numbers = fmt.Sprintf(", with %s of %s free against %s of %s", phrase.Amount(x.Subject, x.Free), phrase.Quantity(x.Subject, x.Total),
				phrase.Amount(y.Subject, y.Free), phrase.Amount(y.Subject, y.Total))
		}
	}
	return text + numbers
}
