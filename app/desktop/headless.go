//go:build !desktop

package desktop

import (
	"context"
	"net/http"

	"github.com/schedlab/schedlab/app/preferences"
	"github.com/schedlab/schedlab/backend/manifest"
)

// Run fails, because this build has no window.
func Run(context.Context, http.Handler, *preferences.File) error {
	return manifest.Invalid("this build has no window: use `schedlab serve` and a browser, or build one with `make build`")
}
