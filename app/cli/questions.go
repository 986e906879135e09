package cli

import (
	"github.com/spf13/cobra"

	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/textfile"
	"github.com/schedlab/schedlab/backend/whatif"
	"github.com/schedlab/schedlab/backend/workspace"
)

// This file has the arguments and the flags of each what-if question.

func (p *program) whatIfCommand() *cobra.Command {
	return parentCommand("whatif", "Ask what a change would do to a cluster, which stays as it is",
		p.compareQuestion(),
		p.drainQuestion(),
		p.sweepQuestion(),
		p.upgradeQuestion(),
		p.scaleQuestion(),
		p.fitQuestion(),
		p.addNodesQuestion(),
		p.autoscaleQuestion(),
		p.shrinkQuestion(),
		p.consolidateQuestion(),
		p.fixesQuestion(),
		p.findingsCommand(),
	)
}

func (q *questionCommand) addSelectorFlag(verb string) {
	q.Flags().StringVarP(&q.question.Selector, "selector", "l", "", verb+" the nodes whose labels match `SELECTOR`")
}

func (q *questionCommand) addLoseFlags() {
	q.Flags().BoolVar(&q.question.Lose, "lose", false, "have the nodes fail, which no PodDisruptionBudget can stop")
	q.Flags().BoolVar(&q.question.Gone, "gone", false,
		"with --lose, have the nodes deleted too, as when a spot machine is terminated")
}

// readManifest takes the question's subject from a file, if one is named.
func (q *questionCommand) readManifest(args []string) error {
	if len(args) == 0 {
		return nil
	}
	data, err := textfile.ReadOrStdin(args[0], q.piped)
	if err != nil {
		return err
	}
	if len(data) == 0 {
		return problem.Problems{{File: args[0], Message: "it is empty"}}
	}
	q.question.Manifest = string(data)
	q.sources.Manifest = args[0]
	return nil
}

func (p *program) drainQuestion() *cobra.Command {
	q := p.newQuestion(whatif.TopicDrain, &cobra.Command{
		Use:   "[NODE...]",
		Short: "Say which workloads suffer without some nodes, and where their pods would go",
		Example: `  schedlab whatif drain --session shop node-a node-b
  schedlab whatif drain --session shop --lose --selector topology.kubernetes.io/zone=zone-a`,
		Args: cobra.ArbitraryArgs,
	})
	addNoAutoscaleFlag(q.Command, &q.question.NoAutoscale)
	q.addManifestFlag()
	q.addExplainFlag()
	q.Flags().IntVar(&q.fixNumber, "fix", 0, "have --manifest print fix `N`, counted from 1, and not the drain")
	q.addSelectorFlag("drain")
	q.addLoseFlags()
	q.addFailOnFlag()
	q.Flags().BoolVar(&q.allPods, "pods", false, "list the pods too, also if many have to move")
	q.prepare = func(opened *workspace.Cluster, args []string) error {
		for _, typed := range args {
			node, err := opened.Queries.FindNode(typed)
			if err != nil {
				return err
			}
			q.question.Nodes = append(q.question.Nodes, node)
		}
		return nil
	}
	return q.Command
}

func (p *program) sweepQuestion() *cobra.Command {
	q := p.newQuestion(whatif.TopicSweep, &cobra.Command{
		Short:   "Drain each node, zone and pool in turn, and list those that the cluster needs",
		Example: "  schedlab whatif sweep --session shop --lose",
		Args:    cobra.NoArgs,
	})
	addNoAutoscaleFlag(q.Command, &q.question.NoAutoscale)
	q.addSelectorFlag("try only")
	q.addLoseFlags()
	q.addFailOnFlag()
	return q.Command
}

func (p *program) upgradeQuestion() *cobra.Command {
	q := p.newQuestion(whatif.TopicUpgrade, &cobra.Command{
		Short: "Replace every node in turn, and say where that would stick",
		Example: `  schedlab whatif upgrade --session shop
  schedlab whatif upgrade --session shop --selector pool=general --surge 2 --fail-on stuck`,
		Args: cobra.NoArgs,
	})
	addNoAutoscaleFlag(q.Command, &q.question.NoAutoscale)
	q.addManifestFlag()
	q.addExplainFlag()
	q.Flags().IntVar(&q.fixNumber, "fix", 0, "have --manifest print fix `N`, counted from 1, and not the upgrade")
	q.addSelectorFlag("replace only")
	q.addFailOnFlag()
	q.Flags().IntVar(&q.question.Surge, "surge", 1, "add `N` new nodes before as many old ones are drained")
	q.Flags().IntVar(&q.question.MaxUnavailable, "max-unavailable", 0,
		"also drain `N` nodes that are replaced only afterwards (default 0, or 1 with --surge 0)")
	q.prepare = func(*workspace.Cluster, []string) error {
		if q.question.Surge == 0 && !q.Flags().Changed("max-unavailable") {
			q.question.MaxUnavailable = 1
		}
		return nil
	}
	return q.Command
}

