package builtin_test

import (
	"testing"

	v1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/schedlab/schedlab/backend/internal/builtin"
	"github.com/schedlab/schedlab/backend/testkit/want"
)

func TestWhatALibraryRegistersIsNotBuiltIn(t *testing.T) {
	own := len(scheme.Scheme.AllKnownTypes())
	pool := schema.GroupVersionKind{Group: "karpenter.sh", Version: "v1", Kind: "NodePool"}
	scheme.Scheme.AddKnownTypeWithName(pool, &v1.Node{})
	want.Equal(t, "a NodePool is built in", builtin.Scheme().Recognizes(pool), false)
	want.Equal(t, "the number of kinds", len(builtin.Scheme().AllKnownTypes()), own)
}
