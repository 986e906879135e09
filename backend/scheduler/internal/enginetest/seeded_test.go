package enginetest

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
	featuregatetesting "k8s.io/component-base/featuregate/testing"
	"k8s.io/kubernetes/pkg/features"
	"sigs.k8s.io/yaml"

	"github.com/schedlab/schedlab/backend/scheduler/internal/question"
	"github.com/schedlab/schedlab/backend/scheduler/internal/sim"
	"github.com/schedlab/schedlab/backend/trace"
	"github.com/schedlab/schedlab/backend/whatif"
)

var seeds = flag.Int("seeds", 3, "how many seeded clusters to try with and without the shortcuts")

// seededObjects are what the pods of a seeded cluster refer to.
const seededObjects = `
- {apiVersion: v1, kind: Namespace, metadata: {name: blue, labels: {team: shop}}}
- {apiVersion: v1, kind: Namespace, metadata: {name: green, labels: {team: shop}}}
- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}
- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: low}, value: -100}
- {apiVersion: v1, kind: Service, metadata: {namespace: blue, name: web}, spec: {selector: {tier: t0}}}
- apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata: {name: late}
  provisioner: disk.example.com
  volumeBindingMode: WaitForFirstConsumer
- {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu}}
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {namespace: default, name: one-at-a-time}
  spec: {maxUnavailable: 1, selector: {matchLabels: {guarded: "true"}}}
`

// secondScheduler is the name of the second profile of every seed, which packs pods.
const secondScheduler = "packer"

// seeder makes up a crowded cluster with every sort of rule that a shortcut has to respect. It has more than 100
// nodes, so that the scheduler does not look at all of them.
type seeder struct {
	*rand.Rand
	f fixture
}

func pick[T any](s *seeder, choices ...T) T { return choices[s.IntN(len(choices))] }

func seededFixture(t *testing.T, seed uint64) fixture {
	s := &seeder{Rand: rand.New(rand.NewPCG(seed, 0))}
	check(t, yaml.Unmarshal([]byte(seededObjects), &s.f.Objects))
	for i := range 130 {
		node := nodeEntry{Name: fmt.Sprint("n", i), Zone: pick(s, "a", "b", "c")}
		node.Labels = map[string]string{"pool": fmt.Sprint("p", i%10)}
		if s.IntN(10) == 0 {
			effect := pick(s, v1.TaintEffectNoSchedule, v1.TaintEffectPreferNoSchedule)
			node.Taints = []v1.Taint{{Key: "special", Effect: effect}}
		}
		if i%4 > 0 {
			node.Images = []v1.ContainerImage{{Names: []string{"app:latest"}, SizeBytes: 900 << 20}}
		}
		s.f.Nodes = append(s.f.Nodes, node)
	}
	for i := range 90 {
		s.addWorkload(fmt.Sprint("w", i))
		if i%5 == 0 {
			s.f.Pods[i].Spec.SchedulerName = secondScheduler
		}
	}
	s.addDevices(t)
	return s.f
}

// addDevices gives a few nodes one device each, and adds Pending pods that claim one device more than there is.
func (s *seeder) addDevices(t *testing.T) {
	const (
		devices = 4
		slice   = `{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: NAME}, spec: {
			driver: gpu.example.com, nodeName: NAME, pool: {name: NAME, resourceSliceCount: 1}, devices: [{name: gpu}]}}`
		claim = `{apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {namespace: default, name: NAME, uid: NAME},
			spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu}}]}}}`
	)
	add := func(template, name string) {
		object, err := yaml.YAMLToJSON([]byte(strings.NewReplacer("NAME", name, "\n\t\t\t", " ").Replace(template)))
		check(t, err)
		s.f.Objects = append(s.f.Objects, object)
	}
	for _, node := range s.Perm(len(s.f.Nodes))[:devices] {
		add(slice, s.f.Nodes[node].Name)
	}
	for i := range devices + 1 {
		entry := podEntry{Name: fmt.Sprint("trainer", i), CPU: "100m"}
		entry.Spec.ResourceClaims = []v1.PodResourceClaim{{Name: "gpu", ResourceClaimName: new(entry.Name)}}
		add(claim, entry.Name)
		s.f.Pods = append(s.f.Pods, entry)
	}
}

