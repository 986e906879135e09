package sandbox

import (
	"bytes"
	"encoding/json"
	"strings"

	v1 "k8s.io/api/core/v1"

	"github.com/schedlab/schedlab/backend/internal/builtin"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/kinds"
)

// apiServerKeys are the prefixes, below kinds.EtcdRoot, of keys that belong to one run of the API server.
// They are not kept in a session, since they would mislead the next run.
var apiServerKeys = []string{
	"masterleases/",
	"peerserverleases/",
	"leases/kube-system/apiserver-",
	"configmaps/kube-system/extension-apiserver-authentication",
}

// sessionResource returns the resource of an etcd key, such as "pods". It returns "" for a key that is
// not kept in a session.
func sessionResource(key string) string {
	path, inRegistry := strings.CutPrefix(key, kinds.EtcdRoot)
	if !inRegistry {
		return ""
	}
	for _, prefix := range apiServerKeys {
		if strings.HasPrefix(path, prefix) {
			return ""
		}
	}
	return kinds.ResourceOf(key)
}

// withoutSecretValues returns an etcd value as it is, unless it is a Secret.
// A Secret keeps its keys and loses their values, which no scheduler reads.
func withoutSecretValues(resource string, value []byte) ([]byte, error) {
	if resource != "secrets" {
		return value, nil
	}
	var secret v1.Secret
	if _, _, err := builtin.Decoder().Decode(value, nil, &secret); err != nil {
		return nil, err
	}
	for key := range secret.Data {
		secret.Data[key] = []byte{}
	}
	secret.Annotations = nil // tools keep copies of the manifest there
	secret.Immutable = nil   // an immutable Secret could not be filled again
	secret.APIVersion = "v1"
	secret.Kind = "Secret"
	return json.Marshal(&secret)
}

// isFinishedPod reports whether an etcd value is a pod in the phase Succeeded or Failed.
func isFinishedPod(value []byte) bool {
	// Few pods contain either word, so few have to be decoded.
	if !bytes.Contains(value, []byte(v1.PodSucceeded)) && !bytes.Contains(value, []byte(v1.PodFailed)) {
		return false
	}
	var pod v1.Pod
	_, _, err := builtin.Decoder().Decode(value, nil, &pod)
	return err == nil && cluster.Finished(&pod)
}
