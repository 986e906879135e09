package controllers

import (
	"fmt"
	"maps"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	v1 "k8s.io/api/core/v1"
	"k8s.io/klog/v2"
	"k8s.io/kubernetes/pkg/apis/core/v1/helper"

	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/internal/wire"
)

// maxTimers is how many timers of one kind are spelt out.
const maxTimers = 10

// evictionDelay says whether the node's NoExecute taints will evict the pod, and how long after they appear.
func evictionDelay(pod *v1.Pod, node *v1.Node) (delay time.Duration, evicted bool) {
	var taints []v1.Taint
	for _, taint := range node.Spec.Taints {
		if taint.Effect == v1.TaintEffectNoExecute {
			taints = append(taints, taint)
		}
	}
	tolerated, used := helper.GetMatchingTolerations(klog.Background(), taints, pod.Spec.Tolerations)
	if !tolerated {
		return 0, true
	}
	for _, t := range used {
		if t.TolerationSeconds == nil {
			continue
		}
		if d := time.Duration(max(*t.TolerationSeconds, 0)) * time.Second; !evicted || d < delay {
			delay, evicted = d, true
		}
	}
	return delay, evicted
}

// timers describe what will happen too late to wait for.
func (p *progress) timers() (timers []string, evictions []wire.TimedEviction) {
	type eviction struct {
		node  string
		delay time.Duration
	}
	counts, byNode := map[eviction]int{}, map[string]wire.TimedEviction{}
	for _, pod := range all[*v1.Pod](p, "pods") {
		timer := p.evictor.timerOf(pod.Namespace + "/" + pod.Name)
		if timer == nil || pod.DeletionTimestamp != nil || cluster.Finished(pod) {
			continue
		}
		node := pod.Spec.NodeName
		counts[eviction{node, timer.FireAt.Sub(timer.CreatedAt)}]++
		e := byNode[node]
		if e.Pods == 0 || timer.FireAt.Before(e.Due) {
			e.Due = timer.FireAt
		}
		byNode[node] = wire.TimedEviction{Node: node, Pods: e.Pods + 1, Due: e.Due}
	}
	for _, node := range slices.Sorted(maps.Keys(byNode)) {
		evictions = append(evictions, byNode[node])
	}
	for e, count := range counts {
		timers = append(timers, fmt.Sprintf("%s on %s will be evicted once tolerationSeconds (%.0f) for its NoExecute taint has run out.",
			phrase.Count(count, "pod"), e.node, e.delay.Seconds()))
	}
	for _, d := range all[*appsv1.Deployment](p, "deployments") {
		if d.Spec.MinReadySeconds > 0 && d.Status.AvailableReplicas < d.Status.ReadyReplicas {
			timers = append(timers, fmt.Sprintf("Deployment %s/%s waits for minReadySeconds (%d) before it counts its new pods as available.", d.Namespace, d.Name, d.Spec.MinReadySeconds))
		}
	}
	slices.Sort(timers)
	if rest := len(timers) - maxTimers; rest > 0 {
		timers = append(timers[:maxTimers], fmt.Sprintf("And %d more like these.", rest))
	}
	return timers, evictions
}
