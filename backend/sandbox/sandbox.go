// Package sandbox starts, watches and stops a private Kubernetes control plane, made of child
// processes of this same binary.
package sandbox

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"k8s.io/client-go/rest"

	"github.com/schedlab/schedlab/backend/internal/scratch"
	"github.com/schedlab/schedlab/backend/internal/wire"
)

// Change is one etcd key and its new value, which is nil if it was deleted.
type Change struct {
	Key   string
	Value []byte
}

// Options describe a sandbox. Every field may be left out.
type Options struct {
	// Executable is the Schedlab binary to run the children from. The default is this one.
	Executable string
	// Controllers is in the form of --controllers: names, "*" for the usual ones, "-name" to leave one out.
	Controllers     []string
	FeatureGates    string
	EmulatedVersion string
	// APIPort fixes the API server's loopback port.
	APIPort   int
	Scheduler wire.Scheduler

	// Seed yields what etcd holds before the API server starts.
	Seed func(yield func(Change) error) error
	// OnChanges gets every later change, in order and without the values of Secrets.
	OnChanges func([]Change) error
	// OnAttempt gets every attempt, and the scheduler waits if it is slow. An error from either fails the sandbox.
	OnAttempt func(wire.Attempt) error
	Progress  func(step string)
}

// ConfigError is the refusal of the options, as opposed to a failure.
type ConfigError struct{ Faults []wire.Fault }

func (e *ConfigError) Error() string {
	messages := make([]string, len(e.Faults))
	for i, fault := range e.Faults {
		messages[i] = fault.Message
	}
	return strings.Join(messages, "; ")
}

// errClosed is what Err returns after Close.
var errClosed = errors.New("the sandbox has been stopped")

// Sandbox is a running control plane.
type Sandbox struct {
	options Options
	dir     *scratch.Dir
	start   wire.Start
	config  *rest.Config
	checked wire.Checked
	mirror  *mirror
	// children are in starting order: etcd, API server, controllers, scheduler.
	children []*child

	// life ends with the first failure, or with Close.
	life context.Context
	fail context.CancelCauseFunc
}

// RESTConfig returns full access to the API server, with no rate limit.
func (s *Sandbox) RESTConfig() *rest.Config { return rest.CopyConfig(s.config) }

// Kubeconfig is the path of a file that holds the same, and that only this user can read.
func (s *Sandbox) Kubeconfig() string { return s.start.Kubeconfig }

// Scheduler is what the scheduler said about its settings.
func (s *Sandbox) Scheduler() wire.Checked { return s.checked }

// Done is closed when the sandbox has failed or been closed.
func (s *Sandbox) Done() <-chan struct{} { return s.life.Done() }

// Err says why Done is closed, and is nil until then.
func (s *Sandbox) Err() error { return context.Cause(s.life) }

// Log is the end of one child's log.
type Log struct{ Component, Text string }

// Logs returns the end of every child's log.
func (s *Sandbox) Logs() []Log {
	logs := make([]Log, len(s.children))
	for i, c := range s.children {
		logs[i] = Log{Component: c.role, Text: c.log.String()}
	}
	return logs
}

// while returns a context that also ends, with the cause, if the sandbox does.
func (s *Sandbox) while(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(s.life, func() { cancel(s.Err()) })
	return ctx, func() {
		stop()
		cancel(nil)
	}
}

// Close stops the writers, lets the mirror deliver what they wrote, and then stops etcd.
func (s *Sandbox) Close() error {
	var err error
	for _, c := range slices.Backward(s.children) {
		if c.role == wire.RoleEtcd && s.mirror != nil {
			if s.Err() == nil {
				ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
				err = s.Sync(ctx)
				cancel()
			}
			s.fail(errClosed)
			s.mirror.close()
		}
		c.stop()
	}
	s.fail(errClosed)
	return errors.Join(err, s.dir.Remove())
}
