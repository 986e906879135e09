package cli

import (
	"strings"

	"github.com/spf13/cobra"
)

// addTopic lists the commands under one heading of the help.
func addTopic(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}

// family makes a command that only holds others, and has the first example of each.
func family(use, short string, members ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: func(c *cobra.Command, _ []string) error { return c.Help() }}
	var examples []string
	for _, m := range members {
		m.Example = strings.Replace(m.Example, "schedlab "+m.Name(), "schedlab "+use+" "+m.Name(), 1)
		first, _, _ := strings.Cut(m.Example, "\n")
		examples = append(examples, first)
	}
	command.Example = strings.Join(examples, "\n")
	command.AddCommand(members...)
	return command
}

// member makes a command that takes as many arguments as use names. Those in brackets may be left out, and are then empty.
// The example is what follows the command's name.
func member(use, short, example string, run func(args []string) error) *cobra.Command {
	words := strings.Fields(use)
	most := len(words) - 1
	return &cobra.Command{
		Use: use, Short: short, Example: "  schedlab " + words[0] + " " + example, Args: cobra.RangeArgs(most-strings.Count(use, "["), most),
		RunE: func(_ *cobra.Command, args []string) error {
			return run(append(args, make([]string, most-len(args))...))
		},
	}
}
