// Package kindcheck tells a misspelt or outdated apiVersion or kind from that of a custom resource.
package kindcheck

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/schedlab/schedlab/backend/internal/builtin"
	"github.com/schedlab/schedlab/backend/manifest/action"
	"github.com/schedlab/schedlab/backend/manifest/schedulerconfig"
	"github.com/schedlab/schedlab/backend/manifest/yamldoc"
	"github.com/schedlab/schedlab/backend/problem"
)

// Mistake is what is wrong with an object's apiVersion or kind.
type Mistake struct {
	// Field is "apiVersion" or "kind".
	Field string
	// Message says what is wrong, and what was probably meant.
	Message string
	// meant is the kind that was probably meant, or empty.
	meant string
}

// At returns the mistake as a problem at its field in the object's source.
func (m *Mistake) At(object yamldoc.Source) problem.Problem {
	return object.At(m.Field, "%s", m.Message)
}

var prereleaseVersion = regexp.MustCompile(`^v\d+(alpha|beta)\d+$`)

// Offline finds the mistakes in an apiVersion and a kind that need no cluster to be sure of.
// It returns nil for what may be a custom resource, and for a removed kind or version that does not bear on scheduling.
func Offline(apiVersion, kind string) *Mistake {
	written := schema.FromAPIVersionAndKind(apiVersion, kind)
	kindsOfGroup, isBuiltInGroup := kindsByGroup()[written.Group]
	versionsOfKind, isBuiltInKind := builtInKinds()[kind]
	isOldPrerelease := slices.Contains(kindsOfGroup, kind) && prereleaseVersion.MatchString(written.Version)
	switch {
	case written.Group == action.Group, kind == schedulerconfig.Kind:
		return nil // these have readers of their own
	case !isBuiltInGroup && strings.Contains(written.Group, "."):
		return nil
	case slices.Contains(removedKinds, kind), slices.Contains(schedulingKinds[kind], apiVersion):
		return nil
	case isOldPrerelease && schedulingKinds[kind] != nil:
		return wrongAPIVersion(apiVersion, kind, "is no longer served")
	case isOldPrerelease, builtin.Scheme().Recognizes(written), slices.Contains(versionsOfKind, written.GroupVersion()):
		return nil
	case isBuiltInKind:
		return wrongAPIVersion(apiVersion, kind, "does not exist")
	case isBuiltInGroup:
		return unknownKind(apiVersion, written)
	default:
		// A custom resource's group has a dot, but this may be another tool's file, such as skaffold/v4.
		return misspeltGroup(apiVersion, kind)
	}
}

// Unserved finds the mistake that would be hidden by skipping an object whose kind the cluster does not serve.
// It returns nil if the object is safe to skip.
func Unserved(apiVersion, kind string) *Mistake {
	servable := schedulingKinds[kind]
	if !slices.Contains(servable, apiVersion) {
		return misspeltGroup(apiVersion, kind)
	}
	advice := "turn on its feature gate with --feature-gates, or on the Scheduler page"
	if preferred := servable[0]; preferred != apiVersion {
		advice = fmt.Sprintf("did you mean %q?", preferred)
	}
	message := fmt.Sprintf("the cluster does not serve %s in apiVersion %q; %s", kind, apiVersion, advice)
	return &Mistake{Field: "apiVersion", Message: message}
}

// InDump finds a typo or a removed version in the type of a dumped object, if it is a stable kind that bears on
// scheduling. Anything else may be what another release of Kubernetes serves, and gives nil.
func InDump(apiVersion, kind string) *Mistake {
	mistake := Offline(apiVersion, kind)
	if mistake == nil {
		mistake = misspeltGroup(apiVersion, kind)
	}
	if mistake == nil || !isTypo(kind, mistake.meant) {
		return nil
	}
	versions := schedulingKinds[mistake.meant]
	isStable := len(versions) == 1 && strings.HasSuffix(versions[0], "v1")
	if !isStable {
		return nil
	}
	return mistake
}

func wrongAPIVersion(apiVersion, kind, why string) *Mistake {
	message := fmt.Sprintf("%s %s in apiVersion %q; did you mean %q?", kind, why, apiVersion, preferredAPIVersion(kind))
	return &Mistake{Field: "apiVersion", Message: message, meant: kind}
}

// unknownKind suggests the nearest kind of the same group, or else of any group.
func unknownKind(apiVersion string, written schema.GroupVersionKind) *Mistake {
	kindsOfGroup := kindsByGroup()[written.Group]
	meant := problem.Nearest(written.Kind, kindsOfGroup)
	if meant == "" {
		meant = problem.Nearest(written.Kind, builtInKindNames())
	}
	message := fmt.Sprintf("there is no kind %q in apiVersion %q", written.Kind, apiVersion)
	switch {
	case meant == "":
		message += problem.DidYouMean(written.Kind, kindsOfGroup)
	case preferredAPIVersion(meant) == apiVersion:
		message += fmt.Sprintf("; did you mean %q?", meant)
	default:
		message += fmt.Sprintf("; did you mean %q in %q?", meant, preferredAPIVersion(meant))
	}
	return &Mistake{Field: "kind", Message: message, meant: meant}
}

// misspeltGroup finds a built-in kind under a group that only resembles its own.
// That is not always a mistake, since a CustomResourceDefinition could define the group.
func misspeltGroup(apiVersion, kind string) *Mistake {
	written := schema.FromAPIVersionAndKind(apiVersion, kind)
	if _, isBuiltIn := kindsByGroup()[written.Group]; isBuiltIn {
		return nil
	}
	meant := problem.Nearest(kind, builtInKindNames())
	resembles := func(served schema.GroupVersion) bool { return resemblesGroup(written.Group, served.Group) }
	switch {
	case !isTypo(kind, meant) || !slices.ContainsFunc(builtInKinds()[meant], resembles):
		return nil
	case kind == meant:
		return wrongAPIVersion(apiVersion, kind, "does not exist")
	default:
		return unknownKind(apiVersion, written)
	}
}

// resemblesGroup reports whether a group looks like a mistake for a built-in one, like apps.k8s.io or sheduling.k8s.io.
func resemblesGroup(written, builtIn string) bool {
	if strings.HasSuffix(written, ".x-k8s.io") {
		return false // the community's custom resources, which reuse names such as PodGroup
	}
	if builtIn == action.Group && strings.HasPrefix(written, action.Group+".") {
		return true
	}
	return withoutDomain(written) == withoutDomain(builtIn) || isTypo(written, builtIn)
}

// withoutDomain returns a group without Kubernetes' domain. The core group is "core".
func withoutDomain(group string) string {
	group = strings.TrimSuffix(cmp.Or(group, "core"), ".k8s.io")
	return strings.TrimSuffix(group, ".kubernetes.io")
}

// isTypo reports whether two words differ by no more than case and two letters.
func isTypo(written, meant string) bool {
	return levenshtein.ComputeDistance(strings.ToLower(written), strings.ToLower(meant)) <= 2
}
