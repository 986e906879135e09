// Package cli is the command line. It parses and prints; the work is the backend's.
package cli

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/http"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/schedlab/schedlab/app/api"
	"github.com/schedlab/schedlab/app/preferences"
	"github.com/schedlab/schedlab/backend/doctor"
	"github.com/schedlab/schedlab/backend/launch"
	"github.com/schedlab/schedlab/backend/model"
)

// Env is what the commands need from outside.
type Env struct {
	// Program is the name or the path by which the process was started. The empty one means schedlab.
	Program string
	Stdin   io.Reader
	Stdout  io.Writer
	Stderr  io.Writer
	// Assets are the front end's files.
	Assets fs.FS
	// Source is the back end's code, which `scaffold` copies.
	Source fs.FS
	// Schema describes a kind for the editor.
	Schema func(apiVersion, kind string) (model.Schema, error)
	Window Window
}

// Window is the native window.
type Window interface {
	// Run shows the handler until the window is closed or ctx ends. It calls openFile with each file that the
	// system asks the running window to open, and gives the page those for which openFile returns false.
	Run(ctx context.Context, handler http.Handler, remembered *preferences.File, openFile func(path string) bool) error
	// Webview names the webview that the window uses, or says why there can be no window.
	Webview() (string, error)
	// Dialogs need Run to be under way.
	api.Dialogs
}

// program is one run of the command line, with the flags that all commands share.
type program struct {
	Env
	// piped is Stdin for a file named "-". A read from it ends at Ctrl-C.
	piped io.Reader

	dataDir     string
	sessionName string
	output      string
	// binary is nil unless --scheduler-binary was given.
	binary *string
	// argumentsAccepted is set before a command runs. An error before that is a usage error.
	argumentsAccepted bool
}

// Run runs one command and returns its exit status.
func Run(ctx context.Context, args []string, env Env) int {
	// Cobra would adopt the global flags, where Kubernetes' packages have put theirs.
	pflag.CommandLine = pflag.NewFlagSet("", pflag.ContinueOnError)
	// It would also refuse to run after a double click on Windows.
	cobra.MousetrapHelpText = ""
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	p := &program{Env: env, piped: interruptible(ctx, env.Stdin), output: "text"}
	p.Stdout = pipeWriter{env.Stdout, stop}
	p.Stderr = pipeWriter{env.Stderr, stop}

	root := p.rootCommand()
	root.SetArgs(append([]string{}, args...))
	root.SetOut(p.Stdout)
	root.SetErr(p.Stderr)
	command, err := root.ExecuteContextC(ctx)
	return p.exitStatus(ctx, command, err)
}

func (p *program) rootCommand() *cobra.Command {
	root := p.windowCommand()
	if p.isKubectlPlugin() {
		root = p.pluginRoot()
	}
	root.Version = doctor.ThisBuild().String()
	root.SetVersionTemplate("{{.Version}}\n")
	root.SilenceErrors = true
	root.SilenceUsage = true
	p.addSharedFlags(root)
	addTopic(root, "Build a cluster",
		p.runCommand(), p.serveCommand(), p.diffCommand(), p.generateCommand(), p.examplesCommand())
	addTopic(root, "Ask about a cluster", p.pendingCommand(), p.explainCommand(), p.checkCommand(), p.auditCommand(),
		p.whatIfCommand(), p.poolsCommand(), p.pricesCommand(),
		p.reportCommand(), p.timelineCommand(), p.workloadsCommand(), p.configCommand())
	addTopic(root, "Read a real cluster", p.importCommand(), p.fidelityCommand(), p.liveCommand(),
		p.syncCommand(), p.recordCommand(), p.replayCommand())
	addTopic(root, "Keep your work", p.sessionCommand(), p.snapshotCommand(), p.undoCommand())
	addTopic(root, "Write plugins", p.scaffoldCommand(), p.schedulerCommand())
	root.AddCommand(p.doctorCommand(), p.versionCommand())
	if p.isKubectlPlugin() {
		p.rewordHelp(root)
	}
	if err := p.addCompletion(root); err != nil {
		panic(err) // a flag has been given completion twice
	}
	return root
}

func (p *program) addSharedFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringVar(&p.dataDir, "data-dir", "", "keep sessions in `DIR` (default: schedlab in your data directory)")
	flags.StringVar(&p.sessionName, "session", "", "use the session `NAME`")
	binary := flags.String("scheduler-binary", "",
		"run the scheduler in `FILE`, which has plugins of its own; \"\" is Schedlab's")
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		if p.output != "text" && p.output != "json" {
			return fmt.Errorf("-o takes text or json, not %q", p.output)
		}
		p.argumentsAccepted = true
		if !command.Flags().Changed("scheduler-binary") {
			return nil
		}
		found, err := launch.FindBinary(*binary)
		p.binary = &found
		return err
	}
}

func addForceFlag(command *cobra.Command, overwrite *bool) {
	command.Flags().BoolVar(overwrite, "force", false, "replace the file if it exists")
}
