//go:build !desktop

package desktop

import (
	"context"
	"errors"
	"net/http"
)

// Run fails, because this build has no window.
func Run(context.Context, http.Handler) error {
	return errors.New("this build has no window: use `schedlab serve` and a browser, or build one with `make build`")
}
