package cli

import (
	"context"
	"errors"
	"net/http"
	"os"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/schedlab/schedlab/backend/manifest"
	"github.com/schedlab/schedlab/backend/session"
)

func (p *program) windowCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "schedlab [FILE]",
		Short: "Schedlab makes the Kubernetes scheduler visible",
		Long: "Schedlab runs the real Kubernetes scheduler in a private sandbox, and explains each of its decisions.\n" +
			"With no command it opens the window, on a manifest or a session file if one is given.",
		Example: `  schedlab
  schedlab --session shop app.yaml
  schedlab run nodes.yaml app.yaml`,
		Args: windowArgs,
	}
	s := p.newScenario(command)
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		var open *session.Session
		if len(args) == 1 && strings.HasSuffix(args[0], session.Extension) {
			open, err = session.Open(args[0])
			args = nil
		} else {
			open, err = p.open()
		}
		if err != nil {
			return err
		}
		ctx, cancel := context.WithCancel(command.Context())
		var background sync.WaitGroup
		backend := p.backend(open)
		handler, drawn := untilDrawn(ctx, backend.Handler())
		background.Go(func() {
			<-drawn
			s.playInWindow(ctx, open, s.read(command, args))
		})
		err = p.Window(ctx, handler, backend.Preferences)
		cancel()
		background.Wait()
		return errors.Join(err, open.Close())
	}
	return command
}

// untilDrawn closes the channel when the page first asks for data, or ctx ends. Starting the
// sandbox before that would take the processor from the webview, and keep the window blank for longer.
func untilDrawn(ctx context.Context, next http.Handler) (http.Handler, <-chan struct{}) {
	waiting, drawn := context.WithCancel(ctx)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/api/") {
			drawn()
		}
		next.ServeHTTP(w, r)
	}), waiting.Done()
}

// windowArgs tells a misspelt command from a file.
func windowArgs(command *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if _, err := os.Stat(args[0]); err != nil {
		var names []string
		for _, c := range command.Commands() {
			names = append(names, c.Name())
		}
		return errors.New(args[0] + " is neither a command nor a file" + manifest.DidYouMean(args[0], names))
	}
	return cobra.MaximumNArgs(1)(command, args)
}

// playInWindow shows problems in the window, since whoever double-clicked a file sees no terminal.
func (s *scenario) playInWindow(ctx context.Context, open *session.Session, unreadable error) {
	tell := func(text string) {
		s.sayWarning(text)
		open.Notice(text)
	}
	if unreadable != nil {
		tell(unreadable.Error())
		s.steps, s.lesson = nil, nil
	}
	var problems manifest.Problems
	if _, err := s.play(ctx, open, tell); errors.As(err, &problems) {
		tell(err.Error())
	}
	open.Watch(ctx, func(err error) { s.say("%v", err) })
}
