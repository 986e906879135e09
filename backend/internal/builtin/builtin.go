// Package builtin knows the Go types of Kubernetes' own kinds, and of no others.
//
// client-go's global scheme cannot say what is built in, because libraries such as Karpenter and Helm add their own
// kinds to it as the program starts.
package builtin

import (
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/kubernetes/scheme"
)

// Scheme returns the scheme of the built-in kinds, which must not be changed. It is made at the first call, since most
// child processes never need it.
var Scheme = sync.OnceValue(func() *runtime.Scheme {
	known := runtime.NewScheme()
	metav1.AddToGroupVersion(known, schema.GroupVersion{Version: "v1"})
	utilruntime.Must(AddToScheme(known))
	return known
})

// AddToScheme adds the built-in kinds to another scheme.
func AddToScheme(other *runtime.Scheme) error { return scheme.AddToScheme(other) }

// Decoder returns a decoder of built-in objects in protobuf, JSON or YAML. It converts and defaults nothing.
var Decoder = sync.OnceValue(func() runtime.Decoder {
	return serializer.NewCodecFactory(Scheme()).UniversalDeserializer()
})

// Encoder returns an encoder that writes a built-in object as the API server stores it in etcd.
var Encoder = sync.OnceValue(func() runtime.Encoder { return protobuf.NewSerializer(Scheme(), Scheme()) })
