package facts

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/schedlab/schedlab/backend/trace"
)

// requirement is one condition on a node. Kubernetes' own matcher judges it.
type requirement struct {
	key, text, source string
	field             bool
	// rule tells the selectors apart. A node must meet every rule, and any one term of each.
	rule    int
	matcher *nodeaffinity.LazyErrorNodeSelector
}

func (r requirement) metBy(node *v1.Node) bool {
	met, _ := r.matcher.Match(node) // one that does not parse matches nothing, for the plugin too
	return met
}

// valueOn reads like "zone=a", and is empty if the node lacks the label.
func (r requirement) valueOn(node *v1.Node) string {
	if r.field {
		return r.key + "=" + node.Name
	}
	return labelOf(node, r.key)
}

func labelOf(node *v1.Node, key string) string {
	if value, ok := node.Labels[key]; ok {
		return key + "=" + value
	}
	return ""
}

func requirementsOf(term v1.NodeSelectorTerm, source string, rule int) []requirement {
	var all []requirement
	add := func(e v1.NodeSelectorRequirement, alone v1.NodeSelectorTerm) {
		all = append(all, requirement{
			key: e.Key, text: describe(e), source: source, rule: rule, field: alone.MatchFields != nil,
			matcher: nodeaffinity.NewLazyErrorNodeSelector(&v1.NodeSelector{NodeSelectorTerms: []v1.NodeSelectorTerm{alone}}),
		})
	}
	for _, e := range term.MatchExpressions {
		add(e, v1.NodeSelectorTerm{MatchExpressions: []v1.NodeSelectorRequirement{e}})
	}
	for _, e := range term.MatchFields {
		add(e, v1.NodeSelectorTerm{MatchFields: []v1.NodeSelectorRequirement{e}})
	}
	return all
}

func describe(e v1.NodeSelectorRequirement) string {
	values := strings.Join(e.Values, ", ")
	switch {
	case e.Operator == v1.NodeSelectorOpIn && len(e.Values) == 1:
		return e.Key + "=" + values
	case e.Operator == v1.NodeSelectorOpIn:
		return fmt.Sprintf("%s in (%s)", e.Key, values)
	case e.Operator == v1.NodeSelectorOpNotIn:
		return fmt.Sprintf("%s not in (%s)", e.Key, values)
	case e.Operator == v1.NodeSelectorOpGt:
		return e.Key + " > " + values
	case e.Operator == v1.NodeSelectorOpLt:
		return e.Key + " < " + values
	default:
		return fmt.Sprintf(`"%s %s"`, e.Key, e.Operator)
	}
}

func describeTerm(term v1.NodeSelectorTerm) string {
	var texts []string
	for _, e := range slices.Concat(term.MatchExpressions, term.MatchFields) {
		texts = append(texts, describe(e))
	}
	return strings.Join(texts, " and ")
}

func termsOf(selector *v1.NodeSelector, source string, rule int) [][]requirement {
	if selector == nil {
		return nil
	}
	var terms [][]requirement
	for i, term := range selector.NodeSelectorTerms {
		name := source
		if len(selector.NodeSelectorTerms) > 1 {
			name = fmt.Sprintf("%s term %d", source, i+1)
		}
		terms = append(terms, requirementsOf(term, name, rule))
	}
	return terms
}

func (g *Gatherer) requiredTerms() [][]requirement {
	if g.nodeTerms != nil {
		return g.nodeTerms
	}
	var selector v1.NodeSelectorTerm
	for _, key := range slices.Sorted(maps.Keys(g.pod.Spec.NodeSelector)) {
		selector.MatchExpressions = append(selector.MatchExpressions,
			v1.NodeSelectorRequirement{Key: key, Operator: v1.NodeSelectorOpIn, Values: []string{g.pod.Spec.NodeSelector[key]}})
	}
	g.nodeTerms = [][]requirement{requirementsOf(selector, "nodeSelector", 0)}
	if a := g.pod.Spec.Affinity; a != nil && a.NodeAffinity != nil {
		g.nodeTerms = append(g.nodeTerms, termsOf(a.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution, "node affinity", 1)...)
	}
	if g.addedAffinity != nil {
		g.nodeTerms = append(g.nodeTerms, termsOf(g.addedAffinity.RequiredDuringSchedulingIgnoredDuringExecution, "profile's addedAffinity", 2)...)
	}
	return g.nodeTerms
}

func (g *Gatherer) unmetLabels(node *v1.Node) []trace.Fact {
	var facts []trace.Fact
	for _, r := range unmet(g.requiredTerms(), node) {
		facts = append(facts, trace.Fact{Kind: trace.Label, Subject: r.key, Want: r.text, Have: r.valueOn(node), Source: r.source})
	}
	return facts
}

// unmet returns the failing requirements of every rule that has no fully met term.
func unmet(terms [][]requirement, node *v1.Node) []requirement {
	var failing []requirement
	satisfied := map[int]bool{}
	for _, term := range terms {
		before := len(failing)
		for _, r := range term {
			if !r.metBy(node) {
				failing = append(failing, r)
			}
		}
		if len(term) > 0 && len(failing) == before {
			satisfied[term[0].rule] = true
		}
	}
	return slices.DeleteFunc(failing, func(r requirement) bool { return satisfied[r.rule] })
}

// either takes what is unmet of one selector, and names a requirement of each of its terms.
func either(missed []requirement) string {
	var texts []string
	for i, r := range missed {
		if i == 0 || r.source != missed[i-1].source {
			texts = append(texts, r.text)
		}
	}
	return strings.Join(slices.Compact(texts), " or ")
}
