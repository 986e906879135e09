package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/schedlab/schedlab/app/cli/text"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/query"
	"github.com/schedlab/schedlab/backend/report"
	"github.com/schedlab/schedlab/backend/scenario"
	"github.com/schedlab/schedlab/backend/sessionfile"
	"github.com/schedlab/schedlab/backend/whatif"
	"github.com/schedlab/schedlab/backend/workspace"
)

// maxTextRows is how many rows of a table the text form of an answer has.
const maxTextRows = 40

// questionCommand is the command for one what-if question.
type questionCommand struct {
	*program
	*cobra.Command
	// question and sources are filled in by the flags, and by prepare.
	question whatif.Question
	sources  whatif.Sources
	// prepare completes the question once the session is open. It may be nil.
	prepare func(opened *workspace.Cluster, args []string) error
	choice  *clusterChoice

	keep bool
	// onlyManifest prints the step that applies the answer. For fixes, fixNumber says whose, counted from 1.
	onlyManifest bool
	fixNumber    int
	// explainPod prints the decision on that pod. For a comparison, side says on which side.
	explainPod string
	side       string
	// allPods has the text of a drain list each pod, however many there are.
	allPods bool
	// failOn has the conditions that make the exit status 1.
	failOn []string
}

// newQuestion makes the command for a topic, with the flags that all questions have.
// The help's Use holds only the arguments.
func (p *program) newQuestion(topic whatif.Topic, help *cobra.Command) *questionCommand {
	q := &questionCommand{program: p, Command: help, question: whatif.Question{Topic: topic}}
	q.Use = strings.TrimSpace(string(topic) + " " + help.Use)
	q.RunE = func(command *cobra.Command, args []string) error { return q.run(command.Context(), args) }
	q.choice = p.addClusterChoice(q.Command)
	q.choice.forEngine = true
	p.addOutputFlag(q.Command)
	q.Flags().IntVar(&q.question.Seed, "seed", 0, "break ties between nodes by `N`")
	q.Flags().BoolVar(&q.keep, "keep", false, "keep the answer in the session, for its reports")
	return q
}

func (q *questionCommand) addManifestFlag() {
	q.Flags().BoolVar(&q.onlyManifest, "manifest", false, "print only the step that makes it so, for schedlab run")
}

func addNoAutoscaleFlag(command *cobra.Command, value *bool) {
	command.Flags().BoolVar(value, "no-autoscale", false, "answer only for today's nodes, as if no pool could grow")
}

func (q *questionCommand) addExplainFlag() {
	q.Flags().StringVar(&q.explainPod, "explain", "", "print only the decision on `[NAMESPACE/]POD` in this what-if")
}

func (q *questionCommand) addFailOnFlag() {
	conditions := whatif.FailConditions(q.question.Topic)
	q.Flags().StringSliceVar(&q.failOn, "fail-on", nil,
		"exit with status 1 on any of these `CONDITIONS`, or on a worse impact: "+strings.Join(conditions, ", "))
}

func (q *questionCommand) run(ctx context.Context, args []string) error {
	if q.Flags().Changed("fix") && !q.onlyManifest {
		return problem.Invalid("--fix needs --manifest, which prints the step of that fix")
	}
	return q.withClusterToKeepIn(func(opened *workspace.Cluster, keepIn *sessionfile.Writer) error {
		return q.answer(ctx, opened, args, keepIn)
	})
}

// withClusterToKeepIn opens the chosen cluster for use. With --keep, it also opens its session's file for writing.
func (q *questionCommand) withClusterToKeepIn(use func(*workspace.Cluster, *sessionfile.Writer) error) error {
	if !q.keep {
		return q.choice.withCluster(func(opened *workspace.Cluster) error { return use(opened, nil) })
	}
	if !q.choice.isStored() {
		return problem.Invalid("--keep needs a session to keep the answer in; name one with --session")
	}
	if err := q.choice.check(); err != nil {
		return err
	}
	return q.withWriter(func(file *sessionfile.Writer) error {
		return q.queryFile(file.Reader, func(queries *query.Service) error {
			if err := q.choice.usePoolFlags(queries); err != nil {
				return err
			}
			return use(&workspace.Cluster{Queries: queries}, file)
		})
	})
}

