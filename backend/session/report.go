package session

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/schedlab/schedlab/backend/compat"
	"github.com/schedlab/schedlab/backend/explain"
	"github.com/schedlab/schedlab/backend/internal/cluster"
	"github.com/schedlab/schedlab/backend/internal/pseudonym"
	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/report"
	"github.com/schedlab/schedlab/backend/store"
	"github.com/schedlab/schedlab/backend/trace"
	"github.com/schedlab/schedlab/backend/view"
	"github.com/schedlab/schedlab/backend/whatif"
)

// Report describes the cluster as it is now.
func (s *Stored) Report(o report.Options) (*report.Report, error) {
	snapshot, explainer := s.now()
	r, err := report.Of(snapshot, explainer, o)
	if err != nil {
		return nil, err
	}
	current := *s.settings.Load()
	if o.Pseudonyms {
		// The report above has shown that the scope is sound, in words that the user knows.
		if r, err = s.disguisedReport(o, &current); err != nil {
			return nil, err
		}
	} else if r.Notes, err = s.Notes(); err == nil {
		r.Session = s.name
	}
	r.KubernetesVersion, r.EmulatedVersion, r.Config, r.Pseudonyms = current.KubernetesVersion, current.EmulatedVersion, current.view().Text(), o.Pseudonyms
	if record := s.record.Load(); record != nil {
		if r.Origin, r.Mode = &record.Origin, current.mode(); o.Pseudonyms {
			r.Origin = nameless(record.Origin)
		}
	}
	return r, err
}

// nameless leaves out all that the user chose, which the cautions quote too.
func nameless(origin view.Origin) *view.Origin {
	left := &view.Origin{Version: origin.Version, Taken: origin.Taken, Partial: origin.Partial, Cautions: []string{}}
	if origin.Partial {
		left.Cautions = []string{"Only a part of the cluster was imported, so nodes may look emptier here than they are."}
	}
	return left
}

// Render writes a report, or the cluster's manifests. Timers are those of a running sandbox, and may be nil.
func (s *Stored) Render(ctx context.Context, o report.Options, timers []string) ([]byte, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	switch o.Format {
	case report.Manifests:
		return s.manifests(o.Namespace)
	case report.Simulator, report.SimulatorJSON:
		export, encode := compat.NewExport(s.ConfigJSON()), report.Indented
		if err := s.store.ObjectsUnder("/registry/", func(o store.Object) error { return export.Add(o.Key, o.Value) }); err != nil {
			return nil, err
		} else if o.Format == report.Simulator {
			encode = yaml.Marshal
		}
		return encode(export)
	}
	r, err := s.Report(o)
	if err == nil && o.Fixes {
		err = r.AddFixes(func(namespace, name string) (*whatif.Remedies, error) { return s.Fixes(ctx, namespace, name) })
	}
	if err == nil && !o.Pseudonyms {
		if r.Timers = timers; r.Scope == "" {
			r.Findings, err = s.Findings()
		}
	}
	if err != nil {
		return nil, err
	}
	return r.Render(o.Format)
}

// FileName is what to suggest for a file about the session.
func (s *Stored) FileName(ending string, pseudonyms bool) string {
	if pseudonyms {
		return "cluster" + ending
	}
	return cmp.Or(s.name, "cluster") + ending
}

func (s *Stored) manifests(namespace string) ([]byte, error) {
	export := report.Export{Namespace: namespace, Cluster: s.cluster.Load().Snapshot(), Scheduled: func(uid string) (bool, error) {
		runs, err := s.store.Runs(uid)
		return len(runs) > 0, err
	}}
	found := namespace == ""
	err := s.store.Objects(func(o store.Object) error {
		found = found || o.Key == "/registry/namespaces/"+namespace
		return export.Add(o.Key, o.Value)
	})
	if err != nil || !found {
		return nil, cmp.Or(err, manifest.Invalid("there is no namespace %s", namespace))
	}
	if current := s.settings.Load(); current.identify() != manifest.DefaultPreset {
		return export.YAML(current.view().Text())
	}
	return export.YAML("")
}

// disguisedReport also rewrites the configuration's text in the settings.
func (s *Stored) disguisedReport(o report.Options, current *settings) (*report.Report, error) {
	book, err := s.pseudonyms()
	if err != nil {
		return nil, err
	}
	state, err := s.decode(book.Replace)
	if err != nil {
		return nil, err
	}
	if current.Config != "" {
		var config any
		err := json.Unmarshal([]byte(current.Config), &config)
		text, marshalErr := yaml.Marshal(book.Config(config, ""))
		if current.ConfigText = string(text); errors.Join(err, marshalErr) != nil {
			return nil, errors.Join(err, marshalErr)
		}
	}
	kind, workload := path.Split(o.Workload)
	o.Scope = report.Scope{Namespace: book.Names(o.Namespace), Workload: kind + book.Names(workload), Pod: book.Names(o.Pod)}
	snapshot := state.Snapshot()
	setting := s.setting()
	setting.Profiles, setting.Approximate = convert(setting.Profiles, book.Names), convert(setting.Approximate, book.Names)
	return report.Of(snapshot, explain.New(snapshot, disguisedRecords{s.store, book}, setting), o)
}

// mentioned are the etcd directories of the objects whose contents a message or a fact may quote.
var mentioned = []string{"minions", "pods", "persistentvolumeclaims", "persistentvolumes", "storageclasses", "resourceclaims", "resourceslices", "resourcequotas"}

// pseudonyms returns a book that knows every name of the session, so that it finds them in sentences too.
func (s *Stored) pseudonyms() (*pseudonym.Book, error) {
	var salt string
	if err := s.store.Setting(saltKey, &salt); err != nil {
		return nil, err
	}
	book, snapshot := pseudonym.New(salt), s.cluster.Load().Snapshot()
	// The timeline goes first, so that a name keeps its prefix when its object is gone.
	entries, _, err := s.store.Timeline(nil, "", 0, view.All.Size())
	for _, e := range slices.Backward(entries) {
		book.Introduce("namespace", e.Namespace)
		book.Introduce(cmp.Or(map[string]string{"Node": "node", "Pod": "pod"}[e.Kind], "workload"), e.Name)
	}
	for _, node := range snapshot.Nodes {
		book.Introduce("node", node.Name)
	}
	for _, w := range snapshot.Workloads {
		book.Introduce("workload", w.GetName())
	}
	for _, pod := range snapshot.Pods {
		book.Introduce("namespace", pod.Namespace)
		book.Introduce("pod", pod.Name)
	}
	learn := func(o store.Object) error {
		if cluster.IsMachinery(o.Key) {
			return nil
		}
		book.Names(strings.TrimPrefix(o.Key, "/registry/"+cluster.DirectoryOf(o.Key)))
		if !slices.Contains(mentioned, cluster.DirectoryOf(o.Key)) {
			return nil
		}
		object, err := cluster.Decode(o.Value)
		book.Replace(object)
		return err
	}
	for _, w := range snapshot.Workloads {
		book.Replace(w.Template.DeepCopy())
	}
	return book, errors.Join(err, s.store.Objects(learn), s.store.DepartedPods(learn))
}

type disguisedRecords struct {
	*store.Store
	book *pseudonym.Book
}

func (d disguisedRecords) Trace(id int64) (*trace.Attempt, error) {
	a, err := d.Store.Trace(id)
	d.book.Replace(a)
	return a, err
}
