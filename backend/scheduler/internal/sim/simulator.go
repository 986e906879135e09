// Package sim runs the real scheduler on a cluster in memory, which can be changed and rolled back. The same steps
// always give the same result.
//
// The files named model_*.go stand in for the API server's admission, the controllers and the kubelets. In that model
// everything happens at once: a pod terminates as it is deleted, and is Ready as soon as it has a node. The exceptions
// are a pod on a node that is down, and a pod whose disk is attached to another node.
package sim

import (
	"context"
	"maps"
	"time"

	"golang.org/x/sync/errgroup"
	appsv1 "k8s.io/api/apps/v1"
	v1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/fake"
	clienttesting "k8s.io/client-go/testing"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/events"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler"
	"k8s.io/kubernetes/pkg/scheduler/framework"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/standin"
	"github.com/schedlab/schedlab/backend/scheduler/internal/settings"
	"github.com/schedlab/schedlab/backend/scheduler/internal/tracer"
)

// Simulator is a scheduler and a cluster in memory. It is not safe for concurrent use, and the objects that it returns
// must not be changed.
type Simulator struct {
	ctx      context.Context
	config   *settings.Config
	configID string
	// initial is the cluster that the simulator starts from.
	initial Objects
	// hasDerivedObjects is set if a missing class or the status of a quota has been worked out from the initial pods.
	hasDerivedObjects bool

	// sched is the scheduler that runs. Before each cycle it gets the hooks of untraced, which is the scheduler as it
	// was built, or those of traced.
	sched            *scheduler.Scheduler
	untraced, traced scheduler.Scheduler
	tracer           *tracer.Tracer
	admission        admissionPlugins
	// source is what is known of the real cluster, beyond its objects.
	source  Source
	catalog *autoscaling.Catalog
	// admitted caches the pod that admission makes of each template.
	admitted map[*v1.PodTemplateSpec]admittedPod

	// informers hold every object of the cluster, apart from the workloads that the scheduler does not read.
	informers                      informers.SharedInformerFactory
	resourceClaims, resourceSlices *syncInformer
	podIndexer                     cache.Indexer
	// claimTemplates and revisions are by key, nodes by name, and workloads by UID.
	claimTemplates map[string]*resourcev1.ResourceClaimTemplate
	revisions      map[string]*appsv1.ControllerRevision
	nodes          map[string]*v1.Node
	workloads      map[types.UID]*cluster.Workload
	// daemonRevisions has, by UID, the revision of each DaemonSet that has got a new template in the simulator.
	daemonRevisions map[types.UID]string
	// attachments has the names of the initial VolumeAttachments, by node and then by PersistentVolume.
	attachments map[string]map[string]string

	// nodeVersions counts the changes to each node and its pods, by the node's name.
	nodeVersions map[string]int
	// health counts the nodes of each zone.
	health standin.ClusterHealth

	// pods are by key. In podsByNode, the empty name has the Pending pods.
	pods           map[string]*v1.Pod
	podsByNode     podIndex[string]
	podsByWorkload podIndex[types.UID]
	labels         labelIndex
	// terminating has, by node and UID, the pods that cannot finish terminating. podsByClaim has those too, and all
	// other bound pods, by the key of each claim and then by UID.
	terminating podIndex[string]
	podsByClaim podIndex[string]
	// absences are by key, and jobLosses by the UID of the Job.
	absences  map[string]*Absence
	jobLosses map[types.UID]jobLosses
	// priorities counts the bound pods of each priority.
	priorities map[int32]int
	// startTime is later than every time in the initial cluster.
	startTime time.Time

	journal journal
	// reorderedNodes are those whose pods the scheduler's cache may hold in another order than at the start.
	reorderedNodes sets.Set[string]
	// nodeOrder numbers the nodes as they were first added. restoredNodes are those that a rollback has put back since,
	// which come last in the scheduler's cache.
	nodeOrder     map[string]int
	restoredNodes sets.Set[string]
	nodeTree      nodeTree
	needsRebuild  bool

	// cycle is the scheduling cycle that is running, or that ran last.
	cycle cycle
	// takesShortcuts is false if an out-of-tree plugin or an extender might see them.
	takesShortcuts bool
	spreadListers  spreadListers
	// view is memory that each cycle reuses.
	view relatedView
	// failures remember which pods did not fit, and equivalences their equivalence keys. A rollback clears both.
	failures     map[failureKey]*failure
	equivalences map[*v1.Pod]string

	records map[string]*Record
	// encoders are still adding attempts to some of the records.
	encoders errgroup.Group
	// imageCountsChanged means that a node with images has come or gone since the last cycle.
	imageCountsChanged bool
	// nodeSnapshot caches the result of NodeSnapshot. It may be nil.
	nodeSnapshot *cluster.Snapshot
	preemptions  []Preemption
	attempts     int
}

