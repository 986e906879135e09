package cli

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/schedlab/schedlab/app/cli/text"
	"github.com/schedlab/schedlab/backend/ingest"
	"github.com/schedlab/schedlab/backend/model"
	"github.com/schedlab/schedlab/backend/problem"
	"github.com/schedlab/schedlab/backend/query"
	"github.com/schedlab/schedlab/backend/workspace"
)

// This file opens the cluster that a question is about: a stored session, a dump or a real cluster.

var (
	// sourceFlagNames choose a cluster that is read just for one command.
	sourceFlagNames = []string{"from", "kubeconfig", "context"}
	// schedulerFlagNames say which scheduler tries that cluster's pods.
	schedulerFlagNames = []string{"config", "preset", "feature-gates", "emulated-version", "approximate-profiles"}
)

// clusterChoice is the flags by which one command chooses its cluster.
type clusterChoice struct {
	program *program
	command *cobra.Command
	source  model.ImportRequest
	// scheduler is nil unless the command has the scheduler's flags.
	scheduler *scenarioFlags
	// namespace is the value of -n, if the command has that flag.
	namespace string
	// defaultsToContext means that no flag at all chooses the current context, and not the session changed last.
	defaultsToContext bool
	// forEngine is workspace.ClusterChoice.ForEngine.
	forEngine bool
	// poolFile and priceFile are the values of --pools and --prices.
	poolFile, priceFile string
}

// addClusterChoice is addSourceChoice for a command whose answer depends on pools and prices.
func (p *program) addClusterChoice(command *cobra.Command) *clusterChoice {
	c := p.addSourceChoice(command)
	c.addPoolFlags()
	return c
}

// addSourceChoice adds --from, --kubeconfig and --context, which a command takes in place of --session.
func (p *program) addSourceChoice(command *cobra.Command) *clusterChoice {
	c := &clusterChoice{program: p, command: command, defaultsToContext: p.isKubectlPlugin()}
	flags := command.Flags()
	flags.StringVar(&c.source.From, "from", "", "read kubectl's output from this `FILE`, folder or -, and keep nothing")
	flags.StringVar(&c.source.Kubeconfig, "kubeconfig", "", "read the cluster of this `FILE`, and keep nothing")
	flags.StringVar(&c.source.Context, "context", "", "read the cluster of the context `NAME`, and keep nothing")
	return c
}

func (c *clusterChoice) addNamespaceFlag(usage string) {
	c.command.Flags().StringVarP(&c.namespace, "namespace", "n", "", usage)
}

// addSchedulerFlags adds those flags of an import that change a verdict.
func (c *clusterChoice) addSchedulerFlags() {
	all := &cobra.Command{}
	c.scheduler = addSettingsFlags(all)
	for _, name := range schedulerFlagNames {
		c.command.Flags().AddFlag(all.Flags().Lookup(name))
	}
}

// given returns those of the named flags that the user gave.
func (c *clusterChoice) given(names ...string) []*pflag.Flag {
	var given []*pflag.Flag
	for _, name := range names {
		if c.command.Flags().Changed(name) {
			given = append(given, c.command.Flags().Lookup(name))
		}
	}
	return given
}

// isStored reports whether the flags choose a stored session.
func (c *clusterChoice) isStored() bool {
	return len(c.given("session")) > 0 || (len(c.given(sourceFlagNames...)) == 0 && !c.defaultsToContext)
}

// check refuses flags that contradict each other, and a script's empty variable, which would choose another cluster.
func (c *clusterChoice) check() error {
	if err := c.checkPoolFlags(); err != nil {
		return err
	}
	sources := c.given(sourceFlagNames...)
	for _, flag := range sources {
		if flag.Value.String() == "" {
			return problem.Invalid("--%s is empty", flag.Name)
		}
	}
	if !c.isStored() {
		return nil
	}
	if len(sources) > 0 {
		return problem.Invalid("use --session or --%s, not both; `schedlab import` keeps a cluster in a session",
			sources[0].Name)
	}
	if settings := c.given(schedulerFlagNames...); c.scheduler != nil && len(settings) > 0 {
		return problem.Invalid("a session keeps its own scheduler, so --%s needs --from, --kubeconfig or --context",
			settings[0].Name)
	}
	return nil
}

