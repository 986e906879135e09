// Package apiserver runs kube-apiserver, closed to everything but its own sandbox.
package apiserver

import (
	"context"
	"net"
	"os"

	"github.com/spf13/pflag"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/client-go/rest"
	"k8s.io/kubernetes/cmd/kube-apiserver/app"
	"k8s.io/kubernetes/cmd/kube-apiserver/app/options"

	"github.com/schedlab/schedlab/backend/internal/idle"
	"github.com/schedlab/schedlab/backend/internal/wire"
)

const egressFile = "egress.yaml"

// egress sends every connection that an object could cause (conversion webhooks, APIServices, logs,
// exec, proxy) to a socket that does not exist. Its name is what the user sees in the error.
const egress = `apiVersion: apiserver.k8s.io/v1beta1
kind: EgressSelectorConfiguration
egressSelections:
- name: etcd
  connection: {proxyProtocol: Direct}
- name: cluster
  connection: {proxyProtocol: HTTPConnect, transport: {uds: {udsName: the-sandbox-never-calls-out}}}
- name: controlplane
  connection: {proxyProtocol: HTTPConnect, transport: {uds: {udsName: the-sandbox-never-calls-out}}}
`

func arguments(start wire.Start) []string {
	flags := start.VersionFlags()
	// A gate may need an API that is off by default, and the scheduler would wait for it for ever.
	if start.FeatureGates != "" {
		flags = append(flags, "--runtime-config=api/all=true")
	}
	return append(flags,
		"--etcd-servers=https://"+start.EtcdAddress,
		"--etcd-cafile="+wire.AuthorityFile, "--etcd-certfile="+wire.CertFile, "--etcd-keyfile="+wire.KeyFile,
		"--tls-cert-file="+wire.CertFile, "--tls-private-key-file="+wire.KeyFile, "--client-ca-file="+wire.AuthorityFile,
		// Whoever has the certificate owns the sandbox, and RBAC's bootstrap would slow every start.
		"--anonymous-auth=false", "--authorization-mode=AlwaysAllow",
		"--service-account-issuer=https://kubernetes.default.svc",
		"--service-account-key-file="+wire.KeyFile, "--service-account-signing-key-file="+wire.KeyFile,
		"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none",
		"--service-cluster-ip-range=10.96.0.0/12",
		"--egress-selector-config-file="+egressFile,
		// A webhook can never be reached, and one that fails closed would refuse every pod.
		"--disable-admission-plugins=MutatingAdmissionWebhook,ValidatingAdmissionWebhook",
		"--allow-privileged=true", "--profiling=false",
		"--enable-priority-and-fairness=false", "--max-requests-inflight=0", "--max-mutating-requests-inflight=0",
	)
}

// Run takes its port at once, and starts serving when etcd is ready. The parent watches /readyz.
func Run(ctx context.Context, parent *wire.Parent) error {
	opts := options.NewServerRunOptions()
	register(opts.Admission.GenericAdmission, "SchedlabSandbox", sandboxAdmission{admission.NewHandler(admission.Create)})
	register(opts.Admission.GenericAdmission, "SchedlabLimits", &limitAdmission{Handler: admission.NewHandler(admission.Create, admission.Update)})
	if parent.Start.Mode == wire.ModeFrozen {
		register(opts.Admission.GenericAdmission, "SchedlabFrozen", frozenAdmission{admission.NewHandler(admission.Create, admission.Update, admission.Delete)})
	}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	for _, set := range opts.Flags().FlagSets {
		flags.AddFlagSet(set)
	}
	if err := flags.Parse(arguments(parent.Start)); err != nil {
		return err
	}
	if err := opts.GenericServerRunOptions.ComponentGlobalsRegistry.Set(); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", parent.Start.APIAddress)
	if err != nil {
		return err
	}
	opts.SecureServing.Listener, opts.SecureServing.BindPort = listener, listener.Addr().(*net.TCPAddr).Port
	if err := os.WriteFile(egressFile, []byte(egress), 0o600); err != nil {
		return err
	}
	rest.SetDefaultWarningHandler(rest.NoWarnings{})
	completed, err := opts.Complete(ctx)
	if err != nil {
		return err
	}
	if errs := completed.Validate(); len(errs) > 0 {
		return utilerrors.NewAggregate(errs)
	}
	if err := parent.AwaitGo(ctx); err != nil {
		return err
	}
	parent.Ready(new(idle.Monitor).Status)
	return app.Run(ctx, completed)
}
