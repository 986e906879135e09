package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/report"
	"github.com/schedlab/schedlab/backend/session"
)

func (p *program) diffCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "diff STEP",
		Short:   "Show what a step would change in a session, without applying it",
		Example: "  schedlab diff --session shop app.yaml",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) (err error) {
			step, err := manifest.ReadStep(args[0], p.piped)
			if err != nil {
				return err
			}
			open, err := p.openFound()
			if err != nil {
				return err
			}
			defer func() { err = errors.Join(err, open.Close()) }()
			if err := open.Start(command.Context(), session.Options{}); err != nil {
				return err
			}
			preview, err := open.Preview(command.Context(), step)
			if err != nil {
				return err
			}
			for _, warning := range preview.Warnings {
				p.say("%s", asWarning(warning))
			}
			return p.print(preview, func() string { return report.PreviewText(preview) })
		},
	}
	p.addOutputFlag(command)
	return command
}
