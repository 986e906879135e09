package cli

import (
	"github.com/spf13/cobra"

	"github.com/schedlab/schedlab/backend/report"
	"github.com/schedlab/schedlab/backend/session"
)

func (p *program) snapshotCommand() *cobra.Command {
	list := member("list", "List the snapshots, oldest first", "--session shop", func([]string) error {
		return p.withStored(func(stored *session.Stored) error {
			snapshots, err := stored.Snapshots()
			if err != nil {
				return err
			}
			return p.print(snapshots, func() string { return report.SnapshotsText(snapshots) })
		})
	})
	diff := member("diff FROM [TO]", "Show the objects changed and the pods moved between two snapshots, or since one", "--session shop calm", func(args []string) error {
		return p.withStored(func(stored *session.Stored) error {
			comparison, err := stored.Compare(args[0], args[1])
			if err != nil {
				return err
			}
			return p.print(comparison, func() string { return report.ComparisonText(comparison) })
		})
	})
	p.addOutputFlag(list)
	p.addOutputFlag(diff)
	named := func(change func(*session.File, string) error) func([]string) error {
		return func(args []string) error {
			return p.withFile(func(file *session.File) error { return change(file, args[0]) })
		}
	}
	return family("snapshot", "Name states of a session, return to them, and compare them", list, diff,
		member("create NAME", "Name the session's present state", "--session shop calm", named((*session.File).CreateSnapshot)),
		member("restore NAME", "Return to a snapshot; undo takes that back", "--session shop calm", named((*session.File).Restore)),
		member("delete NAME", "Forget a snapshot", "--session shop calm", named((*session.File).DeleteSnapshot)),
		member("fork NAME SESSION", "Make a new session that begins at a snapshot", "--session shop calm shop-experiment", func(args []string) error {
			return p.withStored(func(stored *session.Stored) error { return p.directory().Add(args[1], stored, args[0]) })
		}),
	)
}

func (p *program) undoCommand() *cobra.Command {
	return member("undo", "Take back a session's last step, reset, restore or change of scheduler", "--session shop", func([]string) error {
		return p.withFile(func(file *session.File) error {
			change, err := file.Undo()
			if err == nil {
				p.say("Took back %s.", change)
			}
			return err
		})
	})
}
