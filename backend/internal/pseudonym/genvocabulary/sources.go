package main

const (
	backend    = "github.com/schedlab/schedlab/backend/"
	kubernetes = "k8s.io/kubernetes/"
	admission  = "k8s.io/apiserver/pkg/admission/plugin/"
)

// A source is a pattern of packages for `go list`. A colon and the name of a file limit it to that file.
var (
	// sentenceSources write the facts, findings, fixes and timers that a report shows. Each of their strings is a phrase.
	sentenceSources = []string{
		backend + "explain",
		backend + "whatif",
		backend + "autoscaling:cost.go",
		backend + "autoscaling:spending.go",
		backend + "internal/apply:karpenter.go",
		backend + "autoscaling:change.go",
		backend + "autoscaling:setup.go",
		backend + "internal/apply:offline.go",
		backend + "internal/apply:offline_actions.go",
		backend + "internal/apply:offline_autoscalers.go",
		backend + "internal/apply:offline_base.go",
		backend + "internal/apply:offline_objects.go",
		backend + "internal/apply:offline_otherkinds.go",
		backend + "internal/apply:redacted.go",
		backend + "internal/apply:unstated.go",
		backend + "internal/budget",
		backend + "internal/cluster:manager.go",
		backend + "internal/kubectl",
		backend + "internal/nearest:toleration.go",
		backend + "internal/phrase",
		backend + "manifest/schedulerconfig:preset.go",
		backend + "query:whatif.go",
		backend + "query:answered.go",
		backend + "query:check.go",
		backend + "query:fixes.go",
		backend + "model:types_risk.go",
		backend + "launch:config.go",
		backend + "trace:fact.go",
		backend + "trace:request.go",
		backend + "component/controllers:timers.go",
		backend + "component/controllers:status.go",
		backend + "scheduler/internal/audit",
		backend + "scheduler/internal/autoscale",
		backend + "scheduler/internal/changefix",
		backend + "scheduler/internal/drainfix",
		backend + "scheduler/internal/facts",
		backend + "scheduler/internal/fix",
		backend + "scheduler/internal/fixdraft",
		backend + "scheduler/internal/operation:headroom.go",
		backend + "scheduler/internal/operation:protection.go",
		backend + "scheduler/internal/sim",
		backend + "scheduler/internal/question",
		backend + "scheduler/internal/live:status.go",
	}

	// messageSources write the messages about pods that are Pending, evicted or refused.
	// Their strings of several words are phrases.
	messageSources = []string{
		backend + "scheduler/internal/tracer",
		kubernetes + "pkg/scheduler:schedule_one.go",
		kubernetes + "pkg/scheduler:scheduler.go",
		kubernetes + "pkg/scheduler/framework:types.go",
		kubernetes + "pkg/scheduler/framework/preemption",
		kubernetes + "pkg/scheduler/framework/runtime",
		kubernetes + "pkg/scheduler/framework/plugins/...",
		kubernetes + "pkg/controller:controller_utils.go",
		kubernetes + "pkg/controller/statefulset:stateful_pod_control.go",
		kubernetes + "pkg/quota/v1/evaluator/core:pods.go",
		kubernetes + "pkg/registry/core/pod:strategy.go",
		kubernetes + "plugin/pkg/admission/limitranger",
		kubernetes + "plugin/pkg/admission/podnodeselector",
		kubernetes + "plugin/pkg/admission/podtolerationrestriction",
		kubernetes + "plugin/pkg/admission/priority",
		kubernetes + "plugin/pkg/admission/runtimeclass",
		kubernetes + "plugin/pkg/admission/serviceaccount",
		admission + "namespace/lifecycle",
		admission + "policy/validating:dispatcher.go",
		admission + "resourcequota:controller.go",
		admission + "webhook/errors",
		"k8s.io/apiserver/pkg/util/webhook:error.go",
		"k8s.io/apimachinery/pkg/api/errors",
		"k8s.io/apimachinery/pkg/util/validation/field:errors.go",
		"k8s.io/pod-security-admission/admission",
		"k8s.io/pod-security-admission/policy",
	}

	// apiSources define fields, kinds, enumerations and well-known keys.
	apiSources = []string{
		backend + "internal/karpenterapi:objects.go",
		backend + "manifest:action.go",
		backend + "manifest/action:action.go",
		"k8s.io/api/apps/v1",
		"k8s.io/api/batch/v1",
		"k8s.io/api/core/v1",
		"k8s.io/api/policy/v1",
		"k8s.io/api/resource/v1",
		"k8s.io/api/scheduling/...",
		"k8s.io/api/storage/v1",
		"k8s.io/apimachinery/pkg/apis/meta/v1:types.go",
		"k8s.io/kube-scheduler/config/v1",
	}

	// termSources have more terms, and no fields. Explanations compare objects with those of their own packages.
	termSources = []string{
		backend + "explain",
		backend + "internal/cluster",
		kubernetes + "pkg/features",
		kubernetes + "pkg/scheduler/framework/plugins/names",
		"k8s.io/cloud-provider/api",
		"k8s.io/kubelet/pkg/apis",
	}
)
