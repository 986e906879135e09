package view

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// maxFound is how many pods, how many nodes and how many workloads a search returns.
const maxFound = 6

// Search finds nodes, workloads and pods by a part of their names.
func (v Views) Search(text string) []Found {
	found, text := []Found{}, strings.ToLower(strings.TrimSpace(text))
	add := func(kind string, object metav1.Object, left *int) {
		if *left > 0 && strings.Contains(object.GetName(), text) {
			found = append(found, Found{Kind: kind, Namespace: object.GetNamespace(), Name: object.GetName()})
			*left--
		}
	}
	nodes, workloads := maxFound, maxFound
	for _, node := range v.cluster.Nodes {
		add("Node", node, &nodes)
	}
	for _, w := range v.cluster.Workloads {
		if v.cluster.Owner(w) == nil {
			add(w.Kind, w, &workloads)
		}
	}
	for _, pod := range v.cluster.PodsNamed(text, maxFound) {
		found = append(found, Found{Kind: "Pod", Namespace: pod.Namespace, Name: pod.Name})
	}
	return found
}

// PodNames lists every pod as NAMESPACE/NAME, and one of the default namespace also by its name alone.
func (v Views) PodNames() (names []string) {
	for _, pod := range v.cluster.Pods {
		if names = append(names, pod.Namespace+"/"+pod.Name); pod.Namespace == metav1.NamespaceDefault {
			names = append(names, pod.Name)
		}
	}
	return names
}

// NodeNames lists every node.
func (v Views) NodeNames() (names []string) {
	for _, node := range v.cluster.Nodes {
		names = append(names, node.Name)
	}
	return names
}