func (p *program) fitQuestion() *cobra.Command {
	q := p.newQuestion(whatif.TopicFit, &cobra.Command{
		Use:   "[FILE]",
		Short: "Count how many more replicas of a pod or a workload fit",
		Example: `  schedlab whatif fit --session shop web.yaml
  schedlab whatif fit --session shop --like payments/deployment/api`,
		Args: cobra.MaximumNArgs(1),
	})
	addNoAutoscaleFlag(q.Command, &q.question.NoAutoscale)
	q.addManifestFlag()
	q.addExplainFlag()
	q.Flags().StringVar(&q.question.Like, "like", "", "count replicas of the cluster's `[NAMESPACE/][KIND/]NAME`")
	q.choice.addNamespaceFlag("look for --like only in `NAMESPACE`, or put a chart or a kustomization there")
	options := addChartFlags(q.Command)
	q.Flags().IntVar(&q.question.Most, "most", whatif.DefaultMost, "stop counting at `N`")
	q.prepare = func(opened *workspace.Cluster, args []string) (err error) {
		if q.question.Like != "" && len(args) == 0 {
			q.question.Like, err = opened.Queries.FindTemplate(q.choice.typedName(opened, q.question.Like))
			return err
		}
		return q.readManifestOrRender(opened, args, *options)
	}
	return q.Command
}

func (p *program) addNodesQuestion() *cobra.Command {
	q := p.newQuestion(whatif.TopicAddNodes, &cobra.Command{
		Use:   "[FILE]",
		Short: "Count the nodes, like one of the session's or the Node in FILE, that the Pending pods need",
		Example: `  schedlab whatif add-nodes --session shop --like node-a
  schedlab whatif add-nodes --session shop gpu-node.yaml`,
		Args: cobra.MaximumNArgs(1),
	})
	q.addManifestFlag()
	q.addExplainFlag()
	q.Flags().StringVar(&q.question.Like, "like", "", "add copies of `NODE`")
	q.prepare = func(opened *workspace.Cluster, args []string) (err error) {
		if q.question.Like != "" && len(args) == 0 {
			q.question.Like, err = opened.Queries.FindNode(q.question.Like)
			return err
		}
		return q.readManifest(args)
	}
	return q.Command
}

func (p *program) shrinkQuestion() *cobra.Command {
	q := p.newQuestion(whatif.TopicShrink, &cobra.Command{
		Short:   "Say which nodes could go together with every pod still placed",
		Example: "  schedlab whatif shrink --session shop --selector pool=general",
		Args:    cobra.NoArgs,
	})
	q.addManifestFlag()
	q.addExplainFlag()
	q.addSelectorFlag("try only")
	q.addSurviveFlag()
	return q.Command
}

func (p *program) fixesQuestion() *cobra.Command {
	q := p.newQuestion(whatif.TopicFixes, &cobra.Command{
		Use:   "POD|WORKLOAD",
		Short: "List the fixes for a Pending pod",
		Long:  "List the fixes for a Pending pod, the lowest risk first.\n\n" + nameHelp,
		Example: `  schedlab whatif fixes --session shop report-0
  schedlab whatif fixes --session shop report-0 --manifest --fix 2 | schedlab run --session shop -`,
		Args: cobra.RangeArgs(1, 2),
	})
	addNoAutoscaleFlag(q.Command, &q.question.NoAutoscale)
	q.addManifestFlag()
	q.Flags().IntVar(&q.fixNumber, "fix", 1, "the fix that --manifest prints, counted from 1")
	q.choice.addNamespaceFlag("look for the name only in `NAMESPACE`")
	q.choice.addSchedulerFlags()
	q.prepare = func(opened *workspace.Cluster, args []string) error {
		pod, err := q.choice.findPod(opened, nameIn(args))
		if err != nil {
			return err
		}
		q.question.Like = pod.Namespace + "/" + pod.Name
		return needsPod(pod)
	}
	return q.Command
}
