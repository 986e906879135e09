package kinds

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Karpenter's kinds are custom resources, so they are not in the table: With, Named, ForGVK, ForKey and ForName do not
// find them. etcd stores them as JSON, and the engine gets them in an autoscaling.Setup.
var (
	NodePool  = customKind("NodePool", "karpenter.sh", "nodepools", "v1")
	NodeClaim = customKind("NodeClaim", "karpenter.sh", "nodeclaims", "v1")
	// NodeClasses are those of Karpenter on AWS, of EKS Auto Mode, and of Karpenter on Azure.
	NodeClasses = []*Kind{
		customKind("EC2NodeClass", "karpenter.k8s.aws", "ec2nodeclasses", "v1"),
		customKind("NodeClass", "eks.amazonaws.com", "nodeclasses", "v1"),
		customKind("AKSNodeClass", "karpenter.azure.com", "aksnodeclasses", "v1beta1", "v1alpha2"),
	}
	// Karpenter has all of them.
	Karpenter = slices.Concat([]*Kind{NodePool, NodeClaim}, NodeClasses)
)

// definitionsPrefix begins the etcd key of every CustomResourceDefinition.
const definitionsPrefix = EtcdRoot + "apiextensions.k8s.io/customresourcedefinitions/"

func customKind(name, group, resource string, versions ...string) *Kind {
	return &Kind{
		Name: name, Group: group, Versions: versions,
		Resource: resource, EtcdPrefix: EtcdRoot + group + "/" + resource + "/",
		Flags: Imported | Optional | OfKarpenter,
	}
}

// DefinitionName returns the name of the CustomResourceDefinition of one of Karpenter's kinds.
func (k *Kind) DefinitionName() string { return k.Resource + "." + k.Group }

// DefinitionKey returns the etcd key of that definition.
func (k *Kind) DefinitionKey() string { return definitionsPrefix + k.DefinitionName() }

// KarpenterNamed is Named for Karpenter's kinds.
func KarpenterNamed(name string) *Kind {
	return karpenterKind(func(kind *Kind) bool { return kind.Name == name })
}

// KarpenterForGVK is ForGVK for Karpenter's kinds.
func KarpenterForGVK(gvk schema.GroupVersionKind) *Kind {
	return karpenterKind(func(kind *Kind) bool {
		return kind.Name == gvk.Kind && kind.Group == gvk.Group && slices.Contains(kind.Versions, gvk.Version)
	})
}

// KarpenterForKey is ForKey for Karpenter's kinds.
func KarpenterForKey(key string) *Kind {
	return karpenterKind(func(kind *Kind) bool { return strings.HasPrefix(key, kind.EtcdPrefix) })
}

// KarpenterForName is ForName for Karpenter's kinds.
func KarpenterForName(typed string) *Kind {
	return karpenterKind(func(kind *Kind) bool { return kind.isMeantBy(typed) })
}

func karpenterKind(matches func(*Kind) bool) *Kind {
	if i := slices.IndexFunc(Karpenter, matches); i >= 0 {
		return Karpenter[i]
	}
	return nil
}

// isKarpenterDefinition reports whether an etcd key is that of the definition of one of Karpenter's kinds.
func isKarpenterDefinition(key string) bool {
	name, isDefinition := strings.CutPrefix(key, definitionsPrefix)
	return isDefinition && karpenterKind(func(kind *Kind) bool { return kind.DefinitionName() == name }) != nil
}
