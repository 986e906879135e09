// Package generate makes up a cluster that looks like one in production. The same Spec always gives the same objects.
// It places no pod: that is the scheduler's job.
package generate

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	v1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// The limits of a Spec. Kubernetes supports 5,000 nodes and 150,000 pods.
const (
	MaxNodes = 10_000
	MaxPods  = 200_000
	// maxDensity leaves the scheduler a choice among nodes that take 110 pods each.
	maxDensity = 80
)

// stuckPercent of the pods fit no node.
const stuckPercent = 2

// Spec says what to make.
type Spec struct {
	Nodes int `json:"nodes"`
	// Pods counts those of the DaemonSets too.
	Pods int    `json:"pods"`
	Seed uint64 `json:"seed"`
	// Detailed gives the pods what real ones have besides requests: a sidecar, environment, probes and volumes.
	Detailed bool `json:"detailed"`
}

// Check names the field that is out of range, and says why.
func (s Spec) Check() (field string, _ error) {
	switch {
	case s.Nodes < 1 || s.Nodes > MaxNodes:
		return "nodes", fmt.Errorf("the number of nodes must be from 1 to %d", MaxNodes)
	case s.Pods < 0 || s.Pods > MaxPods:
		return "pods", fmt.Errorf("the number of pods must be from 0 to %d", MaxPods)
	case s.Pods > s.Nodes*maxDensity:
		return "pods", fmt.Errorf("%d pods need at least %d nodes, at %d to a node", s.Pods, (s.Pods+maxDensity-1)/maxDensity, maxDensity)
	default:
		return "", nil
	}
}

// Stuck is how many of the pods fit no node.
func (s Spec) Stuck() int { return (s.Pods*stuckPercent + 50) / 100 }

// Cluster is what was made.
type Cluster struct {
	Classes     []*schedulingv1.PriorityClass
	Nodes       []*v1.Node
	DaemonSets  []*appsv1.DaemonSet
	Deployments []*appsv1.Deployment
}

// maker is one cluster in the making.
type maker struct {
	Spec
	made   Cluster
	random *rand.Rand
	// room is what each pool has left for Deployments, by its label.
	room map[string]*room
}

// New takes a Spec that passes its Check.
func New(s Spec) *Cluster {
	m := &maker{Spec: s, random: rand.New(rand.NewPCG(s.Seed, 0))}
	for _, name := range slices.Sorted(maps.Keys(priorities)) {
		m.made.Classes = append(m.made.Classes, &schedulingv1.PriorityClass{
			TypeMeta: metav1.TypeMeta{APIVersion: "scheduling.k8s.io/v1", Kind: "PriorityClass"}, ObjectMeta: metav1.ObjectMeta{Name: name}, Value: priorities[name],
		})
	}
	m.addNodes()
	m.addDeployments(s.Pods - s.Stuck() - m.addDaemonSets())
	return &m.made
}

// Objects come in the order in which to apply them.
func (c *Cluster) Objects() []runtime.Object {
	return slices.Concat(objects(c.Classes), objects(c.Nodes), objects(c.DaemonSets), objects(c.Deployments))
}

func objects[T runtime.Object](typed []T) (all []runtime.Object) {
	for _, object := range typed {
		all = append(all, object)
	}
	return all
}

func pick[T any](m *maker, choices ...T) T { return choices[m.random.IntN(len(choices))] }
