package sandboxtest

import (
	"fmt"
	"strings"

	"github.com/schedlab/schedlab/backend/sandbox"
)

// The size of LargeCluster.
const (
	benchNodes, benchWorkloads, benchReplicas = 1000, 1000, 30
	LargePods                                 = benchWorkloads * benchReplicas
)

// LargeCluster is a seed with one workload in fifty Pending, two priorities, and pods of about the size that real ones have.
func LargeCluster(yield func(sandbox.Change) error) (err error) {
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
		const revision = `, "annotations": {"deployment.kubernetes.io/revision": "1"}`
		spec := `"containers": [{"name": "main", "image": "app:1", "args": ["serve"], "env": [` + strings.Join(env, ",") + `], "readinessProbe": {"httpGet": {"port": 80}}, ` +
			`"resources": {"requests": {"memory": "512Mi", "cpu": "` + map[bool]string{true: "12", false: "250m"}[pending] + `"}}}]`
		workload := fmt.Sprintf(`"spec": {"replicas": %d, "selector": {"matchLabels": {"app": %q}}, "template": {"metadata": {%s}, "spec": {%s}}}`, benchReplicas, name, labels, spec)
		owner := func(kind string) string {
			return fmt.Sprintf(`"namespace": "default", %s, "ownerReferences": [{"apiVersion": "apps/v1", "kind": %q, "name": %q, "uid": "%[2]s-%[3]s", "controller": true}]`, labels, kind, name)
		}
		put("deployments/default", "apps/v1", "Deployment", name, `"namespace": "default"`+revision, workload)
		put("replicasets/default", "apps/v1", "ReplicaSet", name, owner("Deployment")+revision, workload)
		for r := range benchReplicas {
			rest := fmt.Sprintf(`"spec": {"priority": %d, "nodeName": "node-%d", %s}, "status": {"phase": "Running", "conditions": [%s]}`, w%2*100, (w*benchReplicas+r)%benchNodes, spec, strings.Join(conditions, ","))
			if pending {
				rest = `"spec": {"priority": 0, ` + spec + `}, "status": {"phase": "Pending"}`
			}
			managed := `, "managedFields": [{"manager": "controller", "operation": "Update", "apiVersion": "v1", "fieldsType": "FieldsV1", "fieldsV1": {` + strings.Join(fields, ",") + `}}]`
			put("pods/default", "v1", "Pod", fmt.Sprint(name, "-", r), owner("ReplicaSet")+managed, rest)
		}
	}
	return err
}
