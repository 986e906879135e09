package facts

import (
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/interpodaffinity"

	"github.com/schedlab/schedlab/backend/trace"
)

// neighbourhood identifies one search of one domain, which all nodes of the domain share.
type neighbourhood struct {
	kind       trace.Kind
	term       int
	key, value string
}

func (g *Gatherer) podAffinity(f *trace.Finding, node fwk.NodeInfo) []trace.Fact {
	var facts []trace.Fact
	// The plugin reports only the first of its three checks that fails. The later ones hold too.
	switch {
	case slices.Contains(f.Reasons, interpodaffinity.ErrReasonAffinityRulesNotMatch):
		facts = g.missingPartners(node)
		fallthrough
	case slices.Contains(f.Reasons, interpodaffinity.ErrReasonAntiAffinityRulesNotMatch):
		facts = append(facts, g.avoidedPods(node)...)
	default:
		facts = g.repellingPods(node)
	}
	return facts
}

func (g *Gatherer) ownTerms() fwk.PodInfo {
	if g.podInfo == nil {
		g.podInfo, _ = framework.NewPodInfo(g.pod) // PreFilter has refused any pod whose terms do not parse
	}
	return g.podInfo
}

func (g *Gatherer) matches(term *fwk.AffinityTerm, pod *v1.Pod) bool {
	nsLabels, ok := g.namespaceLabels[pod.Namespace]
	if !ok {
		if ns, err := g.namespaces.Get(pod.Namespace); err == nil {
			nsLabels = ns.Labels
		}
		g.namespaceLabels[pod.Namespace] = nsLabels
	}
	return term.Matches(pod, nsLabels)
}

// search asks find about the node's own pods, and then about the rest of its domain.
func (g *Gatherer) search(at neighbourhood, node fwk.NodeInfo, find func(fwk.NodeInfo) []trace.Fact) []trace.Fact {
	if facts := find(node); facts != nil {
		return facts
	}
	facts, done := g.neighbours[at]
	if !done {
		for _, other := range g.domain(at.key, at.value) {
			if facts = find(other); facts != nil {
				break
			}
		}
		g.neighbours[at] = facts
	}
	return facts
}

func termFact(kind trace.Kind, term *fwk.AffinityTerm, domain string, pods ...trace.Share) trace.Fact {
	selector := term.Selector.String()
	if selector == "" && term.Selector.Empty() {
		selector = "any labels"
	}
	return trace.Fact{Kind: kind, Subject: term.TopologyKey, Have: domain, Want: selector, Source: scopeOf(term), Pods: pods}
}

// scopeOf reads after "in". Kubernetes has put the pod's own namespace into a term that names none.
func scopeOf(term *fwk.AffinityTerm) string {
	if term.NamespaceSelector.Empty() {
		return trace.AnyNamespace
	}
	var scopes []string
	if len(term.Namespaces) > 0 {
		scopes = append(scopes, "namespace "+strings.Join(sets.List(term.Namespaces), " or "))
	}
	if selector := term.NamespaceSelector.String(); selector != "" {
		scopes = append(scopes, "namespaces labelled "+selector)
	}
	return strings.Join(scopes, " or ")
}

func (g *Gatherer) avoidedPods(node fwk.NodeInfo) []trace.Fact {
	var facts []trace.Fact
	for i, term := range g.ownTerms().GetRequiredAntiAffinityTerms() {
		domain, ok := node.Node().Labels[term.TopologyKey]
		if !ok {
			continue
		}
		facts = append(facts, g.search(neighbourhood{trace.AntiAffinity, i, term.TopologyKey, domain}, node, func(n fwk.NodeInfo) []trace.Fact {
			for _, other := range n.GetPods() {
				if g.matches(&term, other.GetPod()) {
					return []trace.Fact{termFact(trace.AntiAffinity, &term, domain, shareOf(other.GetPod()))}
				}
			}
			return nil
		})...)
	}
	return facts
}

func (g *Gatherer) repellingPods(node fwk.NodeInfo) []trace.Fact {
	nodeLabels := node.Node().Labels
	for _, key := range sets.List(sets.KeySet(nodeLabels)) {
		facts := g.search(neighbourhood{trace.Repelled, 0, key, nodeLabels[key]}, node, func(n fwk.NodeInfo) []trace.Fact {
			for _, other := range n.GetPodsWithRequiredAntiAffinity() {
				for _, term := range other.GetRequiredAntiAffinityTerms() {
					if term.TopologyKey == key && g.matches(&term, g.pod) {
						return []trace.Fact{termFact(trace.Repelled, &term, nodeLabels[key], shareOf(other.GetPod()))}
					}
				}
			}
			return nil
		})
		if facts != nil {
			return facts
		}
	}
	return nil
}

// missingPartners follows the plugin in counting a pod only if it matches all of the terms.
func (g *Gatherer) missingPartners(node fwk.NodeInfo) []trace.Fact {
	terms := g.ownTerms().GetRequiredAffinityTerms()
	isPartner := func(p fwk.PodInfo) bool {
		return !slices.ContainsFunc(terms, func(t fwk.AffinityTerm) bool { return !g.matches(&t, p.GetPod()) })
	}
	var facts []trace.Fact
	for i, term := range terms {
		domain, ok := node.Node().Labels[term.TopologyKey]
		if !ok {
			facts = append(facts, trace.Fact{Kind: trace.NoDomain, Subject: term.TopologyKey, Source: "affinity term"})
			continue
		}
		fact := termFact(trace.Affinity, &term, domain)
		found := g.search(neighbourhood{trace.Affinity, i, term.TopologyKey, domain}, node, func(n fwk.NodeInfo) []trace.Fact {
			if slices.ContainsFunc(n.GetPods(), isPartner) {
				return []trace.Fact{fact}
			}
			return nil
		})
		if found == nil {
			fact.Total = g.matchCount(i, &term)
			if len(terms) > 1 && fact.Total > 0 {
				fact.Why = "one pod must match all of the terms"
			}
			facts = append(facts, fact)
		}
	}
	return facts
}

func (g *Gatherer) matchCount(index int, term *fwk.AffinityTerm) int64 {
	count, done := g.matchCounts[index]
	if !done {
		for _, node := range g.nodes {
			for _, p := range node.GetPods() {
				if g.matches(term, p.GetPod()) {
					count++
				}
			}
		}
		g.matchCounts[index] = count
	}
	return count
}

// outOfScope finds a pod on the node that an anti-affinity term would repel but for its namespace.
func (g *Gatherer) outOfScope(node fwk.NodeInfo) []trace.Fact {
	if g.pod.Spec.Affinity == nil || g.pod.Spec.Affinity.PodAntiAffinity == nil {
		return nil
	}
	for _, term := range g.ownTerms().GetRequiredAntiAffinityTerms() {
		for _, other := range node.GetPods() {
			if pod := other.GetPod(); term.Selector.Matches(labels.Set(pod.Labels)) && !g.matches(&term, pod) {
				return []trace.Fact{termFact(trace.OutOfScope, &term, node.Node().Labels[term.TopologyKey], shareOf(pod))}
			}
		}
	}
	return nil
}
