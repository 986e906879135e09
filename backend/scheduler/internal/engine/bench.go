package engine

import (
	"context"
	"errors"
	"slices"
	"strings"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes/fake"
	clienttesting "k8s.io/client-go/testing"
	"k8s.io/client-go/tools/events"
	"k8s.io/klog/v2"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler"
	"k8s.io/kubernetes/pkg/scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/defaultpreemption"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/feature"
	"k8s.io/kubernetes/pkg/scheduler/framework/preemption"

	"github.com/schedlab/schedlab/backend/scheduler/internal/settings"
)

// bench is a scheduler that is never run: it gets its pods one at a time, and all that it writes is dropped.
type bench struct {
	*scheduler.Scheduler
	informers informers.SharedInformerFactory
}

// build makes a scheduler that lives until ctx ends. It knows nothing of the world before start.
func build(ctx context.Context, cfg *settings.Config, w *world) (*bench, error) {
	client := fake.NewSimpleClientset(w.others...) // NewClientset builds field management for every object
	for _, verb := range []string{"create", "update", "patch", "delete"} {
		client.PrependReactor(verb, "*", func(clienttesting.Action) (bool, runtime.Object, error) { return true, nil, nil })
	}
	b := &bench{informers: informers.NewSharedInformerFactory(client, 0)}
	silent := func(string) events.EventRecorderLogger { return &events.FakeRecorder{} }
	var err error
	// With more than one goroutine, the order in which nodes pass the filters would be chance.
	if b.Scheduler, err = scheduler.New(ctx, client, b.informers, nil, silent, append(cfg.Options(), scheduler.WithParallelism(1))...); err != nil {
		return nil, err
	}
	for name, profile := range b.Profiles {
		profile.SetAPICacher(nil) // nothing would carry out the calls that it queues
		disarmPreemption(profile)
		b.Profiles[name] = steadyProfile{profile}
	}
	return b, nil
}

// start puts nodes and pods straight into the caches, in order: the fake client would list them by chance.
func (b *bench) start(ctx context.Context, w *world) error {
	core, logger := b.informers.Core().V1(), klog.FromContext(ctx)
	nodes, pods := core.Nodes().Informer().GetIndexer(), core.Pods().Informer().GetIndexer()
	b.informers.Start(ctx.Done())
	b.informers.WaitForCacheSync(ctx.Done())
	err := b.WaitForHandlersSync(ctx)
	for _, node := range w.nodes {
		b.Cache.AddNode(logger, node)
		err = errors.Join(err, nodes.Add(node))
	}
	for _, pod := range w.pods {
		if err = errors.Join(err, pods.Add(pod)); pod.Spec.NodeName != "" {
			err = errors.Join(err, b.Cache.AddPod(logger, pod))
		} else if b.Profiles[pod.Spec.SchedulerName] != nil {
			b.SchedulingQueue.Add(ctx, pod) // it holds gated pods back, and keeps nominated nodes for their pods
		}
	}
	return err
}

// disarmPreemption lets DefaultPreemption choose its victims, and evict none.
func disarmPreemption(profile framework.Framework) {
	for _, plugin := range profile.EnqueueExtensions() {
		if p, ok := plugin.(*defaultpreemption.DefaultPreemption); ok {
			features := feature.NewSchedulerFeaturesFromGates(utilfeature.DefaultFeatureGate)
			features.EnableAsyncPreemption = false
			p.Executor = preemption.NewExecutor(profile, features)
			p.Executor.PreemptPod = func(context.Context, preemption.Candidate, preemption.ExecutorPreemptor, *v1.Pod, string) (bool, error) {
				return false, nil
			}
			p.Evaluator = preemption.NewEvaluator(p.Name(), profile, fromFirstNode{p}, p.Executor)
		}
	}
}

// fromFirstNode takes the random offset out of preemption's search.
type fromFirstNode struct{ preemption.Interface }

func (f fromFirstNode) GetOffsetAndNumCandidates(nodes int32) (offset, candidates int32) {
	_, candidates = f.Interface.GetOffsetAndNumCandidates(nodes)
	return 0, candidates
}

// steadyProfile hands preemption its nodes by name, and not in the order of a map.
type steadyProfile struct{ framework.Framework }

func (p steadyProfile) RunPostFilterPlugins(ctx context.Context, state fwk.CycleState, pod *v1.Pod, statuses fwk.NodeToStatusReader) (*fwk.PostFilterResult, *fwk.Status) {
	return p.Framework.RunPostFilterPlugins(ctx, state, pod, sortedStatuses{statuses})
}

type sortedStatuses struct{ fwk.NodeToStatusReader }

func (s sortedStatuses) NodesForStatusCode(lister fwk.NodeInfoLister, code fwk.Code) ([]fwk.NodeInfo, error) {
	nodes, err := s.NodeToStatusReader.NodesForStatusCode(lister, code)
	return slices.SortedFunc(slices.Values(nodes), func(a, b fwk.NodeInfo) int { return strings.Compare(a.Node().Name, b.Node().Name) }), err
}