// New builds a simulator that lives until ctx ends. Its scheduler is never run: it is given one pod at a time, and
// all that it writes is dropped. Call Start before anything but Scheduler.
func New(ctx context.Context, config *settings.Config, configID string, objects Objects) (*Simulator, error) {
	client := newReadOnlyClient(objects.forInformers())
	s := &Simulator{
		ctx:            ctx,
		config:         config,
		configID:       configID,
		initial:        objects,
		informers:      informers.NewSharedInformerFactory(client, 0),
		claimTemplates: map[string]*resourcev1.ResourceClaimTemplate{},
		admitted:       map[*v1.PodTemplateSpec]admittedPod{},
		revisions:      map[string]*appsv1.ControllerRevision{},
		attachments:    map[string]map[string]string{},
		nodes:          map[string]*v1.Node{},
		workloads:      map[types.UID]*cluster.Workload{},
		pods:           map[string]*v1.Pod{},
		podsByNode:     podIndex[string]{},
		podsByWorkload: podIndex[types.UID]{},
		labels:         newLabelIndex(),
		health:         standin.ClusterHealth{},
		terminating:    podIndex[string]{},
		podsByClaim:    podIndex[string]{},
		absences:       map[string]*Absence{},
		jobLosses:      map[types.UID]jobLosses{},
		priorities:     map[int32]int{},
		nodeVersions:   map[string]int{},
		nodeOrder:      map[string]int{},
		restoredNodes:  sets.New[string](),
		reorderedNodes: sets.New[string](),
		failures:       map[failureKey]*failure{},
		equivalences:   map[*v1.Pod]string{},
		records:        map[string]*Record{},
	}
	s.daemonRevisions = map[types.UID]string{}
	s.encoders.SetLimit(maxEncoders)
	s.addSyncInformers()
	s.spreadListers = newSpreadListers(s.informers)
	var err error
	s.admission, err = newAdmission(ctx, client, s.informers)
	if err != nil {
		return nil, err
	}
	if err := s.buildScheduler(client); err != nil {
		return nil, err
	}
	return s, nil
}

// newReadOnlyClient returns a fake client that lists the objects and drops every write.
func newReadOnlyClient(objects []runtime.Object) kubernetes.Interface {
	client := fake.NewSimpleClientset(objects...) // NewClientset would build field management for every object
	dropWrite := func(clienttesting.Action) (bool, runtime.Object, error) { return true, nil, nil }
	for _, verb := range []string{"create", "update", "patch", "delete"} {
		client.PrependReactor(verb, "*", dropWrite)
	}
	// Admission asks the client for what an informer lacks, which would bring back an object that has been deleted.
	client.PrependReactor("list", "limitranges", func(action clienttesting.Action) (bool, runtime.Object, error) {
		return action.GetNamespace() != "", &v1.LimitRangeList{}, nil
	})
	client.PrependReactor("get", "runtimeclasses", func(action clienttesting.Action) (bool, runtime.Object, error) {
		name := action.(clienttesting.GetAction).GetName()
		return true, nil, apierrors.NewNotFound(action.GetResource().GroupResource(), name)
	})
	return client
}

func (s *Simulator) buildScheduler(client kubernetes.Interface) error {
	dropEvents := func(string) events.EventRecorderLogger { return &events.FakeRecorder{} }
	// With more than one goroutine, nodes would pass the filters in a random order.
	options := append(s.config.Options(), scheduler.WithParallelism(1))
	sched, err := scheduler.New(s.ctx, client, s.informers, nil, dropEvents, options...)
	if err != nil {
		return err
	}
	s.nodeTree, err = findNodeTree(sched.Cache)
	if err != nil {
		return err
	}
	s.takesShortcuts = !s.config.EnablesOutOfTreePlugin && len(sched.Extenders) == 0
	for name, profile := range sched.Profiles {
		profile.SetAPICacher(nil) // nothing would carry out the calls that it queues
		s.interceptPreemption(profile)
		wrapped := deterministicProfile{Framework: profile, sim: s}
		if s.takesShortcuts {
			wrapped.runner, err = s.installShortcuts(profile)
			if err != nil {
				return err
			}
		}
		sched.Profiles[name] = wrapped
	}
	sched.FailureHandler = ignoreFailure
	s.untraced = *sched

	sched.Profiles = maps.Clone(s.untraced.Profiles)
	s.tracer = tracer.Install(sched, s.config, s.configID, s.keepTrace)
	s.traced = *sched

	*sched = s.untraced
	s.sched = sched
	return nil
}

// ignoreFailure replaces the scheduler's handler, which would put the pod back in the queue.
func ignoreFailure(
	context.Context, framework.Framework, *framework.QueuedPodInfo, *fwk.Status, *fwk.NominatingInfo, time.Time,
) {
}

// Clone returns a second simulator on the initial cluster, which can run at the same time as this one. It has been
// started, and lives until ctx ends.
func (s *Simulator) Clone(ctx context.Context) (*Simulator, error) {
	clone, err := New(ctx, s.config, s.configID, s.initial)
	if err != nil {
		return nil, err
	}
	if err := clone.Start(); err != nil {
		return nil, err
	}
	return clone, nil
}

// Scheduler returns the scheduler, so that its profiles and plugins can be listed.
func (s *Simulator) Scheduler() *scheduler.Scheduler { return s.sched }

// Config returns the scheduler's configuration.
func (s *Simulator) Config() *settings.Config { return s.config }

// Progress is told how far some long work on a simulator has got. Total is 0 if it is not known.
type Progress func(doing string, done, total int)

// must panics on a broken invariant, such as a pod that is in the scheduler's cache twice.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
