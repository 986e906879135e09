package autoscale

import (
	"slices"
	"strconv"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	fixedclock "k8s.io/utils/clock/testing"
	karpv1 "sigs.k8s.io/karpenter/pkg/apis/v1"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
)

// This file has the edits of a NodePool that may let Karpenter consolidate more. Each returns nil if it does not apply.

// WithConsolidation returns the pool with a policy that consolidates underutilized nodes.
func (p *NodePool) WithConsolidation() *NodePool {
	if p.IsStatic() {
		return nil
	}
	disruption, _, _ := unstructured.NestedMap(p.Written.Object, "spec", "disruption")
	if p.Spec.Disruption.ConsolidationPolicy == karpv1.ConsolidationPolicyWhenEmpty {
		disruption["consolidationPolicy"] = string(karpv1.ConsolidationPolicyWhenEmptyOrUnderutilized)
	}
	if p.Spec.Disruption.ConsolidateAfter.Duration == nil {
		disruption["consolidateAfter"] = "5m"
	}
	edited, _ := p.Edited(disruption, "disruption")
	return edited
}

// WithLooserBudgets returns the pool with each budget that allows no consolidation now raised to allow one node.
func (a *Scaler) WithLooserBudgets(pool *NodePool) *NodePool {
	members := lists.Filter(a.sim.Nodes(), func(node *v1.Node) bool { return a.PoolOf(node) == pool })
	unready := len(members) - len(lists.Filter(members, cluster.Ready))
	written, _, _ := unstructured.NestedSlice(pool.Written.Object, "spec", "disruption", "budgets")
	if len(written) == 0 {
		written = []any{map[string]any{}}
	}
	for i, budget := range pool.Spec.Disruption.Budgets {
		allowed, err := budget.GetAllowedDisruptions(fixedclock.NewFakeClock(a.now), len(members))
		if err != nil {
			return nil
		}
		isOnlyForDrift := len(budget.Reasons) == 1 && budget.Reasons[0] == Drifted
		if fields, isMap := written[i].(map[string]any); isMap && allowed <= unready && !isOnlyForDrift {
			fields["nodes"] = strconv.Itoa(unready + 1)
		}
	}
	edited, _ := pool.Edited(written, "disruption", "budgets")
	return edited
}

// HasScheduledBudgets reports whether some pool has a disruption budget that holds only at times.
func (s Settings) HasScheduledBudgets() bool {
	return slices.ContainsFunc(s.Pools, func(pool *NodePool) bool {
		return slices.ContainsFunc(pool.Spec.Disruption.Budgets, func(b karpv1.Budget) bool { return b.Schedule != nil })
	})
}

// WithMoreFamilies returns a pool on AWS that allows all c, m and r families, for the architectures that its nodes
// have. It applies only to a pool that names its families or types, and whose nodes are all of those categories.
func (a *Scaler) WithMoreFamilies(pool *NodePool) *NodePool {
	categories := []string{"c", "m", "r"}
	architectures := sets.New[string]()
	for _, node := range lists.Filter(a.nodes, func(node *v1.Node) bool { return a.PoolOf(node) == pool }) {
		known, _ := a.sim.Catalog().Type(cluster.InstanceTypeOf(node))
		if !isOnAWS(pool) || !slices.Contains(categories, known.Labels[autoscaling.AWSDomain+"/instance-category"]) {
			return nil
		}
		architectures.Insert(known.Labels[v1.LabelArchStable])
	}
	written, _, _ := unstructured.NestedSlice(pool.Written.Object, "spec", "template", "spec", "requirements")
	var kept []any
	for i, requirement := range pool.Spec.Template.Spec.Requirements {
		key := requirement.Key
		namesTypes := strings.HasSuffix(key, "/instance-family") || strings.HasSuffix(key, "/instance-type") ||
			strings.HasSuffix(key, "/instance-category")
		if !namesTypes || requirement.Operator != v1.NodeSelectorOpIn {
			kept = append(kept, written[i])
		}
	}
	if len(kept) == len(written) || len(architectures) == 0 {
		return nil
	}
	in := func(key string, values []string) any {
		return map[string]any{"key": key, "operator": "In", "values": lists.Map(values, func(v string) any { return v })}
	}
	kept = append(kept, in(pool.Spec.Template.Spec.NodeClassRef.Group+"/instance-category", categories))
	if !pool.requirements().Has(v1.LabelArchStable) {
		kept = append(kept, in(v1.LabelArchStable, sets.List(architectures)))
	}
	edited, _ := pool.Edited(kept, "template", "spec", "requirements")
	return edited
}
