package manifest

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/internal/builtin"
)

// kindsWithPods are well-known custom resources that get pods even if their spec says nothing about pods.
var kindsWithPods = sets.New(
	"Prometheus.monitoring.coreos.com", "PrometheusAgent.monitoring.coreos.com", "Alertmanager.monitoring.coreos.com",
	"ThanosRuler.monitoring.coreos.com", "Grafana.grafana.integreatly.org", "LokiStack.loki.grafana.com",
	"VMAgent.operator.victoriametrics.com", "VMAlert.operator.victoriametrics.com",
	"VMCluster.operator.victoriametrics.com", "VMSingle.operator.victoriametrics.com",
	"OpenTelemetryCollector.opentelemetry.io", "Jaeger.jaegertracing.io", "DatadogAgent.datadoghq.com",
	"Kafka.kafka.strimzi.io", "KafkaConnect.kafka.strimzi.io", "KafkaNodePool.kafka.strimzi.io",
	"StrimziPodSet.core.strimzi.io", "Redpanda.cluster.redpanda.com", "Tenant.minio.min.io",
	"RabbitmqCluster.rabbitmq.com", "Elasticsearch.elasticsearch.k8s.elastic.co", "Kibana.kibana.k8s.elastic.co",
	"Cluster.postgresql.cnpg.io", "Pooler.postgresql.cnpg.io", "postgresql.acid.zalan.do",
	"MongoDBCommunity.mongodbcommunity.mongodb.com", "ClickHouseInstallation.clickhouse.altinity.com",
	"CephCluster.ceph.rook.io", "Keycloak.k8s.keycloak.org", "IstioOperator.install.istio.io",
	"Rollout.argoproj.io", "Workflow.argoproj.io", "CronWorkflow.argoproj.io", "Application.argoproj.io",
	"ApplicationSet.argoproj.io", "HelmRelease.helm.toolkit.fluxcd.io", "Kustomization.kustomize.toolkit.fluxcd.io",
	"HelmChart.helm.cattle.io", "PipelineRun.tekton.dev", "TaskRun.tekton.dev", "ScaledJob.keda.sh",
	"SparkApplication.sparkoperator.k8s.io", "FlinkDeployment.flink.apache.org", "TrainJob.trainer.kubeflow.org",
	"InferenceService.serving.kserve.io", "VirtualMachine.kubevirt.io", "VirtualMachineInstance.kubevirt.io",
	"ClusterPolicy.nvidia.com",
)

// These tell a custom resource that has no pods, although its spec may speak of replicas, containers or resources.
var (
	kindEndingsWithoutPods = []string{
		"Template", "Policy", "Class", "Config", "Configuration", "Rule", "Monitor", "Topic", "Stream", "Autoscaler",
		"ScaledObject", "Instrumentation", "Task", "Pipeline", "Runtime", "Queue",
	}
	groupEndingsWithoutPods = []string{
		"karpenter.sh", "cluster.x-k8s.io", "machine.openshift.io", "gatekeeper.sh", "kyverno.io", "crossplane.io",
		"upbound.io", "services.k8s.aws", "cnrm.cloud.google.com",
	}
)

// podCountFields are the names under which operators take a number of pods.
var podCountFields = sets.New("replicas", "replicaCount", "instances", "numberOfInstances", "members", "clusterSize")

// IsOperatorWorkload reports whether the object is a custom resource for which an operator would make pods.
// That is a judgement, from well-known kinds and from what the spec holds.
func (o Object) IsOperatorWorkload() bool {
	gvk := o.GroupVersionKind()
	if kindsWithPods.Has(gvk.GroupKind().String()) {
		return true
	}
	endsIn := func(text string, endings []string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(text, ending) })
	}
	isBuiltIn := builtin.Scheme().IsGroupRegistered(gvk.Group) || gvk.Group == definitionsGroup
	if isBuiltIn || endsIn(gvk.Kind, kindEndingsWithoutPods) || endsIn(gvk.Group, groupEndingsWithoutPods) {
		return false
	}
	return describesPods("spec", o.Object["spec"])
}

// describesPods reports whether a field, or any field in it, gives a number of pods, their template or their size.
func describesPods(name string, value any) bool {
	switch value := value.(type) {
	case int64, float64:
		return podCountFields.Has(name)
	case string:
		return name == "image" && value != ""
	case []any:
		return name == "containers" || slices.ContainsFunc(value, func(item any) bool { return describesPods("", item) })
	case map[string]any:
		isSize := (name == "requests" || name == "limits") && (value["cpu"] != nil || value["memory"] != nil)
		if isSize || name == "podTemplate" {
			return true
		}
		for key, field := range value {
			if describesPods(key, field) {
				return true
			}
		}
	}
	return false
}
