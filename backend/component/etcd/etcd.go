// Package etcd runs the sandbox's store. It is scratch: the session file is what lasts.
package etcd

import (
	"context"
	"net/url"

	"go.etcd.io/etcd/client/pkg/v3/transport"
	"go.etcd.io/etcd/server/v3/embed"

	"github.com/schedlab/schedlab/backend/internal/wire"
)

// Run serves one member, with no peer port, to clients that hold the sandbox's certificate.
func Run(_ context.Context, parent *wire.Parent) error {
	cfg := embed.NewConfig()
	// At level "error", a healthy etcd that does not fsync logs a stack trace about its storage version.
	cfg.Dir, cfg.LogLevel = wire.EtcdDirectory, "panic"
	cfg.ListenPeerUrls = nil
	cfg.ListenClientUrls = []url.URL{{Scheme: "https", Host: parent.Start.EtcdAddress}}
	cfg.AdvertiseClientUrls = cfg.ListenClientUrls
	cfg.ClientTLSInfo = transport.TLSInfo{CertFile: wire.CertFile, KeyFile: wire.KeyFile, TrustedCAFile: wire.AuthorityFile, ClientCertAuth: true}
	cfg.EnableGRPCGateway = false
	cfg.UnsafeNoFsync = true
	// The first election is on the way to every start, and a lone member cannot lose one.
	cfg.TickMs, cfg.ElectionMs = 20, 100
	cfg.QuotaBackendBytes = 8 << 30
	cfg.MaxRequestBytes = 8 << 20

	server, err := embed.StartEtcd(cfg)
	if err != nil {
		return err
	}
	select {
	case <-server.Server.ReadyNotify():
	case err := <-server.Err():
		return err
	}
	parent.Ready(func(wire.Probe) wire.Status { return wire.Status{} })
	return <-server.Err()
}
