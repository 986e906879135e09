package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/schedlab/schedlab/backend/manifest/input"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/query"
	"github.com/schedlab/schedlab/backend/report"
	"github.com/schedlab/schedlab/backend/sessionfile"
	"github.com/schedlab/schedlab/backend/whatif"
	"github.com/schedlab/schedlab/backend/workspace"
)

// checkCommand is the command check, which is a question with its own inputs and outputs.
type checkCommand struct {
	*questionCommand
	input  *input.Options
	output *findingsOutput
	// base is the previous version of the change, and baseValues take the place of the values for it.
	base, baseValues []string
	failCodes        []string
}

func (p *program) checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check CHANGE...",
		Short: "Say whether a change rolls out, and what it makes worse",
		Long: "Say whether a change rolls out, and what it makes worse. Nothing is written to the cluster or the session.\n" +
			"A CHANGE is a file, a folder, a Helm chart, a kustomization, - for standard input, or an action.",
		Example: `  schedlab check --context prod deploy/
  schedlab check --from prod.json ./chart --values prod.yaml -n shop
  schedlab check --session prod overlays/prod --base ../main/overlays/prod -o markdown
  helmfile template | schedlab check --session prod - --fail-on stuck-rollout,preemption`,
		Args: cobra.MinimumNArgs(1),
	}
	c := &checkCommand{questionCommand: &questionCommand{program: p, Command: command}}
	c.question.Topic = whatif.TopicCheck
	c.choice = p.addClusterChoice(command)
	c.choice.forEngine = true
	c.choice.addSchedulerFlags()
	c.input = addInputFlags(command)
	c.output = p.addFindingsOutput(command)
	c.addExplainFlag()
	addNoAutoscaleFlag(command, &c.question.NoAutoscale)
	flags := command.Flags()
	flags.StringArrayVar(&c.base, "base", nil, "delete what the previous version `OLD` has and the change lacks")
	flags.StringSliceVar(&c.baseValues, "base-values", nil,
		"render a chart in --base with the values in `FILE`, and not with --values and --set")
	flags.StringSliceVar(&c.failCodes, "fail-on", whatif.CheckCodes(), "exit with status 1 on these `CODES`, or on none")
	flags.IntVar(&c.question.Seed, "seed", 0, "break ties between nodes by `N`, and by the numbers after it")
	flags.IntVar(&c.question.Seeds, "seeds", whatif.DefaultCheckSeeds, "try `N` ways of breaking ties between nodes")
	flags.BoolVar(&c.keep, "keep", false, "keep the answer in the session, for its reports")
	command.RunE = func(command *cobra.Command, args []string) error {
		if err := c.checkFlags(args); err != nil {
			return err
		}
		return c.withClusterToKeepIn(func(opened *workspace.Cluster, keepIn *sessionfile.Writer) error {
			return c.check(command.Context(), opened, args, keepIn)
		})
	}
	return command
}

func (c *checkCommand) checkFlags(args []string) error {
	for i, code := range c.failCodes {
		c.failCodes[i] = strings.TrimSpace(code)
	}
	readers := slices.DeleteFunc(slices.Concat(args, c.base, []string{c.choice.source.From}), func(name string) bool {
		return name != "-"
	})
	switch {
	case len(readers) > 1:
		return problem.Invalid("only one of the change, --base and --from can be standard input")
	case slices.Contains(c.base, ""):
		return problem.Invalid("--base is empty")
	case len(c.baseValues) > 0 && len(c.base) == 0:
		return problem.Invalid("--base-values needs --base, which names the previous chart")
	}
	return errors.Join(c.output.check(), whatif.ValidateFailOn(c.failCodes))
}

// check prints the result. It also keeps the result in keepIn, unless that is nil.
func (c *checkCommand) check(
	ctx context.Context, opened *workspace.Cluster, args []string, keepIn *sessionfile.Writer,
) error {
	request := query.AskRequest{Question: c.question, Opens: c.explainedPod(), Progress: c.progressPrinter()}
	request.OpensNoOther = true
	if err := c.readChange(ctx, opened, args, &request); err != nil {
		return err
	}
	answered, err := opened.Queries.Ask(ctx, request)
	if err != nil {
		return err
	}
	check := answered.Check
	check.Judge(c.failCodes)
	if keepIn != nil {
		if err := keepIn.AddFinding(answered.LayoutToKeep()); err != nil {
			return err
		}
	}
	if c.explainPod != "" {
		if c.output.format == "json" {
			c.program.output = "json"
		}
		err = c.printDecision(ctx, opened.Queries, answered)
	} else {
		err = c.output.write(check, report.CheckPage(check))
	}
	return cmp.Or(err, failure(check.Findings))
}

// readChange reads the steps of the change and of its previous version into the request.
func (c *checkCommand) readChange(
	ctx context.Context, opened *workspace.Cluster, args []string, request *query.AskRequest,
) (err error) {
	options := *c.input
	options.Stdin = c.piped
	if slices.ContainsFunc(slices.Concat(args, c.base), input.IsChart) {
		if options.Cluster, err = opened.Queries.InputCluster(); err != nil {
			return err
		}
	} else {
		// As with kubectl, an object that states no namespace is in the context's.
		options.Namespace = cmp.Or(options.Namespace, opened.Namespace)
	}
	if request.Change, err = input.ReadAll(ctx, args, options); err != nil {
		return err
	}
	if len(c.baseValues) > 0 {
		options.Values = c.baseValues
		options.Set = nil
	}
	for _, name := range c.base {
		step, err := input.Read(ctx, name, options)
		if err != nil {
			return err
		}
		request.Base = append(request.Base, step)
	}
	return nil
}
