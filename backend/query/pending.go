package query

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/store"
	"github.com/schedlab/schedlab/backend/view"
	"github.com/schedlab/schedlab/backend/whatif"
)

// PendingRequest asks what is Pending, and why.
type PendingRequest struct {
	// Namespace narrows the answer, and never the cluster that is simulated. The empty one means all.
	Namespace string
	// Fixes is for how many of the first groups a fix is looked for.
	Fixes int
	// NoAutoscale leaves out what the cluster's autoscalers would do.
	NoAutoscale bool
	// Progress is told of each search for a fix. It may be nil.
	Progress func(whatif.Progress)
}

// Pending is every cause for which pods have no node. Its JSON is what `schedlab pending` prints.
type Pending struct {
	// Session is absent unless the cluster is that of a stored session.
	Session string `json:"session,omitempty"`
	// Origin and Mode are absent unless the cluster was imported.
	Origin *model.Origin `json:"origin,omitempty"`
	Mode   model.Mode    `json:"mode,omitempty"`
	// Namespace is absent if the groups are those of all namespaces.
	Namespace string `json:"namespace,omitempty"`
	// Groups come most urgent first, except that every cause comes once before any comes again.
	Groups []PendingGroup `json:"groups"`
	// Unfixed counts the last groups, for which no fix was looked for.
	Unfixed int `json:"unfixed"`
	// Stuck are the pods, as NAMESPACE/NAME, that have a node but cannot start or cannot leave.
	Stuck []string `json:"stuck"`
	// Caveats are sentences on why the real cluster might decide otherwise.
	Caveats []string `json:"caveats"`
}

// PendingGroup is the pods of one workload that lack a node for one cause, or one such pod that has no workload.
type PendingGroup struct {
	Namespace string `json:"namespace"`
	// Workload reads like "Deployment web". It is empty for a bare pod.
	Workload string `json:"workload"`
	// Pods counts the pods.
	Pods int `json:"pods"`
	// Pod is the name of the first, which the headline and the fix are about. It is empty if NeverCreated is set.
	Pod string `json:"pod"`
	// NeverCreated means that the pods do not exist, so that the scheduler never saw them.
	NeverCreated bool          `json:"neverCreated,omitempty"`
	Cause        explain.Cause `json:"cause"`
	Headline     string        `json:"headline"`
	// Varies means that another pod's headline has other details, such as the name of its own claim.
	Varies bool `json:"varies,omitempty"`
	// Fix is the best one. It is null if none was found, or none was looked for.
	Fix *whatif.Fix `json:"fix"`

	priority int32
}

// TypedName returns a name by which FindPod finds what the group's headline is about.
func (g PendingGroup) TypedName() string {
	if !g.NeverCreated {
		return g.Namespace + "/" + g.Pod
	}
	kind, name, _ := strings.Cut(g.Workload, " ")
	return objectName{g.Namespace, kind, name}.fullName()
}

// Pending returns the groups of the window's Pending list, each with its best fix.
// A namespace that the cluster does not have is bad input.
func (s *Service) Pending(ctx context.Context, request PendingRequest) (*Pending, error) {
	present := s.Present()
	if err := s.checkNamespace(present, request.Namespace); err != nil {
		return nil, err
	}
	listed, err := view.New(present.Cluster, present.Explainer, s.file.Store()).PendingGroups(request.Namespace)
	if err != nil {
		return nil, err
	}
	groups := inOrderOfUrgency(lists.Map(listed, groupOf))
	groups = append(groups, neverCreatedGroups(present.Explainer, request.Namespace)...)
	pending := &Pending{
		Session:   s.file.Name(),
		Namespace: request.Namespace,
		Groups:    withEachCauseFirst(groups),
		Unfixed:   max(len(groups)-request.Fixes, 0),
		Stuck:     stuckPods(present, request.Namespace),
	}
	if imported := present.State.Import; imported != nil {
		pending.Origin = &imported.Origin
		pending.Mode = present.State.Settings.ShownMode()
	}
	pending.Caveats, err = s.pendingCaveats(present, pending.Groups)
	if err != nil {
		return nil, err
	}
	return pending, s.addBestFixes(ctx, pending.Groups[:len(groups)-pending.Unfixed], request)
}

// checkNamespace refuses an unknown namespace, of which it would be misleading to say that nothing is Pending there.
func (s *Service) checkNamespace(present Present, namespace string) error {
	names := present.Cluster.Namespaces()
	if namespace == "" || slices.Contains(names, namespace) {
		return nil
	}
	err := s.file.Store().ObjectsUnder(kinds.Namespace.EtcdPrefix, func(o store.Object) error {
		names = append(names, strings.TrimPrefix(o.Key, kinds.Namespace.EtcdPrefix))
		return nil
	})
	if err != nil || slices.Contains(names, namespace) {
		return err
	}
	slices.Sort(names)
	hint := problem.DidYouMean(namespace, slices.Compact(names))
	if imported := present.State.Import; imported != nil && imported.Origin.Partial {
		return problem.Invalid("there is no namespace %q in the part of the cluster that was read%s", namespace, hint)
	}
	return problem.Invalid("there is no namespace %q%s", namespace, hint)
}

func groupOf(listed view.PendingGroup) PendingGroup {
	first := listed.Pods[0]
	return PendingGroup{
		Namespace: first.Namespace,
		Workload:  first.Workload,
		Pods:      listed.Count,
		Pod:       first.Name,
		Cause:     listed.Cause,
		Headline:  listed.Headline,
		Varies:    listed.Varies,
		priority:  first.Priority,
	}
}

// inOrderOfUrgency sorts the groups by priority, and then by their number of pods.
func inOrderOfUrgency(groups []PendingGroup) []PendingGroup {
	slices.SortStableFunc(groups, func(a, b PendingGroup) int {
		return cmp.Or(cmp.Compare(b.priority, a.priority), b.Pods-a.Pods)
	})
	return groups
}

// withEachCauseFirst moves the first group of each cause to the front, so that a list that is cut short has them all.
func withEachCauseFirst(groups []PendingGroup) []PendingGroup {
	firsts := []PendingGroup{}
	var others []PendingGroup
	for _, group := range groups {
		if slices.ContainsFunc(firsts, func(first PendingGroup) bool { return first.Cause == group.Cause }) {
			others = append(others, group)
		} else {
			firsts = append(firsts, group)
		}
	}
	return append(firsts, others...)
}

func stuckPods(present Present, namespace string) []string {
	stuck := []string{}
	for _, pod := range present.Cluster.Pods {
		if (namespace == "" || pod.Namespace == namespace) && present.Explainer.WhyStuck(pod) != "" {
			stuck = append(stuck, pod.Namespace+"/"+pod.Name)
		}
	}
	return stuck
}

// addBestFixes gives each group the first of its pod's fixes, and adds to its headline what an autoscaler would do.
func (s *Service) addBestFixes(ctx context.Context, groups []PendingGroup, request PendingRequest) error {
	for i := range groups {
		group := &groups[i]
		if group.NeverCreated {
			continue
		}
		if request.Progress != nil {
			request.Progress(whatif.Progress{Doing: "Testing fixes", Done: i, Total: len(groups)})
		}
		result, err := s.Fixes(ctx, group.Namespace, group.Pod, request.NoAutoscale)
		if err != nil {
			return err
		}
		if result.PodHeadline != nil {
			group.Headline = result.PodHeadline.Headline
		}
		if len(result.Fixes) > 0 {
			group.Fix = &result.Fixes[0]
		}
	}
	return nil
}