// answer asks the question and prints the answer. It also keeps the answer in keepIn, unless that is nil.
func (q *questionCommand) answer(
	ctx context.Context, opened *workspace.Cluster, args []string, keepIn *sessionfile.Writer,
) error {
	conditions, err := whatif.ParseFailConditions(q.question.Topic, q.failOn)
	if err != nil {
		return err
	}
	if q.prepare != nil {
		if err := q.prepare(opened, args); err != nil {
			return err
		}
	}
	queries := opened.Queries
	request := query.AskRequest{Question: q.question, Sources: q.sources, Progress: q.progressPrinter()}
	request.Opens = q.explainedPod()
	answered, err := queries.Ask(ctx, request)
	if err == nil && keepIn != nil {
		err = keepIn.AddFinding(answered.LayoutToKeep())
	}
	if err != nil {
		return err
	}
	if err := q.printAnswer(ctx, queries, answered); err != nil {
		return err
	}
	if i := slices.IndexFunc(conditions, answered.Meets); i >= 0 {
		return fmt.Errorf("%w: it matches --fail-on %s", scenario.ErrUnexpected, conditions[i])
	}
	return nil
}

func (q *questionCommand) printAnswer(ctx context.Context, queries *query.Service, answered *query.Answered) error {
	switch {
	case q.onlyManifest:
		return q.printManifest(answered)
	case q.explainPod != "":
		return q.printDecision(ctx, queries, answered)
	case answered.Fixes != nil:
		fixes := answered.Fixes
		return q.print(fixes, func() string { return fixes.Title + "\n" + report.AllFixesText(fixes) })
	case answered.Autoscale != nil:
		return q.print(answered.Autoscale, func() string { return report.AutoscaleText(answered.Autoscale, maxTextRows) })
	case answered.Consolidate != nil:
		answer := answered.Consolidate
		return q.print(answer, func() string { return report.ConsolidateText(answer, maxTextRows) })
	case answered.Sweep != nil:
		return q.print(answered.Sweep, func() string { return report.SweepText(answered.Sweep, maxTextRows) })
	case q.showsOnlyGrown(answered):
		return q.print(answered.Content(), func() string { return report.GrownText(&answered.Answer, maxTextRows) })
	case answered.Drain != nil:
		return q.print(answered.Drain, func() string { return report.DrainText(answered.Drain, maxTextRows, q.allPods) })
	case answered.Upgrade != nil:
		return q.print(answered.Upgrade, func() string { return report.UpgradeText(answered.Upgrade, maxTextRows) })
	default:
		return q.print(answered.Content(), func() string { return report.AnswerText(answered.Layout(maxTextRows)) })
	}
}

// showsOnlyGrown reports whether the text is that of the result with new nodes.
func (q *questionCommand) showsOnlyGrown(answered *query.Answered) bool {
	grown := answered.Summary().Grown
	return grown != nil && grown.Leads && !q.allPods
}

func (q *questionCommand) printManifest(answered *query.Answered) error {
	step := answered.Summary().Manifest
	if step == "" && (answered.Upgrade == nil && answered.Consolidate == nil || !q.Flags().Changed("fix")) {
		return problem.Invalid("this answer has no step to apply. %s", answered.Summary().Headline)
	}
	if q.Flags().Changed("fix") {
		fixes := answered.FixList()
		if q.allPods {
			fixes = answered.FixesOnTodaysNodes() // which are those that the text numbers
		}
		if len(fixes) == 0 {
			return problem.Invalid("this answer has no fix. %s", answered.Summary().Headline)
		}
		if q.fixNumber < 1 || q.fixNumber > len(fixes) {
			return problem.Invalid("--fix must be from 1 to %d", len(fixes))
		}
		if !fixes[q.fixNumber-1].Tested {
			return problem.Invalid("fix %d is advice that Schedlab cannot test, so it has no step to apply", q.fixNumber)
		}
		step = fixes[q.fixNumber-1].Manifest
		if step == "" {
			return problem.Invalid("fix %d changes no object, so it has no step to apply", q.fixNumber)
		}
	}
	return q.printText(step)
}

func (q *questionCommand) explainedPod() query.SimulatedPod {
	named := report.Scope{Pod: q.explainPod}.Normalized()
	return query.SimulatedPod{Namespace: named.Namespace, Name: named.Pod, Side: q.side}
}

func (q *questionCommand) printDecision(ctx context.Context, queries *query.Service, answered *query.Answered) error {
	decision, err := queries.SimulatedDecision(ctx, answered, q.explainedPod())
	if err != nil {
		return err
	}
	return q.print(decision, func() string { return text.Decision(decision, queries.NodeSuffix()) })
}
