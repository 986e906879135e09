//go:build desktop

package desktop

import (
	"context"
	_ "embed"
	"net/http"
	"os"
	"runtime"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"
	wailsruntime "github.com/wailsapp/wails/v2/pkg/runtime"

	"github.com/schedlab/schedlab/backend/manifest"
)

//go:embed icon.png
var icon []byte

// Run shows the handler's page until the window is closed or ctx ends. It must be called on the main goroutine.
func Run(ctx context.Context, handler http.Handler) error {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		return manifest.Invalid("there is no display for the window; `schedlab serve` shows the same in a browser")
	}
	app := &options.App{
		Title: "Schedlab", Width: 1440, Height: 900, MinWidth: 1100, MinHeight: 700,
		AssetServer: &assetserver.Options{Handler: handler},
		Linux:       &linux.Options{Icon: icon, ProgramName: "schedlab", WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
		OnStartup:   func(window context.Context) { context.AfterFunc(ctx, func() { wailsruntime.Quit(window) }) },

		EnableDefaultContextMenu: true,
	}
	if runtime.GOOS == "darwin" {
		app.Menu = menu.NewMenuFromItems(menu.AppMenu(), menu.EditMenu()) // copy and paste are menu items there
	}
	return wails.Run(app)
}
