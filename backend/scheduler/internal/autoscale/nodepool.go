package autoscale

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/awslabs/operatorpkg/status"
	"github.com/go-logr/logr"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	karpv1 "sigs.k8s.io/karpenter/pkg/apis/v1"
	"sigs.k8s.io/karpenter/pkg/scheduling"
)

// NodePool is one of Karpenter's pools. It must not be changed.
type NodePool struct {
	// NodePool has the defaults of its CustomResourceDefinition, and is Ready.
	*karpv1.NodePool
	// Written is the pool as the session has it.
	Written *unstructured.Unstructured
	// IsUnready means that the real pool is not Ready, or is being deleted, so that Karpenter launches no node for it.
	IsUnready bool
}

// poolDefaults are the defaults that a NodePool's CustomResourceDefinition has.
var poolDefaults = []struct {
	path  []string
	value any
}{
	{[]string{"spec", "disruption", "consolidateAfter"}, "0s"},
	{[]string{"spec", "disruption", "consolidationPolicy"}, string(karpv1.ConsolidationPolicyWhenEmptyOrUnderutilized)},
	{[]string{"spec", "disruption", "budgets"}, []any{map[string]any{"nodes": "10%"}}},
	{[]string{"spec", "template", "spec", "expireAfter"}, "720h"},
}

// ParseNodePools reads NodePools from JSON. It leaves out each that Karpenter would refuse, and returns why.
func ParseNodePools(texts []json.RawMessage) (pools []*NodePool, refused []error) {
	for _, text := range texts {
		written := &unstructured.Unstructured{}
		err := written.UnmarshalJSON(text)
		var pool *NodePool
		if err == nil {
			pool, err = parseNodePool(written)
		}
		if err != nil {
			refused = append(refused, fmt.Errorf("NodePool %s is not valid: %w", written.GetName(), err))
			continue
		}
		pools = append(pools, pool)
	}
	return pools, refused
}

func parseNodePool(written *unstructured.Unstructured) (*NodePool, error) {
	if version := written.GetAPIVersion(); version != "karpenter.sh/v1" {
		return nil, fmt.Errorf("its apiVersion is %s, and not karpenter.sh/v1", version)
	}
	defaulted := written.DeepCopy()
	for _, field := range poolDefaults {
		if value, _, _ := unstructured.NestedFieldNoCopy(defaulted.Object, field.path...); value == nil {
			_ = unstructured.SetNestedField(defaulted.Object, field.value, field.path...) // decoding finds a wrong parent
		}
	}
	text, err := defaulted.MarshalJSON()
	if err != nil {
		return nil, err
	}
	pool := &NodePool{NodePool: &karpv1.NodePool{}, Written: written}
	if err := json.Unmarshal(text, pool.NodePool); err != nil {
		return nil, err
	}
	if class := pool.Spec.Template.Spec.NodeClassRef; class == nil || class.Kind == "" {
		return nil, errors.New("it has no nodeClassRef with a kind")
	}
	if err := pool.RuntimeValidate(logr.NewContext(context.Background(), logr.Discard())); err != nil {
		return nil, err
	}
	// These would make two versions of a pool differ although they launch the same nodes. An import drops annotations.
	template := &pool.Spec.Template
	template.Annotations = nil
	template.Spec.Taints = append([]v1.Taint(nil), template.Spec.Taints...)
	template.Spec.StartupTaints = append([]v1.Taint(nil), template.Spec.StartupTaints...)
	if len(template.Labels) == 0 {
		template.Labels = nil
	}
	pool.IsUnready = pool.DeletionTimestamp != nil || slices.ContainsFunc(pool.Status.Conditions, isNotReady)
	pool.Status = karpv1.NodePoolStatus{}
	pool.StatusConditions().SetTrue(karpv1.ConditionTypeValidationSucceeded)
	pool.StatusConditions().SetTrue(karpv1.ConditionTypeNodeClassReady)
	return pool, nil
}

func isNotReady(c status.Condition) bool {
	return c.Type == status.ConditionReady && c.Status == metav1.ConditionFalse
}

// Edited returns the pool with the field at a path in its spec replaced.
func (p *NodePool) Edited(value any, path ...string) (*NodePool, error) {
	written := p.Written.DeepCopy()
	if err := unstructured.SetNestedField(written.Object, value, append([]string{"spec"}, path...)...); err != nil {
		return nil, err
	}
	return parseNodePool(written)
}

// withLimits returns a copy that has other limits, of which Written knows nothing.
func (p *NodePool) withLimits(limits v1.ResourceList) *NodePool {
	spec := *p.NodePool
	spec.Spec.Limits = karpv1.Limits(limits)
	return &NodePool{NodePool: &spec, Written: p.Written, IsUnready: p.IsUnready}
}

// IsStatic reports whether the pool has a fixed number of nodes.
func (p *NodePool) IsStatic() bool { return p.Spec.Replicas != nil }

// HasSameSpec reports whether two versions of a pool are alike.
func (p *NodePool) HasSameSpec(other *NodePool) bool {
	return p.LaunchesSameNodes(other) && equality.Semantic.DeepEqual(p.Spec.Disruption, other.Spec.Disruption)
}

// LaunchesSameNodes reports whether two versions of a pool differ in nothing but their disruption.
func (p *NodePool) LaunchesSameNodes(other *NodePool) bool {
	return p.Hash() == other.Hash() &&
		equality.Semantic.DeepEqual(p.Spec.Template.Spec.Requirements, other.Spec.Template.Spec.Requirements) &&
		equality.Semantic.DeepEqual(p.Spec.Limits, other.Spec.Limits) &&
		equality.Semantic.DeepEqual(p.Spec.Weight, other.Spec.Weight) &&
		equality.Semantic.DeepEqual(p.Spec.Replicas, other.Spec.Replicas)
}

// requirements returns the pool's own requirements, without its labels.
func (p *NodePool) requirements() scheduling.Requirements {
	return scheduling.NewNodeSelectorRequirementsWithMinValues(p.Spec.Template.Spec.Requirements...)
}
