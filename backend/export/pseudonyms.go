package export

import (
	"path"
	"strings"

	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/lists"
	"github.com/schedlab/schedlab/backend/internal/pseudonym"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/query"
	"github.com/schedlab/schedlab/backend/report"
	"github.com/schedlab/schedlab/backend/store"
	"github.com/schedlab/schedlab/backend/trace"
	"github.com/schedlab/schedlab/backend/whatif"
)

// withPseudonyms makes a report again, from objects and traces that have pseudonyms. Findings, risks and timers are
// taken from the plain report. Nothing is copied as it is, so a field that this function does not know stays empty.
func withPseudonyms(
	queries *query.Service, plain *report.Report, options report.Options, findFixes fixFinder,
) (*report.Report, error) {
	file := queries.File()
	state := file.State()
	replacer, settings, err := newReplacer(file, state)
	if err != nil {
		return nil, err
	}
	setup, err := queries.Setup()
	if err != nil {
		return nil, err
	}
	registerFromSetup(replacer, setup)
	renamed, err := file.DecodeCluster(replacer.Replace)
	if err != nil {
		return nil, err
	}
	snapshot := renamed.Snapshot()
	options.Scope = scopeWithPseudonyms(replacer, options.Scope)
	explainOptions := query.ExplainOptions(file, state)
	explainOptions.Original = explain.New(state.Cluster(), file.Store(), explainOptions)
	explainOptions.Rename = replacer.Prose
	explainOptions.SourceEvents = nil
	explainOptions.Profiles = lists.Map(explainOptions.Profiles, replacer.Names)
	explainOptions.ApproximateProfiles = lists.Map(explainOptions.ApproximateProfiles, replacer.Names)
	explainer := explain.New(snapshot, recordsWithPseudonyms{file.Store(), replacer}, explainOptions)
	result, err := report.Build(snapshot, explainer, options)
	if err != nil {
		return nil, err
	}
	for i := range result.Pods {
		result.Pods[i].UID = replacer.FreeText(result.Pods[i].UID)
	}
	result.Pseudonyms = true
	result.Config = settings.Text()
	result.KubernetesVersion = pseudonym.Version(plain.KubernetesVersion)
	result.EmulatedVersion = settings.EmulatedVersion
	result.Timers = replacer.Sentences(plain.Timers)
	result.Findings = lists.Map(plain.Findings, replacer.Finding)
	if plain.Risks != nil {
		result.Risks = &report.Risks{
			Audit:       replacer.Audit(plain.Risks.Audit),
			AuditFailed: plain.Risks.AuditFailed,
			Namespace:   options.Namespace,
			Spending:    spendingWithPseudonyms(replacer, plain.Risks.Spending),
		}
	}
	if plain.Origin != nil {
		result.Origin = originWithoutNames(*plain.Origin)
		result.Mode = plain.Mode
	}
	if options.Fixes {
		err = result.AddFixes(fixesWithPseudonyms(replacer, state.Cluster(), findFixes))
	}
	return result, err
}

func scopeWithPseudonyms(replacer *pseudonym.Replacer, scope report.Scope) report.Scope {
	kind, workload := path.Split(scope.Workload)
	return report.Scope{
		Namespace: replacer.Names(scope.Namespace),
		Workload:  path.Join(replacer.Kind(strings.TrimSuffix(kind, "/")), replacer.Names(workload)),
		Pod:       replacer.Names(scope.Pod),
	}
}

// fixesWithPseudonyms finds a pod's fixes by its pseudonym.
// The fixes are tested on the real cluster, since plugins and ties go by names.
func fixesWithPseudonyms(replacer *pseudonym.Replacer, snapshot *cluster.Snapshot, findFixes fixFinder) fixFinder {
	realNames := map[string]string{}
	for _, pod := range snapshot.Pods {
		realNames[replacer.Names(pod.Namespace)] = pod.Namespace
		realNames[replacer.Names(pod.Name)] = pod.Name
	}
	return func(namespace, name string) (*whatif.FixesResult, error) {
		fixes, err := findFixes(realNames[namespace], realNames[name])
		if err != nil {
			return nil, err
		}
		return replacer.Fixes(fixes), nil
	}
}

// originWithoutNames leaves out all that the user chose, and the cautions, which quote it.
func originWithoutNames(origin model.Origin) *model.Origin {
	kept := &model.Origin{
		Version:       pseudonym.Version(origin.Version),
		Taken:         origin.Taken,
		FollowedUntil: origin.FollowedUntil,
		Partial:       origin.Partial,
		Cautions:      []string{},
	}
	if origin.Partial {
		kept.Cautions = []string{"Only a part of the cluster was imported, so nodes may look emptier here than they are."}
	}
	return kept
}

// recordsWithPseudonyms are a session's attempts, with pseudonyms.
type recordsWithPseudonyms struct {
	*store.Store
	replacer *pseudonym.Replacer
}

func (r recordsWithPseudonyms) Trace(id int64) (*trace.Attempt, error) {
	attempt, err := r.Store.Trace(id)
	r.replacer.Replace(attempt)
	return attempt, err
}
