package export

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/schedlab/schedlab/backend/autoscaling"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/kinds"
	"github.com/schedlab/schedlab/backend/internal/pseudonym"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/sessionfile"
	"github.com/schedlab/schedlab/backend/store"
)

// newReplacer returns a replacer that knows every name of the session, so that it finds the names in sentences too.
// It also returns the scheduler's settings, with pseudonyms.
func newReplacer(file *sessionfile.Reader, state *sessionfile.State) (*pseudonym.Replacer, model.Settings, error) {
	salt, err := file.Salt()
	if err != nil {
		return nil, model.Settings{}, err
	}
	replacer := pseudonym.New(salt)
	settings := model.Settings{
		Config:          sessionfile.DefaultConfig().Text,
		FeatureGates:    replacer.Names(state.Settings.FeatureGates),
		EmulatedVersion: pseudonym.Version(state.Settings.EmulatedVersion),
	}
	// The timeline goes first, so that a name keeps its prefix when its object is gone.
	if err := registerFromTimeline(replacer, file.Store()); err != nil {
		return nil, settings, err
	}
	registerFromCluster(replacer, state.Cluster())
	if err := registerFromObjects(replacer, file.Store()); err != nil {
		return nil, settings, err
	}
	findings, err := file.Findings()
	if err != nil {
		return nil, settings, err
	}
	for _, finding := range findings {
		replacer.RegisterNamesInFinding(finding)
	}
	if state.Settings.Config != "" {
		settings.Config, err = replacer.Config(state.Settings.Config)
	}
	return replacer, settings, err
}

func registerFromTimeline(replacer *pseudonym.Replacer, file *store.Store) error {
	entries, _, err := file.Timeline(nil, "", 0, model.AllRows.Size())
	for _, entry := range slices.Backward(entries) {
		replacer.Register("namespace", entry.Namespace)
		switch entry.Kind {
		case "Node", "Pod":
			replacer.Register(strings.ToLower(entry.Kind), entry.Name)
		default:
			replacer.Register("workload", entry.Name)
		}
	}
	return err
}

func registerFromCluster(replacer *pseudonym.Replacer, snapshot *cluster.Snapshot) {
	for _, node := range snapshot.Nodes {
		replacer.Register("node", node.Name)
		replacer.RegisterAlias(strings.TrimSuffix(node.Name, snapshot.NodeSuffix()), node.Name)
	}
	for _, workload := range snapshot.Workloads {
		replacer.Register("workload", workload.GetName())
	}
	for _, pod := range snapshot.Pods {
		replacer.Register("namespace", pod.Namespace)
		replacer.Register("pod", pod.Name)
	}
	for _, workload := range snapshot.Workloads {
		replacer.RegisterNamesIn(workload.Template.DeepCopy())
		replacer.RegisterNamesIn(new(slices.Clone(workload.GetOwnerReferences())))
	}
}

func registerFromObjects(replacer *pseudonym.Replacer, file *store.Store) error {
	register := func(o store.Object) error {
		if kind := kinds.KarpenterForKey(o.Key); kind != nil {
			replacer.Register("name", strings.TrimPrefix(o.Key, kind.EtcdPrefix))
			return nil
		}
		if kinds.IsSystemKey(o.Key) {
			return nil
		}
		replacer.Register("name", strings.TrimPrefix(o.Key, kinds.EtcdRoot+kinds.DirectoryOf(o.Key)))
		if !kinds.ForKey(o.Key).Has(kinds.QuotedInMessages) {
			return nil
		}
		object, err := cluster.Decode(o.Value)
		replacer.RegisterNamesIn(object)
		return err
	}
	return errors.Join(file.Objects(register), file.DeletedPods(register))
}

// registerFromSetup registers the names that only a NodePool, the pool file or the price file has.
func registerFromSetup(replacer *pseudonym.Replacer, setup autoscaling.Setup) {
	for _, pool := range setup.DecodedPools() {
		template := pool.Spec.Template
		replacer.RegisterNamesIn(&template.Metadata)
		replacer.RegisterNamesIn(new(slices.Concat(template.Spec.Taints, template.Spec.StartupTaints)))
		for _, requirement := range template.Spec.Requirements {
			replacer.Register("name", strings.Join(append(requirement.Values, requirement.Key), " "))
		}
	}
	for _, group := range setup.Groups {
		replacer.Register("name", strings.Join(slices.Concat(group.Zones, []string{group.Name, group.InstanceType}), " "))
		replacer.RegisterNamesIn(new(maps.Clone(group.Labels)))
		replacer.RegisterNamesIn(new(slices.Clone(group.Taints)))
	}
	replacer.Register("name", setup.Prices.File)
}
