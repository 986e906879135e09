package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/schedlab/schedlab/backend/report"
	"github.com/schedlab/schedlab/backend/session"
)

// The commands in this file read a session's file, and start no sandbox.

func (p *program) withStored(use func(*session.Stored) error) error {
	path, err := session.Directory(p.dataDir).Find(p.session)
	if err != nil {
		return err
	}
	if p.session == "" {
		p.say("Reading session %s, the one changed last.", session.NameOf(path))
	}
	stored, err := session.Read(path)
	if err != nil {
		return err
	}
	return errors.Join(use(stored), stored.Close())
}

func (p *program) reportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "report",
		Short:   "Print the report of a stored session",
		Example: "  schedlab report --session shop -o json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return p.withStored(func(stored *session.Stored) error {
				result, err := stored.Report()
				if err != nil {
					return err
				}
				return p.print(result, result.Text)
			})
		},
	}
	p.addOutputFlag(command)
	return command
}

func (p *program) explainCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "explain [NAMESPACE/]POD",
		Short: "Say why a pod of a stored session is where it is, or is Pending",
		Example: `  schedlab explain --session shop web-7d9f-k2x8p
  schedlab explain --session shop payments/api-0 --node node-b`,
		Args: cobra.ExactArgs(1),
	}
	p.addOutputFlag(command)
	node := command.Flags().String("node", "", "answer: why not `NODE`?")
	command.RunE = func(_ *cobra.Command, args []string) error {
		namespace, name, qualified := strings.Cut(args[0], "/")
		if !qualified {
			namespace, name = "default", args[0]
		}
		return p.withStored(func(stored *session.Stored) error {
			story, err := stored.Story(namespace, name)
			if err != nil {
				return err
			}
			decision, err := story.Whole()
			if err != nil {
				return err
			}
			if *node != "" {
				answer, err := story.WhyNot(0, *node)
				if err != nil {
					return err
				}
				decision.WhyNot = &answer
			}
			return p.print(decision, func() string { return report.DecisionText(decision) })
		})
	}
	return command
}
