package compare

import (
	"fmt"
	"testing"
)

func TestAnOperatorsNodeIsAChangeAndItsDaemonDoesNotMove(t *testing.T) {
	const owned = `{"apiVersion": "v1", "kind": %q, "metadata": {"name": %q, "ownerReferences": [{"apiVersion": %q, "kind": %q, "name": "o", "uid": "o", "controller": true}]}, "spec": %s}`
	with := func(node string) Side {
		return Side{Objects: map[string][]byte{
			"/registry/minions/" + node:      fmt.Appendf(nil, owned, "Node", node, "example.com/v1", "NodeClaim", "{}"),
			"/registry/pods/default/" + node: fmt.Appendf(nil, owned, "Pod", node, "apps/v1", "DaemonSet", `{"nodeName": "`+node+`"}`),
		}}
	}
	if c, err := Of(with("a"), with("b")); err != nil || c.Headline != "0 pods moved, 1 new, 1 gone, 2 objects changed" {
		t.Errorf("got %q, %v", c.Headline, err)
	}
}
