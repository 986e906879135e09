package e2e_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/manifest/sample"
	"github.com/schedlab/schedlab/backend/view"
	"github.com/schedlab/schedlab/backend/whatif"
)

// generator writes random objects, whose names and label values begin with its prefix.
type generator struct {
	*rand.Rand
	prefix string
}

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// some joins those of the fields that chance keeps, one in so many.
func (g generator) some(odds int, fields ...string) string {
	var kept []string
	for _, field := range fields {
		if g.IntN(odds) == 0 {
			kept = append(kept, field)
		}
	}
	return strings.Join(kept, ", ")
}

func (g generator) nodes() (step string) {
	for i := range 4 + g.IntN(4) {
		step += sample.Doc("v1", "Node", fmt.Sprintf(
			"metadata: {name: %s-%d, labels: {kubernetes.io/hostname: %[1]s-%[2]d, topology.kubernetes.io/zone: %s, disk: %s}}, spec: {taints: [%s]}, status: {allocatable: {cpu: %s, memory: %s, pods: 20}}",
			g.prefix, i, g.pick("a", "b", "c"), g.pick("ssd", "hdd"), g.some(5, "{key: kept, effect: NoSchedule}", "{key: spare, effect: PreferNoSchedule}"), g.pick("1", "2", "4"), g.pick("2Gi", "8Gi")))
	}
	return step
}

func (g generator) pod(name string) string {
	term := func() string {
		return fmt.Sprintf("{topologyKey: %s, labelSelector: {matchLabels: {app: %s}}}", g.pick("kubernetes.io/hostname", "topology.kubernetes.io/zone"), g.pick("web", "db", "cache"))
	}
	const hard, soft = "requiredDuringSchedulingIgnoredDuringExecution", "preferredDuringSchedulingIgnoredDuringExecution"
	disk := "{matchExpressions: [{key: disk, operator: In, values: [" + g.pick("ssd", "hdd") + "]}]}"
	affinity := fmt.Sprintf("affinity: {nodeAffinity: {%s}, podAffinity: {%s}, podAntiAffinity: {%s}}",
		g.some(4, hard+": {nodeSelectorTerms: ["+disk+"]}", soft+": [{weight: 30, preference: "+disk+"}]"),
		g.some(6, hard+": ["+term()+"]", soft+": [{weight: 50, podAffinityTerm: "+term()+"}]"), g.some(5, hard+": ["+term()+"]", soft+": [{weight: 70, podAffinityTerm: "+term()+"}]"))
	extra := g.some(3, "tolerations: [{key: kept, operator: Exists}]", "priorityClassName: "+g.pick("low", "high"),
		"topologySpreadConstraints: [{maxSkew: 1, whenUnsatisfiable: "+g.pick("DoNotSchedule", "ScheduleAnyway")+", "+term()[1:]+"]",
		"volumes: [{name: data, persistentVolumeClaim: {claimName: "+g.prefix+"-"+g.pick("one", "two", "three")+"}}]")
	return sample.Doc("v1", "Pod", fmt.Sprintf("metadata: {name: %s, labels: {app: %s}}, spec: {containers: [{name: main, image: app, resources: {requests: {cpu: %s, memory: %s}}}], %s, %s}",
		name, g.pick("web", "db", "cache"), g.pick("100m", "400m", "900m", "1500m"), g.pick("128Mi", "1Gi"), affinity, extra))
}

const classes = `
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: low}, value: -10}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 1000}
---
{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: zonal}, provisioner: disk.example.com, volumeBindingMode: WaitForFirstConsumer}
`

func claim(name string) string {
	return sample.Doc("v1", "PersistentVolumeClaim", "metadata: {name: "+name+"}, spec: {storageClassName: zonal, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}")
}

// Each pod is put to the engine and then to the sandbox, in the cluster that the pods before it have left.
func TestEngineAgreesWithSandbox(t *testing.T) {
	t.Parallel()
	s := serving(t)
	// The Service has the pods of web spread by default.
	s.apply(classes + sample.Doc("v1", "Service", "metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}"))
	seen := map[string]int{}
	for seed := range uint64(3) {
		g := generator{rand.New(rand.NewPCG(seed, 6)), fmt.Sprint("g", seed)}
		residents := g.nodes() + claim(g.prefix+"-one") + claim(g.prefix+"-two") + claim(g.prefix+"-three")
		for i := range 8 {
			residents += g.pod(fmt.Sprint(g.prefix, "-resident-", i))
		}
		s.apply(residents)
		for i := range 10 {
			name := fmt.Sprint(g.prefix, "-probe-", i)
			pod := g.pod(name)
			s.ask(whatif.Question{Topic: whatif.TopicFit, Manifest: pod, Most: 1})
			imagined := get[view.PodDetail](s, "pods/default/"+name+"-new-1?whatif=a").Decision.Attempts[0]
			s.apply(pod)
			live := get[view.PodDetail](s, "pods/default/"+name+"?attempt=1").Decision.Attempts[0]
			// Which of the tied nodes is chosen differs, and so do the sentences about that.
			if diff := cmp.Diff(live.Nodes, imagined.Nodes, cmpopts.IgnoreFields(explain.NodeResult{}, "Chosen", "Detail", "AlsoDetails"),
				cmpopts.SortSlices(func(a, b explain.NodeResult) bool { return a.Name < b.Name })); diff != "" {
				t.Errorf("seed %d, for\n%s\nthe sandbox (-) and the engine (+) differ: %s", seed, pod, diff)
			}
			for _, node := range live.Nodes {
				seen[string(node.State)+node.Plugin]++
			}
		}
		s.apply(sample.Action("Delete", "pod", "selector: app") + sample.Action("Delete", "node", "selector: disk"))
	}
	for _, outcome := range []string{"scored", "rejectedTaintToleration", "rejectedNodeAffinity", "rejectedNodeResourcesFit", "rejectedInterPodAffinity", "rejectedPodTopologySpread", "rejectedVolumeBinding"} {
		if seen[outcome] == 0 {
			t.Errorf("no node was %s, of %v", outcome, seen)
		}
	}
}
