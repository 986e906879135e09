package facts

import (
	"fmt"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	volumehelpers "k8s.io/cloud-provider/volume/helpers"
	"k8s.io/component-helpers/storage/volume"
	v1helper "k8s.io/kubernetes/pkg/apis/core/v1/helper"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/volumebinding"

	"github.com/schedlab/schedlab/backend/trace"
)

func (g *Gatherer) volumeBinding(f *trace.Finding, node *v1.Node) []trace.Fact {
	facts := g.unusableClaims()
	for _, c := range g.ownClaims() {
		if !c.bound() || c.volume == nil || c.volume.Spec.NodeAffinity == nil {
			continue
		}
		if missed := unmet(termsOf(c.volume.Spec.NodeAffinity.Required, "", 0), node); len(missed) > 0 {
			facts = append(facts, c.elsewhere(either(missed), missed[0].valueOn(node)))
		}
	}
	noRoom := slices.Contains(f.Reasons, volumebinding.ErrReasonNotEnoughSpace)
	if noRoom || slices.Contains(f.Reasons, string(volumebinding.ErrReasonBindConflict)) {
		facts = append(facts, g.unservedClaims(node, noRoom)...)
	}
	return facts
}

func (c podClaim) elsewhere(want, have string) trace.Fact {
	fact := trace.Fact{Kind: trace.VolumeElsewhere, Subject: c.name, Source: c.volume.Name, Want: want, Have: have}
	if c.class != nil && !c.waitsForPod() {
		fact.Why = c.class.Name
	}
	return fact
}

// unservedClaims hands out the free volumes smallest claim first, as the binder does, and reports who is left.
func (g *Gatherer) unservedClaims(node *v1.Node, noRoom bool) []trace.Fact {
	waiting := slices.DeleteFunc(slices.Clone(g.ownClaims()), func(c podClaim) bool { return c.claim == nil || c.bound() || !c.waitsForPod() })
	slices.SortStableFunc(waiting, func(a, b podClaim) int {
		return a.claim.Spec.Resources.Requests.Storage().Cmp(*b.claim.Spec.Resources.Requests.Storage())
	})
	volumes, _ := g.volumes.List(labels.Everything()) // a lister's List cannot fail
	taken := map[string]*v1.PersistentVolume{}
	var facts []trace.Fact
	for _, c := range waiting {
		if match, err := volume.FindMatchingVolume(c.claim, volumes, node, taken, true, g.features.EnableVolumeAttributesClass); err == nil && match != nil {
			taken[match.Name] = match
		} else if why := c.unserved(node, len(taken) > 0, noRoom); why != "" {
			facts = append(facts, trace.Fact{Kind: trace.NoVolume, Subject: c.name, Why: why})
		}
	}
	return facts
}

func (c podClaim) unserved(node *v1.Node, competing, noRoom bool) string {
	switch selected := c.claim.Annotations[volume.AnnSelectedNode]; {
	case selected != "" && selected != node.Name:
		return "its volume is being provisioned for node " + selected
	case c.class.Provisioner == volume.NotSupportedProvisioner && competing:
		return fmt.Sprintf("StorageClass %s has no free volume of %s left there once the pod's other claims are served", c.class.Name, c.size())
	case c.class.Provisioner == volume.NotSupportedProvisioner:
		return fmt.Sprintf("StorageClass %s provisions nothing and has no free volume of %s there", c.class.Name, c.size())
	case !v1helper.MatchTopologySelectorTerms(c.class.AllowedTopologies, node.Labels):
		return fmt.Sprintf("StorageClass %s provisions only in %s", c.class.Name, describeTopologies(c.class.AllowedTopologies))
	case noRoom:
		return fmt.Sprintf("no CSIStorageCapacity of StorageClass %s offers %s there", c.class.Name, c.size())
	default:
		return ""
	}
}

func describeTopologies(terms []v1.TopologySelectorTerm) string {
	var texts []string
	for _, term := range terms {
		var all v1.NodeSelectorTerm
		for _, e := range term.MatchLabelExpressions {
			all.MatchExpressions = append(all.MatchExpressions, v1.NodeSelectorRequirement{Key: e.Key, Operator: v1.NodeSelectorOpIn, Values: e.Values})
		}
		texts = append(texts, describeTerm(all))
	}
	return strings.Join(texts, " or ")
}

// zoneLabels pairs each label that VolumeZone reads with the one it falls back on.
var zoneLabels = [][2]string{
	{v1.LabelTopologyZone, v1.LabelTopologyZone},
	{v1.LabelTopologyRegion, v1.LabelTopologyRegion},
	{v1.LabelFailureDomainBetaZone, v1.LabelTopologyZone},
	{v1.LabelFailureDomainBetaRegion, v1.LabelTopologyRegion},
}

func (g *Gatherer) volumeZones(node *v1.Node) []trace.Fact {
	var facts []trace.Fact
	for _, c := range g.ownClaims() {
		if c.volume == nil {
			continue
		}
		for _, keys := range zoneLabels {
			zones, err := volumehelpers.LabelZonesToList(c.volume.Labels[keys[0]])
			if err != nil {
				continue
			}
			key := keys[0]
			if _, ok := node.Labels[key]; !ok {
				key = keys[1]
			}
			if !slices.Contains(zones, node.Labels[key]) {
				want := describe(v1.NodeSelectorRequirement{Key: key, Operator: v1.NodeSelectorOpIn, Values: zones})
				facts = append(facts, c.elsewhere(want, labelOf(node, key)))
				break
			}
		}
	}
	return facts
}
