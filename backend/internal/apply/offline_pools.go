package apply

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/whatif"
)

// poolEdit is a NodePool or a node class that a change writes or deletes.
type poolEdit struct {
	// stored is the object before the change, and is nil for a new one.
	stored *unstructured.Unstructured
	place  whatif.Place
}

// editPool records what the change makes of a NodePool or a node class. Before or after is nil if there is none.
func (p *planner) editPool(subject manifest.Object, before, after *unstructured.Unstructured) {
	key := keyOf(cmp.Or(after, before))
	if earlier, found := p.poolEdits[key]; found {
		before = earlier.stored
	}
	p.poolEdits[key] = poolEdit{stored: before, place: placeOf(subject)}
	p.cluster.known[key] = after
}

// planPools sets the plan's PoolChange, unless the pools and the node classes end as they began.
func (p *planner) planPools(ctx context.Context) error {
	maps.DeleteFunc(p.poolEdits, func(key string, edit poolEdit) bool {
		return isSameToKarpenter(edit.stored, p.cluster.known[key])
	})
	if len(p.poolEdits) == 0 {
		return nil
	}
	var objects []*unstructured.Unstructured
	for _, kind := range slices.Concat([]*kinds.Kind{kinds.NodePool}, kinds.NodeClasses) {
		found, err := p.list(ctx, resourceOf(kind), "", "")
		if err != nil {
			return err
		}
		for i := range found {
			objects = append(objects, &found[i])
		}
	}
	setup := autoscaling.SetupOf(objects)
	p.plan.Change.Pools = &whatif.PoolChange{
		NodePools:   setup.NodePools,
		NodeClasses: setup.NodeClasses,
		Places:      p.placesOfPools(setup),
	}
	return nil
}

// placesOfPools returns where the change edits each NodePool, or else the node class of that pool.
func (p *planner) placesOfPools(after autoscaling.Setup) map[string]whatif.Place {
	places := map[string]whatif.Place{}
	for _, pool := range after.DecodedPools() {
		class := pool.Spec.Template.Spec.NodeClassRef
		if class == nil || kinds.KarpenterNamed(class.Kind) == nil {
			continue
		}
		if edit, found := p.poolEdits[kinds.KarpenterNamed(class.Kind).Key("", class.Name)]; found {
			places[pool.Metadata.Name] = edit.place
		}
	}
	for key, edit := range p.poolEdits {
		if name, isPool := strings.CutPrefix(key, kinds.NodePool.EtcdPrefix); isPool {
			places[name] = edit.place
		}
	}
	return places
}

// isSameToKarpenter reports whether two versions of a NodePool or a node class agree in all that the engine reads.
// Either may be nil.
func isSameToKarpenter(a, b *unstructured.Unstructured) bool {
	if a == nil || b == nil {
		return a == b
	}
	return equality.Semantic.DeepEqual(specOf(a), specOf(b))
}

// specOf returns what the engine reads of the spec of a NodePool or a node class.
func specOf(object *unstructured.Unstructured) any {
	setup := autoscaling.SetupOf([]*unstructured.Unstructured{object})
	if pools := setup.DecodedPools(); len(pools) > 0 {
		return pools[0].Spec
	}
	return setup.NodeClasses
}
