package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/schedlab/schedlab/app/cli/text"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/query"
	"github.com/schedlab/schedlab/backend/view"
	"github.com/schedlab/schedlab/backend/workspace"
)

// listing makes a command that prints one view of a stored session. Read gets the command's arguments.
func listing[T any](
	p *program, help commandHelp, read func(queries *query.Service, args []string) (T, error), asText func(T) string,
) *cobra.Command {
	command := simpleCommand(help, func(args []string) error {
		return p.withQueries(func(queries *query.Service) error {
			result, err := read(queries, args)
			if err != nil {
				return err
			}
			return p.print(result, func() string { return asText(result) })
		})
	})
	p.addOutputFlag(command)
	return command
}

func (p *program) timelineCommand() *cobra.Command {
	help := commandHelp{"timeline [SEARCH]", "Print what happened in a stored session, in order", "--session shop web"}
	return listing(p, help, func(queries *query.Service, args []string) (view.Timeline, error) {
		all, err := queries.Views().Timeline(nil, args[0], model.AllRows)
		slices.Reverse(all.Entries)
		return all, err
	}, text.Timeline)
}

func (p *program) workloadsCommand() *cobra.Command {
	help := commandHelp{
		use:     "workloads [SEARCH]",
		short:   "Print a cluster's workloads, and their spread over zones and nodes",
		example: "--session shop payments/",
	}
	var choice *clusterChoice
	command := simpleCommand(help, func(args []string) error {
		return choice.withCluster(func(opened *workspace.Cluster) error {
			workloads := opened.Queries.Views().Workloads(args[0], model.AllRows)
			return p.print(workloads, func() string { return text.Workloads(workloads, opened.Queries.NodeSuffix()) })
		})
	})
	choice = p.addSourceChoice(command)
	p.addOutputFlag(command)
	return command
}

func (p *program) configCommand() *cobra.Command {
	help := commandHelp{
		use:     "config [ID]",
		short:   "Print a stored session's scheduler configuration, or the one that an attempt names",
		example: "--session shop > scheduler.yaml",
	}
	return listing(p, help, func(queries *query.Service, args []string) (model.Settings, error) {
		return queries.Settings(args[0])
	}, model.Settings.Text)
}
