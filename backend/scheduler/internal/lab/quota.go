package lab

import (
	v1 "k8s.io/api/core/v1"
	"k8s.io/apiserver/pkg/admission/plugin/resourcequota"
	quotacore "k8s.io/kubernetes/pkg/quota/v1/evaluator/core"
	"k8s.io/utils/clock"
)

// Quotas returns a function that charges one new pod to the namespace's quotas, or says why admission would refuse it.
// It is nil if there are none. The charges are its own, and no part of the lab.
func (l *Lab) Quotas(namespace string) func(*v1.Pod) error {
	var quotas []v1.ResourceQuota
	for _, quota := range List[*v1.ResourceQuota](l.informers.Core().V1().ResourceQuotas().Informer()) {
		if quota.Namespace == namespace {
			quotas = append(quotas, *quota.DeepCopy())
		}
	}
	if len(quotas) == 0 {
		return nil
	}
	evaluator := quotacore.NewPodEvaluator(nil, clock.RealClock{})
	return func(pod *v1.Pod) error {
		creation, err := request(pod, "pods")
		if err != nil {
			return err
		}
		charged, err := resourcequota.CheckRequest(quotas, creation, evaluator, nil)
		if err == nil {
			quotas = charged
		}
		return err
	}
}
