package importer

import (
	"maps"
	"slices"
	"time"

	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/internal/phrase"
	"github.com/schedlab/schedlab/backend/internal/redaction"
	"github.com/schedlab/schedlab/backend/model"
)

// collector gathers decoded objects into an Import, and writes the record of what was read, skipped and changed.
type collector struct {
	filter *filter
	record model.ImportRecord
	// keyID names the key of the placeholders. It is empty if that is not known.
	keyID string
	// objects holds the objects by etcd key.
	objects map[string]importedObject
	// states holds the kinds that a server does not serve, or does not allow the login to list in full.
	states map[*kinds.Kind]model.KindState

	// fromFile means that the source is a dump or a recording. A file with no objects of a kind may have left them out,
	// whereas a server says whether it has any.
	fromFile bool
	// hasOwnOrigin means that the file is a recording that Schedlab made, which states its version and what it lacks.
	hasOwnOrigin bool
	// laterChanges are a recording's changes. A kind that appears only in those is not missing.
	laterChanges []Change
	// otherKinds counts a file's objects of kinds that are not imported, by names such as "example.com/v1 Widget".
	otherKinds map[string]int
}

func newCollector(filter *filter, origin model.Origin, redactionKey []byte) *collector {
	return &collector{
		filter:     filter,
		keyID:      redaction.KeyID(redactionKey),
		record:     model.ImportRecord{Origin: origin, Skipped: []string{}, Changed: []string{}},
		objects:    map[string]importedObject{},
		states:     map[*kinds.Kind]model.KindState{},
		otherKinds: map[string]int{},
	}
}

// add keeps an object, unless the filter has left it out.
func (c *collector) add(o importedObject) {
	if o.value != nil {
		c.objects[o.key()] = o
	}
	// A file may have been redacted before, as one that Schedlab has exported is. Only a recording says with which key.
	if o.wasRedacted && c.fromFile && !c.hasOwnOrigin {
		c.keyID = ""
	}
}

// has reports whether a cluster-scoped object has been added.
func (c *collector) has(kind *kinds.Kind, name string) bool {
	_, found := c.objects[kind.Key("", name)]
	return found
}

// finish checks what has been collected, completes the record, and returns the import.
func (c *collector) finish() (*Import, error) {
	c.record.Origin.ImportFilter = c.filter.ImportFilter
	for _, caution := range c.filter.cautions() {
		c.markPartial("%s", caution)
	}
	if c.filter.selectsNodes() {
		c.dropPodsOnMissingNodes()
	}
	if err := c.checkSize(); err != nil {
		return nil, err
	}
	counts := c.countByKind()
	c.noteCounts(counts)
	c.noteMissingKinds(counts)
	c.noteFewNamespaces()
	if counts[kinds.Node] > 0 {
		c.notePodsOnMissingNodes()
	}
	c.noteOtherKinds()
	c.noteKarpenter(counts)
	c.noteChangedObjects(counts)
	if c.fromFile {
		c.inferTimeAndVersion()
	}
	if err := c.addMissingNamespaces(); err != nil {
		return nil, err
	}
	if c.record.Origin.Cautions == nil {
		c.record.Origin.Cautions = []string{} // an empty list in JSON, and not null
	}
	result := &Import{ImportRecord: c.record, keyID: c.keyID}
	for _, key := range slices.Sorted(maps.Keys(c.objects)) {
		result.objects = append(result.objects, c.objects[key])
	}
	return result, nil
}

// isOnMissingNode reports whether the object is a pod that is bound to a node that has not been added.
func (c *collector) isOnMissingNode(o importedObject) bool {
	return o.nodeName != "" && !c.has(kinds.Node, o.nodeName)
}

// dropPodsOnMissingNodes drops the pods of the nodes that the node selector has left out.
func (c *collector) dropPodsOnMissingNodes() {
	before := len(c.objects)
	maps.DeleteFunc(c.objects, func(_ string, o importedObject) bool { return c.isOnMissingNode(o) })
	if dropped := before - len(c.objects); dropped > 0 {
		c.addSkipped("%s on nodes that were left out.", phrase.Count(dropped, "pod"))
	}
}

func (c *collector) countByKind() map[*kinds.Kind]int {
	counts := map[*kinds.Kind]int{}
	for _, o := range c.objects {
		counts[o.kind]++
	}
	return counts
}

// inferTimeAndVersion works out what only a server could have said. The time of a file is the latest that its objects
// mention, and its Kubernetes version is that of its newest kubelet.
func (c *collector) inferTimeAndVersion() {
	origin := &c.record.Origin
	var latest time.Time
	newest := version.MajorMinor(0, 0)
	for _, o := range c.objects {
		if o.latestTime.After(latest) {
			latest = o.latestTime
		}
		kubelet, err := version.ParseGeneric(o.kubeletVersion)
		if err == nil && kubelet.GreaterThan(newest) && !c.hasOwnOrigin {
			newest = kubelet
			origin.Version = o.kubeletVersion
		}
	}
	if origin.Taken == "" {
		origin.Taken = model.Timestamp(latest)
	}
}

// addMissingNamespaces makes up each Namespace that objects are in, but that the import lacks.
func (c *collector) addMissingNamespaces() error {
	missing := sets.New[string]()
	for _, o := range c.objects {
		if o.namespace != "" && !c.has(kinds.Namespace, o.namespace) {
			missing.Insert(o.namespace)
		}
	}
	for name := range missing {
		namespace, err := madeUp(kinds.Namespace, &v1.Namespace{
			ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{v1.LabelMetadataName: name}},
			Spec:       v1.NamespaceSpec{Finalizers: []v1.FinalizerName{v1.FinalizerKubernetes}},
			Status:     v1.NamespaceStatus{Phase: v1.NamespaceActive},
		})
		if err != nil {
			return err
		}
		c.add(namespace)
	}
	if n := missing.Len(); n > 0 {
		c.addChanged("%s made up for objects that are in %s: %s.",
			phrase.Count(n, "namespace"), phrase.Agree(n, "it", "them"), phrase.List(sets.List(missing)))
	}
	return nil
}
