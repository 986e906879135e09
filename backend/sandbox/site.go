package sandbox

import (
	"errors"
	"fmt"
	"net"
	"path/filepath"

	"k8s.io/client-go/rest"

	"github.com/schedlab/schedlab/backend/internal/scratch"
)

// Site is the directory, ports and credentials of a sandbox. One sandbox after another can run on
// it, and a kubeconfig handed out for the first works for them all.
type Site struct {
	dir                     *scratch.Dir
	apiAddress, etcdAddress string
	config                  *rest.Config
}

// NewSite takes the API server's loopback port, or 0 for a free one.
func NewSite(apiPort int) (*Site, error) {
	// Both ports are held until both are known, so that they differ.
	api, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", apiPort))
	if err != nil {
		return nil, fmt.Errorf("cannot serve the Kubernetes API: %w", err)
	}
	etcd, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, errors.Join(err, api.Close())
	}
	site := &Site{apiAddress: api.Addr().String(), etcdAddress: etcd.Addr().String()}
	if err := errors.Join(api.Close(), etcd.Close()); err != nil {
		return nil, err
	}
	if site.dir, err = scratch.New(); err != nil {
		return nil, err
	}
	if err := site.writeCredentials(); err != nil {
		return nil, errors.Join(err, site.Close())
	}
	return site, nil
}

// RESTConfig returns full access to the API server, with no rate limit.
func (s *Site) RESTConfig() *rest.Config { return rest.CopyConfig(s.config) }

// Kubeconfig is the path of a file that holds the same, and that only this user can read.
func (s *Site) Kubeconfig() string { return filepath.Join(s.dir.Path, "kubeconfig") }

// Close removes the directory. No sandbox may be running on the site.
func (s *Site) Close() error { return s.dir.Remove() }
