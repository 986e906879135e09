package facts

import (
	"maps"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
	resourcehelper "k8s.io/component-helpers/resource"
	"k8s.io/kubernetes/pkg/features"

	"github.com/schedlab/schedlab/backend/trace"
)

// limitRangerAnnotation reads like "LimitRanger plugin set: cpu, memory request for container app; ...".
const limitRangerAnnotation = "kubernetes.io/limit-ranger"

// Requests returns what the scheduler counts for the pod, by resource name.
func Requests(pod *v1.Pod) []trace.Request {
	podLevel := utilfeature.DefaultFeatureGate.Enabled(features.PodLevelResources)
	totals := resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{SkipPodLevelResources: !podLevel})
	var requests []trace.Request
	for _, name := range slices.Sorted(maps.Keys(totals)) {
		r := trace.Request{Resource: string(name), Amount: trace.Amount(name, totals[name])}
		if r.Amount == 0 {
			continue
		}
		// The amount is Kubernetes' own. Parts that do not add up to it would only mislead.
		if parts, _ := partsOf(pod, name); sum(parts) == r.Amount {
			r.Parts = parts
		}
		requests = append(requests, r)
	}
	return requests
}

func sum(parts []trace.Part) (total int64) {
	for _, p := range parts {
		total += p.Amount
	}
	return total
}

// partsOf returns the containers that run together at the pod's peak, and what it needs once started.
func partsOf(pod *v1.Pod, name v1.ResourceName) (peak []trace.Part, running int64) {
	with := func(parts []trace.Part, role trace.Role, c *v1.Container) []trace.Part {
		amount := trace.Amount(name, c.Resources.Requests[name])
		if amount == 0 {
			return parts
		}
		return append(slices.Clip(parts), trace.Part{Role: role, Container: c.Name, Amount: amount, Defaulted: defaulted(pod, c.Name, name)})
	}
	var steady []trace.Part
	for i := range pod.Spec.InitContainers {
		c := &pod.Spec.InitContainers[i]
		if c.RestartPolicy != nil && *c.RestartPolicy == v1.ContainerRestartPolicyAlways {
			steady = with(steady, trace.Sidecar, c)
		} else if starting := with(steady, trace.Init, c); sum(starting) > sum(peak) {
			peak = starting
		}
	}
	for i := range pod.Spec.Containers {
		steady = with(steady, trace.App, &pod.Spec.Containers[i])
	}
	if pod.Spec.Resources != nil {
		if q, ok := pod.Spec.Resources.Requests[name]; ok {
			peak, steady = nil, []trace.Part{{Role: trace.PodLevel, Amount: trace.Amount(name, q)}}
		}
	}
	running = sum(steady)
	if running >= sum(peak) {
		peak = steady
	}
	if overhead := trace.Amount(name, pod.Spec.Overhead[name]); overhead > 0 {
		return append(peak, trace.Part{Role: trace.Overhead, Amount: overhead}), running + overhead
	}
	return peak, running
}

func defaulted(pod *v1.Pod, container string, name v1.ResourceName) bool {
	_, entries, _ := strings.Cut(pod.Annotations[limitRangerAnnotation], ": ")
	for entry := range strings.SplitSeq(entries, "; ") {
		resources, target, _ := strings.Cut(entry, " request for ")
		if strings.HasSuffix(target, "container "+container) && slices.Contains(strings.Split(resources, ", "), string(name)) {
			return true
		}
	}
	return false
}