// withCluster opens the chosen cluster for use. It starts no sandbox.
func (c *clusterChoice) withCluster(use func(*workspace.Cluster) error) error {
	opened, err := c.open(c.command.Context())
	if err != nil {
		return err
	}
	for _, note := range opened.Notes {
		c.program.sayNote(note)
	}
	if err = c.usePoolFlags(opened.Queries); err == nil {
		err = use(opened)
	}
	return errors.Join(err, opened.Close())
}

func (c *clusterChoice) open(ctx context.Context) (*workspace.Cluster, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	request, err := c.importRequest()
	if err != nil {
		return nil, err
	}
	choice := workspace.ClusterChoice{Import: request, ForEngine: c.forEngine}
	if c.isStored() {
		choice.SessionPath, err = c.program.existingPath()
		if err != nil {
			return nil, err
		}
	}
	opened, err := workspace.OpenCluster(ctx, c.program.directory(), choice)
	if err != nil && !c.isStored() && len(c.given(sourceFlagNames...)) == 0 && ctx.Err() == nil {
		const hint = "with no flag, Schedlab reads kubectl's current context; " +
			"name another cluster with --context, --kubeconfig, --from or --session"
		return nil, errors.Join(err, errors.New(hint))
	}
	return opened, err
}

func (c *clusterChoice) importRequest() (ingest.Request, error) {
	p := c.program
	request := ingest.Request{
		Source:    c.source,
		Host:      p.importHost(c.source),
		Namespace: c.namespace,
		OnStage:   func(stage string) { p.say("%s...", stage) },
	}
	request.Host.Progress = p.slowKindPrinter()
	request.Changes.Binary = p.binary
	if c.scheduler == nil {
		return request, nil
	}
	var err error
	request.Approximate = c.scheduler.approximate
	request.Changes, err = p.readChanges(c.command, c.scheduler)
	return request, err
}

// typedName returns a name that the user has typed, with the namespaces to look for it in.
func (c *clusterChoice) typedName(opened *workspace.Cluster, typed string) query.TypedName {
	return query.TypedName{Text: typed, Namespace: c.namespace, Home: opened.Namespace}
}

// findPod returns the pod that a typed name stands for, and tells the user if it was one of several.
func (c *clusterChoice) findPod(opened *workspace.Cluster, typed string) (query.FoundPod, error) {
	found, err := opened.Queries.FindPod(c.typedName(opened, typed))
	if found.Note != "" {
		c.program.sayLine(found.Note)
	}
	return found, err
}

// suggest writes what a command is for, and the command with the flags that choose the same cluster as this one.
func (c *clusterChoice) suggest(queries *query.Service, purpose string, args ...string) string {
	if c.isStream() {
		purpose += ", pipe the same dump into"
	}
	return text.NextCommand(purpose, c.program.commandLine(append(args, c.sameClusterFlags(queries)...)...))
}

// sameClusterFlags returns the arguments by which a later command chooses the cluster that this one has read.
// They name the session or the context also if this command took it by default, since the default may change.
func (c *clusterChoice) sameClusterFlags(queries *query.Service) []string {
	var args []string
	switch {
	case c.isStored():
		args = []string{"--session", queries.File().Name()}
	case c.isStream():
		args = []string{"--from", "-"}
	case c.source.From != "":
		args = []string{"--from", c.source.From}
	default:
		args = []string{"--context", queries.File().State().Import.Origin.Name}
	}
	repeated := slices.Concat([]string{"kubeconfig", "scheduler-binary"}, schedulerFlagNames, poolFlagNames)
	for _, flag := range c.given(repeated...) {
		if flag.NoOptDefVal != "" {
			args = append(args, "--"+flag.Name+"="+flag.Value.String())
		} else {
			args = append(args, "--"+flag.Name, flag.Value.String())
		}
	}
	if c.isStored() {
		args = append(args, c.program.dataDirFlag()...)
	}
	return args
}

// isStream reports whether the dump comes from standard input or another pipe, and so cannot be read again.
func (c *clusterChoice) isStream() bool {
	info, err := os.Stat(c.source.From)
	return c.source.From == "-" || (err == nil && info.Mode()&os.ModeNamedPipe != 0)
}
