//go:build desktop

package desktop

import (
	"errors"

	"github.com/wailsapp/go-webview2/webviewloader"
)

// Webview names the one that the window uses, or says why there can be no window.
func (*Window) Webview() (string, error) {
	version, err := webviewloader.GetAvailableCoreWebView2BrowserVersionString("")
	if err == nil && version == "" {
		err = errors.New("the window needs Microsoft's WebView2 runtime, which it offers to install when it is opened")
	}
	return "WebView2 " + version, err
}
