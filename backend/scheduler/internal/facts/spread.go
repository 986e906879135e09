package facts

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/names"

	"github.com/schedlab/schedlab/backend/trace"
)

// maxDomains is how many domains of one constraint a trace keeps. Spreading by host has one per node.
const maxDomains = 24

// constraint is a hard spread constraint with the plugin's count per domain.
type constraint struct {
	key                          string
	selector                     labels.Selector
	maxSkew, minDomains, minimum int
	honorsTaints                 bool
	counts                       map[string]int
}

// readSpreads takes the counts from PodTopologySpread's own state, rather than count again by
// rules that could drift from its. The type is private and its fields are not, hence reflection.
func readSpreads(state fwk.CycleState) []constraint {
	data, err := state.Read("PreFilter" + names.PodTopologySpread)
	if err != nil {
		return nil
	}
	fields := reflect.ValueOf(data).Elem()
	counts, _ := reflect.TypeAssert[[]map[string]int](fields.FieldByName("TpValueToMatchNum"))
	all := make([]constraint, len(counts))
	for i := range all {
		source := fields.FieldByName("Constraints").Index(i)
		c := constraint{
			key:          source.FieldByName("TopologyKey").String(),
			maxSkew:      int(source.FieldByName("MaxSkew").Int()),
			minDomains:   int(source.FieldByName("MinDomains").Int()),
			honorsTaints: source.FieldByName("NodeTaintsPolicy").String() == string(v1.NodeInclusionPolicyHonor),
			counts:       counts[i],
		}
		c.selector, _ = reflect.TypeAssert[labels.Selector](source.FieldByName("Selector"))
		if len(c.counts) >= c.minDomains {
			c.minimum = int(fields.FieldByName("CriticalPaths").Index(i).Elem().Index(0).FieldByName("MatchNum").Int())
		}
		all[i] = c
	}
	return all
}

func (c constraint) self(pod *v1.Pod) int {
	if c.selector.Matches(labels.Set(pod.Labels)) {
		return 1
	}
	return 0
}

func (g *Gatherer) skews(node *v1.Node) []trace.Fact {
	var facts []trace.Fact
	for i, c := range g.spreads {
		domain, ok := node.Labels[c.key]
		if !ok {
			facts = append(facts, trace.Fact{Kind: trace.NoDomain, Subject: c.key, Source: "spread constraint"})
		} else if count := c.counts[domain]; count+c.self(g.pod)-c.minimum > c.maxSkew {
			facts = append(facts, trace.Fact{Kind: trace.Skew, Subject: c.key, Have: domain, Total: int64(count), Index: i})
		}
	}
	return facts
}

// Spreads returns the pod's hard constraints. Chosen is empty if no node passed.
func (g *Gatherer) Spreads(chosen string) []trace.Spread {
	var spreads []trace.Spread
	for _, c := range g.spreads {
		s := trace.Spread{
			Key: c.key, Selector: c.selector.String(), MaxSkew: c.maxSkew, MinDomains: c.minDomains,
			DomainCount: len(c.counts), Minimum: c.minimum, Self: c.self(g.pod), HonorsTaints: c.honorsTaints,
		}
		node := g.node(chosen)
		for name, count := range c.counts {
			s.Domains = append(s.Domains, trace.Domain{Name: name, Count: count, Chosen: node != nil && node.Node().Labels[c.key] == name})
		}
		slices.SortFunc(s.Domains, func(a, b trace.Domain) int {
			return cmp.Or(cmp.Compare(a.Count, b.Count), strings.Compare(a.Name, b.Name))
		})
		if i := slices.IndexFunc(s.Domains, func(d trace.Domain) bool { return d.Chosen }); i >= maxDomains {
			s.Domains[maxDomains-1] = s.Domains[i]
		}
		s.Domains = slices.Clone(s.Domains[:min(len(s.Domains), maxDomains)])
		for i := range s.Domains {
			if chosen == "" {
				s.Domains[i].Closed = g.closed(g.domain(c.key, s.Domains[i].Name))
			}
		}
		spreads = append(spreads, s)
	}
	return spreads
}

// closed says what keeps the pod off all of the nodes, if a taint or a cordon does.
func (g *Gatherer) closed(nodes []fwk.NodeInfo) trace.Kind {
	kind := trace.Cordoned
	cordon := v1.Taint{Key: v1.TaintNodeUnschedulable, Effect: v1.TaintEffectNoSchedule}
	for _, info := range nodes {
		switch node := info.Node(); {
		case node.Spec.Unschedulable && !g.tolerates(g.pod.Spec.Tolerations, &cordon):
		case len(g.taints(node)) > 0:
			kind = trace.Taint
		default:
			return ""
		}
	}
	return kind
}

// node returns nil for a name that the snapshot lacks.
func (g *Gatherer) node(name string) fwk.NodeInfo {
	info, err := g.handle.SnapshotSharedLister().NodeInfos().Get(name)
	if err != nil {
		return nil
	}
	return info
}

// domain returns the nodes whose label key has the value.
func (g *Gatherer) domain(key, value string) []fwk.NodeInfo {
	if g.domains[key] == nil {
		byValue := map[string][]fwk.NodeInfo{}
		for _, info := range g.nodes {
			if v, ok := info.Node().Labels[key]; ok {
				byValue[v] = append(byValue[v], info)
			}
		}
		g.domains[key] = byValue
	}
	return g.domains[key][value]
}
