package cli

import (
	"errors"

	"github.com/spf13/cobra"
)

func (p *program) runCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "run [STEP...]",
		Short: "Apply steps in a sandbox and report where every pod went, and why",
		Long: "Apply each step, let the cluster settle after each, and print the report.\n" +
			"With --session the cluster is kept, and continued by the next run.\n\n" + stepHelp,
		Example: `  schedlab run nodes.yaml app.yaml
  helm template shop ./chart | schedlab run nodes.yaml -
  schedlab run --session shop drain:node-a -o json
  schedlab run --scenario tests/zone-spread --junit results.xml`,
	}
	s := p.newScenario(command)
	options := addReportFlags(command)
	expecting := addExpectFlags(command)
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		args, err = expecting.read(s, args)
		if err := errors.Join(s.read(command, args), options.Check(), err); err != nil {
			return err
		}
		path, err := p.path()
		if err != nil {
			return err
		}
		open, err := p.open(path)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, open.Close()) }()
		timers, err := s.play(command.Context(), open, s.sayWarning)
		if err != nil {
			return err
		}
		if open.SchedulerFault() != "" {
			return errors.New("a plugin stopped the scheduler, so there is no report; its stack is above")
		}
		if err := p.printReport(command.Context(), &open.Stored, *options, timers); err != nil {
			return err
		}
		return expecting.check(&open.Stored)
	}
	return command
}