func (s *seeder) addWorkload(name string) {
	entry := podEntry{Name: name, Kind: "Deployment", CPU: pick(s, "100m", "500m", "1", "2", "3"), Pending: s.IntN(8) / 7}
	entry.Metadata.Labels = map[string]string{"tier": fmt.Sprint("t", s.IntN(12))}
	if s.IntN(2) == 0 {
		entry.Kind = "Custom"
		entry.Metadata.Namespace = pick(s, "blue", "green")
		entry.Metadata.GenerateName = name
	}
	var zones []string
	for range 1 + s.IntN(6) {
		node := pick(s, s.f.Nodes...)
		entry.Nodes = append(entry.Nodes, node.Name)
		zones = append(zones, node.Zone)
	}
	// A budget that blocked the drain of zone a would start a long search for fixes.
	entry.Metadata.Labels["guarded"] = fmt.Sprint(!slices.Contains(zones, "a"))
	entry.Spec.PriorityClassName = pick(s, "", "", "high", "low")
	for range s.IntN(3) {
		s.addRule(&entry)
	}
	s.f.Pods = append(s.f.Pods, entry)
}

func (s *seeder) addRule(entry *podEntry) {
	spec := &entry.Spec
	if spec.Affinity == nil {
		spec.Affinity = &v1.Affinity{PodAffinity: &v1.PodAffinity{}, PodAntiAffinity: &v1.PodAntiAffinity{}}
	}
	toward, away := spec.Affinity.PodAffinity, spec.Affinity.PodAntiAffinity
	term := s.term(entry.Name)
	weighted := []v1.WeightedPodAffinityTerm{{Weight: 1 + s.Int32N(100), PodAffinityTerm: term}}
	switch s.IntN(13) {
	case 0:
		toward.RequiredDuringSchedulingIgnoredDuringExecution = []v1.PodAffinityTerm{term}
	case 1:
		toward.PreferredDuringSchedulingIgnoredDuringExecution = weighted
	case 2:
		away.RequiredDuringSchedulingIgnoredDuringExecution = []v1.PodAffinityTerm{term}
	case 3:
		away.PreferredDuringSchedulingIgnoredDuringExecution = weighted
	case 4, 5:
		spec.TopologySpreadConstraints = []v1.TopologySpreadConstraint{{
			MaxSkew:           1,
			TopologyKey:       term.TopologyKey,
			LabelSelector:     term.LabelSelector,
			WhenUnsatisfiable: pick(s, v1.DoNotSchedule, v1.DoNotSchedule, v1.ScheduleAnyway),
			NodeTaintsPolicy:  new(pick(s, v1.NodeInclusionPolicyHonor, v1.NodeInclusionPolicyIgnore)),
		}}
	case 6:
		spec.NodeSelector = map[string]string{"pool": pick(s, "p0", "p1")}
	case 7:
		spec.Tolerations = []v1.Toleration{{Key: pick(s, "special", ""), Operator: v1.TolerationOpExists}}
	case 8:
		spec.InitContainers = []v1.Container{containerOf("setup", pick(s, "1", "3"))}
	case 9:
		spec.Containers = []v1.Container{containerOf("main", entry.CPU)}
		spec.Containers[0].Ports = []v1.ContainerPort{{ContainerPort: 80, HostPort: pick[int32](s, 80, 81)}}
	case 10:
		pools := []string{pick(s, "p2", "p3")}
		inPool := v1.NodeSelectorRequirement{Key: "pool", Operator: v1.NodeSelectorOpIn, Values: pools}
		preference := v1.NodeSelectorTerm{MatchExpressions: []v1.NodeSelectorRequirement{inPool}}
		spec.Affinity.NodeAffinity = &v1.NodeAffinity{
			PreferredDuringSchedulingIgnoredDuringExecution: []v1.PreferredSchedulingTerm{{Weight: 50, Preference: preference}},
		}
	default:
		s.addClaim(entry)
	}
}

func containerOf(name, cpu string) v1.Container {
	requests := v1.ResourceList{v1.ResourceCPU: resource.MustParse(cpu)}
	return v1.Container{Name: name, Image: "app", Resources: v1.ResourceRequirements{Requests: requests}}
}

