package autoscale

import (
	"cmp"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/karpenter/pkg/scheduling"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
)

// RefusalCause is the stable code for why a pool supplies no node for a pod.
type RefusalCause string

// The causes. docs/autoscaling.md describes them.
const (
	SchedulerDisagrees RefusalCause = "scheduler-disagrees"
	AtLimit            RefusalCause = "pool-at-limit"
	NotAutoscaled      RefusalCause = "pool-not-autoscaled"
	ZoneLost           RefusalCause = "zone-lost"
	NoSpotCapacity     RefusalCause = "no-spot-capacity"
	PoolUnready        RefusalCause = "pool-not-ready"
	PoolStatic         RefusalCause = "pool-static"
	OtherPodsRule      RefusalCause = "rule-on-other-pods"
	DiskElsewhere      RefusalCause = "disk-outside-pool"
	NoInstanceType     RefusalCause = "no-instance-type"
	Ignored            RefusalCause = "ignored-by-karpenter"
	Expendable         RefusalCause = "pod-expendable"
	NewNodeRefused     RefusalCause = "new-node-refused"
	Tainted            RefusalCause = "pool-tainted"
	OtherLabels        RefusalCause = "pool-lacks-label"
	SizeUnknown        RefusalCause = "pool-size-unknown"
)

// RefusalCauses returns the causes, from that of a pool which comes closest to helping.
func RefusalCauses() []RefusalCause {
	return []RefusalCause{
		SchedulerDisagrees, AtLimit, NotAutoscaled, ZoneLost, NoSpotCapacity, PoolUnready, PoolStatic, OtherPodsRule,
		DiskElsewhere, NoInstanceType, Ignored, Expendable, NewNodeRefused, Tainted, OtherLabels, SizeUnknown,
	}
}

// Rank orders the causes from 0, which is the closest.
func (c RefusalCause) Rank() int { return slices.Index(RefusalCauses(), c) }

// Refusal says why one pool supplies no node for a pod. Each of its details is set for some of the causes.
type Refusal struct {
	Pool  string
	Cause RefusalCause
	// Resource and Limit are the limit that a pool is at. The resource of a group is "nodes".
	Resource v1.ResourceName
	Limit    resource.Quantity
	// IsReached is false if the pool has some room under its limit, but too little.
	IsReached bool
	// Zone is the one that the pod needs, and Node the one on which Karpenter expects it.
	Zone, Node string
	Taint      v1.Taint
	// Label is the pod's requirement that the pool does not meet, as a selector would write it. For NoInstanceType,
	// it is one whose value is unknown for some of the pool's types.
	Label string
	// GuessesZones means that the label is the zone, and that the pool's node class does not tell its zones.
	GuessesZones bool
	// MayHaveLarger means that the pool allows larger types than Largest, which the cloud may have.
	MayHaveLarger bool
	// Largest is the pool's instance type with the most CPU, if the pod's requests are the cause.
	Largest string
	// Lacks is a resource of which no instance type of the pool has enough, and Most is the most that one has.
	Lacks v1.ResourceName
	Most  resource.Quantity
	// Detail is the scheduler's own sentence, or Karpenter's message.
	Detail string
}

// maxLookups is for how many different pods a scaler asks each pool.
const maxLookups = 200

// knownRefusals are the refusals of a pod in a cluster of one size.
type knownRefusals struct {
	size     clusterSize
	refusals []Refusal
}

// WhyNot says for each pool why it supplies no node for a pod, the closest pool first. For a pod that has a node, only
// Karpenter's pools are asked. It returns nothing after too many different pods. The cluster stays as it is.
func (a *Scaler) WhyNot(pod *v1.Pod) []Refusal {
	key := a.sim.EquivalenceKey(pod) + " " + pod.Spec.NodeName
	if known, isKnown := a.refusals[key]; isKnown && known.size == a.size() {
		return known.refusals
	}
	if a.lookups++; a.lookups > maxLookups {
		return nil
	}
	refusals := a.askEachPool(pod)
	setEntry(a, a.refusals, key, knownRefusals{a.size(), refusals})
	return refusals
}

func (a *Scaler) askEachPool(pod *v1.Pod) []Refusal {
	var refusals []Refusal
	if len(a.Pools) > 0 {
		refusals = a.startedKarpenter().whyNot(pod)
	}
	if !sim.IsUnbound(pod) {
		return closestFirst(refusals)
	}
	if node := a.sim.Node(a.expected[sim.Key(pod)]); node != nil {
		refusals = slices.DeleteFunc(refusals, func(r Refusal) bool { return r.Cause == SchedulerDisagrees })
		disagreement := Refusal{Cause: SchedulerDisagrees, Node: node.Name, Detail: a.sim.WhyNotOn(pod, node.Name)}
		disagreement.Pool = cluster.PoolOf(node)
		refusals = append(refusals, disagreement)
	}
	for _, group := range a.Groups {
		refusals = append(refusals, a.whyNotInGroup(pod, group))
	}
	return closestFirst(refusals)
}

