package importer

import (
	"cmp"
	"errors"
	"path/filepath"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/internal/redaction"
	"github.com/schedlab/schedlab/backend/manifest/dump"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/textfile"
)

// stdinName is the name that an import's origin has if the import was read from standard input.
const stdinName = "stdin"

// fileReader decodes the items of a dump or a recording. Anything in a file may be wrong, so it gathers every problem
// with its line, and does not stop at the first.
type fileReader struct {
	decoder   decoder
	collector *collector
	problems  problem.Problems
	// podKeys holds the etcd key of each pod by its UID.
	podKeys map[types.UID]string
}

func newFileReader(path string, asked model.ImportFilter, host Host) (*fileReader, error) {
	filter, err := newFilter(asked)
	if err != nil {
		return nil, err
	}
	collector := newCollector(filter, originOfFile(path, host.RedactionKey), host.RedactionKey)
	collector.fromFile = true
	return &fileReader{
		decoder:   decoder{filter: filter, redactionKey: host.RedactionKey},
		collector: collector,
		podKeys:   map[types.UID]string{},
	}, nil
}

// originOfFile names a dump or a recording. Its folders may name the user, so they are kept only as a digest.
func originOfFile(path string, redactionKey []byte) model.Origin {
	absolute, err := filepath.Abs(textfile.ExpandHome(path))
	if err != nil || path == "-" {
		return model.Origin{Name: stdinName}
	}
	origin := model.Origin{Name: filepath.Base(absolute)}
	if resolved, err := filepath.EvalSymlinks(absolute); err == nil {
		origin.SourceID = redaction.NewDigester(redactionKey).Hash(resolved)
	}
	return origin
}

// refuse records a problem at the item's line.
func (r *fileReader) refuse(item dump.Item, format string, args ...any) {
	r.problems = append(r.problems, item.Problem(format, args...))
}

// readObject decodes an item that an event, such as eventAdd, is about. The item of an eventDelete needs only a name.
// It returns false if the item has a problem, or is of a kind that is not imported.
func (r *fileReader) readObject(item dump.Item, event string, now time.Time) (importedObject, bool) {
	gvk := schema.FromAPIVersionAndKind(item.APIVersion, item.Kind)
	kind := cmp.Or(kinds.ForGVK(gvk), kinds.KarpenterForGVK(gvk))
	if !kind.Has(kinds.Imported) {
		r.skip(item, gvk)
		return importedObject{}, false
	}
	o, err := r.decoder.decode(kind, gvk.Version, item.JSON, now)
	if err == nil && o.incomplete && event != eventDelete {
		err = errors.New("it has no containers, or no selector")
	}
	if err != nil {
		r.refuse(item, "this %s cannot be read: %v", item.Kind, err)
		return o, false
	}
	if kind == kinds.Pod {
		r.checkPodUID(item, o)
	}
	return o, true
}

// checkPodUID refuses a pod that has the UID of an earlier pod with another name.
func (r *fileReader) checkPodUID(item dump.Item, pod importedObject) {
	if other, seen := r.podKeys[pod.uid]; seen && other != pod.key() {
		r.refuse(item, "%s has the UID of another pod, and the scheduler tells pods apart by it", pod)
		return
	}
	r.podKeys[pod.uid] = pod.key()
}

// skip counts an item of a kind that is not imported. A misspelt kind is a problem. An imported kind in an old API
// version is not, but it leaves the import without objects that it needs.
func (r *fileReader) skip(item dump.Item, gvk schema.GroupVersionKind) {
	name := item.APIVersion + " " + item.Kind
	r.collector.otherKinds[name]++
	kind := kinds.Named(gvk.Kind)
	isOldVersion := kind.Has(kinds.Imported) && kind != kinds.Event &&
		(gvk.Group == kind.Group || gvk.Group == "extensions")
	if !isOldVersion {
		r.problems = append(r.problems, item.CheckMisspeltType()...)
		return
	}
	if r.collector.otherKinds[name] == 1 && !kind.Has(kinds.Optional) {
		r.collector.markPartial("Its %s of %s are left out, because this version of Kubernetes cannot read them.",
			kind.Resource, item.APIVersion)
	}
}