func (s *seeder) term(app string) v1.PodAffinityTerm {
	tiers := []string{fmt.Sprint("t", s.IntN(12)), fmt.Sprint("t", s.IntN(12))}
	expression := func(key string, operator metav1.LabelSelectorOperator, values ...string) *metav1.LabelSelector {
		requirement := metav1.LabelSelectorRequirement{Key: key, Operator: operator, Values: values}
		return &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{requirement}}
	}
	own := &metav1.LabelSelector{MatchLabels: map[string]string{"app": app}}
	term := v1.PodAffinityTerm{
		TopologyKey: pick(s, v1.LabelHostname, v1.LabelHostname, v1.LabelTopologyZone, "pool"),
		LabelSelector: pick(s, own, own, &metav1.LabelSelector{MatchLabels: map[string]string{"tier": tiers[0]}},
			expression("tier", metav1.LabelSelectorOpIn, tiers...)),
	}
	if s.IntN(8) == 0 {
		term.TopologyKey = v1.LabelHostname
		term.LabelSelector = expression("tier", metav1.LabelSelectorOpNotIn, tiers...) // no index can look this up
	}
	switch s.IntN(5) {
	case 0:
		term.Namespaces = []string{"blue", metav1.NamespaceDefault}
	case 1:
		term.NamespaceSelector = &metav1.LabelSelector{MatchLabels: map[string]string{"team": "shop"}}
	case 2:
		term.NamespaceSelector = &metav1.LabelSelector{}
	}
	return term
}

// addClaim gives the workload one claim, which is either bound in a zone or waits for its first pod.
func (s *seeder) addClaim(entry *podEntry) {
	if entry.Metadata.Namespace != "" || len(entry.Spec.Volumes) > 0 {
		return
	}
	claim := claimEntry{Name: entry.Name, Class: "late", AccessMode: pick(s, v1.ReadWriteMany, v1.ReadWriteOncePod)}
	if s.IntN(2) == 0 {
		const volume = `{"metadata": {"labels": {%q: %q}}, "spec": {"csi": {"driver": "disk.example.com"}}}`
		claim.Volume = json.RawMessage(fmt.Sprintf(volume, v1.LabelTopologyZone, pick(s, "a", "b", "c")))
	}
	s.f.Claims = append(s.f.Claims, claim)
	source := v1.VolumeSource{PersistentVolumeClaim: &v1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name}}
	entry.Spec.Volumes = []v1.Volume{{Name: "data", VolumeSource: source}}
}

// seededProfiles are the first profile of each seed. PLUGINS stands for its enabled filters.
var seededProfiles = []string{
	`{PLUGINS}`,
	`{PLUGINS, pluginConfig: [{name: NodeResourcesFit, args: {scoringStrategy: {type: MostAllocated}}}]}`,
	`{PLUGINS, pluginConfig: [{name: PodTopologySpread, args: {defaultingType: List, defaultConstraints: [
		{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule}]}}]}`,
}

var seededQuestions = []whatif.Question{
	{Topic: whatif.TopicCompare, Seeds: 1},
	{Topic: whatif.TopicDrain, Selector: v1.LabelTopologyZone + "=a"},
	{Topic: whatif.TopicDrain, Selector: v1.LabelTopologyZone + "=b", Lose: true},
	{Topic: whatif.TopicSweep, Selector: "pool in (p0, p2)"},
	{Topic: whatif.TopicSweep, Selector: "pool=p1", Lose: true, Gone: true},
	{Topic: whatif.TopicShrink, Selector: "pool in (p3, p4)"},
}

func seededConfig(t *testing.T, profile, filters string) map[string]any {
	const second = `{schedulerName: ` + secondScheduler + `, PLUGINS,
		pluginConfig: [{name: NodeResourcesFit, args: {scoringStrategy: {type: MostAllocated}}}]}`
	first := strings.Replace(profile, "{", "{schedulerName: "+v1.DefaultSchedulerName+", ", 1)
	plugins := "plugins: {filter: {enabled: [" + filters + "]}}"
	text := strings.ReplaceAll("profiles: ["+first+", "+second+"]", "PLUGINS", plugins)
	var config map[string]any
	check(t, yaml.Unmarshal([]byte(strings.ReplaceAll(text, "\n\t\t", "")), &config))
	return config
}

// decision is what the scheduler has decided in one attempt, and on what grounds.
type decision struct {
	Outcome trace.Outcome
	Node    string
	Nodes   []trace.Node
	Scoring *trace.Scoring
}

// decisionsIn returns the decisions of each pod. Of a failure it has only the outcome, since pods share those.
func decisionsIn(t *testing.T, trials whatif.Trials) map[string][]decision {
	decisions := map[string][]decision{}
	for key, trial := range trials {
		for _, encoded := range trial.Attempts {
			attempt, err := trace.Decode(encoded)
			check(t, err)
			d := decision{Outcome: attempt.Outcome}
			if attempt.Outcome != trace.Unschedulable {
				d = decision{attempt.Outcome, attempt.Node, attempt.Nodes, attempt.Scoring}
			}
			if attempt.Outcome == trace.WouldPreempt {
				d.Node = attempt.Preemption.Node
			}
			decisions[key] = append(decisions[key], d)
		}
	}
	return decisions
}

