package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/model"
)

// This file writes the sentences of an import's record: its cautions, and what was skipped and changed.

// addCaution tells the user of something that may make verdicts wrong.
func (c *collector) addCaution(format string, args ...any) {
	c.record.Origin.Cautions = append(c.record.Origin.Cautions, fmt.Sprintf(format, args...))
}

// markPartial records that the import certainly lacks something, and adds a caution that says what.
func (c *collector) markPartial(format string, args ...any) {
	c.record.Origin.Partial = true
	c.addCaution(format, args...)
}

func (c *collector) addSkipped(format string, args ...any) {
	c.record.Skipped = append(c.record.Skipped, fmt.Sprintf(format, args...))
}

func (c *collector) addChanged(format string, args ...any) {
	c.record.Changed = append(c.record.Changed, fmt.Sprintf(format, args...))
}

// noteCounts records the state and the count of every imported kind.
func (c *collector) noteCounts(counts map[*kinds.Kind]int) {
	for _, kind := range importedKinds {
		state := cmp.Or(c.states[kind], model.KindRead)
		if c.fromFile && counts[kind] == 0 {
			state = model.KindAbsent
		}
		c.record.Kinds = append(c.record.Kinds, model.KindCount{Kind: kind.Name, State: state, Count: counts[kind]})
	}
	c.record.Kinds = withoutAbsentKarpenterKinds(c.record.Kinds)
}

// mayHaveLeftOut reports whether the source is a file that could lack objects without saying so.
func (c *collector) mayHaveLeftOut() bool {
	return c.fromFile && !c.hasOwnOrigin
}

// neededKinds returns pods, nodes and the kinds that the objects refer to, except those that later changes bring.
func (c *collector) neededKinds() sets.Set[*kinds.Kind] {
	needed := sets.New(kinds.Pod, kinds.Node)
	for _, o := range c.objects {
		needed.Insert(o.needs...)
	}
	for _, change := range c.laterChanges {
		needed.Delete(change.object.kind)
	}
	return needed
}

// noteMissingKinds cautions about the kinds that the login may not list, and about needed kinds that the source lacks.
func (c *collector) noteMissingKinds(counts map[*kinds.Kind]int) {
	needed := c.neededKinds()
	var missing []*kinds.Kind
	for _, kind := range importedKinds {
		switch {
		case kind.Has(kinds.Optional):
		case c.states[kind] == model.KindAbsent && needed.Has(kind):
			c.markPartial("The server does not serve %s, although the import needs them, so %s.",
				kind.Resource, cmp.Or(kind.IfMissing, "going live may differ"))
		case c.states[kind] == model.KindForbidden:
			missing = append(missing, kind)
		case c.mayHaveLeftOut() && counts[kind] == 0 && needed.Has(kind):
			missing = append(missing, kind)
		}
	}

	cause := "The login may not list %s"
	if c.fromFile {
		cause = "The file has no %s"
	}
	// Kinds whose lack has the same effect share one caution.
	effects, resources := groupResources(missing, func(kind *kinds.Kind) string { return kind.IfMissing })
	for _, effect := range effects {
		if effect != "" {
			c.markPartial(cause+", so %s.", strings.Join(resources[effect], ", "), effect)
		}
	}
	if harmless := resources[""]; len(harmless) > 0 {
		const effect = ". That changes no verdict, but may change what happens once live."
		c.markPartial(cause+effect, strings.Join(harmless, ", "))
	}
}

// groupResources sorts the kinds' resources into groups. It returns the groups in the order of their first kinds.
func groupResources(list []*kinds.Kind, groupOf func(*kinds.Kind) string) ([]string, map[string][]string) {
	var groups []string
	resources := map[string][]string{}
	for _, kind := range list {
		group := groupOf(kind)
		if resources[group] == nil {
			groups = append(groups, group)
		}
		resources[group] = append(resources[group], kind.Resource)
	}
	return groups, resources
}

// noteFewNamespaces cautions if a file seems to hold only some of a cluster's namespaces. Every real cluster has pods
// in kube-system, and `kubectl cluster-info dump` takes only that namespace and one more unless it gets -A.
func (c *collector) noteFewNamespaces() {
	if !c.mayHaveLeftOut() || len(c.filter.Namespaces) > 0 {
		return
	}
	namespaces := sets.New[string]()
	for _, o := range c.objects {
		if o.kind == kinds.Pod {
			namespaces.Insert(o.namespace)
		}
	}
	looksWhole := namespaces.Len() > 2 && namespaces.Has(metav1.NamespaceSystem)
	if namespaces.Len() > 0 && !looksWhole {
		c.addCaution("All imported pods are in %s. If other namespaces have pods too, nodes look emptier here than they are.",
			phrase.List(sets.List(namespaces)))
	}
}

func (c *collector) notePodsOnMissingNodes() {
	pods := 0
	for _, o := range c.objects {
		if c.isOnMissingNode(o) && !o.finished {
			pods++
		}
	}
	if pods > 0 {
		c.addCaution("%s %s on nodes that the import does not have. Going live deletes %s.",
			phrase.Count(pods, "pod"), phrase.Agree(pods, "is", "are"), phrase.Agree(pods, "it", "them"))
	}
}

func (c *collector) noteOtherKinds() {
	for _, name := range slices.Sorted(maps.Keys(c.otherKinds)) {
		c.addSkipped("%s of %s, which is not imported.", phrase.Count(c.otherKinds[name], "object"), name)
	}
}

// maxUnknownFields is how many unknown fields the record names.
const maxUnknownFields = 20

// noteChangedObjects records how the objects differ from the source's.
func (c *collector) noteChangedObjects(counts map[*kinds.Kind]int) {
	redacted := 0
	objectsWithField := map[string]int{}
	for _, o := range c.objects {
		redacted += o.redactedValues
		for _, field := range o.unknownFields {
			objectsWithField[o.kind.Name+" field "+field]++
		}
	}
	if redacted > 0 {
		c.addChanged("%s redacted: env values, commands, driver settings, "+
			"and the annotations, messages and other text that scheduling does not read.", phrase.Count(redacted, "value"))
	}
	if services := counts[kinds.Service]; services > 0 {
		c.addChanged("%s made headless. The scheduler reads only the selector.", phrase.Count(services, "Service"))
	}
	for i, field := range slices.Sorted(maps.Keys(objectsWithField)) {
		if i == maxUnknownFields {
			c.addChanged("%s dropped.", phrase.Count(len(objectsWithField)-i, "more unknown field"))
			break
		}
		c.addChanged("%s dropped from %s: this version of Kubernetes does not have it.",
			field, phrase.Count(objectsWithField[field], "object"))
	}
}
