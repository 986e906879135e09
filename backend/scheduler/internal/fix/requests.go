package fix

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	v1helper "k8s.io/kubernetes/pkg/apis/core/v1/helper"
	"k8s.io/kubernetes/pkg/apis/core/v1/helper/qos"

	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/trace"
)

// A request is lowered in about so many steps, to a twentieth at the least.
const (
	requestSteps = 32
	leastShare   = 20
)

// holder is a container's resources, or with no name those of the whole pod.
type holder struct {
	name string
	*v1.ResourceRequirements
}

func holdersOf(spec *v1.PodSpec) (holders []holder) {
	for _, containers := range [][]v1.Container{spec.InitContainers, spec.Containers} {
		for i := range containers {
			holders = append(holders, holder{containers[i].Name, &containers[i].Resources})
		}
	}
	if spec.Resources != nil {
		holders = append(holders, holder{"", spec.Resources})
	}
	return holders
}

func quantityOf(name v1.ResourceName, amount int64) resource.Quantity {
	switch {
	case name == v1.ResourceCPU:
		return *resource.NewMilliQuantity(amount, resource.DecimalSI)
	case v1helper.IsExtendedResourceName(name):
		return *resource.NewQuantity(amount, resource.DecimalSI)
	default:
		return *resource.NewQuantity(amount, resource.BinarySI)
	}
}

// stepOf is a round amount.
func stepOf(name v1.ResourceName, largest int64) int64 {
	switch fine := largest / requestSteps; {
	case name == v1.ResourceCPU:
		steps := []int64{10, 25, 50, 100, 250, 500, 1000}
		i, _ := slices.BinarySearch(steps, fine)
		return steps[min(i, len(steps)-1)]
	case v1helper.IsExtendedResourceName(name):
		return max(fine, 1)
	default:
		return max(int64(1)<<bits.Len64(uint64(max(fine, 1)-1)), 1<<20)
	}
}

// smallerRequests cap what each container asks for, so the largest is lowered first. One remedy goes down to half, and one further.
func (f *finder) smallerRequests(pod *v1.Pod, name v1.ResourceName) (remedies []remedy) {
	amounts, largest := map[string]int64{}, int64(0)
	for _, h := range holdersOf(&pod.Spec) {
		// A container that a webhook has added is not the workload's to change.
		if f.workload == nil || slices.ContainsFunc(holdersOf(&f.workload.Template.Spec), func(own holder) bool { return own.name == h.name }) {
			amounts[h.name] = trace.Amount(name, h.Requests[name])
			largest = max(largest, amounts[h.name])
		}
	}
	var caps []int64
	step, valid := stepOf(name, largest), f.Objection(pod) == nil
	for limit := (largest - 1) / step * step; limit > 0 && limit >= largest/leastShare; limit -= step {
		capped := pod.DeepCopy()
		if capRequests(name, amounts, limit)(&capped.Spec); !valid || f.Objection(capped) == nil {
			caps = append(caps, limit)
		}
	}
	at := func(level int) change { return smallerRequest(pod, name, amounts, caps[level-1]) }
	mild := len(slices.DeleteFunc(slices.Clone(caps), func(limit int64) bool { return 2*limit < largest }))
	if mild > 0 {
		remedies = append(remedies, remedy{id: "request " + string(name), cost: costRequest, levels: mild, at: at})
	}
	if len(caps) > mild {
		remedies = append(remedies, remedy{id: "request " + string(name), variant: "small", cost: costSmallRequest, levels: len(caps), at: at})
	}
	return remedies
}

// capRequests goes by the amounts that the pod has, since a template may leave them to a limit or a LimitRange.
func capRequests(name v1.ResourceName, amounts map[string]int64, limit int64) func(*v1.PodSpec) {
	return func(spec *v1.PodSpec) {
		for _, h := range holdersOf(spec) {
			if amounts[h.name] <= limit {
				continue
			}
			if h.Requests == nil {
				h.Requests = v1.ResourceList{}
			}
			h.Requests[name] = quantityOf(name, limit)
			if _, limited := h.Limits[name]; limited && !v1helper.IsOvercommitAllowed(name) {
				h.Limits[name] = h.Requests[name]
			}
		}
	}
}

func smallerRequest(pod *v1.Pod, name v1.ResourceName, amounts map[string]int64, limit int64) change {
	var who, before []string
	holders := holdersOf(&pod.Spec)
	for _, h := range holders {
		if amounts[h.name] > limit {
			who, before = append(who, cmp.Or(h.name, "the whole pod")), append(before, phrase.Amount(string(name), amounts[h.name]))
		}
	}
	c := change{
		title:  fmt.Sprintf("request %s instead of %s", phrase.Quantity(string(name), limit), phrase.List(slices.Compact(before))),
		effect: "Check that it can run on that: Schedlab knows what it requests, and not what it uses.", edit: capRequests(name, amounts, limit),
	}
	if len(holders) > 1 {
		c.title += " for " + phrase.List(who)
	}
	capped := pod.DeepCopy()
	if c.edit(&capped.Spec); qos.ComputePodQOS(capped) != qos.ComputePodQOS(pod) {
		c.effect += fmt.Sprintf(" Its QoS class becomes %s, as its limit stays.", qos.ComputePodQOS(capped))
	}
	return c
}
