package importer_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/schedlab/schedlab/backend/internal/sandboxtest"
	"github.com/schedlab/schedlab/backend/internal/wire"
	"github.com/schedlab/schedlab/backend/sandbox"
	"github.com/schedlab/schedlab/backend/view"
)

const benchNodes, benchWorkloads, benchReplicas = 1000, 1000, 30

// seedLargeCluster has one workload in fifty Pending, and pods of about the size that real ones have.
func seedLargeCluster(yield func(sandbox.Change) error) (err error) {
	put := func(key, apiVersion, kind, name, metadata, rest string) {
		if err == nil {
			err = yield(sandbox.Change{Key: "/registry/" + key + "/" + name, Value: fmt.Appendf(nil,
				`{"apiVersion": %q, "kind": %q, "metadata": {"name": %q, "uid": "%[2]s-%[3]s", "creationTimestamp": "2025-01-01T00:00:00Z", %s}, %s}`, apiVersion, kind, name, metadata, rest)})
		}
	}
	for i := range benchNodes {
		put("minions", "v1", "Node", fmt.Sprint("node-", i), fmt.Sprintf(`"labels": {"kubernetes.io/hostname": "node-%d", "topology.kubernetes.io/zone": "zone-%d"}`, i, i%3),
			`"status": {"capacity": {"cpu": "16", "memory": "64Gi", "pods": "110"}, "conditions": [{"type": "Ready", "status": "True"}]}`)
	}
	var env, fields, conditions []string
	for i := range 12 {
		env = append(env, fmt.Sprintf(`{"name": "SETTING_%d", "value": "https://service-%[1]d.example.com/api"}`, i))
		fields = append(fields, fmt.Sprintf(`"k:{\"name\":\"SETTING_%d\"}": {".": {}, "f:name": {}, "f:value": {}}`, i))
	}
	for _, kind := range []string{"Initialized", "Ready", "ContainersReady", "PodScheduled"} {
		conditions = append(conditions, `{"type": "`+kind+`", "status": "True", "lastTransitionTime": "2025-01-01T00:00:00Z"}`)
	}
	for w := range benchWorkloads {
		name, pending := fmt.Sprint("app-", w), w%50 == 0
		labels := `"labels": {"app": "` + name + `"}`
		spec := `"containers": [{"name": "main", "image": "app:1", "args": ["serve"], "env": [` + strings.Join(env, ",") + `], "readinessProbe": {"httpGet": {"port": 80}}, ` +
			`"resources": {"requests": {"memory": "512Mi", "cpu": "` + map[bool]string{true: "12", false: "250m"}[pending] + `"}}}]`
		workload := fmt.Sprintf(`"spec": {"replicas": %d, "selector": {"matchLabels": {"app": %q}}, "template": {"metadata": {%s}, "spec": {%s}}}`, benchReplicas, name, labels, spec)
		owner := func(kind string) string {
			return fmt.Sprintf(`"namespace": "default", %s, "ownerReferences": [{"apiVersion": "apps/v1", "kind": %q, "name": %q, "uid": "%[2]s-%[3]s", "controller": true}]`, labels, kind, name)
		}
		put("deployments/default", "apps/v1", "Deployment", name, `"namespace": "default"`, workload)
		put("replicasets/default", "apps/v1", "ReplicaSet", name, owner("Deployment"), workload)
		for r := range benchReplicas {
			rest := fmt.Sprintf(`"spec": {"nodeName": "node-%d", %s}, "status": {"phase": "Running", "conditions": [%s]}`, (w*benchReplicas+r)%benchNodes, spec, strings.Join(conditions, ","))
			if pending {
				rest = `"spec": {` + spec + `}, "status": {"phase": "Pending"}`
			}
			managed := `, "managedFields": [{"manager": "controller", "operation": "Update", "apiVersion": "v1", "fieldsType": "FieldsV1", "fieldsV1": {` + strings.Join(fields, ",") + `}}]`
			put("pods/default", "v1", "Pod", fmt.Sprint(name, "-", r), owner("ReplicaSet")+managed, rest)
		}
	}
	return err
}

// BenchmarkImport times a whole `schedlab import`, and `kubectl get -A -o json` for the same kinds if kubectl is on the PATH.
func BenchmarkImport(b *testing.B) {
	source := sandboxtest.Start(b, sandbox.Options{Mode: wire.ModeFrozen, Seed: seedLargeCluster})
	timed := func(program string, args ...string) ([]byte, time.Duration) {
		began := time.Now()
		output, err := exec.CommandContext(b.Context(), program, append(args, "--kubeconfig", source.Kubeconfig(), "-o", "json")...).Output()
		sandboxtest.Check(b, err)
		return output, time.Since(began)
	}
	var ours, theirs time.Duration
	for b.Loop() {
		output, took := timed(sandboxtest.Binary(b), "import", "--data-dir", b.TempDir())
		var f view.Fidelity
		if sandboxtest.Check(b, json.Unmarshal(output, &f)); f.Kinds[0].Count != benchWorkloads*benchReplicas || len(f.Pods) != benchWorkloads*benchReplicas/50 {
			b.Fatalf("imported %+v, with %d Pending", f.Kinds, len(f.Pods))
		}
		var served []string
		for _, k := range f.Kinds {
			if k.State == view.KindRead {
				served = append(served, k.Kind)
			}
		}
		if ours += took; exec.Command("kubectl", "version", "--client").Run() == nil {
			_, took = timed("kubectl", "get", strings.Join(served, ","), "-A", "--cache-dir", b.TempDir())
			theirs += took
		}
	}
	b.ReportMetric(0, "ns/op")
	if b.ReportMetric(ours.Seconds()/float64(b.N), "s/import"); theirs > 0 {
		b.ReportMetric(theirs.Seconds()/float64(b.N), "s/kubectl")
		b.ReportMetric(ours.Seconds()/theirs.Seconds(), "ratio")
	}
}
