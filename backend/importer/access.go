package importer

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	v1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/version"

	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/internal/kubectl"
	"github.com/schedlab/schedlab/backend/model"
)

// CheckAccess finds out which of the imported kinds the login may list, by listing one object of each. If the login may
// list pods only in its context's namespace, the source reads only that namespace from then on.
func (s *Source) CheckAccess(ctx context.Context) (model.Access, error) {
	serverVersion, err := s.serverVersion(ctx)
	if err != nil {
		return model.Access{}, err
	}
	access := model.Access{Version: serverVersion, Kinds: make([]model.KindCount, len(importedKinds))}
	if len(s.filter.Namespaces) == 0 {
		access.OnlyNamespace = s.onlyNamespace(ctx)
	}
	if access.OnlyNamespace != "" {
		s.filter.Namespaces = []string{access.OnlyNamespace}
	}

	discovery := &discovery{client: s.client}
	streams := make([][]*stream, len(importedKinds))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(maxParallelRequests)
	for i, kind := range importedKinds {
		group.Go(func() error {
			allowed, state, err := s.checkKind(ctx, discovery, kind)
			streams[i] = allowed
			access.Kinds[i] = model.KindCount{Kind: kind.Name, State: state}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return access, err
	}
	s.streams = slices.Concat(streams...)
	access.Kinds = withoutAbsentKarpenterKinds(access.Kinds)

	isForbidden := func(kind model.KindCount) bool { return kind.State == model.KindForbidden }
	if access.OnlyNamespace != "" || slices.ContainsFunc(access.Kinds, isForbidden) {
		access.ClusterRole = s.clusterRole()
	}
	return access, nil
}

// serverVersion returns the API server's version, or "" if the login may not ask for it.
func (s *Source) serverVersion(ctx context.Context) (string, error) {
	var info version.Info
	err := s.client.getJSON(ctx, versionPath, nil, "the version", &info)
	switch statusCodeOf(err) {
	case http.StatusForbidden:
		return "", nil
	case http.StatusNotFound:
		return "", fmt.Errorf("%s is not a Kubernetes API server: it has no /version", s.context.Server)
	default:
		return info.GitVersion, err
	}
}

// onlyNamespace returns the context's namespace if the login may list pods there, but not in the whole cluster.
// Otherwise it returns "".
func (s *Source) onlyNamespace(ctx context.Context) string {
	err := s.probe(ctx, &stream{kind: kinds.Pod, version: "v1"})
	if statusCodeOf(err) != http.StatusForbidden {
		return ""
	}
	namespace := cmp.Or(s.context.Namespace, v1.NamespaceDefault)
	if s.probe(ctx, &stream{kind: kinds.Pod, version: "v1", namespace: namespace}) != nil {
		return ""
	}
	return namespace
}

// probe lists one object of a stream, to see whether the server allows it.
func (s *Source) probe(ctx context.Context, st *stream) error {
	return s.client.getJSON(ctx, st.path(), url.Values{"limit": {"1"}}, st.kind.Resource, &struct{}{})
}

// checkKind returns the streams of a kind that the login may list, and the kind's state. If the kind is forbidden in
// only some namespaces, its state is KindForbidden, and it still has streams for the others.
func (s *Source) checkKind(ctx context.Context, d *discovery, kind *kinds.Kind) ([]*stream, model.KindState, error) {
	version, served := d.servedVersion(ctx, kind)
	if !served {
		return nil, model.KindAbsent, nil
	}
	namespaces := []string{metav1.NamespaceAll}
	if kind.Namespaced && len(s.filter.Namespaces) > 0 {
		namespaces = s.filter.Namespaces
	}
	var allowed []*stream
	state := model.KindWaiting
	for _, namespace := range namespaces {
		st := &stream{kind: kind, version: version, namespace: namespace}
		err := s.probe(ctx, st)
		switch {
		case err == nil:
			allowed = append(allowed, st)
		case statusCodeOf(err) == http.StatusForbidden:
			state = model.KindForbidden
		case statusCodeOf(err) == http.StatusNotFound:
			return nil, model.KindAbsent, nil
		case kind.Has(kinds.OfKarpenter) && statusCodeOf(err) >= http.StatusInternalServerError:
			// A conversion webhook that is down must not stop the whole import.
			return nil, model.KindAbsent, nil
		default:
			return nil, "", fmt.Errorf("listing %s: %w", kind.Resource, err)
		}
	}
	return allowed, state, nil
}

// clusterRole returns the YAML of a ClusterRole that grants all that an import reads, and no more. The verb watch is
// needed only for a sync or a recording.
func (s *Source) clusterRole() string {
	const bind = "kubectl create clusterrolebinding schedlab-import --clusterrole=schedlab-import --user=USER"
	// Whoever may bind a role has a kubeconfig of their own, so the command names only the context.
	command := kubectl.Cluster{Context: s.context.Name}.AddFlags(bind)
	text := "# Bind it with: " + strings.Join(strings.Fields(command), " ") + "\n" +
		"apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata:\n  name: schedlab-import\nrules:\n"
	groups, resources := groupResources(importedKinds, func(kind *kinds.Kind) string { return kind.Group })
	for _, group := range groups {
		const rule = "  - apiGroups: [%q]\n    resources: [%s]\n    verbs: [list, watch]\n"
		text += fmt.Sprintf(rule, group, strings.Join(resources[group], ", "))
	}
	return text
}