// placesIn returns all that a result says of where pods go, without its sentences.
func placesIn(result whatif.Result) any {
	withoutWhy := func(lists ...[]whatif.PodOutcome) (places []string) {
		for i, list := range lists {
			for _, pod := range list {
				places = append(places, fmt.Sprint(i, " ", pod.Pod, " ", pod.To))
			}
		}
		return places
	}
	switch {
	case result.Placing != nil:
		return []any{result.Placing.Rounds, result.Placing.Fates}
	case result.Sweep != nil:
		return result.Sweep.Critical
	case result.Shrink != nil:
		return []any{result.Shrink.Removable, withoutWhy(result.Shrink.Moved)}
	default:
		d := result.Drain
		return withoutWhy(d.Moved, d.Stranded, d.Blocked, d.Lost, d.Preempted, d.FreedByDeleting, d.HarmedByDeleting)
	}
}

func runSeeded(t *testing.T, simulator *sim.Simulator, task whatif.Task) *whatif.Outcome {
	task.Schedulers = []string{v1.DefaultSchedulerName, secondScheduler}
	outcome, err := question.Answer(simulator, task, ignoreProgress)
	check(t, err)
	return outcome
}

// The out-of-tree plugin AcceptAll turns off the shortcuts that a plugin could notice.
func TestShortcutsChangeNoDecision(t *testing.T) {
	var outcomes []trace.Outcome
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			gates := utilfeature.DefaultFeatureGate
			featuregatetesting.SetFeatureGateDuringTest(t, gates, features.InterPodAffinityHostnameFastPath, seed%2 == 1)
			f := seededFixture(t, uint64(seed))
			profile := seededProfiles[seed%len(seededProfiles)]
			fast := f.newSimulator(t, seededConfig(t, profile, ""))
			plain := f.newSimulator(t, seededConfig(t, profile, "{name: AcceptAll}"))
			for _, q := range seededQuestions {
				got, want := runSeeded(t, fast, whatif.Task{Question: q}), runSeeded(t, plain, whatif.Task{Question: q})
				wantEqual(t, q, placesIn(got.Result), placesIn(want.Result))
				decisions := decisionsIn(t, got.Trials)
				wantEqual(t, q, decisions, decisionsIn(t, want.Trials))
				for _, ofPod := range decisions {
					outcomes = append(outcomes, ofPod[0].Outcome)
				}
			}
		})
	}
	for _, outcome := range []trace.Outcome{trace.Fits, trace.WouldPreempt, trace.Unschedulable} {
		if !slices.Contains(outcomes, outcome) {
			t.Errorf("no attempt had the outcome %s, so the clusters test too little", outcome)
		}
	}
}

func wantEqual(t *testing.T, q whatif.Question, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) { // this is far quicker than Diff
		t.Fatalf("%s of %s differs (-want +got):\n%s", q.Topic, q.Selector, cmp.Diff(want, got))
	}
}

func TestAPodBeyondTheTraceLimitGetsTheSameTraceLater(t *testing.T) {
	simulator := seededFixture(t, 0).newSimulator(t, seededConfig(t, seededProfiles[0], ""))
	task := whatif.Task{Question: seededQuestions[1]}
	full := runSeeded(t, simulator, task)
	task.TraceLimit = 5
	limited := runSeeded(t, simulator, task)
	wantEqual(t, task.Question, limited.Result, full.Result)

	last := full.Drain.Moved[len(full.Drain.Moved)-1].Pod
	if trial, tried := limited.Trials[last]; !tried || len(trial.Attempts) > 0 {
		t.Fatalf("%s: tried is %t with %d attempts, want it tried and not traced", last, tried, len(trial.Attempts))
	}
	task.AlwaysTraced = last
	again := runSeeded(t, simulator, task)
	wantEqual(t, task.Question, decisionsIn(t, again.Trials)[last], decisionsIn(t, full.Trials)[last])
}

// A sweep must not depend on the outages that it has tried before, although a restored node first comes last.
func TestDeletedNodesReturnToTheirPlaces(t *testing.T) {
	f := seededFixture(t, 0)
	compare := whatif.Task{Question: seededQuestions[0]}
	config := seededConfig(t, seededProfiles[0], "")
	want := runSeeded(t, f.newSimulator(t, config), compare)
	used := f.newSimulator(t, config)
	for _, q := range seededQuestions[4:] {
		runSeeded(t, used, whatif.Task{Question: q})
		wantEqual(t, q, runSeeded(t, used, compare).Placing.Fates, want.Placing.Fates)
	}
}
