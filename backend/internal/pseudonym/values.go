package pseudonym

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime/schema"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/sets"
	configv1 "k8s.io/kube-scheduler/config/v1"

	"github.com/schedlab/schedlab/backend/internal/builtin"
)

// Keys of manifests, patches and configurations, by what they hold.
var (
	// userMaps are the maps whose keys the user chooses.
	userMaps = sets.New("labels", "annotations", "matchLabels", "nodeSelector")
	// resourceLists map resources to quantities.
	resourceLists = sets.New("requests", "limits", "capacity", "allocatable", "overhead")
	// freeKeys hold text of any kind. So does "value", except in a toleration or a taint.
	freeKeys = sets.New("command", "args", "image", "description", "path", "mountPath", "subPath", "workingDir")
)

// position is the key of a value, and the key of the map that holds it. The items of a list have the list's position.
// Either key is empty if it is not known, as at the start of a diff's hunk.
type position struct{ parent, key string }

// isField reports whether the key is one of Kubernetes' or Schedlab's fields.
func (p position) isField() bool {
	return !userMaps.Has(p.parent) && (allowed().fields.Has(p.key) || p.key == "$patch")
}

// value rewrites a value that was decoded from JSON or YAML.
func (r *Replacer) value(value any, at position) any {
	switch value := value.(type) {
	case map[string]any:
		replaced := make(map[string]any, len(value))
		for key, child := range value {
			inner := position{parent: at.key, key: key}
			replaced[r.key(inner)] = r.value(child, inner)
		}
		return replaced
	case []any:
		replaced := make([]any, len(value))
		for i, item := range value {
			replaced[i] = r.value(item, at)
		}
		return replaced
	case string:
		return r.text(value, at)
	case nil, bool:
		return value
	default:
		return r.number(value, at)
	}
}

// maxFieldNumber is the first number with more digits than a priority has.
const maxFieldNumber = 1e10

// number keeps an amount of a resource, and a number of ordinary size in one of Kubernetes' fields.
// Any other may identify something, as an account's ID in a custom plugin's arguments does.
func (r *Replacer) number(value any, at position) any {
	text := fmt.Sprint(value)
	size, _ := strconv.ParseFloat(text, 64) // the value is an int64 or a float64
	if at.isAmount() || (at.isField() && math.Abs(size) < maxFieldNumber) {
		return value
	}
	return r.FreeText(text)
}

// isAmount reports whether a quantity at this position is an amount of a resource.
// In a diff's hunk the parent may be unknown, so the resources that have long amounts are also known by their keys.
func (p position) isAmount() bool {
	if resourceLists.Has(p.parent) {
		// Some lists of objects have the same key as a list of resources, such as a ResourceClaim's requests.
		return !p.isField() || isTerm(p.key)
	}
	return !userMaps.Has(p.parent) && (p.key == "memory" || p.key == "ephemeral-storage")
}

// key rewrites the key at a position.
func (r *Replacer) key(at position) string {
	if at.isField() {
		return at.key
	}
	return r.Names(at.key)
}

// text rewrites a string by what its position holds.
func (r *Replacer) text(text string, at position) string {
	switch {
	case at.isAmount() && isQuantity(text):
		return text
	case at.isField() && at.key == "kind":
		return r.Kind(text)
	case at.isField() && at.key == "apiVersion":
		return r.apiVersion(text)
	case at.key == "$patch" && (text == "replace" || text == "delete"):
		return text
	case r.holdsFreeText(at), strings.ContainsAny(text, " \n"):
		return r.FreeText(text)
	default:
		return r.Names(text)
	}
}

func isQuantity(text string) bool {
	_, err := resource.ParseQuantity(text)
	return err == nil
}

// holdsFreeText reports whether the value may be any text, and not only names.
func (r *Replacer) holdsFreeText(at position) bool {
	switch {
	case at.key == "", at.parent == "annotations":
		return true
	case at.isField() && at.key == "value":
		return at.parent != "tolerations" && at.parent != "taints"
	case at.isField():
		return freeKeys.Has(at.key)
	}
	// The key of a label or of a resource is registered. That of an annotation or of a plugin's argument is not.
	for _, w := range splitWords(at.key) {
		if !r.isRegistered(w.text) && !isTerm(w.text) {
			return true
		}
	}
	return false
}

// apiVersion keeps the API versions of Kubernetes and of Schedlab, and replaces that of a custom resource.
func (r *Replacer) apiVersion(text string) string {
	version, _ := schema.ParseGroupVersion(text) // one that is not valid is not registered either
	if builtin.Scheme().IsVersionRegistered(version) || version == configv1.SchemeGroupVersion || text == "schedlab/v1" {
		return text
	}
	return r.Names(text)
}

// json rewrites an object or a patch. Text that is not JSON gets one pseudonym.
func (r *Replacer) json(text string) string {
	var value any
	if err := kjson.Unmarshal([]byte(text), &value); err != nil {
		return r.FreeText(text)
	}
	encoded, _ := json.Marshal(r.value(value, position{})) // it holds only what JSON can
	return string(encoded)
}
