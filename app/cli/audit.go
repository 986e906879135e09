package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/query"
	"github.com/schedlab/schedlab/backend/report"
	"github.com/schedlab/schedlab/backend/sessionfile"
	"github.com/schedlab/schedlab/backend/textfile"
	"github.com/schedlab/schedlab/backend/whatif"
	"github.com/schedlab/schedlab/backend/workspace"
)

// maxAuditFindings is how many findings the text of an audit lists without --all. While the audit runs, it prints at
// most maxEarlyFindings.
const (
	maxAuditFindings = 12
	maxEarlyFindings = 3
)

// auditCommand is the command audit, which is a question with its own inputs and outputs.
type auditCommand struct {
	*questionCommand
	output                          *findingsOutput
	failSeverity, ignoreFile, since string
	all                             bool
}

func (p *program) auditCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "audit",
		Short: "Find what will break in a cluster, the most urgent first",
		Long: "Find what will break in a cluster, the most urgent first. Nothing is written to the cluster.\n" +
			"The audit tries zone losses, restarts, rollouts, drains and each HPA's maximum, and tests fixes.",
		Example: `  schedlab audit --context prod
  schedlab audit --from prod.json -n shop --all
  schedlab audit --session prod --since import-1 --ignore accepted.yaml --fail-on high`,
		Args: cobra.NoArgs,
	}
	c := &auditCommand{questionCommand: &questionCommand{program: p, Command: command}}
	c.question.Topic = whatif.TopicAudit
	c.choice = p.addClusterChoice(command)
	c.choice.forEngine = true
	c.choice.addSchedulerFlags()
	c.choice.addNamespaceFlag("audit only the workloads in `NAMESPACE`")
	c.output = p.addFindingsOutput(command)
	c.addExplainFlag()
	addNoAutoscaleFlag(command, &c.question.NoAutoscale)
	flags := command.Flags()
	flags.StringVar(&c.failSeverity, "fail-on", "",
		"exit with status 1 on a finding of `SEVERITY` or higher: high, medium or low")
	flags.StringVar(&c.ignoreFile, "ignore", "", "hide the findings that the entries of `FILE` match")
	flags.StringVar(&c.since, "since", "", "list only what is new or more severe since the session's `SNAPSHOT`")
	flags.BoolVar(&c.all, "all", false, "list every finding in the text, and not only the first")
	flags.IntVar(&c.question.Seed, "seed", 0, "break ties between nodes by `N`")
	flags.BoolVar(&c.keep, "keep", false, "keep the answer in the session, for its reports")
	command.RunE = func(command *cobra.Command, _ []string) error { return c.run(command.Context()) }
	return command
}

func (c *auditCommand) run(ctx context.Context) error {
	request, err := c.request()
	if err != nil {
		return err
	}
	var failOn whatif.Severity
	if c.Flags().Changed("fail-on") {
		if failOn, err = whatif.ParseSeverity(c.failSeverity); err != nil {
			return err
		}
	}
	return c.withClusterToKeepIn(func(opened *workspace.Cluster, keepIn *sessionfile.Writer) error {
		request.Progress = c.progressPrinter()
		answered, err := opened.Queries.Ask(ctx, request)
		if err == nil && keepIn != nil {
			err = keepIn.AddFinding(answered.LayoutToKeep())
		}
		if err != nil {
			return err
		}
		answered.Audit.FailOn(failOn)
		return cmp.Or(c.printResult(ctx, opened.Queries, answered), failure(answered.Audit.Findings))
	})
}

// request checks the flags, and reads the ignore file.
func (c *auditCommand) request() (query.AskRequest, error) {
	c.question.Namespace = c.choice.namespace
	request := query.AskRequest{Question: c.question, Since: c.since, OnPartial: c.earlyFindingsPrinter()}
	for _, flag := range c.choice.given("since", "ignore") {
		if flag.Value.String() == "" {
			return request, problem.Invalid("--%s is empty", flag.Name)
		}
	}
	if c.since != "" && !c.choice.isStored() {
		return request, problem.Invalid("--since needs a session that has the snapshot; name one with --session")
	}
	if c.ignoreFile != "" {
		data, err := textfile.Read(c.ignoreFile)
		if err != nil {
			return request, err
		}
		if request.Ignore, err = whatif.ParseIgnoreFile(c.ignoreFile, data); err != nil {
			return request, err
		}
	}
	return request, c.output.check()
}

// earlyFindingsPrinter returns a function that prints the first findings that a running audit has.
func (c *auditCommand) earlyFindingsPrinter() func(*whatif.AuditResult) {
	hasPrinted := false
	return func(partial *whatif.AuditResult) {
		if hasPrinted || len(partial.Findings) == 0 {
			return
		}
		hasPrinted = true
		c.say("Found so far:")
		for _, finding := range partial.Findings[:min(len(partial.Findings), maxEarlyFindings)] {
			c.say("  %s", finding.Message)
		}
	}
}

func (c *auditCommand) printResult(ctx context.Context, queries *query.Service, answered *query.Answered) error {
	if c.explainPod != "" {
		if c.output.format == "json" {
			c.program.output = "json"
		}
		return c.printDecision(ctx, queries, answered)
	}
	limit := maxAuditFindings
	if c.all {
		limit = 0
	}
	return c.output.write(answered.Audit, report.AuditPage(answered.Audit, limit))
}
