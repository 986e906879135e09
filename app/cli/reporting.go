package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/schedlab/schedlab/backend/report"
	"github.com/schedlab/schedlab/backend/session"
)

// addReportFlags returns the options that the flags will fill.
func addReportFlags(command *cobra.Command) *report.Options {
	o, flags := &report.Options{}, command.Flags()
	flags.StringVarP((*string)(&o.Format), "output", "o", "text", "print as text, json, html, md, csv, scores-csv, manifests, expect, simulator or simulator-json")
	flags.StringVarP(&o.Namespace, "namespace", "n", "", "report only on `NAMESPACE`")
	flags.StringVar(&o.Workload, "workload", "", "report only on the workload `[KIND/]NAME`")
	flags.StringVar(&o.Pod, "pod", "", "report only on `[NAMESPACE/]POD`")
	flags.BoolVar(&o.Pseudonyms, "pseudonyms", false, "replace names with pseudonyms that stay the same from report to report")
	flags.BoolVar(&o.Fixes, "fixes", false, "add tested fixes for the Pending pods")
	return o
}

func (p *program) printReport(ctx context.Context, stored *session.Stored, o report.Options, timers []string) error {
	text, err := stored.Render(ctx, o, timers)
	if err == nil {
		_, err = p.Stdout.Write(text)
	}
	return err
}

func (p *program) reportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "report",
		Short: "Print the report of a stored session, or its cluster as manifests",
		Example: `  schedlab report --session shop -o html > shop.html
  schedlab report --session shop -n payments --workload api --pseudonyms -o md`,
		Args: cobra.NoArgs,
	}
	options := addReportFlags(command)
	command.RunE = func(*cobra.Command, []string) error {
		return p.withStored(func(stored *session.Stored) error { return p.printReport(command.Context(), stored, *options, nil) })
	}
	return command
}
