//go:build !desktop

package desktop

import (
	"context"
	"net/http"

	"github.com/schedlab/schedlab/backend/manifest"
)

// Run says that this build has no window.
func Run(context.Context, http.Handler) error {
	return manifest.Invalid("this build has no window; `schedlab serve` shows the same in a browser")
}
