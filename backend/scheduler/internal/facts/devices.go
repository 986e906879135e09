package facts

import (
	"fmt"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	resourceapi "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/dynamic-resource-allocation/cel"
	"k8s.io/dynamic-resource-allocation/resourceclaim"
	"k8s.io/dynamic-resource-allocation/structured"
	"k8s.io/utils/ptr"

	"github.com/schedlab/schedlab/backend/trace"
)

// inventory is the cluster's devices, and the pod's claims on them.
type inventory struct {
	byNode    map[string][]*resourceapi.ResourceSlice
	shared    []*resourceapi.ResourceSlice
	allocated sets.Set[structured.DeviceID]
	claims    []*resourceapi.ResourceClaim
}

// inventory leaves out whatever cannot be read: the plugin's own words then stand alone.
func (g *Gatherer) inventory() *inventory {
	if g.devices != nil {
		return g.devices
	}
	manager := g.handle.SharedDRAManager()
	g.devices = &inventory{byNode: map[string][]*resourceapi.ResourceSlice{}}
	g.devices.allocated, _ = manager.ResourceClaims().ListAllAllocatedDevices()
	all, _ := manager.ResourceSlices().ListWithDeviceTaintRules()
	for _, slice := range all {
		if node := ptr.Deref(slice.Spec.NodeName, ""); node != "" {
			g.devices.byNode[node] = append(g.devices.byNode[node], slice)
		} else {
			g.devices.shared = append(g.devices.shared, slice)
		}
	}
	for i := range g.pod.Spec.ResourceClaims {
		if name, _, err := resourceclaim.Name(g.pod, &g.pod.Spec.ResourceClaims[i]); err == nil && name != nil {
			if claim, err := manager.ResourceClaims().Get(g.pod.Namespace, *name); err == nil {
				g.devices.claims = append(g.devices.claims, claim)
			}
		}
	}
	return g.devices
}

func (g *Gatherer) deviceFacts(f *trace.Finding, node *v1.Node) []trace.Fact {
	var facts []trace.Fact
	var unallocated []string
	for _, claim := range g.inventory().claims {
		if allocation := claim.Status.Allocation; allocation != nil {
			if missed := unmet(termsOf(allocation.NodeSelector, "", 0), node); len(missed) > 0 {
				facts = append(facts, trace.Fact{Kind: trace.DeviceClaim, Subject: claim.Name, Why: "it already holds devices that need " + either(missed)})
			}
			continue
		}
		unallocated = append(unallocated, claim.Name)
		for _, request := range claim.Spec.Devices.Requests {
			facts = append(facts, g.unmetRequest(claim.Name, request, node)...)
		}
	}
	for _, r := range g.requests {
		// An extended resource that the node does not offer itself may stand for a device class.
		_, offered := node.Status.Allocatable[v1.ResourceName(r.Resource)]
		if !offered && g.features.EnableDRAExtendedResource {
			if class := g.handle.SharedDRAManager().DeviceClassResolver().GetDeviceClass(v1.ResourceName(r.Resource)); class != nil {
				facts = append(facts, g.deviceShortage(r.Resource, resourceapi.DeviceSubRequest{DeviceClassName: class.Name, Count: r.Amount}, node)...)
			}
		}
	}
	if len(facts) == 0 && len(unallocated) > 0 && slices.Contains(f.Reasons, "cannot allocate all claims") {
		return []trace.Fact{{
			Kind: trace.DeviceClaim, Subject: strings.Join(unallocated, ", "),
			Why: "each request has enough free devices, but no set of them meets all requests, constraints and capacities together",
		}}
	}
	return facts
}

// unmetRequest reports a request only if none of its alternatives has enough devices.
func (g *Gatherer) unmetRequest(claim string, request resourceapi.DeviceRequest, node *v1.Node) []trace.Fact {
	alternatives := request.FirstAvailable
	if e := request.Exactly; e != nil {
		alternatives = []resourceapi.DeviceSubRequest{{
			DeviceClassName: e.DeviceClassName, Selectors: e.Selectors, AllocationMode: e.AllocationMode, Count: e.Count, Tolerations: e.Tolerations,
		}}
	}
	var facts []trace.Fact
	for _, alternative := range alternatives {
		short := g.deviceShortage(fmt.Sprintf("request %s of claim %s", request.Name, claim), alternative, node)
		if short == nil {
			return nil
		}
		facts = append(facts, short...)
	}
	return facts
}

func (g *Gatherer) deviceShortage(subject string, request resourceapi.DeviceSubRequest, node *v1.Node) []trace.Fact {
	class, err := g.handle.SharedDRAManager().DeviceClasses().Get(request.DeviceClassName)
	if err != nil {
		return nil
	}
	selectors, inv := slices.Concat(class.Spec.Selectors, request.Selectors), g.inventory()
	fact := trace.Fact{Kind: trace.Devices, Subject: subject, Want: class.Name, Need: request.Count}
	for _, slice := range slices.Concat(inv.byNode[node.Name], inv.shared) {
		for i := range slice.Spec.Devices {
			device := &slice.Spec.Devices[i]
			if !reachable(slice, device, node) || !g.selects(selectors, slice.Spec.Driver, device) {
				continue
			}
			fact.Total++
			if taint := untolerated(device, request.Tolerations); taint != "" {
				fact.Why = fmt.Sprintf("device %s has the taint %s", device.Name, taint)
			} else if !inv.allocated.Has(structured.MakeDeviceID(slice.Spec.Driver, slice.Spec.Pool.Name, device.Name)) {
				fact.Free++
			}
		}
	}
	if request.AllocationMode == resourceapi.DeviceAllocationModeAll {
		fact.Need = max(fact.Total, 1)
	}
	if fact.Free >= fact.Need {
		return nil
	}
	return []trace.Fact{fact}
}

func reachable(slice *resourceapi.ResourceSlice, device *resourceapi.Device, node *v1.Node) bool {
	name, all, selector := slice.Spec.NodeName, slice.Spec.AllNodes, slice.Spec.NodeSelector
	if ptr.Deref(slice.Spec.PerDeviceNodeSelection, false) {
		name, all, selector = device.NodeName, device.AllNodes, device.NodeSelector
	}
	matches, err := structured.NodeMatches(structured.Features{}, node, ptr.Deref(name, ""), ptr.Deref(all, false), selector)
	return err == nil && matches
}

func (g *Gatherer) selects(selectors []resourceapi.DeviceSelector, driver string, device *resourceapi.Device) bool {
	input := cel.Device{Driver: driver, AllowMultipleAllocations: device.AllowMultipleAllocations, Attributes: device.Attributes, Capacity: device.Capacity}
	for _, selector := range selectors {
		if selector.CEL == nil {
			continue
		}
		compiled := g.selectors.GetOrCompile(selector.CEL.Expression)
		if compiled.Error != nil {
			return false
		}
		if matches, _, err := compiled.DeviceMatches(g.ctx, input); err != nil || !matches {
			return false
		}
	}
	return true
}

func untolerated(device *resourceapi.Device, tolerations []resourceapi.DeviceToleration) string {
	for _, taint := range device.Taints {
		blocks := taint.Effect == resourceapi.DeviceTaintEffectNoSchedule || taint.Effect == resourceapi.DeviceTaintEffectNoExecute
		if blocks && !slices.ContainsFunc(tolerations, func(t resourceapi.DeviceToleration) bool { return resourceclaim.ToleratesTaint(t, taint) }) {
			return (&v1.Taint{Key: taint.Key, Value: taint.Value, Effect: v1.TaintEffect(taint.Effect)}).ToString()
		}
	}
	return ""
}
