// Package export renders a session in the format that the user has chosen: as a report, with or without pseudonyms,
// or as the objects of its cluster.
package export

import (
	"cmp"
	"context"
	"io"

	"github.com/schedlab/schedlab/backend/internal/printable"
	"github.com/schedlab/schedlab/backend/query"
	"github.com/schedlab/schedlab/backend/report"
	"github.com/schedlab/schedlab/backend/sessionfile"
	"github.com/schedlab/schedlab/backend/whatif"
)

// fixFinder returns the tested fixes for a pod.
type fixFinder = func(namespace, name string) (*whatif.FixesResult, error)

// Render returns the session in the options' format. Timers are those of a running sandbox, and may be nil.
func Render(ctx context.Context, queries *query.Service, options report.Options, timers []string) ([]byte, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	switch options.Format {
	case report.Manifests:
		return manifests(queries.File(), options.Namespace)
	case report.Simulator:
		return simulatorExport(queries.File(), printable.YAML)
	case report.SimulatorJSON:
		return simulatorExport(queries.File(), report.IndentedJSON)
	}
	whole, err := wholeReport(ctx, queries, options, timers)
	if err != nil {
		return nil, err
	}
	if options.Summary {
		return whole.RenderSummary(options.Format)
	}
	return whole.Render(options.Format)
}

// Write writes what Render returns. A JSON report, which can be very large, is never whole in memory.
func Write(ctx context.Context, out io.Writer, queries *query.Service, options report.Options, timers []string) error {
	if options.Format != report.JSON {
		content, err := Render(ctx, queries, options, timers)
		if err != nil {
			return err
		}
		_, err = out.Write(content)
		return err
	}
	if err := options.Check(); err != nil {
		return err
	}
	whole, err := wholeReport(ctx, queries, options, timers)
	if err != nil {
		return err
	}
	return whole.WriteJSON(out)
}

// Report describes the cluster as it is now, with its real names. It has no fixes, findings or timers.
func Report(queries *query.Service, options report.Options) (*report.Report, error) {
	present, err := queries.PresentForManyPods()
	if err != nil {
		return nil, err
	}
	result, err := report.Build(present.Cluster, present.Explainer, options)
	if err != nil {
		return nil, err
	}
	settings := present.State.Settings
	result.Session = queries.File().Name()
	result.Config = settings.Shown().Text()
	result.KubernetesVersion = settings.KubernetesVersion
	result.EmulatedVersion = settings.EmulatedVersion
	if present.State.Import != nil {
		result.Origin = &present.State.Import.Origin
		result.Mode = settings.ShownMode()
	}
	result.Notes, err = queries.File().Notes()
	return result, err
}

// wholeReport is Report with all that the options ask for.
func wholeReport(
	ctx context.Context, queries *query.Service, options report.Options, timers []string,
) (*report.Report, error) {
	// With pseudonyms too the plain report comes first, so that an error in the scope has the names that the user knows.
	plain, err := Report(queries, options)
	if err != nil {
		return nil, err
	}
	plain.Timers = timers
	if plain.Scope == "" {
		plain.Findings, err = queries.File().Findings()
		if err != nil {
			return nil, err
		}
	}
	plain.Risks, err = findRisks(ctx, queries, options)
	if err != nil {
		return nil, err
	}
	findFixes := func(namespace, name string) (*whatif.FixesResult, error) {
		return queries.Fixes(ctx, namespace, name, false)
	}
	if options.Pseudonyms {
		return withPseudonyms(queries, plain, options, findFixes)
	}
	if options.Fixes {
		err = plain.AddFixes(findFixes)
	}
	return plain, err
}

// unnamed stands for the session's name in the name of a file that must not have it, or if there is none.
const unnamed = "cluster"

// FileName suggests a name for the file that Render's output is saved in.
func FileName(file *sessionfile.Reader, options report.Options) string {
	ending := options.Format.Ending()
	if options.Summary {
		ending = "-summary" + ending
	}
	if options.Pseudonyms {
		return unnamed + ending
	}
	return cmp.Or(file.Name(), unnamed) + ending
}

// SessionFileName suggests a name for a copy of the whole session.
func SessionFileName(file *sessionfile.Reader) string {
	return cmp.Or(file.Name(), unnamed) + sessionfile.Extension
}
