package generate

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The priority classes. Most pods have none.
const (
	critical    = "critical"
	preemptible = "preemptible"
)

var priorities = map[string]int32{critical: 1000, preemptible: -100}

// loadPercent is how much of the general pool's CPU the pods request at most, so that all but the stuck ones fit.
const loadPercent = 60

// podsPerTeam sets the number of namespaces.
const podsPerTeam = 1500

var services = []string{"api", "auth", "billing", "cache", "cart", "catalog", "checkout", "gateway", "ingest", "mailer", "orders", "search", "web", "worker"}

// addDaemonSets returns the number of their pods, which it keeps to a quarter of all.
func (m *maker) addDaemonSets() (pods int) {
	for _, name := range []string{"node-exporter", "log-agent"} {
		if 4*(pods+m.Nodes) > m.Pods {
			break
		}
		pods += m.Nodes
		template, selector := m.template(name, 50)
		template.Spec.PriorityClassName, template.Spec.Tolerations = critical, []v1.Toleration{{Key: poolLabel, Operator: v1.TolerationOpExists}}
		m.made.DaemonSets = append(m.made.DaemonSets, &appsv1.DaemonSet{
			TypeMeta: metav1.TypeMeta{APIVersion: "apps/v1", Kind: "DaemonSet"}, ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: "monitoring"},
			Spec: appsv1.DaemonSetSpec{Selector: selector, Template: template},
		})
	}
	return pods
}

// addDeployments adds those with that many pods that fit, and mixes the stuck ones in.
func (m *maker) addDeployments(pods int) {
	// The requests below average 1.2 units.
	unit := min(500, m.room[general].cpu*loadPercent/120/int64(max(pods, 1)))
	for left := pods; left > 0; {
		cpu := max(unit*pick[int64](m, 1, 2, 2, 4, 4, 4, 8, 13)/4/10*10, 10)
		d := m.deployment(min(m.replicas(), left), cpu)
		m.constrain(d, cpu)
		left, m.made.Deployments = left-int(*d.Spec.Replicas), append(m.made.Deployments, d)
	}
	for left, i := m.Stuck(), 0; left > 0; i++ {
		d := m.deployment(min(m.replicas(), (m.Stuck()+3)/4, left), 500)
		mistakes[i%len(mistakes)](&d.Spec.Template.Spec)
		left, m.made.Deployments = left-int(*d.Spec.Replicas), slices.Insert(m.made.Deployments, m.random.IntN(len(m.made.Deployments)+1), d)
	}
}

// replicas are few for most workloads, and many for some.
func (m *maker) replicas() int {
	least := pick(m, 1, 1, 2, 3, 3, 5, 8, 8, 15, 20, 40, 100)
	return min(least+m.random.IntN(2*least), max(m.Pods/10, 1))
}

func (m *maker) deployment(replicas int, cpu int64) *appsv1.Deployment {
	name := fmt.Sprint(pick(m, services...), "-", len(m.made.Deployments)+1)
	template, selector := m.template(name, cpu)
	return &appsv1.Deployment{
		TypeMeta:   metav1.TypeMeta{APIVersion: "apps/v1", Kind: "Deployment"},
		ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: fmt.Sprint("team-", 1+m.random.IntN(3+m.Pods/podsPerTeam))},
		Spec:       appsv1.DeploymentSpec{Replicas: new(int32(replicas)), Selector: selector, Template: template},
	}
}

func (m *maker) template(name string, cpu int64) (v1.PodTemplateSpec, *metav1.LabelSelector) {
	t := v1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": name}},
		Spec:       v1.PodSpec{Containers: []v1.Container{{Name: "app", Image: "registry.example.com/" + name + ":1", Resources: requests(cpu, cpu*pick[int64](m, 2, 3, 4))}}},
	}
	if m.Detailed {
		addDetail(&t, name)
	}
	return t, &metav1.LabelSelector{MatchLabels: map[string]string{"app": name}}
}

func requests(millicores, mebibytes int64) v1.ResourceRequirements {
	return v1.ResourceRequirements{Requests: v1.ResourceList{
		v1.ResourceCPU: *resource.NewMilliQuantity(millicores, resource.DecimalSI), v1.ResourceMemory: *resource.NewQuantity(mebibytes<<20, resource.BinarySI),
	}}
}

// constrain gives the Deployment a rule that it can meet, or none.
func (m *maker) constrain(d *appsv1.Deployment, cpu int64) {
	spec, replicas := &d.Spec.Template.Spec, int64(*d.Spec.Replicas)
	apart := v1.PodAffinityTerm{TopologyKey: v1.LabelHostname, LabelSelector: d.Spec.Selector}
	if m.random.IntN(10) == 0 {
		spec.PriorityClassName = critical
	}
	switch lot := m.random.IntN(100); {
	case lot < 25:
		spec.TopologySpreadConstraints = []v1.TopologySpreadConstraint{{
			TopologyKey: v1.LabelTopologyZone, MaxSkew: 1, WhenUnsatisfiable: v1.DoNotSchedule, LabelSelector: d.Spec.Selector,
		}}
	case lot < 35:
		spec.Affinity = &v1.Affinity{PodAntiAffinity: &v1.PodAntiAffinity{
			PreferredDuringSchedulingIgnoredDuringExecution: []v1.WeightedPodAffinityTerm{{Weight: 100, PodAffinityTerm: apart}},
		}}
	case lot < 50 && 4*replicas <= m.room[general].nodes && replicas <= 30:
		spec.Affinity = &v1.Affinity{PodAntiAffinity: &v1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: []v1.PodAffinityTerm{apart}}}
	case lot >= 92 && m.room[batch].take(replicas, cpu, 0):
		spec.PriorityClassName = preemptible
		runOn(spec, batch)
	case lot >= 89 && m.room[gpu].take(replicas, cpu, 1):
		needGPUs(spec, "1")
	}
}

// take reserves room for the pods, with as much again to spare, if there is enough.
func (r *room) take(pods, cpu, gpus int64) bool {
	left := room{r.nodes, r.pods - 2*pods, r.cpu - 2*pods*cpu, r.gpus - pods*gpus}
	if min(left.pods, left.cpu, left.gpus) < 0 {
		return false
	}
	*r = left
	return true
}

func runOn(spec *v1.PodSpec, pool string) {
	spec.NodeSelector, spec.Tolerations = map[string]string{poolLabel: pool}, []v1.Toleration{{Key: poolLabel, Value: pool, Effect: v1.TaintEffectNoSchedule}}
}

func needGPUs(spec *v1.PodSpec, count string) {
	runOn(spec, gpu)
	r := &spec.Containers[0].Resources
	r.Requests[gpuResource], r.Limits = resource.MustParse(count), v1.ResourceList{gpuResource: resource.MustParse(count)}
}

// mistakes are what keeps a stuck pod off every node.
var mistakes = []func(*v1.PodSpec){
	func(spec *v1.PodSpec) { spec.Containers[0].Resources = requests(48_000, 8<<10) },
	func(spec *v1.PodSpec) { spec.NodeSelector = map[string]string{poolLabel: batch} },
	func(spec *v1.PodSpec) { needGPUs(spec, "8") },
	func(spec *v1.PodSpec) { spec.NodeSelector = map[string]string{v1.LabelTopologyZone: "zone-d"} },
}
