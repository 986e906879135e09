package kinds

import (
	"cmp"
	"strings"
)

// shortNames are kubectl's abbreviations for the kinds in the table.
var shortNames = map[string]string{
	"po":     "pod",
	"deploy": "deployment",
	"sts":    "statefulset",
	"rs":     "replicaset",
	"rc":     "replicationcontroller",
	"ds":     "daemonset",
	"cj":     "cronjob",
	"no":     "node",
	"ns":     "namespace",
	"pc":     "priorityclass",
	"limits": "limitrange",
	"quota":  "resourcequota",
	"pdb":    "poddisruptionbudget",
	"svc":    "service",
	"hpa":    "horizontalpodautoscaler",
	"pvc":    "persistentvolumeclaim",
	"pv":     "persistentvolume",
	"sc":     "storageclass",
}

// IsNameFor reports whether a name that kubectl would take, such as "deploy" or "deployments.apps", means the kind.
// The kind is Pod or that of a workload, which may be a custom resource.
func IsNameFor(name, kind string) bool {
	name, _, _ = strings.Cut(strings.ToLower(name), ".")
	singular := cmp.Or(shortNames[name], strings.TrimSuffix(name, "s"))
	return strings.EqualFold(kind, name) || strings.EqualFold(kind, singular)
}

// ForName returns the kind in the table that a name means to kubectl, such as "deploy" or "jobs.batch", or nil.
func ForName(typed string) *Kind {
	for _, kind := range table {
		if kind.isMeantBy(typed) {
			return kind
		}
	}
	return nil
}

func (k *Kind) isMeantBy(typed string) bool {
	name, group, hasGroup := strings.Cut(strings.ToLower(typed), ".")
	isInGroup := !hasGroup || group == k.Group || group == k.Versions[0]+"."+k.Group
	return isInGroup && (name == k.Resource || IsNameFor(name, k.Name))
}
