package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/schedlab/schedlab/app/cli/text"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/query"
	"github.com/schedlab/schedlab/backend/report"
	"github.com/schedlab/schedlab/backend/whatif"
	"github.com/schedlab/schedlab/backend/workspace"
)

// nameHelp says how a command takes the name of a pod.
const nameHelp = "Name a pod or a workload as [NAMESPACE/][KIND/]NAME, or as KIND NAME.\n" +
	"The beginning of a pod's name is enough.\n" +
	"A workload stands for its Pending pod. The namespace is needed only if several have the name."

// nameIn returns the name in a command's one or two arguments. It takes KIND NAME, as kubectl does, for KIND/NAME.
func nameIn(args []string) string {
	if len(args) == 1 {
		return args[0]
	}
	if namespace, name, isQualified := strings.Cut(args[1], "/"); isQualified {
		return namespace + "/" + args[0] + "/" + name
	}
	return args[0] + "/" + args[1]
}

func (p *program) explainCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "explain POD|WORKLOAD",
		Short: "Say why a pod is Pending and what fixes that, or why it is on its node",
		Long:  "Say why a pod is Pending and what fixes that, or why it is on its node.\n\n" + nameHelp,
		Example: `  schedlab explain --context prod deploy/web -n shop
  schedlab explain --session shop web-7d9f
  schedlab explain --session shop payments/api-0 --node node-b`,
		Args: cobra.RangeArgs(1, 2),
	}
	choice := p.addClusterChoice(command)
	choice.addNamespaceFlag("look for the name only in `NAMESPACE`")
	choice.addSchedulerFlags()
	p.addOutputFlag(command)
	flags := command.Flags()
	node := flags.String("node", "", "answer: why not `NODE`?")
	timings := flags.Bool("timings", false, "print only the time that each plugin takes for the pod, in a re-run")
	noFixes := flags.Bool("no-fixes", false, "test no fixes for a Pending pod, which takes seconds in a large cluster")
	var noAutoscale bool
	addNoAutoscaleFlag(command, &noAutoscale)
	command.RunE = func(_ *cobra.Command, args []string) error {
		return choice.withCluster(func(opened *workspace.Cluster) error {
			queries := opened.Queries
			pod, err := choice.findPod(opened, nameIn(args))
			if err != nil {
				return err
			}
			if *timings {
				return p.printTimings(command.Context(), queries, pod)
			}
			if pod.NeverCreated != nil {
				found := query.ExplainNeverCreated(*pod.NeverCreated)
				return p.print(found, func() string { return text.NeverCreated(*pod.NeverCreated) })
			}
			// The text that answers --node has no place for fixes.
			fixes := !*noFixes && (*node == "" || p.output == "json")
			request := query.ExplainRequest{Namespace: pod.Namespace, Name: pod.Name, Node: *node, Fixes: fixes}
			request.NoAutoscale = noAutoscale
			found, err := queries.Explain(command.Context(), request)
			if err != nil {
				return err
			}
			return p.print(found, func() string {
				return text.Explanation(found, queries.NodeSuffix(), choice.allFixesCommand(queries, found))
			})
		})
	}
	return command
}

// allFixesCommand suggests the command that prints the kubectl commands of the fixes after the first.
// It is empty if no such fix has any.
func (c *clusterChoice) allFixesCommand(queries *query.Service, found *query.Explanation) string {
	hasCommands := func(fix whatif.Fix) bool { return fix.Commands != "" }
	if len(found.Fixes) < 2 || !slices.ContainsFunc(found.Fixes[1:], hasCommands) {
		return ""
	}
	return c.suggest(queries, "For the commands of every fix", "whatif", "fixes", found.Pod)
}

func (p *program) printTimings(ctx context.Context, queries *query.Service, pod query.FoundPod) error {
	if err := needsPod(pod); err != nil {
		return err
	}
	answered, err := queries.Timings(ctx, pod.Namespace, pod.Name)
	if err != nil {
		return err
	}
	return p.print(answered.Timings, func() string { return report.AnswerText(answered.Layout(model.MaxPage)) })
}

// needsPod refuses a workload whose pods were never created, for a question that the scheduler must answer.
func needsPod(found query.FoundPod) error {
	if lacking := found.NeverCreated; lacking != nil {
		return problem.Invalid("%s has no Pending pod. %s",
			text.Subject(lacking.Kind, lacking.Namespace, lacking.Name), lacking.Verdict)
	}
	return nil
}
