package cli

import (
	"github.com/spf13/cobra"

	"github.com/schedlab/schedlab/backend/whatif"
	"github.com/schedlab/schedlab/backend/workspace"
)

func (p *program) autoscaleQuestion() *cobra.Command {
	q := p.newQuestion(whatif.TopicAutoscale, &cobra.Command{
		Short: "Say which nodes the autoscalers would launch for the Pending pods, and what they cost",
		Example: `  schedlab whatif autoscale --session shop
  schedlab whatif autoscale --session shop --manifest | schedlab run --session shop -`,
		Args: cobra.NoArgs,
	})
	q.addManifestFlag()
	q.addExplainFlag()
	return q.Command
}

func (p *program) consolidateQuestion() *cobra.Command {
	q := p.newQuestion(whatif.TopicConsolidate, &cobra.Command{
		Use:   "[FILE]",
		Short: "Say which nodes the autoscalers would remove or replace, and what keeps the others",
		Long: "Say which nodes the autoscalers would remove or replace, and what keeps the others.\n" +
			"With a FILE of edited NodePools, compare those with the present ones.",
		Example: `  schedlab whatif consolidate --session shop
  schedlab whatif consolidate --session shop nodepool.yaml`,
		Args: cobra.MaximumNArgs(1),
	})
	q.addManifestFlag()
	q.Flags().IntVar(&q.fixNumber, "fix", 0, "have --manifest print fix `N`, counted from 1, and not the actions")
	q.addSelectorFlag("try only")
	q.addSurviveFlag()
	q.prepare = func(_ *workspace.Cluster, args []string) error { return q.readManifest(args) }
	return q.Command
}

func (q *questionCommand) addSurviveFlag() {
	q.Flags().StringVar(&q.question.Survive, "survive", "", "leave room for the loss of any one `node|zone`")
}