func closestFirst(refusals []Refusal) []Refusal {
	slices.SortStableFunc(refusals, func(a, b Refusal) int { return a.Cause.Rank() - b.Cause.Rank() })
	return refusals
}

// whyNotInGroup tries the pod on a new node in each of the group's zones, and returns the closest result.
func (a *Scaler) whyNotInGroup(pod *v1.Pod, group Group) Refusal {
	refusals := []Refusal{{Pool: group.Name, Cause: SizeUnknown}}
	for _, template := range group.templates {
		node := template.Node
		refusal, isPlain := plainRefusal(pod, node.Spec.Taints, func(wanted scheduling.Requirements) bool {
			return scheduling.NewLabelRequirements(node.Labels).IsCompatible(wanted)
		})
		refusal.Pool = group.Name
		if !isPlain {
			refusal.Detail = a.whyNotOnCopy(pod, template)
		}
		zone := node.Labels[v1.LabelTopologyZone]
		switch {
		case isPlain:
		case refusal.Detail != "":
			refusal.Cause = NewNodeRefused
		case group.ignores(pod):
			refusal.Cause = Expendable
		case slices.Contains(a.LostZones, zone):
			refusal.Cause = ZoneLost
			refusal.Zone = zone
		case !a.canSupplyCopy(template):
			refusal.Cause = NoSpotCapacity
		case !group.IsKnown && !a.GrowsAssumed:
			refusal.Cause = NotAutoscaled
		default:
			refusal.Cause = AtLimit
			refusal.IsReached = true
			refusal.Resource = NodesResource
			refusal.Limit = *resource.NewQuantity(int64(group.Max), resource.DecimalSI)
		}
		refusals = append(refusals, refusal)
	}
	return closestFirst(refusals)[0]
}

// whyNotOnCopy says what keeps a pod off a new node. It is empty if the pod fits there.
func (a *Scaler) whyNotOnCopy(pod *v1.Pod, template sim.NodeTemplate) string {
	defer a.sim.Rollback(a.sim.Savepoint())
	name := a.sim.LaunchNode(template, sim.PlaceOptions{}).Names[0]
	// The user has no node of that name.
	why := a.sim.WhyNotOn(pod, name)
	if rest, isSubject := strings.CutPrefix(why, name); isSubject {
		why = "The node" + rest
	}
	return strings.ReplaceAll(why, name, "the node")
}

// plainRefusal reports whether a pool's labels or taints keep a pod off all of its nodes. CanMeet reports whether some
// node of the pool could meet one requirement.
func plainRefusal(pod *v1.Pod, taints []v1.Taint, canMeet func(scheduling.Requirements) bool) (Refusal, bool) {
	if label := unmetLabel(pod, canMeet); label != "" {
		return Refusal{Cause: OtherLabels, Label: label}, true
	}
	for _, taint := range taints {
		keepsOff := taint.Effect != v1.TaintEffectPreferNoSchedule && !sim.IsTransientTaint(taint)
		if keepsOff && (scheduling.Taints{taint}).ToleratesPod(pod) != nil {
			return Refusal{Cause: Tainted, Taint: taint}, true
		}
	}
	return Refusal{}, false
}

// unmetLabel returns a requirement of the pod that cannot be met, or "". Of a node affinity with several terms, that is
// from the first, and only if no term can be met.
func unmetLabel(pod *v1.Pod, canMeet func(scheduling.Requirements) bool) string {
	terms := []v1.NodeSelectorTerm{{}}
	if affinity := pod.Spec.Affinity; affinity != nil && affinity.NodeAffinity != nil {
		if required := affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution; required != nil {
			terms = required.NodeSelectorTerms
		}
	}
	first := ""
	for _, term := range terms {
		wanted := scheduling.NewLabelRequirements(pod.Spec.NodeSelector)
		wanted.Add(scheduling.NewNodeSelectorRequirements(term.MatchExpressions...).Values()...)
		keys := sets.List(wanted.Keys())
		i := slices.IndexFunc(keys, func(key string) bool { return !canMeet(scheduling.NewRequirements(wanted[key])) })
		if i < 0 {
			return ""
		}
		first = cmp.Or(first, selectorOf(wanted[keys[i]]))
	}
	return first
}

// selectorOf writes a requirement as a label selector.
func selectorOf(requirement *scheduling.Requirement) string {
	written := requirement.NodeSelectorRequirement()
	values := slices.Sorted(slices.Values(written.Values))
	switch {
	case written.Operator == v1.NodeSelectorOpExists:
		return written.Key
	case written.Operator == v1.NodeSelectorOpDoesNotExist:
		return "!" + written.Key
	case written.Operator == v1.NodeSelectorOpIn && len(values) == 1:
		return written.Key + "=" + values[0]
	default:
		return written.Key + " " + strings.ToLower(string(written.Operator)) + " (" + strings.Join(values, ", ") + ")"
	}
}
