package cli

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"github.com/schedlab/schedlab/app/api"
	"github.com/schedlab/schedlab/backend/session"
)

func (p *program) serveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "serve [STEP...]",
		Short: "Apply steps, then keep the sandbox and its web page up for a browser and kubectl",
		Long: "Apply each step as run does, then keep the sandbox and the web page up on loopback until interrupted.\n" +
			"Once the cluster has settled, print one line of JSON with the page's url and a kubeconfig.\n\n" + stepHelp,
		Example: `  schedlab serve nodes.yaml app.yaml
  schedlab serve --port 8080 --api-port 6443   # then: ssh -L 8080:127.0.0.1:8080 -L 6443:127.0.0.1:6443 HOST`,
	}
	s := p.newScenario(command)
	port := command.Flags().Uint16("port", 0, "serve the page on this loopback `PORT` (default: a free one)")
	apiPort := command.Flags().Uint16("api-port", 0, "serve the Kubernetes API on this loopback `PORT` (default: a free one)")
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		if err := s.read(command, args); err != nil {
			return err
		}
		path, err := p.path()
		if err != nil {
			return err
		}
		ctx, fail := context.WithCancelCause(command.Context())
		defer fail(nil)
		desk, err := session.NewDesk(p.directory(), int(*apiPort), fail)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, desk.Close()) }()
		if err := desk.Begin(path); err != nil {
			return err
		}
		listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", *port))
		if err != nil {
			return fmt.Errorf("cannot serve the page: %w", err)
		}
		token := rand.Text()
		server := &http.Server{Handler: api.Guard(token, p.backend(desk).Handler()), ReadHeaderTimeout: 10 * time.Second}
		go func() { _ = server.Serve(listener) }() // it ends with Close
		defer func() { err = errors.Join(err, server.Close()) }()

		s.options.Site = desk.Site()
		if _, err := s.play(command.Context(), desk.Session(), s.sayWarning); err != nil {
			return err
		}
		err = json.NewEncoder(p.Stdout).Encode(struct {
			URL        string `json:"url"`
			Kubeconfig string `json:"kubeconfig"`
		}{fmt.Sprintf("http://%s/%s/", listener.Addr(), token), desk.Site().Kubeconfig()})
		if err != nil {
			return err
		}
		p.say("Serving. Press Ctrl-C to stop.")
		if <-ctx.Done(); command.Context().Err() == nil {
			return context.Cause(ctx)
		}
		return nil
	}
	return command
}
