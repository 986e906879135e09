package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/report"
	"github.com/schedlab/schedlab/backend/session"
)

func (p *program) runCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "run [STEP...]",
		Short: "Apply steps in a sandbox and report where every pod went, and why",
		Long: "Apply each step, let the cluster settle after each, and print the report.\n" +
			"With --session the cluster is kept, and continued by the next run.\n\n" + stepHelp,
		Example: `  schedlab run nodes.yaml app.yaml
  helm template shop ./chart | schedlab run nodes.yaml -
  schedlab run --session shop drain:node-a -o json`,
	}
	s := p.newScenario(command)
	options := addReportFlags(command)
	expectFile := command.Flags().String("expect", "", "exit with status 1 unless the placements are as `FILE` says")
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		expected, err := readExpectations(*expectFile)
		if err := errors.Join(s.read(command, args), options.Check(), err); err != nil {
			return err
		}
		path, err := p.path()
		if err != nil {
			return err
		}
		open, err := session.Open(path)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, open.Close()) }()
		timers, err := s.play(command.Context(), open, s.sayWarning)
		if err != nil {
			return err
		}
		if err := p.printReport(command.Context(), &open.Stored, *options, timers); err != nil || *expectFile == "" {
			return err
		}
		result, err := open.Report(report.Options{})
		if err != nil {
			return err
		}
		if misses := expected.Misses(result); len(misses) > 0 {
			return fmt.Errorf("%s: %w:\n  %s", *expectFile, errExpectation, strings.Join(misses, "\n  "))
		}
		return nil
	}
	return command
}

func readExpectations(file string) (expected report.Expectations, err error) {
	if file == "" {
		return expected, nil
	}
	data, err := manifest.ReadFile(file)
	if err == nil {
		err = manifest.Decode(file, data, &expected)
	}
	if err == nil && len(expected.Checks) == 0 {
		err = manifest.Problems{{File: file, Message: "there are no checks in it"}}
	}
	return expected, err
}
