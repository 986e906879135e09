package cli

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/whatif"
	"github.com/schedlab/schedlab/backend/workspace"
)

func (p *program) scaleQuestion() *cobra.Command {
	q := p.newQuestion(whatif.TopicScale, &cobra.Command{
		Use:   "[WORKLOAD=N...]",
		Short: "Set the replicas of workloads, and say which get no node and who is preempted",
		Example: `  schedlab whatif scale --session shop web=20 payments/statefulset/db=5
  schedlab whatif scale --session shop --hpa max`,
		Args: cobra.ArbitraryArgs,
	})
	q.addManifestFlag()
	q.addExplainFlag()
	addNoAutoscaleFlag(q.Command, &q.question.NoAutoscale)
	q.Flags().StringVar(&q.question.HPA, "hpa", "", "with `max`, set every other workload that has an HPA to its maximum")
	q.choice.addNamespaceFlag("look for the workloads and the HPAs only in `NAMESPACE`")
	q.prepare = func(opened *workspace.Cluster, args []string) error {
		q.question.Namespace = q.choice.namespace
		for _, arg := range args {
			name, count, _ := strings.Cut(arg, "=")
			replicas, err := strconv.Atoi(count)
			if err != nil || name == "" {
				return problem.Invalid("%q is not a workload with its replicas, as in web=10", arg)
			}
			workload, err := opened.Queries.FindTemplate(q.choice.typedName(opened, name))
			if err != nil {
				return err
			}
			q.question.Scale = append(q.question.Scale, whatif.ScaleTarget{Workload: workload, Replicas: replicas})
		}
		return nil
	}
	return q.Command
}
