package manifest_test

import (
	"testing"

	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/manifest/sample"
)

func TestCustomResourcesThatHavePods(t *testing.T) {
	for _, test := range []struct {
		apiVersion, kind, spec string
		want                   bool
	}{
		{"monitoring.coreos.com/v1", "Prometheus", "{}", true},
		{"kafka.strimzi.io/v1beta2", "Kafka", "{kafka: {version: 4.0.0}}", true},
		{"argoproj.io/v1alpha1", "Rollout", "{workloadRef: {name: web}}", true},
		{"example.com/v1", "Cache", "{replicas: 3}", true},
		{"example.com/v1", "Search", "{tiers: [{resources: {requests: {cpu: 1}}}]}", true},
		{"serving.knative.dev/v1", "Service", "{template: {spec: {containers: [{name: a}]}}}", true},
		{"example.com/v1", "Agent", "{image: agent}", true},
		{"monitoring.coreos.com/v1", "ServiceMonitor", "{endpoints: [{port: http}]}", false},
		{"kafka.strimzi.io/v1beta2", "KafkaTopic", "{replicas: 3}", false},
		{"karpenter.sh/v1beta1", "NodePool", "{template: {spec: {}}, limits: {cpu: 100}}", false},
		{"cluster.x-k8s.io/v1beta1", "MachineDeployment", "{replicas: 3}", false},
		{"bitnami.com/v1alpha1", "SealedSecret", "{template: {type: Opaque}}", false},
		{"kyverno.io/v1", "ClusterPolicy", "{rules: [{validate: {pattern: {spec: {containers: [{}]}}}}]}", false},
		{"keda.sh/v1alpha1", "ScaledObject", "{fallback: {replicas: 2}}", false},
		{"apps/v1", "Deployment", "{replicas: 3}", false},
	} {
		text := sample.Doc(test.apiVersion, test.kind, "metadata: {name: a}, spec: "+test.spec)
		step, err := manifest.ParseStep("f.yaml", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if got := step.Objects[0].IsOperatorWorkload(); got != test.want {
			t.Errorf("%s of %s: got %t", test.kind, test.apiVersion, got)
		}
	}
}
