// Package frontend carries the built web page in the binary.
package frontend

import (
	"embed"
	"io/fs"
)

//go:embed all:dist
var built embed.FS

// Assets returns the page's files. There are none until `npm run build` has run.
func Assets() fs.FS {
	assets, _ := fs.Sub(built, "dist") // fails only on a malformed path
	return assets
}
