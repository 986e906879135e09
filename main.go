// Schedlab makes the Kubernetes scheduler visible.
package main

import (
	"embed"
	"os"

	"github.com/schedlab/schedlab/app"
)

// source is what `schedlab scaffold` copies into a plugin's module.
//
//go:embed go.mod go.sum LICENSE backend
var source embed.FS

func main() { os.Exit(app.Main(os.Args[1:], source)) }
