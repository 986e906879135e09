// Package sample builds one-line YAML documents for tests, so that the nth of a step is on line 2n.
// Extra is more fields in flow style, and may be empty.
package sample

import (
	"fmt"
	"strings"
)

// Doc makes a document of the fields.
func Doc(apiVersion, kind, fields string) string {
	return fmt.Sprintf("---\n{apiVersion: %s, kind: %s, %s}\n", apiVersion, kind, fields)
}

// Node has 4 CPU, and labels for its host and its zone.
func Node(name, zone, extra string) string {
	return Doc("v1", "Node", fmt.Sprintf(
		"metadata: {name: %s, labels: {kubernetes.io/hostname: %[1]s, topology.kubernetes.io/zone: %s}}, status: {allocatable: {cpu: 4, memory: 8Gi, pods: 110}}, %s", name, zone, extra))
}

func podSpec(cpu, extra string) string {
	return fmt.Sprintf("spec: {containers: [{name: main, image: app, resources: {requests: {cpu: %s}}}], %s}", cpu, extra)
}

// metadata takes NAME or NAMESPACE/NAME, and returns the name alone too.
func metadata(full string) (fields, name string) {
	namespace, name, found := strings.Cut(full, "/")
	if !found {
		namespace, name = "default", full
	}
	return fmt.Sprintf("metadata: {namespace: %s, name: %s, labels: {app: %[2]s}}", namespace, name), name
}

// Pod has the label app=NAME. Extra goes into its spec.
func Pod(name, cpu, extra string) string {
	fields, _ := metadata(name)
	return Doc("v1", "Pod", fields+", "+podSpec(cpu, extra))
}

// Workload is a kind of apps/v1, or a Job, whose pods request 100m and have the label app=NAME.
func Workload(kind, name, extra, podExtra string) string {
	fields, app := metadata(name)
	apiVersion, selector := "apps/v1", fmt.Sprintf("selector: {matchLabels: {app: %s}}, ", app)
	if kind == "Job" {
		apiVersion, selector, podExtra = "batch/v1", "", "restartPolicy: Never, "+podExtra
	}
	return Doc(apiVersion, kind, fmt.Sprintf("%s, spec: {%stemplate: {metadata: {labels: {app: %s}}, %s}, %s}", fields, selector, app, podSpec("100m", podExtra), extra))
}

// Action is one of Schedlab's actions.
func Action(verb, target, extra string) string {
	return Doc("schedlab/v1", verb, "target: "+target+", "+extra)
}

// On pins a pod to a node through the scheduler.
func On(node string) string { return "nodeSelector: {kubernetes.io/hostname: " + node + "}" }
