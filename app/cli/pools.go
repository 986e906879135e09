package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/schedlab/schedlab/app/cli/text"
	"github.com/schedlab/schedlab/backend/autoscaling/pricefile"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/query"
	"github.com/schedlab/schedlab/backend/textfile"
	"github.com/schedlab/schedlab/backend/workspace"
)

// poolFlagNames give a pool file and a price file for one command.
var poolFlagNames = []string{"pools", "prices"}

func (c *clusterChoice) addPoolFlags() {
	flags := c.command.Flags()
	flags.StringVar(&c.poolFile, "pools", "", "take the limits of pools from this YAML `FILE`, and keep nothing")
	flags.StringVar(&c.priceFile, "prices", "", "take instance types and prices from this CSV `FILE`, and keep nothing")
}

// usePoolFlags reads the files of --prices and --pools. Prices come first, since a pool may name one of their types.
func (c *clusterChoice) usePoolFlags(queries *query.Service) error {
	if c.priceFile != "" {
		file, err := c.program.readPriceFile(c.priceFile)
		if err != nil {
			return err
		}
		prices, notes, err := pricefile.Read(file)
		if err != nil {
			return err
		}
		for _, note := range notes {
			c.program.sayNote(note)
		}
		queries.UsePrices(prices)
	}
	if c.poolFile == "" {
		return nil
	}
	data, err := textfile.Read(c.poolFile)
	if err != nil {
		return err
	}
	groups, err := queries.ReadPoolFile(c.poolFile, data)
	queries.UseGroups(groups)
	return err
}

// checkPoolFlags refuses a script's empty variable and a file that is missing, before a cluster is read.
func (c *clusterChoice) checkPoolFlags() error {
	for _, flag := range c.given(poolFlagNames...) {
		path := flag.Value.String()
		if path == "" {
			return problem.Invalid("--%s is empty", flag.Name)
		}
		if _, err := os.Stat(path); err != nil {
			return textfile.Unreadable(path, err)
		}
	}
	return nil
}

func (p *program) readPriceFile(path string) (pricefile.File, error) {
	data, err := textfile.ReadOrStdin(path, p.piped)
	file := pricefile.File{Name: nameOfInput(path), Data: data}
	if info, statErr := os.Stat(path); statErr == nil && info.Mode().IsRegular() {
		file.Changed = info.ModTime()
	}
	return file, err
}

func nameOfInput(path string) string {
	if path == "-" {
		return "stdin"
	}
	return path
}

func (p *program) poolsCommand() *cobra.Command {
	set := simpleCommand(commandHelp{
		use:     "set FILE",
		short:   "Keep a YAML file with the limits of pools, and with pools that are scaled to zero",
		example: "--session prod pools.yaml",
	}, func(args []string) error {
		data, err := textfile.ReadOrStdin(args[0], p.piped)
		if err != nil {
			return err
		}
		return p.withSession(p.existingPath, func(open *workspace.OpenSession) error {
			if err := open.SetPoolFile(nameOfInput(args[0]), data); err != nil {
				return err
			}
			return p.printPools(open.Queries)
		})
	})
	p.addOutputFlag(set)
	forget := simpleCommand(commandHelp{"clear", "Forget the session's pool file", "--session prod"},
		func([]string) error { return p.withSession(p.existingPath, (*workspace.OpenSession).ClearPoolFile) })

	command := parentCommand("pools", "List the node pools, with their autoscaler, limits and cost", set, forget)
	command.Example = "  schedlab pools --context prod\n  schedlab pools --from prod.json --prices prices.csv\n" +
		command.Example
	choice := p.addClusterChoice(command)
	p.addOutputFlag(command)
	command.RunE = func(*cobra.Command, []string) error {
		return choice.withCluster(func(opened *workspace.Cluster) error { return p.printPools(opened.Queries) })
	}
	return command
}

func (p *program) printPools(queries *query.Service) error {
	pools, err := queries.Pools()
	if err != nil {
		return err
	}
	return p.print(pools, func() string { return text.Pools(pools) })
}

func (p *program) pricesCommand() *cobra.Command {
	forget := simpleCommand(commandHelp{"clear", "Forget the session's price file", "--session prod"},
		func([]string) error { return p.withSession(p.existingPath, (*workspace.OpenSession).ClearPrices) })
	command := parentCommand("prices", "Show the prices of a cluster's nodes, or give your own",
		p.setPricesCommand(), forget)
	command.Example = "  schedlab prices --session prod\n" + command.Example
	choice := p.addClusterChoice(command)
	choice.forEngine = true
	p.addOutputFlag(command)
	command.RunE = func(*cobra.Command, []string) error {
		return choice.withCluster(func(opened *workspace.Cluster) error {
			prices, err := opened.Queries.Prices()
			if err != nil {
				return err
			}
			return p.print(prices, func() string { return text.Prices(prices) })
		})
	}
	return command
}

func (p *program) setPricesCommand() *cobra.Command {
	var date, currency string
	command := simpleCommand(commandHelp{
		use:     "set FILE",
		short:   "Keep a CSV file of instance types and their hourly prices",
		example: "--session prod prices.csv --date 2026-11-01 --currency EUR",
	}, func(args []string) error {
		file, err := p.readPriceFile(args[0])
		if err != nil {
			return err
		}
		file.Date = date
		file.Currency = currency
		return p.withSession(p.existingPath, func(open *workspace.OpenSession) error {
			prices, err := open.SetPrices(file)
			if err != nil {
				return err
			}
			return p.print(prices, func() string { return text.Prices(prices) })
		})
	})
	p.addOutputFlag(command)
	flags := command.Flags()
	flags.StringVar(&date, "date", "", "say that the prices are of the day `YYYY-MM-DD` (default: as the file)")
	flags.StringVar(&currency, "currency", "", "say that the prices are in `CODE` (default: as the file, or USD)")
	return command
}
