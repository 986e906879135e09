package cli

import (
	"math"

	"github.com/spf13/cobra"

	"github.com/schedlab/schedlab/app/cli/text"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/query"
	"github.com/schedlab/schedlab/backend/workspace"
)

const (
	// groupsOnOneScreen is how many groups of Pending pods a text has.
	groupsOnOneScreen = 8
	// groupsWithFixesInJSON is how many groups get a fix in JSON, which has every group.
	groupsWithFixesInJSON = 25
)

func (p *program) pendingCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "pending",
		Short: "Say why each workload's pods are Pending, with the best fix",
		Long: "Say why each workload's pods are Pending, with the best fix. With no flag, read kubectl's current context.\n" +
			"The cluster is only listed, and nothing of it is kept. Fixes are tested on a private copy.",
		Example: `  schedlab pending
  schedlab pending --context prod -n shop
  schedlab pending --from prod.json -o json
  schedlab pending --session shop`,
		Args: cobra.NoArgs,
	}
	choice := p.addClusterChoice(command)
	choice.defaultsToContext = true
	choice.addNamespaceFlag("show only `NAMESPACE`; the whole cluster is still simulated")
	choice.addSchedulerFlags()
	p.addOutputFlag(command)
	flags := command.Flags()
	all := flags.BoolP("all-namespaces", "A", false, "show all namespaces, which is the default")
	limit := flags.Int("limit", groupsOnOneScreen, "show the first `N` groups of pods and their fixes, or with 0 all")
	noFixes := flags.Bool("no-fixes", false, "test no fixes, which takes seconds in a large cluster")
	var noAutoscale bool
	addNoAutoscaleFlag(command, &noAutoscale)
	command.RunE = func(command *cobra.Command, _ []string) error {
		switch {
		case *limit < 0:
			return problem.Invalid("--limit must be 0 or more")
		case *limit == 0:
			*limit = math.MaxInt
		case p.output == "json" && !flags.Changed("limit"):
			*limit = groupsWithFixesInJSON
		}
		if *all {
			choice.namespace = ""
		}
		request := query.PendingRequest{Namespace: choice.namespace, NoAutoscale: noAutoscale}
		if !*noFixes {
			request.Fixes = *limit
		}
		return choice.withCluster(func(opened *workspace.Cluster) error {
			request.Progress = p.progressPrinter()
			pending, err := opened.Queries.Pending(command.Context(), request)
			if err != nil {
				return err
			}
			return p.print(pending, func() string {
				return text.Pending(pending, *limit) + choice.explainCommand(opened.Queries, pending)
			})
		})
	}
	return command
}

// explainCommand suggests the command that explains the first group, or else the first stuck pod.
// It is empty if there is neither.
func (c *clusterChoice) explainCommand(queries *query.Service, pending *query.Pending) string {
	switch {
	case len(pending.Groups) > 0 && pending.Groups[0].NeverCreated:
		return c.suggest(queries, "For the detail", "explain", pending.Groups[0].TypedName())
	case len(pending.Groups) > 0:
		const purpose = "For a pod's other fixes, the kubectl commands and the detail"
		return c.suggest(queries, purpose, "explain", pending.Groups[0].TypedName())
	case len(pending.Stuck) > 0:
		return c.suggest(queries, "To see why", "explain", pending.Stuck[0])
	default:
		return ""
	}
}
